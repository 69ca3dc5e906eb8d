"""Telling what kind of file a text is, and importing several as one step."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import PurePath
from typing import BinaryIO

from sawbones import files
from sawbones.campaign import Campaign
from sawbones.engine.command import LONGEST_NAME
from sawbones.engine.fields import UNPRINTABLE
from sawbones.errors import BadFile
from sawbones.importers import bestiary, kettlewright, spreadsheet
from sawbones.importers.backup import LARGEST_BACKUP, is_backup
from sawbones.importers.draft import Reading, Vocabulary
from sawbones.importers.joining import Import, NothingNew
from sawbones.importers.report import Report
from sawbones.words import listed

LARGEST = 4 * files.MIB
"""Bytes in one file of characters."""
MOST_LINES = 200_000

_JSON = r"\s*+(?:\[\s*+)*+\{\s*+[\"}]|\s*+\[\s*+\[\s*+\["


def read(file: BinaryIO, name: str) -> str:
    """The text of a file to import or restore. Only JSON may be as large as a whole campaign."""
    data = bytearray(file.read(LARGEST + 1))
    largest = LARGEST_BACKUP if re.match(_JSON, data[:200].decode("utf-8-sig", "ignore")) else LARGEST
    with suppress(OSError):
        files.require_size(os.fstat(file.fileno()).st_size, name, largest)
    while len(data) <= largest and (more := file.read(LARGEST)):
        data += more
    if data.startswith(b"PK\3\4"):
        raise BadFile(f"{name} is a workbook or a zip file. Save the sheet as CSV (UTF-8), and import that.")
    return files.decoded(data, name, largest)


def import_texts(
    game: Campaign,
    texts: Iterable[tuple[str, str]],
    dry_run: bool = False,
    npc: bool = False,
    request: str | None = None,
    skip_taken: bool = False,
) -> Report:
    """Import the characters in each (file name, text), all as one undoable step or not at all.

    `npc` makes NPCs of those that a CSV or Kettlewright file would add to the party. A name that is taken
    refuses the import or, with `skip_taken`, leaves that character out. `request` is as for `Campaign.do`.
    """
    vocabulary, reading, names, empty = Vocabulary(game.ruleset), Reading(), [], []
    for path, text in texts:
        source = UNPRINTABLE.sub("", path) or "pasted text"
        names.append(PurePath(source).name)
        found = len(reading.drafts)
        _read(text, source, vocabulary, reading)
        if len(reading.drafts) == found:
            empty.append(source)
    # A folder of Markdown often has an index among its creatures.
    wrong = [source for source in empty if not reading.drafts or not source.lower().endswith(".md")]
    if wrong or not names:
        example = ", ".join(["name", *vocabulary.scores[:4]])
        raise BadFile(
            f"Found no characters in {listed(wrong, 'or', most=4) or 'an empty list of files'}. "
            'Sawbones reads stat lines such as "Wolf: 4 HP, 12 STR, bite (d6)", '
            f'CSV under a header such as "{example}", and Kettlewright\'s JSON.'
        )
    reading.remarks += ((source, "left out, since it has no stat line.") for source in empty)
    added: dict[str, list[str]] = {"party": [], "foes": [], "bestiary": []}
    title = f"import {listed(names, most=4)}"
    command = Import(title, reading.drafts, npc, skip_taken, added, reading.remarks)
    entry = None
    with suppress(NothingNew):
        entry = game.do(command, dry_run=dry_run, request=request)
    remarks: dict[str, list[str]] = {}
    for about, remark in command.remarks:
        remarks.setdefault(remark, []).append(about)
    return Report(added, remarks, dry_run, None if dry_run else entry)


def _read(text: str, source: str, vocabulary: Vocabulary, reading: Reading) -> None:
    if is_backup(text):
        raise BadFile(
            f"{source} is a whole campaign, which restores only by itself and into a new file: "
            "`sawbones import FILE -c NEW.sawbones`."
        )
    files.require_size(len(text), source, LARGEST)
    text = text.removeprefix("\N{BYTE ORDER MARK}").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        raise BadFile(f"{source} holds NUL bytes, so it is not plain text. {files.SAVE_AS_UTF8}")
    if text.count("\n") > MOST_LINES:
        raise BadFile(f"{source} is too long: the limit is {MOST_LINES:,} lines.")
    path = PurePath(source)
    stem = (path.suffix and " ".join(path.stem.replace("_", " ").split())[: LONGEST_NAME - 6]) or "Unnamed"
    if not text.strip():
        return
    if path.suffix.lower() == ".toml":
        raise BadFile(f"{source} is not for `import`. House rules come in with `rules use`.")
    if re.match(_JSON, text) or path.suffix.lower() == ".json":
        kettlewright.read(text, source, stem, reading)
    elif header := spreadsheet.find_header(text, vocabulary):
        spreadsheet.read(text, source, header, vocabulary, reading)
    else:
        found, remarked = len(reading.drafts), len(reading.remarks)
        bestiary.read(text, source, stem, vocabulary, reading)
        if len(reading.drafts) > found:
            return
        # A Markdown table is a list of characters only where there are no stat lines for it to stand between.
        if header := spreadsheet.find_header(text, vocabulary, markdown=True):
            del reading.remarks[remarked:]
            text = "\n".join(map(bestiary.plain, text.split("\n")))
            spreadsheet.read(text, source, header, vocabulary, reading)
        elif path.suffix.lower() in (".csv", ".tsv"):
            raise BadFile(
                f"{source} has no header in its first {spreadsheet.LAST_HEADER_LINE} lines. "
                f"That needs a name column, and one for a score such as {vocabulary.scores[0]}."
            )
