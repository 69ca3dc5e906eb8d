"""What hits do to one character."""

from collections import defaultdict
from typing import Annotated, Any

import numpy as np
from msgspec import Struct

from sawbones import clock
from sawbones.dice import parse
from sawbones.engine import rounds
from sawbones.engine.command import Command, perform
from sawbones.engine.fields import Field, read
from sawbones.engine.play import Play
from sawbones.engine.state import AnyState, Blow, Character
from sawbones.errors import Invalid, Refused
from sawbones.odds.answers import Answer, Chart, Prospects
from sawbones.odds.scenario import Scenario, Source
from sawbones.odds.tables import MOST_PAIRS, Attack, Chain, Fate, Lab, merged, one_thread
from sawbones.words import counted, listed

MOST_HITS = 1000


class _Asked(Struct):
    damage: Annotated[str, Field(check=parse)]
    hits: Annotated[int, Field(low=1, high=MOST_HITS)] = 1
    ignore_armor: bool = False


class HitsOdds(Answer, frozen=True):
    what: str
    """The question, in words."""
    by_hit: tuple[Prospects, ...]
    """After 1 hit, after 2, and so on."""
    expected_hits_to_fall: float | None = None
    """However many that takes. None if they may never fall."""
    open_ended: bool = True

    @property
    def last(self) -> Prospects:
        return self.by_hit[-1]

    @property
    def chances(self) -> dict[str, float]:
        return self.last.chances

    def record(self) -> dict[str, Any]:
        return {
            "exact": True,
            **self.last.record(),
            "hits": len(self.by_hit),
            "expected_hits_to_fall": self.expected_hits_to_fall,
            "by_hit": [{"hits": number, **step.record()} for number, step in enumerate(self.by_hit, 1)],
        }

    def sentences(self) -> list[str]:
        last, to_fall = self.last, self.expected_hits_to_fall
        lines = [f"After {self.what}, {last.name} is {last.states()}."]
        if self.open_ended and to_fall == 0:
            lines.append("They are already down, and hits are counted only while they stand.")
        if last.injured:
            lines.append(f"The chance of an injury is {last.harm()}.")
        if days := last.expected_days_to_heal:
            time = f"{days:.1f} days" if days >= 1 else clock.span(round(days * clock.DAY))
            lines.append(f"An injury that heals takes {time} on average.")
        if self.open_ended and to_fall is None:
            lines.append("No number of such hits is sure to bring them down.")
        elif self.open_ended and to_fall:
            lines.append(f"It takes {to_fall:,.1f} such hits on average to bring them down.")
        return lines

    def charts(self) -> list[Chart]:
        seen = [state for state in self.chances if any(step.chances[state] for step in self.by_hit)]
        states = {state: [step.chances[state] for step in self.by_hit] for state in seen}
        numbers = [str(number) for number in range(1, len(self.by_hit) + 1)]
        charts = [
            Chart(
                "State after each hit", "hits", numbers, dict(states), ordered=True, parts=True, abridged=True
            )
        ]
        if injuries := sorted(self.last.injuries, key=lambda injury: -round(injury.chance, 12)):
            charts.append(
                Chart("Injuries", "", list(map(str, injuries)), {"chance": [i.chance for i in injuries]})
            )
        return charts

    def rows(self) -> list[dict[str, Any]]:
        never = dict.fromkeys(self.last.row(), 0.0)
        return [{"hits": number, **never, **step.row()} for number, step in enumerate(self.by_hit, 1)]

    def chances_to_compare(self) -> dict[str, float]:
        last = self.last
        return last.chances | {
            "permanent_injury": last.permanent_injury,
            "lost_limb": last.lost_limb,
            "scar": last.scar,
        }

    def means_to_compare(self) -> dict[str, float | None]:
        return {"hits_to_fall": self.expected_hits_to_fall, "days_to_heal": self.last.expected_days_to_heal}


def hits(
    source: Source, damage: int | str, hits: int = 1, *, name: str | None = None, ignore_armor: bool = False
) -> HitsOdds:
    """Land up to `hits` hits on one character, stopping once they are no longer standing."""
    asked = read(_Asked, {"damage": damage, "hits": hits, "ignore_armor": ignore_armor})
    scenario = Scenario.of(source)
    state = scenario.cast()
    lab = Lab(scenario.ruleset, state)
    subject = _subject(lab, state, name)
    attack = merged(lab.dice.of(lambda: Blow(rounds.roll_damage(lab.play, asked.damage), asked.ignore_armor)))
    chain = Chain(lab, subject, [attack])
    moves, standing = chain.moves[attack], len(chain.states)
    chances, steps = np.zeros(len(chain.fates)), []
    chances[0] = 1
    for _ in range(asked.hits):
        moved = np.bincount(moves.columns, chances[moves.sources] * moves.chances, len(chances))
        chances = np.concatenate([moved[:standing], moved[standing:] + chances[standing:]])
        steps.append(chain.by_fate(chances))
    by_hit = tuple(Prospects.of(subject.name, lab.ruleset.states, fates) for fates in steps)
    what = f"{counted(asked.hits, 'hit')} of {parse(asked.damage).text}"
    return HitsOdds(what, by_hit, _hits_to_fall(chain, attack))


def _subject(lab: Lab, state: AnyState, name: str | None) -> Character:
    if name is not None:
        return Play(lab.ruleset, state, lab.dice).find(name)  # type: ignore[no-any-return]
    party = [c for c in state.characters if not c.npc] or list(state.characters)
    if len(party) != 1:
        known = listed((character.name for character in party), "or", most=8)
        raise Invalid(
            f"Say who is hit: {known}." if party else "There is nobody to hit. Give a name, or stats."
        )
    return party[0]  # type: ignore[no-any-return]


def _hits_to_fall(chain: Chain, attack: Attack) -> float | None:
    standing = len(chain.states)
    if not standing:
        return 0.0
    if chain.proof(attack).any() or len(chain.fates) == standing:
        return None
    staying = chain.matrix(attack)[:, :standing]
    # The diagonal is summed from what leaves, as 1 minus a chance near 1 would lose its digits.
    moves = chain.moves[attack]
    leaves = moves.sources != moves.columns
    np.fill_diagonal(staying, -np.bincount(moves.sources[leaves], moves.chances[leaves], standing))
    with one_thread():
        return float(np.linalg.solve(-staying, np.ones(standing))[0])


def before(source: Source, command: Command) -> HitsOdds:
    """The exact odds of one command, such as a hit or an attack, for the character that it is aimed at."""
    scenario = Scenario.of(source)
    state, command = scenario.cast(), command.checked()
    lab = Lab(scenario.ruleset, state)
    name = getattr(command, "target", None) or getattr(command, "name", None)
    if name is None:
        raise Invalid(f"`{command.words}` is aimed at nobody, so it has no odds.")
    subject = _subject(lab, state, name)

    def carry_out() -> Character:
        play = Play(lab.ruleset, state, lab.dice)
        perform(play, command)
        return play.characters.get(subject.id, subject)  # type: ignore[no-any-return]

    fate, fates = lab.fates(subject), defaultdict[Fate, float](float)
    for runs, (outcome, chance) in enumerate(lab.dice.of(carry_out)):
        if runs > MOST_PAIRS // 10:
            raise Refused("That has too many outcomes to work out. Use smaller dice.")
        fates[fate(outcome)] += chance
    return HitsOdds(
        f"this {command.words}", (Prospects.of(subject.name, lab.ruleset.states, fates),), open_ended=False
    )
