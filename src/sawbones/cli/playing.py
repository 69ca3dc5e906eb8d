"""A ruleset's commands on the command line, with real dice and the question before a death."""

import inspect
import sys
from collections.abc import Sequence
from typing import Any

import click

from sawbones.cli import grammar, render
from sawbones.cli.session import Leaf, Session
from sawbones.engine.command import Command
from sawbones.engine.fields import slots
from sawbones.engine.ruleset import AnyRuleset
from sawbones.errors import NeedDie, Refused, WouldKill


class Playing(Leaf):
    def __init__(self, twins: Sequence[tuple[AnyRuleset, type[Command]]]) -> None:
        """The command under each ruleset that has it. There are several when no campaign says which."""
        self.ruleset, command = twins[0]
        ask = click.Option(["--ask"], is_flag=True, help="Ask for each die by name.")
        super().__init__(
            command.words.split()[-1],
            params=[*grammar.parameters(command), ask],
            help=inspect.cleandoc(command.__doc__ or ""),
            example=command.sample(self.ruleset),
        )
        self.command, self.twins = command, twins

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rows = [
            (grammar.metavar(s), s.field.help) for s in slots(self.command).values() if s.field.positional
        ]
        if rows:
            with formatter.section("Arguments"):
                formatter.write_dl(rows)
        super().format_options(ctx, formatter)

    def get_help(self, ctx: click.Context) -> str:
        if len({(command, command.sample(ruleset)) for ruleset, command in self.twins}) < 2:
            return super().get_help(ctx)
        pages = ((twin[0].name, Playing([twin])) for twin in self.twins)
        return "\n\n".join(
            f"Under {name}:\n\n{page.get_help(click.Context(page, ctx.parent, self.name))}"
            for name, page in pages
        )

    def invoke(self, ctx: click.Context) -> Any:
        values = dict(ctx.params)
        ask = values.pop("ask")
        session: Session = ctx.obj
        _carry_out(session, *grammar.build(self.command, values), ask)


def _carry_out(session: Session, command: Command, rolls: tuple[int, ...], yes: bool, ask: bool) -> None:
    """A question ends the attempt and its answer starts another, so no file is held while people think."""
    shown: tuple[str, ...] = ()
    agreed: set[str] = set()
    while True:
        try:
            entry = session.game.do(command, rolls=rolls, yes=yes or agreed, ask=ask)
            break
        except NeedDie as die:
            if session.interactive and (news := die.story[len(shown) :]):
                session.say(map(render.paint, news), err=True, wrap=True)
                shown = die.story
            rolls = (*rolls, _ask_for(die))
        except WouldKill as error:
            if not session.interactive:
                raise grammar.needs_yes(error) from None
            if not click.confirm(f"{render.paint(str(error))} Go on?", err=True):
                raise Refused("No time has passed.") from None
            agreed.update(error.names)
    on_screen = (
        shown and sys.stdout.isatty() and sys.stderr.isatty() and str(entry).startswith("\n".join(shown))
    )
    session.tell(entry, len(shown) if on_screen else 0)


def _ask_for(die: NeedDie) -> int:
    while True:
        prompt = f"{render.paint(str(die))} (Enter rolls it)"
        try:
            text = click.prompt(prompt, default="", show_default=False, err=True).strip()
        except click.Abort:
            click.echo(err=True)
            raise Refused(f"No face was given for {die}, so nothing has changed.") from None
        if not text:
            return die.rolled
        if text in map(str, range(1, die.sides + 1)):
            return int(text)
        click.echo(f"A d{die.sides} shows 1 to {die.sides}.", err=True)
