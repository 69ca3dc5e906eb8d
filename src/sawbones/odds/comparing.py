"""One question under several sets of rules, or across the values of one stat."""

import inspect
from collections.abc import Callable, Container, Iterable, Mapping
from functools import partial
from itertools import islice
from typing import Any

from msgspec.structs import replace

from sawbones.engine.fields import key_name, slots
from sawbones.errors import Invalid
from sawbones.odds.answers import Answer, Chart, Progress, bounds, percent
from sawbones.odds.scenario import Part, RulesSource, Scenario, Source
from sawbones.words import did_you_mean, listed, quoted

MOST_CASES = 200

_HEADLINES = {
    "standing": "chance of still standing",
    "dead": "chance of death",
    "permanent_injury": "chance of a permanent injury",
    "days_to_heal": "average number of days to heal",
    "party_wins": "party's chance to win",
    "any_death_if_abandoned": "chance of a death, counting those left to bleed,",
    "hits_to_fall": "average number of hits to fall",
    "rounds": "average number of rounds",
    "deaths": "average number of deaths",
    "permanent_injuries": "average number of permanent injuries",
    "scars": "average number of scars",
    "wipe_outs": "average number of wipe-outs",
}

Question = Callable[..., Answer]


class Comparison(Answer, frozen=True):
    varied: str
    answers: dict[str, Answer]
    """By the rules' name, or by the value."""

    def _series(self, chances: bool) -> dict[str, list[float | None]]:
        each = [a.chances_to_compare() if chances else a.means_to_compare() for a in self.answers.values()]
        series = {
            key: [figures.get(key) for figures in each] for key in {key: None for f in each for key in f}
        }
        return {key: values for key, values in series.items() if any(values)}

    def record(self) -> dict[str, Any]:
        cases = [{"case": case, **answer.record()} for case, answer in self.answers.items()]
        return {"exact": self.exact, "varied": self.varied, "cases": cases}

    def sentences(self) -> list[str]:
        cases, lines = list(self.answers), []
        for chances in (True, False):
            for key, values in self._series(chances).items():
                ends = [value for value in (values[0], values[-1]) if value is not None]
                if key in _HEADLINES and len(ends) == 2:
                    first, last = (percent(end) if chances else f"{end:,.2f}" for end in ends)
                    change = f"is {first} for both" if first == last else f"goes from {first} to {last}"
                    lines.append(f"The {_HEADLINES[key]} {change}.")
        if rough := {case: answer.record() for case, answer in self.answers.items() if not answer.exact}:
            widest = max(
                abs(end - record[key])
                for case, record in rough.items()
                for key in self.answers[case].chances_to_compare()
                for end in record["intervals"][key]
            )
            which = "these" if len(rough) == len(cases) else listed(rough, most=8)
            lines.append(
                f"Not exact: {which} came from simulation, so a chance may be {widest * 100:.1f} points off. "
                "JSON and CSV have the 95% intervals."
            )
        what = "" if self.varied == "rules" else f"{self.varied} "
        return [f"From {what}{cases[0]} to {cases[-1]}:", *lines]

    def headline(self) -> str:
        return "The odds under each set of rules" if self.varied == "rules" else f"The odds by {self.varied}"

    def charts(self) -> list[Chart]:
        titles = ((True, "Chances"), (False, "Averages"))
        return [
            Chart(
                title, self.varied, list(self.answers), dict(series), chances, ordered=self.varied != "rules"
            )
            for chances, title in titles
            if (series := self._series(chances))
        ]

    def rows(self) -> list[dict[str, Any]]:
        return [
            {
                self.varied: case,
                "exact": answer.exact,
                **answer.chances_to_compare(),
                **answer.means_to_compare(),
                **({} if answer.exact else bounds(answer.record())),
            }
            for case, answer in self.answers.items()
        ]


