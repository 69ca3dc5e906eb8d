import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import ROOT, cli, play

import sawbones
from sawbones.commands import UseRules
from sawbones.rulesets import house

GENTLE, DEADLY = (str(ROOT / f"examples/{name}.toml") for name in ("gentle", "deadly"))
ADA = "add Ada --grit 6 --brawn 12 --agility 11 --mind 10"


def grit(text):
    return house.from_toml(f'extends = "grit"\n{text}', "house.toml")[1]


def cell(rules, part, severity):
    return next(c for c in rules.injuries if (c.part, c.severity) == (part, severity))


def test_only_what_differs_changes():
    plain, rules = (
        grit(""),
        grit('Tie-Passes = false\ninjuries = [{part = "Arm", severity = "minor", days = 2}]'),
    )
    assert house.differences(house.load("grit")[0], rules) == ["tie_passes", "injuries"]
    assert [c for c in rules.injuries if c not in plain.injuries] == [adjusted := cell(rules, "arm", "minor")]
    assert (adjusted.name, adjusted.days, adjusted.effects.limb) == ("Sprained", "2", "impaired")


def test_a_new_name_is_a_new_injury():
    rules = grit('injuries = [{part = "arm", severity = "serious", name = "Bruised", days = "d4"}]')
    assert (cell(rules, "arm", "serious").scar, cell(rules, "arm", "serious").effects.limb) == (False, None)


def severities(*rolls):
    names = ("minor", "serious", "severe")
    entries = (f"{{roll = {roll!r}, name = {name!r}}}" for roll, name in zip(rolls, names, strict=True))
    return f"severities = [{', '.join(entries)}]"


def arm(keys):
    return f'injuries = [{{part = "arm", severity = "minor", {keys}}}]'


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("tie_pases = true", "'tie_pases'.*Did you mean tie_passes"),
        ("tie_passes = 3", "true or false"),
        ("tie_passes = true\ntie-passes = false", "2 times"),
        ('repeats = "locaton"', "Did you mean location"),
        ('impaired_die = "d"', "impaired.die.*not dice"),
        ('dawn = "25:00"', "dawn.*time of day"),
        (severities("1", "3-5", "6"), r"severities: no entry covers a roll of 2.*entry 1 \(minor"),
        (
            severities("1-3", "3-5", "6"),
            r"entry 1 \(minor, 1-3\) and entry 2 \(serious, 3-5\) overlap at a roll of 3",
        ),
        (severities("1-2", "3-5", "6-7"), r"entry 3 \(severe, 6-7\): d6 only rolls 1 to 6"),
        (severities("2-1", "3-5", "6"), "entry 1.*not a roll"),
        ('location_die = "d8"', "locations: no entry covers a roll of 7 or 8"),
        ('location_die = "10d10"', "too many dice"),
        (arm('days = "2d"'), "entry 1 .'Sprained'.*days"),
        (arm('days = "d4-d4"'), "between 1 and"),
        (arm('days = "100d1000"'), "between 1 and"),
        (arm("scra = true"), "entry 1.*Did you mean scar"),
        (arm("effects = {agilty = -1}"), "entry 1.*Did you mean agility"),
        (arm('consequence = "mangeld"'), "Did you mean mangled"),
        (arm("days = 1").replace('"arm"', '"armm"'), "Did you mean arm"),
        (arm('effects = {limb = "lost"}').replace('"arm"', '"head"'), "limb effect"),
        (
            'location_die = "d1"\nlocations = [{roll = 1, name = "tail", part = "tail"}]',
            "no entry for minor tail",
        ),
        ('[[consequences]]\nname = "crushd"\ndie = "d1"\nrows = [{roll = 1}]', "Did you mean crushed"),
        ('[[consequences]]\nname = "crushed"\ndie = "d2"\nrows = [{roll = 1}]', "'crushed'.*roll of 2"),
        ('[[injuries]]\npart = "arm"\nseverity = "minor"\ndawn = "05:00"', "Move it to the top"),
        ("dawn = \u201c05:00\u201d", "line 2.*straight"),
        ("a = " + "[" * 40 + "]" * 40, "32 levels"),
        ("a = " + "[" * 100_000, "32 levels"),
        ("a" + ".a" * 100_000 + " = 1", "32 levels"),
    ],
    ids=lambda value: value[:40],
)
def test_a_mistake_is_caught_at_load_and_named(text, cause):
    with pytest.raises(sawbones.BadFile, match=f"house.toml.*{cause}"):
        grit(text)


