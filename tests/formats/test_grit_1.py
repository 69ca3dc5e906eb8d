import pytest
from support import play

from sawbones import Refused, WouldKill

DAY = 24 * 60
# From day 1, 08:00, when the first injuries were taken, to day 2, 12:00.
SINCE = 28 * 60


@pytest.fixture
def ruleset():
    return "grit"


def scores(who):
    return [(who[key]["current"], who[key]["max"]) for key in ("grit", "brawn", "agility", "mind")]


def injuries(who):
    return [(i["location"], i["severity"], i["name"], i["heals_in_minutes"]) for i in who["injuries"]]


def test_the_table(game):
    table = game.show()
    assert (table["day"], table["time"], table["fight"]["round"]) == (2, "12:00", 1)
    assert table["fight"]["order"] == ["Bandit-1", "Spy", "Bo", "Zoë", "Dot"]
    assert [
        (who["name"], who["state"], who["turn"], who["turn_left"]) for who in table["characters"][:4]
    ] == [
        ("Ada", "critical", "none", "none"),
        ("Bo", "standing", "full", "move-only"),
        ("Zoë", "standing", "move-or-act", "act-only"),
        ("Dot", "standing", "none", "none"),
    ]
    foes = {who["name"]: who["grit"]["current"] for who in table["characters"][4:]}
    assert foes == {"Bandit-1": 1, "Spy": 7, "Wolf": 4}
    assert game.log("Bandit-2")[-1].command == "remove"
    assert game.state.table.fight.moved == (game.find("Bo").id,)
    play(game, "fight next")
    assert game.show()["fight"] == {"round": 2, "order": ["Bo", "Zoë", "Bandit-1", "Spy", "Dot"]}


def test_the_sheets(game):
    party = ada, bo, zoe, dot = game.show()["characters"][:4]
    assert list(map(scores, party)) == [
        [(0, 4), (7, 12), (11, 11), (10, 10)],
        [(5, 5), (11, 13), (9, 9), (12, 12)],
        [(0, 4), (9, 10), (14, 14), (11, 11)],
        [(3, 3), (8, 8), (0, 4), (0, 9)],
    ]
    assert list(map(injuries, party)) == [
        [("left-arm", "serious", "broken", 30 * DAY - SINCE), ("torso", "minor", "blood-loss", 4 * DAY)],
        [("left-leg", "severe", "mangled", None)],
        [("head", "serious", "cracked-skull", 11 * DAY - SINCE)],
        [("head", "minor", "concussed", 9 * DAY - SINCE)],
    ]
    assert [[scar["day"] for scar in who["scars"]] for who in party] == [[1, 2], [1], [1], []]
    assert (ada["level"], ada["rations"], ada["dies_in_minutes"]) == (2, ["d8", "d4"], 90)
    assert (bo["armor"], bo["main_arm"], zoe["rations"]) == (1, "left", ["d6"])
    assert (dot["deprived"], dot["exhaustion"], dot["paralysed"], dot["broken_mind"]) == (
        ["water"],
        1,
        True,
        True,
    )


def test_the_death_clock_runs_on(game):
    play(game, "wait 89m")
    with pytest.raises(WouldKill):
        play(game, "wait 1m")
    play(game, "wait 1m --yes")
    assert game.show("Ada")["state"] == "dead"


def test_the_undone_steps_can_be_redone(game):
    game.redo()
    game.redo()
    assert (game.show("Ada")["state"], game.show("Bandit-1")["state"]) == ("tended", "dead")


def test_injuries_still_act(game):
    def passes(line):
        return "passes" in str(play(game, line))

    game.redo()
    play(game, "rest siesta --fed")
    assert [passes(f"check Bo agility --uses legs --rolls {face}") for face in (7, 8)] == [True, False]
    assert [passes(f"check Zoë mind --uses sight --rolls {face}") for face in (9, 10)] == [True, False]
    with pytest.raises(Refused, match="bulky"):
        play(game, "attack Ada Spy --with carbine")
    assert play(game, "attack Ada Spy --arm left --rolls 1").rolls[0].sides == 4
    with pytest.raises(Refused, match="one check"):
        play(game, "permanence Ada left-arm --rolls 1")
    play(game, "hit Zoë 5 --rolls 20,1,1,5")
    assert injuries(game.show("Zoë"))[-1] == ("head", "severe", "crushed", None)


def test_the_house_injury_is_still_in_the_table(game):
    play(game, "hit Bo 7 --rolls 20,3,1")
    assert injuries(game.show("Bo"))[-1] == ("right-arm", "minor", "winged", 2 * DAY)
    assert game.show("Bo")["dies_in_minutes"] == 90


def test_dawn_and_healing_fall_due(game):
    game.redo()
    play(game, "wait --until 06:00")
    assert [who["exhaustion"] for who in game.show()["characters"][:4]] == [1, 0, 1, 2]
    play(game, "wait --until 08:00")
    play(game, "wait 28d")
    party = game.show()["characters"][:4]
    assert ([len(who["injuries"]) for who in party], party[0]["grit"]["max"]) == ([0, 1, 0, 0], 6)