def _ask(
    question: Question,
    varied: str,
    cases: Mapping[str, tuple[Scenario, dict[str, Any]]],
    progress: Progress | None,
) -> Comparison:
    answers = {}
    reports = "progress" in inspect.signature(question).parameters
    for done, (case, (scenario, options)) in enumerate(cases.items()):
        if progress and reports:
            options = options | {"progress": lambda share, done=done: progress((done + share) / len(cases))}
        answers[case] = question(scenario, **options)
        if progress:
            progress((done + 1) / len(cases))
    return Comparison(varied, answers, exact=all(answer.exact for answer in answers.values()))


def compare(
    question: Question,
    source: Source,
    rules: Iterable[str] | Mapping[str, RulesSource],
    *,
    progress: Progress | None = None,
    **options: Any,
) -> Comparison:
    """Ask `hits`, `fight` or `campaign` under each of some rulesets or house-rules files.

    Across rulesets, give the stats of both: each passes over those that only the other has.
    """
    named = rules if isinstance(rules, Mapping) else {str(name): name for name in rules}
    if len(named) < 2:
        raise Invalid("A comparison needs two different sets of rules.")
    scenarios = {name: Scenario.of(source, rules=each) for name, each in named.items()}
    stats = {stat for scenario in scenarios.values() for stat in slots(scenario.ruleset.add)}
    cases = {
        name: (scenario.changed(partial(_without, stats - set(slots(scenario.ruleset.add)))), options)
        for name, scenario in scenarios.items()
    }
    return _ask(question, "rules", cases, progress)


def _without(stats: Container[str | None], part: Part, **new: Any) -> Part:
    return replace(part, options={k: v for k, v in part.options.items() if k not in stats} | new)


def sweep(
    question: Question,
    source: Source,
    what: str,
    values: Iterable[Any],
    *,
    progress: Progress | None = None,
    **options: Any,
) -> Comparison:
    """Ask a question for each value of one thing.

    `what` is an option of the question (`damage`, `hits`), a setting, or a stat. A stat is `NAME.stat`,
    `party.stat` or `foes.stat`. Alone it is the party's, but `count` is the foes'.
    """
    values = list(islice(values, MOST_CASES + 1))
    if len(values) > MOST_CASES or len(set(map(str, values))) < 2:
        raise Invalid(f"A sweep takes from 2 to {MOST_CASES} different values.")
    scenario, key = Scenario.of(source), key_name(what)
    cases = {}
    for value in values:
        if key in inspect.signature(question).parameters and key not in ("source", "progress"):
            cases[str(value)] = scenario, options | {key: value}
        elif key in slots(type(scenario.rules)):
            cases[str(value)] = (
                replace(scenario, rules=scenario.ruleset.extend(scenario.rules, {key: value})),
                options,
            )
        else:
            cases[str(value)] = _with_stat(scenario, what, value, options.get("name")), options
    return _ask(question, what, cases, progress)


def _with_stat(scenario: Scenario, what: str, value: Any, subject: str | None) -> Scenario:
    who, _, stat = what.rpartition(".")
    stat, sides = key_name(stat), {"party": scenario.party, "foes": scenario.foes}
    known = [*slots(scenario.ruleset.add), "damage"]
    if stat not in known:
        hint = did_you_mean(stat, [*known, *slots(type(scenario.rules))])
        raise Invalid(f"{quoted(stat)} is not something to sweep. {hint}")
    who = (who or subject or ("foes" if stat == "count" or not scenario.party else "party")).casefold()
    everyone = scenario.party + scenario.foes
    chosen = sides.get(who) or [p for p in everyone if p.name.casefold() == who]
    chosen = chosen or [p for p in everyone if p.name.casefold().startswith(who)]
    if not chosen:
        hint = did_you_mean(who, [*sides, *(p.name for p in everyone if p.name)])
        raise Invalid(f"There is no {quoted(who)} in this question. {hint}")
    if stat == "count" and len(chosen) > 1:
        raise Invalid(f"Say whose count it is, as in {chosen[0].name}.count.")
    rival = {"damage": "weapon", "weapon": "damage"}.get(stat)
    return scenario.changed(lambda part: _without([rival], part, **{stat: value}) if part in chosen else part)
