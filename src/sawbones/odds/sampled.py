"""A fight too large to solve, sampled many times at once from the same tables."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sawbones.odds.answers import Progress
from sawbones.odds.lineup import Ending, Fighter, Flags, Lineup, Tally
from sawbones.odds.scenario import Targeting
from sawbones.odds.tables import Attack, Floats, Ints
from sawbones.odds.targets import FALLEN, candidates

MOST_ROUNDS = 1000
_BATCH = 20_000
"""Fights in memory at once, however many are asked for."""


class Side:
    """One side's tables, with all their columns numbered in one run, and its state in a batch of fights."""

    def __init__(self, fighters: Sequence[Fighter], picked_by: Targeting) -> None:
        self.fighters, self.picked_by = fighters, picked_by
        tables = list({id(fighter.chain): fighter for fighter in fighters}.values())
        starts = np.cumsum([0, *(len(fighter.chain.fates) for fighter in tables)]).tolist()
        start_of = {id(fighter.chain): start for fighter, start in zip(tables, starts, strict=False)}
        self.starts = np.array([start_of[id(fighter.chain)] for fighter in fighters])
        self.stamina_of = np.full(starts[-1], FALLEN, np.int32)
        self.draws: dict[Attack, tuple[Floats, Ints]] = {}
        """Edges in order, keyed by their source plus the chance so far: `state + random()` finds one."""
        self.proof: dict[Attack, Flags] = {
            attack: np.ones(starts[-1], np.bool_) for attack in tables[0].chain.moves
        }
        for fighter, start in zip(tables, starts, strict=False):
            standing = slice(start, start + len(fighter.stamina))
            self.stamina_of[standing] = fighter.stamina
            for attack, proof in self.proof.items():
                proof[standing] = fighter.chain.proof(attack)
        for attack in self.proof:
            parts = [
                (fighter.chain.moves[attack], start) for fighter, start in zip(tables, starts, strict=False)
            ]
            sources = np.concatenate([moves.sources + start for moves, start in parts])
            chances = np.concatenate([moves.chances for moves, _ in parts])
            so_far = chances.cumsum() - chances
            keys = sources + np.minimum(so_far - so_far[np.searchsorted(sources, sources)], 1)
            self.draws[attack] = keys, np.concatenate([moves.columns + start for moves, start in parts])
        self.down = [not fighter.stamina for fighter in fighters]
        fates = [fate for fighter in tables for fate in fighter.chain.fates]
        self.dead, self.doomed = np.array([(fate.dead, fate.doomed) for fate in fates], np.bool_).T

    def begin(self, fights: int) -> None:
        self.states: Ints = np.repeat(self.starts[:, None], fights, axis=1)
        self.stamina: NDArray[np.int32] = self.stamina_of[self.states]

    def keep(self, fights: Flags) -> None:
        self.states, self.stamina = (
            self.states.compress(fights, axis=1),
            self.stamina.compress(fights, axis=1),
        )

    def anyone_up(self) -> Flags:
        return self.stamina.min(axis=0) != FALLEN  # type: ignore[no-any-return]

    def fighting(self, fighter: int) -> Flags:
        """One who was down from the start goes on with what attack they have, while any ally stands."""
        return self.anyone_up() if self.down[fighter] else self.stamina[fighter] != FALLEN

    def attack(self, attacker: int, other: "Side", random: np.random.Generator) -> None:
        fights = np.flatnonzero(self.fighting(attacker))
        open_ = candidates(other.picked_by, other.stamina.take(fights, axis=1))
        count = open_.sum(axis=0, dtype=np.uint8)
        # The target is the first at which the running count of candidates passes a random one of them.
        skip = (random.random(len(fights)) * count).astype(np.int16)
        target = np.zeros(len(fights), np.uint8)
        for row in open_:
            skip -= row
            target += skip >= 0
        cells = (target.astype(np.intp) * self.states.shape[1] + fights)[count > 0]
        keys, columns = other.draws[self.fighters[attacker].attack]
        before = other.states.take(cells)
        after = columns[
            np.searchsorted(keys, before + random.random(len(cells)) * (1 - 1e-9), side="right") - 1
        ]
        other.states.put(cells, after)
        other.stamina.put(cells, other.stamina_of[after])

    def harmless_to(self, other: "Side") -> Flags:
        harmless, open_ = np.ones(self.states.shape[1], np.bool_), candidates(other.picked_by, other.stamina)
        for attack, proof in other.proof.items():
            used = [self.fighting(n) for n, fighter in enumerate(self.fighters) if fighter.attack == attack]
            harmless &= ~np.any(used, axis=0) | (proof[other.states] | ~open_).all(axis=0)
        return harmless


def sample(lineup: Lineup, trials: int, seed: int, progress: Progress) -> Tally:
    party, foes = (
        Side(lineup.party, lineup.terms.foe_targeting),
        Side(lineup.foes, lineup.terms.party_targeting),
    )
    tally, random = Tally(len(lineup.party)), np.random.default_rng(seed)
    can_stall = all(
        any(proof[side.stamina_of != FALLEN].any() for proof in side.proof.values()) for side in (party, foes)
    )
    ends = np.zeros((len(lineup.party), len(party.dead)))

    def end(ending: Ending, fights: Flags) -> int:
        states = party.states.compress(fights, axis=1)
        tally.end(ending, party.dead[states], party.doomed[states], np.ones(states.shape[1]))
        for counts, row in zip(ends, states, strict=True):
            counts += np.bincount(row, minlength=len(counts))
        return int(states.shape[1])

    for done in range(0, trials, _BATCH):
        fights = min(_BATCH, trials - done)
        party.begin(fights)
        foes.begin(fights)
        for round_ in range(1, MOST_ROUNDS + 1):
            first, last = lineup.order(round_)
            for side, other, order in (
                (party, foes, first),
                (foes, party, range(len(lineup.foes))),
                (party, foes, last),
            ):
                for attacker in order:
                    side.attack(attacker, other, random)
            ours, theirs = party.anyone_up(), foes.anyone_up()
            tally.rounds[round_] += end("party_wins", ~theirs) + end("wipe_out", ~ours)
            going = ours & theirs
            if can_stall:
                stuck = going & party.harmless_to(foes) & foes.harmless_to(party)
                end("stalemate", stuck)
                going &= ~stuck
            party.keep(going)
            foes.keep(going)
            progress((done + fights - int(going.sum())) / trials)
            if not going.any():
                break
        end("unresolved", party.anyone_up())
    for member, (fighter, start) in enumerate(zip(lineup.party, party.starts, strict=True)):
        tally.befall(member, fighter.chain, ends[member, start : start + len(fighter.chain.fates)])
    return tally
