"""A character as a file describes it, before any ruleset has had its say."""

import re
from functools import cache
from typing import Any

from msgspec import Struct

from sawbones.engine.fields import Slot, slots
from sawbones.engine.ruleset import AnyRuleset
from sawbones.errors import BadFile
from sawbones.words import nearest

MOST_DRAFTS = 10_000

_SYNONYMS = {
    **dict.fromkeys(("character", "character_name", "char_name", "creature", "monster"), "name"),
    **dict.fromkeys(("weapons", "attack", "attacks"), "weapon"),
    **dict.fromkeys(("hit_points", "hit_protection"), "hp"),
    **dict.fromkeys(("quantity", "qty"), "count"),
    **dict.fromkeys(("foe", "is_npc"), "npc"),
    "note": "notes",
    "scars": "scar",
    "cool_scars": "scar",
    "ration": "rations",
    "lvl": "level",
    "dmg": "damage",
    "agi": "dex",
    "will": "wil",
}


class Draft(Struct):
    where: str
    """The file and the line, for messages."""
    name: str
    values: list[tuple[str, Any]] = []
    """Under the file's own words for them."""
    weapons: list[str] | None = None
    """None leaves them to the ruleset's default."""
    notes: list[str] = []
    remarks: list[str] = []
    """What was left out, or read in a way that the GM should know of."""
    bestiary: bool = False
    unnamed: bool = False
    """The name is a stand-in, which may take a number to be unique."""


class Reading(Struct):
    """All that was found in the files of one import."""

    drafts: list[Draft] = []
    remarks: list[tuple[str, str]] = []
    """Each with the place that it is about."""

    def add(self, draft: Draft) -> None:
        if len(self.drafts) >= MOST_DRAFTS:
            raise BadFile(f"{draft.where}: one import takes at most {MOST_DRAFTS:,} characters. Split it.")
        self.drafts.append(draft)


class Vocabulary:
    """What a file's words mean under one ruleset."""

    def __init__(self, ruleset: AnyRuleset) -> None:
        self.ruleset, self.edit = ruleset, ruleset.command("edit")
        self.adds = slots(ruleset.add)
        self.edits: dict[str, Slot] = slots(self.edit) if self.edit else {}
        self.scores = [key for key, slot in self.adds.items() if slot.type is int and key != "count"]
        # A file uses the same few words on every row.
        self.meaning, self.misspelt = cache(self._meaning), cache(self._misspelt)

    def _misspelt(self, word: str) -> str | None:
        key = self.meaning(word)[0]
        return None if key in self.adds else nearest(key, self.adds, cutoff=0.8)

    def _meaning(self, word: str) -> tuple[str, bool]:
        """The option that a heading such as 'HP (max)' stands for, and whether it is the maximum."""
        parts = re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z0-9])", " ", word).casefold())
        most = bool({"max", "maximum"} & set(parts))
        key = "_".join(part for part in parts if part not in ("max", "maximum", "current", "cur", "now"))
        if re.fullmatch(r"(weapon|attack)_[0-9]+", key):
            key = "weapon"
        if key not in self.adds:
            key = _SYNONYMS.get(key, key)
        key = self.ruleset.aliases.get(key, key)
        return (key, most) if not most or key in self.scores else (f"{key}_max", False)
