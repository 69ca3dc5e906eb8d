"""Getting a campaign out: as a backup, a spreadsheet or a chronicle."""

import os
from collections.abc import Callable, Iterator
from functools import partial

from msgspec import Struct

from sawbones import files
from sawbones.campaign import Campaign
from sawbones.errors import BadFile, Refused
from sawbones.exporters import backup, chronicle, spreadsheet

__all__ = ["FORMATS", "Format"]


class Format(Struct, frozen=True):
    label: str
    suffix: str
    media_type: str
    write: Callable[[Campaign], Iterator[str]]
    """The text, piece by piece. The campaign is free for others to play between pieces."""

    def save(self, game: Campaign, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Write a file that appears whole or not at all."""
        name = os.fspath(path)
        if os.path.lexists(name):
            if not os.path.isfile(name) or _is_database(name):
                raise Refused(f"{name} is a campaign, or not an ordinary file. Choose another name.")
            if not overwrite:
                raise Refused(f"{name} already exists. Choose another name, or add --force to replace it.")
        draft = os.path.join(os.path.dirname(name), f".sawbones-{os.urandom(6).hex()}.draft")
        try:
            with open(draft, "x", encoding="utf-8", newline="") as file:
                file.writelines(self.write(game))
                file.flush()
                os.fsync(file.fileno())
            os.replace(draft, name)
        except OSError as error:
            raise BadFile(f"Cannot write {name}: {error.strerror}.") from None
        finally:
            if os.path.exists(draft):
                os.unlink(draft)


def _is_database(path: str) -> bool:
    with files.opened(path) as file:
        return file.read(16) == b"SQLite format 3\0"


FORMATS = {
    "json": Format("The whole campaign (JSON)", ".json", "application/json", backup.write),
    "csv": Format("The party (CSV)", ".csv", "text/csv", spreadsheet.write),
    "markdown": Format("The GM's chronicle", ".md", "text/markdown", partial(chronicle.write, players=False)),
    "markdown-players": Format(
        "The players' chronicle", ".md", "text/markdown", partial(chronicle.write, players=True)
    ),
}
