"""A fight played through the engine, die by die."""

from collections.abc import Sequence
from random import Random

import numpy as np

from sawbones.dice import Roller
from sawbones.engine import rounds
from sawbones.engine.play import AnyPlay, Play
from sawbones.engine.ruleset import STANDING, AnyRuleset
from sawbones.engine.state import AnyState, Character
from sawbones.odds.answers import Progress
from sawbones.odds.lineup import Ending, Tally
from sawbones.odds.sampled import MOST_ROUNDS
from sawbones.odds.scenario import Terms
from sawbones.odds.tables import Lab
from sawbones.odds.targets import choose

_QUIET_ROUNDS = 5
"""So many rounds with no change prompt the question of whether there can ever be one."""


def fight_out(play: AnyPlay, terms: Terms, random: Random) -> tuple[Ending, int]:
    """Everyone in play fights until one side has nobody standing. Gives the ending and its round."""
    ruleset, characters = play.ruleset, play.characters
    up = {
        npc: [c.id for c in play.present if c.npc == npc and ruleset.state(c) == STANDING]
        for npc in (False, True)
    }

    def targets(attacker: Character) -> Sequence[int]:
        targeting = terms.foe_targeting if attacker.npc else terms.party_targeting
        return choose(
            targeting, up[not attacker.npc], lambda key: ruleset.stamina(characters[key], play.rules)
        )

    down = {c.id for c in play.party()} - {*up[False]}

    def fighting(character: Character) -> bool:
        return character.id in down or ruleset.state(character) == STANDING

    quiet = 0
    for round_ in range(1, MOST_ROUNDS + 1):
        quiet += 1
        able = list(filter(fighting, play.present))
        for group in rounds.order(ruleset, able, terms.surprised and round_ == 1):
            for attacker in (characters[c.id] for c in group):
                if not (fighting(attacker) and ruleset.turn(attacker, play.rules).act):
                    continue
                target = characters[random.choice(targets(attacker))]
                blow = ruleset.strike(play, attacker, target)
                if blow is None or (hurt := play.settle(ruleset.suffer(play, target, blow))) == target:
                    continue
                quiet = 0
                if ruleset.state(hurt) != STANDING:
                    up[hurt.npc].remove(hurt.id)
                    if not up[hurt.npc]:
                        return ("party_wins" if hurt.npc else "wipe_out"), round_
        if quiet == _QUIET_ROUNDS:
            lab = Lab(ruleset, play.state)
            if not any(lab.can_harm(c, characters[key]) for c in able for key in targets(c)):
                return "stalemate", round_
    return "unresolved", MOST_ROUNDS


def play_many(
    ruleset: AnyRuleset, state: AnyState, terms: Terms, trials: int, seed: int, progress: Progress
) -> Tally:
    party = [character for character in state.characters if not character.npc]
    lab, tally, random = Lab(ruleset, state), Tally(len(party)), Random(seed)
    fate_of = [lab.fates(member) for member in party]
    for trial in range(1, trials + 1):
        play = Play(ruleset, state, Roller(random))
        ending, round_ = fight_out(play, terms, random)
        fates = [fate(play.characters[member.id]) for fate, member in zip(fate_of, party, strict=True)]
        tally.end(
            ending, np.array([[f.dead] for f in fates]), np.array([[f.doomed] for f in fates]), np.ones(1)
        )
        tally.rounds[round_] += ending in ("party_wins", "wipe_out")
        for counts, fate in zip(tally.fates, fates, strict=True):
            counts[fate] += 1
        progress(trial / trials)
    return tally
