"""The newest steps of the log, kept drawn for the GM and for the players."""

import secrets

from msgspec import Struct
from msgspec.structs import replace

from sawbones.campaign import Campaign, Entry
from sawbones.web.markup import Pages

KEPT = 40
SHOWN_TO_GM = 20
SHOWN_TO_PLAYERS = 10


class _Step(Struct):
    entry: Entry
    alias: str
    """Its element's id on a player's page, where gaps in the real ids would betray secret steps."""
    for_gm: str | None = None
    for_players: str | None = None


class Chronicle:
    def __init__(self, game: Campaign, pages: Pages) -> None:
        self.game, self.pages = game, pages
        self._steps: dict[int, _Step] = {}
        self._hidden: set[int] = set()

    def catch_up(self, version: int) -> None:
        """Read only the steps that are new."""
        steps = self._steps
        if version < max(steps, default=0):
            steps.clear()
        for entry in self.game.log(limit=min(version - max(steps, default=0), KEPT)):
            steps[entry.id] = _Step(entry, f"step-{secrets.token_hex(4)}")
            if entry.target and (old := steps.get(entry.target)):
                status = "undone" if entry.command == "undo" else "done"
                steps[entry.target] = _Step(replace(old.entry, status=status), old.alias)
        for key in list(steps)[:-KEPT]:
            del steps[key]

    def for_gm(self) -> dict[str, str]:
        region = {}
        for key, step in list(reversed(self._steps.items()))[:SHOWN_TO_GM]:
            step.for_gm = step.for_gm or self.pages.render("parts/step", entry=step.entry)
            region[f"step-{key}"] = step.for_gm
        return region

    def for_players(self) -> dict[str, str]:
        hidden = self.game.hidden(step.entry for step in self._steps.values())
        if hidden != self._hidden:
            self._hidden = hidden
            for step in self._steps.values():
                step.for_players = None
        region = {}
        for step in reversed(self._steps.values()):
            if step.for_players is None:
                entry, events = step.entry, step.entry.public(hidden)
                undone = entry.status in ("undone", "dropped")
                step.for_players = (
                    self.pages.render("parts/tale", id=step.alias, at=entry.at, events=events, undone=undone)
                    if events
                    else ""
                )
            if step.for_players:
                region[step.alias] = step.for_players
                if len(region) == SHOWN_TO_PLAYERS:
                    break
        return region
