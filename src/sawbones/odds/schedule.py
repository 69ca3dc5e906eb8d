"""A schedule of fights and rests, and one run of it through the engine."""

from collections import Counter
from contextlib import suppress
from random import Random
from typing import Annotated, Any

from msgspec import Struct
from msgspec.structs import replace

from sawbones import clock
from sawbones.dice import Roller
from sawbones.engine.command import Command
from sawbones.engine.fields import Field, read, slots
from sawbones.engine.play import AnyPlay, Play
from sawbones.engine.ruleset import STANDING, AnyRuleset
from sawbones.engine.sheet import Wound
from sawbones.engine.state import AnyState, Character
from sawbones.engine.time import pass_time
from sawbones.errors import Ambiguous, Invalid, Refused, UnknownName
from sawbones.odds.fights import sides
from sawbones.odds.lineup import Ending
from sawbones.odds.played import fight_out
from sawbones.odds.scenario import MOST_DAYS, Scenario, Step, Terms, blaming
from sawbones.words import did_you_mean, quoted

LASTING = ("deaths", "permanent_injuries", "scars")
PASSING = ("injuries", "wipe_outs", "stalemates")
CHANCES = ("any_death", "all_dead")
MEASURES = (*LASTING, *PASSING, *CHANCES, "fights")
Day = Annotated[int | None, Field(low=1, high=MOST_DAYS)]


class When(Struct, frozen=True):
    """On `day`, and again `every` so many days."""

    do: str = "fight"
    day: Day = None
    every: Day = None

    def falls_on(self, day: int) -> bool:
        since = day - (self.day or 1)
        return since == 0 or bool(self.every and since > 0 and since % self.every == 0)


class _Fought(Struct):
    surprised: bool | None = None
    recover: bool = True


class Encounter(Struct, frozen=True):
    foes: tuple[Character, ...]
    terms: Terms
    recover: bool


class Plan(Struct, frozen=True):
    ruleset: AnyRuleset
    start: AnyState
    days: int
    steps: tuple[tuple[When, Encounter | Command], ...]
    aid: tuple[Command, ...]
    """At the start and after a fight, if anyone can still act."""
    rests: tuple[Command, ...]
    """After a fight, whoever is left."""
    overnight: Command | None


def plan(scenario: Scenario) -> Plan:
    ruleset, terms = scenario.ruleset, scenario.terms
    start = replace(scenario, foes=()).cast(to_fight=True)
    start = replace(start, table=replace(start.table, fight=None))

    def command(words: str, options: dict[str, Any]) -> Command:
        kind = ruleset.command(words)
        if kind is None:
            known = ["fight", *(each.words for each in ruleset.commands)]
            raise Invalid(f"do cannot be {quoted(words)}. {did_you_mean(words, known)}")
        return read(kind, ({"fed": terms.fed} if "fed" in slots(kind) else {}) | options)

    def step(written: Step) -> tuple[When, Encounter | Command]:
        options = dict(written.options)
        when = read(When, {key: options.pop(key) for key in slots(When) if key in options})
        if when.day is None and when.every is None:
            raise Invalid("say when, with day or every.")
        if when.do.lower() != "fight":
            action = command(when.do.lower(), options | ({"foes": ()} if written.foes else {}))
            _rehearse(Play(ruleset, start, Roller(Random(0)), yes=True), action)
            return when, action
        fought = read(_Fought, options)
        fight = replace(scenario, foes=written.foes or scenario.foes, file=None).on(
            surprised=fought.surprised
        )
        return when, Encounter(
            tuple(c for c in sides(fight).characters if c.npc), fight.terms, fought.recover
        )

    steps = []
    with blaming(scenario.file):
        for written in scenario.schedule or [Step("", {"every": terms.every})]:
            with blaming(written.label, None):
                steps.append(step(written))
        if not start.characters:
            raise Refused("There is nobody in the party.")
    named = [words for words in ruleset.recovery if "name" in slots(ruleset.command(words) or Command)]
    return Plan(
        ruleset,
        start,
        terms.days,
        tuple(steps),
        tuple(command(words, {"name": c.name}) for words in named for c in start.characters),
        tuple(command(words, {}) for words in ruleset.recovery if words not in named),
        command(ruleset.overnight, {}) if ruleset.overnight else None,
    )


def _rehearse(play: AnyPlay, command: Command) -> None:
    """A step that is refused on a given day is skipped, so one that could never work is caught now."""
    try:
        command.apply(play)
    except Refused as error:
        if command.passes_time or isinstance(error, UnknownName | Ambiguous):
            raise


def _try(play: AnyPlay, command: Command) -> None:
    with suppress(Refused):
        command.apply(play)


def _fight(play: AnyPlay, encounter: Encounter, random: Random) -> Ending:
    foes = [play.put(replace(foe, id=play.new_id())) for foe in encounter.foes]
    ending, _ = fight_out(play, encounter.terms, random)
    for foe in foes:
        play.drop(foe)
    return ending


def _aid(play: AnyPlay, plan: Plan) -> None:
    if any(play.ruleset.turn(member, play.rules).act for member in play.party()):
        for command in plan.aid:
            _try(play, command)


def run(plan: Plan, random: Random) -> list[tuple[int, ...]]:
    """The MEASURES at the end of each day.

    Steps that fall during a long rest do not happen, and nor does a fight while nobody is standing.
    """
    ruleset, rules = plan.ruleset, plan.start.rules
    play = Play(ruleset, plan.start, Roller(random), yes=True)
    first, injuries, endings = clock.day(play.now), 0, Counter[Ending]()

    def wounds() -> list[Wound]:
        return [wound for member in play.present for wound in ruleset.wounds(member, rules)]

    def lasting() -> tuple[int, int]:
        return sum(wound.days is None for wound in wounds()), sum(map(ruleset.scars, play.present))

    old_permanent, old_scars = lasting()
    _aid(play, plan)
    days: list[tuple[int, ...]] = []
    while len(days) < plan.days:
        today = clock.day(play.now)
        for when, action in plan.steps:
            if not (when.falls_on(today - first + 1) and clock.day(play.now) == today and play.party()):
                continue
            before = len(wounds())
            if not isinstance(action, Encounter):
                _try(play, action)
            elif any(ruleset.state(member) == STANDING for member in play.party()):
                endings[_fight(play, action, random)] += 1
            injuries += max(len(wounds()) - before, 0)
            if isinstance(action, Encounter) and action.recover:
                _aid(play, plan)
                for command in plan.rests:
                    _try(play, command)
        if plan.overnight and clock.day(play.now) == today:
            _try(play, plan.overnight)
        if clock.day(play.now) == today:
            pass_time(play, today * clock.DAY + clock.START - play.now)
        party, (permanent, scars) = play.present, lasting()
        dead = sum(map(play.dead, party))
        fought = endings["wipe_out"], endings["stalemate"] + endings["unresolved"]
        toll = dead, permanent - old_permanent, scars - old_scars, injuries, *fought
        measures = *toll, dead > 0, dead == len(party), endings.total()
        days += [measures] * (clock.day(play.now) - today if dead < len(party) else plan.days)
    return days[: plan.days]
