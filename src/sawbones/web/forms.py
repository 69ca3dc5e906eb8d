"""A form for any command or setting, made from its declaration, and the way back from a filled one."""

import inspect
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct

from sawbones.commands import FightEnd, FightNext, FightStart
from sawbones.engine.command import Command
from sawbones.engine.fields import Slot, read, slots
from sawbones.engine.state import Character
from sawbones.errors import Stale
from sawbones.words import capital, quoted

Values = Mapping[str, Sequence[str]]
"""What a form holds: the texts under each name."""

MOST_CHIPS = 12
_HEADINGS = {FightStart: "Start a fight", FightNext: "Next round", FightEnd: "End the fight"}
_LIKELY = {"duration": ("10m", "30m", "1h", "4h", "1d"), "damage": ("d4", "d6", "d8", "d10", "d12", "2d6")}


class Control(Struct):
    name: str
    label: str
    help: str
    widget: Literal["tick", "one", "menu", "several", "number", "text", "lines"]
    slot: Slot
    values: Sequence[str]
    options: Sequence[str] = ()
    """All that can be chosen or, beside a text, what is likely."""
    placeholder: str = ""

    @property
    def whole(self) -> bool:
        return self.slot.type is int


def label(name: str) -> str:
    return "NPC" if name == "npc" else capital(name.replace("-", " ").replace("_", " "))


def heading(command: type[Command]) -> str:
    family, _, member = command.words.partition(" ")
    return _HEADINGS.get(command) or (
        f"Rest: {member}" if family == "rest" and member else label(command.words)
    )


def summary(command: type[Command]) -> str:
    return inspect.cleandoc(command.__doc__ or "").partition("\n")[0]


def texts(value: object) -> list[str]:
    """A field's value as a form holds it."""
    if isinstance(value, list | tuple):
        return [str(item) for item in value]
    if value is None or value is False:
        return []
    return [f"{value:g}" if isinstance(value, float) else str(value)]


def control(slot: Slot, rules: Any, values: Sequence[str], names: Sequence[str] | None = None) -> Control:
    """`names` are the characters or weapons that the field can name."""
    field = slot.field
    made = Control(slot.name, label(slot.flag), field.help, "text", slot, values)
    choices = slot.choices if names is None else names
    likely = field.offers(rules) if field.offers else _LIKELY.get(field.kind) or _LIKELY.get(slot.name, ())
    if slot.type is bool:
        made.widget = "tick"
    elif slot.type is not str:
        made.widget = "number"
    elif choices or names is not None:
        made.widget = "several" if slot.many else "one" if len(choices) <= MOST_CHIPS else "menu"
        made.options = list(dict.fromkeys([*choices, *values]))
    elif slot.many and likely:
        made.widget, made.options = "several", list(dict.fromkeys([*likely, *values]))
        made.placeholder = "Something else"
    elif slot.many or field.kind == "lines":
        made.widget = "lines"
    else:
        made.options = likely
    return made


def command_from(
    command: type[Command], values: Values, own: Character | None, seen: Iterable[Character]
) -> Command:
    """The command in a filled form. `own` is a player's character, and `seen` all whom the sender can see."""
    given: dict[str, Any] = {}
    known, names = slots(command), {who.name for who in seen}
    for name, sent in values.items():
        slot = known.get(name)
        if slot and slot.many:
            given[name] = [line for text in sent for line in text.splitlines() if line.strip()] or None
        elif sent and (sent[-1].strip() or (slot and slot.field.kind == "lines")):
            given[name] = sent[-1]
        if slot and slot.field.kind == "character":
            _require_here(sent, names)
    if own and command.player_is:
        given.setdefault(command.player_is, own.name)
    return read(command, given)


def _require_here(sent: Sequence[str], names: set[str]) -> None:
    """A page sends whole names, so Bandit-1 on a stale card must not be taken as short for Bandit-10."""
    for text in filter(None, sent):
        if text not in names and any(name.startswith(text) for name in names):
            raise Stale(f"Nobody here is called {quoted(text)} any more. Choose again.")
