"""The text files that users bring and take away: their limits of size and nesting, and their pitfalls."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO

from sawbones.errors import BadFile

KIB = 1024
MIB = 1024 * KIB
LARGEST_TOML = 256 * KIB
DEEPEST = 32
SAVE_AS_UTF8 = "Save it again with UTF-8 as its encoding (in Excel, as CSV UTF-8)."


@contextmanager
def opened(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    try:
        with open(path, "rb") as file:
            yield file
    except OSError as error:
        raise BadFile(f"Cannot read {os.fspath(path)}: {error.strerror}.") from None


def text(path: str | os.PathLike[str], largest: int) -> str:
    with opened(path) as file:
        return decoded(file.read(largest + 1), os.fspath(path), largest)


def require_size(size: int, name: str, largest: int) -> None:
    if size > largest:
        limit = f"{largest // MIB:,} MiB" if largest >= MIB else f"{largest // KIB:,} KiB"
        raise BadFile(f"{name} is too large: the limit for such a file is {limit}.")


def decoded(data: bytes | bytearray, name: str, largest: int) -> str:
    require_size(len(data), name, largest)
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise BadFile(f"{name} is not UTF-8 text, at line {line:,}. {SAVE_AS_UTF8}") from None


def _too_deep(name: str) -> BadFile:
    return BadFile(f"{name} is nested too deeply: the limit is {DEEPEST} levels.")


def toml(text: str, name: str) -> dict[str, Any]:
    import tomllib  # play never reads TOML, so it does not pay for the import

    # tomllib takes quadratic time over a key of many dots, so it must not see one.
    if re.search(rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{DEEPEST}}}""", text):
        raise _too_deep(name)
    try:
        document = tomllib.loads(text.removeprefix("\N{BYTE ORDER MARK}"))
    except ValueError as error:
        curly = re.search("[\u2018\u2019\u201c\u201d]", text)
        raise BadFile(
            f"{name} is not valid TOML: {error}.{' Quotation marks must be straight.' if curly else ''}"
        ) from None
    except RecursionError:
        raise _too_deep(name) from None
    level: list[Any] = [document]
    for _ in range(DEEPEST):
        inside = (item for value in level for item in (value.values() if isinstance(value, dict) else value))
        level = [item for item in inside if isinstance(item, dict | list)]
    if level:
        raise _too_deep(name)
    return document


@contextmanager
def reading_json(data: bytes, name: str) -> Iterator[None]:
    """Refuses JSON that is nested too deeply, and explains a failure to decode it."""
    from msgspec import DecodeError, ValidationError

    # Only quotation marks and brackets are kept. Each round then takes away the innermost level.
    marks = data.replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = marks.translate(bytes.maketrans(b"{}", b"[]"), bytes(set(range(256)) - set(b'"[]{}')))
    marks = re.sub(b'"[^"]*+"?', b"", marks.replace(b'""', b""))
    for _ in range(DEEPEST):
        marks = marks.replace(b"[]", b"")
    if b"[]" in marks or marks.count(b"[") > DEEPEST:
        raise _too_deep(name)
    try:
        yield
    except ValidationError as error:
        raise BadFile(f"{name}: {error}.") from None
    except DecodeError as error:
        byte = re.search(r"\(byte ([0-9]+)\)", str(error))
        line = data.count(b"\n", 0, int(byte[1]) if byte else None) + 1
        raise BadFile(f"{name} is not valid JSON, at line {line:,}: {error}.") from None


_FORMULA = r"'*\s*[-=+@\uff0d\uff1d\uff0b\uff20]"


def guarded(cell: str) -> str:
    """A cell that no spreadsheet will run as a formula."""
    return f"'{cell}" if re.match(_FORMULA, cell) else cell


def unguarded(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and re.match(_FORMULA, cell) else cell
