"""Whom an attacker picks, for one fight and for many at once."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from sawbones.odds.scenario import Targeting

T = TypeVar("T")
FALLEN = np.iinfo(np.int32).max


def choose(targeting: Targeting, standing: Sequence[T], stamina: Callable[[T], int]) -> Sequence[T]:
    """Those among whom the target is drawn evenly. Of the equally weak, the first listed is taken."""
    if targeting == "random":
        return standing
    return standing[:1] if targeting == "first" else [min(standing, key=stamina)]


def candidates(targeting: Targeting, stamina: NDArray[np.int32]) -> NDArray[np.bool_]:
    """The same as flags, where the first axis runs over a side and FALLEN marks those who are down."""
    standing: NDArray[np.bool_] = stamina != FALLEN
    if targeting == "random":
        return standing
    best = standing if targeting == "first" else standing & (stamina == stamina.min(axis=0))
    taken = np.zeros(best.shape[1:], np.bool_)
    for row in best:
        row &= ~taken
        taken |= row
    return best
