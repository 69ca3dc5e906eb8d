"""The sentences of `boxes`."""

from sawbones import clock
from sawbones.engine.ruleset import DEAD
from sawbones.engine.story import line
from sawbones.engine.wording import names
from sawbones.rulesets.boxes.character import Character, Stakes
from sawbones.words import listed, typed

_QUOTED = '"{}"'.format


def terms(stakes: Stakes, own: bool) -> str:
    """Outcomes are quoted, since they are the table's own words. Only an `own` list leaves out all others."""
    halves = (("allow only" if own else "allow", stakes.allow), ("rule out", stakes.forbid))
    return ", and ".join(f"{verb} {listed(map(_QUOTED, outcomes))}" for verb, outcomes in halves if outcomes)


def agreed(stakes: Stakes, who: Character | None = None) -> str:
    words = terms(stakes, own=who is not None)
    return words and f"{who.name if who else 'The table'}'s stakes {words}."


def out_until(character: Character) -> str:
    return f"out until {'the GM brings them back' if character.npc else 'the scene ends'}"


def box_name(character: Character, box: int) -> str:
    return "the defeated box" if box == len(character.boxes) else f"box {box}"


def _whose(character: Character, box: int) -> str:
    return f"{character.name}'s {box_name(character, box).removeprefix('the ')}"


@line(npc="{who} attacks {target}.")
def attacked(who: Character, target: Character, weapon: str | None, dice: str, damage: int) -> str:
    using = f" with {weapon}" if weapon not in (None, "weapon") else ""
    rolled = "" if dice == str(damage) else f" ({dice})"
    return f"{who.name} attacks {target.name}{using}{rolled}: {damage} damage."


@line("harm", npc="{who} is hit.")
def lost(who: Character, damage: int, left: int) -> str:
    return f"{who.name} takes {damage} damage ({left or 'no'} health left)."


@line()
def noted_only(who: Character, description: str) -> str:
    return f"For the record: {description}."


@line("harm", npc="{who} is injured.")
def injured(who: Character, box: int, description: str | None, reopened: bool) -> str:
    what = f"{description}, reopened" if reopened else description or "not yet described"
    return f"{who.name} marks injury box {box} of {len(who.boxes)}: {what}. Health resets to {who.health}."


@line("grave", npc="{who} is defeated.")
def defeated(who: Character, description: str | None) -> str:
    return f"{who.name} is defeated{f' ({description})' if description else ''}, and {out_until(who)}."


@line("hint", secret=True)
def undescribed(who: Character, box: int) -> str:
    return f"When there is time: `describe {typed(who.name)} {box} TEXT`."


@line("hint", secret=True)
def outcome_open(who: Character) -> str:
    return f"To record what it means: `outcome {typed(who.name)} OUTCOME`."


@line("hint", secret=True)
def line_lingers(who: Character, box: int, description: str) -> str:
    erase = f"describe {typed(who.name)} {box} --erase"
    return f"{_whose(who, box)} still reads: {description}. If that has healed: `{erase}`."


@line()
def stakes_shown(who: Character | None, own: Stakes, table: Stakes) -> str:
    words = f"{agreed(table)} {agreed(own, who)}".strip()
    if not words:
        return "No stakes are agreed, so defeat may mean anything but death."
    settled = own.allow or DEAD in table.allow + table.forbid + own.forbid
    return words if settled or not who else f"{words} Death is not agreed."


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
    now = clock.stamp(until).lower()
    return f"{rest} for {names(resting) or 'nobody'}: {clock.span(minutes)}. It is now {now}."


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
