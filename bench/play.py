"""Play: start-up against bare imports, a long log against a short one, dice against d20, every command."""

import os
import shlex
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random

import d20

import sawbones
from bench import campaigns, timing
from sawbones import chat
from sawbones.cli import grammar

PROGRAM = str(Path(sys.executable).with_name("sawbones"))
BARE = [sys.executable, "-c", "import click, msgspec, sqlite3"]

OPENING = """
add Wolf --bestiary {scores}
add Bandit --npc --count 3 {scores}
bring Wolf --count 3
hide Bandit-1
reveal Bandit-1
fight start
"""
CLOSING = """
fight next
fight end
wait 45m
rename Bandit-2 Chief
remove Bandit-3
"""
# Played in order between those two, so that each line is allowed when its turn comes.
SCRIPTS = {
    "grit": f"""{OPENING}
edit Ada --grit 6 --brawn 12 --armor 0
move Ada
attack Ada Bandit-1
check Ada agility
hit Ada 9 --rolls 15,2,4,5,5
tend Ada
permanence Ada left-arm --rolls 1
retime Ada left-arm 10d
cure Ada left-arm
injure Ada left-leg minor
heal Ada
{CLOSING}
deprive Ada water
provide Ada water
rations Ada d20
set tie_passes=false
rest siesta
rest hay
rest night
rest week --comfortable
travel 30
""",
    "boxes": f"""{OPENING}
edit Ada --boxes 2
stakes Ada --allow captured
attack Ada Bandit-1
hit Ada 99
suggest Ada 1 bruised --by Hero-1
describe Ada 1 --pick 1
injure Ada winded
outcome Ada captured
return Ada
cure Ada 1
heal Ada
{CLOSING}
scene end
potential Ada 2
set base_health=14
rest short --treat Ada
rest downtime
""",
}
READING = [
    "show",
    "show --json",
    "show Ada",
    "show --bestiary",
    "log",
    "log Ada",
    "log Bandit-3",
    "log --all",
    "odds hits Ada --damage 2d6 --hits 5",
    "odds fight",
    "odds compare current {ruleset} fight",
    "odds sweep damage=d4,d6,d8 hits Ada",
    "odds campaign --days 7 --trials 100",
    "export --format csv",
]
CALLS = {
    "open(FILE).show('Ada')": lambda game: _reopen(game.store.name),
    "show()": lambda game: game.show(),
    "show('Ada')": lambda game: game.show("Ada"),
    "find('Ad')": lambda game: game.find("Ad"),
    "log()": lambda game: game.log(),
    "log('Ada')": lambda game: game.log("Ada"),
    "history('Ada')": lambda game: list(game.history("Ada")),
    "report(undoable())": lambda game: game.report(game.undoable()),
    "public(undoable())": lambda game: game.public(game.undoable()),
    "chat.reply('show')": lambda game: chat.reply(game, "show"),
    "chat.reply('log', public=True)": lambda game: chat.reply(game, "log", public=True),
    "chat.reply('hit Ada 0', public=True)": lambda game: chat.reply(game, "hit Ada 0", public=True),
    "find(a mistyped name)": lambda game: _mistype(game),
}


def _reopen(path):
    with sawbones.open(path) as game:
        game.show("Ada")


def _mistype(game):
    with suppress(sawbones.UnknownName):
        game.find("Adda")


def run(program):
    return subprocess.run(program, check=True, stdout=subprocess.PIPE).stdout


def typed(path, line):
    return [PROGRAM, "-c", str(path), *shlex.split(line)]


def goals(folder, ruleset):
    """Each round ends with an undo, so that every hit meets the same Ada."""
    short = campaigns.small(folder / "short.sawbones", ruleset)
    long = campaigns.large(folder / "long.sawbones", ruleset, characters=4, creatures=0)
    lines, random, samples = ["hit Ada 2d8", "show", "undo"], Random(1), defaultdict(list)
    programs = {(line, path): typed(path, line) for line in lines for path in (short, long)}
    # Writing out the copies would otherwise fall to the first command that waits for the disk.
    os.sync()
    for line in lines * 31:
        # Shuffled, since in a fixed order the same program tends to land on the busier core.
        for key in random.sample([None, (line, short), (line, long)], 3):
            samples[key].append(timing.seconds(partial(run, programs.get(key, BARE))))
    took = {key: statistics.median(times) for key, times in samples.items()}
    memory = {key: timing.weighed(program)[1] for key, program in programs.items()}
    for line in lines[:2]:
        what = f"{ruleset}: `{line}`, against importing click, msgspec, sqlite3"
        timing.costs(what, took[line, short], took[None], 2.5)
    for line in lines:
        what = f"{ruleset}: `{line}`, 100,000 entries against 100"
        timing.costs(what, took[line, long], took[line, short], 1.2)
        timing.costs(f"{what}, peak memory", memory[line, long], memory[line, short], 1.2, "MB")


