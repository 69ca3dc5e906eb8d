"""The settings of `boxes`, and its characters."""

from typing import Annotated, Literal

from msgspec import Struct
from msgspec.structs import replace

from sawbones import clock
from sawbones.engine import state
from sawbones.engine.fields import Field
from sawbones.engine.play import Play
from sawbones.engine.ruleset import STANDING

DEFEATED = "defeated"
MOST_BOXES = 20


class Rules(state.Rules, frozen=True, kw_only=True):
    base_health: Annotated[int, Field("Maximum health before Brawn and Will.", low=1)] = 12
    health_per_potential: Annotated[int, Field("Health that a point of potential buys.", high=99)] = 1
    injuries_to_defeat: Annotated[int, Field("Boxes, the defeated box included.", low=1, high=MOST_BOXES)] = 3
    treatment_needs: Annotated[
        tuple[Literal["supplies", "knowledge"], ...], Field("What medical treatment cannot do without.")
    ] = ()
    rest: Annotated[str, Field("How long a rest takes.", check=clock.duration)] = "30m"
    downtime: Annotated[str, Field("How long downtime takes.", check=clock.duration)] = "4h"


class Stakes(Struct, frozen=True, omit_defaults=True):
    """What defeat may and may not mean."""

    allow: tuple[str, ...] = ()
    forbid: tuple[str, ...] = ()


class Table(state.Table, frozen=True, kw_only=True):
    stakes: Stakes = Stakes()


class Suggestion(Struct, frozen=True):
    text: str
    by: str | None = None


class Box(Struct, frozen=True, omit_defaults=True):
    marked: bool = False
    description: str | None = None
    suggestions: tuple[Suggestion, ...] = ()
    recovered_from: str | None = None
    """The line as it was when the box was unmarked, until the player chooses what becomes of it."""


class Character(state.Character, frozen=True, kw_only=True, omit_defaults=True):
    health: int
    boxes: tuple[Box, ...]
    """The last is the defeated box."""
    brawn: int | None = None
    will: int | None = None
    given_health: int | None = None
    """A maximum given outright, in place of the formula."""
    bought_health: int = 0
    """What spent potential has added."""
    own_boxes: bool = False
    """The count of boxes is this character's own, so the setting does not change it."""
    state: str = STANDING
    outcome: str | None = None
    stakes: Stakes = Stakes()


BoxesPlay = Play[Character, Rules]


def maximum(character: Character, rules: Rules) -> int:
    formula = rules.base_health + (character.brawn or 0) + (character.will or 0)
    return (character.given_health or formula) + character.bought_health


def refreshed(character: Character, rules: Rules) -> Character:
    return replace(character, health=maximum(character, rules))


def with_box(character: Character, index: int, box: Box) -> Character:
    return replace(character, boxes=(*character.boxes[:index], box, *character.boxes[index + 1 :]))


def resized(character: Character, count: int) -> Character:
    """The character with this many boxes. Blank ones go first, then unmarked ones, from the end."""
    *ordinary, defeated = character.boxes
    keep = sorted(range(len(ordinary)), key=lambda i: (not ordinary[i].marked, not ordinary[i].description))
    kept = [ordinary[i] for i in sorted(keep[: count - 1])]
    return replace(character, boxes=(*kept, *[Box()] * (count - 1 - len(kept)), defeated))


def refit(character: Character, rules: Rules) -> Character:
    if not character.own_boxes:
        character = resized(character, rules.injuries_to_defeat)
    return replace(character, health=min(character.health, maximum(character, rules)))
