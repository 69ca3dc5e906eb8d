"""Grisly Injuries: taking them, keeping them for good, and healing (G10 to G19)."""

from msgspec.structs import replace

from sawbones import clock
from sawbones.engine.ruleset import DEAD
from sawbones.rulesets.grit import scores, wording
from sawbones.rulesets.grit.character import (
    ABILITIES,
    SCORES,
    Character,
    GritPlay,
    Injury,
    Scar,
    score_change,
)
from sawbones.rulesets.grit.rules import NEVER, Effects, Rules, chart, severity_names

_NO_EFFECTS = Effects()


def roll_injury(play: GritPlay, character: Character) -> Character:
    rules = play.rules
    held = _ranks_held(character, rules)
    ranks = range(len(rules.severities))

    def lands(place: int, rank: int) -> int | None:
        """The severity that a roll comes to after G11, or None to roll again."""
        there = held.get(rules.locations[place].name)
        if not there:
            return rank
        lowest = max(rank, max(there) + 1) if rules.repeats == "location" else rank
        return next((step for step in ranks[lowest:] if step not in there), None)

    if all(lands(place, 0) is None for place in range(len(rules.locations))):
        play.tell(wording.no_injury_left, who=character)
        return character
    place, rolled = play.dice.rows(chart(rules).rolls, lambda *rows: lands(*rows) is not None)
    rank = lands(place, rolled)
    assert rank is not None
    return inflict(play, character, place, rank, stepped_up=rank != rolled)


def _ranks_held(character: Character, rules: Rules) -> dict[str, set[int]]:
    held: dict[str, set[int]] = {}
    for injury in character.injuries:
        names = severity_names(rules)
        # An injury from before a change of table may have a severity that the table no longer has.
        rank = names.index(injury.severity) if injury.severity in names else min(injury.rank, len(names) - 1)
        held.setdefault(injury.location, set()).add(rank)
    return held


def inflict(
    play: GritPlay,
    character: Character,
    place: int,
    rank: int,
    days: str | None = None,
    stepped_up: bool = False,
) -> Character:
    """Give the injury in one cell of the table, rolling its duration and consequence."""
    location = play.rules.locations[place]
    cell, consequence = chart(play.rules).cells[place][rank]
    play.tell(
        wording.injury_placed,
        who=character,
        location=location.name,
        severity=cell.severity,
        stepped_up=stepped_up,
    )
    days = days or cell.days
    timed = days.lower() != NEVER
    heals_at = play.now + play.dice.detail("Days to heal", days) * clock.DAY if timed else None
    effects = [cell.effects]
    if consequence:
        table, rows = consequence
        effects.append(rows[play.dice.rows([table])[0]].effects)
    injury = Injury(
        location.name,
        location.part,
        location.side,
        cell.severity,
        rank,
        cell.name,
        days if timed else None,
        heals_at,
        tuple(effect for effect in effects if effect != _NO_EFFECTS),
        cell.scar,
    )
    scars = (Scar(str(injury), clock.day(play.now)),) if cell.scar else ()
    hurt = replace(character, injuries=(*character.injuries, injury), scars=character.scars + scars)
    play.tell(wording.injured, who=hurt, injury=injury)
    if injury.effects or injury.scar:
        play.tell(wording.injury_explained, who=hurt, injury=injury)
    if any(score_change(hurt, effect, score) for effect in injury.effects for score in SCORES):
        hurt = scores.zeroes(play, character, _with_scores(hurt, injury, +1))
    if timed and hurt.state != DEAD and hurt.brawn:
        if play.rules.permanence_check == "on-injury":
            return check_permanence(play, hurt, len(hurt.injuries) - 1)
        play.tell(wording.permanence_offered, who=hurt, location=injury.location)
    return hurt


def _with_scores(character: Character, injury: Injury, sign: int) -> Character:
    """Apply an injury's changes to the current scores, or take them back. Maximums follow by themselves."""
    changes = {name: sign * sum(getattr(effect, name) for effect in injury.effects) for name in ABILITIES}
    return scores.capped(scores.shifted(character, **changes))


def with_injury(character: Character, index: int, *injury: Injury) -> Character:
    """The character with one injury replaced, or removed."""
    return replace(
        character, injuries=(*character.injuries[:index], *injury, *character.injuries[index + 1 :])
    )


def check_permanence(play: GritPlay, character: Character, index: int) -> Character:
    injury = character.injuries[index]
    passed = scores.check(play, character, "brawn")
    injury = replace(injury, checked=True, heals_at=injury.heals_at if passed else None)
    play.tell(wording.permanence, who=character, injury=injury)
    return with_injury(character, index, injury)


def heal(play: GritPlay, character: Character, index: int) -> Character:
    injury = character.injuries[index]
    play.tell(wording.healed, who=character, injury=injury, at=play.now)
    return _with_scores(with_injury(character, index), injury, -1)
