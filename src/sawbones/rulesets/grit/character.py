"""A `grit` character. Only causes are stored; what follows from them is worked out here."""

from collections.abc import Iterator

from msgspec import Struct

from sawbones.engine import state
from sawbones.engine.play import Play
from sawbones.engine.ruleset import DEAD, STANDING
from sawbones.engine.sheet import Turn
from sawbones.rulesets.grit.rules import Effects, Rules, Side
from sawbones.words import capital

CRITICAL = "critical"
TENDED = "tended"
ABILITIES = ("brawn", "agility", "mind")
SCORES = ("grit", *ABILITIES)


class Score(Struct, frozen=True):
    current: int
    natural: int
    """The maximum before any injury."""


class Injury(Struct, frozen=True, omit_defaults=True):
    """It carries its own terms, so a later change of rules leaves it as it was."""

    location: str
    part: str
    side: Side | None
    severity: str
    rank: int
    name: str
    days: str | None
    """The dice that gave its duration."""
    heals_at: int | None
    effects: tuple[Effects, ...] = ()
    scar: bool = False
    checked: bool = False
    """Its permanence check has been made."""

    def __str__(self) -> str:
        """'Left arm Broken', but 'Blood Loss (torso)': only a participle reads well after the place."""
        place = self.location.replace("-", " ")
        return (
            f"{capital(place)} {self.name}" if self.name.endswith(("ed", "en")) else f"{self.name} ({place})"
        )


class Scar(Struct, frozen=True):
    cause: str
    day: int


class Character(state.Character, frozen=True, kw_only=True, omit_defaults=True):
    grit: Score
    brawn: Score | None = None
    agility: Score | None = None
    mind: Score | None = None
    level: int = 1
    armor: int = 0
    main_arm: Side = "right"
    rations: tuple[int, ...] = ()
    """The sides of each ration's usage die."""
    exhaustion: int = 0
    slept: bool = False
    """They have Hit the Hay since the last dawn."""
    deprived: tuple[str, ...] = ()
    state: str = STANDING
    dies_at: int | None = None
    paralysed: bool = False
    broken_mind: bool = False
    injuries: tuple[Injury, ...] = ()
    scars: tuple[Scar, ...] = ()


GritPlay = Play[Character, Rules]


def effects(character: Character) -> Iterator[tuple[Injury, Effects]]:
    return ((injury, effect) for injury in character.injuries for effect in injury.effects)


def score_change(character: Character, effect: Effects, score: str) -> int:
    if score == "grit":
        return effect.max_grit + effect.max_grit_per_level * character.level
    change: int = getattr(effect, score)
    return change


def maximum(character: Character, score: str) -> int:
    held: Score = getattr(character, score)
    return max(held.natural + sum(score_change(character, e, score) for _, e in effects(character)), 0)


def bad_limbs(character: Character, part: str) -> list[Injury]:
    """An injury for each hurt or lost arm or leg. Two on one limb count once."""
    return list({i.location: i for i, e in effects(character) if e.limb and i.part == part}.values())


def lost_arms(character: Character) -> set[Side | None]:
    return {i.side for i, e in effects(character) if e.limb == "lost" and i.part == "arm"}


def blind_eyes(character: Character) -> int:
    return len({effect.blind for _, effect in effects(character) if effect.blind})


def miss_chance(character: Character) -> int:
    """Attacks miss on this or less on a d6."""
    return blind_eyes(character) + sum(effect.miss for _, effect in effects(character))


def penalty(character: Character, ability: str, uses: tuple[str, ...]) -> int:
    """What injuries add to the roll of a check."""
    total = sum(e.penalty for _, e in effects(character) if e.penalty_on in ("all", ability, *uses))
    if "legs" in uses:
        total += len(bad_limbs(character, "leg"))
    if "sight" in uses:
        total += blind_eyes(character)
    return total


def turn(character: Character, rules: Rules) -> Turn:
    if character.state in (DEAD, CRITICAL):
        return Turn(
            False, False, False, "dead" if character.state == DEAD else "Critical Damage, not yet tended"
        )
    if character.paralysed or character.broken_mind:
        cause = "paralysed" if character.paralysed else "mind broken"
        return Turn(False, False, False, f"{cause} until a Rest and Relaxation")
    if character.state == TENDED:
        return Turn(True, rules.tended_can_act, False, "tended, but not yet rested")
    if character.grit.current == 0:
        return Turn(True, True, False, "at 0 Grit")
    return Turn()
