"""Damage, injuries and defeat (B2 to B5, B10)."""

from typing import Annotated

from msgspec.structs import replace

from sawbones.dice import parse
from sawbones.engine import rounds
from sawbones.engine.command import Command, Damage, Who
from sawbones.engine.fields import Field
from sawbones.engine.state import Blow
from sawbones.errors import Refused
from sawbones.rulesets.boxes import stakes, wording
from sawbones.rulesets.boxes.character import DEFEATED, Box, BoxesPlay, Character, refreshed, with_box
from sawbones.rulesets.boxes.healing import Return

Offered = Annotated[str | None, Field("Describes the injury, if there is one.")]


def strike(
    play: BoxesPlay, attacker: Character, target: Character, named: str | None = None, dice: str | None = None
) -> Blow | None:
    weapon = rounds.named_weapon(attacker, named) if named else next(iter(attacker.weapons), None)
    dice = dice or (weapon.damage if weapon else None)
    if dice is None:
        return None
    damage = rounds.roll_damage(play, dice)
    name = weapon.name if weapon else None
    play.tell(wording.attacked, who=attacker, target=target, weapon=name, dice=dice, damage=damage)
    return Blow(damage)


def suffer(play: BoxesPlay, target: Character, damage: int, description: str | None = None) -> Character:
    left = max(target.health - damage, 0)
    play.tell(wording.lost, who=target, damage=damage, left=left)
    if not left:
        return injure(play, target, description)
    if description:
        play.tell(wording.noted_only, who=target, description=description)
    return replace(target, health=left)


def injure(play: BoxesPlay, character: Character, description: str | None) -> Character:
    character, last = refreshed(character, play.rules), len(character.boxes) - 1
    index = next((i for i in range(last) if not character.boxes[i].marked), last)
    if index == last:
        character = replace(with_box(character, last, Box(True, description)), state=DEFEATED, outcome=None)
        play.tell(wording.defeated, who=character, description=description)
        if not character.npc:
            stakes.show(play, character)
            play.tell(wording.outcome_open, who=character)
        return character
    old = character.boxes[index]
    line = old.description or description
    character = with_box(character, index, Box(True, line, old.suggestions))
    play.tell(wording.injured, who=character, box=index + 1, description=line, reopened=bool(old.description))
    if old.description and description:
        play.tell(wording.noted_only, who=character, description=description)
    if not line and not character.npc:
        play.tell(wording.undescribed, who=character, box=index + 1)
    return character


def in_scene(character: Character) -> Character:
    if character.state == DEFEATED:
        remedy = (
            f"Use `{Return(character.name)}` to bring them back"
            if character.npc
            else "They are back after `scene end`"
        )
        raise Refused(f"{character.name} is defeated and out of the scene. {remedy}.")
    return character


class Hit(Command):
    """Deal damage. At 0 health it marks a box, and health resets."""

    name: Who
    damage: Damage
    injury: Offered = None

    words = "hit"
    topic = "harm"
    example = 'Bo 2d6 --injury "cracked wrist"'
    player_is = "name"

    def apply(self, play: BoxesPlay) -> None:
        target = in_scene(play.living(self.name))
        play.put(suffer(play, target, rounds.damage_against(play, target, self.damage), self.injury))


class Attack(Command):
    """Deal the damage of an attack that has landed."""

    name: Who
    target: rounds.Target
    weapon: rounds.With = None
    damage: Annotated[int | str | None, Field("In place of the weapon's.", kind="dice", check=parse)] = None
    injury: Offered = None

    words = "attack"
    topic = "harm"
    example = "Bo Rat --with mace"
    player_is = "name"

    def apply(self, play: BoxesPlay) -> None:
        attacker, target = rounds.opponents(play, self.name, self.target)
        dice = None if self.damage is None else str(self.damage)
        blow = strike(play, attacker, in_scene(target), self.weapon, dice)
        if blow is None:
            raise Refused(f"{attacker.name} has no weapon. Give the attack's --damage.")
        play.put(suffer(play, target, blow.damage, self.injury))


class Injure(Command):
    """Give an injury with no damage: it marks a box, and health resets."""

    name: Who
    injury: Annotated[str | None, Field("Describes it.", positional=True)] = None

    words = "injure"
    topic = "corrections"
    example = 'Bo "shaken to the core"'

    def apply(self, play: BoxesPlay) -> None:
        play.put(injure(play, in_scene(play.living(self.name)), self.injury))
