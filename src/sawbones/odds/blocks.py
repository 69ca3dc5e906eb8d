"""How the joint distribution of a fight is laid out: an axis for the foes, and one for each member.

It is kept in blocks, one for each set of members still standing. Within a block the party's attacks are
one matrix, and the large blocks empty long before the last lone survivor has fought it out.
"""

from collections import defaultdict
from collections.abc import Iterator
from math import prod
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from sawbones.odds.lineup import Fighter, Flags
from sawbones.odds.scenario import Targeting
from sawbones.odds.tables import Attack, Floats
from sawbones.odds.targets import candidates, choose

_BAND = 8
_WORTH_BANDS = 5000
"""Cells for each state of the foes. With fewer, the extra calls cost more than the zeros."""


class Member:
    """A member's axis: their standing states or, once fallen, whether they are dead and whether doomed."""

    def __init__(self, fighter: Fighter) -> None:
        self.chain, self.stamina, self.size = fighter.chain, fighter.stamina, len(fighter.chain.states)
        kinds = [(fate.dead, fate.doomed) for fate in self.chain.fates[self.size :]]
        self.falls = list(dict.fromkeys(kinds)) or [(False, False)]
        self._kind = np.array([[kind == fall for fall in self.falls] for kind in kinds], float).reshape(
            -1, len(self.falls)
        )
        self.exposure: dict[Attack, Floats] = defaultdict(lambda: np.zeros(self.size))
        """How often each attack was aimed at them in each state. Their injuries follow from it."""
        self.survived = np.zeros(self.size)
        self._steps: dict[Attack, tuple[Floats, Floats]] = {}

    def step(self, attack: Attack) -> tuple[Floats, Floats]:
        """To each standing state from each, and to each way of falling from each."""
        if attack not in self._steps:
            matrix = self.chain.matrix(attack)
            self._steps[attack] = matrix[:, : self.size].T, (matrix[:, self.size :] @ self._kind).T
        return self._steps[attack]

    def outcome(self) -> Floats:
        """The chance of ending in each column of their table."""
        ends = np.zeros(len(self.chain.fates))
        for attack, exposure in self.exposure.items():
            ends += exposure @ self.chain.matrix(attack)
        ends[: self.size] = self.survived
        return ends if self.size else np.ones(1)


class Operator:
    """A matrix for the axis that `inner` cells follow.

    A blow moves a member only a few states on, so most of it is zeros, which bands of rows leave out.
    """

    def __init__(self, matrix: Floats, inner: int, banded: bool = False) -> None:
        (self.rows, self.size), self._inner = matrix.shape, inner
        self._bands = []
        height = _BAND if banded else self.rows
        for start in range(0, self.rows, height):
            rows, columns = slice(start, start + height), slice(None)
            if banded and len(used := np.flatnonzero(matrix[rows].any(axis=0))):
                columns = slice(used[0], used[-1] + 1)
            band = matrix[rows, columns]
            self._bands.append((rows, columns, np.ascontiguousarray(band.T if inner == 1 else band)))

    def applied(self, cells: Floats, room: Floats) -> Floats:
        """The result is written into `room`."""
        result = room[: cells.size // self.size * self.rows]
        after = () if self._inner == 1 else (self._inner,)
        given, made = cells.reshape(-1, self.size, *after), result.reshape(-1, self.rows, *after)
        for rows, columns, band in self._bands:
            factors = (band, given[:, columns]) if after else (given[:, columns], band)
            np.matmul(*factors, out=made[:, rows])
        return result


class Flow(Struct, frozen=True):
    """Where part of an attack takes a block's cells."""

    operator: Operator
    fallen: int | None = None
    """Whose fall this is. With none, the cells stay in the block."""
    cells: Flags | None = None
    """Those that it applies to, if not all."""


class Block:
    """The part of the distribution in which just these members stand. Its axes: foes, fallen, standing."""

    def __init__(
        self, members: list[Member], standing: tuple[int, ...], foe_states: int, targeting: Targeting
    ) -> None:
        self.members, self.standing = members, standing
        self.fallen = [m for m in range(len(members)) if m not in standing]
        self.attackers = [m for m, member in enumerate(members) if m in standing or not member.size]
        """One who was down from the start is no target, but attacks if the rules let them act."""
        self.targets: dict[int, Flags | None] = (
            dict.fromkeys(choose(targeting, standing, lambda m: 0)) if standing else {}
        )
        """Whom the foes may pick and, if that depends on the cell, in which."""
        self.shared_by = len(self.targets)
        self.shape = (*(len(members[m].falls) for m in self.fallen), *self._standing_shape())
        self.width = prod(self.shape)
        self.reach = self.width
        """The width of this block or of one below it, whichever is most."""
        self.cells = np.zeros((foe_states, self.width))
        self.low, self.high = foe_states, 0
        """The foes' states outside this range hold nothing."""
        self.won, self.stalled = np.zeros(self.width), np.zeros(self.width)
        self.attacked: dict[Attack, Floats] = defaultdict(lambda: np.zeros(self.width))
        self.below: dict[int, tuple[Block, Floats]] = {}
        """For each member, the block that their fall leads to, and its cells in this block's order."""
        self._flows: dict[Attack, list[Flow]] = {}
        if targeting == "weakest" and len(standing) > 1:
            stamina = np.array([self.along(m, np.array(members[m].stamina, np.int32)) for m in standing])
            self.targets = dict(zip(standing, candidates(targeting, stamina), strict=True))

    def link(self, member: int, lower: "Block") -> None:
        cells, self.reach = lower.cells.reshape(-1, *lower.shape), max(self.reach, lower.width)
        self.below[member] = lower, cells.transpose(0, *(1 + axis for axis in self._axes_in(lower, member)))

    def flows(self, attack: Attack) -> list[Flow]:
        if attack not in self._flows:
            self._flows[attack] = list(self._flows_of(attack))
        return self._flows[attack]

    def along(self, member: int, values: NDArray[Any]) -> NDArray[Any]:
        """One member's values, repeated for every cell."""
        size, inner = self._split(member)
        return np.broadcast_to(values[:, None], (self.width // size // inner, size, inner)).ravel()

    def marginal(self, member: int, weights: Floats) -> Floats:
        """The weight of each of a member's standing states."""
        return weights.reshape(-1, *self._split(member)).sum(axis=(0, 2))  # type: ignore[no-any-return]

    def _standing_shape(self) -> list[int]:
        return [self.members[m].size for m in self.standing]

    def _axes_in(self, lower: "Block", member: int) -> list[int]:
        return [[*lower.fallen, *lower.standing].index(m) for m in (*self.fallen, *self.standing)]

    def _flows_of(self, attack: Attack) -> Iterator[Flow]:
        for m, picked in self.targets.items():
            for matrix, fallen in zip(self.members[m].step(attack), (None, m), strict=True):
                operator = Operator(matrix / self.shared_by, self._split(m)[1], self.width >= _WORTH_BANDS)
                yield Flow(operator, fallen, picked)

    def _split(self, member: int) -> tuple[int, int]:
        """The size of a standing member's axis, and of all that follow it."""
        axis = len(self.fallen) + self.standing.index(member)
        return self.shape[axis], prod(self.shape[axis + 1 :])
