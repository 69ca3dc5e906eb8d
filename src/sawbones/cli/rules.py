"""`sawbones rules`: reading, checking and changing the rules in force."""

import os
import sys
from collections.abc import Iterator, Sequence

import click
from msgspec import to_builtins

from sawbones import files, rulesets
from sawbones.cli import render
from sawbones.cli.session import Branch, Session
from sawbones.engine.settings import UseRules, settings, written
from sawbones.errors import BadFile
from sawbones.rulesets import house
from sawbones.words import listed

_FILE = click.Path(readable=False)


@click.group("rules", cls=Branch, example="rules show\nrules check gentle.toml\nrules use gentle.toml")
def command() -> None:
    """Read the rules in force, or check and adopt house rules."""


@command.command(example="rules show\nrules show grit --toml > house.toml")
@click.argument("source", metavar="[RULES]", required=False, type=_FILE)
@click.option("--toml", is_flag=True, help="Print a house-rules file to start from.")
@click.pass_obj
def show(session: Session, source: str | None, toml: bool) -> None:
    """The rules of the campaign, or of RULES: a ruleset or a house-rules file."""
    if source is not None:
        ruleset, rules = house.load(source)
    elif session.locate() is None:
        raise BadFile(
            f"There is no campaign here. Name {listed([*rulesets.PACKAGES, 'a file'], 'or')} to show."
        )
    else:
        ruleset, rules = session.game.ruleset, session.game.state.rules
    if toml and not session.json:
        click.echo(house.to_toml(ruleset, rules).encode(), nl=False)
        return
    own = " with house rules" if house.differences(ruleset, rules) else ""
    session.answer(
        lambda: {"extends": ruleset.name, **to_builtins(rules)},
        lambda: [render.paint(ruleset.name + own, "strong"), *_laid_out(house.tables(ruleset, rules))],
    )


@command.command(example="rules check gentle.toml")
@click.argument("file", type=_FILE)
@click.pass_obj
def check(session: Session, file: str) -> None:
    """Check a house-rules file, and say what it changes."""
    ruleset, rules = house.from_toml(files.text(file, files.LARGEST_TOML), file)
    changed, plain = house.differences(ruleset, rules), {slot.name for slot in settings(rules)}
    lines = [f"{file} is valid. It extends {ruleset.name}, and changes{':' if changed else ' nothing.'}"]
    for key in changed:
        values = (written(getattr(each, key)) for each in (ruleset.defaults(), rules))
        lines.append(f"  {key}, from {' to '.join(values)}" if key in plain else f"  the {key} table")
    session.answer(
        lambda: {"valid": True, "extends": ruleset.name, "changes": changed}, lambda: map(render.paint, lines)
    )


@command.command(example="rules use gentle.toml")
@click.argument("source", metavar="RULES", type=_FILE)
@click.pass_obj
def use(session: Session, source: str) -> None:
    """Play on under a house-rules file, or under the plain ruleset again.

    These rules replace all of those in force. Injuries keep the terms that they were taken under.
    """
    session.tell(session.game.do(UseRules(house.load(source)[1], render.paint(os.path.basename(source)))))


def _laid_out(listings: Sequence[house.Listing]) -> Iterator[str]:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    console = Console(width=None if sys.stdout.isatty() else 110)
    for title, header, rows in listings:
        columns = (Column(Text(name), overflow="fold") for name in header)
        table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
        for row in rows:
            table.add_row(*(Text(render.paint(cell)) for cell in row))
        with console.capture() as captured:
            console.print(table)
        yield "\n" + render.paint(title, "strong")
        yield from (line.rstrip() for line in captured.get().splitlines())
