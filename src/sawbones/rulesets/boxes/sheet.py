"""A `boxes` character as a sheet for people and a record for programs."""

from typing import Any

from sawbones.engine.ruleset import DEAD, STANDING
from sawbones.engine.sheet import Meter, Note, Sheet
from sawbones.engine.state import State
from sawbones.rulesets.boxes import wording
from sawbones.rulesets.boxes.character import DEFEATED, Box, Character, Rules, maximum
from sawbones.words import capital


def _tick(box: Box) -> str:
    return "[x]" if box.marked else "[ ]"


def _note(character: Character, number: int, box: Box) -> Note:
    label = "Defeated box" if number == len(character.boxes) else f"Box {number} of {len(character.boxes)}"
    line = box.description or ("not yet described" if box.marked else "blank")
    ideas = "; ".join(f"suggestion {n} is {idea.text}" for n, idea in enumerate(box.suggestions, 1))
    return Note(f"{_tick(box)} {label}: {line}", "harm" if box.marked else "plain", ideas)


def sheet(character: Character, state: State[Character, Rules]) -> Sheet:
    most = maximum(character, state.rules)
    causes = [f"maximum +{character.bought_health}: potential"] if character.bought_health else []
    if character.health < most and character.state != DEAD:
        causes.append(f"{most - character.health} down, until a rest")
    notes = [
        _note(character, number, box)
        for number, box in enumerate(character.boxes, 1)
        if box.marked or box.description or box.suggestions
    ]
    if (
        character.state == STANDING
        and character.boxes[:-1]
        and all(box.marked for box in character.boxes[:-1])
    ):
        notes.append(Note("The next injury is a defeat", "grave"))
    if character.outcome:
        notes.append(Note(f"Outcome: {character.outcome}", "grave"))
    facts = {
        capital(name): str(value)
        for name in ("brawn", "will")
        if (value := getattr(character, name)) is not None
    }
    facts["Weapons"] = ", ".join(map(str, character.weapons)) or "none"
    facts["Boxes"] = "".join(map(_tick, character.boxes))
    facts["Stakes"] = wording.terms(character.stakes, own=True) or "the table's"
    return Sheet(
        (Meter("Health", character.health, most, tuple(causes)),), tuple(notes), tuple(facts.items())
    )


def record(character: Character, state: State[Character, Rules]) -> dict[str, Any]:
    return {
        "health": {"current": character.health, "max": maximum(character, state.rules)},
        "out_of_scene": character.state == DEFEATED,
        "boxes": [{"marked": box.marked, "description": box.description} for box in character.boxes],
        "suggestions": [
            {"box": number, "text": idea.text, "by": idea.by}
            for number, box in enumerate(character.boxes, 1)
            for idea in box.suggestions
        ],
        "brawn": character.brawn,
        "will": character.will,
        "outcome": character.outcome,
        "stakes": {"allow": list(character.stakes.allow), "forbid": list(character.stakes.forbid)},
    }
