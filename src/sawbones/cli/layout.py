"""Fitting coloured text to a terminal."""

import os
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TextIO
from unicodedata import combining, east_asian_width

import click

NARROWEST = 30
# The dice in brackets stay on one line if they can.
_PIECE = re.compile(r"( *)((?:\x1b\[\d+m)*\[[^\]]{1,70}\]\S*|[^ ]+)")


@lru_cache(maxsize=1024)
def width(text: str) -> int:
    """The columns that a text takes up."""
    text = click.unstyle(text)
    if text.isascii():
        return len(text)
    return sum(0 if combining(c) else 2 if east_asian_width(c) in "WF" else 1 for c in text)


def padded(text: str, columns: int) -> str:
    return text + " " * (columns - width(text))


def wrapped(line: str, columns: int) -> Iterator[str]:
    """Break between words. What runs over is indented, so that each item still begins a line."""
    indent = " " * min(len(line) - len(line.lstrip(" ")) + 2, columns // 2)
    row = ""
    for gap, piece in _PIECE.findall(line):
        if row and width(row + gap + piece) > columns:
            yield row
            row, gap = indent, ""
        row += gap + piece
    yield row


def fitted(lines: Iterable[str], stream: TextIO | None) -> Iterable[str]:
    """Wrapped for a terminal. A pipe gets whole lines, and so does a command that is there to be copied."""
    columns = os.get_terminal_size(stream.fileno()).columns if stream and stream.isatty() else 0
    if columns < NARROWEST:
        return lines
    return (
        row
        for line in "\n".join(lines).split("\n")
        for row in ([line] if width(line) <= columns or _is_command(line) else wrapped(line, columns))
    )


def _is_command(line: str) -> bool:
    return bool(re.match(r"[ $]*(\S*/)?sawbones ", click.unstyle(line)))
