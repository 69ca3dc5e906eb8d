"""A blow, from the attacker's hand to Critical Damage (G2 to G9, G13, G14)."""

from msgspec.structs import replace

from sawbones import clock
from sawbones.engine import rounds
from sawbones.engine.ruleset import DEAD, STANDING, Then
from sawbones.engine.state import Blow
from sawbones.engine.weapons import BULKY, IGNORES_ARMOR, Weapon
from sawbones.errors import Refused
from sawbones.rulesets.grit import injuries, scores, wording
from sawbones.rulesets.grit.character import CRITICAL, Character, GritPlay, bad_limbs, lost_arms, miss_chance
from sawbones.rulesets.grit.rules import Side

Outcome = Character | Then[Character]


def wield(
    attacker: Character, named: str | None = None, arm: Side | None = None
) -> tuple[Weapon | None, bool]:
    """The weapon in hand, and whether the attack is Impaired."""
    bad, lost = bad_limbs(attacker, "arm"), lost_arms(attacker)
    if arm and arm in lost:
        raise Refused(f"{attacker.name}'s {arm} arm is lost, and holds nothing.")
    if arm is None:
        other: Side = "left" if attacker.main_arm == "right" else "right"
        arm = other if attacker.main_arm in lost else attacker.main_arm
    usable = [w for w in attacker.weapons if arm not in lost and not (bad and BULKY in w.tags)]
    weapon = rounds.named_weapon(attacker, named) if named else next(iter(usable), None)
    if weapon and weapon not in usable:
        why = "has no arm to hold" if arm in lost else "cannot wield a bulky weapon such as"
        raise Refused(
            f"{attacker.name} {why} the {weapon.name}: {bad[0]}. Leave out --with, or pick another."
        )
    return weapon, weapon is None or any(injury.side == arm for injury in bad)


def strike(
    play: GritPlay, attacker: Character, target: Character, named: str | None = None, arm: Side | None = None
) -> Blow | None:
    weapon, impaired = wield(attacker, named, arm)
    up_to = miss_chance(attacker)
    if up_to and play.dice.check("Miss chance", 6, up_to).passed:
        play.tell(wording.missed, who=attacker, target=target, up_to=up_to)
        return None
    dice = weapon.damage if weapon and not impaired else play.rules.impaired_die
    damage = rounds.roll_damage(play, dice)
    name = weapon.name if weapon else None
    play.tell(
        wording.attacked,
        who=attacker,
        target=target,
        weapon=name,
        dice=dice,
        impaired=impaired,
        damage=damage,
    )
    return Blow(damage, weapon is not None and IGNORES_ARMOR in weapon.tags)


def suffer(play: GritPlay, target: Character, blow: Blow) -> Outcome:
    stopped = 0 if blow.ignores_armor else min(target.armor, blow.damage)
    damage = blow.damage - stopped
    if stopped:
        play.tell(wording.armor_held, who=target, stopped=stopped, through=damage)
    grit = min(damage, target.grit.current)
    overflow = 0 if target.npc else damage - grit
    hurt = lose(play, target, grit=grit, brawn=overflow)
    if hurt.state == DEAD:
        return hurt
    if overflow:
        return Then(_brawn_check, hurt)
    if grit and not hurt.grit.current and hurt.state == STANDING:
        play.tell(wording.spent, who=hurt)
    return hurt


def lose(play: GritPlay, target: Character, **points: int) -> Character:
    """Take damage off scores, with no armor and no check."""
    points = {name: min(n, scores.score_of(target, name).current) for name, n in points.items() if n}
    if not any(points.values()):
        play.tell(wording.unharmed, who=target)
        return target
    hurt = scores.shifted(target, **{name: -n for name, n in points.items()})
    play.tell(wording.lost, who=hurt, points=points)
    return scores.zeroes(play, target, hurt)


def _brawn_check(play: GritPlay, character: Character) -> Outcome:
    if not scores.check(play, character, "brawn"):
        return Then(_critical_damage, character)
    if character.state == STANDING:
        play.tell(wording.spent, who=character)
    return character


def _critical_damage(play: GritPlay, character: Character) -> Character:
    character = injuries.roll_injury(play, character)
    return character if character.state == DEAD else start_dying(play, character)


def start_dying(play: GritPlay, character: Character) -> Character:
    """A clock that is already running keeps running."""
    dies_at = character.dies_at or play.now + clock.duration(play.rules.bleed_out)
    character = replace(character, state=CRITICAL, dies_at=dies_at)
    play.tell(wording.dying, who=character, dies_at=dies_at, now=play.now)
    return character
