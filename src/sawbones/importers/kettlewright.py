"""A character as Kettlewright, the Cairn app, exports it."""

import re
from typing import Any

from msgspec import Struct, json

from sawbones import files
from sawbones.engine.fields import MOST_ITEMS
from sawbones.errors import BadFile
from sawbones.importers.attacks import DICE, arm
from sawbones.importers.draft import Draft, Reading
from sawbones.words import capital, listed

MOST_ARMOR = 3
"""What Kettlewright lets items add up to."""
_STAND_INS = {"hp": 1, "strength": 10, "dexterity": 10, "willpower": 10}
_FIGHTING = re.compile("(?i)bulky|blast|ignores? armou?r")
"""Tags that matter in a fight. The rest are about carrying and using up."""
_CUSTOM = "Custom"
_PROSE = ("background", "description", "traits", "bonds", "omens", "gold")

Number = int | str | None


class Item(Struct):
    name: str | None = None
    tags: list[str | None] | None = None
    location: Number = 0
    """0 is on the character. Any other is a container, such as a mule."""


class Container(Struct):
    id: Number = 0
    name: str | None = None


class Sheet(Struct):
    name: str | None = None
    custom_name: str | None = None
    hp: Number = None
    hp_max: Number = None
    strength: Number = None
    strength_max: Number = None
    dexterity: Number = None
    dexterity_max: Number = None
    willpower: Number = None
    willpower_max: Number = None
    deprived: bool | None = None
    panicked: bool | None = None
    armor: float | str | None = None
    scars: str | list[str] | None = None
    notes: str | None = None
    items: list[Item | None] | None = None
    containers: list[Container | None] | None = None
    background: Any = None
    custom_background: Any = None
    description: Any = None
    traits: Any = None
    bonds: Any = None
    omens: Any = None
    gold: Any = None


def read(text: str, source: str, stem: str, reading: Reading) -> None:
    data = text.encode(errors="replace")
    with files.reading_json(data, source):
        document = json.decode(data)
        many = isinstance(document, list)
        if not all(
            isinstance(one, dict) and one.keys() & _KEYS for one in (document if many else [document])
        ):
            raise BadFile(
                f"{source} is JSON, but neither a Kettlewright character nor an export of Sawbones: "
                "it has no hp, strength, dexterity or willpower."
            )
        sheets = json.decode(data, type=list[Sheet] if many else Sheet, strict=False)
    for sheet in sheets if isinstance(sheets, list) else [sheets]:
        reading.add(_draft(sheet, source, stem))


_KEYS = {key + end for key in _STAND_INS for end in ("", "_max")}


def _draft(sheet: Sheet, source: str, stem: str) -> Draft:
    name = (sheet.name or "").strip()
    draft = Draft(source, ((sheet.custom_name or "").strip() if name in ("", _CUSTOM) else "") or name)
    if not draft.name:
        draft.name, draft.unnamed = stem, True
        draft.remarks.append("the file gives no name, so this one is a stand-in.")
    for key, stand_in in _STAND_INS.items():
        given = [
            (word, value) for word in (key, f"{key}_max") if (value := getattr(sheet, word)) not in (None, "")
        ]
        if not given:
            draft.remarks.append(f"the file gives no {key}, so {stand_in} stands in. Correct it with `edit`.")
        draft.values += given or [(key, stand_in)]
    items = [item for item in sheet.items or () if item]
    if len(items) > MOST_ITEMS:
        raise BadFile(f"{source} has too many items: the limit is {MOST_ITEMS}.")
    scars = "\n".join(sheet.scars) if isinstance(sheet.scars, list) else sheet.scars
    others = {
        "armor": _armor(sheet.armor, items, draft),
        "deprived": sheet.deprived,
        "panicked": sheet.panicked,
        "scars": scars and scars.strip(),
        "notes": sheet.notes,
    }
    draft.values += [(word, value) for word, value in others.items() if value]
    kept = {key: value for key in _PROSE if (value := getattr(sheet, key))}
    if sheet.custom_background and sheet.background in (None, "", _CUSTOM):
        kept["background"] = sheet.custom_background
    draft.weapons = None if sheet.items is None else []
    if gear := [item.name for item in items if not _wield(item, draft) and item.name]:
        kept["items"] = ", ".join(gear)
    if containers := [each.name for each in sheet.containers or () if each and each.id and each.name]:
        kept["containers"] = ", ".join(containers)
    if kept:
        draft.notes += (f"{capital(key)}: {value}" for key, value in kept.items())
        draft.remarks.append(f"kept as notes: {listed(kept)}.")
    return draft


def _carried_tags(item: Item) -> list[str]:
    return [tag.strip() for tag in item.tags or () if tag] if item.location in (0, "0", None) else []


def _armor(given: float | str | None, items: list[Item], draft: Draft) -> float | str:
    if isinstance(given, float):
        return int(given) if given.is_integer() else given
    if given and (number := re.match(r"\s*\+?(-?[0-9.]+)", given)):
        return number[1]
    if given and given.strip():
        draft.notes.append(f"Armor: {given}")
        draft.remarks.append("armor is not a number: kept as notes.")
    tags = (tag for item in items for tag in _carried_tags(item))
    worn = sum(int(match[1]) for tag in tags if (match := re.fullmatch(r"(?i)\+?([0-9]) armou?r", tag)))
    if worn:
        draft.remarks.append("armor is added up from the items carried.")
    return min(worn, MOST_ARMOR)


def _wield(item: Item, draft: Draft) -> bool:
    """An item is a weapon if one of its tags is dice and nothing else. A trap's 'd6 STR' is not."""
    tags = _carried_tags(item)
    dice = next((tag for tag in tags if re.fullmatch(DICE, tag, re.IGNORECASE)), None)
    if dice:
        arm(draft, item.name or "", dice, [tag for tag in tags if _FIGHTING.fullmatch(tag)])
    return bool(dice)
