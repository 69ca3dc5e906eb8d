"""Typed fields, declared once and read the same way from options, forms, files and Python."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from msgspec import NODEFAULT, Struct

from sawbones.errors import Invalid
from sawbones.words import did_you_mean, quoted, slug

S = TypeVar("S", bound=Struct)
MOST_ITEMS = 400

_TRUTH = {
    **dict.fromkeys(("true", "yes", "y", "on", "1"), True),
    **dict.fromkeys(("false", "no", "n", "off", "0"), False),
}
# Controls, bidirectional overrides and lone surrogates: they rewrite a terminal or cannot be stored.
UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# These come along with pasted text, and would make two names of what looks like one.
_INVISIBLE = re.compile("[\xad\u200b\u2060\ufeff]")


class Field(Struct, frozen=True):
    """Goes in `Annotated` to give a field its help and its limits."""

    help: str = ""
    positional: bool = False
    low: int = 0
    high: int = 999
    longest: int = 200
    kind: str = ""
    """What a text stands for: 'character', 'dice', 'lines' (may hold line breaks), or any noun."""
    check: Callable[[str], object] | None = None
    """Raises `Invalid` for a text that will not do."""
    flag: str = ""
    """The option's name, where Python forbids it as the field's."""
    offers: Callable[[Any], Sequence[str]] | None = None
    """Likely values under a campaign's rules, for menus and completion."""


class Slot(Struct, frozen=True):
    """One field of a struct, as an interface needs to know it."""

    name: str
    field: Field
    type: Any
    many: bool
    choices: tuple[str, ...]
    default: Any

    @property
    def required(self) -> bool:
        return self.default is NODEFAULT

    @property
    def flag(self) -> str:
        return self.field.flag or slug(self.name)

    @property
    def nested(self) -> bool:
        return issubclass(self.type, Struct)

    def read(self, value: Any) -> Any:
        if not self.many:
            return self._one(value, self.flag)
        if isinstance(value, str):
            value = re.findall(r"[^\s,\[\]\"']+", value.replace("none", "")) if self.choices else [value]
        if not isinstance(value, list | tuple):
            raise Invalid(f"{self.flag} must be a list, not {quoted(value)}.")
        if len(value) > MOST_ITEMS:
            raise Invalid(f"{self.flag} takes at most {MOST_ITEMS} entries.")
        return tuple(
            self._one(item, entry_name(self.flag, number, item) if self.nested else self.flag)
            for number, item in enumerate(value, 1)
        )

    def _one(self, value: Any, label: str) -> Any:
        if self.type is str:
            return self._text(value, label)
        if self.type is bool:
            truth = _TRUTH.get(str(value).strip().lower()) if isinstance(value, str | bool) else None
            if truth is None:
                raise Invalid(f"{label} must be true or false, not {quoted(value)}.")
            return truth
        if not self.nested:
            return self._number(value, label)
        if isinstance(value, self.type):
            return value
        try:
            return read(self.type, value)
        except Invalid as error:
            raise Invalid(f"{label}: {error}") from None

    def _number(self, value: Any, label: str) -> float:
        number = value
        if isinstance(value, str) and re.fullmatch(r"[+-]?[0-9]{1,20}(\.[0-9]{1,9})?", value.strip()):
            number = float(value) if "." in value else int(value)
        low, high = self.field.low, self.field.high
        if type(number) not in (int, float) or not low <= number <= high or self.type(number) != number:
            kind = "a whole number" if self.type is int else "a number"
            raise Invalid(f"{label} must be {kind} from {low:,} to {high:,}, not {quoted(value)}.")
        return self.type(number)  # type: ignore[no-any-return]

    def _text(self, value: Any, label: str) -> str:
        if type(value) is int and value.bit_length() < 128:
            value = str(value)
        if not isinstance(value, str):
            raise Invalid(f"{label} must be text, not {quoted(value)}.")
        if len(value) > self.field.longest:
            raise Invalid(f"{label} is too long: it takes at most {self.field.longest:,} characters.")
        lines, text = self.field.kind == "lines", _INVISIBLE.sub("", value)
        text = "\n".join(text.strip().splitlines()) if lines else " ".join(text.split())
        if UNPRINTABLE.search(text):
            raise Invalid(f"{label} holds a character that cannot be shown: {quoted(value)}.")
        if not text and not lines:
            raise Invalid(f"{label} is empty.")
        if self.choices:
            if slug(text) not in self.choices:
                raise Invalid(f"{label} cannot be {quoted(value)}. {did_you_mean(text, self.choices)}")
            return slug(text)
        if self.field.check:
            try:
                self.field.check(text)
            except Invalid as error:
                raise Invalid(str(error) if self.field.positional else f"{label}: {error}") from None
        return unicodedata.normalize("NFC", text)


@cache
def slots(struct: type[Struct]) -> dict[str, Slot]:
    hints = get_type_hints(struct, include_extras=True)
    names, defaults = struct.__struct_fields__, struct.__struct_defaults__
    padded = (NODEFAULT,) * (len(names) - len(defaults)) + defaults
    return {name: _slot(name, hints[name], default) for name, default in zip(names, padded, strict=True)}


def _slot(name: str, hint: Any, default: Any) -> Slot:
    field = Field()
    if get_origin(hint) is Annotated:
        hint, field = get_args(hint)
    if get_origin(hint) in (Union, UnionType):
        options = [option for option in get_args(hint) if option is not NoneType]
        hint = str if str in options else options[0]
    many = get_origin(hint) in (tuple, Sequence)
    if many:
        hint = get_args(hint)[0]
    choices = get_args(hint) if get_origin(hint) is Literal else ()
    return Slot(name, field, str if choices else hint, many, choices, default)


def key_name(key: object) -> str:
    """A key as people type it ('Main arm', 'main-arm') as a field's name."""
    return slug(str(key)).replace("-", "_")


def entry_name(label: str, number: int, entry: object) -> str:
    """Points at one entry of a list in a file."""
    name = entry.get("name") if isinstance(entry, Mapping) else None
    return f"{label} entry {number}" + (f" ({quoted(name)})" if name else "")


def read(struct: type[S], values: object) -> S:
    """Build a struct from outside values, or raise `Invalid` naming the key. None means not given."""
    if not isinstance(values, Mapping):
        raise Invalid(f"expected keys and values, not {quoted(values)}.")
    known = slots(struct)
    given: dict[str, Any] = {}
    for key, value in values.items():
        slot = known.get(key) or known.get(key_name(key))
        if slot is None:
            raise Invalid(f"{quoted(key)} is not a known key. {did_you_mean(str(key), known)}")
        if slot.name in given:
            raise Invalid(f"{slot.flag} is given twice.")
        if value is not None and value is not slot.default:
            given[slot.name] = slot.read(value)
    for slot in known.values():
        if slot.default is NODEFAULT and slot.name not in given:
            raise Invalid(f"{slot.flag} is missing.")
    return struct(**given)
