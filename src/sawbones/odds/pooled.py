"""Against foes who all attack alike, one axis does for everyone standing: the hits that have hurt them.

The foes pick their targets without looking at wounds, so given that count, each way of sharing those hits
out has a chance that the fight's history does not change. Merging them loses nothing.
"""

from collections.abc import Iterator
from functools import reduce
from math import log
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sawbones.odds.blocks import Block, Flow, Member, Operator
from sawbones.odds.scenario import Targeting
from sawbones.odds.tables import Attack, Floats


class Course:
    """One member after 0, 1, 2... hits that hurt them and left them standing."""

    def __init__(self, member: Member, attack: Attack) -> None:
        stay, fall = member.step(attack)
        self.unhurt = float(stay[0, 0])
        hurt = stay - np.diag(stay.diagonal())
        states, onward, weights = [np.eye(1, member.size)[0]], [], [0.0]
        while len(states) <= member.size:
            after = hurt @ states[-1]
            onward.append(float(after.sum()))
            if not onward[-1]:
                break
            weights.append(weights[-1] + log(onward[-1] / len(states)))
            states.append(after / onward[-1])
        self.countable = not onward[-1] and np.ptp(stay.diagonal()) < 1e-15
        """No hit undoes another, and the chance of being hurt is the same in every state."""
        self.states, self.onward = np.array(states), np.array(onward)
        self.falls = self.states @ fall.T
        self.weights = np.array(weights)
        """Logarithms. The chance of a way to share hits out goes by the sum of its members' weights."""


def _shares(own: Floats, others: Floats) -> Floats:
    """The weight of each total of hits (a row) with each number of them on one side (a column)."""
    shares = np.full((len(own) + len(others) - 1, len(own)), -np.inf)
    hits = np.arange(len(own))
    shares[hits + np.arange(len(others))[:, None], hits] = own + others[:, None]
    return shares


def _together(courses: list[Course]) -> Floats:
    def joined(others: Floats, course: Course) -> Floats:
        return np.logaddexp.reduce(_shares(course.weights, others), axis=1)  # type: ignore[no-any-return]

    return reduce(joined, courses, np.zeros(1))


class PooledBlock(Block):
    """Its axes: foes, fallen, hits."""

    def __init__(
        self,
        courses: dict[int, Course],
        members: list[Member],
        standing: tuple[int, ...],
        foe_states: int,
        targeting: Targeting,
    ) -> None:
        self._courses = courses
        super().__init__(members, standing, foe_states, targeting)
        self._own: dict[int, Floats] = {}
        """For each total of hits, the chance that a member took each number of them."""
        for m in self.targets:
            shares = _shares(courses[m].weights, _together([courses[o] for o in self.targets if o != m]))
            chances = np.exp(shares - shares.max(axis=1, keepdims=True))
            self._own[m] = chances / chances.sum(axis=1, keepdims=True)

    def along(self, member: int, values: NDArray[Any]) -> NDArray[Any]:
        """Only for what is the same in every state."""
        return np.full(self.width, values[0])

    def marginal(self, member: int, weights: Floats) -> Floats:
        hits, states = weights.reshape(-1, self.shape[-1]).sum(axis=0), self._courses[member].states
        return hits @ self._own[member] @ states if member in self._own else hits.sum() * states[0]  # type: ignore[no-any-return]

    def _standing_shape(self) -> list[int]:
        return [1 + sum(len(self._courses[m].states) - 1 for m in self.targets)]

    def _axes_in(self, lower: Block, member: int) -> list[int]:
        return [*map(lower.fallen.index, [*self.fallen, member]), len(lower.fallen)]

    def _flows_of(self, attack: Attack) -> Iterator[Flow]:
        size = self.shape[-1]
        stay = np.zeros((size, size))
        for m, own in self._own.items():
            course = self._courses[m]
            stay += course.unhurt * np.eye(size) + np.diag((own @ course.onward)[:-1], -1)
            # Whoever falls takes their own hits out of the count.
            fall = np.zeros((course.falls.shape[1], self.below[m][0].shape[-1], size))
            total, hits = np.nonzero(own)
            fall[:, total - hits, total] = own[total, hits] * course.falls[hits].T
            yield Flow(Operator(fall.reshape(-1, size) / self.shared_by, 1), m)
        yield Flow(Operator(stay / self.shared_by, 1))