def dice():
    def pool():
        count = random.randint(1, 8)
        keep = random.choice(["", "", f"kh{random.randint(1, count)}", f"kl{random.randint(1, count)}"])
        return f"{count}d{random.choice([4, 6, 8, 10, 12, 20, 100])}{keep}"

    random = Random(1)
    drawn = ("+".join([*(pool() for _ in range(random.randint(1, 3))), str(n)]) for n in range(5000))
    # Both keep the texts that they last parsed: 5,000 different ones are more than either holds.
    for what, texts in {
        "5,000 different rolls": list(drawn),
        "the same five rolls, 1,000 times": ["1d6", "1d20", "2d6+5", "4d6kh3", "1d8-1"] * 1000,
    }.items():
        works = (partial(_each, roll, texts) for roll in (sawbones.roll, d20.roll))
        timing.faster(f"Parse and roll {what}, against d20", *timing.medians(*works), 2)


def _each(roll, texts):
    for text in texts:
        roll(text)


def repeatedly(work, reset, rounds):
    """The median seconds of `work`, with an untimed `reset` between rounds."""
    times = []
    for turn in range(rounds):
        if turn:
            reset()
        times.append(timing.seconds(work))
    return statistics.median(times)


def step(game, line):
    """The seconds of a line as a process and as a library call. It is left done."""
    process = repeatedly(partial(run, typed(game.store.name, line)), game.undo, 3)
    game.undo()
    command, rolls, _ = grammar.parse(game.ruleset, shlex.split(line))

    def reset():
        game.undo()
        game.snapshot()

    return process, repeatedly(partial(game.do, command, rolls=rolls), reset, 5)


def everything(folder, ruleset):
    paths = (
        campaigns.small(folder / "small.sawbones", ruleset),
        campaigns.large(folder / "big.sawbones", ruleset),
    )
    lines = list(filter(None, SCRIPTS[ruleset].format(scores=campaigns.SCORES[ruleset]).splitlines()))
    os.sync()
    timing.heading(f"Every command under {ruleset}. Large is 60 characters, 2,000 creatures, 100,000 entries")
    timing.row("", "process, small", "large", "library, small", "large")
    with sawbones.open(paths[0]) as small, sawbones.open(paths[1]) as large:
        games = small, large
        if missing := set(small.ruleset.commands) - {type(campaigns.command(small, line)) for line in lines}:
            print("Not timed:", ", ".join(command.words for command in missing))
        for line in lines:
            processes, calls = zip(*(step(game, line) for game in games), strict=True)
            timing.row(line.partition(" --")[0], *processes, *calls)
        verbs = "undo", "redo"
        processes = timing.medians(*(partial(run, typed(path, verb)) for verb in verbs for path in paths))
        calls = timing.medians(*(getattr(game, verb) for verb in verbs for game in games))
        timing.row("undo", *processes[:2], *calls[:2])
        timing.row("redo", *processes[2:], *calls[2:])
        for line in (each.format(ruleset=ruleset) for each in [*READING, "rules show", "--help"]):
            timing.row(line, *timing.medians(*(partial(run, typed(path, line)) for path in paths), rounds=3))
        for what, call in CALLS.items():
            timing.row(what, "", "", *timing.medians(*(partial(call, game) for game in games)))
    fresh = folder / "fresh.sawbones"
    for verb in ("new", "demo"):
        timing.row(
            verb, repeatedly(partial(run, [PROGRAM, verb, fresh, "--rules", ruleset]), fresh.unlink, 3)
        )
        fresh.unlink()


def main():
    timing.heading("Play")
    dice()
    with tempfile.TemporaryDirectory() as folder:
        for part in (goals, everything):
            for ruleset in SCRIPTS:
                part(Path(folder), ruleset)
