"""The foes as one axis: every state that the party's attacks can leave them in together."""

from collections import defaultdict
from itertools import groupby, islice

import numpy as np

from sawbones.odds.lineup import Lineup
from sawbones.odds.tables import Attack, Chain, Floats
from sawbones.odds.targets import choose

MOST_FOE_STATES = 1000
_FALLEN = -1

Joint = tuple[int, ...]
"""Each foe's standing state, or _FALLEN."""


class OverBudget(Exception):
    """The exact solution would take more than its share of memory or time."""


class Opposition:
    def __init__(self, lineup: Lineup) -> None:
        self._foes, self._targeting = lineup.foes, lineup.terms.party_targeting
        self._alike = [len(list(run)) for _, run in groupby(self._foes, lambda foe: id(foe.chain))]
        attacks = list(dict.fromkeys(member.attack for member in lineup.party))
        self._steps = {
            (id(foe.chain), a): self._steps_of(foe.chain, a) for foe in self._foes for a in attacks
        }
        start, won = (0,) * len(self._foes), (_FALLEN,) * len(self._foes)
        found, edges = [start], {}
        seen = {start, won}
        for joint in found:  # grows as the loop finds more
            for attack in attacks:
                after = edges[joint, attack] = self._after(joint, attack)
                found += [each for each in after if each not in seen]
                seen.update(after)
            if len(found) > MOST_FOE_STATES:
                raise OverBudget
        # With those who have most standing first, the states in which a foe can attack lie together.
        found.sort(key=lambda joint: (joint.count(_FALLEN), [state == _FALLEN for state in joint]))
        index = {joint: number for number, joint in enumerate([*found, won])}
        self.size = len(found)
        self.standing = np.array(found).T != _FALLEN
        """For each foe and state, whether that foe is up."""
        self.matrices: dict[Attack, Floats] = {attack: np.zeros((self.size + 1,) * 2) for attack in attacks}
        """To each state, from each. The extra one at the end is the party's win."""
        for (joint, attack), after in edges.items():
            for each, chance in after.items():
                self.matrices[attack][index[each], index[joint]] = chance
        for matrix in self.matrices.values():
            matrix[-1, -1] = 1

    @staticmethod
    def _steps_of(chain: Chain, attack: Attack) -> dict[int, list[tuple[int, float]]]:
        moves, steps = chain.moves[attack], defaultdict(list)
        columns = np.where(moves.columns < len(chain.states), moves.columns, _FALLEN)
        for source, column, chance in zip(
            moves.sources.tolist(), columns.tolist(), moves.chances.tolist(), strict=True
        ):
            steps[source].append((column, chance))
        return steps

    def _after(self, joint: Joint, attack: Attack) -> dict[Joint, float]:
        up = [foe for foe, state in enumerate(joint) if state != _FALLEN]
        targets = choose(self._targeting, up, lambda foe: self._foes[foe].stamina[joint[foe]])
        after: dict[Joint, float] = defaultdict(float)
        for foe in targets:
            for state, chance in self._steps[id(self._foes[foe].chain), attack][joint[foe]]:
                after[self._merged((*joint[:foe], state, *joint[foe + 1 :]))] += chance / len(targets)
        return after

    def _merged(self, joint: Joint) -> Joint:
        """When targets are random, it makes no difference which of a run of equal foes is the hurt one."""
        if self._targeting != "random":
            return joint
        states = iter(joint)
        return tuple(state for size in self._alike for state in sorted(islice(states, size)))

    def spans(self, foe: int) -> list[tuple[int, int]]:
        """The stretches of states in which a foe can attack."""
        edges = np.flatnonzero(np.diff(self.standing[foe], prepend=False, append=False)).tolist()
        return list(zip(edges[::2], edges[1::2], strict=True))
