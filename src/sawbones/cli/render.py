"""Stories, sheets and the party as terminal lines. No markup language is involved, so text stays text."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

import click

from sawbones import clock
from sawbones.campaign import Entry
from sawbones.cli.layout import padded, width
from sawbones.engine import rounds, wording
from sawbones.engine.fields import UNPRINTABLE
from sawbones.engine.ruleset import DEAD, STANDING, AnyRuleset
from sawbones.engine.sheet import Meter, Note
from sawbones.engine.state import AnyState, Character
from sawbones.engine.story import Event
from sawbones.words import capital, counted, listed

BAR = 8
LONGEST_COLUMN = 20
_STYLES: dict[str, dict[str, Any]] = {
    "good": {"fg": "green"},
    "harm": {"fg": "yellow"},
    "grave": {"fg": "red", "bold": True},
    "hint": {"dim": True},
    "strong": {"bold": True},
}


def paint(text: str, tone: str = "plain") -> str:
    """Text in a tone's colour. Control characters are blotted, since a file may come from anywhere."""
    text = UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", text)
    return click.style(text, **_STYLES[tone]) if tone in _STYLES else text


def _told(event: Event) -> str:
    """The dice that follow a sentence are dimmed, so that the story reads first."""
    sentence, bracket, dice = event.text.rpartition(" [")
    if not bracket or not dice.endswith("]"):
        return paint(event.text, event.tone)
    return f"{paint(sentence, event.tone)} {paint(f'[{dice}', 'hint')}"


def story(entry: Entry) -> Iterator[str]:
    for number, event in enumerate(entry.events):
        yield ("  " if entry.target and number else "") + _told(event)


def log(entries: Sequence[Entry]) -> Iterator[str]:
    if not entries:
        yield "Nothing has happened yet."
    for entry in entries:
        undone = entry.status in ("undone", "dropped")
        heading = f"{entry.id}. {clock.stamp(entry.at)}  {entry.title}{'  (undone)' if undone else ''}"
        yield paint(heading, "hint" if undone else "strong")
        for event in entry.events[:1] if entry.target else entry.events:
            if event.tone != "hint":
                yield "    " + (
                    paint(event.text.rstrip(":"), "hint") if undone or entry.target else _told(event)
                )


