"""How a fight will go."""

from contextlib import suppress
from typing import Annotated, Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from sawbones.engine.fields import Field, read
from sawbones.engine.ruleset import DEAD, STANDING
from sawbones.engine.state import AnyState
from sawbones.errors import Refused
from sawbones.odds import exact
from sawbones.odds.answers import (
    Answer,
    Chart,
    Progress,
    Prospects,
    bounds,
    estimate,
    interval,
    mean_interval,
    percent,
)
from sawbones.odds.lineup import Lineup, Tally
from sawbones.odds.opposition import OverBudget
from sawbones.odds.played import play_many
from sawbones.odds.sampled import MOST_ROUNDS, sample
from sawbones.odds.scenario import Scenario, Source, Targeting, Terms, blaming
from sawbones.odds.tables import Lab
from sawbones.words import counted

Method = Literal["auto", "exact", "simulate", "play"]
_QUICK = 5
"""A quick answer takes this many times fewer trials, and its square fewer cells."""
_WHOM = {"random": "at random", "first": "the first one standing", "weakest": "the weakest"}


class _Asked(Struct):
    method: Method = "auto"
    trials: Annotated[int | None, Field(low=1, high=100_000_000)] = None
    seed: Annotated[int, Field(high=2**63 - 1)] = 0


class MemberOdds(Prospects, frozen=True):
    dead_if_abandoned: float
    """Dead as the fight ends, or left dying in a wipe-out."""


class FightOdds(Answer, frozen=True):
    party_wins: float
    wipe_out: float
    stalemate: float
    unresolved: float
    any_death: float
    any_death_if_abandoned: float
    party: tuple[MemberOdds, ...]
    rounds: tuple[float, ...]
    """The chance that one side wins in round 1, in round 2, and so on."""
    foes: int
    terms: Terms
    trials: int | None = None

    def _moment(self, power: int) -> float:
        return sum(number**power * chance for number, chance in enumerate(self.rounds, 1)) / sum(self.rounds)

    @property
    def expected_rounds(self) -> float | None:
        """Of a fight that one side wins."""
        return self._moment(1) if any(self.rounds) else None

    def chances_to_compare(self) -> dict[str, float]:
        keys = ("party_wins", "wipe_out", "stalemate", "any_death", "any_death_if_abandoned")
        return {key: getattr(self, key) for key in keys}

    def means_to_compare(self) -> dict[str, float | None]:
        return {"rounds": self.expected_rounds}

    def record(self) -> dict[str, Any]:
        chances, party = self.chances_to_compare(), [member.record() for member in self.party]
        record: dict[str, Any] = {
            "exact": self.exact,
            **chances,
            "unresolved": self.unresolved,
            "expected_rounds": self.expected_rounds,
            **{key: getattr(self.terms, key) for key in ("surprised", "party_targeting", "foe_targeting")},
        }
        if trials := self.trials:
            intervals = {key: list(interval(chance, trials)) for key, chance in chances.items()}
            if any(self.rounds):
                decided = sum(self.rounds) * trials
                intervals["expected_rounds"] = list(mean_interval(self._moment(1), self._moment(2), decided))
            record |= {"trials": trials, "intervals": intervals}
            for member in party:
                own = {
                    k: p for k, p in member.items() if isinstance(p, float) and k != "expected_days_to_heal"
                }
                member["intervals"] = {key: list(interval(chance, trials)) for key, chance in own.items()}
        return record | {"party": party, "rounds": list(self.rounds)}

    def sentences(self) -> list[str]:
        def told(chance: float) -> str:
            return estimate(chance, self.trials)

        lines = [
            f"The party wins {told(self.party_wins)} of the time, and is wiped out {told(self.wipe_out)}."
        ]
        if self.any_death_if_abandoned > self.any_death:
            lines.append(
                f"Someone dies {told(self.any_death_if_abandoned)} of the time, counting those left to bleed "
                f"after a wipe-out; {told(self.any_death)} in the fight itself."
            )
        elif self.any_death:
            lines.append(f"Someone dies {told(self.any_death)} of the time.")
        else:
            lines.append("Nobody dies." if self.exact else f"Someone dies {told(0)} of the time.")
        if self.stalemate:
            why = "nobody can hurt those they attack"
            place = 0 if self.stalemate > 0.5 else len(lines)
            lines.insert(place, f"It is a stalemate {told(self.stalemate)} of the time: {why}.")
        if self.unresolved and not self.exact:
            lines.append(
                f"It is still going after {MOST_ROUNDS:,} rounds {told(self.unresolved)} of the time."
            )
        if rounds := self.expected_rounds:
            lines.append(f"It is decided in {rounds:,.1f} rounds on average.")
        for member in self.party:
            bled = member.dead_if_abandoned > member.chances.get(DEAD, 0) + 1e-11
            abandoned = f", or dead {percent(member.dead_if_abandoned)} if abandoned" * bled
            injured = f". Injured: {member.harm()}" * bool(member.injured)
            lines.append(f"{member.name} ends {member.states()}{abandoned}{injured}.")
        terms = self.terms
        lines.append(
            f"This is against {counted(self.foes, 'foe')}, attacking {_WHOM[terms.foe_targeting]}. The party "
            f"{'is surprised, and ' * terms.surprised}attacks {_WHOM[terms.party_targeting]}."
        )
        if self.trials:
            lines.append(f"Not exact: these come from {self.trials:,} simulated fights, with 95% intervals.")
        return lines

    def headline(self) -> str:
        return " ".join(self.sentences()[:2])

    def charts(self) -> list[Chart]:
        states = [
            state for state in self.party[0].chances if any(member.chances[state] for member in self.party)
        ]
        fates = {state: [member.chances[state] for member in self.party] for state in states}
        charts = [Chart("How each ends", "", [member.name for member in self.party], dict(fates), parts=True)]
        if likely := [
            number for number, chance in enumerate(self.rounds) if chance >= max(self.rounds) / 200 > 0
        ]:
            shown = range(likely[0], likely[-1] + 1)
            ends = {"chance": [self.rounds[number] for number in shown]}
            charts.append(
                Chart(
                    "The round that decides it",
                    "round",
                    [str(n + 1) for n in shown],
                    dict(ends),
                    ordered=True,
                    abridged=True,
                )
            )
        return charts

    def rows(self) -> list[dict[str, Any]]:
        record = self.record()
        shared = {key: value for key, value in record.items() if not isinstance(value, list | dict)}
        never = {key: 0.0 for member in self.party for key in member.row()}
        return [never | member.row() | shared | bounds(record) for member in self.party]


