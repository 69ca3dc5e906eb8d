"""Feeds mangled text to one parser: `python fuzzing.py PARSER CASES`. It runs alone, to cap its memory."""

import resource
import sys
import time
from contextlib import suppress
from random import Random

import sawbones
from sawbones import chat, clock, rulesets
from sawbones.engine.weapons import weapon

MOST_BYTES = 400 * 2**20
MOST_SECONDS = 2
SCRAPS = [
    *"dDkhl%{},+-()\"'\\=:. \t\n\x00\x1b\u202e\ud800\u0130\u0663\u00b2\u00a0",
    *("0", "1", "6", "100", "999", "9" * 30, "1e9", "nan", "inf", "kh", "none", "never", "w", "m"),
    *(" --", " --rolls ", " --yes", " Ada", " Bandit-1", " Wolf", "{who}", "%s"),
]


def mangled(text, random):
    for _ in range(random.choice([0, 1, 1, 2, 3, 8])):
        at, scrap = random.randint(0, len(text)), random.choice(SCRAPS)
        repeats = random.choice([1] * 12 + [40, 5000])
        text = text[:at] + random.choice([scrap * repeats, "", text[at:]]) + text[at + random.randint(0, 3) :]
    return text[:100_000]


def chat_lines(name, random):
    ruleset = rulesets.named(name)
    add = ruleset.add.sample(ruleset)
    scores, game = add.split(" ", 2)[2], None

    def say(line):
        nonlocal game
        if game is None or game.version > 40:
            game = sawbones.new(name, seed=random.randrange(100))
            for who in ("Ada", "Bo", "Rat --npc", "Bandit --npc --count 2", "Wolf --bestiary"):
                chat.reply(game, f"add {who} {scores}")
        chat.reply(game, line, player=random.choice([None, None, "Ada"]), public=random.random() < 0.3)

    others = ["show", "show Ada", "log Bo", "undo", "redo", "help hit", "hit Ada 12", "hit Bo 30"]
    return say, [command.sample(ruleset) for command in ruleset.commands] + others


def main(parser, cases):
    random = Random(parser)
    read, seeds = {
        "dice": (sawbones.roll, ["5 + 2d6", "d%-1", "{d6,2d8}kh", "4d6kl3+d4"]),
        "durations": (clock.duration, ["45m", "1h 30m", "2.5 days"]),
        "times": (clock.time_of_day, ["08:00", "23:59"]),
        "weapons": (weapon, ["carbine (d8, bulky)", "claws ({d6,d8}kh, ignores armor)", "d6"]),
    }.get(parser) or chat_lines(parser, random)
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    accepted, slowest = 0, 0
    for _ in range(cases):
        text, start = mangled(random.choice(seeds), random), time.process_time()
        try:
            with suppress(sawbones.SawbonesError):
                read(text)
                accepted += 1
            slowest = max(slowest, time.process_time() - start)
            assert slowest < MOST_SECONDS, "too slow"
        except Exception as error:
            error.add_note(ascii(text[:300]))
            raise
    print(f"{accepted} of {cases} accepted; the slowest took {slowest:.3f} s")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
