"""Each character's own transition table, enumerated from the rule code."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from functools import cache, partial
from typing import Any

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from sawbones.dice.outcomes import Outcomes
from sawbones.engine.play import AnyPlay, Play
from sawbones.engine.ruleset import DEAD, STANDING, AnyRuleset, Then
from sawbones.engine.sheet import Wound
from sawbones.engine.state import AnyState, Blow, Character, State
from sawbones.errors import Refused

MOST_STATES = 3000
MOST_PAIRS = 200_000
"""Pairs of a state and a blow, for one character: each is a run of the rules."""

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Attack = tuple[tuple[Blow | None, float], ...]
"""Each blow that an attack can come to, with its chance. None is a miss."""


@cache
def _libraries() -> Any:
    return ThreadpoolController()


def one_thread() -> AbstractContextManager[object]:
    """Our matrices are small, and on a busy machine a second BLAS thread makes them several times slower."""
    return _libraries().limit(limits=1, user_api="blas")  # type: ignore[no-any-return]


class Fate(Struct, frozen=True, cache_hash=True):
    """All that a question asks about how a character ends up. Those with one fate are merged."""

    state: str
    doomed: bool
    """They die unless someone helps."""
    wounds: tuple[Wound, ...]
    """Those taken since the question began."""

    @property
    def dead(self) -> bool:
        return self.state == DEAD


class Moves(Struct, frozen=True):
    """One attack on one character, as edges from a standing state to a column of their table."""

    sources: Ints
    columns: Ints
    chances: Floats


class Lab:
    """Runs rules under the driver that gives every outcome."""

    def __init__(self, ruleset: AnyRuleset, state: AnyState) -> None:
        self.ruleset, self.rules, self.dice = ruleset, state.rules, Outcomes()
        self.play: AnyPlay = Play(ruleset, State(state.rules, state.table), self.dice)

    def standing(self, character: Character) -> bool:
        return self.ruleset.state(character) == STANDING

    def fates(self, start: Character) -> Callable[[Character], Fate]:
        ruleset, rules = self.ruleset, self.rules
        old = Counter(ruleset.wounds(start, rules))

        def fate(character: Character) -> Fate:
            wounds = ruleset.wounds(character, rules)
            new = (Counter(wounds) - old).elements() if old else wounds
            return Fate(ruleset.state(character), ruleset.dies_at(character) is not None, tuple(new))

        return fate

    def attack(self, attacker: Character) -> Attack:
        if not self.ruleset.turn(attacker, self.rules).act:
            return ((None, 1.0),)
        return merged(self.dice.of(lambda: self.ruleset.strike(self.play, attacker, attacker)))

    def can_harm(self, attacker: Character, target: Character) -> bool:
        return any(
            outcome != target
            for blow, _ in self.attack(attacker)
            if blow
            for outcome, _ in self.dice.of(partial(self.ruleset.suffer, self.play, target, blow))
        )


def merged(outcomes: Iterable[tuple[Any, float]]) -> tuple[tuple[Any, float], ...]:
    chances: dict[Any, float] = defaultdict(float)
    for outcome, chance in outcomes:
        chances[outcome] += chance
    return tuple(chances.items())


def anonymous(character: Character) -> Character:
    """Characters who differ only in name share a table."""
    return replace(character, id=0, name="", hidden=False, notes="")


class Chain:
    """Where some attacks can take one character.

    Its columns are the standing `states`, the first being the start, and then the ways to fall.
    """

    def __init__(self, lab: Lab, start: Character, attacks: Iterable[Attack]) -> None:
        self._lab, self._fate = lab, lab.fates(start)
        self.states: list[Character] = []
        self._falls: list[Fate] = []
        self._columns: dict[Character | Fate, int] = {}
        self._numbers: dict[Character | Then[Any], int] = {}
        self._spreads: list[dict[int, float]] = []
        """For each outcome that a rule has given, the columns that it comes to in the end."""
        self._column(start)
        attacks = list(dict.fromkeys(attacks))
        blows = list(dict.fromkeys(blow for attack in attacks for blow, _ in attack))
        sources, blow_of, columns, chances = self._edges(self._explore(blows))
        self.fates = [*map(self._fate, self.states), *self._falls]
        distinct: dict[Fate, int] = {}
        self._fate_of = np.array([distinct.setdefault(fate, len(distinct)) for fate in self.fates])
        self._distinct = list(distinct)
        self.moves: dict[Attack, Moves] = {}
        for attack in attacks:
            weights = dict(attack)
            by_blow = np.array([weights.get(blow, 0.0) for blow in blows])
            self.moves[attack] = self._summed(sources, columns, chances * by_blow[blow_of])

    def _explore(self, blows: list[Blow | None]) -> list[float]:
        """Fours of a state, a blow, an outcome and its chance."""
        suffer, play, each = self._lab.ruleset.suffer, self._lab.play, self._lab.dice.of
        found: list[float] = []
        for source, state in enumerate(self.states):  # grows as the loop finds more
            if len(self.states) > MOST_STATES or len(self.states) * len(blows) > MOST_PAIRS:
                raise Refused(
                    f"That is too large to work out: odds take up to {MOST_STATES:,} states for one "
                    f"character, and {MOST_PAIRS:,} pairs of a state and a damage roll. "
                    "Use lower scores or smaller dice."
                )
            for number, blow in enumerate(blows):
                outcomes = [(state, 1.0)] if blow is None else [*each(partial(suffer, play, state, blow))]
                for outcome, chance in outcomes:
                    found += source, number, self._number(outcome), chance
        return found

    def _number(self, outcome: Character | Then[Any]) -> int:
        """The first time that it is seen, it is followed through every rule that it hands on to."""
        number = self._numbers.get(outcome)
        if number is None:
            spread: dict[int, float] = defaultdict(float)
            if isinstance(outcome, Then):
                rule = partial(outcome.rule, self._lab.play, outcome.character)
                for after, chance in [*self._lab.dice.of(rule)]:
                    if isinstance(after, Then):
                        for column, share in self._spreads[self._number(after)].items():
                            spread[column] += chance * share
                    else:
                        spread[self._column(after)] += chance
            else:
                spread[self._column(outcome)] = 1
            number = self._numbers[outcome] = len(self._spreads)
            self._spreads.append(spread)
        return number

    def _edges(self, found: list[float]) -> tuple[Ints, Ints, Ints, Floats]:
        """The same fours, with each outcome spread over its columns."""
        fours = np.array(found, np.float64).reshape(-1, 4)
        sources, blows, outcomes = fours[:, :3].astype(np.intp).T
        columns = np.array([column for spread in self._spreads for column in spread], np.intp)
        columns = np.where(columns < 0, len(self.states) + ~columns, columns)
        shares = np.array([share for spread in self._spreads for share in spread.values()])
        sizes = np.array([len(spread) for spread in self._spreads], np.intp)
        four = np.repeat(np.arange(len(fours)), sizes[outcomes])
        place = np.arange(len(four)) + (sizes.cumsum()[outcomes] - sizes[outcomes].cumsum())[four]
        return sources[four], blows[four], columns[place], fours[four, 3] * shares[place]

    def _column(self, character: Character) -> int:
        """Falls count down from -1 until the number of standing states is known."""
        key = character if self._lab.standing(character) else self._fate(character)
        column = self._columns.get(key)
        if column is None:
            if isinstance(key, Fate):
                column = ~len(self._falls)
                self._falls.append(key)
            else:
                column = len(self.states)
                self.states.append(key)
            self._columns[key] = column
        return column

    def _summed(self, sources: Ints, columns: Ints, chances: Floats) -> Moves:
        possible, width = chances > 0, len(self.fates)
        cells, cell_of = np.unique((sources * width + columns)[possible], return_inverse=True)
        return Moves(
            cells // width, cells % width, np.bincount(cell_of, chances[possible]).astype(np.float64)
        )

    def matrix(self, attack: Attack) -> Floats:
        """From each standing state to each column."""
        moves, matrix = self.moves[attack], np.zeros((len(self.states), len(self.fates)))
        matrix[moves.sources, moves.columns] = moves.chances
        return matrix

    def proof(self, attack: Attack) -> NDArray[np.bool_]:
        """For each standing state, whether the attack can never change it."""
        moves, proof = self.moves[attack], np.ones(len(self.states), np.bool_)
        proof[moves.sources[moves.sources != moves.columns]] = False
        return proof

    def by_fate(self, chances: Floats) -> dict[Fate, float]:
        return dict(zip(self._distinct, np.bincount(self._fate_of, chances).tolist(), strict=True))
