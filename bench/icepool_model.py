"""The two rulesets written again in icepool, from the rules pages and sharing no code with Sawbones.

It is the oracle of the odds tests and the peer of the odds benchmark.
"""

from functools import cache
from typing import NamedTuple

from icepool import Die, Reroll, d6, d20
from icepool import d as die

STANDING = "standing"
LOCATIONS = ("head", "left-arm", "right-arm", "left-leg", "right-leg", "torso")
SEVERITIES = ("minor", "serious", "severe")
DICE = {
    **{f"d{sides}": die(sides) for sides in (4, 6, 8, 10, 12, 20)},
    "2d6": 2 @ d6,
    "2d4": 2 @ die(4),
    "3d12": 3 @ die(12),
    "d6+1": d6 + 1,
    "d8-2": (die(8) - 2).clip(0, None),
    "2d6kh": d6.highest(2),
}


class Member(NamedTuple):
    grit: int
    brawn: int
    armor: int = 0
    damage: str = "d6"
    held: tuple = ()
    """Unhealed injuries, as (location, severity)."""
    blind: bool = False
    level: int = 1


class Foe(NamedTuple):
    grit: int
    armor: int = 0
    damage: str = "d6"


class Grit:
    """A member's state is (state, grit, brawn, injury). `injuries=False` keeps no more than the state."""

    def __init__(self, injuries=False, tie_passes=True, repeats="location", impaired_die="d4"):
        self.injuries, self.tie_passes, self.repeats, self.impaired_die = (
            injuries,
            tie_passes,
            repeats,
            impaired_die,
        )
        self.hit, self.critical, self.blow = cache(self.hit), cache(self.critical), cache(self.blow)

    def start(self, member):
        return STANDING, member.grit, member.brawn, ""

    def stamina(self, member, state):
        return state[1] + state[2]

    def slow(self, member):
        return ("head", "minor") in member.held

    def blow(self, member):
        hurt_arm = any(place == "right-arm" and severity != "severe" for place, severity in member.held)
        damage = DICE[self.impaired_die if hurt_arm else member.damage]
        return (d6 > 1).if_else(damage, 0) if member.blind else damage

    def hit(self, member, state, dice):
        def land(damage):
            _, grit, brawn, _ = state
            damage = max(damage - member.armor, 0)
            if damage <= grit:
                return STANDING, grit - damage, brawn, ""
            brawn -= damage - grit
            if brawn <= 0:
                return "dead", 0, 0, ""
            passes = d20 <= brawn if self.tie_passes else d20 < brawn
            return passes.if_else((STANDING, 0, brawn, ""), self.critical(member.held, brawn == 1))

        return DICE[dice].map(land).simplify() if state[0] == STANDING else Die([state])

    def critical(self, held, last_brawn):
        def cell(location, severity, consequence):
            place, rank = LOCATIONS[location - 1], (severity >= 3) + (severity == 6)
            there = [SEVERITIES.index(s) for p, s in held if p == place]
            if self.repeats == "location" and there:
                rank = max(rank, max(there) + 1)
            while rank in there:
                rank += 1
            if rank > 2:
                return Reroll
            crushed, mangled = rank == 2 and place in ("head", "torso"), rank == 2 and "-" in place
            state = "dead" if crushed and consequence in (3, 4) and last_brawn else "critical"
            injury = f"{place} {SEVERITIES[rank]}" + " lost" * (mangled and consequence >= 4)
            return state, 0, 0, injury * self.injuries

        return d6.map(cell, d6, d6).simplify()


class Boxes:
    """A member is (health, boxes, damage), and their state is (state, health, injuries)."""

    def __init__(self):
        self.hit = cache(self.hit)

    def start(self, member):
        return STANDING, member[0], 0

    def stamina(self, member, state):
        return state[1] + member[0] * (member[1] - 1 - state[2])

    def slow(self, member):
        return False

    def blow(self, member):
        return DICE[member[2]]

    def hit(self, member, state, dice):
        def land(damage):
            _, health, injuries = state
            if damage < health:
                return STANDING, health - damage, injuries
            return "defeated" if injuries + 1 == member[1] else STANDING, member[0], injuries + 1

        return DICE[dice].map(land).simplify() if state[0] == STANDING else Die([state])


def hits(model, member, dice, count):
    """The member's state after that many hits."""
    return Die([model.start(member)]).map(
        lambda state: model.hit(member, state, dice), repeat=count, star=False
    )


def fight(model, party, foes, surprised=False, party_targeting="first", foe_targeting="random"):
    """The chance of each (the party's states, the foes' Grit, round) in which the fight ends."""

    def picked(targeting, standing, stamina):
        if targeting == "random":
            return standing
        return [standing[0] if targeting == "first" else min(standing, key=stamina)]

    @cache
    def foes_after(m, grits):
        def land(target, damage):
            left = max(grits[target] - max(damage - foes[target].armor, 0), 0)
            return (*grits[:target], left, *grits[target + 1 :])

        targets = picked(party_targeting, [f for f, grit in enumerate(grits) if grit], grits.__getitem__)
        return Die(targets).map(land, model.blow(party[m])).simplify()

    @cache
    def party_after(dice, states):
        def land(m):
            return model.hit(party[m], states[m], dice).map(
                lambda s: (*states[:m], s, *states[m + 1 :]), star=False
            )

        standing = [m for m, state in enumerate(states) if state[0] == STANDING]
        if not standing:
            return Die([states])
        return (
            Die(picked(foe_targeting, standing, lambda m: model.stamina(party[m], states[m])))
            .map(land)
            .simplify()
        )

    def member_turn(m):
        def turn(states, grits):
            if states[m][0] != STANDING or not any(grits):
                return states, grits
            return foes_after(m, grits).map(lambda after: (states, after), star=False)

        return cache(turn)

    def foe_turn(f):
        def turn(states, grits):
            if not grits[f]:
                return states, grits
            return party_after(foes[f].damage, states).map(lambda after: (after, grits), star=False)

        return cache(turn)

    quick = [member_turn(m) for m, member in enumerate(party) if not model.slow(member)]
    slow = [member_turn(m) for m, member in enumerate(party) if model.slow(member)]
    enemy = [foe_turn(f) for f in range(len(foes))]
    going, left = Die([(tuple(map(model.start, party)), tuple(foe.grit for foe in foes))]), 1.0
    endings, round_ = {}, 0
    while left >= 1e-12:
        round_ += 1
        for turn in enemy + quick + slow if surprised and round_ == 1 else quick + enemy + slow:
            going = going.map(turn, star=True)
        total, still = going.denominator(), {}
        for (states, grits), weight in going.items():
            if any(grits) and any(state[0] == STANDING for state in states):
                still[states, grits] = weight
            else:
                endings[states, grits, round_] = left * (weight / total)
        left *= sum(still.values()) / total
        going = Die(still).simplify() if still else going
    return endings
