"""Templates and static files. Those in a ruleset's `web` folder take the place of the plain ones here."""

import inspect
import re
import shlex
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from sawbones import clock
from sawbones.engine.command import summary
from sawbones.engine.fields import slots
from sawbones.engine.ruleset import AnyRuleset
from sawbones.engine.story import Event
from sawbones.web import forms, menus
from sawbones.words import capital, counted, listed, slug

HERE = Path(__file__).parent
MOST_LINES = 60
"""Of one step's story, on a page."""
_SEE_HELP = re.compile(r" `[a-z ]+ --help`[^.]*\.")
_ROLLED = re.compile(r"(?<= )\[[^\[\]]+\]\Z")
_TYPED = re.compile(r"`([^`]+)`|(\b[Aa]dd )?(?<![\w-])--([a-z][a-z-]*)")


def address(path: str, **values: object) -> str:
    return f"{path}?{urlencode(values, doseq=True)}" if values else path


class Pages:
    def __init__(self, ruleset: AnyRuleset | None = None) -> None:
        self.ruleset = ruleset
        self.commands = {slug(command.words): command for command in ruleset.commands} if ruleset else {}
        self._is_tick = {"skip-taken": True} | {
            slot.flag: slot.type is bool for each in self.commands.values() for slot in slots(each).values()
        }
        own = [Path(inspect.getfile(type(ruleset))).parent / "web"] if ruleset else []
        self.assets = {
            path.name: path
            for folder in (HERE / "static", *own)
            for path in sorted(folder.rglob("*"))
            if path.suffix in (".css", ".js", ".svg", ".woff2")
        }
        self._jinja = Environment(
            loader=FileSystemLoader([*own, HERE / "templates"]),
            autoescape=True,
            auto_reload=False,
            trim_blocks=True,
            lstrip_blocks=True,
            undefined=StrictUndefined,
        )
        self._jinja.filters.update(
            capital=capital,
            counted=counted,
            listed=listed,
            prose=self.prose,
            told=self.told,
            slug=slug,
            summary=summary,
            heading=forms.heading,
        )
        self._jinja.globals.update(
            address=address,
            asks_more=menus.asks_more,
            clock=clock,
            menus=menus.arrange(self.commands.values()),
            most_lines=MOST_LINES,
            ruleset=ruleset,
            styles=[name for name in self.assets if name.endswith(".css")],
        )
        self._jinja.globals["ui"] = self._jinja.get_template("ui.html").module

    def render(self, template: str | tuple[str, ...], /, **values: Any) -> str:
        """Of several templates, the first that there is."""
        names = [template] if isinstance(template, str) else template
        return self._jinja.select_template([f"{name}.html" for name in names]).render(values).strip()

    def told(self, event: Event, buttons: bool) -> Markup:
        """Only a hint names commands. A user's words stay as they are, even if they look like one."""
        if event.tone == "hint" and event.kind != "undone":
            theirs = (str(fact) for name, fact in event.facts.items() if name != "remedy")
            return escape(event.text) if any(map(_TYPED.search, theirs)) else self.prose(event.text, buttons)
        if event.kind in ("undo", "redo"):
            return escape(re.sub(r"`(.*)`", r"“\1”", event.text))
        if rolled := _ROLLED.search(event.text):
            return Markup('{}<span class="rolled">{}</span>').format(event.text[: rolled.start()], rolled[0])
        return escape(event.text)

    def prose(self, text: str, buttons: bool = False) -> Markup:
        """A sentence written for the terminal, with its commands and options named as the pages name them."""
        parts: list[str] = []
        text, end = _SEE_HELP.sub("", text), 0
        for match in _TYPED.finditer(text):
            typed, add, flag = match.groups()
            if shown := self._command(typed, buttons) if typed else self._option(add or "", flag):
                parts += text[end : match.start()], shown
                end = match.end()
        return Markup().join([*parts, text[end:]]) if parts else escape(text)

    def _option(self, add: str, flag: str) -> Markup | None:
        if flag not in self._is_tick:
            return None
        verb = {"Add ": "Tick ", "add ": "tick "}.get(add, "") if self._is_tick[flag] else add
        return Markup("{}<b>{}</b>").format(verb, forms.label(flag))

    def _command(self, typed: str, button: bool) -> Markup | None:
        command = next((c for c in self.commands.values() if f"{typed} ".startswith(f"{c.words} ")), None)
        if command is None:
            known = typed.split(" ")[0] in ("undo", "redo", "import", "rules", "show")
            return Markup("<b>{}</b>").format(capital(typed.split(" ")[0])) if known else None
        rest = typed.removeprefix(command.words)
        if button and "--" not in rest:
            with suppress(ValueError):
                names = (slot.name for slot in slots(command).values() if slot.field.positional)
                words = zip(names, shlex.split(rest), strict=False)
                # A field's name in capitals stands for what is still to be typed.
                given = {name: word for name, word in words if word != name.upper()}
                form = address(f"form/{slug(command.words)}", **given)
                return Markup('<button type="button" class="link" data-open="{}">{}</button>').format(
                    form, forms.heading(command)
                )
        return Markup("<b>{}</b>").format(forms.heading(command))
