"""One command's workbench: the state as it changes, the dice, and the story so far."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, Generic, ParamSpec

from msgspec.structs import replace

from sawbones.dice import Dice, Roll
from sawbones.engine import names
from sawbones.engine.ruleset import DEAD, Ruleset, Then
from sawbones.engine.state import C, R, State
from sawbones.engine.story import Event, Line
from sawbones.errors import Refused

P = ParamSpec("P")


class Play(Generic[C, R]):
    """Rules work on this copy, so a refusal at any point leaves the real state as it was.

    Given `rolls`, the list in which the dice record their faces, it keeps a story; the odds need none.
    """

    def __init__(
        self,
        ruleset: Ruleset[C, R],
        state: State[C, R],
        dice: Dice,
        rolls: Sequence[Roll] | None = None,
        *,
        yes: bool | Collection[str] = False,
        player: int | None = None,
        last_id: int = 0,
    ) -> None:
        self.ruleset, self.rules, self.table, self.dice = ruleset, state.rules, state.table, dice
        self.yes, self.player = yes, player
        self.characters = {character.id: character for character in state.characters}
        self.events: list[Event] = []
        self.touched: set[int] = set()
        self._last_id = last_id
        self._rolls, self._told = rolls, 0
        self._present: list[int] | None = None
        self._names: dict[str, int] | None = None

    @property
    def now(self) -> int:
        return self.table.now

    @property
    def state(self) -> State[C, R]:
        return State(self.rules, self.table, tuple(self.characters.values()))

    @property
    def present(self) -> list[C]:
        """Everyone but the bestiary."""
        if self._present is None:
            self._present = [c.id for c in self.characters.values() if not c.bestiary]
        return [self.characters[key] for key in self._present]

    def dead(self, character: C) -> bool:
        return self.ruleset.state(character) == DEAD

    def party(self, named: Iterable[str] = ()) -> list[C]:
        """Those named, or else every living player character, in the order that they joined."""
        ids = {self.living(name).id for name in named}
        return [c for c in self.present if (c.id in ids if ids else not c.npc and not self.dead(c))]

    def called(self, name: str) -> C | None:
        """Whoever has exactly this name, in any letter case."""
        if self._names is None:
            self._names = {c.name.casefold(): c.id for c in self.characters.values()}
        return self.characters.get(self._names.get(names.folded(name), 0))

    def find(self, name: str) -> C:
        """Anyone, living or not. For a player the hidden do not exist, even in a suggestion."""
        if self.player is not None:
            return names.find(name, (c for c in self.present if not c.hidden), self.dead)
        return self.called(name) or names.find(name, self.characters.values(), self.dead)

    def living(self, name: str) -> C:
        """Someone who is alive and in play."""
        character = self.find(name)
        if character.bestiary:
            copies = [c for c in self.present if c.name.rpartition("-")[0] == character.name]
            if not copies:
                raise Refused(f"{character.name} is only in the bestiary. Use `bring` to put a copy in play.")
            character = names.find(name, copies, self.dead)
        if self.dead(character):
            raise Refused(f"{character.name} is dead. If that is a mistake, use `undo` or `edit`.")
        return character

    def new_id(self) -> int:
        self._last_id = max(self._last_id, next(reversed(self.characters), 0)) + 1
        return self._last_id

    def put(self, character: C) -> C:
        before = self.characters.get(character.id)
        if before is None:
            self._present = None
            if self._names is not None:
                self._names[character.name.casefold()] = character.id
        elif before.name != character.name:
            self._names = None
        self.characters[character.id] = character
        self.touched.add(character.id)
        return character

    def drop(self, character: C) -> None:
        del self.characters[character.id]
        self.touched.add(character.id)
        self._present = self._names = None

    def settle(self, result: C | Then[C]) -> C:
        """Follow a rule through each rule that it hands on to, and keep the character who comes out."""
        while isinstance(result, Then):
            result = result.rule(self, result.character)
        return self.put(result)

    def set_table(self, **changes: Any) -> None:
        self.table = replace(self.table, **changes)

    def tell(self, line: Line[P], *unnamed: P.args, **facts: P.kwargs) -> None:
        """Add an event. Facts go by keyword, since they are stored under those names."""
        if self._rolls is not None:
            self.events.append(line.event(self.now, self._rolls[self._told :], facts))
            self._told = len(self._rolls)


AnyPlay = Play[Any, Any]
