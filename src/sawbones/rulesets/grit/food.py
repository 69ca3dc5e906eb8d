"""Rations and their usage dice (G25)."""

import re

from msgspec.structs import replace

from sawbones.errors import Invalid
from sawbones.rulesets.grit.character import Character, GritPlay
from sawbones.words import quoted

USAGE_DICE = (4, 6, 8, 10, 12, 20)
STEPS_DOWN_ON = 2
MOST_RATIONS = 50
HOLDS = "the ration holds"
HELP = "Usage dice, such as d8,d6, or none."


def read(text: str) -> tuple[int, ...]:
    """The dice in 'd8,d6' or 'none'."""
    if text.lower() == "none":
        return ()
    dice = {f"{one}d{sides}": sides for sides in USAGE_DICE for one in ("", "1")}
    words = re.findall(r"[^\s,;]+", text.lower())
    if not words or any(word not in dice for word in words):
        raise Invalid(
            f"{quoted(text)} is not a list of usage dice. Write it like d8,d6 (d4 to d20), or none."
        )
    if len(words) > MOST_RATIONS:
        raise Invalid(f"A character carries at most {MOST_RATIONS} rations.")
    return tuple(dice[word] for word in words)


def written(rations: tuple[int, ...]) -> list[str]:
    return [f"d{sides}" for sides in rations]


def eat(play: GritPlay, character: Character) -> tuple[Character, str]:
    """Roll the smallest ration's die. Also gives what became of it, in words."""
    sides = min(character.rations)
    if not play.dice.check(f"{character.name}'s ration", sides, STEPS_DOWN_ON).passed:
        return character, HOLDS
    index, smaller = character.rations.index(sides), USAGE_DICE[: USAGE_DICE.index(sides)][-1:]
    rations = (*character.rations[:index], *smaller, *character.rations[index + 1 :])
    gone = f"{'a' if rations else 'the last'} ration is gone"
    return replace(character, rations=rations), f"the ration drops to d{smaller[0]}" if smaller else gone
