"""A party or foes from CSV, as spreadsheets save it."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from itertools import islice

from sawbones import files
from sawbones.errors import BadFile
from sawbones.importers.attacks import DICE
from sawbones.importers.draft import Draft, Reading, Vocabulary
from sawbones.words import quoted

MOST_COLUMNS = 200
LAST_HEADER_LINE = 50
LONGEST_CELL = 4000

_BLANK = {"", "-", "--", "n/a", "na", "null", "\N{EN DASH}", "\N{EM DASH}"}
_TICKS = {"x", "\N{CHECK MARK}", "\N{HEAVY CHECK MARK}"}
_SIDES = {
    **dict.fromkeys(("pc", "player", "party"), False),
    **dict.fromkeys(("npc", "foe", "foes", "enemy", "monster"), True),
}
_SUMS = {"total", "totals", "sum", "average"}
_NEXT_WEAPON = re.compile(
    r"(?<=\))(?: ?[,;/&] ?| or | and )|\n|[;,] ?(?=[0-9]*d[0-9]+(?:$|[;,]))(?![^{(]*[})])"
)


def find_header(text: str, vocabulary: Vocabulary, markdown: bool = False) -> tuple[int, str] | None:
    """The number of lines above the header, and the separator. A header has a name and a score."""
    lines = [line[:LONGEST_CELL] for line in islice(io.StringIO(text), LAST_HEADER_LINE)]
    for above, line in enumerate(lines):
        if line.lstrip().startswith("|") != markdown:
            continue
        for separator in ",;\t|":
            # A heading that was wrapped in its cell takes the row over several lines.
            row = next(csv.reader(lines[above : above + 20], delimiter=separator, skipinitialspace=True))
            keys = {vocabulary.meaning(cell)[0] for cell in row[:MOST_COLUMNS]}
            if "name" in keys and keys & {*vocabulary.scores, "hp"}:
                return above, separator
    return None


def read(text: str, source: str, header: tuple[int, str], vocabulary: Vocabulary, reading: Reading) -> None:
    rows = _rows(text, source, *header)
    _, columns = next(rows)
    while columns and not columns[-1]:
        columns.pop()
    if len(columns) > MOST_COLUMNS:
        raise BadFile(f"{source} has too many columns: the limit is {MOST_COLUMNS}.")
    columns = [" ".join(column.split()) for column in columns]
    found = len(reading.drafts)
    for where, row in rows:
        filled = [cell for cell in row if cell.casefold() not in _BLANK]
        if all(re.fullmatch(":?-+:?", cell) for cell in filled) or row[: len(columns)] == columns:
            continue
        if len(filled) == 1 or _is_sum(filled):
            reading.remarks.append((where, "left out, since the row is no character."))
        elif any(row[len(columns) :]):
            raise BadFile(
                f"{where} has more cells than the header. "
                f"Name every column, and put quotation marks around a cell that holds {quoted(header[1])}."
            )
        else:
            reading.add(_draft(where, list(zip(columns, row, strict=False)), vocabulary))
    if len(reading.drafts) == found:
        raise BadFile(f"{source} has no characters under its header, which is on line {header[0] + 1}.")


def _is_sum(filled: list[str]) -> bool:
    """A word such as Total, and then only numbers, or a spreadsheet's errors such as #DIV/0!."""
    return filled[0].casefold().rstrip(":") in _SUMS and not any(cell[0].isalpha() for cell in filled[1:])


def _rows(text: str, source: str, above: int, separator: str) -> Iterator[tuple[str, list[str]]]:
    lines = islice(io.StringIO(text), above, None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = above + 1
    try:
        for row in reader:
            if any(row):
                yield f"{source}, line {line}", [files.unguarded(cell.strip()) for cell in row]
            line = above + reader.line_num + 1
    except csv.Error as error:
        raise BadFile(
            f"{source}, line {line}: a quotation mark is unclosed or out of place ({error})."
        ) from None


def _draft(where: str, cells: list[tuple[str, str]], vocabulary: Vocabulary) -> Draft:
    draft, weapons, damage = Draft(where, ""), [], ""
    # In a sheet with both, Name is more often the player's than Character is.
    names = [(column, cell) for column, cell in cells if vocabulary.meaning(column)[0] == "name"]
    named_by = max(names, key=lambda pair: pair[0].casefold().startswith("char"), default=None)
    for column, cell in cells:
        key = vocabulary.meaning(column)[0]
        if (column, cell) == named_by:
            draft.name = cell
        elif cell.casefold() in _BLANK or (key, cell.casefold()) == ("armor", "none"):
            continue
        elif key == "name" or not column:
            draft.notes.append(cell)
            draft.remarks.append(f"the {column or 'unnamed'} column is kept as notes.")
        elif key == "weapon":
            if len(cell) > LONGEST_CELL:
                raise BadFile(f"{where}: {column} takes at most {LONGEST_CELL:,} characters.")
            weapons += [" ".join(part.split()) for part in _NEXT_WEAPON.split(cell) if part.strip()]
        elif key == "scar":
            # Our own export dates each scar, by a clock that is not this campaign's.
            draft.values.append((column, re.sub(r", day [0-9]+(?:; |$)", "\n", cell)))
        elif key == "damage":
            damage = cell
        elif key in ("npc", "type", "side", "kind", "role") and cell.casefold() in _SIDES:
            draft.values.append(("npc", _SIDES[cell.casefold()]))
        elif key in ("npc", "hidden", "bestiary", "deprived") and cell.casefold() in {*_TICKS, "true", "yes"}:
            draft.values.append((column, True))
        elif key in vocabulary.scores:
            draft.values.append((column, _number(cell)))
        elif key != "deprived" or cell.casefold() not in ("false", "no"):
            draft.values.append((column, cell))
    if not draft.name:
        raise BadFile(f"{where} has no name.")
    _arm(draft, weapons, damage)
    return draft


def _number(cell: str) -> str:
    """Without the dress that a cell's format gave it: '6, 6,00 or 6.00E+00."""
    cell = re.sub(r",0{1,2}$", "", unicodedata.normalize("NFKC", cell).lstrip("'"))
    return f"{float(cell):g}" if re.fullmatch(r"[0-9](\.[0-9]{1,5})?E\+0[0-9]", cell) else cell


def _arm(draft: Draft, weapons: list[str], damage: str) -> None:
    """A damage column belongs to the first weapon that has no dice of its own."""
    armed = []
    for weapon in weapons:
        if weapon.casefold() == "none" or re.search(rf"(?i)^{DICE}|\( ?(?:[0-9{{]|d[0-9%])", weapon):
            armed.append(weapon)
        elif damage:
            armed.append(f"{weapon} ({damage})")
            damage = ""
        elif match := re.fullmatch(rf"(?i)(.*) ({DICE})", weapon):
            armed.append(f"{match[1]} ({match[2]})")
        else:
            draft.notes.append(weapon)
            draft.remarks.append("a weapon with no dice is kept as notes. Write it like sabre (d6).")
    draft.weapons = [*armed, *filter(None, [damage])] or None
