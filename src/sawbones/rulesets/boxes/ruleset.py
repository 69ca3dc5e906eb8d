"""`boxes`, as the engine sees it."""

from collections.abc import Sequence
from types import MappingProxyType
from typing import Any

from sawbones import clock
from sawbones.engine.ruleset import DEAD, STANDING, Ruleset
from sawbones.engine.shared import SHARED
from sawbones.engine.sheet import Sheet, Turn, Wound
from sawbones.engine.state import Blow, State
from sawbones.rulesets.boxes import harm, healing, lines, roster, sheet, stakes, wording
from sawbones.rulesets.boxes.character import DEFEATED, BoxesPlay, Character, Rules, Table, maximum, refit
from sawbones.rulesets.boxes.demo import DEMO


class Boxes(Ruleset[Character, Rules]):
    name = "boxes"
    summary = "Health, injury boxes, defeat and healing, from Simply Roleplaying"
    character = Character
    rules = Rules
    table = Table
    commands = (
        *(
            harm.Hit,
            harm.Attack,
            lines.Describe,
            lines.Suggest,
            stakes.Outcome,
            healing.SceneEnd,
            healing.Return,
        ),
        *(healing.ShortRest, healing.Downtime, roster.Add, stakes.SetStakes, roster.Potential),
        *(roster.Edit, roster.Heal, harm.Injure, healing.Cure),
        *SHARED,
    )
    states = (STANDING, DEFEATED, DEAD)
    aliases = MappingProxyType({"hp": "health"})
    recovery = ("rest short",)
    overnight = "rest downtime"
    demo = DEMO

    def refit(self, character: Character, rules: Rules) -> Character:
        return refit(character, rules)

    def state(self, character: Character) -> str:
        return character.state

    def sheet(self, character: Character, state: State[Character, Rules]) -> Sheet:
        return sheet.sheet(character, state)

    def record(self, character: Character, state: State[Character, Rules]) -> dict[str, Any]:
        return sheet.record(character, state)

    def turn(self, character: Character, rules: Rules) -> Turn:
        if character.state == DEFEATED:
            return Turn(False, False, False, f"defeated, and {wording.out_until(character)}")
        return super().turn(character, rules)

    def notices(self, state: State[Character, Rules]) -> Sequence[str]:
        assert isinstance(state.table, Table)
        agreed = wording.agreed(state.table.stakes)
        return [agreed] if agreed else []

    def wounds(self, character: Character, rules: Rules) -> Sequence[Wound]:
        days, last = clock.duration(rules.downtime) / clock.DAY, len(character.boxes)
        return [
            Wound("defeated-box" if number == last else f"box-{number}", days=days)
            for number, box in enumerate(character.boxes, 1)
            if box.marked
        ]

    def strike(self, play: BoxesPlay, attacker: Character, target: Character) -> Blow | None:
        return harm.strike(play, attacker, target)

    def suffer(self, play: BoxesPlay, target: Character, blow: Blow) -> Character:
        return harm.suffer(play, target, blow.damage)

    def stamina(self, character: Character, rules: Rules) -> int:
        return character.health + maximum(character, rules) * sum(
            not box.marked for box in character.boxes[:-1]
        )
