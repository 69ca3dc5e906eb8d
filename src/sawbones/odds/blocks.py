"""How the joint distribution of a fight is laid out: an axis for the foes, and one for each member.

It is kept in blocks, one for each set of members still standing. Within a block the party's attacks are
one matrix, and the large blocks empty long before the last lone survivor has fought it out.
"""

from collections import defaultdict
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sawbones.odds.lineup import Fighter, Flags
from sawbones.odds.scenario import Targeting
from sawbones.odds.tables import Attack, Floats
from sawbones.odds.targets import candidates, choose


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
        self._steps: dict[tuple[Attack, int], tuple[Floats, Floats]] = {}

    def step(self, attack: Attack, shared_by: int) -> tuple[Floats, Floats]:
        """To each standing state from each, and to each way of falling from each."""
        if (attack, shared_by) not in self._steps:
            matrix = self.chain.matrix(attack) / shared_by
            parts = matrix[:, : self.size].T.copy(), (matrix[:, self.size :] @ self._kind).T.copy()
            self._steps[attack, shared_by] = parts
        return self._steps[attack, shared_by]

    def outcome(self) -> Floats:
        """The chance of ending in each column of their table."""
        ends = np.zeros(len(self.chain.fates))
        for attack, exposure in self.exposure.items():
            ends += exposure @ self.chain.matrix(attack)
        ends[: self.size] = self.survived
        return ends if self.size else np.ones(1)


class Block:
    """The part of the distribution in which just these members stand. Its axes: foes, fallen, standing."""

    def __init__(
        self, members: list[Member], standing: tuple[int, ...], foe_states: int, targeting: Targeting
    ) -> None:
        self.standing = standing
        self.axes = [*(m for m in range(len(members)) if m not in standing), *standing]
        self.shape = tuple(members[m].size if m in standing else len(members[m].falls) for m in self.axes)
        self.cells = np.zeros((foe_states, prod(self.shape)))
        self.low, self.high = foe_states, 0
        """The foes' states outside this range hold nothing."""
        self.won, self.stalled = np.zeros(prod(self.shape)), np.zeros(prod(self.shape))
        self.attacked: dict[Attack, Floats] = defaultdict(lambda: np.zeros(prod(self.shape)))
        self.targets: dict[int, Flags | None] = (
            dict.fromkeys(choose(targeting, standing, lambda m: 0)) if standing else {}
        )
        """Whom the foes may pick and, if that depends on the cell, in which."""
        self.shared_by = len(self.targets)
        if targeting == "weakest" and len(standing) > 1:
            stamina = np.array([self.along(m, np.array(members[m].stamina, np.int32)) for m in standing])
            self.targets = dict(zip(standing, candidates(targeting, stamina), strict=True))

    def along(self, member: int, values: NDArray[Any]) -> NDArray[Any]:
        """One member's values, repeated for every cell."""
        return np.broadcast_to(
            values.reshape([-1 if m == member else 1 for m in self.axes]), self.shape
        ).ravel()

    def split(self, member: int) -> tuple[int, int]:
        """The size of a member's axis, and of all that follow it."""
        axis = self.axes.index(member)
        return self.shape[axis], prod(self.shape[axis + 1 :])

    def marginal(self, member: int, weights: Floats) -> Floats:
        return weights.reshape(-1, *self.split(member)).sum(axis=(0, 2))  # type: ignore[no-any-return]

    def seen_from(self, other: "Block") -> Floats:
        """These cells with their axes in another block's order."""
        return self.cells.reshape(-1, *self.shape).transpose(0, *(1 + self.axes.index(m) for m in other.axes))
