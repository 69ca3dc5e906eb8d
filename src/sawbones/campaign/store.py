"""The campaign file: SQLite, holding the present state and the log. It knows no rules."""

import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from threading import RLock
from typing import Any

from msgspec import DecodeError, json
from msgspec.structs import replace

from sawbones.campaign.entry import Change, Entry, Status
from sawbones.errors import BadFile, Refused

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"SawB")
BUSY_SECONDS = 30
NULL = b"null"
PAGE = 250
"""Log entries read at once by whatever reads them all."""

_SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE state (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE characters (id INTEGER PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE log (
    id INTEGER PRIMARY KEY, status TEXT NOT NULL, request TEXT, entry TEXT NOT NULL, changes TEXT NOT NULL
);
CREATE INDEX log_by_status ON log (status, id);
CREATE UNIQUE INDEX log_by_request ON log (request) WHERE request IS NOT NULL;
CREATE TABLE mentions (character INTEGER, entry INTEGER, PRIMARY KEY (character, entry)) WITHOUT ROWID;
CREATE TABLE links (role INTEGER PRIMARY KEY, token TEXT NOT NULL);
"""
_TROUBLES = {
    "SQLITE_BUSY": "is held by another program, which did not let go in time. Try again",
    "SQLITE_CANTOPEN": "cannot be opened or written. Check the permissions of the file and its folder",
    "SQLITE_FULL": "cannot grow: the disk is full. Free some space, and try again",
    "SQLITE_IOERR": "cannot be read or written: the disk failed or is full",
    "SQLITE_NOTADB": "is not a Sawbones campaign",
    "SQLITE_READONLY": "is read-only, or has been moved. Copy it to a place that you can write to",
}
_ENTRY = json.Decoder(Entry)
_CHANGES = json.Decoder(list[Change])


class Store:
    def __init__(self, db: sqlite3.Connection, name: str) -> None:
        self.db, self.name = db, name
        self._lock = RLock()

    @classmethod
    def _connect(cls, database: str, name: str) -> "Store":
        with _explained(name):
            db = sqlite3.connect(
                database, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
            )
            try:
                # The default rollback journal stays: with WAL, a copy of the file can miss recent commands.
                db.execute("PRAGMA synchronous = EXTRA")
            except sqlite3.Error:
                db.close()
                raise
        return cls(db, name)

    @classmethod
    def in_memory(cls) -> "Store":
        store = cls._connect(":memory:", "The campaign")
        store.db.executescript(_SCHEMA)
        return store

    @classmethod
    def open(cls, path: str) -> "Store":
        if not os.path.isfile(path):
            raise BadFile(f"There is no campaign file {path}. Make one with `sawbones new`.")
        store = cls._connect(os.path.realpath(path), path)
        try:
            with store.transaction():
                if store.one("PRAGMA application_id") != APPLICATION_ID:
                    raise BadFile(f"{path} is not a Sawbones campaign.")
                if (version := store.one("PRAGMA user_version")) > FORMAT:
                    raise BadFile(f"{path} is from a newer Sawbones (format {version}). Upgrade to open it.")
                # SQLite notices a missing page, but reads the missing end of the last one as zeros.
                if os.path.getsize(path) % store.one("PRAGMA page_size"):
                    raise BadFile(f"{path} is damaged (it has been cut short). Go back to a copy of it.")
        except BadFile:
            store.close()
            raise
        return store

    def save_as(self, path: str) -> None:
        """Write a copy as a new file, which appears whole or not at all and never replaces another."""
        import tempfile  # play never creates a file, so it does not pay for the import

        taken = Refused(f"{path} already exists. Choose another name, or delete that file first.")
        if os.path.lexists(path):
            raise taken
        if os.path.lexists(journal := f"{path}-journal"):
            # SQLite would roll that other campaign's pages back into the new file.
            raise Refused(f"{journal} is left from an earlier campaign. Delete it, or choose another name.")
        try:
            handle, draft = tempfile.mkstemp(".draft", ".sawbones-", os.path.dirname(path) or ".")
            os.close(handle)
            try:
                with _explained(path), closing(sqlite3.connect(draft)) as copy:
                    self.db.backup(copy)
                try:
                    os.link(draft, path)
                except OSError:
                    # A FAT drive has no links, so there the check and the rename are two steps.
                    if os.path.lexists(path):
                        raise taken from None
                    os.rename(draft, path)
            finally:
                with suppress(FileNotFoundError):
                    os.unlink(draft)
        except OSError as error:
            raise BadFile(f"Cannot create {path}: {error.strerror}.") from None

    def close(self) -> None:
        with self._lock:
            self.db.close()

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[None]:
        """One snapshot, or one all-or-nothing change. Writers queue before they read."""
        with self._lock, _explained(self.name):
            if self.db.in_transaction:
                yield
                return
            self.db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            try:
                yield
                self.db.execute("COMMIT")
            finally:
                self.db.rollback()

    def one(self, query: str, *values: object) -> Any:
        row = self.db.execute(query, values).fetchone()
        return row[0] if row else None

    # State

    def value(self, key: str) -> str:
        """The JSON under 'ruleset', 'seed', 'rules' or 'table'."""
        return str(self.one("SELECT value FROM state WHERE key = ?", key))

    def characters(self) -> str:
        """All of them, as one JSON array."""
        rows = self.db.execute("SELECT value FROM characters ORDER BY id")
        return f"[{','.join(str(row[0]) for row in rows)}]"

    def put(self, key: int | str, value: bytes) -> None:
        if isinstance(key, str):
            self.db.execute("REPLACE INTO state VALUES (?, ?)", (key, value.decode()))
        elif value == NULL:
            self.db.execute("DELETE FROM characters WHERE id = ?", (key,))
        else:
            self.db.execute("REPLACE INTO characters VALUES (?, ?)", (key, value.decode()))

    def last_character(self) -> int:
        """The highest id ever given. None is given twice, so a log line or a link never changes owner."""
        return self.one("SELECT max(character) FROM mentions") or 0

    # The log

    def head(self) -> int:
        return self.one("SELECT max(id) FROM log") or 0

    def append(self, entry: Entry, changes: Sequence[Change], request: str | None) -> None:
        row = entry.id, entry.status, request, json.encode(entry).decode(), json.encode(changes).decode()
        self.db.execute("INSERT INTO log VALUES (?, ?, ?, ?, ?)", row)
        mentioned = {key for event in entry.events for key in event.about}
        mentioned.update(change.key for change in changes if isinstance(change.key, int))
        self.db.executemany("INSERT INTO mentions VALUES (?, ?)", ((key, entry.id) for key in mentioned))

    def entries(self, where: str, *values: object) -> list[Entry]:
        return list(_decoded(self.db.execute(f"SELECT status, entry FROM log {where}", values)))

    def page(
        self, character: int | None, after: int, before: int | None, limit: int | None, newest: bool = False
    ) -> list[Entry]:
        """The oldest or `newest` entries between two ids, oldest first, of all or of one character."""
        ids = (
            "id FROM log WHERE" if character is None else "entry AS id FROM mentions WHERE character = ? AND"
        )
        chosen = f"SELECT {ids} id > ? AND id < ? ORDER BY id {'DESC' if newest else ''} LIMIT ?"
        with self.transaction():
            bounds = after, self.head() + 1 if before is None else before, -1 if limit is None else limit
            whose = () if character is None else (character,)
            return self.entries(f"WHERE id IN ({chosen}) ORDER BY id", *whose, *bounds)

    def changes(self, entry: int) -> list[Change]:
        return _CHANGES.decode(str(self.one("SELECT changes FROM log WHERE id = ?", entry)))

    def last_mention(self, character: int) -> int | None:
        """The newest step that stands and has to do with a character."""
        theirs = "FROM mentions JOIN log ON id = mentions.entry WHERE character = ? AND status = 'done'"
        return self.one(f"SELECT id {theirs} ORDER BY mentions.entry DESC LIMIT 1", character)  # type: ignore[no-any-return]

    def mark(self, entry: int, status: Status) -> None:
        self.db.execute("UPDATE log SET status = ? WHERE id = ?", (status, entry))

    def drop_undone(self) -> None:
        self.db.execute("UPDATE log SET status = 'dropped' WHERE status = 'undone'")


def _decoded(rows: Iterable[tuple[Status, str]]) -> Iterator[Entry]:
    return (replace(_ENTRY.decode(str(entry)), status=status) for status, entry in rows)


@contextmanager
def _explained(name: str) -> Iterator[None]:
    try:
        yield
    except sqlite3.ProgrammingError as error:
        raise BadFile(f"{name} cannot be used: {error}") from None
    except (sqlite3.Error, DecodeError, UnicodeDecodeError) as error:
        code = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
        trouble = _TROUBLES.get(code, f"is damaged ({error}). Go back to a copy of it")
        raise BadFile(f"{name} {trouble}.") from None
