"""The sentences that all rulesets share."""

from collections.abc import Iterable

from sawbones import clock
from sawbones.engine.state import Character
from sawbones.engine.story import line
from sawbones.words import listed


def names(characters: Iterable[Character]) -> str:
    return listed(character.name for character in characters)


@line(secret=True)
def summary(text: str) -> str:
    return text


@line(npc="{who} appears.")
def joined(who: Character, scores: str) -> str:
    place = "the bestiary" if who.bestiary else "the foes" if who.npc else "the party"
    return f"{who.name} joins {place}{', hidden' if who.hidden and not who.bestiary else ''}: {scores}."


@line(npc="{before} is now called {who}.")
def renamed(who: Character, before: str) -> str:
    return f"{before} is now called {who.name}."


@line(npc="{who} is gone.")
def removed(who: Character) -> str:
    return f"{who.name} leaves the campaign."


@line(npc="{who} appears.")
def visibility(who: Character) -> str:
    return f"{who.name} is {'hidden from' if who.hidden else 'in view of'} the players."


@line()
def edited(who: Character, what: str, before: str, after: str) -> str:
    return f"{who.name}: {what} goes from {before} to {after}."


@line()
def unchanged(who: Character) -> str:
    return f"{who.name}'s sheet stays as it was."


@line(secret=True)
def noted(who: Character) -> str:
    return f"{who.name} has new notes." if who.notes else f"{who.name}'s notes are erased."


@line()
def rule_changed(key: str, before: str, after: str) -> str:
    return f"Rules: {key} goes from {before} to {after}." if before else f"Rules: {key} changed."


@line()
def waited(minutes: int, until: int) -> str:
    return f"The clock moves on {clock.span(minutes)}, to {clock.stamp(until).lower()}."


@line()
def round_began(
    number: int, surprised: bool, first: list[Character], foes: list[Character], last: list[Character]
) -> str:
    order = "; then ".join(names(group) for group in (first, foes, last) if group)
    return f"Round {number}{', and the party is surprised' if surprised else ''}. Order: {order or 'nobody'}."


@line()
def fight_ended(rounds: int) -> str:
    return f"The fight ends in round {rounds}."


@line()
def damage_rolled(who: Character, dice: str, damage: int) -> str:
    return f"{dice} against {who.name}: {damage} damage."


@line("grave", npc="{who} dies.")
def died(who: Character, cause: str) -> str:
    return f"{who.name} dies: {cause}."