def fight(
    source: Source,
    *,
    surprised: bool | None = None,
    party_targeting: Targeting | None = None,
    foe_targeting: Targeting | None = None,
    method: Method = "auto",
    trials: int | None = None,
    seed: int = 0,
    quick: bool = False,
    progress: Progress | None = None,
) -> FightOdds:
    """The party against the foes, until one side has nobody standing.

    It is exact within the state budget, and simulated past it. `quick` lowers that budget.
    """
    asked = read(_Asked, {"method": method, "trials": trials, "seed": seed})
    scenario = Scenario.of(source)
    scenario = scenario.on(
        surprised=scenario.ambushed() or None if surprised is None else surprised,
        party_targeting=party_targeting,
        foe_targeting=foe_targeting,
    )
    state, ruleset, progress = sides(scenario), scenario.ruleset, progress or (lambda _: None)
    lineup = None if asked.method == "play" else Lineup(Lab(ruleset, state), state.characters, scenario.terms)
    if lineup and lineup.steady and asked.method != "simulate":
        with suppress(OverBudget):
            return _answer(
                scenario, state, exact.solve(lineup, progress, 1 / _QUICK**2 if quick else 1), None
            )
    if asked.method == "exact":
        raise Refused(
            "This fight is past what can be solved exactly. Leave the method at auto to simulate it."
        )
    if lineup and lineup.steady:
        trials = asked.trials or _usual_trials(state, 100_000, quick)
        return _answer(scenario, state, sample(lineup, trials, asked.seed, progress), trials)
    trials = asked.trials or _usual_trials(state, 5000, quick)
    return _answer(
        scenario, state, play_many(ruleset, state, scenario.terms, trials, asked.seed, progress), trials
    )


def _usual_trials(state: AnyState, most: int, quick: bool) -> int:
    """Fewer for a crowd, where each trial costs more."""
    foes = sum(character.npc for character in state.characters)
    crowd = -(-foes * (len(state.characters) - foes) // 200)
    return max(most // min(crowd, 20) // (_QUICK if quick else 1) // 100, 1) * 100


def sides(scenario: Scenario) -> AnyState:
    """The scenario's characters, once it is sure that they make a fight."""
    state = scenario.cast(to_fight=True)
    standing = [c for c in state.characters if scenario.ruleset.state(c) == STANDING]
    with blaming(scenario.file):
        for npc, side in ((False, "party"), (True, "foes")):
            if not any(character.npc == npc for character in standing):
                remedy = f"Add a [[{side}]] entry" if scenario.file else "Add someone first"
                raise Refused(f"Nobody is standing among the {side}, so there is no fight. {remedy}.")
    return replace(state, characters=tuple(c for c in state.characters if not c.npc or c in standing))


def _answer(scenario: Scenario, state: AnyState, tally: Tally, trials: int | None) -> FightOdds:
    total, names = trials or 1, [character.name for character in state.characters if not character.npc]
    party = tuple(
        MemberOdds.of(
            name,
            scenario.ruleset.states,
            {fate: weight / total for fate, weight in fates.items()},
            dead_if_abandoned=float(lost) / total,
        )
        for name, fates, lost in zip(names, tally.fates, tally.dead_if_abandoned, strict=True)
    )
    endings = {ending: min(weight / total, 1.0) for ending, weight in tally.endings.items()}
    return FightOdds(
        party_wins=endings["party_wins"],
        wipe_out=endings["wipe_out"],
        stalemate=endings["stalemate"],
        unresolved=endings["unresolved"],
        any_death=tally.any_death / total,
        any_death_if_abandoned=tally.any_death_if_abandoned / total,
        party=party,
        rounds=tuple(tally.rounds[number] / total for number in range(1, max(tally.rounds) + 1)),
        foes=len(state.characters) - len(names),
        terms=scenario.terms,
        trials=trials,
        exact=trials is None,
    )
