"""What a ruleset brings. Storage, the command line, the web table and the odds need nothing else."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic

from msgspec import Struct
from msgspec.structs import asdict

from sawbones.engine.fields import key_name, read
from sawbones.engine.sheet import Sheet, Turn, Wound
from sawbones.engine.state import Blow, C, R, State, Table

if TYPE_CHECKING:
    from sawbones.engine.command import Command
    from sawbones.engine.play import Play
    from sawbones.engine.roster import Add

STANDING = "standing"
DEAD = "dead"


class Then(Struct, Generic[C], frozen=True):
    """Hands a character on to the next rule. The odds solve each (rule, character) only once."""

    rule: Callable[[Any, C], C | Then[C]]
    character: C


class Scene(Struct, frozen=True):
    """A beat of the demo: a caption, and command lines."""

    caption: str
    lines: tuple[str, ...]


class Ruleset(ABC, Generic[C, R]):
    name: ClassVar[str]
    summary: ClassVar[str]
    character: type[C]
    rules: type[R]
    table: ClassVar[type[Table]] = Table
    commands: ClassVar[Sequence[type[Command]]]
    """Its own commands, `add` and `hit` among them, and the shared ones that it takes."""
    states: ClassVar[Sequence[str]]
    """Every answer that `state` can give, `standing` first."""
    assumed: ClassVar[Mapping[str, Any]] = {}
    """Options of `add` that an odds question may leave out."""
    aliases: ClassVar[Mapping[str, str]] = {}
    """Other games' names for the options of `add`, in lower case, for imports."""
    recovery: ClassVar[Sequence[str]] = ()
    """The commands that a simulated party tries after a fight, on each member if one takes a name."""
    overnight: ClassVar[str | None] = None
    """The command with which a simulated party ends each day."""
    demo: ClassVar[Sequence[Scene]] = ()

    # Rules

    def defaults(self) -> R:
        return self.rules()

    def extend(self, rules: R, changes: Mapping[str, Any]) -> R:
        """These rules with some keys changed. Raises `Invalid`, naming the key."""
        return read(self.rules, asdict(rules) | {key_name(key): value for key, value in changes.items()})

    def tables(self, rules: R) -> Sequence[tuple[str, Sequence[str], Sequence[Sequence[str]]]]:
        """The rules' tables as people read them: each a title, a header and rows."""
        return ()

    def refit(self, character: C, rules: R) -> C:
        """The character, once the rules have changed."""
        return character

    # Reading a character

    @abstractmethod
    def state(self, character: C) -> str: ...

    @abstractmethod
    def sheet(self, character: C, state: State[C, R]) -> Sheet: ...

    @abstractmethod
    def record(self, character: C, state: State[C, R]) -> dict[str, Any]:
        """The keys that this ruleset adds to `show NAME --json`."""

    def turn(self, character: C, rules: R) -> Turn:
        """What a fresh round allows."""
        state = self.state(character)
        return Turn() if state == STANDING else Turn(False, False, False, state)

    def notices(self, state: State[C, R]) -> Sequence[str]:
        """What the whole table should have in view."""
        return ()

    def wounds(self, character: C, rules: R) -> Sequence[Wound]:
        return ()

    def scars(self, character: C) -> int:
        return 0

    # Fights

    @abstractmethod
    def strike(self, play: Play[C, R], attacker: C, target: C) -> Blow | None:
        """The attacker's usual attack, or None for a miss. The target is only for the story."""

    @abstractmethod
    def suffer(self, play: Play[C, R], target: C, blow: Blow) -> C | Then[C]:
        """The target after the blow."""

    @abstractmethod
    def stamina(self, character: C, rules: R) -> int:
        """Roughly the damage that they can still take. Whoever has least is the weakest."""

    def acts_last(self, character: C) -> bool:
        return False

    # Time

    def dies_at(self, character: C) -> int | None:
        """The minute at which they die if nobody helps."""
        return None

    def due(self, character: C) -> int | None:
        """The next minute at which something happens to them by itself."""
        return None

    def fall_due(self, play: Play[C, R], character: C) -> C:
        return character

    def elapse(self, play: Play[C, R], until: int, sheltered: Collection[int]) -> None:
        """Time runs from now to `until`, with nothing else due. The `sheltered` ids spend it well."""

    # Finding commands

    def command(self, words: str) -> type[Command] | None:
        return next((command for command in self.commands if command.words == words), None)

    @property
    def add(self) -> type[Add]:
        return self.command("add")  # type: ignore[return-value]


AnyRuleset = Ruleset[Any, Any]
