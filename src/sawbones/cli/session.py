"""One run of the command: which campaign it is about, and how it prints."""

import os
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any

import click
from msgspec import json

from sawbones.campaign import Campaign, Entry, open_campaign
from sawbones.campaign.campaign import SUFFIX
from sawbones.cli import layout, render
from sawbones.errors import BadFile, Invalid, SawbonesError, WouldKill
from sawbones.words import listed, quoted, slug, typed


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
            elif option.startswith("--campaign="):
                self.named = option.removeprefix("--campaign=")
            elif option.startswith("-c") and os.path.isfile(with_suffix(option[2:])):
                self.named = option[2:]

    def locate(self) -> str | None:
        """The campaign's path, or None if nothing points at one."""
        if self.named == "":
            raise Invalid("-c is empty. Give it the campaign's file.")
        if path := self.named or os.environ.get("SAWBONES_CAMPAIGN"):
            return path if os.path.isfile(path) else with_suffix(path)
        here = sorted(n for n in os.listdir() if n.endswith(SUFFIX) and n[0] != "." and not os.path.isdir(n))
        if len(here) > 1:
            raise BadFile(
                f"This folder has {listed(here, most=6)}. Pick one with -c FILE or SAWBONES_CAMPAIGN."
            )
        return here[0] if here else None

    def program_for(self, path: str) -> str:
        """How the next command must begin, for it to reach this campaign."""
        with suppress(SawbonesError, OSError):
            if os.path.samefile(Session().locate() or "", path):
                return _program()
        return f"{_program()} -c {typed(path)}"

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

    def say(self, lines: Iterable[str], err: bool = False, *, wrap: bool = False) -> None:
        """`wrap` is for prose: on a terminal its lines break between words."""
        if wrap:
            lines = layout.fitted(lines, sys.stderr if err else sys.stdout)
        write("\n".join(lines), err)

    def answer(
        self, data: Callable[[], object], lines: Callable[[], Iterable[str]], *, wrap: bool = False
    ) -> None:
        """Print one of the two, and work out only that one."""
        if self.json:
            write(json.format(json.encode(data())))
        else:
            self.say(lines(), wrap=wrap)

    def tell(self, entry: Entry, skip: int = 0) -> None:
        """Print a step's story, less the `skip` lines that are already on the screen."""
        try:
            self.answer(lambda: self.game.report(entry), lambda: list(render.story(entry))[skip:], wrap=True)
        except OSError as error:
            # A failing status would say that nothing changed, and a script would do it again.
            self.say(
                [f"That is done, but cannot be printed: {error.strerror}. See `sawbones log`."], err=True
            )

    def complain(self, error: SawbonesError) -> None:
        if self.json:
            kind = slug("".join(f" {c}" if c.isupper() else c for c in type(error).__name__))
            doomed = {"names": error.names} if isinstance(error, WouldKill) else {}
            write(json.encode({"error": kind, "message": render.paint(str(error))} | doomed), err=True)
        else:
            self.say([render.paint(str(error), "harm")], err=True, wrap=True)


def write(text: str | bytes, err: bool = False) -> None:
    try:
        click.echo(text, err=err, color=False if os.environ.get("NO_COLOR") else None)
    except OSError as error:
        # What is still buffered would fail once more as Python exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), (sys.stderr if err else sys.stdout).fileno())
        if not err and not isinstance(error, BrokenPipeError):
            raise


def _program() -> str:
    """What to type to run this again. After `make demo`, plain `sawbones` is not on the path."""
    import shutil  # only `new` and `demo` pay for this import

    script, found = sys.argv[0], shutil.which("sawbones")
    if os.path.basename(script) != "sawbones" or (found and os.path.samefile(found, script)):
        return "sawbones"
    return typed(script)


def with_suffix(path: str) -> str:
    return path if path.endswith(SUFFIX) else path + SUFFIX


def _as_peeked(ctx: click.Context, _: click.Parameter, path: str | None) -> None:
    if path is not None and not ctx.resilient_parsing and path != ctx.ensure_object(Session).named:
        raise Invalid("Name one campaign, with -c FILE apart from other options.")


def new_path(file: str) -> str:
    """Where a campaign that is asked for as FILE goes."""
    path = with_suffix(file)
    if os.path.basename(path) == SUFFIX or render.paint(path) != path:
        raise Invalid(f"{quoted(file)} cannot name a campaign. Give a file name, such as westmarch.")
    # `-c FILE` would find that other file first.
    return file if os.path.isfile(file) else path


def common_options() -> list[click.Parameter]:
    """`Session.peek` has already read these. They are declared for help, completion and the parser."""
    return [
        click.Option(
            ["-c", "--campaign"],
            type=click.Path(readable=False),
            metavar="FILE",
            expose_value=False,
            callback=_as_peeked,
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
