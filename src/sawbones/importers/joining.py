"""Turning drafts into a ruleset's own commands, so that an import obeys every rule that `add` does."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from sawbones.engine import wording
from sawbones.engine.command import Command, perform
from sawbones.engine.fields import MOST_ITEMS, Slot, read
from sawbones.engine.names import folded
from sawbones.engine.play import AnyPlay
from sawbones.engine.state import Character
from sawbones.engine.story import line
from sawbones.errors import BadFile, Invalid, Refused
from sawbones.importers.draft import Draft, Vocabulary
from sawbones.importers.report import arrivals
from sawbones.words import listed, quoted

_UNNAMED_NEED = "food"


@line()
def party_grew(newcomers: list[Character]) -> str:
    return f"New to the party: {listed((character.name for character in newcomers), most=12)}."


class Import(Command):
    """Every draft joins, or none does. `added` and `remarks` are filled in as they do."""

    title: str
    drafts: list[Draft]
    npc: bool
    skip_taken: bool
    added: dict[str, list[str]]
    remarks: list[tuple[str, str]]

    words = "import"
    universal = True

    def checked(self) -> "Import":
        return self

    def __str__(self) -> str:
        return self.title

    def apply(self, play: AnyPlay) -> None:
        vocabulary, before = Vocabulary(play.ruleset), len(play.characters)
        for draft in self._named(play):
            try:
                for command in _commands(draft, vocabulary, self.npc):
                    perform(play, command)
            except (Invalid, Refused) as error:
                raise BadFile(f"{draft.where}, {quoted(draft.name)}: {error}") from None
            play.events.clear()
            self.remarks += ((draft.name, remark) for remark in dict.fromkeys(draft.remarks))
        newcomers = list(play.characters.values())[before:]
        for each in newcomers:
            self.added["bestiary" if each.bestiary else "foes" if each.npc else "party"].append(each.name)
        if party := [each for each in newcomers if not each.npc]:
            play.tell(party_grew, newcomers=party)
        for text in arrivals(self.added | {"party": []}):
            play.tell(wording.summary, text=f"Imported {text}")
        if not newcomers:
            raise NothingNew

    def _named(self, play: AnyPlay) -> list[Draft]:
        """The drafts that are to join, each under a name that nobody has."""
        seen: dict[str, Draft] = {}
        taken, numbers = [], dict[str, int]()
        for draft in sorted(self.drafts, key=lambda draft: draft.unnamed):
            stem = draft.name
            while draft.unnamed and (folded(draft.name) in seen or play.called(draft.name)):
                numbers[stem] = numbers.get(stem, 1) + 1
                draft.name = f"{stem} {numbers[stem]}"
            first = seen.setdefault(folded(draft.name), draft)
            if first is not draft and not self.skip_taken:
                raise BadFile(
                    f"{quoted(draft.name)} is there twice, at {first.where} and at {draft.where}. "
                    "Give each its own name."
                )
            if first is not draft or play.called(draft.name):
                taken.append(draft)
        if taken and not self.skip_taken:
            raise NameTaken(
                f"{taken[0].where}: the campaign already has {listed((d.name for d in taken), most=8)}, "
                "so nothing was imported. Rename them, in the file or with `rename`."
            )
        self.remarks += ((draft.name, "left out, since the name is taken.") for draft in taken)
        skipped = set(map(id, taken))
        return [draft for draft in self.drafts if id(draft) not in skipped]


class NameTaken(Refused):
    """A file holds a name that the campaign already has."""


class NothingNew(Exception):
    """Every draft was skipped, so the log should gain no step."""


def _commands(draft: Draft, vocabulary: Vocabulary, npc: bool) -> Iterator[Command]:
    ruleset, edit = vocabulary.ruleset, vocabulary.edit
    given = _placed(draft, vocabulary)
    scars = [scar for scar in str(given.pop("scar", "")).splitlines() if scar.strip()]
    if len(scars) > MOST_ITEMS:
        raise Invalid(f"an import takes at most {MOST_ITEMS} scars for each character.")
    deprived = given.pop("deprived", False)
    add: dict[str, Any] = {"name": draft.name, "npc": npc, "bestiary": draft.bestiary}
    changes = {key: value for key, value in given.items() if key in vocabulary.edits and key != "notes"}
    add |= {key: value for key, value in given.items() if key in vocabulary.adds}
    for key in vocabulary.adds:
        changes.pop(key, None)
        changes.pop(f"max_{key}", None)
    for key in vocabulary.scores:
        current, add[key] = _score(vocabulary.adds[key], given.get(key), given.get(f"max_{key}"))
        if current == add[key]:
            continue
        if f"max_{key}" in vocabulary.edits and current >= vocabulary.edits[key].field.low:
            changes[key] = current
        else:
            draft.remarks.append(f"{key} starts at its maximum, since it cannot be {current} here.")
    if draft.weapons is not None:
        add["weapon"] = draft.weapons or ["none"]
    notes = "\n".join([str(given.get("notes", "")), *draft.notes]).strip()
    if len(notes) > (longest := vocabulary.adds["notes"].field.longest):
        draft.remarks.append(f"notes past the first {longest:,} characters were left out.")
    joining = read(ruleset.add, add | {"notes": notes[:longest]})
    yield joining

    later: list[tuple[type[Command] | None, Mapping[str, Any]]] = []
    if deprived:
        draft.remarks.append(f"deprived, which is taken to mean of {_UNNAMED_NEED}.")
        later.append((ruleset.command("deprive"), {"need": _UNNAMED_NEED}))
    later += [(edit, {"scar": scar}) for scar in scars]
    if changes:
        later.append((edit, changes))
    for command, options in later:
        if joining.count > 1:
            raise Invalid("several copies can only come in fresh. Give each its own row.")
        if command:
            yield read(command, {"name": draft.name, **options})


def _placed(draft: Draft, vocabulary: Vocabulary) -> dict[str, Any]:
    """The draft's values by the ruleset's names. What it has no place for goes to the notes."""
    given: dict[str, Any] = {}
    spare = []
    for word, value in draft.values:
        key, most = vocabulary.meaning(word)
        slot = vocabulary.adds.get(key) or vocabulary.edits.get(key)
        if key == "state" and str(value).casefold() == vocabulary.ruleset.states[0]:
            continue
        if key == "deprived":
            fits = value is True and vocabulary.ruleset.command("deprive") is not None
        elif key == "state":
            fits = slot is not None and str(value).casefold() in slot.choices
        else:
            fits = slot is not None
        key = f"max_{key}" if most else key
        if not fits:
            spare.append((word, value))
        elif given.setdefault(key, value) != value:
            raise Invalid(f"{key} is given twice, as {quoted(given[key])} and as {quoted(value)}.")
    draft.notes[:0] = (word if value is True else f"{word}: {value}" for word, value in spare)
    if spare:
        words = listed((word for word, _ in spare), most=12)
        draft.remarks.append(f"kept as notes, since the rules have no place for it: {words}.")
    for word, _ in spare:
        if (meant := vocabulary.misspelt(word)) and meant not in given:
            draft.remarks.append(f"is {quoted(word)} meant to be {meant}?")
    return given


def _score(slot: Slot, current: Any, most: Any) -> tuple[Any, Any]:
    """The current value and the maximum, from either, both, or '3/6'."""
    if isinstance(current, str) and (both := re.fullmatch(r"([0-9]+) ?/ ?([0-9]+)", current)):
        current, most = both[1], both[2] if most is None else most
    if most is None and current is None:
        return None, None
    most = slot.read(current if most is None else most)
    if current is None:
        return most, most
    current = 0 if current in (0, "0") else slot.read(current)
    if current > most:
        raise Invalid(f"{slot.flag} is {current}, which is above its maximum of {most}.")
    return current, most
