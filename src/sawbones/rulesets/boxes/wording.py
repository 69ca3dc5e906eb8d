"""The sentences of `boxes`."""

from sawbones import clock
from sawbones.engine.story import line
from sawbones.engine.wording import names
from sawbones.rulesets.boxes.character import Character, Stakes
from sawbones.words import listed


def terms(stakes: Stakes) -> str:
    parts = [
        f"{verb} {listed(words, 'or')}"
        for verb, words in (("may mean", stakes.allow), ("never means", stakes.forbid))
        if words
    ]
    return "; ".join(parts)


def box_name(character: Character, box: int) -> str:
    return "the defeated box" if box == len(character.boxes) else f"box {box}"


def _whose(character: Character, box: int) -> str:
    return f"{character.name}'s {box_name(character, box).removeprefix('the ')}"


@line(npc="{who} attacks {target}.")
def attacked(who: Character, target: Character, weapon: str | None, dice: str, damage: int) -> str:
    using = f" with {weapon}" if weapon not in (None, "weapon") else ""
    return f"{who.name} attacks {target.name}{using} ({dice}): {damage} damage."


@line("harm", npc="{who} is hit.")
def lost(who: Character, damage: int, left: int) -> str:
    return f"{who.name} takes {damage} damage ({f'now health {left}' if left else 'no health left'})."


@line()
def noted_only(who: Character, description: str) -> str:
    return f"For the record: {description}."


@line("harm", npc="{who} is injured.")
def injured(who: Character, box: int, description: str | None, reopened: bool) -> str:
    what = f"an old wound reopens, {description}" if reopened else description or "not yet described"
    return f"{who.name} marks box {box}: {what}. Health is {who.health}."


@line("grave", npc="{who} is defeated.")
def defeated(who: Character, description: str | None) -> str:
    until = "the GM brings them back" if who.npc else "the scene ends"
    return f"{who.name} is defeated{f' ({description})' if description else ''}, and out until {until}."


@line()
def stakes_shown(who: Character | None, own: Stakes, table: Stakes) -> str:
    parts = [
        f"For {whom}, defeat {terms(s)}."
        for whom, s in (("the table", table), (who and who.name, own))
        if terms(s)
    ]
    return " ".join(parts) or "Nothing is agreed about defeat, so it may mean anything but death."


@line("grave", npc="{who} is {outcome}.")
def outcome(who: Character, outcome: str) -> str:
    return f"The outcome of {who.name}'s defeat: {outcome}."


@line()
def described(who: Character, box: int, description: str | None) -> str:
    return f"{_whose(who, box)}{f': {description}' if description else ' is now blank'}."


@line()
def suggested(who: Character, box: int, text: str, by: Character | None, number: int) -> str:
    return f"Suggestion {number} for {_whose(who, box)}{f', from {by.name}' if by else ''}: {text}."


@line("good")
def potential_spent(who: Character, points: int, maximum: int) -> str:
    return f"{who.name} spends {points} potential: health is now {who.health}/{maximum}."


@line()
def scene_ended() -> str:
    return "The scene ends."


@line("good", npc="{who} is back.")
def returned(who: Character) -> str:
    return (
        f"{who.name} can act again{', with the defeated box still marked' if who.boxes[-1].marked else ''}."
    )


@line()
def rest_taken(rest: str, resting: list[Character], minutes: int, until: int) -> str:
    return (
        f"{rest} for {names(resting) or 'nobody'}: {clock.span(minutes)}, until {clock.stamp(until).lower()}."
    )


@line("good")
def rested(who: Character) -> str:
    return f"{who.name}'s health is back to {who.health}."


@line("good")
def unmarked(who: Character, box: int, description: str | None, kept: bool) -> str:
    fate = (
        ""
        if not description
        else f", and keeps the line: {description}"
        if kept
        else f": {description} has healed"
    )
    return f"{who.name} unmarks {box_name(who, box)}{fate}."


@line()
def nothing_to_treat(who: Character) -> str:
    return f"{who.name} has no ordinary box marked, so this is a plain rest."
