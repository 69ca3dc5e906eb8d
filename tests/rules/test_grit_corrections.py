"""What the GM can put right by hand under `grit`."""

import pytest
from rules.playing import DAY, FOE, down, grit

from sawbones import Invalid


@pytest.mark.parametrize("score", ["grit", "brawn", "agility", "mind"])
def test_edit_sets_a_score_or_its_maximum(score):
    game = grit(f"edit Ada --{score} 3 --max-{score} 4")
    assert game.score("Ada", score) == (3, 4)
    game(f"edit Ada --max-{score} 20")
    assert game.score("Ada", score) == (3, 20)
    game(f"edit Ada --{score} 20")
    assert game.score("Ada", score) == (20, 20)
    game.refuses(f"edit Ada --{score} 21", f"at most 20. Raise that with --max-{score}")
    game(f"edit Ada --max-{score} 2")
    assert game.score("Ada", score) == (2, 2)


def test_an_edited_maximum_is_the_one_before_injuries():
    game = grit("injure Ada torso minor --rolls 1", "edit Ada --max-grit 8")
    game.refuses("edit Ada --grit 8", "at most 7")
    game("edit Ada --grit 7", "wait 1d")
    assert game.score("Ada", "grit") == (7, 8)


@pytest.mark.parametrize("option", ["--mind", "--max-mind"])
def test_edit_gives_an_npc_a_score_that_it_lacked(option):
    assert grit(FOE, f"edit Foe {option} 7").score("Foe", "mind") == (7, 7)


def test_edit_changes_only_what_it_names():
    game = grit("edit Ada --armor 3 --exhaustion 2")
    before = game["Ada"]
    game("edit Ada --level 2 --armor 0 --rations d20 --main-arm left")
    assert game["Ada"] == before | {"level": 2, "armor": 0, "rations": ["d20"], "main_arm": "left"}


@pytest.mark.parametrize(
    ("edit", "status"),
    [
        ("--grit 0", ("standing", "move-or-act")),
        ("--brawn 0", ("dead", "none")),
        ("--max-brawn 0", ("dead", "none")),
        ("--mind 0", ("standing", "none")),
    ],
)
def test_g6_holds_for_a_score_edited_to_0(edit, status):
    assert grit(f"edit Ada {edit}").status("Ada") == status


@pytest.mark.parametrize(
    ("state", "turn", "dies_in"),
    [
        ("standing", "move-or-act", None),
        ("tended", "move-only", None),
        ("critical", "none", 50),
        ("dead", "none", None),
    ],
)
def test_edit_sets_the_state(state, turn, dies_in):
    game = down("wait 10m", f"edit Ada --state {state}")
    assert (game.status("Ada"), game["Ada"]["dies_in_minutes"]) == ((state, turn), dies_in)


def test_edit_can_start_the_death_clock_without_an_injury():
    game = grit("edit Ada --state critical")
    assert (game["Ada"]["dies_in_minutes"], game.injuries("Ada")) == (60, [])


def test_the_dead_come_back_only_by_state_and_only_with_brawn():
    game = grit("hit Ada 99")
    game.refuses("edit Ada --state standing", "Give --brawn 1 or more")
    assert "still dead" not in game.told("edit Ada --armor 1")
    assert "still dead" in game.told("edit Ada --brawn 3")
    assert game["Ada"]["state"] == "dead"
    game("edit Ada --state standing")
    assert game["Ada"]["state"] == "standing"


@pytest.mark.parametrize(("hit", "score"), [("99", "grit"), ("9 --to brawn", "brawn")])
def test_an_npc_comes_back_only_with_the_score_that_killed_it(hit, score):
    game = grit(f"{FOE} --brawn 9", f"hit Foe {hit}")
    game.refuses("edit Foe --state standing", f"Give --{score} 1")
    game(f"edit Foe --state standing --{score} 1")
    assert game.status("Foe") == ("standing", "full")


def test_someone_brought_back_has_healed_what_fell_due_meanwhile():
    assert down("wait 31d --yes", "edit Ada --state standing").injuries("Ada") == []


def test_a_bestiary_creature_has_no_state_to_edit():
    grit("add Wolf --bestiary --grit 4").refuses("edit Wolf --state dead", "only in the bestiary")


