"""The state as plain data, for `--json` and for bots."""

from collections.abc import Iterable
from typing import Any

from sawbones import clock
from sawbones.engine import rounds
from sawbones.engine.ruleset import AnyRuleset
from sawbones.engine.state import AnyState, Character


def character(ruleset: AnyRuleset, state: AnyState, who: Character) -> dict[str, Any]:
    dies_at = ruleset.dies_at(who)
    return {
        "name": who.name,
        "npc": who.npc,
        "state": ruleset.state(who),
        "turn": ruleset.turn(who, state.rules).name,
        "turn_left": rounds.turn_left(ruleset, state.rules, who, state.table.fight).name,
        "dies_in_minutes": None if dies_at is None else dies_at - state.table.now,
        **ruleset.record(who, state),
        "weapons": [{"name": w.name, "damage": w.damage, "tags": list(w.tags)} for w in who.weapons],
        "hidden": who.hidden,
        "bestiary": who.bestiary,
        "notes": who.notes,
    }


def table(ruleset: AnyRuleset, state: AnyState, only: Iterable[Character] | None = None) -> dict[str, Any]:
    now, fight = state.table.now, state.table.fight
    return {
        "ruleset": ruleset.name,
        "day": clock.day(now),
        "time": clock.hhmm(now),
        "fight": fight
        and {
            "round": fight.round,
            "order": [
                c.name
                for group in rounds.round_order(ruleset, state.rules, state.characters, fight)
                for c in group
            ],
        },
        "notices": list(ruleset.notices(state)),
        "characters": [
            character(ruleset, state, who) for who in (state.characters if only is None else only)
        ],
    }