def bar(meter: Meter) -> str:
    filled = -(-BAR * meter.current // meter.max) if meter.max else 0
    filled = min(filled, BAR - (meter.current < meter.max))
    tone = "good" if meter.current * 2 > meter.max else "harm"
    return paint("█" * filled, tone) + paint("░" * (BAR - filled), "hint" if filled else "grave")


def _note(note: Note, now: int, detail: bool) -> str:
    heals = f", heals on day {clock.day(note.due)} (in {clock.span(note.due - now)})" if note.due else ""
    return (
        paint(note.text, note.tone)
        + heals
        + (paint(f": {note.detail}", "hint") if detail and note.detail else "")
    )


def _turn(ruleset: AnyRuleset, state: AnyState, character: Character) -> str:
    turn = rounds.turn_left(ruleset, state.rules, character, state.table.fight)
    if ruleset.state(character) == DEAD:
        return paint("Dead", "grave")
    return paint(
        capital(str(turn)), "hint" if turn.name == "full" else "harm" if turn.move or turn.act else "grave"
    )


def _dying(ruleset: AnyRuleset, state: AnyState, character: Character) -> Iterator[str]:
    if (at := ruleset.dies_at(character)) is not None:
        left, when = clock.span(at - state.table.now), clock.when(at, state.table.now)
        yield paint(f"! {character.name} dies in {left}, {when}, unless tended", "grave")


def _cell(meter: Meter, barred: bool) -> str:
    if barred:
        return f"{meter.label} {bar(meter)} {meter.current}/{meter.max}"
    return f"{meter.label} {meter.current}{f'/{meter.max}' if meter.current != meter.max else ''}"


def _glance(ruleset: AnyRuleset, state: AnyState, characters: Sequence[Character]) -> Iterator[str]:
    column = min(max(width(character.name) for character in characters), LONGEST_COLUMN) + 2
    sheets = [ruleset.sheet(character, state) for character in characters]
    rows = [[_cell(meter, place < 2) for place, meter in enumerate(sheet.meters)] for sheet in sheets]
    widths = [max(map(width, cells)) for cells in zip_longest(*rows, fillvalue="")]
    for character, sheet, row in zip(characters, sheets, rows, strict=True):
        cells = [padded(paint(character.name, "strong"), column - 2), *map(padded, row, widths)]
        cells += [paint("(hidden)", "hint")] if character.hidden and not character.bestiary else []
        yield f"  {'  '.join(cells)}".rstrip()
        details = [_note(note, state.table.now, detail=False) for note in sheet.conditions]
        if not character.npc or ruleset.turn(character, state.rules).name != "full":
            details.insert(0, _turn(ruleset, state, character))
        yield from (" " * (column + 2) + line for line in details)


def party(ruleset: AnyRuleset, state: AnyState) -> Iterator[str]:
    fight = state.table.fight
    present = [character for character in state.characters if not character.bestiary]
    yield paint(clock.stamp(state.table.now), "strong")
    if fight:
        groups = rounds.round_order(ruleset, state.rules, present, fight)
        yield paint(
            f"Round {fight.round}: {'; then '.join(wording.names(group) for group in groups if group)}"
        )
    yield from map(paint, ruleset.notices(state))
    for character in present:
        yield from _dying(ruleset, state, character)
    if not present:
        yield "Nobody is here yet. `sawbones add --help` shows how to add a character."
    fallen = [c for c in present if c.npc and ruleset.state(c) != STANDING]
    foes = [c for c in present if c.npc and ruleset.state(c) == STANDING]
    for title, group in (("Party", [c for c in present if not c.npc]), ("Foes", foes)):
        if group:
            yield f"\n{title}"
            yield from _glance(ruleset, state, group)
    if fallen:
        yield paint(
            f"\nFallen: {listed((f'{c.name} ({ruleset.state(c)})' for c in fallen), most=12)}", "hint"
        )
    if creatures := len(state.characters) - len(present):
        yield paint(f"\nBestiary: {counted(creatures, 'creature')}. `show --bestiary` lists them.", "hint")


def bestiary(ruleset: AnyRuleset, state: AnyState) -> Iterator[str]:
    creatures = sorted((c for c in state.characters if c.bestiary), key=lambda c: c.name.casefold())
    yield from _glance(ruleset, state, creatures) if creatures else ["The bestiary is empty."]


def sheet(ruleset: AnyRuleset, state: AnyState, character: Character) -> Iterator[str]:
    page = ruleset.sheet(character, state)
    kind = (
        "in the bestiary"
        if character.bestiary
        else "hidden NPC"
        if character.hidden
        else "NPC"
        if character.npc
        else ""
    )
    yield paint(character.name, "strong") + f" ({', '.join(filter(None, (kind, ruleset.state(character))))})"
    yield from _dying(ruleset, state, character)
    yield _turn(ruleset, state, character)
    yield ""
    column = max(map(len, [*(meter.label for meter in page.meters), *dict(page.facts)])) + 2
    for meter in page.meters:
        amount = f"{meter.current}/{meter.max}"
        yield f"  {meter.label:{column}}{bar(meter)} {amount:7} {paint('; '.join(meter.causes))}".rstrip()
    if page.conditions:
        yield ""
        yield from (f"  {_note(note, state.table.now, detail=True)}" for note in page.conditions)
    yield ""
    for label, text in (*page.facts, ("Notes", character.notes)):
        if text:
            yield f"  {label:{column}}{paint(text)}".replace("\n", "\n" + " " * (column + 2))
