"""Gives one reader damaged files: `python -m data.mangling READER CASES [SEED]`, in tests/.

It runs alone, to cap its memory. A file must be refused with one of our errors, or else give a campaign that
can be shown, played and exported.
"""

import json
import re
import resource
import sys
import time
from contextlib import suppress
from random import Random

from data.test_backups import backup, played
from support import ROOT, play

import sawbones
from sawbones.campaign.campaign import begin
from sawbones.exporters import FORMATS
from sawbones.importers import import_texts, restore_text
from sawbones.rulesets import house

MOST_BYTES = 500 * 2**20
MOST_SECONDS = 3
PUMPED = 200_000
"""Characters in a run of one repeated piece. At this length, quadratic time is far past the cap."""

PIECES = [
    *"#*_`|>[](){}<>\"'\\,;:=.+-/& \t\n\r\x00\x1b\xa0\u0130\u017f\u0663\u202e\ud800",
    *("0", "-1", "999", "9" * 5000, "1e999", "1/", "d", "d6", "+d6", "kh", " HP", " or ", "max", "never"),
    *("---\n", "<!--", "<a ", "&#", "\n- ", "\n# ", "null", "true", "[]", "{}", '""', "\\u0000", "\\ud800"),
]
VALUES = [
    None,
    True,
    0,
    1,
    2,
    -1,
    1.5,
    999,
    10**12,
    2**63,
    "",
    "x",
    "d6",
    "dead",
    "\x1b",
    "x" * 9000,
    [],
    [0],
    {},
]
STAT_LINES = [
    "Rider: 4 HP, 1 Armor, 11 STR, 13 DEX, 8 WIL, sabre (d6) or carbine (d8, bulky), _detachment_",
    "Ox\n7hp, STR 9, DEX 13, WIL 8, Armour 1. Horns (d10+d10, blast), d6 kick",
    "# Imp\n- HP: 2/3\n- STR: 4\n- Attack: shot ({d6,d8}kh, ignores armor)",
]


def damaged_text(text, random):
    tokens = re.findall(r"\w+|\W", text)
    for _ in range(random.choice([1, 1, 2, 4, 10])):
        at, start = (random.randrange(len(tokens)) for _ in range(2))
        piece = random.choice([random.choice(PIECES), "".join(tokens[start : start + random.randint(1, 6)])])
        if piece and random.random() < 0.04:
            piece *= random.choice([150, 1800, PUMPED]) // len(piece)
        tokens[at] = random.choice([piece, tokens[at] + piece, "", random.choice(tokens)])
    return "".join(tokens)


def damaged_json(text, random):
    """Still JSON, so that the damage gets past the decoder."""
    document, places = json.loads(text), []
    pending = [document]
    for inner in pending:
        for key in inner if isinstance(inner, dict) else range(len(inner)):
            places.append((inner, key))
            pending += [inner[key]] * isinstance(inner[key], dict | list)
    inner, key = random.choice(places)
    other, other_key = random.choice(places)
    if random.random() < 0.15:
        del inner[key]
    else:
        inner[key] = json.loads(json.dumps(random.choice([*VALUES, *[other[other_key]] * 4])))
    return json.dumps(document)


def importing(name):
    def read(text, random):
        game = sawbones.new(random.choice(["grit", "grit", "boxes"]), seed=1)
        try:
            import_texts(game, [(name, text)]).lines()
        except sawbones.SawbonesError:
            assert (game.version, game.state.characters) == (0, ())
            raise
        return game

    return read


def under_rules(text, _):
    ruleset, rules = house.from_toml(text)
    assert house.from_toml(house.to_toml(ruleset, rules))[1] == rules
    game = begin(ruleset, rules, 1)
    play(game, ruleset.add.sample(ruleset))
    return game


def exercise(game):
    house.tables(game.ruleset, game.state.rules)
    for _ in range(min(game.version, 8)):
        for character in game.state.characters[:2]:
            for line in ("show", "hit", "hit", "wait"):
                with suppress(sawbones.Refused, sawbones.Invalid):
                    if line == "show":
                        game.show(), game.ruleset.sheet(character, game.state), game.log(character.name)
                    elif line == "hit":
                        game.do(game.ruleset.command("hit")(character.name, 8), dry_run=True)
                    else:
                        play(game, "wait 40d --yes", ask=False, dry_run=True)
        with suppress(sawbones.Refused):
            game.public(game.undo())
    with suppress(sawbones.Refused):
        game.redo()
    for each in FORMATS.values():
        "".join(each.write(game)).encode()


def example(name):
    return (ROOT / "examples" / name).read_text("utf-8")


def readers():
    return {
        "stat-lines": (importing("beasts.txt"), STAT_LINES),
        "markdown": (importing("beasts.md"), [example("bestiary.md")]),
        "csv": (importing("party.csv"), [example("party.csv"), "NAME;HP;NPC;Count;Damage\nRat;2/3;x;1;d4"]),
        "kettlewright": (importing("maud.json"), [example("kettlewright.json")]),
        "rules": (
            under_rules,
            [example("gentle.toml"), example("deadly.toml"), 'extends="boxes"\nrest="1h"'],
        ),
        "backup": (lambda text, _: restore_text(text, None), [backup(played(r)) for r in ("grit", "boxes")]),
    }


def main(reader, cases, seed="0"):
    read, samples = readers()[reader]
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    taken, slowest = 0, 0
    for case in range(int(cases)):
        random = Random(f"{seed}:{case}")
        sample = random.choice(samples)
        text = (damaged_json if sample[0] == "{" and random.random() < 0.7 else damaged_text)(sample, random)
        start = time.process_time()
        try:
            game = None
            with suppress(sawbones.SawbonesError):
                game = read(text, random)
            slowest = max(slowest, time.process_time() - start)
            assert slowest < MOST_SECONDS, "too slow"
            if game:
                taken += 1
                with game:
                    exercise(game)
        except Exception as error:
            error.add_note(f"Case {case}: {text[:600]!a}")
            raise
    print(f"{taken} of {cases} were read; the slowest took {slowest:.2f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
