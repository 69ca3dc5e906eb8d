"""The state of a game. All of it is immutable and hashable, and its field names are the stored format."""

from typing import Any, Generic, TypeVar

from msgspec import Struct

from sawbones import clock
from sawbones.engine.weapons import Weapon


class Character(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a character is under any ruleset."""

    id: int
    name: str
    npc: bool = False
    hidden: bool = False
    """Unknown to the players."""
    bestiary: bool = False
    """A pattern to copy, which takes no part in play."""
    weapons: tuple[Weapon, ...] = ()
    notes: str = ""


class Rules(Struct, frozen=True, kw_only=True):
    """A ruleset's settings and tables."""


class Fight(Struct, frozen=True):
    """A fight, and the ids of those who have moved, acted or lost their action in this round."""

    round: int = 1
    surprised: bool = False
    moved: tuple[int, ...] = ()
    acted: tuple[int, ...] = ()
    stumbled: tuple[int, ...] = ()


class Table(Struct, frozen=True, kw_only=True):
    """What belongs to no one character."""

    now: int = clock.START
    fight: Fight | None = None


class Blow(Struct, frozen=True):
    """Damage on its way to a target."""

    damage: int
    ignores_armor: bool = False


C = TypeVar("C", bound=Character)
R = TypeVar("R", bound=Rules)


class State(Struct, Generic[C, R], frozen=True):
    rules: R
    table: Table
    characters: tuple[C, ...] = ()
    """In the order that they joined."""


AnyState = State[Any, Any]
