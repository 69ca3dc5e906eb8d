"""Making sure that rules, clocks and characters from outside are ones that play could have made."""

import re
import unicodedata
from functools import lru_cache
from typing import Any

from msgspec import Raw, Struct, ValidationError, json
from msgspec.structs import replace

from sawbones.campaign.store import NULL
from sawbones.dice import parse
from sawbones.engine import records
from sawbones.engine.fields import UNPRINTABLE, slots
from sawbones.engine.ruleset import AnyRuleset
from sawbones.engine.state import AnyState, Character, Rules, State, Table
from sawbones.errors import Invalid
from sawbones.words import did_you_mean, quoted

LARGEST_NUMBER = 10**13

_LONG_NUMBER = re.compile(rb"[0-9]{13}")


class Vet:
    """Each method raises `Invalid` or msgspec's `ValidationError`, with the cause."""

    def __init__(self, ruleset: AnyRuleset, rules: Raw, table: Raw) -> None:
        self._ruleset = ruleset
        self._decode = json.Decoder(ruleset.character).decode
        options = slots(ruleset.add).items()
        self._options = {key: slot for key, slot in options if not slot.many and key not in ("name", "notes")}
        self.state: AnyState = State(self._rules(bytes(rules)), self._table(bytes(table)))
        _no_strays(json.decode(table), self.state.table)
        # One step's "after" is a later step's "before".
        self._past = lru_cache(maxsize=4096)(self._row)

    def present(self, raw: Raw) -> Character:
        character = self._character(bytes(raw))
        _no_strays(json.decode(raw), character)
        # A maximum may hang on the rules, so only those of the present can be held to it.
        for meter in self._ruleset.sheet(character, self.state).meters:
            if not 0 <= meter.current <= meter.max:
                raise Invalid(f"{meter.label} must be from 0 to its maximum")
        for at in (self._ruleset.due(character), self._ruleset.dies_at(character)):
            if at is not None and at < self.state.table.now:
                raise Invalid(f"something is due at minute {at}, and the clock is already past that")
        return character

    def past(self, key: int | str, raw: Raw) -> Raw:
        """One side of a change in the log, as it would be stored."""
        return self._past(key, bytes(raw))

    def _row(self, key: int | str, data: bytes) -> Raw:
        if isinstance(key, str):
            if key not in ("rules", "table"):
                raise Invalid(f"a change is to a character's id, 'rules' or 'table', not to {quoted(key)}")
            return Raw(json.encode(self._rules(data) if key == "rules" else self._table(data)))
        if not 0 < key < LARGEST_NUMBER:
            raise Invalid(f"{quoted(key)} is not a character's id")
        if data == NULL:
            return Raw(NULL)
        character = self._character(data)
        if character.id != key:
            raise Invalid(f"a change to character {key} holds character {character.id}")
        return Raw(json.encode(character))

    def _rules(self, data: bytes) -> Rules:
        try:
            rules: Rules = self._ruleset.extend(
                self._ruleset.defaults(), json.decode(data, type=dict[str, Any])
            )
        except (Invalid, ValidationError) as error:
            raise Invalid(f"rules: {error}") from None
        return rules

    def _table(self, data: bytes) -> Table:
        table = json.decode(data, type=self._ruleset.table)
        _in_range(data)
        if table.now < 0:
            raise Invalid("the clock is before day 1")
        return table

    def _character(self, data: bytes) -> Character:
        ruleset, state = self._ruleset, self.state
        character: Character = self._decode(data)
        _in_range(data)
        # Names are looked up in this form, and an editor may have saved them in another.
        character = replace(character, name=(name := unicodedata.normalize("NFC", character.name)))
        if character.id < 1 or not name or name != " ".join(name.split()) or UNPRINTABLE.search(name):
            raise Invalid(f"{quoted(name)} needs an id from 1 up, and a printable name with no stray spaces")
        if not character.bestiary <= character.hidden <= character.npc:
            raise Invalid(f"{name} must be hidden to be in the bestiary, and an NPC to be hidden")
        for weapon in character.weapons:
            parse(weapon.damage)
        # Only the ruleset knows what its characters must be, so it is made to read this one in every way.
        try:
            record = records.character(ruleset, state, character)
            ruleset.sheet(character, state)
            ruleset.wounds(character, state.rules)
            ruleset.stamina(character, state.rules)
        except (ArithmeticError, AssertionError, AttributeError, LookupError, TypeError, ValueError):
            raise Invalid(f"{name} is not a character that {ruleset.name} can play") from None
        if record["state"] not in ruleset.states:
            raise Invalid(f"{quoted(record['state'])} is not a state. {did_you_mean('', ruleset.states)}")
        self._within_limits(record)
        return character

    def _within_limits(self, record: dict[str, Any]) -> None:
        """What `add` can set keeps to the limits of `add`, except that play may raise a maximum."""
        for key, slot in self._options.items():
            value = record.get(key)
            if isinstance(value, list):
                if slot.type is int:
                    slot.read(len(value))
                else:
                    for item in value:
                        slot.read(item)
            elif isinstance(value, int | str) and slot.type is not bool:
                slot.read(value)


def _in_range(data: bytes) -> None:
    pending = [json.decode(data)] if _LONG_NUMBER.search(data) else []
    while pending:
        value = pending.pop()
        if isinstance(value, dict | list):
            pending += value.values() if isinstance(value, dict) else value
        elif isinstance(value, int) and abs(value) >= LARGEST_NUMBER:
            raise Invalid(f"{quoted(value)} is out of range")


def _no_strays(given: Any, decoded: Any) -> None:
    """Decoding passes over a key that it does not know, which would lose an edit without a word."""
    if isinstance(decoded, Struct) and isinstance(given, dict):
        for key, value in given.items():
            if key not in (known := decoded.__struct_fields__):
                raise Invalid(f"{quoted(key)} is not a known key. {did_you_mean(key, known)}")
            _no_strays(value, getattr(decoded, key))
    elif isinstance(decoded, tuple):
        for pair in zip(given, decoded, strict=True):
            _no_strays(*pair)
