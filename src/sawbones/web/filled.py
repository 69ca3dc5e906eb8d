"""From a filled form to a command, allowing for what has changed since the form was drawn."""

from collections.abc import Iterable, Mapping, Sequence
from hashlib import blake2b
from typing import Any

from msgspec import json

from sawbones.engine.command import Command
from sawbones.engine.fields import read, slots
from sawbones.engine.names import folded
from sawbones.engine.roster import Edit
from sawbones.engine.state import Character
from sawbones.errors import Stale
from sawbones.words import quoted

Values = Mapping[str, Sequence[str]]
"""What a form holds: the texts under each name."""

PIN = "_pin"
"""The field in which a form says, as 'ID NAME', whom each of its names stood for."""
BASIS = "_basis"


def command_from(
    command: type[Command], values: Values, own: Character | None, known: Iterable[Character]
) -> Command:
    """The command in a filled form. `own` is a player's character, and `known` all whom they can see."""
    given: dict[str, Any] = {}
    fields, by_id = slots(command), {str(who.id): who for who in known}
    pins = {name: key for key, _, name in (pin.partition(" ") for pin in values.get(PIN, ()))}
    for name, sent in values.items():
        slot = fields.get(name)
        if name in (PIN, BASIS):
            continue
        if slot and slot.field.kind == "character":
            sent = [_name_now(text, pins, by_id) if text else text for text in sent]
        if slot and slot.many:
            given[name] = [line for text in sent for line in text.splitlines() if line.strip()] or None
        elif sent and (sent[-1].strip() or (slot and slot.field.kind == "lines")):
            given[name] = sent[-1]
    if issubclass(command, Edit):
        _check_edit(given, values, by_id.values())
    if own and command.player_is:
        given.setdefault(command.player_is, own.name)
    return read(command, given)


def _name_now(text: str, pins: Mapping[str, str], by_id: Mapping[str, Character]) -> str:
    """A page means the one whom it showed, not someone who has since got that name or a longer one."""
    if (who := by_id.get(pins.get(text, ""))) is not None:
        return who.name
    names, key = {who.name.casefold() for who in by_id.values()}, folded(text)
    if text in pins or (key not in names and any(name.startswith(key) for name in names)):
        raise Stale(f"{quoted(text)} is no longer here. Choose again.")
    return text


def basis(who: Character) -> str:
    """Stands for the texts that an edit form shows in full, and so would write over in full."""
    return blake2b(json.encode([who.notes, who.weapons]), digest_size=8).hexdigest()


def _check_edit(given: dict[str, Any], values: Values, known: Iterable[Character]) -> None:
    if "weapon" in given and not given["weapon"]:
        given["weapon"] = ["none"]
    who = next((who for who in known if who.name == given.get("name")), None)
    if who and given.keys() & {"notes", "weapon"} and basis(who) not in values.get(BASIS, [basis(who)]):
        raise Stale(f"{who.name}'s notes or weapons were changed meanwhile. Copy yours, and open Edit again.")
