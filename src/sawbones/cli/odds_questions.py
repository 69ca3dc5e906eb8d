"""From the options of `sawbones odds` to a question, and its answer to the screen."""

import re
from typing import Any

from msgspec.structs import replace

from sawbones import odds
from sawbones.cli import odds_output
from sawbones.cli.render import paint
from sawbones.cli.session import Session
from sawbones.engine.settings import pairs
from sawbones.errors import Invalid, UnknownName
from sawbones.odds import plots
from sawbones.odds.answers import Answer
from sawbones.odds.scenario import Part, RulesSource, Scenario
from sawbones.rulesets import house
from sawbones.words import quoted


def ask(session: Session, name: str, given: dict[str, Any], varying: dict[str, Any]) -> None:
    options = {key: value for key, value in given.items() if value not in (None, (), False)}
    as_csv, plot, settings = (
        options.pop("csv", False),
        options.pop("plot", None),
        pairs(options.pop("set", ())),
    )
    if as_csv and session.json:
        raise Invalid("Choose one of --json and --csv.")
    if plot is not None:
        plots.require(plot)
    compared = [varying[key] for key in ("first", "second") if key in varying]
    rules = options.pop("rules", None)
    if compared and rules:
        raise Invalid("A comparison names its own rules. Leave out --rules.")
    bases = [_split(text)[0] for text in compared]
    first = bases[0] if bases and "current" not in bases else None
    if name == "hits":
        scenario = _target(session, options, rules, first)
        options.setdefault("damage", None)
    else:
        scenario = _sides(session, options, rules or first)
    if settings:
        scenario = scenario.under((scenario.ruleset, scenario.ruleset.extend(scenario.rules, settings)))
    question, answer = getattr(odds, name), Answer()
    with odds_output.progress_bar() as progress:
        if compared:
            sets = {text: _rules(text, scenario, settings) for text in compared}
            answer = odds.compare(question, scenario, sets, progress=progress, **options)
        elif "values" in varying:
            answer = odds.sweep(question, scenario, *_values(varying["values"]), progress=progress, **options)
        else:
            answer = question(scenario, **options, **({} if name == "hits" else {"progress": progress}))
    if plot is not None:
        odds.plot(answer, plot)
    if as_csv or session.json:
        session.answer(answer.record, lambda: odds_output.as_csv(answer))
        return
    session.say(map(paint, answer.sentences()), wrap=True)
    for chart in answer.charts():
        session.say(odds_output.chart(chart))


def _target(session: Session, options: dict[str, Any], rules: str | None, otherwise: str | None) -> Scenario:
    """Takes the stats out of `options`."""
    stats = {
        key: options.pop(key)
        for key in list(options)
        if key not in ("damage", "hits", "ignore_armor", "name")
    }
    name = options.pop("name", None)
    if not name and not stats and not rules:
        return Scenario.of(session.game)
    game = session.game_if_any if stats or rules else session.game
    if game and name:
        try:
            who = game.find(name)
        except UnknownName:
            if not stats:
                raise
        else:
            part = (Part("", stats, who),)
            return replace(
                Scenario.of(game, rules=rules), party=() if who.npc else part, foes=part if who.npc else ()
            )
    if not (rules or game or otherwise):
        raise Invalid("There is no campaign here to take the rules from. Add --rules.")
    blank = Scenario.of({}, game, rules or otherwise)
    part = (Part("", {"name": name or "the target"} | stats),)
    return replace(blank, foes=part) if stats.get("npc") else replace(blank, party=part)


def _sides(session: Session, options: dict[str, Any], rules: str | None) -> Scenario:
    """Takes what says who fights out of `options`."""
    file, named = options.pop("scenario", None), options.pop("foe", ())
    if both := options.pop("targeting", None):
        options.setdefault("party_targeting", both)
        options.setdefault("foe_targeting", both)
    if options.pop("unfed", False):
        options["fed"] = False
    if file is None:
        scenario = Scenario.of(session.game, rules=rules)
    else:
        scenario = Scenario.of(file, session.game_if_any, rules)
    if not named:
        return scenario
    if session.game.ruleset is not scenario.ruleset:
        raise Invalid(
            f"--foe names a creature of the campaign, but this fight is under {scenario.ruleset.name}."
        )
    foes = []
    for text in named:
        match = re.fullmatch(r"(.+):\s*(-?[0-9]+)", text)
        creature = session.game.find(match[1] if match else text)
        foes.append(Part(f"--foe {quoted(text)}", {"count": match[2]} if match else {}, creature))
    return replace(scenario, foes=tuple(foes))


def _split(text: str) -> tuple[str, dict[str, str]]:
    base, *settings = re.split(r",(?=[\w-]+=)", text)
    return base, pairs(settings)


def _rules(text: str, scenario: Scenario, settings: dict[str, str]) -> RulesSource:
    base, own = _split(text)
    if base == "current":
        return scenario.ruleset, scenario.ruleset.extend(scenario.rules, own)
    return house.load(base, settings | own)


def _values(text: str) -> tuple[str, range | list[str]]:
    what, sign, values = text.partition("=")
    if not sign or not values:
        raise Invalid(f"{quoted(text)} is not a sweep. Write it like grit=2..8 or damage=d4,d6,d8.")
    if span := re.fullmatch(r"([0-9]{1,9})\.\.([0-9]{1,9})(?::([1-9][0-9]{0,8}))?", values):
        return what, range(int(span[1]), int(span[2]) + 1, int(span[3] or 1))
    return what, [value.strip() for value in re.split(r",(?![^{(]*[})])", values)]
