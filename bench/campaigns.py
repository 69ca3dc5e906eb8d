"""Campaigns to measure on, made by playing: every entry in the log is a real command."""

import shlex
import shutil
import tempfile
from functools import cache
from itertools import cycle, islice

import sawbones
from sawbones.campaign.campaign import saved
from sawbones.cli import grammar

SCORES = {
    "grit": "--grit 6 --brawn 12 --agility 11 --mind 10 --rations d8",
    "boxes": "--brawn 2 --will 1",
}
# What each character goes through in turn, so that the log holds dice, injuries and corrections.
ROUTINE = {
    "grit": ["hit {} d6", "check {} agility", "heal {}", "injure {} left-arm minor", "cure {} left-arm"],
    "boxes": ["hit {} 2d6", "heal {}", 'injure {} "cracked wrist"', "cure {} 1", "describe {} 1 --erase"],
}
_KEPT = tempfile.TemporaryDirectory(prefix="sawbones-bench-")


def command(game, line):
    return grammar.parse(game.ruleset, shlex.split(line))[0]


def large(path, ruleset="grit", entries=100_000, characters=60, creatures=2000):
    """Write a campaign with a party of Ada, Hero-1 and on, and a bestiary of Beast-1 and on. Gives `path`."""
    return shutil.copyfile(_played(ruleset, entries, characters, creatures), path)


@cache
def _played(ruleset, entries, characters, creatures):
    """Each size is played once in a run, and copied after that."""
    game, path = sawbones.new(ruleset, seed=1), f"{_KEPT.name}/{ruleset}-{entries}-{characters}-{creatures}"
    party = ["Ada", *(f"Hero-{number}" for number in range(1, characters))]
    gear = f'{SCORES[ruleset]} --weapon "sabre (d6)" --weapon "carbine (d8, bulky)"'
    for name in party:
        game.do(command(game, f"add {name} {gear}"))
    routine = [command(game, line.format(name)) for name in party for line in ROUTINE[ruleset]]
    # The bestiary comes last, as one import would, which keeps the long run of play quick.
    for each in islice(cycle(routine), entries - game.version - bool(creatures)):
        game.do(each)
    if creatures:
        beasts = (command(game, f"add Beast-{n} --bestiary {gear}") for n in range(1, creatures + 1))
        game.do(sawbones.Batch("import bestiary.md", tuple(beasts), f"{creatures:,} creatures join."))
    saved(game, path).close()
    return path


def small(path, ruleset="grit"):
    """A table of four, 100 entries in."""
    return large(path, ruleset, entries=100, characters=4, creatures=0)
