"""Weapons, and the way they are written: `carbine (d8, bulky)`."""

import re
from collections.abc import Sequence

from msgspec import Struct

from sawbones.dice import parse
from sawbones.errors import Invalid
from sawbones.words import nearest, quoted

BULKY = "bulky"
IGNORES_ARMOR = "ignores armor"


class Weapon(Struct, frozen=True, omit_defaults=True):
    name: str
    damage: str
    tags: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.name} ({', '.join((self.damage, *self.tags))})"


def weapon(text: str) -> Weapon | None:
    """Read `name (dice, tags)`, bare dice, or `none`."""
    if text.lower() == "none":
        return None
    match = re.fullmatch(r"(.*)\(([^()]*)\)", text)
    name, inside = (match[1].strip(), match[2]) if match else ("", text)
    damage, *tags = (part.strip() for part in re.split(r",(?![^{]*\})", inside))
    if not match and not re.match(r"[0-9{]|[dD][0-9%]", damage):
        raise Invalid(f'{quoted(text)} is not a weapon. Write it like "carbine (d8, bulky)".')
    return Weapon(name or "weapon", parse(damage).text, tuple(_tag(tag) for tag in tags if tag))


def _tag(text: str) -> str:
    tag = re.sub(r"^ignores?[ -]armou?r$", IGNORES_ARMOR, text.lower())
    # Other tags are kept as words, so a slip in one that has a rule would silently turn it off.
    if tag not in (BULKY, IGNORES_ARMOR) and (meant := nearest(tag, (BULKY, IGNORES_ARMOR), cutoff=0.8)):
        raise Invalid(f"{quoted(text)} is not a weapon tag. Did you mean {meant}?")
    return tag


def weapons(texts: Sequence[str]) -> tuple[Weapon, ...]:
    return tuple(filter(None, map(weapon, texts)))
