"""Checks, and what happens when a score changes (G1, G5, G6)."""

from typing import Any

from msgspec.structs import replace

from sawbones.engine import wording as shared
from sawbones.engine.ruleset import DEAD
from sawbones.errors import Refused
from sawbones.rulesets.grit import wording
from sawbones.rulesets.grit.character import SCORES, Character, GritPlay, Score, maximum, penalty
from sawbones.words import capital

CHECK_DIE = 20
_AT_ZERO = (("agility", "paralysed"), ("mind", "broken_mind"))


def score_of(character: Character, name: str) -> Score:
    score: Score | None = getattr(character, name)
    if score is None:
        raise Refused(f"{character.name} has no {capital(name)} score. Give one with `edit --{name}`.")
    return score


def check(
    play: GritPlay, character: Character, ability: str, uses: tuple[str, ...] = (), modifier: int = 0
) -> bool:
    score = score_of(character, ability).current
    hindrance = penalty(character, ability, uses)
    at_most = score - hindrance - modifier - (not play.rules.tie_passes)
    result = play.dice.check(f"{capital(ability)} check", CHECK_DIE, at_most)
    play.tell(
        wording.checked,
        who=character,
        ability=ability,
        face=result.face,
        penalty=hindrance,
        modifier=modifier,
        score=score,
        passed=result.passed,
    )
    return result.passed


def shifted(character: Character, **changes: int) -> Character:
    """The character with these scores moved, not below 0."""
    scores = {
        name: Score(max(score.current + change, 0), score.natural)
        for name, change in changes.items()
        if change and (score := getattr(character, name))
    }
    return replace(character, **scores) if scores else character


def capped(character: Character) -> Character:
    """The character with no score above its maximum."""
    over = {
        name: maximum(character, name) - score.current
        for name in SCORES
        if (score := getattr(character, name))
    }
    return shifted(character, **{name: change for name, change in over.items() if change < 0})


def restored(character: Character, *names: str) -> Character:
    scores: dict[str, Any] = {
        name: Score(maximum(character, name), score.natural)
        for name in names
        if (score := getattr(character, name))
    }
    return replace(character, **scores)


def revived(character: Character) -> Character:
    """The character with no paralysis or broken mind, unless that score is still 0."""
    ended = {flag: False for name, flag in _AT_ZERO if (score := getattr(character, name)) and score.current}
    return replace(character, **ended)


def recovered(character: Character) -> Character:
    return revived(restored(character, *SCORES))


def die(play: GritPlay, character: Character, cause: str) -> Character:
    character = replace(character, state=DEAD, dies_at=None)
    play.tell(shared.died, who=character, cause=cause)
    return character


def _fell(old: Score | None, new: Score | None) -> bool:
    return bool(old and new and old.current and not new.current)


def zeroes(play: GritPlay, before: Character, after: Character) -> Character:
    """What follows from a score having been reduced to 0, whatever reduced it."""

    if after.state == DEAD:
        return after
    if after.npc and _fell(before.grit, after.grit):
        return die(play, after, "no Grit left")
    if _fell(before.brawn, after.brawn):
        return die(play, after, "no Brawn left")
    for ability, flag in _AT_ZERO:
        if _fell(getattr(before, ability), getattr(after, ability)):
            after = replace(after, **{flag: True})
            play.tell(wording.incapacitated, who=after, ability=ability)
    return after
