"""The third driver: every outcome of a rule, each with its chance."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from math import prod
from typing import Any, TypeVar

from sawbones.dice.notation import Term, parse
from sawbones.dice.seam import Check, RollTable
from sawbones.errors import Invalid

T = TypeVar("T")
Chances = dict[int, float]
MOST_STEPS = 3_000_000


class Outcomes:
    """Runs a rule once for each path through its dice, replaying the path up to its last open fork."""

    def __init__(self) -> None:
        self._forks: list[Sequence[tuple[Any, float]]] = []
        self._taken: list[int] = []
        self._depth = 0
        self._chance = 1.0

    def of(self, rule: Callable[[], T]) -> Iterator[tuple[T, float]]:
        self._forks, self._taken = [], []
        forks, taken = self._forks, self._taken
        while True:
            self._depth, self._chance = 0, 1.0
            yield rule(), self._chance
            while taken and taken[-1] == len(forks[-1]) - 1:
                taken.pop()
                forks.pop()
            if not taken:
                return
            taken[-1] += 1

    def _fork(self, branches: Callable[[], Sequence[tuple[T, float]]]) -> T:
        if self._depth == len(self._forks):
            self._forks.append(branches())
            self._taken.append(0)
        value: T
        value, chance = self._forks[self._depth][self._taken[self._depth]]
        self._depth += 1
        self._chance *= chance
        return value

    def roll(self, label: str, dice: str) -> int:
        return self._fork(lambda: distribution(dice))

    def detail(self, label: str, dice: str) -> int:
        return parse(dice).total(lambda sides: 1)

    def check(self, label: str, sides: int, at_most: int) -> Check:
        passes = min(max(at_most, 0), sides)
        both = ((Check(True, 1), passes / sides), (Check(False, sides), (sides - passes) / sides))
        return self._fork(lambda: [branch for branch in both if branch[1]])

    def rows(
        self, tables: Sequence[RollTable], allowed: Callable[..., bool] | None = None
    ) -> tuple[int, ...]:
        def branches() -> list[tuple[tuple[int, ...], float]]:
            kept = [cell for cell in _cells(tuple(tables)) if allowed is None or allowed(*cell[0])]
            total = sum(chance for _, chance in kept)
            return [(rows, chance / total) for rows, chance in kept]

        return self._fork(branches)


@lru_cache(maxsize=64)
def _cells(tables: tuple[RollTable, ...]) -> list[tuple[tuple[int, ...], float]]:
    columns = [
        [sum(p for total, p in distribution(table.dice) if low <= total <= high) for low, high in table.rows]
        for table in tables
    ]
    return [
        (rows, prod(column[row] for column, row in zip(columns, rows, strict=True)))
        for rows in product(*(range(len(column)) for column in columns))
    ]


@lru_cache(maxsize=256)
def distribution(dice: str) -> tuple[tuple[int, float], ...]:
    """Each total that the dice can give, lowest first, with its chance."""
    notation = parse(dice)
    steps = 0

    def spend(more: int) -> None:
        nonlocal steps
        steps += more
        if steps > MOST_STEPS:
            raise Invalid(f"{notation.text} has too many outcomes to work out. Use fewer or smaller dice.")

    def add(left: Chances, right: Chances, sign: int = 1) -> Chances:
        spend(len(left) * len(right))
        sums: Chances = defaultdict(float)
        for (a, p), (b, q) in product(left.items(), right.items()):
            sums[a + sign * b] += p * q
        return sums

    def pool(count: int, sides: int) -> Chances:
        sums, die = {0: 1.0}, dict.fromkeys(range(1, sides + 1), 1 / sides)
        for _ in range(count):
            sums = add(sums, die)
        return sums

    def kept(term: Term) -> Chances:
        hands: dict[tuple[int, ...], float] = {(): 1.0}
        for count, sides in term.pools:
            totals, before, hands = pool(count, sides), hands, defaultdict(float)
            spend(len(before) * len(totals) * 4)
            for (hand, p), (total, q) in product(before.items(), totals.items()):
                hands[tuple(sorted((*hand, total), reverse=term.highest)[: term.keep])] += p * q
        sums: Chances = defaultdict(float)
        for hand, p in hands.items():
            sums[sum(hand)] += p
        return sums

    chances = {notation.constant: 1.0}
    for term in notation.terms:
        chances = add(chances, kept(term), term.sign)
    return tuple(sorted(chances.items()))


@lru_cache(maxsize=256)
def mean(dice: str) -> float:
    return sum(total * chance for total, chance in distribution(dice))
