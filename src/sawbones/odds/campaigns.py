"""What many days of fighting do to a party, by seeded simulation on all cores."""

from functools import partial
from random import Random
from typing import Annotated, Any

import numpy as np
from msgspec import Struct

from sawbones.engine.fields import Field, read
from sawbones.errors import Invalid
from sawbones.odds.answers import Answer, Chart, Progress, estimate, interval, mean_interval, spoken
from sawbones.odds.scenario import Scenario, Source, Targeting
from sawbones.odds.schedule import CHANCES, LASTING, MEASURES, PASSING, Plan, plan, run
from sawbones.odds.tables import Floats
from sawbones.odds.workers import MOST_WORKERS, spread
from sawbones.words import counted, listed

_DAYS_IN_A_TASK = 1500
"""Small enough that progress shows and Ctrl-C is heard."""


class _Asked(Struct):
    trials: Annotated[int, Field(low=1, high=1_000_000)]
    seed: Annotated[int, Field(high=2**63 - 1)]
    workers: Annotated[int | None, Field(low=1, high=MOST_WORKERS)] = None


class CampaignOdds(Answer, frozen=True):
    trials: int
    by_day: tuple[dict[str, float], ...]
    """Means so far, for the whole party. `any_death` and `all_dead` are chances."""
    intervals: dict[str, tuple[float, float]]
    """95% intervals, for the last day."""

    def record(self) -> dict[str, Any]:
        intervals = {key: list(ends) for key, ends in self.intervals.items()}
        head = {"exact": False, "trials": self.trials, "days": len(self.by_day)}
        return head | self.by_day[-1] | {"intervals": intervals, "by_day": self.rows()}

    def sentences(self) -> list[str]:
        last = self.by_day[-1]

        def means(keys: tuple[str, ...]) -> str:
            return listed(
                "{:.2f} {} ({:.2f} to {:.2f})".format(last[key], spoken(key), *self.intervals[key])
                for key in keys
                if last[key]
            )

        everyone = f", and everyone {estimate(last['all_dead'], self.trials)}" * bool(last["all_dead"])
        return [
            f"In {counted(len(self.by_day), 'day')}, someone dies "
            f"{estimate(last['any_death'], self.trials)} of the time{everyone}.",
            f"On average the party has {last['fights']:,.1f} fights, with {means(PASSING) or 'no injury'}.",
            f"It is left with {means(LASTING) or 'no death, permanent injury or scar'}.",
            f"Not exact: these come from {counted(self.trials, 'simulated campaign')}, with 95% intervals.",
        ]

    def charts(self) -> list[Chart]:
        days = [str(day) for day in range(1, len(self.by_day) + 1)]
        keys = LASTING if any(self.by_day[-1][key] for key in LASTING) else PASSING
        series = {key: [day[key] for day in self.by_day] for key in keys}
        title = "The party's toll so far, on average"
        return [Chart(title, "day", days, dict(series), chances=False, ordered=True, abridged=True)]

    def rows(self) -> list[dict[str, Any]]:
        return [{"day": number, **day} for number, day in enumerate(self.by_day, 1)]

    def chances_to_compare(self) -> dict[str, float]:
        return {key: self.by_day[-1][key] for key in CHANCES}

    def means_to_compare(self) -> dict[str, float | None]:
        return {key: self.by_day[-1][key] for key in LASTING + PASSING}


def campaign(
    source: Source,
    *,
    days: int | None = None,
    every: int | None = None,
    fed: bool | None = None,
    surprised: bool | None = None,
    party_targeting: Targeting | None = None,
    foe_targeting: Targeting | None = None,
    trials: int = 1000,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress | None = None,
) -> CampaignOdds:
    """Play the scenario's schedule or, with none, its fight `every` so many days.

    Each trial has dice of its own, so the answer is the same with any number of `workers`.
    """
    asked = read(_Asked, {"trials": trials, "seed": seed, "workers": workers})
    scenario = Scenario.of(source).on(
        days=days,
        every=every,
        fed=fed,
        surprised=surprised,
        party_targeting=party_targeting,
        foe_targeting=foe_targeting,
    )
    if every is not None and scenario.schedule:
        raise Invalid("This scenario has a schedule, which says when its fights are. Leave out `every`.")
    planned, trials = plan(scenario), asked.trials
    size = max(_DAYS_IN_A_TASK // planned.days, 1)
    tasks = [range(start, min(start + size, trials)) for start in range(0, trials, size)]
    sums = np.zeros((2, planned.days, len(MEASURES)))
    for done, part in enumerate(spread(partial(_trials, planned, asked.seed), tasks, asked.workers), 1):
        sums += part
        if progress:
            progress(done / len(tasks))
    means, squares = (sums / trials).tolist()
    intervals = {
        key: interval(mean, trials) if key in CHANCES else mean_interval(mean, square, trials)
        for key, mean, square in zip(MEASURES, means[-1], squares[-1], strict=True)
    }
    return CampaignOdds(
        trials, tuple(dict(zip(MEASURES, day, strict=True)) for day in means), intervals, exact=False
    )


def _trials(planned: Plan, seed: int, numbers: range) -> Floats:
    """The sums of each day's measures, and of their squares."""
    runs = np.array([run(planned, Random(f"{seed}:{number}")) for number in numbers], np.float64)
    return np.array([runs.sum(axis=0), (runs**2).sum(axis=0)])