@pytest.mark.parametrize("source", ["grit", "boxes", GENTLE, DEADLY])
def test_the_printed_file_loads_back_to_equal_rules(source):
    ruleset, rules = house.load(source)
    assert house.from_toml(cli(["rules", "show", source, "--toml"]).out) == (ruleset, rules)


@given(st.text("\"'\\#[]{}= é\U0001f480a", min_size=1).filter(str.strip), st.integers(-99, 0))
def test_any_text_survives_the_printed_file(text, change):
    rules = grit(arm(f"effects = {{text = {json.dumps(text, ensure_ascii=False)}, mind = {change}}}"))
    assert house.from_toml(house.to_toml(house.load("grit")[0], rules))[1] == rules


def test_play_follows_a_house_table():
    game = sawbones.new(DEADLY)
    play(game, ADA)
    # A tie at Brawn 10 fails; 3+4 is the chest; 5 is deep; 14+1+2 days; the permanence check is 7+2.
    play(game, "hit Ada 8 --rolls 10,3,4,5,1,2,7")
    ada = game.show("Ada")
    assert (ada["state"], ada["dies_in_minutes"]) == ("critical", 10)
    assert [(i["location"], i["name"], i["heals_in_minutes"]) for i in ada["injuries"]] == [
        ("chest", "ribs-stove-in", 17 * 24 * 60)
    ]


def test_play_follows_a_house_rule_under_boxes():
    Path("h.toml").write_text('extends = "boxes"\nbase_health = 5\ninjuries_to_defeat = 1')
    game = sawbones.new("h.toml")
    play(game, "add Bo --brawn 1 --will 1")
    play(game, "hit Bo 7")
    assert game.show("Bo")["state"] == "defeated"


def test_the_odds_follow_a_house_table():
    # One hit leaves Brawn 10. Ties fail, so 11 in 20 are critical. Of those, a dire (3/8) head (4/36)
    # wound kills on 2 in 6, and nothing else takes as much as 10 Brawn.
    odds = cli(f"odds hits --rules {DEADLY} --grit 6 --brawn 12 --damage 8 --hits 1 --json").json
    assert odds["standing"] == pytest.approx(9 / 20)
    assert odds["dead"] == pytest.approx(11 / 20 * 3 / 8 * 4 / 36 * 2 / 6)


def test_rules_change_mid_way_undoably_and_injuries_keep_their_terms(game):
    play(game, ADA)
    play(game, "hit Ada 8 --rolls 20,6,1,9")
    before, sheet = game.state, game.show("Ada")
    assert (sheet["injuries"][0]["name"], sheet["grit"]["max"]) == ("blood-loss", 5)
    game.do(UseRules(house.load(DEADLY)[1]))
    assert game.state.rules.bleed_out == "10m" and game.show("Ada") == sheet
    play(game, "tend Ada")
    play(game, "wait 9d")
    assert (game.show("Ada")["injuries"], game.show("Ada")["grit"]["max"]) == ([], 6)
    for _ in range(3):
        game.undo()
    assert game.state == before


def test_show_check_and_use_on_the_command_line():
    Path("h.toml").write_text('extends = "grit"\n' + arm('name = "[red]Ow[/red] :skull:", days = 3'))
    assert cli("rules show").status == 1
    assert cli("rules check h.toml --json").json == {
        "valid": True,
        "extends": "grit",
        "changes": ["injuries"],
    }
    cli("new a --rules grit")
    assert cli("rules use h.toml").status == 0
    Path("h.toml").unlink()
    shown = cli("rules show").out
    assert all(text in shown for text in ("[red]Ow[/red] :skull:", "Blood Loss", "tie_passes", "whisper"))
    assert cli("rules use boxes").status == 1
    assert cli("rules use grit").status == 0
    assert cli("rules show --json").json == cli("rules show grit --json").json


@pytest.mark.parametrize(
    ("text", "cause"),
    [("dawn = 1", "extends"), ('extends = "girt"', "Did you mean grit"), ("#" * 300_000, "256 KiB")],
    ids=range(3),
)
def test_check_refuses_a_bad_file(text, cause):
    Path("h.toml").write_text(text)
    ran = cli("rules check h.toml")
    assert ran.status == 1 and cause in ran.err
