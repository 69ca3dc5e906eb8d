"""Who is in the campaign: adding, copying, renaming, hiding and removing characters."""

from collections.abc import Iterator, Sequence
from itertools import count, islice
from typing import Annotated, Any

from msgspec.structs import replace

from sawbones.engine import wording
from sawbones.engine.command import LONGEST_NAME, Command, Who
from sawbones.engine.fields import Field
from sawbones.engine.names import find
from sawbones.engine.play import AnyPlay
from sawbones.engine.ruleset import STANDING
from sawbones.engine.state import C, State
from sawbones.engine.weapons import weapon, weapons
from sawbones.errors import Invalid, Refused

MOST_CHARACTERS = 50_000

NewName = Annotated[str, Field("A name that nobody has yet.", positional=True, longest=LONGEST_NAME)]
Count = Annotated[int, Field("How many, numbered NAME-1, NAME-2 and on.", low=1, high=200)]
Hidden = Annotated[bool, Field("Keep this NPC from the players.")]
Weapons = Annotated[
    Sequence[str], Field('Such as "carbine (d8, bulky)", or none.', kind="weapon", check=weapon)
]
Notes = Annotated[str | None, Field("Free text for the GM.", kind="lines", longest=20_000)]


class Add(Command, kw_only=True):
    """The options that every ruleset's `add` has. A ruleset adds its scores and `build`."""

    npc: Annotated[bool, Field("A foe or other non-player character.")] = False
    count: Count = 1
    weapon: Weapons = ()
    hidden: Hidden = False
    bestiary: Annotated[bool, Field("An NPC to keep out of play, for `bring` to copy.")] = False
    notes: Notes = None

    words = "add"
    topic = "characters"

    def build(self, rules: Any, **shared: Any) -> Any:
        """The new character, made from the `shared` fields and the ruleset's own."""
        raise NotImplementedError

    def apply(self, play: AnyPlay) -> None:
        name: str = self.name  # type: ignore[attr-defined]
        npc = self.npc or self.bestiary
        if self.hidden and not npc:
            raise Invalid("Only an NPC can be hidden. Add --npc.")
        character = self.build(
            play.rules,
            id=0,
            name=name,
            npc=npc,
            hidden=self.hidden or self.bestiary,
            bestiary=self.bestiary,
            weapons=weapons(self.weapon or ["d6"]),
            notes=self.notes or "",
        )
        for each in [name] if self.count == 1 else _numbered(play, name, self.count):
            _join(play, character, each)


def _numbered(play: AnyPlay, name: str, copies: int) -> Iterator[str]:
    names = (f"{name}-{number}" for number in count(1))
    return islice((each for each in names if not play.called(each)), copies)


def _require_free(play: AnyPlay, name: str, owner: int = 0) -> None:
    if (other := play.called(name)) and other.id != owner:
        raise Refused(f"There is already someone called {other.name}. Choose another name.")


def _join(play: AnyPlay, pattern: C, name: str) -> None:
    _require_free(play, name)
    if len(play.characters) >= MOST_CHARACTERS:
        raise Refused(f"A campaign holds at most {MOST_CHARACTERS:,} characters. Remove some first.")
    character = play.put(replace(pattern, id=play.new_id(), name=name))
    meters = play.ruleset.sheet(character, State(play.rules, play.table)).meters
    play.tell(wording.joined, who=character, scores=", ".join(f"{m.label} {m.current}" for m in meters))


class Bring(Command):
    """Bring copies of a bestiary creature into play."""

    name: Annotated[str, Field("The creature.", positional=True, kind="creature")]
    count: Count = 1
    hidden: Hidden = False

    words = "bring"
    topic = "characters"
    example = "Wolf --count 3"

    def apply(self, play: AnyPlay) -> None:
        creatures = [c for c in play.characters.values() if c.bestiary]
        if not creatures:
            raise Refused("The bestiary is empty. Fill it with `import` or `add --bestiary`.")
        pattern = replace(find(self.name, creatures, play.dead), bestiary=False, hidden=self.hidden)
        for name in _numbered(play, pattern.name, self.count):
            _join(play, pattern, name)


