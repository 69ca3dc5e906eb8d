"""Attacks as Cairn and its relatives write them: `claws (d8+d8, blast)`."""

import re

from sawbones.engine.weapons import BULKY, IGNORES_ARMOR
from sawbones.importers.draft import Draft
from sawbones.words import listed

LONGEST_ATTACK = 160

DICE = r"(?:[0-9]*d[0-9]+(?:k[hl][0-9]*)?|\{[^{}]*\}k[hl][0-9]*)(?: ?[-+] ?(?:[0-9]*d)?[0-9]+)*"
_BRACKETS = re.compile(r"([^()]*)\(([^()]*)\)")
_DAMAGE = re.compile(rf"({DICE})(?: (?:damage|dmg))?(?: (.*))?", re.IGNORECASE)
_BARE = re.compile(rf"({DICE})(?: ([^()0-9]+))?|([^()0-9]+?):? ({DICE})", re.IGNORECASE)


def add_attack(draft: Draft, text: str) -> bool:
    """Arm the draft with this attack, if it is one."""
    if len(text) > LONGEST_ATTACK:
        return False
    if match := _BRACKETS.fullmatch(text):
        name, tags = match[1], [tag.strip() for tag in re.split(r"[,;](?![^{]*\})", match[2])]
        for at, tag in enumerate(tags):
            if damage := _DAMAGE.fullmatch(tag):
                tags[at] = damage[2] or ""
                arm(draft, name, damage[1], tags)
                return True
    elif match := _BARE.fullmatch(text):
        arm(draft, match[2] or match[3] or "", match[1] or match[4], [])
        return True
    return False


def arm(draft: Draft, name: str, dice: str, tags: list[str]) -> None:
    dice = dice.lower().replace(" ", "")
    if re.fullmatch(r"1?d[0-9]+(\+1?d[0-9]+)+", dice):
        draft.remarks.append(
            "dice joined by +, such as d10+d10, are read as the higher of them and not as their sum."
        )
        dice = "{" + dice.replace("+", ",") + "}kh"
    tags = [re.sub(r"(?i)^(ignor|bypass)(e|es|ing)? (all )?armou?r$", IGNORES_ARMOR, tag) for tag in tags]
    if idle := [tag for tag in tags if tag and tag.lower() not in (BULKY, IGNORES_ARMOR)]:
        draft.remarks.append(f"kept on a weapon, for the GM to rule on: {listed(idle, most=6)}.")
    draft.weapons = [*(draft.weapons or ()), f"{name.strip()} ({', '.join(filter(None, (dice, *tags)))})"]
