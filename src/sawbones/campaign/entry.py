"""One step of the log, and the change that it made. Field names are the stored format."""

from collections.abc import Collection
from typing import Any, Literal

from msgspec import Raw, Struct, json

from sawbones.dice import Roll
from sawbones.engine.story import Event

Status = Literal["done", "undone", "dropped", "record"]
"""`undone` can still be redone and `dropped` cannot. An undo or a redo is itself a `record`."""


class Entry(Struct, frozen=True):
    id: int
    """Counts from 1. A command that only asks something has 0, and is not in the log."""
    at: int
    command: str
    title: str
    """The command as it would be typed. It is for the GM alone."""
    arguments: dict[str, Any]
    rolls: tuple[Roll, ...]
    events: tuple[Event, ...]
    status: Status = "done"
    target: int | None = None
    """The entry that an undo or a redo acted on."""

    def __str__(self) -> str:
        return "\n".join(event.text for event in self.events)

    def plain(self) -> "Entry":
        """With its arguments and facts as JSON's own types, just as it will come back from the log."""
        return json.decode(json.encode(self), type=Entry)

    def record(self) -> dict[str, Any]:
        """As plain data, with its `story`."""
        return json.decode(json.encode(self), type=dict) | {"story": str(self)}

    def public(self, hidden: Collection[int] = ()) -> list[Event]:
        """The events as players may see them, stripped of all else. `hidden` are the ids now hidden."""
        seen = [
            Event(
                event.kind if event.public == event.text else "npc",
                event.at,
                event.public,
                event.public,
                event.tone,
            )
            for event in self.events
            if event.public and not any(key in hidden for key in event.about)
        ]
        # The heading of an undo would give away that something secret had happened.
        return [] if self.target and len(seen) < 2 else seen


class Change(Struct, frozen=True, array_like=True):
    """One row of state, before and after. Null is a character who is not there."""

    key: int | str
    """A character's id, 'table' or 'rules'."""
    before: Raw
    after: Raw
