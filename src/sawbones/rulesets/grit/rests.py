"""The three rests, nights and travel (G20 to G24)."""

from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from sawbones import clock
from sawbones.engine.command import Command
from sawbones.engine.fields import Field
from sawbones.engine.ruleset import STANDING
from sawbones.engine.time import Resting, pass_time
from sawbones.errors import Refused
from sawbones.rulesets.grit import days, food, scores, wording
from sawbones.rulesets.grit.character import CRITICAL, SCORES, TENDED, Character, GritPlay
from sawbones.words import capital, listed

SIESTA = 30
SHORTEST_SLEEP = 6 * clock.HOUR
USUAL_HOURS = 8.0
NIGHTFALL = 22 * clock.HOUR
WEEK = 7 * clock.DAY
EXHAUSTION_DIE = "d4"

Hours = Annotated[float, Field("How long the sleep lasts. Under 6 it gives nothing.", high=24)]


class Rest(Command, kw_only=True):
    fed: Annotated[bool, Field("Food and water are provided, so no ration is used.")] = False
    comfortable: Annotated[bool, Field("Somewhere comfortable, with food and water.")] = False

    topic = "time"
    passes_time = True

    def eats(self, play: GritPlay) -> bool:
        return play.rules.track_rations and not (self.fed or self.comfortable)

    def obstacle(self, play: GritPlay, character: Character) -> tuple[str, str] | None:
        """Why this rest would give the character nothing, and the remedy."""
        if character.state == CRITICAL:
            return "critical and not yet tended", "Use `tend` first"
        met = ("food", "water") if self.fed or self.comfortable else ()
        if needs := [need for need in character.deprived if need not in met]:
            return f"deprived of {listed(needs)}", "Use `provide` once that need is met"
        if self.eats(play) and not character.rations:
            return "no ration to eat", "Give them `rations`, or rest with --fed"
        return None

    def rest(
        self,
        play: GritPlay,
        resting: Sequence[Character],
        minutes: int,
        *,
        sleep: bool,
        told: set[int] | None = None,
    ) -> None:
        """Pass the time, then give each their benefit. Those in `told` have heard why they get none."""
        obstacles = {c.id: self.obstacle(play, c) for c in resting}
        start = play.now
        pass_time(play, minutes, self.sheltered(play, obstacles) if sleep else ())
        for key, obstacle in obstacles.items():
            character = play.characters[key]
            if play.dead(character):
                continue
            if obstacle is None:
                if sleep:
                    character = replace(character, slept=not days.dawns(play, start, play.now))
                play.put(self.benefit(play, character, sleep))
            elif told is None or key not in told:
                play.tell(wording.gained_nothing, who=character, why=obstacle[0], remedy=obstacle[1])
                if told is not None:
                    told.add(key)

    def sheltered(self, play: GritPlay, obstacles: dict[int, tuple[str, str] | None]) -> set[int]:
        return {key for key, obstacle in obstacles.items() if obstacle is None}

    def benefit(self, play: GritPlay, before: Character, sleep: bool) -> Character:
        after = scores.restored(before, "grit")
        if sleep and after.exhaustion:
            relief = play.dice.roll(f"{after.name}'s exhaustion", EXHAUSTION_DIE)
            after = replace(after, exhaustion=max(after.exhaustion - relief, 0))
        if not self.eats(play):
            return _rested(play, before, after)
        return _rested(play, before, *food.eat(play, after))

    def sleep(
        self, play: GritPlay, resting: Sequence[Character], hours: float, told: set[int] | None = None
    ) -> None:
        minutes = round(hours * clock.HOUR)
        if told is None:
            play.tell(
                wording.rest_began, rest="Hit the Hay", resting=list(resting), start=play.now, minutes=minutes
            )
        if minutes >= SHORTEST_SLEEP:
            self.rest(play, resting, minutes, sleep=True, told=told)
        else:
            pass_time(play, minutes)
            play.tell(wording.cut_short, hours=hours)

    def night(self, play: GritPlay, names: Sequence[str], hours: float, told: set[int] | None = None) -> None:
        ids = [character.id for character in play.party(names)]
        since_nightfall = (play.now - NIGHTFALL) % clock.DAY
        if since_nightfall >= (clock.time_of_day(play.rules.dawn) - NIGHTFALL) % clock.DAY:
            pass_time(play, -since_nightfall % clock.DAY)
        self.sleep(play, [c for key in ids if not play.dead(c := play.characters[key])], hours, told)


