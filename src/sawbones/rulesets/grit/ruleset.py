"""`grit`, as the engine sees it."""

from collections.abc import Collection, Mapping, Sequence
from types import MappingProxyType
from typing import Any

from sawbones.engine.ruleset import DEAD, STANDING, Ruleset
from sawbones.engine.shared import SHARED
from sawbones.engine.sheet import Sheet, Turn, Wound
from sawbones.engine.state import Blow, State
from sawbones.rulesets.grit import actions, corrections, days, harm, house, needs, rests, roster, sheet
from sawbones.rulesets.grit.character import CRITICAL, TENDED, Character, GritPlay, effects, turn
from sawbones.rulesets.grit.demo import DEMO
from sawbones.rulesets.grit.rules import Rules


class Grit(Ruleset[Character, Rules]):
    name = "grit"
    summary = "Grit, Critical Damage, Grisly Injuries and three rests, from Revolver"
    character = Character
    rules = Rules
    commands = (
        *(actions.Hit, actions.Attack, actions.Check, actions.Tend, actions.Permanence, actions.Move),
        *(rests.Siesta, rests.Hay, rests.Night, rests.Week, rests.Travel),
        *(needs.Rations, needs.Deprive, needs.Provide, roster.Add, roster.Edit),
        *(corrections.Heal, corrections.Injure, corrections.Cure, corrections.Retime),
        *SHARED,
    )
    states = (STANDING, CRITICAL, TENDED, DEAD)
    assumed = MappingProxyType({"agility": 10, "mind": 10})
    aliases = MappingProxyType(
        {
            "hp": "grit",
            **dict.fromkeys(("str", "strength"), "brawn"),
            **dict.fromkeys(("dex", "dexterity"), "agility"),
            **dict.fromkeys(("wil", "willpower", "cha"), "mind"),
            "armour": "armor",
        }
    )
    recovery = ("tend", "rest siesta")
    overnight = "rest night"
    demo = DEMO

    def defaults(self) -> Rules:
        return house.built_in()

    def extend(self, rules: Rules, changes: Mapping[str, Any]) -> Rules:
        return house.extend(rules, changes)

    def tables(self, rules: Rules) -> Sequence[tuple[str, Sequence[str], Sequence[Sequence[str]]]]:
        return house.tables(rules)

    def state(self, character: Character) -> str:
        return character.state

    def sheet(self, character: Character, state: State[Character, Rules]) -> Sheet:
        return sheet.sheet(character, state)

    def record(self, character: Character, state: State[Character, Rules]) -> dict[str, Any]:
        return sheet.record(character, state)

    def turn(self, character: Character, rules: Rules) -> Turn:
        return turn(character, rules)

    def wounds(self, character: Character, rules: Rules) -> Sequence[Wound]:
        return sheet.wounds(character)

    def scars(self, character: Character) -> int:
        return len(character.scars)

    def strike(self, play: GritPlay, attacker: Character, target: Character) -> Blow | None:
        return harm.strike(play, attacker, target)

    def suffer(self, play: GritPlay, target: Character, blow: Blow) -> harm.Outcome:
        return harm.suffer(play, target, blow)

    def stamina(self, character: Character, rules: Rules) -> int:
        return character.grit.current + (
            character.brawn.current if character.brawn and not character.npc else 0
        )

    def acts_last(self, character: Character) -> bool:
        return any(effect.acts_last for _, effect in effects(character))

    def dies_at(self, character: Character) -> int | None:
        return character.dies_at

    def due(self, character: Character) -> int | None:
        return days.due(character)

    def fall_due(self, play: GritPlay, character: Character) -> Character:
        return days.fall_due(play, character)

    def elapse(self, play: GritPlay, until: int, sheltered: Collection[int]) -> None:
        days.elapse(play, until, sheltered)
