"""The commands of play: hits, attacks, checks, moves and tending."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec.structs import replace

from sawbones.engine import rounds
from sawbones.engine.command import Command, Damage, Who
from sawbones.engine.fields import Field
from sawbones.engine.state import Blow
from sawbones.errors import Refused
from sawbones.rulesets.grit import harm, injuries, scores, wording
from sawbones.rulesets.grit.character import CRITICAL, TENDED, Character, GritPlay, bad_limbs
from sawbones.rulesets.grit.rules import Ability, Side, location_names
from sawbones.words import listed, quoted, slug

Place = Annotated[
    str, Field("Such as head or left-arm.", positional=True, kind="location", offers=location_names)
]


class Hit(Command):
    """Deal damage: off Grit, then Brawn, with the check and injury that follow."""

    name: Who
    damage: Damage
    to: Annotated[Ability | None, Field("Straight to this score, with no armor and no check.")] = None
    ignore_armor: Annotated[bool, Field("Armor does not count.")] = False

    words = "hit"
    topic = "harm"
    example = "Ada 2d6"
    player_is = "name"

    def apply(self, play: GritPlay) -> None:
        target = play.living(self.name)
        if self.to:
            scores.score_of(target, self.to)
        damage = rounds.damage_against(play, target, self.damage)
        if self.to:
            play.put(harm.lose(play, target, **{self.to: damage}))
        else:
            play.settle(harm.suffer(play, target, Blow(damage, self.ignore_armor)))


class Attack(Command):
    """Attack with a weapon, as far as the attacker's injuries allow."""

    name: Who
    target: rounds.Target
    weapon: rounds.With = None
    arm: Annotated[Side | None, Field("The arm to use, if not the main one.")] = None

    words = "attack"
    topic = "harm"
    example = "Ada Bandit-1 --with carbine"
    player_is = "name"

    def apply(self, play: GritPlay) -> None:
        attacker, target = rounds.opponents(play, self.name, self.target)
        if blow := harm.strike(play, attacker, target, self.weapon, self.arm):
            play.settle(harm.suffer(play, target, blow))


class Check(Command):
    """Roll a d20 under a score, with the penalties of injuries."""

    name: Who
    ability: Annotated[Ability, Field("The score to roll under.", positional=True)]
    uses: Annotated[Sequence[Literal["legs", "sight"]], Field("What the attempt relies on.")] = ()
    modifier: Annotated[int, Field("Added to the roll, so more is harder.", low=-99, high=99)] = 0

    words = "check"
    topic = "harm"
    example = "Ada agility --uses legs"
    player_is = "name"

    def apply(self, play: GritPlay) -> None:
        scores.check(play, play.living(self.name), self.ability, tuple(self.uses), self.modifier)


class Move(Command):
    """Move in a round. A bad leg can cost the action."""

    name: Who

    words = "move"
    topic = "fight"
    example = "Ada"
    player_is = "name"

    def apply(self, play: GritPlay) -> None:
        character, fight = play.living(self.name), play.table.fight
        rounds.spend(play, character, moving=True)
        legs = len(bad_limbs(character, "leg"))
        at_risk = legs and fight and character.id not in fight.moved + fight.acted
        stumbled = bool(at_risk) and play.dice.check("Bad leg", 6, legs).passed
        if stumbled:
            rounds.mark(play, character, "stumbled")
        play.tell(wording.moved, who=character, stumbled=stumbled)


class Tend(Command):
    """Stop someone with Critical Damage from bleeding out."""

    name: Who
    by: Annotated[str | None, Field("The ally, who spends an action on it.", kind="character")] = None

    words = "tend"
    topic = "harm"
    example = "Ada --by Bo"
    player_is = "by"

    def apply(self, play: GritPlay) -> None:
        patient = play.living(self.name)
        if patient.state == TENDED:
            raise Refused(f"{patient.name} is already tended, and now needs a rest.")
        if patient.state != CRITICAL:
            raise Refused(f"{patient.name} has no Critical Damage, so needs no tending.")
        if self.by:
            ally = play.living(self.by)
            if ally.id == patient.id:
                raise Refused(f"{patient.name} must be tended by someone else.")
            rounds.spend(play, ally)
            play.tell(wording.tending, who=ally, patient=patient)
        play.tell(wording.tended, who=play.put(replace(patient, state=TENDED, dies_at=None)))


def injuries_at(character: Character, location: str) -> list[int]:
    """The indexes of the injuries at a location, oldest first."""
    found = [i for i, injury in enumerate(character.injuries) if injury.location == slug(location)]
    if not found:
        hurt = listed(dict.fromkeys(injury.location for injury in character.injuries))
        raise Refused(
            f"{character.name} has no injury at {quoted(location)}"
            f"{f', only at {hurt}' if hurt else ', or anywhere'}."
        )
    return found


class Permanence(Command):
    """Check Brawn to see whether an injury is for good. Once for each injury."""

    name: Who
    location: Place

    words = "permanence"
    topic = "harm"
    example = "Ada left-arm"

    def apply(self, play: GritPlay) -> None:
        character = play.living(self.name)
        at = injuries_at(character, self.location)
        open_ = [
            i for i in at if character.injuries[i].heals_at is not None and not character.injuries[i].checked
        ]
        if not open_:
            injury = character.injuries[at[-1]]
            raise Refused(f"{injury} {'has had its one check' if injury.checked else 'never heals anyway'}.")
        play.put(injuries.check_permanence(play, character, open_[-1]))
