"""Making, improving and correcting characters (B1, B3)."""

from typing import Annotated, Any, Literal

from msgspec.structs import replace

from sawbones.dice import parse
from sawbones.engine import roster
from sawbones.engine.command import Command, Who
from sawbones.engine.fields import Field
from sawbones.errors import Invalid, Refused
from sawbones.rulesets.boxes import wording
from sawbones.rulesets.boxes.character import (
    MOST_BOXES,
    Box,
    BoxesPlay,
    Character,
    Rules,
    maximum,
    refit,
    refreshed,
    resized,
)

Stat = Annotated[int | None, Field("Adds to maximum health.", high=99)]
Boxes = Annotated[int | None, Field("How many, the defeated box included.", low=1, high=MOST_BOXES)]


class Add(roster.Add):
    """Add a player character, or NPCs."""

    name: roster.NewName
    brawn: Stat = None
    will: Stat = None
    health: Annotated[int | None, Field("The maximum outright, in place of Brawn and Will.", low=1)] = None
    boxes: Boxes = None

    example = 'Bo --brawn 2 --will 1 --weapon "mace (2d6)"'

    def build(self, rules: Rules, **shared: Any) -> Character:
        if self.health is None and (self.brawn is None or self.will is None):
            raise Invalid("Give both --brawn and --will, or else --health.")
        character = Character(
            **shared,
            health=0,
            boxes=(Box(),) * (self.boxes or rules.injuries_to_defeat),
            brawn=self.brawn,
            will=self.will,
            given_health=self.health,
            own_boxes=self.boxes is not None,
        )
        return refreshed(character, rules)


class Edit(roster.Edit):
    """Correct a character's sheet. --weapon replaces all of their weapons."""

    name: Who
    health: Annotated[int | None, Field("The current value.", low=1, high=100_000)] = None
    max_health: Annotated[int | None, Field("The maximum outright.", low=1)] = None
    brawn: Stat = None
    will: Stat = None
    boxes: Boxes = None
    state: Annotated[Literal["standing"] | None, Field("Back in the scene, even from death.")] = None

    example = "Bo --health 9"

    def change(self, play: BoxesPlay, character: Character) -> Character:
        changes = {
            key: value for key in ("brawn", "will", "state") if (value := getattr(self, key)) is not None
        }
        if self.state:
            changes["outcome"] = None
        if self.max_health:
            changes |= {"given_health": self.max_health, "bought_health": 0}
        character = replace(character, **changes)
        if self.boxes:
            character = replace(resized(character, self.boxes), own_boxes=True)
        if self.health and self.health > (most := maximum(character, play.rules)):
            raise Refused(f"{character.name}'s health is at most {most}. Raise that with --max-health.")
        return refit(replace(character, health=self.health or character.health), play.rules)


class Heal(Command):
    """Give back health, or with no amount all of it. Boxes stay marked."""

    name: Who
    amount: Annotated[
        int | str | None, Field("A number, or dice.", positional=True, kind="dice", check=parse)
    ] = None

    words = "heal"
    topic = "corrections"
    example = "Bo d6"

    def apply(self, play: BoxesPlay) -> None:
        before = play.living(self.name)
        after = refreshed(before, play.rules)
        if self.amount is not None:
            points = max(play.dice.roll("Healing", str(self.amount)), 0)
            after = replace(after, health=min(before.health + points, after.health))
        roster.tell_changes(play, before, play.put(after))


class Potential(Command):
    """Spend potential on health."""

    name: Who
    points: Annotated[int, Field("How much is spent.", positional=True, low=1)]

    words = "potential"
    topic = "characters"
    example = "Bo 2"

    def apply(self, play: BoxesPlay) -> None:
        character, gain = play.living(self.name), self.points * play.rules.health_per_potential
        character = replace(
            character, health=character.health + gain, bought_health=character.bought_health + gain
        )
        most = maximum(character, play.rules)
        play.tell(wording.potential_spent, who=play.put(character), points=self.points, maximum=most)
