"""Restoring a campaign from its JSON export. Anyone may have edited that, so nothing in it is trusted."""

import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from msgspec import Raw, Struct, ValidationError, json

from sawbones import files, rulesets
from sawbones.campaign import Campaign
from sawbones.campaign.archive import MARK, VERSION, Archive, Step
from sawbones.campaign.campaign import begin, saved
from sawbones.campaign.entry import Change
from sawbones.campaign.store import Store
from sawbones.engine.names import folded
from sawbones.errors import BadFile, Invalid, Refused
from sawbones.importers.vetting import LARGEST_NUMBER, Vet
from sawbones.words import quoted

LARGEST_BACKUP = 1024 * files.MIB

_STEP = json.Decoder(Step)


class _Label(Struct):
    format: str
    version: int


def is_backup(text: str) -> bool:
    """Whether a text claims to be a whole campaign."""
    return bool(re.match(r"\ufeff?\s*\{", text) and re.search(rf'"format"\s*:\s*"{MARK}"', text))


def restore_text(text: str, path: str | os.PathLike[str] | None, name: str = "The export") -> Campaign:
    """Make a new campaign file from an export, or with no path one in memory. `name` is for messages."""
    files.require_size(len(text), name, LARGEST_BACKUP)
    if not is_backup(text):
        raise BadFile(f"{name} is not the JSON that `sawbones export` writes.")
    data = text.removeprefix("\N{BYTE ORDER MARK}").encode(errors="replace")
    with files.reading_json(data, name):
        if (version := json.decode(data, type=_Label).version) != VERSION:
            raise BadFile(
                f"{name} is in version {quoted(version)} of the format, and this Sawbones reads {VERSION}. "
                "Upgrade to restore it."
            )
        archive = json.decode(data, type=Archive)
    with ExitStack() as unless_done:
        with _blamed(name):
            ruleset = rulesets.named(archive.ruleset)
            vet = Vet(ruleset, archive.rules, archive.table)
            game = unless_done.enter_context(begin(ruleset, vet.state.rules, archive.seed))
        with game.store.transaction(write=True):
            game.store.put("table", json.encode(vet.state.table))
            _characters(archive.characters, vet, game.store, name)
            _log(archive.log, vet, game.store, name)
        unless_done.pop_all()
    return game if path is None else saved(game, path)


@contextmanager
def _blamed(where: str) -> Iterator[None]:
    try:
        yield
    except (Invalid, Refused, ValidationError) as error:
        raise BadFile(f"{where}: {str(error).rstrip('.')}.".replace("?.", "?")) from None


def _characters(characters: list[Raw], vet: Vet, store: Store, name: str) -> None:
    seen: set[int | str] = set()
    for number, raw in enumerate(characters, 1):
        with _blamed(f"{name}, character {number}"):
            character = vet.present(raw)
            keys: set[int | str] = {character.id, folded(character.name)}
            if clash := seen & keys:
                raise Invalid(f"another character also has the id or name {quoted(clash.pop())}")
            seen |= keys
            store.put(character.id, json.encode(character))


def _log(steps: list[Raw], vet: Vet, store: Store, name: str) -> None:
    requests: set[str] = set()
    for number, raw in enumerate(steps, 1):
        with _blamed(f"{name}, log entry {number}"):
            step = _STEP.decode(raw)
            entry = step.entry
            if entry.id != number:
                raise Invalid(f"its id is {quoted(entry.id)}, but entries count from 1 with no gaps")
            if (entry.status == "record") != (entry.target is not None and 0 < entry.target < number):
                raise Invalid("an undo or a redo has the status 'record' and an earlier entry as its target")
            numbers = [entry.at, *(n for event in entry.events for n in (event.at, *event.about))]
            if min(numbers) < 0 or max(numbers) > LARGEST_NUMBER:
                raise Invalid("a time or an id is out of range")
            if step.request is not None:
                if step.request in requests:
                    raise Invalid("an earlier entry has the same request")
                requests.add(step.request)
            # Undo and redo write these into the state, so they must be as sound as the state itself.
            changes = [
                Change(change.key, vet.past(change.key, change.before), vet.past(change.key, change.after))
                for change in step.changes
            ]
            store.append(entry, changes, step.request)
