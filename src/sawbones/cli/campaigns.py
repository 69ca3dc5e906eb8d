"""The commands about a campaign as a whole: new, show, log, undo and redo."""

from collections.abc import Iterator
from itertools import chain

import click
from msgspec import json

from sawbones import campaign, rulesets
from sawbones.campaign import Entry
from sawbones.cli import completion, render
from sawbones.cli.session import Leaf, Session, new_path, write
from sawbones.engine import records
from sawbones.engine.settings import pairs
from sawbones.errors import Invalid


@click.command(cls=Leaf, example="new westmarch --rules grit --set tie_passes=false")
@click.argument("file", type=click.Path(readable=False))
@click.option(
    "--rules",
    required=True,
    metavar="RULES",
    help=f"{', '.join(rulesets.PACKAGES)}, or a house-rules file.",
    shell_complete=lambda _ctx, _param, typed: [name for name in rulesets.PACKAGES if name.startswith(typed)],
)
@click.option("--seed", type=int, metavar="N", help="The same commands then give the same dice.")
@click.option(
    "--set", "settings", multiple=True, metavar="KEY=VALUE", help="Change a setting. May be repeated."
)
@click.pass_obj
def new(session: Session, file: str, rules: str, seed: int | None, settings: tuple[str, ...]) -> None:
    """Start a campaign, in FILE.sawbones."""
    path = new_path(file)
    with campaign.new(rules, path, seed=seed, settings=pairs(settings)) as game:
        ruleset = game.ruleset
    session.answer(
        lambda: {"campaign": path, "ruleset": ruleset.name},
        lambda: [
            render.paint(f"Made {path}, under {ruleset.name}. It is day 1, 08:00. Add someone:"),
            f"  {session.program_for(path)} {ruleset.add.sample(ruleset)}",
        ],
    )


@click.command(cls=Leaf, example="show\nshow Ada")
@click.argument("name", required=False, shell_complete=completion.names)
@click.option("--bestiary", is_flag=True, help="List the creatures that are not in play.")
@click.pass_obj
def show(session: Session, name: str | None, bestiary: bool) -> None:
    """The party at a glance, or one character's sheet."""
    game = session.game
    if name is not None and bestiary:
        raise Invalid("Give a name or --bestiary, not both.")
    ruleset, state = game.ruleset, game.state
    if bestiary:
        creatures = [character for character in state.characters if character.bestiary]
        session.answer(
            lambda: records.table(ruleset, state, creatures),
            lambda: render.bestiary(ruleset, state),
            wrap=True,
        )
    elif name is None:
        session.answer(game.show, lambda: render.party(ruleset, state), wrap=True)
    else:
        session.answer(
            lambda: game.show(name), lambda: render.sheet(ruleset, state, game.find(name)), wrap=True
        )


@click.command(cls=Leaf, example="log Ada -n 5")
@click.argument("name", required=False, shell_complete=completion.names)
@click.option(
    "-n",
    "--limit",
    type=click.IntRange(1, 10**9),
    default=20,
    metavar="N",
    help="How many of the newest steps. Default: 20.",
)
@click.option("--all", "everything", is_flag=True, help="Every step.")
@click.pass_obj
def log(session: Session, name: str | None, limit: int, everything: bool) -> None:
    """What has happened, to everyone or to one character."""
    if everything:
        _whole_log(session, session.game.history(name))
        return
    entries = session.game.log(name, limit=limit + 1)
    more = len(entries) > limit
    entries = entries[more:]
    earlier = [render.paint("There are earlier steps: add --all, or -n with a number.", "hint")] * more
    session.answer(
        lambda: {"entries": [entry.record() for entry in entries], "more": more},
        lambda: [*earlier, *render.log(entries)],
        wrap=True,
    )


def _whole_log(session: Session, pages: Iterator[list[Entry]]) -> None:
    """Printed a page at a time: a long log would take hundreds of megabytes at once."""
    page = next(pages, [])
    if not session.json:
        for each in chain([page], pages):
            session.say(render.log(each), wrap=True)
        return
    write(b'{"more": false, "entries": [')
    for following in chain(pages, [[]]):
        lines = b",\n".join(json.encode(entry.record()) for entry in page)
        write(lines + (b"," if following else b"\n]}"))
        page = following


@click.command(cls=Leaf, example="undo")
@click.pass_obj
def undo(session: Session) -> None:
    """Take back the last step. Repeat it to go further back."""
    session.tell(session.game.undo())


@click.command(cls=Leaf, example="redo")
@click.pass_obj
def redo(session: Session) -> None:
    """Restore the step last undone, with the dice that it had."""
    session.tell(session.game.redo())
