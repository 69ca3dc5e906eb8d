"""A character as people read it. A ruleset fills this in, and each interface lays it out."""

from msgspec import Struct

from sawbones.engine.story import Tone


class Meter(Struct, frozen=True):
    label: str
    current: int
    max: int
    causes: tuple[str, ...] = ()
    """Why it is not what the character started with."""
    natural: int | None = None
    """The maximum before injuries, where they can lower it."""

    @property
    def unhurt_max(self) -> int:
        return self.max if self.natural is None else self.natural


class Note(Struct, frozen=True):
    text: str
    tone: Tone = "plain"
    detail: str = ""
    due: int | None = None
    """The minute at which this ends by itself."""


class Turn(Struct, frozen=True):
    """What a character may do, and why no more than that."""

    move: bool = True
    act: bool = True
    both: bool = True
    why: str = ""

    @property
    def name(self) -> str:
        if self.move and self.act:
            return "full" if self.both else "move-or-act"
        return "move-only" if self.move else "act-only" if self.act else "none"

    def __str__(self) -> str:
        return _TURNS[self.name] + (f" ({self.why})" if self.why else "")


_TURNS = {
    "full": "can move and act",
    "move-or-act": "can move or act, not both",
    "move-only": "can move but not act",
    "act-only": "can act but not move",
    "none": "cannot move or act",
}


class Sheet(Struct, frozen=True):
    meters: tuple[Meter, ...]
    """The first is the one that damage comes off."""
    conditions: tuple[Note, ...] = ()
    """What matters at a glance: injuries, deprivation."""
    facts: tuple[tuple[str, str], ...] = ()
    """The rest of the sheet, as labels and texts."""


class Wound(Struct, frozen=True):
    """One unhealed injury, as the odds count it."""

    name: str
    location: str | None = None
    severity: str | None = None
    days: float | None = None
    """The mean days that it takes to heal. None is never."""
    scar: bool = False
    lost_limb: bool = False
