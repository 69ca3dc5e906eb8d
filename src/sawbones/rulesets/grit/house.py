"""Laying house rules over the injury table, and making sure that the result can always be rolled."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from math import prod
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from sawbones import files
from sawbones.dice import parse
from sawbones.dice.outcomes import distribution
from sawbones.engine.fields import MOST_ITEMS, key_name, read
from sawbones.errors import Invalid
from sawbones.rulesets.grit.rules import NEVER, NONE, Cell, Effects, Location, Row, Rules, Severity, span
from sawbones.rulesets.grit.wording import effect_words
from sawbones.words import did_you_mean, listed, quoted, slug

MOST_WAYS = 400
"""Ways for a table's dice to fall. It bounds the rerolls needed to reach the last free cell."""
LONGEST_DAYS = 10_000

Entry = dict[str, Any]
# Which keys of each list's entries are names that other entries, or commands, refer to.
_NAMES = {
    "locations": ("name", "part"),
    "severities": ("name",),
    "injuries": ("part", "severity", "consequence"),
    "consequences": ("name",),
}


@cache
def built_in() -> Rules:
    path = os.path.join(os.path.dirname(__file__), "table.toml")
    rules = read(Rules, files.toml(files.text(path, files.LARGEST_TOML), path))
    _check(rules)
    return _in_order(rules)


def extend(base: Rules, changes: Mapping[str, Any]) -> Rules:
    """Locations and severities are replaced whole, consequences by name, and injuries cell by cell."""
    _once("keys", map(key_name, changes))
    given = {key_name(key): value for key, value in changes.items()}
    for key, names in _NAMES.items():
        if key in given:
            given[key] = _entries(key, given[key], names)
    old = to_builtins(base)
    merged = old | given
    # The file's own entries go first, so that a message's entry number counts them as the file does.
    merged["injuries"] = _injuries(given.get("injuries", []), old["injuries"], merged)
    own = given.get("consequences", [])
    taken = [entry.get("name") for entry in own]
    merged["consequences"] = own + [c for c in old["consequences"] if c["name"] not in taken]
    rules = read(Rules, merged)
    _check(rules)
    # A table that nothing rolls on is a slip in its name, and the one that was meant would stay in force.
    used = {cell.consequence for cell in rules.injuries} - {NONE}
    for name in sorted({c.name for c in rules.consequences} - used - {c.name for c in base.consequences}):
        raise Invalid(f"consequences: no injury rolls on {quoted(name)}. {did_you_mean(name, sorted(used))}")
    return _in_order(rules)


def tables(rules: Rules) -> list[tuple[str, tuple[str, ...], list[tuple[str, ...]]]]:
    """The injury table as people read it: titles, headers and rows."""
    rolls = {severity.name: severity.roll for severity in rules.severities}
    cells = []
    for cell in rules.injuries:
        effects = effect_words(cell.effects, cell.part) + ["a scar"] * cell.scar
        effects += [f"roll on {cell.consequence}"] * (cell.consequence != NONE)
        severity = f"{rolls[cell.severity]} {cell.severity}"
        cells.append((cell.part, severity, cell.name, cell.days, "; ".join(effects)))
    listings: list[tuple[str, tuple[str, ...], list[tuple[str, ...]]]] = [
        (
            "Locations",
            (rules.location_die, "Location", "Part"),
            [(p.roll, p.name, p.part) for p in rules.locations],
        ),
        ("Injuries", ("Part", f"Severity, {rules.severity_die}", "Injury", "Days", "Effects"), list(cells)),
    ]
    for table in rules.consequences:
        if parts := {cell.part for cell in rules.injuries if cell.consequence == table.name}:
            part = parts.pop() if len(parts) == 1 else "limb"
            rows = [(row.roll, "; ".join(effect_words(row.effects, part)) or "nothing") for row in table.rows]
            listings.append((f"Consequence: {table.name}", (table.die, "Effects"), list(rows)))
    return listings


def _entries(key: str, entries: object, names: Sequence[str]) -> list[Entry]:
    if not isinstance(entries, list | tuple) or not all(isinstance(entry, Mapping) for entry in entries):
        raise Invalid(f"{key} must be a list of entries in a house-rules file, each headed [[{key}]].")
    if len(entries) > MOST_ITEMS:
        raise Invalid(f"{key} takes at most {MOST_ITEMS} entries.")
    for number, entry in enumerate(entries, 1):
        _once(f"{key} entry {number}", map(key_name, entry))
        for setting in filter(Rules.__struct_fields__.__contains__, map(key_name, entry)):
            raise Invalid(f"{setting} is under [[{key}]], and so part of that entry. Move it to the top.")
    return [
        {key_name(k): slug(v) if key_name(k) in names and isinstance(v, str) else v for k, v in entry.items()}
        for entry in entries
    ]


