"""The party as CSV, in columns that `import` reads back."""

import csv
import io
from collections.abc import Iterator
from typing import Any

from sawbones import files
from sawbones.campaign import Campaign
from sawbones.engine.fields import key_name, slots
from sawbones.engine.ruleset import AnyRuleset
from sawbones.engine.state import AnyState, Character


def write(game: Campaign) -> Iterator[str]:
    state = game.state
    rows = [_row(game.ruleset, state, character) for character in state.characters if not character.npc]
    header = dict.fromkeys(["name", *(key for row in rows for key in row)])
    buffer = io.StringIO()
    writer = csv.DictWriter(buffer, header)
    writer.writeheader()
    writer.writerows({key: files.guarded(str(value)) for key, value in row.items()} for row in rows)
    text = buffer.getvalue()
    # Without the mark, Excel reads UTF-8 as the machine's own code page.
    yield text if text.isascii() else "\N{BYTE ORDER MARK}" + text


def _row(ruleset: AnyRuleset, state: AnyState, character: Character) -> dict[str, Any]:
    sheet = ruleset.sheet(character, state)
    row: dict[str, Any] = {"name": character.name, "state": ruleset.state(character)}
    for meter in sheet.meters:
        # Two columns, since a spreadsheet would take 3/6 for a date. The maximum is the one before injuries,
        # or an import would make a passing loss permanent.
        row |= {key_name(meter.label): meter.current, f"max_{key_name(meter.label)}": meter.unhurt_max}
    options = slots(ruleset.add) | slots(ruleset.command("edit") or ruleset.add)
    for key, value in ruleset.record(character, state).items():
        if key in options and key not in row:
            if isinstance(value, list):
                value = len(value) if options[key].type is int else ",".join(map(str, value)) or "none"
            row[key] = "" if value is None else value
    row["weapons"] = "; ".join(map(str, character.weapons)) or "none"
    row["conditions"] = "; ".join(
        note.text + (f": {note.detail}" if note.detail else "") for note in sheet.conditions
    )
    for label, text in sheet.facts:
        row.setdefault(key_name(label), "" if text == "none" else text)
    return row | {"notes": character.notes}
