"""A fight as tables, and the tally that each way of solving it fills in."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from sawbones.engine import rounds
from sawbones.engine.state import Character
from sawbones.odds.scenario import Terms
from sawbones.odds.tables import Attack, Chain, Fate, Floats, Lab, anonymous

Ending = Literal["party_wins", "wipe_out", "stalemate", "unresolved"]
ENDINGS: tuple[Ending, ...] = ("party_wins", "wipe_out", "stalemate", "unresolved")
Flags = NDArray[np.bool_]


class Fighter(Struct, frozen=True):
    character: Character
    attack: Attack
    chain: Chain
    stamina: list[int]
    """For each standing state."""


class Lineup:
    """Both sides with their tables. Foes are all standing; members of the party need not be."""

    def __init__(self, lab: Lab, characters: Sequence[Character], terms: Terms) -> None:
        self.terms = terms
        party, foes = [c for c in characters if not c.npc], [c for c in characters if c.npc]
        attacks = {c: lab.attack(c) for c in dict.fromkeys(map(anonymous, characters))}

        def side(own: list[Character], others: list[Character]) -> list[Fighter]:
            against = [attacks[anonymous(c)] for c in others]
            chains = {c: Chain(lab, c, against) for c in dict.fromkeys(map(anonymous, own))}
            stamina = {
                c: [lab.ruleset.stamina(s, lab.rules) for s in chain.states] for c, chain in chains.items()
            }
            return [
                Fighter(c, attacks[key], chains[key], stamina[key]) for c in own for key in [anonymous(c)]
            ]

        self.party, self.foes = side(party, foes), side(foes, party)
        # The members who act before the foes, and those after: for round 1, then for the rest.
        place = {character.id: index for index, character in enumerate(party)}
        self._orders = [
            ([place[c.id] for c in first], [place[c.id] for c in last])
            for first, _, last in (
                rounds.order(lab.ruleset, party, surprised) for surprised in (terms.surprised, False)
            )
        ]
        self.steady = all(
            lab.attack(state) == fighter.attack
            and lab.ruleset.acts_last(state) == lab.ruleset.acts_last(fighter.character)
            for fighter in {id(fighter.chain): fighter for fighter in self.party + self.foes}.values()
            for state in fighter.chain.states[1:]
        )
        """Nobody fights differently for being hurt but standing. The tables cannot follow it if they do."""

    def order(self, round_: int) -> tuple[list[int], list[int]]:
        return self._orders[round_ > 1]


class Tally:
    """Weight, by how the fight ended. It is a chance when exact, and a count when sampled."""

    def __init__(self, members: int) -> None:
        self.endings = dict.fromkeys(ENDINGS, 0.0)
        self.any_death = self.any_death_if_abandoned = 0.0
        self.dead_if_abandoned = np.zeros(members)
        self.fates: list[dict[Fate, float]] = [defaultdict(float) for _ in range(members)]
        self.rounds: dict[int, float] = defaultdict(float)
        """Of the fights that one side won."""

    def end(self, ending: Ending, dead: Flags, doomed: Flags, weights: Floats) -> None:
        """Count some ways to end. The flags have a row for each member and a column for each weight."""
        lost = dead | doomed if ending == "wipe_out" else dead
        self.endings[ending] += float(weights.sum())
        self.any_death += float(dead.any(axis=0) @ weights)
        self.any_death_if_abandoned += float(lost.any(axis=0) @ weights)
        self.dead_if_abandoned += lost @ weights

    def befall(self, member: int, chain: Chain, weights: Floats) -> None:
        """Count where a member ended, by the columns of their table."""
        for fate, weight in chain.by_fate(weights).items():
            self.fates[member][fate] += weight
