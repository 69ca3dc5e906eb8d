"""A command is declared once, as a struct. The library, the command line and the web table all use that."""

from typing import Annotated, ClassVar, Literal

from msgspec import Struct
from msgspec.structs import asdict, replace

from sawbones.dice import parse
from sawbones.engine import wording
from sawbones.engine.fields import Field, read, slots
from sawbones.engine.play import AnyPlay
from sawbones.engine.ruleset import AnyRuleset
from sawbones.errors import Forbidden, Refused
from sawbones.words import typed

LONGEST_NAME = 80

Who = Annotated[str, Field("The character.", positional=True, kind="character")]
Damage = Annotated[int | str, Field("A number, or dice.", positional=True, kind="dice", check=parse)]
Topic = Literal["harm", "fight", "time", "characters", "corrections"]


class Command(Struct, omit_defaults=True):
    """The docstring is the command's help, and its first line the summary."""

    words: ClassVar[str]
    """What is typed to issue it, and its tag in the log."""
    topic: ClassVar[Topic]
    example: ClassVar[str]
    """Arguments that show it at work."""
    passes_time: ClassVar[bool] = False
    player_is: ClassVar[str | None] = None
    """The field that must name a player's own character. With none, only the GM may issue it."""
    universal: ClassVar[bool] = False
    """Made by programs and not typed, so no ruleset has to list it."""

    @classmethod
    def sample(cls, ruleset: AnyRuleset) -> str:
        """The whole example, as it would be typed under this ruleset."""
        return f"{cls.words} {cls.example}".strip()

    def apply(self, play: AnyPlay) -> None:
        raise NotImplementedError

    def only_asks(self) -> bool:
        """Whether this is a question, which leaves no entry in the log."""
        return False

    def checked(self) -> "Command":
        """A copy with each value read and within its limits. Raises `Invalid`."""
        return read(type(self), asdict(self))

    def __str__(self) -> str:
        """The command as it would be typed."""
        parts = [self.words]
        for slot in slots(type(self)).values():
            value = getattr(self, slot.name)
            if value == slot.default:
                continue
            for item in value if slot.many else [value]:
                if not slot.field.positional:
                    parts.append(f"--{slot.flag}")
                if slot.type is not bool:
                    text = " ".join((f"{item:g}" if slot.type is float else str(item)).split())
                    parts.append(typed(text))
        return " ".join(parts)


def summary(command: type[Command]) -> str:
    return (command.__doc__ or "").strip().partition("\n")[0]


def admitted(play: AnyPlay, command: Command) -> Command:
    """The command as the rules will get it, once it and whoever gave it have been checked."""
    if type(command) not in play.ruleset.commands and not command.universal:
        raise Refused(f"That `{command.words}` is not a command of the {play.ruleset.name} ruleset.")
    command = command.checked()
    if play.player is None:
        return command
    own = play.characters.get(play.player)
    if command.player_is is None or own is None or own.npc:
        raise Forbidden(f"Only the GM can use `{command.words}`.")
    named = getattr(command, command.player_is)
    if named is not None and play.find(named).id != own.id:
        raise Forbidden(f"You can only do that as {own.name}.")
    return replace(command, **{command.player_is: own.name})


def perform(play: AnyPlay, command: Command) -> Command:
    """The way in to the rules: admits the command, then applies it."""
    command = admitted(play, command)
    command.apply(play)
    return command


class Batch(Command):
    """Several commands as one step: they land together or not at all, and one undo takes them back."""

    title: str
    commands: tuple[Command, ...]
    summary: str = ""
    """If given, the GM reads this in place of the commands' own story, and players read nothing."""

    words = "batch"
    universal = True

    def checked(self) -> "Batch":
        return self

    def apply(self, play: AnyPlay) -> None:
        told = len(play.events)
        for command in self.commands:
            perform(play, command)
        if self.summary:
            del play.events[told:]
            play.tell(wording.summary, text=self.summary)

    def __str__(self) -> str:
        return self.title
