"""`sawbones demo`: a ready campaign, made by playing a ruleset's scene."""

import os
import shlex
from collections.abc import Iterator

import click

from sawbones import campaign, rulesets
from sawbones.campaign import Campaign, Entry
from sawbones.campaign.campaign import saved
from sawbones.cli import grammar, render
from sawbones.cli.session import Leaf, Session, new_path
from sawbones.words import typed


@click.command("demo", cls=Leaf, example="demo\ndemo cellar --rules boxes")
@click.argument("file", default="demo", type=click.Path(readable=False))
@click.option(
    "--rules",
    type=click.Choice(list(rulesets.PACKAGES)),
    default=next(iter(rulesets.PACKAGES)),
    help="The ruleset.",
)
@click.option("--keep", is_flag=True, help="If the file exists, leave it as it is and only tell the story.")
@click.pass_obj
def command(session: Session, file: str, rules: str, keep: bool) -> None:
    """Play a short scene into demo.sawbones, to try everything on."""
    path, game = new_path(session.named or file), campaign.new(rules)
    beats = [
        (scene.caption, [(line, _play(game, line)) for line in scene.lines]) for scene in game.ruleset.demo
    ]
    kept = keep and os.path.exists(path)
    with campaign.open_campaign(path) if kept else saved(game, path) as game:
        session.answer(
            lambda: {"campaign": path, "entries": [e.record() for _, steps in beats for _, e in steps]},
            lambda: [*_story(beats), *_what_next(game, path, kept, session.program_for(path))],
            wrap=True,
        )


def _play(game: Campaign, line: str) -> Entry:
    command, rolls, yes = grammar.parse(game.ruleset, shlex.split(line))
    return game.do(command, rolls=rolls, yes=yes)


def _story(beats: list[tuple[str, list[tuple[str, Entry]]]]) -> Iterator[str]:
    for caption, steps in beats:
        yield render.paint(f"── {caption}", "strong")
        for line, entry in steps:
            yield render.paint(f"$ sawbones {line}", "hint")
            yield from (f"  {text}" for text in render.story(entry))
        yield ""


def _what_next(game: Campaign, path: str, kept: bool, program: str) -> Iterator[str]:
    ruleset, state = game.ruleset, game.state
    if kept:
        yield render.paint(
            f"{path} was already here, and is as you left it. Delete it to start afresh.\n", "harm"
        )
    yield render.paint("$ sawbones show", "hint")
    yield from render.party(ruleset, state)
    yield render.paint(f"\nThe campaign is in {path}. Type next:", "strong")
    lines = [
        f"{c.words} {typed(who.name)}"
        for who in state.characters
        if ruleset.dies_at(who)
        for c in [ruleset.command(ruleset.recovery[0])]
        if c
    ]
    for who in [c for c in state.characters if not c.npc and not game.dead(c)][:1]:
        lines += [f"hit {typed(who.name)} d8 --ask", f"show {typed(who.name)}"]
    yield from (
        render.paint(f"  {program} {line}") for line in (*lines, "undo", "odds fight", "serve", "--help")
    )
