"""Fights: the order of a round, and what each character has left of it."""

from collections.abc import Iterable
from typing import Annotated, Any

from msgspec.structs import replace

from sawbones.dice import parse
from sawbones.engine import wording
from sawbones.engine.command import Command
from sawbones.engine.fields import Field
from sawbones.engine.names import folded
from sawbones.engine.play import AnyPlay
from sawbones.engine.ruleset import STANDING, AnyRuleset
from sawbones.engine.sheet import Turn
from sawbones.engine.state import C, Character, Fight, Rules
from sawbones.engine.weapons import Weapon
from sawbones.errors import Ambiguous, Refused
from sawbones.words import did_you_mean, listed, quoted

Target = Annotated[str, Field("Who is attacked.", positional=True, kind="character")]
With = Annotated[str | None, Field("The weapon, by name.", flag="with", kind="weapon-name")]


def order(ruleset: AnyRuleset, characters: Iterable[C], surprised: bool) -> tuple[list[C], list[C], list[C]]:
    """Those of the party who act before the foes, the foes, and those who act after them."""
    everyone = list(characters)
    party = [c for c in everyone if not c.npc]
    quick = [c for c in party if not ruleset.acts_last(c)]
    slow = [c for c in party if ruleset.acts_last(c)]
    foes = [c for c in everyone if c.npc]
    return ([], foes, quick + slow) if surprised else (quick, foes, slow)


def round_order(
    ruleset: AnyRuleset, rules: Rules, characters: Iterable[C], fight: Fight
) -> tuple[list[C], list[C], list[C]]:
    """The order of the round now being fought, for those who have a part in it."""
    able = (
        c
        for c in characters
        if not c.bestiary and (ruleset.state(c) == STANDING or ruleset.turn(c, rules).move)
    )
    return order(ruleset, able, fight.surprised and fight.round == 1)


def turn_left(ruleset: AnyRuleset, rules: Rules, character: Character, fight: Fight | None) -> Turn:
    """What is still open to a character in this round."""
    turn = ruleset.turn(character, rules)
    if fight and turn.act:
        if character.id in fight.stumbled:
            return Turn(turn.move, False, False, "lost this round's action by moving")
        if not turn.both and character.id in fight.moved:
            return Turn(turn.move, False, False, f"{turn.why}, and has moved this round")
        if not turn.both and character.id in fight.acted:
            return Turn(False, True, False, f"{turn.why}, and has acted this round")
    return turn


def spend(play: AnyPlay, character: Character, *, moving: bool = False) -> None:
    """Use a character's action or move, or refuse."""
    fight = play.table.fight
    turn = turn_left(play.ruleset, play.rules, character, fight)
    if not (turn.move if moving else turn.act):
        later = (
            " Use `fight next` for a new round." if turn != play.ruleset.turn(character, play.rules) else ""
        )
        why = "" if character.npc and play.player is not None else f": {turn.why}"
        raise Refused(f"{character.name} cannot {'move' if moving else 'act'}{why}.{later}")
    mark(play, character, "moved" if moving else "acted")


def mark(play: AnyPlay, character: Character, deed: str) -> None:
    fight = play.table.fight
    if fight and character.id not in getattr(fight, deed):
        play.set_table(fight=replace(fight, **{deed: (*getattr(fight, deed), character.id)}))


def opponents(play: AnyPlay, name: str, target_name: str) -> tuple[Any, Any]:
    """An attacker, whose action this spends, and their target."""
    attacker, target = play.living(name), play.living(target_name)
    if attacker.id == target.id:
        raise Refused(f"{attacker.name} cannot be their own target. Use `hit` for harm from anything else.")
    spend(play, attacker)
    return attacker, target


def named_weapon(character: Character, name: str) -> Weapon:
    key = folded(name)
    fits = [w for w in character.weapons if w.name.casefold() == key][:1]
    fits = fits or [w for w in character.weapons if key in w.name.casefold()]
    if len(fits) > 1:
        raise Ambiguous(f"{quoted(name)} could be {listed((w.name for w in fits), 'or')}.")
    if not fits:
        known = [w.name for w in character.weapons]
        raise Refused(f"{character.name} has no weapon {quoted(name)}. {did_you_mean(name, known)}")
    return fits[0]


def roll_damage(play: AnyPlay, dice: str) -> int:
    return max(play.dice.roll("Damage", dice), 0)


def damage_against(play: AnyPlay, target: Character, dice: int | str) -> int:
    """Damage that comes from no attacker."""
    notation = parse(str(dice))
    damage = roll_damage(play, notation.text)
    if notation.terms:
        play.tell(wording.damage_rolled, who=target, dice=notation.text, damage=damage)
    return damage


def end_fight(play: AnyPlay) -> None:
    if fight := play.table.fight:
        play.set_table(fight=None)
        play.tell(wording.fight_ended, rounds=fight.round)


def _begin(play: AnyPlay, fight: Fight) -> None:
    play.set_table(fight=fight)
    first, foes, last = round_order(play.ruleset, play.rules, play.present, fight)
    surprised = fight.surprised and fight.round == 1
    play.tell(wording.round_began, number=fight.round, surprised=surprised, first=first, foes=foes, last=last)


def _current(play: AnyPlay) -> Fight:
    if play.table.fight is None:
        raise Refused("There is no fight. Begin one with `fight start`.")
    return play.table.fight


class FightStart(Command):
    """Begin a fight, at round 1."""

    surprised: Annotated[bool, Field("The foes act first in this round.")] = False

    words = "fight start"
    topic = "fight"
    example = "--surprised"

    def apply(self, play: AnyPlay) -> None:
        if play.table.fight:
            raise Refused("A fight is under way. Use `fight next` or `fight end`.")
        _begin(play, Fight(surprised=self.surprised))


class FightNext(Command):
    """Begin the next round."""

    words = "fight next"
    topic = "fight"
    example = ""

    def apply(self, play: AnyPlay) -> None:
        fight = _current(play)
        _begin(play, Fight(fight.round + 1, fight.surprised))


class FightEnd(Command):
    """End the fight."""

    words = "fight end"
    topic = "fight"
    example = ""

    def apply(self, play: AnyPlay) -> None:
        _current(play)
        end_fight(play)
