"""The effects and tables that only house rules use."""

from pathlib import Path

import pytest
from rules.playing import ADA, DAY, FOE, Game, grit

from sawbones.engine.settings import UseRules
from sawbones.rulesets import house

TWO_STEPS = """
extends = "grit"
severities = [{ roll = "1-3", name = "minor" }, { roll = "4-6", name = "severe" }]
"""


def written(text):
    Path("house.toml").write_text(text)
    return "house.toml"


def with_effects(effects):
    """Ada, with a minor head injury that has these effects."""
    cell = f'{{ part = "head", severity = "minor", name = "Odd", days = "d10", effects = {{ {effects} }} }}'
    rules = written(f'extends = "grit"\ninjuries = [{cell}]')
    return Game(rules, f"{ADA} --level 2", FOE, "injure Ada head minor --rolls 1")


@pytest.mark.parametrize(
    ("on", "hindered"),
    [
        ("all", ["brawn", "mind", "mind --uses legs", "mind --uses sight"]),
        ("brawn", ["brawn"]),
        ("sight", ["mind --uses sight"]),
        ("legs", ["mind --uses legs"]),
    ],
)
def test_a_penalty_hinders_the_checks_that_it_names(on, hindered):
    game = with_effects(f'penalty = 12, penalty_on = "{on}"')
    checks = ["brawn", "mind", "mind --uses legs", "mind --uses sight"]
    assert [check for check in checks if "fails" in game.told(f"check Ada {check} --rolls 1")] == hindered


@pytest.mark.parametrize("uses", ["legs", "sight"])
def test_a_penalty_adds_to_that_of_a_leg_or_an_eye(uses):
    game = with_effects("penalty = 2")
    game("injure Ada left-leg minor --rolls 1", "injure Ada head serious --rolls 1,1,3")
    assert "passes" in game.told(f"check Ada mind --uses {uses} --rolls 7")
    assert "fails" in game.told(f"check Ada mind --uses {uses} --rolls 8")


def test_a_miss_chance_adds_to_that_of_a_blind_eye():
    game = with_effects('miss = 2, blind = "left"')
    assert (game.dice("attack Ada Foe --rolls 3"), game.dice("attack Ada Foe --rolls 4,1")) == ([6], [6, 6])


def test_maximum_grit_can_fall_by_a_flat_amount_as_well_as_by_level():
    assert with_effects("max_grit = -1, max_grit_per_level = -2").score("Ada", "grit") == (1, 1)


def test_an_injury_that_kills_offers_no_permanence_check():
    game = with_effects("brawn = -6")
    assert "permanence" not in game.told("injure Ada head minor --rolls 1")
    assert game["Ada"]["state"] == "dead"


def test_an_injury_keeps_its_terms_when_the_table_changes():
    game = grit(FOE, "injure Ada right-arm serious --rolls 1,1")
    game.campaign.do(UseRules(house.load(written(TWO_STEPS))[1]))
    assert (game.heals_in("Ada"), game.dice("attack Ada Foe --rolls 1")) == ([22 * DAY], [4])


@pytest.mark.parametrize("injury", ["serious --rolls 1,1", "severe --rolls 1"])
def test_g11_an_older_injury_counts_as_the_nearest_severity_of_a_new_table(injury):
    game = grit(f"injure Ada left-arm {injury}")
    game.campaign.do(UseRules(house.load(written(TWO_STEPS))[1]))
    game("injure Ada --rolls 2,1,3,1,1")
    assert game.injuries("Ada")[1:] == [("right-arm", "sprained")]


def test_g11_an_injury_worse_than_any_of_a_new_table_holds_its_worst_cell():
    game = grit("injure Ada left-arm severe --rolls 1")
    game.campaign.do(UseRules(house.load(written(TWO_STEPS.replace('"severe"', '"serious"')))[1]))
    game("set repeats=same-injury", "injure Ada --rolls 2,6,3,1,1")
    assert game.injuries("Ada")[1:] == [("right-arm", "sprained")]


def test_g11_a_severity_that_a_new_table_still_has_counts_by_its_name():
    game = Game(written(TWO_STEPS), ADA, "injure Ada left-arm severe --rolls 1")
    game.campaign.do(UseRules(house.load("grit")[1]))
    game("injure Ada --rolls 2,1,3,1,1")
    assert game.injuries("Ada")[1:] == [("right-arm", "sprained")]
