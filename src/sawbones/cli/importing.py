"""`sawbones import`: characters into the campaign, or an export into a new one."""

import os
import sys
from pathlib import Path

import click

from sawbones import clock, files
from sawbones.cli import render
from sawbones.cli.session import Leaf, Session, with_suffix
from sawbones.errors import Invalid, Refused
from sawbones.words import counted

_PASTED = "pasted text"


@click.command(
    "import",
    cls=Leaf,
    example="import party.csv --dry-run\nimport bestiary.md kettlewright.json",
)
@click.argument("paths", metavar="FILE...", nargs=-1, required=True, type=click.Path(readable=False))
@click.option("--dry-run", is_flag=True, help="Report what would come in, and change nothing.")
@click.option("--npc", is_flag=True, help="Make foes of those who would join the party.")
@click.option("--skip-taken", is_flag=True, help="Leave out anyone whose name is taken, and import the rest.")
@click.pass_obj
def command(session: Session, paths: tuple[str, ...], dry_run: bool, npc: bool, skip_taken: bool) -> None:
    """Import characters and creatures, or restore an export.

    A FILE is CSV, stat lines in text or Markdown, or a Kettlewright character; - reads pasted text. They
    come in whole or not at all, as one undoable step.

    The JSON from `export` becomes a new campaign file: `sawbones import backup.json -c restored.sawbones`.
    """
    from sawbones import importers

    texts = [_read(session, path) for path in paths]
    if len(texts) == 1 and importers.is_backup(texts[0][1]):
        if npc or skip_taken:
            raise Invalid("An export is restored as it is, with neither --npc nor --skip-taken.")
        _restore(session, *texts[0], dry_run)
        return
    try:
        report = importers.import_texts(session.game, texts, dry_run, npc, skip_taken=skip_taken)
    except importers.NameTaken as error:
        raise importers.NameTaken(f"{error} Or add --skip-taken to import only the others.") from None
    session.answer(report.record, lambda: map(render.paint, report.lines()))


def _read(session: Session, path: str) -> tuple[str, str]:
    from sawbones import importers

    if path != "-":
        with files.opened(path) as file:
            return path, importers.read(file, path)
    if session.interactive:
        session.say(
            ["Paste the text, then press Ctrl-D on a new line (Ctrl-Z and Enter on Windows)."], err=True
        )
    return _PASTED, importers.read(sys.stdin.buffer, _PASTED) if sys.stdin else ""


def _restore(session: Session, name: str, text: str, dry_run: bool) -> None:
    from sawbones import importers

    path = session.locate() or with_suffix("restored" if name == _PASTED else Path(name).stem)
    if os.path.lexists(path):
        raise Refused(
            f"{name} is a whole campaign, and is never restored over {path}. "
            "Name a new file for it with -c NEW.sawbones."
        )
    with importers.restore_text(text, None if dry_run else path, name) as game:
        (steps, state), ruleset = game.snapshot(), game.ruleset.name
    count = len(state.characters)
    said = (
        f"{'Would restore' if dry_run else 'Restored'} {path}, under {ruleset}: "
        f"{counted(count, 'character')} and {counted(steps, 'step')}, "
        f"up to {clock.stamp(state.table.now).lower()}."
    )
    session.answer(
        lambda: {
            "dry_run": dry_run,
            "campaign": path,
            "ruleset": ruleset,
            "characters": count,
            "version": steps,
        },
        lambda: [render.paint(said)],
    )
