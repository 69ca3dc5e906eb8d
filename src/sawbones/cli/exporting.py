"""`sawbones export`."""

import os
import sys

import click

from sawbones.cli import render
from sawbones.cli.session import Leaf, Session
from sawbones.errors import Invalid
from sawbones.exporters import FORMATS


@click.command(
    "export",
    cls=Leaf,
    example="export -o backup.json\nexport -o sheet.csv\nexport --format markdown-players -o story.md",
)
@click.option(
    "--format",
    "kind",
    type=click.Choice(list(FORMATS), case_sensitive=False),
    help="Default: by the suffix of -o, or else json.",
)
@click.option("-o", "--output", type=click.Path(readable=False), metavar="FILE", help="Write to this file.")
@click.option("--force", is_flag=True, help="Replace that file if it exists.")
@click.pass_obj
def command(session: Session, kind: str | None, output: str | None, force: bool) -> None:
    """Export the whole campaign, the party or a chronicle.

    json is a backup, which `import` restores. csv is the party, for a spreadsheet. markdown is the story by
    day, and markdown-players is that story without the GM's secrets.
    """
    if kind is None:
        suffix = os.path.splitext(output or "")[1].lower()
        kind, *others = [key for key, each in FORMATS.items() if each.suffix == suffix] or ["json"]
        if others:
            raise Invalid(
                f"Say who will read {output}: add --format {' or --format '.join([kind, *others])}."
            )
    chosen, game = FORMATS[kind], session.game
    if output not in (None, "-"):
        chosen.save(game, output, overwrite=force)
        session.answer(lambda: {"file": output, "format": kind}, lambda: [render.paint(f"Wrote {output}.")])
    elif session.json and kind != "json":
        session.answer(lambda: {"format": kind, "text": "".join(chosen.write(game))}, list)
    else:
        sys.stdout.buffer.writelines(piece.encode() for piece in chosen.write(game))
        sys.stdout.buffer.flush()