class Rename(Command):
    """Give a character a new name."""

    name: Who
    new_name: NewName

    words = "rename"
    topic = "characters"
    example = 'Ada "Ada Quill"'

    def apply(self, play: AnyPlay) -> None:
        character = play.find(self.name)
        _require_free(play, self.new_name, character.id)
        play.tell(
            wording.renamed, who=play.put(replace(character, name=self.new_name)), before=character.name
        )


class Remove(Command):
    """Take characters out of the campaign. The log keeps their story."""

    names: Annotated[Sequence[str], Field("The characters.", positional=True, kind="character")] = ()
    fallen: Annotated[bool, Field("Every NPC who is no longer standing.")] = False

    words = "remove"
    topic = "characters"
    example = "Bandit-1"

    def apply(self, play: AnyPlay) -> None:
        leaving = [play.find(name) for name in self.names]
        if self.fallen:
            leaving += [c for c in play.present if c.npc and play.ruleset.state(c) != STANDING]
        elif not leaving:
            raise Invalid("Name someone to remove, or use --fallen.")
        if not leaving:
            raise Refused("No NPC has fallen.")
        for character in dict.fromkeys(leaving):
            play.drop(character)
            play.tell(wording.removed, who=character)


class Hide(Command):
    """Keep an NPC out of everything that the players see."""

    name: Who

    words = "hide"
    topic = "characters"
    example = "Bandit-1"

    def apply(self, play: AnyPlay) -> None:
        _show(play, self.name, hidden=True)


class Reveal(Command):
    """Let the players see a hidden NPC. Its numbers stay secret."""

    name: Who

    words = "reveal"
    topic = "characters"
    example = "Bandit-1"

    def apply(self, play: AnyPlay) -> None:
        _show(play, self.name, hidden=False)


def _show(play: AnyPlay, name: str, hidden: bool) -> None:
    character = play.find(name)
    if not character.npc:
        raise Refused(f"{character.name} is a player character. Only an NPC can be hidden.")
    if character.bestiary:
        character = play.living(name)
    if character.hidden == hidden:
        raise Refused(f"{character.name} is already {'hidden' if hidden else 'in view'}.")
    play.tell(wording.visibility, who=play.put(replace(character, hidden=hidden)))


class Edit(Command, kw_only=True):
    """The options that every ruleset's `edit` has. A ruleset adds its own and `change`."""

    weapon: Weapons = ()
    notes: Notes = None

    words = "edit"
    topic = "corrections"

    def change(self, play: AnyPlay, character: Any) -> Any:
        raise NotImplementedError

    def apply(self, play: AnyPlay) -> None:
        name: str = self.name  # type: ignore[attr-defined]
        if self == type(self)(name):  # type: ignore[call-arg]
            raise Invalid("Say what to change. `edit --help` lists what can be.")
        before = character = play.find(name)
        if self.weapon:
            character = replace(character, weapons=weapons(self.weapon))
        if self.notes is not None and self.notes != before.notes:
            character = replace(character, notes=self.notes)
            play.tell(wording.noted, who=character)
        character = play.put(self.change(play, character))
        tell_changes(play, before, character)


def tell_changes(play: AnyPlay, before: C, after: C) -> None:
    """Tell each line of the sheet that differs."""
    old, new = _lines(play, before), _lines(play, after)
    if old == new and before.notes == after.notes:
        play.tell(wording.unchanged, who=after)
    for what in old | new:
        if old.get(what) != new.get(what):
            play.tell(
                wording.edited,
                who=after,
                what=what,
                before=old.get(what, "none"),
                after=new.get(what, "none"),
            )


def _lines(play: AnyPlay, character: C) -> dict[str, str]:
    sheet = play.ruleset.sheet(character, State(play.rules, play.table))
    meters = {meter.label: f"{meter.current}/{meter.max}" for meter in sheet.meters}
    turn = play.ruleset.turn(character, play.rules).name
    return meters | dict(sheet.facts) | {"state": play.ruleset.state(character), "turn": turn}
