"""One run of the command: which campaign it is about, and how it prints."""

import os
import sys
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import click
from msgspec import json
from msgspec.structs import asdict

from sawbones.campaign import Campaign, Entry, open_campaign
from sawbones.campaign.campaign import SUFFIX
from sawbones.cli import render
from sawbones.errors import BadFile, SawbonesError
from sawbones.words import listed, slug


class Session:
    def __init__(self) -> None:
        self.named: str | None = None
        self.json = False
        self.wants_help = False
        self._game: Campaign | None = None

    def peek(self, arguments: Sequence[str]) -> None:
        """The campaign decides which options a command has, so it must be known before they are parsed."""
        options = list(arguments[: arguments.index("--")] if "--" in arguments else arguments)
        self.json = "--json" in options
        self.wants_help = "--help" in options or "-h" in options
        for option, following in zip(options, [*options[1:], None], strict=False):
            if option in ("-c", "--campaign"):
                self.named = following
            elif option.startswith(("--campaign=", "-c")):
                self.named = option.removeprefix("--campaign=").removeprefix("-c")

    def locate(self) -> str | None:
        """The campaign's path, or None if nothing points at one."""
        if path := self.named or os.environ.get("SAWBONES_CAMPAIGN"):
            return path if os.path.isfile(path) else with_suffix(path)
        here = sorted(name for name in os.listdir() if name.endswith(SUFFIX) and not name.startswith("."))
        if len(here) > 1:
            raise BadFile(
                f"This folder has {listed(here, most=6)}. Pick one with -c FILE or SAWBONES_CAMPAIGN."
            )
        return here[0] if here else None

    @property
    def game(self) -> Campaign:
        if self._game is None:
            path = self.locate()
            if path is None:
                raise BadFile(
                    "There is no campaign here. Name one with -c FILE, "
                    "or start with `sawbones new` or `sawbones demo`."
                )
            self._game = open_campaign(path)
        return self._game

    @property
    def game_if_any(self) -> Campaign | None:
        try:
            return self.game
        except SawbonesError:
            return None

    def close(self) -> None:
        if self._game:
            self._game.close()

    @property
    def interactive(self) -> bool:
        return sys.stdin is not None and sys.stdin.isatty()

    def say(self, lines: Iterable[str], err: bool = False) -> None:
        click.echo("\n".join(lines), err=err, color=False if os.environ.get("NO_COLOR") else None)

    def answer(self, data: Callable[[], object], lines: Callable[[], Iterable[str]]) -> None:
        """Print one of the two, and work out only that one."""
        if self.json:
            click.echo(json.format(json.encode(data())))
        else:
            self.say(lines())

    def tell(self, entry: Entry) -> None:
        self.answer(lambda: entry_record(entry), lambda: render.story(entry))

    def complain(self, error: SawbonesError) -> None:
        if self.json:
            kind = slug("".join(f" {c}" if c.isupper() else c for c in type(error).__name__))
            click.echo(json.encode({"error": kind, "message": render.paint(str(error))}), err=True)
        else:
            self.say([render.paint(str(error), "harm")], err=True)


def entry_record(entry: Entry) -> dict[str, Any]:
    return asdict(entry) | {"story": str(entry)}


def with_suffix(path: str) -> str:
    return path if path.endswith(SUFFIX) else path + SUFFIX


def common_options() -> list[click.Parameter]:
    """`Session.peek` has already read these. They are declared for help, completion and the parser."""
    return [
        click.Option(
            ["-c", "--campaign"],
            type=click.Path(readable=False),
            metavar="FILE",
            expose_value=False,
            help="The campaign file.",
        ),
        click.Option(["--json"], is_flag=True, expose_value=False, help="Print JSON."),
    ]


class Leaf(click.Command):
    """A command with the common options, and an example at the foot of its help."""

    def __init__(self, *args: Any, example: str = "", **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.example = example
        self.params += common_options()

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Example"):
            for line in self.example.splitlines():
                formatter.write(f"  sawbones {line.strip()}\n")


class Branch(click.Group, Leaf):
    """The same, for a command with subcommands. `@branch.command(example=...)` makes a `Leaf`."""

    command_class = Leaf
