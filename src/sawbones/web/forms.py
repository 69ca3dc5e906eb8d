"""A form for any command or setting, made from its declaration."""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from sawbones.commands import FightEnd, FightNext, FightStart
from sawbones.engine.command import Command
from sawbones.engine.fields import Slot
from sawbones.words import capital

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

    def holding(self, values: Sequence[str]) -> "Control":
        return replace(self, values=values, options=list(dict.fromkeys([*self.options, *values])))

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