def test_standing_ends_paralysis_only_once_the_score_is_back():
    game = grit("hit Ada 11 --to agility", "edit Ada --state standing")
    assert game["Ada"]["paralysed"]
    game("edit Ada --agility 1 --state tended")
    assert game["Ada"]["paralysed"]
    game("edit Ada --state standing")
    assert game["Ada"]["turn"] == "full"


def test_scars_can_be_added_and_erased():
    game = grit("edit Ada --scar burn", "wait 1d", "edit Ada --scar bite", "edit Ada --scar cut")
    game("edit Ada --erase-scar 3", "edit Ada --erase-scar 1")
    assert game["Ada"]["scars"] == [{"cause": "bite", "day": 2}]
    game.refuses("edit Ada --erase-scar 2", "no scar number 2")


@pytest.mark.parametrize(
    ("heal", "scores"),
    [
        ("2", (3, 1)),
        ("0", (1, 1)),
        ("99", (6, 1)),
        ("d4-3 --rolls 1", (1, 1)),
        ("d4 --to brawn --rolls 3", (1, 4)),
        ("--to brawn", (1, 12)),
        ("--to grit", (6, 1)),
        ("", (6, 12)),
    ],
)
def test_heal_gives_points_back_up_to_the_maximum(heal, scores):
    ada = grit("edit Ada --grit 1 --brawn 1", f"heal Ada {heal}")["Ada"]
    assert (ada["grit"]["current"], ada["brawn"]["current"]) == scores


def test_only_a_full_heal_ends_critical_damage_and_injuries_stay():
    game = down("heal Ada 6", "heal Ada --to brawn")
    assert game["Ada"]["state"] == "critical"
    game("heal Ada", "wait 2h")
    assert (game.status("Ada"), game.injuries("Ada")) == (("standing", "full"), [("torso", "broken")])


def test_injure_gives_an_injury_without_damage_or_critical_damage():
    game = grit('injure Ada "Left Leg" Serious --days 3')
    assert (game.injuries("Ada"), game.heals_in("Ada")) == ([("left-leg", "broken")], [3 * DAY])
    assert (game.status("Ada"), game.score("Ada", "grit")) == (("standing", "full"), (6, 6))


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ("head", "both a location and a severity"),
        ("--days 3", "both a location and a severity"),
        ("hed minor", "no location 'hed'. Did you mean head"),
        ("head sever", "no severity 'sever'. Did you mean severe"),
    ],
)
def test_injure_takes_a_whole_cell_of_the_table_or_none(arguments, why):
    grit().refuses(f"injure Ada {arguments}", why, Invalid)


def test_cure_ends_even_a_permanent_injury_and_leaves_the_scar():
    game = grit("injure Ada torso severe --rolls 3", "cure Ada torso")
    assert (game.injuries("Ada"), game.score("Ada", "brawn"), len(game["Ada"]["scars"])) == ([], (12, 12), 1)
    game.refuses("cure Ada torso", "no injury at 'torso', or anywhere")


def three_injuries():
    return grit(
        "injure Ada left-arm minor --days 1",
        "injure Ada left-arm serious --days 2",
        "injure Ada head minor --days 3",
    )


@pytest.mark.parametrize(("which", "left"), [("", [DAY, 3 * DAY]), ("--severity minor", [2 * DAY, 3 * DAY])])
def test_cure_takes_the_newest_injury_at_a_location_unless_told_which(which, left):
    game = three_injuries()
    game.refuses("cure Ada left-arm --severity severe", "no 'severe' injury there")
    game(f"cure Ada left-arm {which}")
    assert game.heals_in("Ada") == left


@pytest.mark.parametrize(
    ("when", "times"),
    [("2h", [DAY, 120]), ("Never", [DAY, None]), ("5d --severity minor", [5 * DAY, 2 * DAY])],
)
def test_retime_sets_when_an_injury_heals_from_now(when, times):
    game = three_injuries()
    game(f"retime Ada left-arm {when}")
    assert game.heals_in("Ada") == [*times, 3 * DAY]


def test_retime_can_let_a_severe_injury_heal():
    game = grit("injure Ada head severe --rolls 1", "retime Ada head 1d", "wait 1d")
    assert (game.injuries("Ada"), game.score("Ada", "agility")) == ([], (11, 11))
