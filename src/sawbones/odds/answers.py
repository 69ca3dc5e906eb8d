"""What every answer offers: sentences, charts, rows and a record."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from math import sqrt
from typing import Any, Self

from msgspec import Struct, to_builtins

from sawbones.odds.tables import Fate
from sawbones.words import capital, listed

Progress = Callable[[float], None]
"""Called now and then with the share of the work that is done."""
Z_95 = 1.959964


class Chart(Struct, frozen=True):
    """Series of numbers over the same labels."""

    title: str
    axis: str
    labels: Sequence[str]
    series: dict[str, Sequence[float | None]]
    chances: bool = True
    ordered: bool = False
    """The labels run in sequence, so a line may join them."""
    parts: bool = False
    """At each label the series add up to 1."""
    abridged: bool = False
    """A terminal may skip labels."""


class Answer(Struct, frozen=True, kw_only=True):
    exact: bool = True

    def record(self) -> dict[str, Any]:
        """What `--json` prints."""
        raise NotImplementedError

    def sentences(self) -> list[str]:
        raise NotImplementedError

    def headline(self) -> str:
        return self.sentences()[0]

    def charts(self) -> list[Chart]:
        raise NotImplementedError

    def rows(self) -> list[dict[str, Any]]:
        """What `--csv` prints."""
        raise NotImplementedError

    def chances_to_compare(self) -> dict[str, float]:
        return {}

    def means_to_compare(self) -> dict[str, float | None]:
        return {}

    def __str__(self) -> str:
        return "\n".join(self.sentences())


class InjuryChance(Struct, frozen=True):
    location: str | None
    severity: str | None
    name: str
    chance: float

    def __str__(self) -> str:
        place = f"{self.location}: " if self.location else ""
        severity = f" ({self.severity})" if self.severity else ""
        return capital(f"{place}{self.name}{severity}".replace("-", " "))


_Injury = tuple[str | None, str | None, str]


@lru_cache(maxsize=4096)
def _toll(fate: Fate) -> tuple[list[_Injury], bool, bool, bool, float | None]:
    """Its injuries; whether one is permanent, loses a limb, or scars; and the days until the rest heal."""
    wounds = fate.wounds
    return (
        list(dict.fromkeys((wound.location, wound.severity, wound.name) for wound in wounds)),
        any(wound.days is None for wound in wounds),
        any(wound.lost_limb for wound in wounds),
        any(wound.scar for wound in wounds),
        None if fate.dead else max((wound.days for wound in wounds if wound.days is not None), default=None),
    )


class Prospects(Struct, frozen=True):
    """How one character may end up. Injuries are those taken on top of any that they had."""

    name: str
    chances: dict[str, float]
    """For each state."""
    injuries: tuple[InjuryChance, ...]
    injured: float
    permanent_injury: float
    lost_limb: float
    scar: float
    expected_days_to_heal: float | None
    """Given an injury that heals."""

    @classmethod
    def of(cls, name: str, states: Sequence[str], fates: Mapping[Fate, float], **more: Any) -> Self:
        chances = dict.fromkeys(states, 0.0)
        injuries: dict[_Injury, float] = defaultdict(float)
        injured = permanent = limb = scar = healing = days = 0.0
        for fate, chance in fates.items():
            chances[fate.state] += chance
            if not (chance and fate.wounds):
                continue
            keys, for_good, limbless, scarred, longest = _toll(fate)
            for key in keys:
                injuries[key] += chance
            injured += chance
            permanent += chance * for_good
            limb += chance * limbless
            scar += chance * scarred
            if longest is not None:
                healing += chance
                days += chance * longest
        found = tuple(InjuryChance(*key, chance) for key, chance in injuries.items())
        return cls(
            name, chances, found, injured, permanent, limb, scar, days / healing if healing else None, **more
        )

    def record(self) -> dict[str, Any]:
        record: dict[str, Any] = to_builtins(self)
        return {"name": self.name, **record.pop("chances"), **record, "injuries": list(record["injuries"])}

    def row(self) -> dict[str, Any]:
        flat = {key: value for key, value in self.record().items() if key != "injuries"}
        return flat | {
            " ".join(filter(None, (i.location, i.severity, i.name))): i.chance for i in self.injuries
        }

    def states(self) -> str:
        first, *rest = (f"{state} {percent(chance)}" for state, chance in self.chances.items() if chance)
        return listed([f"{first} of the time", *rest])

    def harm(self) -> str:
        kinds = (
            ("a scar", self.scar),
            ("a permanent injury", self.permanent_injury),
            ("a lost limb", self.lost_limb),
        )
        worse = ", ".join(f"{what} {percent(chance)}" for what, chance in kinds if chance)
        return percent(self.injured) + (f" ({worse})" if worse else "")


def spoken(key: str) -> str:
    """A key of a record, as words."""
    return key.replace("wipe_out", "wipe-out").replace("_", " ")


def percent(chance: float) -> str:
    """Never rounds the possible to 0% or the uncertain to 100%."""
    if chance <= 0 or chance >= 1 - 1e-11:
        return f"{chance:.0%}".lstrip("-")
    if 0.001 <= chance <= 0.999:
        return f"{chance:.1%}"
    if chance < 0.001:
        return f"{chance:.2%}" if chance >= 0.0001 else "<0.01%"
    return f"{chance:.2%}" if chance <= 0.9999 else ">99.99%"


def interval(chance: float, trials: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays honest at 0 and 1."""
    chance, spread = min(max(chance, 0.0), 1.0), Z_95**2 / trials
    middle = (chance + spread / 2) / (1 + spread)
    half = sqrt(spread * chance * (1 - chance) + spread**2 / 4) / (1 + spread)
    return (max(middle - half, 0.0) if chance else 0.0), (min(middle + half, 1.0) if chance < 1 else 1.0)


def mean_interval(mean: float, mean_square: float, trials: float) -> tuple[float, float]:
    half = Z_95 * sqrt(max(mean_square - mean**2, 0.0) / max(trials - 1, 1))
    return max(mean - half, 0.0), mean + half


def bounds(record: Mapping[str, Any]) -> dict[str, float]:
    """A record's intervals, as columns."""
    return {
        f"{key}_{side}": end
        for key, ends in record.get("intervals", {}).items()
        for side, end in zip(("low", "high"), ends, strict=True)
    }


def estimate(chance: float, trials: int | None) -> str:
    """A chance, with its interval if it was sampled."""
    if not trials:
        return percent(chance)
    low, high = interval(chance, trials)
    return f"{percent(chance)} ({percent(low)} to {percent(high)})"