def _injuries(own: list[Entry], inherited: Sequence[Entry], merged: Mapping[str, Any]) -> list[Entry]:
    def place(cell: Entry) -> tuple[str, str]:
        return str(cell.get("part")), str(cell.get("severity"))

    parts = {str(location.get("part")) for location in merged["locations"]}
    severities = {str(severity.get("name")) for severity in merged["severities"]}
    old = {
        place(cell): cell for cell in inherited if cell["part"] in parts and cell["severity"] in severities
    }
    # A new name is a new injury. Without one, the entry adjusts the injury already there.
    cells = [
        cell if "name" in cell else {"name": "?", "days": NEVER} | old.get(place(cell), {}) | cell
        for cell in own
    ]
    for number, cell in enumerate(own, 1):
        if (
            "name" not in cell
            and place(cell) not in old
            and place(cell)[0] in parts
            and place(cell)[1] in severities
        ):
            raise Invalid(
                f"injuries entry {number}: name is missing, and there is no injury there to adjust."
            )
    taken = set(map(place, own))
    return cells + [cell for where, cell in old.items() if where not in taken]


def _in_order(rules: Rules) -> Rules:
    """One order for equal tables, so that they compare equal."""
    parts = [location.part for location in rules.locations]
    severities = [severity.name for severity in rules.severities]
    cells = sorted(rules.injuries, key=lambda cell: (parts.index(cell.part), severities.index(cell.severity)))
    tables = sorted(rules.consequences, key=lambda table: table.name)
    return replace(rules, injuries=tuple(cells), consequences=tuple(tables))


def _check(rules: Rules) -> None:
    _covers("locations", rules.location_die, rules.locations)
    _covers("severities", rules.severity_die, rules.severities)
    for table in rules.consequences:
        _covers(f"consequence {quoted(table.name)}", table.die, table.rows)
    _once("locations", (location.name for location in rules.locations))
    _once("severities", (severity.name for severity in rules.severities))
    _once("consequences", (table.name for table in rules.consequences))
    for location in rules.locations:
        if location.part == "arm" and not location.side:
            raise Invalid(
                f'locations: {quoted(location.name)} is an arm, so it needs side = "left" or "right".'
            )
    parts = list(dict.fromkeys(location.part for location in rules.locations))
    severities = [severity.name for severity in rules.severities]
    for number, cell in enumerate(rules.injuries, 1):
        try:
            _check_cell(cell, parts, severities, rules)
        except Invalid as error:
            raise Invalid(f"injuries entry {number} ({cell.part}, {cell.severity}): {error}") from None
    _once("injuries", (f"{cell.part}, {cell.severity}" for cell in rules.injuries))
    filled = {(cell.part, cell.severity) for cell in rules.injuries}
    if empty := [f"{s} {part}" for part in parts for s in severities if (part, s) not in filled]:
        raise Invalid(f"injuries: there is no entry for {listed(empty, 'or', most=6)}.")


def _check_cell(cell: Cell, parts: list[str], severities: list[str], rules: Rules) -> None:
    tables = {table.name: table.rows for table in rules.consequences} | {NONE: ()}
    for what, value, known in (("part", cell.part, parts), ("severity", cell.severity, severities)):
        if value not in known:
            raise Invalid(f"there is no {what} {quoted(value)}. {did_you_mean(value, known)}")
    if cell.consequence not in tables:
        raise Invalid(
            f"there is no consequence {quoted(cell.consequence)}. {did_you_mean(cell.consequence, tables)}"
        )
    if cell.days.lower() != NEVER:
        least, most = _extremes(cell.days)
        if least < 1 or most > LONGEST_DAYS:
            raise Invalid(
                f"days must always come to between 1 and {LONGEST_DAYS:,}, which {cell.days} does not."
            )
    effects: list[Effects] = [cell.effects, *(row.effects for row in tables[cell.consequence])]
    if cell.part not in ("arm", "leg") and any(effect.limb for effect in effects):
        raise Invalid('a limb effect needs the part "arm" or "leg".')


def _extremes(dice: str) -> tuple[int, int]:
    notation = parse(dice)
    least = most = notation.constant
    for term in notation.terms:
        alone = replace(notation, terms=(term,), constant=0)
        ends = alone.total(lambda _: 1), alone.total(lambda sides: sides)
        least, most = least + min(ends), most + max(ends)
    return least, most


def _once(what: str, names: Iterable[str]) -> None:
    for name, times in Counter(names).items():
        if times > 1:
            raise Invalid(f"{what}: {quoted(name)} is there {times} times. Keep one.")


def _covers(what: str, dice: str, rows: Sequence[Location | Severity | Row]) -> None:
    """Each total of the dice is in exactly one row, and each row can be rolled."""
    if prod(sides**count for term in parse(dice).terms for count, sides in term.pools) > MOST_WAYS:
        raise Invalid(f"{what}: {dice} is too many dice for a table. Up to 3d6, 2d20 or d400 will do.")
    totals = {total for total, _ in distribution(dice)}
    covered: dict[int, str] = {}
    for number, row in enumerate(rows, 1):
        entry = f"entry {number} ({row.roll if isinstance(row, Row) else f'{row.name}, {row.roll}'})"
        low, high = span(row.roll)
        if not {low, high} <= totals:
            raise Invalid(f"{what} {entry}: {dice} only rolls {min(totals)} to {max(totals)}.")
        for total in range(low, high + 1):
            if covered.setdefault(total, entry) != entry:
                raise Invalid(f"{what}: {covered[total]} and {entry} overlap at a roll of {total}.")
    if gaps := totals - covered.keys():
        beside = covered.get(min(gaps) - 1)
        raise Invalid(
            f"{what}: no entry covers a roll of {listed(map(str, sorted(gaps)), 'or', most=6)} on {dice}"
            + (f", so there is a gap after {beside}." if beside else ".")
        )
