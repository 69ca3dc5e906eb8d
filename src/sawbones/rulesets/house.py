"""House rules: a TOML file that extends a ruleset with only what differs."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import json, to_builtins

from sawbones import files, rulesets
from sawbones.engine.fields import key_name, slots
from sawbones.engine.ruleset import AnyRuleset
from sawbones.engine.settings import settings as plain_keys
from sawbones.engine.settings import written
from sawbones.engine.state import Rules
from sawbones.errors import BadFile, Invalid
from sawbones.words import listed

Source = str | os.PathLike[str]
Listing = tuple[str, Sequence[str], Sequence[Sequence[str]]]
"""A title, a header and rows."""


def load(source: Source, settings: Mapping[str, Any] | None = None) -> tuple[AnyRuleset, Rules]:
    """The rules that a ruleset's name or a house-rules file stands for, with `settings` on top."""
    name = os.fspath(source)
    if name.strip().lower() not in rulesets.PACKAGES and (
        os.path.isfile(name) or "." in name or os.sep in name
    ):
        ruleset, rules = from_toml(files.text(name, files.LARGEST_TOML), name)
    else:
        ruleset = rulesets.named(name)
        rules = ruleset.defaults()
    return ruleset, ruleset.extend(rules, settings) if settings else rules


def from_toml(text: str, name: str = "house rules") -> tuple[AnyRuleset, Rules]:
    changes = files.toml(text, name)
    key = next((key for key in changes if key_name(key) == "extends"), None)
    if key is None:
        lines = listed((f'extends = "{known}"' for known in rulesets.PACKAGES), "or")
        raise BadFile(f"{name} does not say which ruleset it changes. Begin it with {lines}.")
    try:
        ruleset = rulesets.named(str(changes.pop(key)))
        return ruleset, ruleset.extend(ruleset.defaults(), changes)
    except Invalid as error:
        raise BadFile(f"{name}: {error}") from None


def tables(ruleset: AnyRuleset, rules: Rules) -> list[Listing]:
    """The rules for people to read: the settings, then the ruleset's own tables."""
    defaults = ruleset.defaults()
    rows = []
    for slot in plain_keys(rules):
        value, default = written(getattr(rules, slot.name)), written(getattr(defaults, slot.name))
        choices = f" ({listed(slot.choices, 'and' if slot.many else 'or')})" if slot.choices else ""
        meaning = slot.field.help.removesuffix(".") + choices
        rows.append((slot.name, value if value == default else f"{value} (was {default})", meaning))
    return [("Settings", ("Key", "Value", "Meaning"), rows), *ruleset.tables(rules)]


def differences(ruleset: AnyRuleset, rules: Rules) -> list[str]:
    """The keys in which these rules depart from the ruleset's own."""
    defaults = ruleset.defaults()
    return [key for key in slots(type(rules)) if getattr(rules, key) != getattr(defaults, key)]


def to_toml(ruleset: AnyRuleset, rules: Rules) -> str:
    """A house-rules file with every key, which loads back to equal rules."""
    blocks = [f"# Keep the lines that you change, and delete the rest.\nextends = {_value(ruleset.name)}"]
    headed = []
    values = to_builtins(rules)
    for key, slot in slots(type(rules)).items():
        value = values.get(key, slot.default)
        if value is None:
            continue
        if slot.many and slot.nested and any(inner.many for inner in slots(slot.type).values()):
            # TOML gives every later key to the last header, so these come at the end.
            headed += ["\n".join([f"[[{key}]]", *map(_pair, entry.items())]) for entry in value]
            continue
        choices = listed(map(_value, slot.choices), "and" if slot.many else "or")
        comment = slot.field.help + (f" Takes {choices}." if choices else "")
        blocks.append((f"# {comment.strip()}\n" if comment else "") + _pair((key, value)))
    return "\n\n".join(blocks + headed) + "\n"


def _pair(item: tuple[str, Any]) -> str:
    key, value = item
    if isinstance(value, list | tuple) and any(isinstance(entry, dict) for entry in value):
        return f"{key} = [\n" + "".join(f"    {_value(entry)},\n" for entry in value) + "]"
    return f"{key} = {_value(value)}"


def _value(value: Any) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(f"{key} = {_value(item)}" for key, item in value.items() if item is not None)
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_value, value))}]"
    return json.encode(value).decode()
