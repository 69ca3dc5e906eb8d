"""What an import did, or would do."""

from typing import Any

from msgspec import Struct

from sawbones.campaign import Entry
from sawbones.words import counted, listed

MOST_LINES = 20

_NOUNS = {
    "party": ("player character", "for the party"),
    "foes": ("NPC", "in play"),
    "bestiary": ("creature", "for the bestiary"),
}


def arrivals(added: dict[str, list[str]]) -> list[str]:
    return [
        f"{counted(len(added[place]), noun)} {where}: {listed(added[place], most=10)}."
        for place, (noun, where) in _NOUNS.items()
        if added[place]
    ]


class Report(Struct, frozen=True):
    added: dict[str, list[str]]
    """Names, under 'party', 'foes' and 'bestiary'."""
    remarks: dict[str, list[str]]
    """What was left out or reinterpreted, each with the characters or the lines that it concerns."""
    dry_run: bool
    entry: Entry | None
    """The step in the log, if one was taken."""

    def lines(self) -> list[str]:
        if self.entry and not any(self.added.values()):
            return ["This request was already carried out.", *str(self.entry).splitlines()]
        verb = "Would import" if self.dry_run else "Imported"
        lines = [f"{verb} {line}" for line in arrivals(self.added)] or ["Nothing new to import."]
        remarks = [f"- {listed(about, most=4)}: {remark}" for remark, about in self.remarks.items()]
        if len(remarks) > MOST_LINES:
            remarks[MOST_LINES - 1 :] = [f"- {len(remarks) - MOST_LINES + 1:,} more, which --json lists."]
        lines += remarks
        if self.dry_run:
            lines.append("This was a dry run: nothing has changed.")
        elif self.added["bestiary"]:
            lines.append("Players cannot see the bestiary. `bring` puts copies of a creature in play.")
        return lines

    def record(self) -> dict[str, Any]:
        return {
            "dry_run": self.dry_run,
            "id": self.entry.id if self.entry else None,
            "added": self.added,
            "remarks": [{"text": remark, "about": about} for remark, about in self.remarks.items()],
        }
