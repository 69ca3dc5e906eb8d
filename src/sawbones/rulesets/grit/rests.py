"""The three rests, nights and travel (G20 to G24)."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from sawbones import clock
from sawbones.engine.command import Command
from sawbones.engine.fields import Field
from sawbones.engine.rounds import end_fight
from sawbones.engine.ruleset import STANDING
from sawbones.engine.time import Resting, pass_time
from sawbones.errors import Refused
from sawbones.rulesets.grit import days, food, scores, wording
from sawbones.rulesets.grit.actions import Tend
from sawbones.rulesets.grit.character import CRITICAL, TENDED, Character, GritPlay
from sawbones.rulesets.grit.needs import Provide, Rations
from sawbones.words import listed

SIESTA = 30
SHORTEST_SLEEP = 6 * clock.HOUR
HAY = "Hit the Hay"
USUAL_HOURS = 8
NIGHTFALL = 22 * clock.HOUR
WEEK = 7 * clock.DAY
EXHAUSTION_DIE = "d4"

Hours = Annotated[float, Field("How long the sleep lasts. Under 6 it gives nothing.", high=24)]


class Rested(Struct, frozen=True):
    """How a rest went for one character, in words: what it gave, or each obstacle and its remedy."""

    character: Character
    gains: tuple[str, ...] = ()
    obstacles: dict[str, str] = {}

    def tell(self, play: GritPlay) -> None:
        if self.obstacles:
            why, remedy = listed(self.obstacles), ", and ".join(self.obstacles.values())
            play.tell(wording.gained_nothing, who=self.character, why=why)
            play.tell(wording.remedy_offered, who=self.character, remedy=remedy)
        elif self.gains:
            play.tell(wording.rested, who=self.character, gains=self.gains)


class Rest(Command, kw_only=True):
    fed: Annotated[bool, Field("Food and water are provided, so no ration is used.")] = False
    comfortable: Annotated[bool, Field("Somewhere comfortable, with food and water.")] = False

    topic = "time"
    passes_time = True

    @property
    def provided(self) -> bool:
        return self.fed or self.comfortable

    def eats(self, play: GritPlay) -> bool:
        return play.rules.track_rations and not self.provided

    def obstacles(self, play: GritPlay, character: Character) -> dict[str, str]:
        """Each reason why this rest would give the character nothing, and its remedy."""
        name, found = character.name, {}
        if character.state == CRITICAL:
            found["not yet tended"] = f"`{Tend(name)}`"
        for need in character.deprived:
            if not (self.provided and need in ("food", "water")):
                found[f"deprived of {need}"] = f"`{Provide(name, need)}`"
        if self.eats(play) and not character.rations:
            found["no ration to eat"] = f"--fed or `{Rations(name, 'd6')}`"
        return found

    def rest(
        self, play: GritPlay, resting: Sequence[Character], minutes: int, *, sleep: bool
    ) -> Iterator[Rested]:
        """Pass the time, then give each their benefit in turn, so that their dice can be told with it."""
        obstacles = {character.id: self.obstacles(play, character) for character in resting}
        start = play.now
        pass_time(play, minutes, self.sheltered(play, obstacles) if sleep else ())
        for key, found in obstacles.items():
            before = play.characters[key]
            if play.dead(before):
                continue
            if found:
                yield Rested(before, obstacles=found)
                continue
            after, *meal = self.benefit(play, before, sleep)
            if sleep:
                after = replace(after, slept=not days.dawns(play, start, play.now))
            if after.state == TENDED:
                after = replace(after, state=STANDING)
            yield Rested(play.put(after), (*wording.gains(before, after), *meal))

    def sheltered(self, play: GritPlay, obstacles: dict[int, dict[str, str]]) -> set[int]:
        """Those whom a dawn during this sleep does not tire."""
        return {key for key, found in obstacles.items() if not found}

    def benefit(
        self, play: GritPlay, character: Character, sleep: bool
    ) -> tuple[Character, *tuple[str, ...]]:
        """The character after the rest and, if they ate a ration, what became of it."""
        character = scores.restored(character, "grit")
        if sleep and character.exhaustion:
            relief = play.dice.roll(f"{character.name}'s exhaustion", EXHAUSTION_DIE)
            character = replace(character, exhaustion=max(character.exhaustion - relief, 0))
        return food.eat(play, character) if self.eats(play) else (character,)

    def take(self, play: GritPlay, rest: str, resting: list[Character], minutes: int, *, sleep: bool) -> None:
        """One rest, told from beginning to end."""
        end_fight(play)
        play.tell(wording.rest_began, rest=rest, resting=resting, start=play.now, minutes=minutes)
        if sleep and minutes < SHORTEST_SLEEP:
            pass_time(play, minutes)
            play.tell(wording.cut_short, minutes=minutes)
        else:
            for rested in self.rest(play, resting, minutes, sleep=sleep):
                rested.tell(play)
        play.tell(wording.rest_ended, now=play.now)


def _until_dawn(play: GritPlay) -> int:
    """The minutes that are left of the night, or 0 by day."""
    night = (clock.time_of_day(play.rules.dawn) - NIGHTFALL) % clock.DAY
    return max(night - (play.now - NIGHTFALL) % clock.DAY, 0)


def _await_night(play: GritPlay) -> None:
    if not _until_dawn(play):
        pass_time(play, (NIGHTFALL - play.now) % clock.DAY)


class Siesta(Rest):
    """Siesta: 30 minutes and a bite. Restores Grit."""

    names: Resting = ()

    words = "rest siesta"
    example = "Ada Bo --fed"

    def apply(self, play: GritPlay) -> None:
        self.take(play, "Siesta", play.party(self.names), SIESTA, sleep=False)


class Hay(Rest):
    """Hit the Hay, starting now. Restores Grit and removes exhaustion."""

    names: Resting = ()
    hours: Hours = USUAL_HOURS

    words = "rest hay"
    example = "--hours 6"

    def apply(self, play: GritPlay) -> None:
        self.take(play, HAY, play.party(self.names), round(self.hours * clock.HOUR), sleep=True)


class Night(Rest):
    """Wait until 22:00, then Hit the Hay."""

    names: Resting = ()
    hours: Hours = USUAL_HOURS

    words = "rest night"
    example = "--fed"

    def apply(self, play: GritPlay) -> None:
        named = play.party(self.names)
        _await_night(play)
        alive = [character for each in named if not play.dead(character := play.characters[each.id])]
        self.take(play, HAY, alive, round(self.hours * clock.HOUR), sleep=True)


class Travel(Rest):
    """Several nights in a row: a journey or, with --fed, a stay in town."""

    days: Annotated[int, Field("How many nights.", positional=True, low=1, high=10_000)]

    words = "travel"
    example = "3"

    def apply(self, play: GritPlay) -> None:
        play.tell(wording.travel_began, nights=self.days, fed=self.provided)
        warned: set[int] = set()
        for number in range(1, self.days + 1):
            _await_night(play)
            # Waking before a late dawn would start the next night at once, with no day between.
            minutes = max(USUAL_HOURS * clock.HOUR, _until_dawn(play))
            _tell_night(play, number, self.rest(play, play.party(), minutes, sleep=True), warned)
        play.tell(wording.rest_ended, now=play.now)


def _tell_night(play: GritPlay, number: int, night: Iterable[Rested], warned: set[int]) -> None:
    """Only news gets a line of its own, and whoever gains nothing is `warned` once in a journey."""
    quiet, hindered, news = [], [], False
    for rested in night:
        if rested.obstacles:
            hindered.append(rested)
        elif rested.gains == (food.HOLDS,):
            quiet.append(rested.character)
        elif rested.gains:
            play.tell(wording.night_news, who=rested.character, number=number, gains=rested.gains)
            quiet, news = [], True
    if quiet:
        play.tell(wording.rations_held, eaters=quiet, number=number, others=news)
    for rested in hindered:
        if rested.character.id not in warned:
            warned.add(rested.character.id)
            rested.tell(play)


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
        self.take(play, "Rest and Relaxation", play.party(self.names), WEEK, sleep=True)

    def sheltered(self, play: GritPlay, obstacles: dict[int, dict[str, str]]) -> set[int]:
        """Those left out of the week live normally."""
        return {character.id for character in play.party() if not obstacles.get(character.id)}

    def benefit(self, play: GritPlay, character: Character, sleep: bool) -> tuple[Character]:
        return (replace(scores.recovered(character), exhaustion=0),)
