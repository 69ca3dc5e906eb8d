"""A `grit` character as a sheet for people, a record for programs, and wounds for the odds."""

from typing import Any

from sawbones.dice.outcomes import mean
from sawbones.engine.ruleset import DEAD
from sawbones.engine.sheet import Meter, Note, Sheet, Wound
from sawbones.engine.state import State
from sawbones.rulesets.grit import food, wording
from sawbones.rulesets.grit.character import SCORES, Character, Injury, effects, maximum, score_change
from sawbones.rulesets.grit.rules import Rules
from sawbones.words import capital, listed, slug


def _meter(character: Character, name: str) -> Meter:
    current, most = getattr(character, name).current, maximum(character, name)
    causes = [
        f"maximum {change}: {injury}"
        for injury, effect in effects(character)
        if (change := score_change(character, effect, name))
    ]
    if current < most:
        remedy = (
            ""
            if character.state == DEAD
            else f", until {'a rest' if name == 'grit' else 'a Rest and Relaxation'}"
        )
        causes.append(f"{most - current} lost{remedy}")
    return Meter(capital(name), current, most, tuple(causes), getattr(character, name).natural)


def _note(character: Character, injury: Injury) -> Note:
    due = None if character.state == DEAD else injury.heals_at
    lasting = ", permanent" if injury.heals_at is None else ""
    return Note(f"{injury}, {injury.severity}{lasting}", "harm", wording.injury_effects(injury), due)


def sheet(character: Character, state: State[Character, Rules]) -> Sheet:
    conditions = [_note(character, injury) for injury in character.injuries]
    if character.state != DEAD:
        if character.deprived:
            conditions.append(Note(f"Deprived of {listed(character.deprived)}", "harm", "rests give nothing"))
        if state.rules.track_rations and not character.rations and not character.npc:
            conditions.append(Note("No rations", "harm", "rests give nothing unless fed"))
        if character.exhaustion:
            conditions.append(Note(f"Exhaustion {character.exhaustion:,}"))
    facts = {
        "Armor": str(character.armor),
        "Weapons": ", ".join(map(str, character.weapons)) or "none",
        "Level": str(character.level),
        "Main arm": character.main_arm,
        "Rations": ", ".join(food.written(character.rations)) or "none",
        "Exhaustion": f"{character.exhaustion:,}",
        "Cool scars": "; ".join(f"{scar.cause}, day {scar.day}" for scar in character.scars) or "none",
    }
    meters = tuple(_meter(character, name) for name in SCORES if getattr(character, name))
    return Sheet(meters, tuple(conditions), tuple(facts.items()))


def record(character: Character, state: State[Character, Rules]) -> dict[str, Any]:
    now = state.table.now
    return {
        **{
            name: (score := getattr(character, name))
            and {"current": score.current, "max": maximum(character, name)}
            for name in SCORES
        },
        "level": character.level,
        "armor": character.armor,
        "main_arm": character.main_arm,
        "exhaustion": character.exhaustion,
        "rations": food.written(character.rations),
        "deprived": list(character.deprived),
        "paralysed": character.paralysed,
        "broken_mind": character.broken_mind,
        "scars": [{"cause": scar.cause, "day": scar.day} for scar in character.scars],
        "injuries": [
            {
                "location": injury.location,
                "severity": injury.severity,
                "name": slug(injury.name),
                "heals_in_minutes": None
                if injury.heals_at is None or character.state == DEAD
                else injury.heals_at - now,
                "effects": wording.injury_effects(injury),
            }
            for injury in character.injuries
        ],
    }


def wounds(character: Character) -> list[Wound]:
    return [
        Wound(
            slug(injury.name),
            injury.location,
            injury.severity,
            mean(injury.days) if injury.days and injury.heals_at is not None else None,
            injury.scar,
            any(effect.limb == "lost" for effect in injury.effects),
        )
        for injury in character.injuries
    ]
