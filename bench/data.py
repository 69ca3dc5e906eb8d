"""Import, export and restore: ten times the input should take at most twelve times as long."""

import csv
import io
import subprocess
import sys
import tempfile
from functools import partial
from itertools import count
from pathlib import Path
from random import Random

import sawbones
from bench import campaigns
from bench.timing import costs, heading, medians
from sawbones import importers
from sawbones.exporters import FORMATS

GOAL = 12
CREATURES = (2000, 200)
ENTRIES = (100_000, 10_000)


def creatures(number):
    """Each with its own scores and attacks, so that no cache flatters the larger file."""
    random = Random(number)

    def word():
        return "".join(random.choice("dgkmnrstv") + random.choice("aeiou") for _ in range(4))

    for at in range(number):
        scores = {key: random.randint(1, 18) for key in ("HP", "STR", "DEX", "WIL")}
        attacks = [
            f"{word()} ({random.choice(['d4', 'd6', '2d6', 'd8+d8', 'd10, bulky', 'd6, ignores armor'])})"
            for _ in range(random.randint(1, 3))
        ]
        notes = " ".join(word() for _ in range(random.randint(3, 20))).capitalize() + "."
        yield f"{word().title()} {at}", scores | {"Armor": random.randint(0, 3)}, attacks, notes


def bestiary(number):
    return "".join(
        f"## {name}\n\n{', '.join(f'{n} {key}' for key, n in scores.items())}, {' or '.join(attacks)}\n\n"
        f"- {notes}\n\n"
        for name, scores, attacks, notes in creatures(number)
    )


def spreadsheet(number):
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["Name", "HP", "STR", "DEX", "WIL", "Armor", "Weapons", "Notes", "NPC"])
    for name, scores, attacks, notes in creatures(number):
        writer.writerow([name, *scores.values(), "; ".join(attacks), notes, "x"])
    return text.getvalue()


def run(*words):
    subprocess.run(
        [sys.executable, "-m", "sawbones", *map(str, words)], check=True, stdout=subprocess.DEVNULL
    )


def scales(what, work, inputs, rounds):
    costs(what, *medians(*(partial(work, each) for each in inputs), rounds=rounds), at_most=GOAL)


def imports(folder):
    heading(f"Import: {CREATURES[0]:,} creatures against {CREATURES[1]:,}")
    fresh = (folder / f"{number}.sawbones" for number in count())

    def by_library(file):
        with sawbones.new("grit", next(fresh)) as game:
            importers.import_texts(game, [(file.name, file.read_text("utf-8"))])
            assert len(game.state.characters) == int(file.stem)

    def by_command(file):
        sawbones.new("grit", path := next(fresh)).close()
        run("import", file, "-c", path)

    for what, write, suffix in (("Stat lines", bestiary, ".md"), ("CSV", spreadsheet, ".csv")):
        inputs = [folder / f"{number}{suffix}" for number in CREATURES]
        for file in inputs:
            file.write_text(write(int(file.stem)), "utf-8")
        scales(f"{what}, library", by_library, inputs, 9)
        scales(f"{what}, command line", by_command, inputs, 5)


def exports(folder):
    heading(f"Export and restore: {ENTRIES[0]:,} entries against {ENTRIES[1]:,}")
    inputs = [
        campaigns.large(folder / f"log-{entries}.sawbones", entries=entries, creatures=number)
        for entries, number in zip(ENTRIES, CREATURES, strict=True)
    ]
    restored = folder / "restored.sawbones"

    def export(kind, path):
        with sawbones.open(path) as game:
            FORMATS[kind].save(game, path.with_suffix(f".{kind}"), overwrite=True)

    def export_command(kind, path):
        run("export", "--format", kind, "-o", path.with_suffix(f".{kind}"), "--force", "-c", path)

    def restore(path):
        importers.restore_text(path.with_suffix(".json").read_text("utf-8"), restored).close()
        restored.unlink()

    def restore_command(path):
        run("import", path.with_suffix(".json"), "-c", restored)
        restored.unlink()

    for kind in ("json", "markdown", "markdown-players"):
        scales(f"Export as {kind}, library", partial(export, kind), inputs, 5)
        scales(f"Export as {kind}, command line", partial(export_command, kind), inputs, 3)
    scales("Restore, library", restore, inputs, 3)
    scales("Restore, command line", restore_command, inputs, 3)


def main():
    with tempfile.TemporaryDirectory() as folder:
        imports(Path(folder))
        exports(Path(folder))
