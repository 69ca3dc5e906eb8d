"""Where each command is offered, going by its declaration alone."""

from collections.abc import Collection, Iterable

from msgspec import Struct

from sawbones.commands import Bring, FightEnd, FightNext, FightStart, Set, Wait
from sawbones.engine.command import Command
from sawbones.engine.fields import Slot, slots
from sawbones.engine.roster import Add

_HAVE_OWN_PLACE = (Add, Bring, FightEnd, FightNext, FightStart, Set, Wait)


class Menus(Struct):
    scene: list[type[Command]] = []
    """Beside the round."""
    rests: list[type[Command]] = []
    other: list[type[Command]] = []
    character: list[tuple[type[Command], str]] = []
    """On a character's sheet, each with the field that names them."""
    player: list[type[Command]] = []
    """What a player does as their own character."""


def subject(command: type[Command]) -> Slot | None:
    """The field that says whom a command is about."""
    first = next(iter(slots(command).values()), None)
    return first if first and first.field.kind == "character" else None


def asks_more(command: type[Command], given: Collection[str]) -> bool:
    """Whether a form has anything left to ask."""
    return any(name not in given for name in slots(command))


def arrange(commands: Iterable[type[Command]]) -> Menus:
    menus = Menus()
    for command in commands:
        if issubclass(command, _HAVE_OWN_PLACE):
            continue
        about = subject(command)
        if about and not command.passes_time:
            menus.character.append((command, about.name))
        if not (about and about.required):
            {"fight": menus.scene, "time": menus.rests}.get(command.topic, menus.other).append(command)
        # One that needs a number which only the ruleset can explain is offered by its own templates.
        if command.player_is and not any(s.required and s.type is int for s in slots(command).values()):
            menus.player.append(command)
    return menus
