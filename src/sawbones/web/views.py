"""What each role sees, as regions of small parts. A part is drawn again only when its inputs change."""

from collections.abc import Iterable
from hashlib import blake2b
from typing import Any

from msgspec import Struct, json
from msgspec.structs import replace

from sawbones.campaign import Campaign
from sawbones.engine import rounds
from sawbones.engine.ruleset import STANDING
from sawbones.engine.sheet import Sheet, Turn
from sawbones.engine.state import AnyState, Character
from sawbones.web.chronicle import Chronicle
from sawbones.web.links import GM
from sawbones.web.markup import Pages

Region = dict[str, str]
"""The HTML of each part, by the id of its element, in order."""
View = dict[str, Region]
MOST_ON_TIMELINE = 12


def difference(shown: View, view: View) -> dict[str, dict[str, str | None]]:
    """The regions that differ, with None for each part that the page already has."""
    return {
        name: {key: None if old and old.get(key) == html else html for key, html in region.items()}
        for name, region in view.items()
        if region != (old := shown.get(name))
    }


def digest(view: View) -> str:
    return blake2b(json.encode(view), digest_size=12).hexdigest()


class Figure(Struct):
    """A character, read through the ruleset."""

    who: Character
    state: str
    turn: Turn
    acted: bool
    sheet: Sheet
    dies_at: int | None
    drawn: dict[tuple[str, bool, bool], str] = {}

    @property
    def counts_down(self) -> bool:
        """Whether the clock alone changes how they are drawn."""
        return self.dies_at is not None or any(note.due for note in self.sheet.conditions)


class Views:
    def __init__(self, game: Campaign, pages: Pages) -> None:
        self.game, self.pages = game, pages
        self.version = -1
        self.state: AnyState = game.state
        self.figures: dict[int, Figure] = {}
        self.party: dict[int, Figure] = {}
        self.chronicle = Chronicle(game, pages)
        self._parts: dict[str, tuple[object, str]] = {}
        self._shared: dict[bool, View] = {}

    def catch_up(self) -> None:
        game, ruleset, before = self.game, self.game.ruleset, self.state
        with game.store.transaction():
            version, state = game.snapshot()
            if version == self.version:
                return
            self.chronicle.catch_up(version)
        fight, later = state.table.fight, state.table.now != before.table.now
        known, figures = self.figures if state.rules == before.rules else {}, {}
        for who in state.characters:
            if who.bestiary:
                continue
            figure = old = known.get(who.id)
            if figure is None or figure.who != who or state.table != before.table:
                turn = rounds.turn_left(ruleset, state.rules, who, fight)
                acted = fight is not None and who.id in fight.acted
                sheet = ruleset.sheet(who, state)
                figure = Figure(who, ruleset.state(who), turn, acted, sheet, ruleset.dies_at(who))
                if old and replace(old, drawn={}) == figure and not (later and figure.counts_down):
                    figure = old
            figures[who.id] = figure
        self.version, self.state, self.figures, self._shared = version, state, figures, {}
        self.party = {key: figure for key, figure in figures.items() if not figure.who.npc}

    def of(self, role: int) -> View:
        gm = role == GM
        if gm not in self._shared:
            self._shared[gm] = self._screen() if gm else self._common()
        view = self._shared[gm]
        if gm:
            return view
        own, allies, alarms = self.party[role], view["party"].copy(), view["alarms"]
        del allies[f"ally-{role}"]
        if own.dies_at is not None:
            alarms = alarms | self._each("dying", [own], own=True)
        name = self._each("name", [own], own=True)
        return view | {
            "title": name,
            "own": self._each("sheet", [own], own=True),
            "party": allies,
            "alarms": alarms,
        }

    def draw(self, template: str, figure: Figure, gm: bool, own: bool = False) -> str:
        state = self.state
        return self.pages.render(
            template,
            figure=figure,
            who=figure.who,
            sheet=figure.sheet,
            now=state.table.now,
            rules=state.rules,
            gm=gm,
            own=own,
        )

    def _each(self, template: str, figures: Iterable[Figure], gm: bool = False, own: bool = False) -> Region:
        region, key = {}, (template, gm, own)
        for figure in figures:
            if key not in figure.drawn:
                figure.drawn[key] = self.draw(f"parts/{template}", figure, gm, own)
            region[f"{template}-{figure.who.id}"] = figure.drawn[key]
        return region

    def _part(self, template: str, **values: Any) -> Region:
        key = f"{template} {values.get('gm')}"
        if key not in self._parts or self._parts[key][0] != values:
            self._parts[key] = values, self.pages.render(f"parts/{template}", **values)
        return {template: self._parts[key][1]}

    def _scene(self, figures: list[Figure], gm: bool) -> View:
        """The clock, the dying and the round, as far as they concern these characters."""
        ruleset, state = self.game.ruleset, self.state
        now, fight = state.table.now, state.table.fight
        dying = [f for f in figures if f.dies_at is not None and (gm or not f.who.npc)]
        order = rounds.round_order(ruleset, state.rules, (f.who for f in figures), fight) if fight else ()
        return {
            "time": self._part("clock", now=now),
            "alarms": self._each("dying", sorted(dying, key=lambda f: f.dies_at or 0), gm),
            "scene": self._part(
                "round",
                number=fight and fight.round,
                order=[[who.name for who in group] for group in order if group],
                notices=ruleset.notices(state),
                gm=gm,
            ),
        }

    def _screen(self) -> View:
        figures = list(self.figures.values())
        npcs = [figure for figure in figures if figure.who.npc]
        mending = sorted(
            (note.due, f.who.name, note.text) for f in figures for note in f.sheet.conditions if note.due
        )
        undo, redo = self.game.undoable(), self.game.redoable()
        return self._scene(figures, gm=True) | {
            "history": self._part(
                "undo", version=self.version, undo=undo and undo.title, redo=redo and redo.title
            ),
            "party": self._each("card", self.party.values(), gm=True),
            "foes": self._each("card", npcs, gm=True),
            "down": self._part("fallen", fallen=sum(f.state != STANDING for f in npcs)),
            "mending": self._part(
                "timeline",
                mending=mending[:MOST_ON_TIMELINE],
                later=len(mending[MOST_ON_TIMELINE:]),
                now=self.state.table.now,
            ),
            "log": self.chronicle.for_gm(),
        }

    def _common(self) -> View:
        """What all players see. Of an NPC, only the name and whether it stands reach a template."""
        seen = [figure for figure in self.figures.values() if not figure.who.hidden]
        foes = [(f.who.name, f.state == STANDING) for f in seen if f.who.npc]
        return self._scene(seen, gm=False) | {
            "party": self._each("ally", self.party.values()),
            "foes": self._part("strangers", foes=foes),
            "log": self.chronicle.for_players(),
        }
