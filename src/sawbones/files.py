"""Reading the text files that users bring."""

import os
from typing import Any

from sawbones.errors import BadFile

LARGEST_TOML = 256 * 1024


def text(path: str | os.PathLike[str], largest: int) -> str:
    try:
        with open(path, "rb") as file:
            return decoded(file.read(largest + 1), os.fspath(path), largest)
    except OSError as error:
        raise BadFile(f"Cannot read {os.fspath(path)}: {error.strerror}.") from None


def decoded(data: bytes, name: str, largest: int) -> str:
    if len(data) > largest:
        raise BadFile(f"{name} is too large: the limit for such a file is {largest // 1024:,} KiB.")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise BadFile(f"{name} is not UTF-8 text. Save it again with UTF-8 as its encoding.") from None


def toml(text: str, name: str) -> dict[str, Any]:
    import tomllib  # play never reads TOML, so it does not pay for the import

    try:
        return tomllib.loads(text)
    except ValueError as error:
        raise BadFile(f"{name} is not valid TOML: {error}.") from None
    except RecursionError:
        raise BadFile(f"{name} is nested too deeply to be one of our files.") from None
