"""The GM's own hand: healing, and giving, curing or re-timing an injury."""

from math import ceil
from typing import Annotated, Literal

from msgspec.structs import replace

from sawbones import clock
from sawbones.dice import parse
from sawbones.engine.command import Command, Who
from sawbones.engine.fields import Field
from sawbones.engine.roster import tell_changes
from sawbones.engine.ruleset import STANDING
from sawbones.errors import Invalid, Refused
from sawbones.rulesets.grit import injuries, scores, wording
from sawbones.rulesets.grit.actions import Place, injuries_at
from sawbones.rulesets.grit.character import Character, GritPlay
from sawbones.rulesets.grit.rules import NEVER, location_names, severity_names
from sawbones.words import did_you_mean, quoted, slug

Which = Annotated[str | None, Field("Which injury there, if not the newest.", offers=severity_names)]


class Heal(Command):
    """Give back points, or with no amount every score and an end to Critical Damage. Injuries stay."""

    name: Who
    amount: Annotated[
        int | str | None, Field("A number, or dice.", positional=True, kind="dice", check=parse)
    ] = None
    to: Annotated[Literal["grit", "brawn", "agility", "mind"] | None, Field("The score, if not Grit.")] = None

    words = "heal"
    topic = "corrections"
    example = "Ada d4 --to brawn"

    def apply(self, play: GritPlay) -> None:
        before, score = play.living(self.name), self.to or "grit"
        scores.score_of(before, score)
        if self.amount is not None:
            points = max(play.dice.roll("Healing", str(self.amount)), 0)
            after = scores.capped(scores.shifted(before, **{score: points}))
        elif self.to:
            after = scores.restored(before, score)
        else:
            after = replace(scores.recovered(before), state=STANDING, dies_at=None)
        tell_changes(play, before, play.put(after))


def _index(what: str, name: str, known: list[str]) -> int:
    if slug(name) not in known:
        raise Invalid(f"The injury table has no {what} {quoted(name)}. {did_you_mean(name, known)}")
    return known.index(slug(name))


class Injure(Command):
    """Give a Grisly Injury with no damage: the one named, or else a rolled one."""

    name: Who
    location: Annotated[str | None, Field("Such as left-arm.", positional=True, offers=location_names)] = None
    severity: Annotated[str | None, Field("Such as serious.", positional=True, offers=severity_names)] = None
    days: Annotated[int | None, Field("Days to heal, in place of the roll.", low=1, high=10_000)] = None

    words = "injure"
    topic = "corrections"
    example = "Ada left-arm serious"

    def apply(self, play: GritPlay) -> None:
        character = play.living(self.name)
        if self.location and self.severity:
            place = _index("location", self.location, location_names(play.rules))
            rank = _index("severity", self.severity, severity_names(play.rules))
            play.put(injuries.inflict(play, character, place, rank, str(self.days) if self.days else None))
        elif self.location or self.severity or self.days:
            raise Invalid("Give both a location and a severity, or neither to roll on the table.")
        else:
            play.put(injuries.roll_injury(play, character))


def _chosen(character: Character, location: str, severity: str | None) -> int:
    at = injuries_at(character, location)
    fits = [i for i in at if severity is None or character.injuries[i].severity == slug(severity)]
    if not fits:
        raise Refused(f"{character.name} has no {quoted(severity)} injury there.")
    return fits[-1]


class Cure(Command):
    """End an injury now, even a permanent one. Its scar stays."""

    name: Who
    location: Place
    severity: Which = None

    words = "cure"
    topic = "corrections"
    example = "Ada left-arm"

    def apply(self, play: GritPlay) -> None:
        character = play.living(self.name)
        play.put(injuries.heal(play, character, _chosen(character, self.location, self.severity)))


def _minutes(text: str) -> int | None:
    return None if text.lower() == NEVER else clock.duration(text)


class Retime(Command):
    """Change when an injury heals."""

    name: Who
    location: Place
    heals_in: Annotated[
        str, Field("From now, such as 3d, or never.", positional=True, kind="duration", check=_minutes)
    ]
    severity: Which = None

    words = "retime"
    topic = "corrections"
    example = "Ada left-arm 10d"

    def apply(self, play: GritPlay) -> None:
        character = play.living(self.name)
        index, minutes = _chosen(character, self.location, self.severity), _minutes(self.heals_in)
        injury = replace(character.injuries[index], heals_at=minutes and play.now + minutes)
        if minutes:
            injury = replace(injury, days=str(ceil(minutes / clock.DAY)))
        play.tell(
            wording.retimed, who=play.put(injuries.with_injury(character, index, injury)), injury=injury
        )
