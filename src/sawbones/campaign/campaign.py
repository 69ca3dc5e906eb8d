"""Issuing commands to a campaign, taking them back, and reading it."""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import Any, Self

from msgspec import Raw, json, to_builtins
from msgspec.structs import replace

from sawbones import rulesets
from sawbones.campaign.entry import Change, Entry
from sawbones.campaign.store import NULL, PAGE, Store
from sawbones.dice import Rolled, Roller, roll
from sawbones.engine import names, records
from sawbones.engine.command import Command, admitted
from sawbones.engine.play import AnyPlay, Play
from sawbones.engine.ruleset import DEAD, AnyRuleset
from sawbones.engine.state import AnyState, Character, Rules, State
from sawbones.engine.story import Event
from sawbones.errors import BadFile, Forbidden, Invalid, NeedDie, Refused, Stale
from sawbones.rulesets import house
from sawbones.words import quoted

SUFFIX = ".sawbones"
LARGEST_SEED = 2**63 - 1

FilePath = str | os.PathLike[str]


class Campaign:
    """A game in progress. Threads may share one, and other processes may have the same file open."""

    def __init__(self, store: Store) -> None:
        self.store = store
        with store.transaction():
            name = json.decode(store.value("ruleset"), type=str)
            self._seed = json.decode(store.value("seed"), type=int | None)
        if name not in rulesets.PACKAGES:
            raise BadFile(
                f"{store.name} plays the ruleset {quoted(name)}, which this Sawbones does not have."
            )
        self.ruleset: AnyRuleset = rulesets.named(name)
        self._random = Random()
        self._loaded: tuple[int, AnyState] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.store.close()

    # Reading

    def snapshot(self) -> tuple[int, AnyState]:
        """The version, and the state at that version. No rule is run and no old entry is read."""
        store, ruleset = self.store, self.ruleset
        with store.transaction():
            version = store.head()
            if self._loaded is None or self._loaded[0] != version:
                rules = json.decode(store.value("rules"), type=ruleset.rules)
                table = json.decode(store.value("table"), type=ruleset.table)
                characters = json.decode(store.characters(), type=tuple[ruleset.character, ...])  # type: ignore[name-defined]
                self._loaded = version, State(rules, table, characters)
            return self._loaded

    @property
    def state(self) -> AnyState:
        return self.snapshot()[1]

    @property
    def version(self) -> int:
        """The id of the newest log entry. It rises with every command, undo and redo."""
        with self.store.transaction():
            return self.store.head()

    def find(self, name: str) -> Character:
        """The character that a name, or the start of one, stands for."""
        return names.find(name, self.state.characters, self.dead)  # type: ignore[no-any-return]

    def dead(self, character: Character) -> bool:
        return self.ruleset.state(character) == DEAD

    def show(self, name: str | None = None) -> dict[str, Any]:
        """What `show --json` prints: one character, or the whole table. It is the GM's view."""
        with self.store.transaction():
            version, state = self.snapshot()
            if name is not None:
                return records.character(self.ruleset, state, self.find(name))
        return records.table(self.ruleset, state) | {"version": version}

    def report(self, entry: Entry) -> dict[str, Any]:
        """What a command prints with `--json`: the entry, and everyone in it as they are now."""
        with self.store.transaction():
            version, state = self.snapshot()
            changes = self.store.changes(entry.target or entry.id) if entry.id else []
        involved = {key for event in entry.events for key in event.about} | {change.key for change in changes}
        state_now = records.table(self.ruleset, state, [c for c in state.characters if c.id in involved])
        return entry.record() | state_now | {"version": version}

    def log(
        self, name: str | None = None, *, limit: int | None = 20, before: int | None = None
    ) -> list[Entry]:
        """The newest `limit` entries before the id `before`, oldest first, of all or of one character."""
        with self.store.transaction():
            whose = None if name is None else self._ever_called(name)
            return self.store.page(whose, 0, before, limit, newest=True)

    def history(self, name: str | None = None) -> Iterator[list[Entry]]:
        """The whole log, oldest first, in pages. Play can go on while it is read."""
        with self.store.transaction():
            whose, after, end = None if name is None else self._ever_called(name), 0, self.version + 1
        while page := self.store.page(whose, after, end, PAGE):
            yield page
            after = page[-1].id

    def _ever_called(self, name: str) -> int:
        """Like `find`, but those who were removed count too."""
        everyone, key = list(self.state.characters), names.folded(name)
        if any(c.name.casefold() == key and not c.bestiary for c in everyone):
            return self.find(name).id
        gone = set(range(1, self.store.last_character() + 1)) - {c.id for c in everyone}
        departed = {character.name.casefold(): character for character in self._as_they_left(gone)}
        for character in everyone:
            departed.pop(character.name.casefold(), None)
        return names.find(name, [*everyone, *departed.values()], lambda c: c.id in gone or self.dead(c)).id

    def _as_they_left(self, gone: Iterable[int]) -> Iterator[Character]:
        for removal in sorted(filter(None, set(map(self.store.last_mention, gone)))):
            for change in self.store.changes(removal):
                if bytes(change.after) == NULL != bytes(change.before):
                    yield json.decode(change.before, type=Character)

    def hidden(self, entries: Iterable[Entry]) -> set[int]:
        """The ids, of those whom these entries name, that are hidden now or were when they were removed."""
        named = {key for entry in entries for event in entry.events if event.public for key in event.about}
        with self.store.transaction():
            here = [character for character in self.state.characters if character.id in named]
            gone = self._as_they_left(named - {character.id for character in here})
            return {character.id for character in (*here, *gone) if character.hidden} & named

    def public(self, entry: Entry) -> str:
        """An entry's story as players may read it: no NPC's numbers, and no hidden NPC."""
        return "\n".join(event.text for event in entry.public(self.hidden([entry])))

    def undoable(self) -> Entry | None:
        with self.store.transaction():
            return next(iter(self.store.entries("WHERE status = 'done' ORDER BY id DESC LIMIT 1")), None)

    def redoable(self) -> Entry | None:
        with self.store.transaction():
            return next(iter(self.store.entries("WHERE status = 'undone' ORDER BY id LIMIT 1")), None)

    # Changing

    def do(
        self,
        command: Command,
        *,
        rolls: Sequence[int] = (),
        ask: bool = False,
        yes: bool | Collection[str] = False,
        player: str | int | None = None,
        request: str | None = None,
        dry_run: bool = False,
    ) -> Entry:
        """Carry out a command as one logged, undoable step.

        `rolls` are the faces of real dice. Further dice are rolled or, with `ask`, raise `NeedDie`.
        `yes` lets passing time kill: anyone, or only those whom it names.
        `player` is the character, by name or id, of the player who asks.
        A `request` that was already carried out returns its entry, and does nothing more.
        `dry_run` tells what would happen, and keeps none of it.
        """
        store, keep = self.store, not (dry_run or command.only_asks())
        with store.transaction(write=keep):
            version, state = self.snapshot()
            dice = Roller(None if ask else self._dice(version + 1), rolls)
            actor = self.player(player).id if isinstance(player, str) else player
            play = Play(
                self.ruleset, state, dice, dice.rolls, yes=yes, player=actor, last_id=store.last_character()
            )
            command = admitted(play, command)
            if repeated := self.repeated(request, actor):
                return _the_same(repeated, str(command))
            try:
                command.apply(play)
            except NeedDie as die:
                told = (event.text if actor is None else event.public for event in play.events)
                die.story = tuple(filter(None, told))
                die.rolled = Rolled(roll(f"d{die.sides}", self._dice(version + 1, len(rolls))))
                raise
            dice.finish()
            arguments = {} if command.universal else to_builtins(command)
            entry = Entry(
                0,
                state.table.now,
                command.words,
                str(command),
                arguments,
                tuple(dice.rolls),
                tuple(play.events),
            ).plain()
            if not keep:
                return entry
            entry, changes = replace(entry, id=version + 1), list(_changes(state, play))
            for change in changes:
                store.put(change.key, bytes(change.after))
            store.drop_undone()
            store.append(entry, changes, _key(request, actor))
        self._loaded = entry.id, play.state
        return entry

    def player(self, name: str) -> Character:
        """A player's character. Only the whole name will do, since it gives the right to act as them."""
        key = names.folded(name)
        for character in self.state.characters:
            if not character.npc and character.name.casefold() == key:
                return character  # type: ignore[no-any-return]
        raise Forbidden(f"No player character is called {quoted(name)}. The GM can `add` or `rename` one.")

    def _dice(self, *place: int) -> Random:
        """A seed and the entry's id give the dice, so a command after an undo gets fresh ones."""
        return self._random if self._seed is None else Random(":".join(map(str, (self._seed, *place))))

    def undo(self, *, expect: int | None = None, request: str | None = None) -> Entry:
        """Take back the newest step that stands. Given `expect`, only if that is still the `version`."""
        return self._step("undo", expect, request)

    def redo(self, *, expect: int | None = None, request: str | None = None) -> Entry:
        """Restore the step last undone, with the very dice that it had."""
        return self._step("redo", expect, request)

    def _step(self, verb: str, expect: int | None, request: str | None) -> Entry:
        store, back = self.store, verb == "undo"
        with store.transaction(write=True):
            if repeated := self.repeated(request):
                return _the_same(repeated, verb)
            version = store.head()
            if expect is not None and expect != version:
                raise Stale(
                    f"Something else has happened since you looked. Check the log, then {verb} again."
                )
            target = self.undoable() if back else self.redoable()
            if target is None:
                raise Refused(f"There is nothing to {verb}.")
            for change in store.changes(target.id):
                store.put(change.key, bytes(change.before if back else change.after))
            store.mark(target.id, "undone" if back else "done")
            now = json.decode(store.value("table"), type=self.ruleset.table).now
            text = f"{'Undid' if back else 'Redid'} step {target.id}, `{target.title}`:"
            heading = Event(verb, now, text, "The GM takes this back:" if back else "The GM restores this:")
            retold = (
                replace(event, kind="undone", tone="hint", facts={}) if back else event
                for event in target.events
                if event.tone != "hint"
            )
            entry = Entry(version + 1, now, verb, verb, {}, (), (heading, *retold), "record", target.id)
            store.append(entry, (), _key(request, None))
        return entry

    def repeated(self, request: str | None, player: int | None = None) -> Entry | None:
        """The entry that a request of the GM's, or of the player with this id, has already made."""
        if not request:
            return None
        with self.store.transaction():
            return next(iter(self.store.entries("WHERE request = ?", _key(request, player))), None)


