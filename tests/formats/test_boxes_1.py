import pytest
from support import play

from sawbones import Refused

BLANK = (False, None)


@pytest.fixture
def ruleset():
    return "boxes"


def sheet(who):
    boxes = [(box["marked"], box["description"]) for box in who["boxes"]]
    return who["state"], who["health"]["current"], who["health"]["max"], boxes


def test_the_table_and_the_sheets(game):
    table = game.show()
    assert (table["day"], table["time"], table["fight"]["round"]) == (1, "13:00", 2)
    assert {who["name"]: sheet(who) for who in table["characters"]} == {
        "Ada": ("standing", 10, 14, [(True, "split lip"), (True, None), BLANK]),
        "Bo": ("standing", 15, 15, [BLANK] * 3),
        "Cy": ("defeated", 9, 9, [(True, "winded"), (True, "out cold")]),
        "Dot": ("dead", 5, 5, [(True, "run through")]),
        "Rat-1": ("defeated", 6, 6, [(True, None)]),
        "Rat-2": ("standing", 4, 6, [BLANK]),
        "Spy": ("standing", 7, 7, [BLANK] * 3),
        "Wolf": ("standing", 4, 4, [BLANK] * 3),
    }
    assert (game.show("Dot")["outcome"], game.show("Dot")["stakes"]["allow"]) == ("dead", ["dead"])
    assert game.show("Bo")["weapons"] == [{"name": "mace", "damage": "2d6", "tags": []}]


def test_the_undone_steps_can_be_redone(game):
    game.redo()
    game.redo()
    assert [game.show(name)["state"] for name in ("Cy", "Dot", "Rat-1")] == ["standing", "dead", "defeated"]
    assert (game.show("Bo")["health"]["current"], game.show()["fight"]) == (12, None)


def test_the_stakes_still_bind(game):
    for outcome in ("captured", "maimed", "dead"):
        with pytest.raises(Refused):
            play(game, f"outcome Cy {outcome}")
    play(game, "hit Ada 10")
    play(game, "outcome Ada captured")
    assert (game.show("Ada")["state"], game.show("Ada")["outcome"]) == ("defeated", "captured")
    assert "maimed" in game.show()["notices"][0]


def test_a_suggestion_and_an_erased_line_can_still_be_taken(game):
    assert game.show("Ada")["suggestions"] == [{"box": 2, "text": "ringing ears", "by": "Bo"}]
    play(game, "describe Ada 2 --pick 1")
    play(game, "describe Bo 1 --keep")
    assert game.show("Ada")["boxes"][1]["description"] == "ringing ears"
    assert game.show("Bo")["boxes"][0]["description"] == "cracked wrist"


def test_the_house_rules_still_hold(game):
    with pytest.raises(Refused, match="supplies"):
        play(game, "rest short --treat Ada")
    play(game, "rest short --treat Ada --supplies")
    assert game.show()["time"] == "14:00"
    assert sheet(game.show("Ada")) == ("standing", 14, 14, [(True, "split lip"), BLANK, BLANK])
    play(game, "potential Bo 1")
    assert game.show("Bo")["health"] == {"current": 17, "max": 17}


def test_a_count_of_boxes_given_outright_outlasts_a_change_of_setting(game):
    play(game, "set injuries_to_defeat=4")
    assert [len(game.show(name)["boxes"]) for name in ("Bo", "Cy")] == [4, 2]