def _rested(play: GritPlay, before: Character, after: Character, *more: str) -> Character:
    """End Critical Damage for the tended, and tell what the rest gave."""
    gains = [
        f"{capital(name)} back to {score.current}"
        for name in SCORES
        if (score := getattr(after, name)) != getattr(before, name)
    ]
    if after.state == TENDED:
        after = replace(after, state=STANDING)
        gains.insert(0, "Critical Damage ends")
    if (after.paralysed, after.broken_mind) != (before.paralysed, before.broken_mind):
        gains.append("paralysis ends" if after.paralysed != before.paralysed else "the mind mends")
    if after.exhaustion != before.exhaustion:
        gains.append(f"exhaustion down to {after.exhaustion}")
    if gains or more:
        play.tell(wording.rested, who=after, gains=(*gains, *more))
    return after


class Siesta(Rest):
    """Siesta: 30 minutes and a bite. Restores Grit."""

    names: Resting = ()

    words = "rest siesta"
    example = "Ada Bo --fed"

    def apply(self, play: GritPlay) -> None:
        resting = play.party(self.names)
        play.tell(wording.rest_began, rest="Siesta", resting=resting, start=play.now, minutes=SIESTA)
        self.rest(play, resting, SIESTA, sleep=False)
        play.tell(wording.rest_ended, now=play.now)


class Hay(Rest):
    """Hit the Hay, starting now. Restores Grit and removes exhaustion."""

    names: Resting = ()
    hours: Hours = USUAL_HOURS

    words = "rest hay"
    example = "--hours 6"

    def apply(self, play: GritPlay) -> None:
        self.sleep(play, play.party(self.names), self.hours)
        play.tell(wording.rest_ended, now=play.now)


class Night(Rest):
    """Wait until 22:00, then Hit the Hay."""

    names: Resting = ()
    hours: Hours = USUAL_HOURS

    words = "rest night"
    example = "--fed"

    def apply(self, play: GritPlay) -> None:
        self.night(play, self.names, self.hours)
        play.tell(wording.rest_ended, now=play.now)


class Travel(Rest):
    """Several nights in a row: a journey or, with --fed, a stay in town."""

    days: Annotated[int, Field("How many nights.", positional=True, low=1, high=10_000)]

    words = "travel"
    example = "3"

    def apply(self, play: GritPlay) -> None:
        play.tell(wording.travel_began, nights=self.days)
        told: set[int] = set()
        for _ in range(self.days):
            self.night(play, (), USUAL_HOURS, told)
        play.tell(wording.rest_ended, now=play.now)


class Week(Rest):
    """Rest and Relaxation: a comfortable week. Restores every score."""

    names: Resting = ()

    words = "rest week"
    example = "--comfortable"

    def apply(self, play: GritPlay) -> None:
        if not self.comfortable:
            raise Refused(
                "Rest and Relaxation needs a comfortable place with food and water. Add --comfortable."
            )
        resting = play.party(self.names)
        play.tell(
            wording.rest_began, rest="Rest and Relaxation", resting=resting, start=play.now, minutes=WEEK
        )
        self.rest(play, resting, WEEK, sleep=True)
        play.tell(wording.rest_ended, now=play.now)

    def sheltered(self, play: GritPlay, obstacles: dict[int, tuple[str, str] | None]) -> set[int]:
        """Those left out of the week live normally."""
        return {c.id for c in play.party() if obstacles.get(c.id) is None}

    def benefit(self, play: GritPlay, before: Character, sleep: bool) -> Character:
        return _rested(play, before, replace(scores.recovered(before), exhaustion=0))
