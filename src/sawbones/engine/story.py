"""Events: what happened, as facts for programs and as sentences for the GM and the players."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any, Generic, Literal, ParamSpec

from msgspec import Struct

from sawbones.dice import Roll
from sawbones.engine.state import Character
from sawbones.words import slug

P = ParamSpec("P")
Tone = Literal["plain", "good", "harm", "grave", "hint"]


class Event(Struct, frozen=True, omit_defaults=True):
    kind: str
    at: int
    """The minute on the game clock."""
    text: str
    public: str | None = None
    """What players may read, or None for nothing. Every other field is for the GM."""
    tone: Tone = "plain"
    about: tuple[int, ...] = ()
    """The ids of the characters that it names."""
    facts: dict[str, Any] = {}


class Line(Generic[P]):
    """The wording of one kind of event. Its `who` argument, if it has one, is the event's subject."""

    def __init__(
        self, words: Callable[P, str], tone: Tone, npc: str | None, secret: bool, dice: bool
    ) -> None:
        self.kind = slug(words.__name__)
        self.words: Callable[..., str] = words
        self.tone, self.npc, self.secret, self.dice = tone, npc, secret, dice

    def event(self, at: int, rolls: Sequence[Roll], given: dict[str, Any]) -> Event:
        dice = f" [{shown(rolls)}]" if rolls and self.dice else ""
        facts, named, crowds = {}, [], {}
        for key, value in given.items():
            if isinstance(value, Character):
                named.append(value)
                value = value.name
            elif isinstance(value, list):
                crowds[key] = value
                value = [character.name for character in value]
            facts[key] = value
        text = self.words(**given) + dice
        who = given.get("who")
        public: str | None = text
        if self.secret or any(character.hidden for character in named):
            public = None
        elif who and who.npc:
            public = self.npc and self.npc.format_map(facts)
        elif any(character.hidden for crowd in crowds.values() for character in crowd):
            seen = {key: [c for c in crowd if not c.hidden] for key, crowd in crowds.items()}
            public = self.words(**given | seen) + dice if any(seen.values()) else None
        named += [character for crowd in crowds.values() for character in crowd if not character.hidden]
        return Event(self.kind, at, text, public, self.tone, tuple(c.id for c in named), facts)


def line(
    tone: Tone = "plain", *, npc: str | None = None, secret: bool = False, dice: bool = True
) -> Callable[[Callable[P, str]], Line[P]]:
    """Declare an event by its wording. Arguments are characters, lists of characters, or plain facts.

    Players learn nothing of an event about an NPC, unless `npc` gives a wording with no numbers, and
    nothing at all of a `secret` one. The dice rolled since the last event follow the sentence, unless
    `dice` is false because the sentence itself shows them.
    """
    return lambda words: Line(words, tone, npc, secret, dice)


def shown(rolls: Sequence[Roll]) -> str:
    """'location d6: 2; days 2d10: 5, 5'."""
    parts = []
    for (label, sides), group in groupby(rolls, lambda roll: (roll.label, roll.sides)):
        faces = [str(roll.face) for roll in group]
        parts.append(f"{label} {len(faces) if len(faces) > 1 else ''}d{sides}: {', '.join(faces)}")
    return "; ".join(parts)
