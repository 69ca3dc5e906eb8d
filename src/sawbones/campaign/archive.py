"""A whole campaign as one JSON document. Field names are the exported format; links are never part of it."""

from collections.abc import Iterator
from typing import Any

from msgspec import Raw, Struct, json
from msgspec.structs import replace

from sawbones.campaign.campaign import Campaign
from sawbones.campaign.entry import Change, Entry
from sawbones.campaign.store import PAGE

MARK = "sawbones-campaign"
VERSION = 1

_ENTRY = json.Decoder(Entry)
_CHANGES = json.Decoder(list[Change])


class Step(Struct, forbid_unknown_fields=True, omit_defaults=True):
    entry: Entry
    changes: list[Change]
    request: str | None = None


class Archive(Struct, forbid_unknown_fields=True):
    """What is raw takes its shape from the ruleset, or is too long to decode all at once."""

    format: str
    version: int
    ruleset: str
    seed: int | None
    rules: Raw
    table: Raw
    characters: list[Raw]
    log: list[Raw]


class Moment:
    """A campaign as it stood at one instant, to be read at any pace while play goes on."""

    def __init__(self, game: Campaign) -> None:
        self._store = store = game.store
        with store.transaction():
            self.version, self.state = game.snapshot()
            self.seed = json.decode(store.value("seed"))
            # An entry's status is all that can change later.
            self._taken_back: dict[int, Any] = dict(
                store.db.execute("SELECT id, status FROM log WHERE status IN ('undone', 'dropped')")
            )

    def pages(self) -> Iterator[list[Step]]:
        """The log, oldest first. The file is held while a page is read, and never between pages."""
        query = "SELECT entry, changes, request FROM log WHERE id > ? AND id <= ? ORDER BY id"
        for start in range(0, self.version, PAGE):
            with self._store.transaction():
                rows = self._store.db.execute(query, (start, min(start + PAGE, self.version)))
                page = [Step(self._entry(text), _CHANGES.decode(changes), key) for text, changes, key in rows]
            yield page

    def _entry(self, text: str) -> Entry:
        entry = _ENTRY.decode(text)
        status = "record" if entry.target else self._taken_back.get(entry.id, "done")
        return entry if entry.status == status else replace(entry, status=status)