def _key(request: str | None, player: int | None) -> str | None:
    """Each player has keys of their own, so nobody can read or block another's step by its key."""
    return f"{player or ''}:{request}" if request else None


def _the_same(entry: Entry, title: str) -> Entry:
    if entry.title != title:
        raise Stale("That request has already been used for another command. Send this one afresh.")
    return entry


def _changes(before: AnyState, play: AnyPlay) -> Iterator[Change]:
    rows: list[tuple[int | str, object, object]] = [
        ("rules", before.rules, play.rules),
        ("table", before.table, play.table),
    ]
    old = {character.id: character for character in before.characters if character.id in play.touched}
    rows += [(key, old.get(key), play.characters.get(key)) for key in sorted(play.touched)]
    return (Change(key, Raw(json.encode(a)), Raw(json.encode(b))) for key, a, b in rows if a != b)


def begin(ruleset: AnyRuleset, rules: Rules, seed: int | None = None) -> Campaign:
    """A campaign in memory, on day 1."""
    if seed is not None and (type(seed) is not int or not 0 <= seed <= LARGEST_SEED):
        raise Invalid(f"A seed is a whole number from 0 to {LARGEST_SEED}, not {quoted(seed)}.")
    store = Store.in_memory()
    with store.transaction(write=True):
        for key, value in {
            "ruleset": ruleset.name,
            "seed": seed,
            "rules": rules,
            "table": ruleset.table(),
        }.items():
            store.put(key, json.encode(value))
    return Campaign(store)


def saved(campaign: Campaign, path: FilePath) -> Campaign:
    """Move a campaign from memory into a new file."""
    with campaign:
        campaign.store.save_as(os.fspath(path))
    return open_campaign(path)


def new(
    rules: FilePath,
    path: FilePath | None = None,
    *,
    seed: int | None = None,
    settings: Mapping[str, Any] | None = None,
) -> Campaign:
    """Start a campaign under a ruleset or a house-rules file: in a new file, or with no path in memory."""
    campaign = begin(*house.load(rules, settings), seed)
    return campaign if path is None else saved(campaign, path)


def open_campaign(path: FilePath) -> Campaign:
    """Open a campaign file."""
    store = Store.open(os.fspath(path))
    try:
        return Campaign(store)
    except BadFile:
        store.close()
        raise
