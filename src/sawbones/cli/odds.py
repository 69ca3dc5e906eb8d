"""`sawbones odds`: its questions and their options. NumPy is imported only once one is asked."""

import os
from typing import Any

import click

from sawbones import rulesets
from sawbones.cli import completion, grammar
from sawbones.cli.session import Branch, Leaf
from sawbones.engine.fields import slots

_NOT_STATS = ("name", "count", "hidden", "bestiary", "notes")
_SCENARIO = """With no SCENARIO, the campaign's party fights its NPCs, all as they stand now.
A SCENARIO is a TOML file whose entries take the options of `add`, and damage:

\b
rules = "grit"
party = [{ name = "Ada", grit = 6, brawn = 12, damage = "d8" }]
foes = [{ name = "Bandit", count = 2, grit = 5, damage = "d6" }]"""


class Question(Leaf):
    def invoke(self, ctx: click.Context) -> None:
        # OpenBLAS reads this as it loads, and starting threads that we would not use costs time.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        from sawbones.cli import odds_questions

        odds_questions.ask(ctx.obj, str(self.name), dict(ctx.params), ctx.parent.params if ctx.parent else {})


def _option(name: str, metavar: str, text: str, **more: Any) -> click.Option:
    return click.Option([f"--{name}"], metavar=metavar, help=text, **more)


def _flag(name: str, text: str) -> click.Option:
    return click.Option([f"--{name}"], is_flag=True, default=None, help=text)


def _stats() -> list[click.Parameter]:
    """The options of every ruleset's `add`. The one in force refuses those that it lacks."""
    known = {
        name: slot for ruleset in reversed(rulesets.every()) for name, slot in slots(ruleset.add).items()
    }
    options = []
    for name in dict.fromkeys(name for ruleset in rulesets.every() for name in slots(ruleset.add)):
        if name not in _NOT_STATS:
            option = grammar.parameter(known[name])
            owners = [ruleset.name for ruleset in rulesets.every() if name in slots(ruleset.add)]
            option.required, option.help = False, f"As in `add`, under {' and '.join(owners)}."
            options.append(option)
    return options


def _fighting() -> list[click.Parameter]:
    ways = "random|first|weakest"
    return [
        click.Argument(["scenario"], required=False, type=click.Path(readable=False)),
        _option(
            "foe",
            "NAME[:COUNT]",
            "Fight this creature of the campaign instead. May be repeated.",
            multiple=True,
        ),
        _flag("surprised", "The foes act first in round 1."),
        _option("targeting", ways, "Whom both sides attack."),
        _option("party-targeting", ways, "Whom the party attacks. Default: first."),
        _option("foe-targeting", ways, "Whom the foes attack. Default: random."),
        _option("trials", "N", "How many runs, when it is simulated."),
        _option("seed", "N", "For other dice, when it is simulated."),
    ]


def _questions(before: str, hit: str) -> list[click.Command]:
    def question(name: str, text: str, example: str, params: list[click.Parameter]) -> Question:
        shared = [
            _option("rules", "RULES", "A ruleset or a house-rules file, in place of the usual."),
            _option("set", "KEY=VALUE", "Change a setting. May be repeated.", multiple=True),
            _flag("csv", "Print CSV."),
            _option("plot", "FILE", "Also draw it, as .png or .svg.", type=click.Path(readable=False)),
        ]
        lines = "\n".join(f"{before} {name} {line}" for line in example.splitlines())
        return Question(name, help=text, example=lines, params=[*params, *shared])

    return [
        question(
            "hits",
            "What hits do to one character.\n\nName one of the campaign, as they stand now, or give stats.",
            hit,
            [
                click.Argument(["name"], required=False, shell_complete=completion.names),
                _option("damage", "DICE", "The damage of each hit."),
                _option("hits", "N", "How many. Default: 1."),
                _flag("ignore-armor", "Armor does not count."),
                *_stats(),
            ],
        ),
        question(
            "fight",
            f"How a fight will go.\n\n{_SCENARIO}",
            "ambush.toml --surprised",
            [
                *_fighting(),
                _option("method", "auto|exact|simulate|play", "Default: exact within the budget."),
            ],
        ),
        question(
            "campaign",
            "What many days of fights and rests do, by simulation.\n\n"
            "It takes the same SCENARIO as `odds fight`, with [[schedule]] entries if you like. "
            "With none, it repeats the fight every few days.",
            "ambush.toml --days 14 --every 7 --trials 100",
            [
                *_fighting(),
                _option("days", "N", "How long. Default: 30."),
                _option("every", "N", "Days from one fight to the next, with no schedule. Default: 3."),
                _flag("unfed", "The party lives on its own rations."),
                _option("workers", "N", "Processes to use. Default: one for each core."),
            ],
        ),
    ]


_HIT = "--grit 6 --brawn 12 --damage d8 --hits 3"

command = Branch(
    "odds",
    help="Odds of hits, fights and whole campaigns, from the rules that run the game.",
    example="odds fight\nodds hits Ada --damage d8",
    commands=[
        *_questions("odds", f"Ada --damage d8\n--rules grit {_HIT}"),
        Branch(
            "compare",
            help="Ask one question under two sets of rules.\n\n"
            "Each is a ruleset, a house-rules file or `current`, and may end in ,KEY=VALUE.",
            example=f"odds compare grit grit,tie_passes=false hits {_HIT}",
            params=[click.Argument(["first"]), click.Argument(["second"])],
            commands=_questions("odds compare gentle.toml deadly.toml", _HIT),
        ),
        Branch(
            "sweep",
            help="Ask one question for each value of one thing.\n\n"
            "That is a stat, a die, a setting or a count of foes: grit=2..8, count=2..20:2, damage=d4,d6,d8. "
            "Say whose it is with Ada.grit, party.armor or foes.damage.",
            example="odds sweep Bandit.count=1..5 fight ambush.toml\nodds sweep damage=d4,d8,d12 hits Ada",
            params=[click.Argument(["values"], metavar="WHAT=VALUES")],
            commands=_questions("odds sweep armor=0..3", "Ada --damage d8"),
        ),
    ],
)
