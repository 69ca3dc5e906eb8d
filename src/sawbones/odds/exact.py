"""A fight solved exactly, by evolving the joint distribution of everyone in it, attack by attack."""

from collections.abc import Callable
from functools import partial, reduce
from itertools import combinations, product
from math import log, prod

import numpy as np

from sawbones.odds.answers import Progress
from sawbones.odds.blocks import Block, Member
from sawbones.odds.lineup import Ending, Flags, Lineup, Tally
from sawbones.odds.opposition import Opposition, OverBudget
from sawbones.odds.pooled import Course, PooledBlock
from sawbones.odds.tables import Attack, Floats, one_thread

TOLERANCE = 1e-12
MOST_CELLS = 20_000_000
MOST_MEMBERS = 7
MOST_AXIS = 500
POOLED_MEMBERS = range(3, 6)
"""Fewer gain nothing by it. More make so many blocks that simulating is far quicker."""
MOST_POOLED_STATES = 300
MOST_SECONDS_OF_WORK = 20
"""By a count of operations, not by the clock, so that an answer is the same on every machine."""
_CHUNK = 100_000
"""Cells worked on at once, so that they stay in the processor's cache."""


class Solver:
    def __init__(self, lineup: Lineup, budget: float) -> None:
        most_cells, self.most_work = MOST_CELLS * budget, MOST_SECONDS_OF_WORK * budget
        self.lineup, self.members = lineup, [Member(fighter) for fighter in lineup.party]
        able = [number for number, member in enumerate(self.members) if member.size]
        if len(able) > MOST_MEMBERS or len(self.members) > 24:
            raise OverBudget
        kind, cells = self._layout(able)
        if cells > most_cells or max(member.size for member in self.members) > MOST_AXIS:
            raise OverBudget
        self.foes = Opposition(lineup)
        if cells * self.foes.size > most_cells:
            raise OverBudget
        # Smallest first: those who fall to an attack land in a block that has already taken it.
        sets = [standing for size in range(len(able) + 1) for standing in combinations(able, size)]
        blocks = {
            standing: kind(self.members, standing, self.foes.size, lineup.terms.foe_targeting)
            for standing in sets
        }
        self.wiped, *self.blocks = blocks.values()
        for block in self.blocks:
            for m in block.standing:
                block.link(m, blocks[tuple(o for o in block.standing if o != m)])
        self.width = sum(block.width for block in self.blocks)
        first = self.blocks[-1]
        first.cells[0, 0], first.low, first.high = 1, 0, 1
        self.spans = [self.foes.spans(foe) for foe in range(len(lineup.foes))]
        self.stuck = {block: self._stuck(block) for block in self.blocks}
        self._volleys: dict[tuple[int, ...], Floats] = {}
        self.dropped, self.work = 0.0, 0.0
        # Results go into these, as faulting in a fresh array each time costs more than the arithmetic.
        largest = max(_CHUNK, 64 * (self.foes.size + 1), *(block.reach for block in self.blocks))
        self._rooms = np.empty((2, largest))

    def _layout(self, able: list[int]) -> tuple[Callable[..., Block], int]:
        """The kind of block, and the most cells that they have together for each state of the foes."""
        attack, *others = {foe.attack for foe in self.lineup.foes}
        states = sum(member.size for member in self.members)
        blind = not others and self.lineup.terms.foe_targeting != "weakest"
        if blind and len(able) in POOLED_MEMBERS and states <= MOST_POOLED_STATES:
            courses = {m: Course(self.members[m], attack) for m in able}
            if all(course.countable for course in courses.values()):
                ways = prod(bool(member.size) + len(member.falls) for member in self.members)
                return partial(PooledBlock, courses), states * ways
        return Block, prod(member.size + len(member.falls) for member in self.members)

    def _stuck(self, block: Block) -> list[tuple[int, Flags]]:
        """The cells of a stalemate, by the foes' state: nobody can change anyone whom they might attack."""
        still = np.ones(self.foes.size, np.bool_)
        for m in block.attackers:
            matrix = self.foes.matrices[self.lineup.party[m].attack][:, :-1]
            still &= (np.count_nonzero(matrix, axis=0) == 1) & (matrix.diagonal() > 0)
        stuck = []
        for state in np.flatnonzero(still).tolist():
            safe = np.ones(block.width, np.bool_)
            for attack in {
                foe.attack
                for foe, up in zip(self.lineup.foes, self.foes.standing[:, state], strict=True)
                if up
            }:
                for m, picked in block.targets.items():
                    proof = block.along(m, self.members[m].chain.proof(attack))
                    safe &= proof if picked is None else proof | ~picked
            if safe.any():
                stuck.append((state, safe))
        return stuck

    def solve(self, progress: Progress) -> Tally:
        tally, round_, live = Tally(len(self.members)), 0, 1.0
        while live + self.dropped >= TOLERANCE:
            round_ += 1
            first, last = self.lineup.order(round_)
            ended = self._party_attacks(first)
            for foe, spans in zip(self.lineup.foes, self.spans, strict=True):
                for block in self.blocks:
                    for low, high in spans:
                        self._foe_attacks(block, foe.attack, max(low, block.low), min(high, block.high))
            ended += self._party_attacks(last)
            ended += float(self.wiped.cells.sum())
            self.wiped.won += self.wiped.cells.sum(axis=0)
            self.wiped.cells[:] = 0
            tally.rounds[round_] = ended
            live = sum(self._sweep(block) for block in self.blocks)
            if self.work > self.most_work:
                raise OverBudget
            progress(min(log(max(live, TOLERANCE)) / log(TOLERANCE), 1))
        self._count(tally, live)
        return tally

    def _party_attacks(self, order: list[int]) -> float:
        won = 0.0
        for block in self.blocks:
            attackers = tuple(m for m in order if m in block.attackers)
            if not attackers or block.low >= block.high:
                continue
            if attackers not in self._volleys:
                matrices = (self.foes.matrices[self.lineup.party[m].attack] for m in reversed(attackers))
                self._volleys[attackers] = reduce(np.matmul, matrices)
            volley = self._volleys[attackers][:, block.low : block.high]
            reached = np.flatnonzero(volley[:-1].any(axis=1)).tolist()
            low, high = (reached[0], reached[-1] + 1) if reached else (0, 0)
            rows = np.concatenate([volley[low:high], volley[-1:]])
            step = max(_CHUNK // len(rows), 64)
            for start in range(0, block.width, step):
                cells = block.cells[:, start : start + step]
                after = self._rooms[0, : len(rows) * cells.shape[1]].reshape(len(rows), -1)
                np.matmul(rows, cells[block.low : block.high], out=after)
                cells[block.low : low], cells[high : block.high], cells[low:high] = 0, 0, after[:-1]
                block.won[start : start + step] += after[-1]
                won += float(after[-1].sum())
            self._spend((block.high - block.low) * block.width, len(rows))
            block.low, block.high = (low, high) if reached else (self.foes.size, 0)
        return won

    def _foe_attacks(self, block: Block, attack: Attack, low: int, high: int) -> None:
        step = max(_CHUNK // block.reach, 1)
        for start in range(low, high, step):
            stop = min(start + step, high)
            cells = block.cells[start:stop]
            block.attacked[attack] += cells.sum(axis=0) if len(cells) > 1 else cells[0]
            total = None
            for flow in block.flows(attack):
                aimed = cells if flow.cells is None else cells * flow.cells
                if flow.fallen is not None:
                    lower, landing = block.below[flow.fallen]
                    landing = landing[start:stop]
                    landing += flow.operator.applied(aimed, self._rooms[1]).reshape(landing.shape)
                    lower.low, lower.high = min(lower.low, start), max(lower.high, stop)
                elif total is None:
                    total = flow.operator.applied(aimed, self._rooms[0])
                else:
                    total += flow.operator.applied(aimed, self._rooms[1])
                self._spend(cells.size, flow.operator.rows)
            assert total is not None
            cells[:] = total.reshape(cells.shape)

    def _spend(self, cells: int, axis: int) -> None:
        self.work += 5e-6 + cells * (3e-10 + axis * 3.5e-11)

    def _sweep(self, block: Block) -> float:
        """Set aside stalemates, let go of what is too unlikely to matter, and give the chance left."""
        for state, safe in self.stuck[block]:
            block.stalled += block.cells[state] * safe
            block.cells[state, safe] = 0
        if block.low >= block.high:
            return 0.0
        masses = block.cells[block.low : block.high].sum(axis=1)
        # Each sweep may use up only a small share of what is left of the tolerance, so it never runs out.
        # The large blocks get most of it, as they cost most to carry.
        allowance = (TOLERANCE * 0.9 - self.dropped) * block.width / self.width / 20
        skip = int(np.searchsorted(masses.cumsum(), allowance, side="right"))
        block.cells[block.low : block.low + skip] = 0
        self.dropped += float(masses[:skip].sum())
        block.low, block.high = (block.low + skip, block.high) if skip < len(masses) else (self.foes.size, 0)
        return float(masses[skip:].sum())

    def _count(self, tally: Tally, live: float) -> None:
        self._end(tally, "wipe_out", self.wiped, self.wiped.won)
        for block in self.blocks:
            self._end(tally, "party_wins", block, block.won)
            self._end(tally, "stalemate", block, block.stalled)
            for m in block.standing:
                self.members[m].survived += block.marginal(m, block.won + block.stalled)
            for attack, weights in block.attacked.items():
                for m, picked in block.targets.items():
                    aimed = weights if picked is None else weights * picked
                    self.members[m].exposure[attack] += block.marginal(m, aimed) / block.shared_by
        tally.endings["unresolved"] = live + self.dropped
        for number, member in enumerate(self.members):
            tally.befall(number, member.chain, member.outcome())

    def _end(self, tally: Tally, ending: Ending, block: Block, weights: Floats) -> None:
        kinds = [
            [(False, False)] if m in block.standing else self.members[m].falls
            for m in range(len(self.members))
        ]
        flags = np.array(list(product(*kinds)), np.bool_)
        tally.end(ending, flags[:, :, 0].T, flags[:, :, 1].T, weights.reshape(len(flags), -1).sum(axis=1))


def solve(lineup: Lineup, progress: Progress, budget: float = 1) -> Tally:
    """Raises `OverBudget` past that share of the limits."""
    with one_thread():
        return Solver(lineup, budget).solve(progress)
