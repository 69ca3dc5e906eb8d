"""Characters, checks, damage and Critical Damage: G1 to G9."""

import pytest
from rules.playing import BO, DAY, FOE, Game, down, grit

from sawbones import Invalid, WouldKill


def passed(entry):
    [check] = [event for event in entry.events if event.kind == "checked"]
    assert ("passes" if check.facts["passed"] else "fails") in check.text
    return check.facts["passed"]


def test_a_character_starts_whole_at_level_1_with_a_d6_weapon_and_a_d6_ration():
    game = grit()
    expected = {
        "name": "Ada",
        "npc": False,
        "state": "standing",
        "turn": "full",
        "grit": {"current": 6, "max": 6},
        "brawn": {"current": 12, "max": 12},
        "agility": {"current": 11, "max": 11},
        "mind": {"current": 10, "max": 10},
        "level": 1,
        "armor": 0,
        "main_arm": "right",
        "exhaustion": 0,
        "deprived": [],
        "paralysed": False,
        "broken_mind": False,
        "scars": [],
        "rations": ["d6"],
        "injuries": [],
        "weapons": [{"name": "weapon", "damage": "d6", "tags": []}],
    }
    assert {key: game["Ada"][key] for key in expected} == expected
    assert game.clock == (1, "08:00")


def test_a_character_keeps_what_they_were_added_with():
    bo = Game("grit", f"{BO} --level 3 --armor 2 --rations d8,d4 --main-arm left")["Bo"]
    assert (bo["level"], bo["armor"], bo["rations"], bo["main_arm"]) == (3, 2, ["d8", "d4"], "left")


def test_a_player_character_needs_all_four_scores():
    grit().refuses("add Bo --grit 5 --brawn 9", "--agility and --mind", Invalid)


@pytest.mark.parametrize(
    ("line", "score"),
    [("add Bo --grit 5 --brawn 0 --agility 9 --mind 9", "Brawn"), ("add Rat --npc --grit 0", "Grit")],
)
def test_nobody_is_added_already_dead(line, score):
    grit().refuses(line, f"dead at 0 {score}")


@pytest.mark.parametrize("line", ["check Foe mind", "hit Foe d6 --to mind", "heal Foe 1 --to mind"])
def test_a_command_that_needs_a_score_which_an_npc_lacks_is_refused(line):
    game = grit(FOE)
    assert game["Foe"]["mind"] is None
    game.refuses(line, "Foe has no Mind")


@pytest.mark.parametrize(("ability", "score"), [("brawn", 12), ("agility", 11), ("mind", 10)])
def test_g1_a_d20_equal_to_or_under_the_score_passes(ability, score):
    game = grit()
    assert game.dice(f"check Ada {ability} --rolls 1") == [20]
    passing = [face for face in range(1, 21) if passed(game(f"check Ada {ability} --rolls {face}"))]
    assert passing == list(range(1, score + 1))


def test_g1_without_tie_passes_the_roll_must_be_under():
    game = grit(tie_passes=False)
    assert passed(game("check Ada brawn --rolls 11"))
    assert not passed(game("check Ada brawn --rolls 12"))


def test_g1_the_check_is_against_the_current_score():
    game = grit("hit Ada 4 --to mind")
    assert passed(game("check Ada mind --rolls 6"))
    assert not passed(game("check Ada mind --rolls 7"))


@pytest.mark.parametrize(("modifier", "highest"), [(3, 9), (-3, 15)])
def test_g1_a_modifier_adds_to_the_roll(modifier, highest):
    game = grit()
    assert passed(game(f"check Ada brawn --modifier {modifier} --rolls {highest}"))
    assert not passed(game(f"check Ada brawn --modifier {modifier} --rolls {highest + 1}"))


def test_g1_no_face_passes_or_fails_by_itself():
    game = grit()
    assert passed(game("check Ada brawn --modifier -8 --rolls 20"))
    assert not passed(game("check Ada brawn --modifier 12 --rolls 1"))


@pytest.mark.parametrize("damage", range(7))
def test_g2_damage_within_grit_calls_for_no_check_even_at_exactly_0(damage):
    game = grit()
    assert game.dice(f"hit Ada {damage}") == []
    assert (game.score("Ada", "grit"), game.score("Ada", "brawn")) == ((6 - damage, 6), (12, 12))
    assert game["Ada"]["state"] == "standing"


def test_g2_damage_can_be_dice_and_is_never_negative():
    game = grit("hit Ada 2d4+1 --rolls 1,2")
    assert game.score("Ada", "grit") == (2, 6)
    game("hit Ada d4-3 --rolls 1")
    assert game.score("Ada", "grit") == (2, 6)


@pytest.mark.parametrize(("hit", "left"), [("1", 5), ("2", 5), ("3", 4), ("7", 0), ("3 --ignore-armor", 2)])
def test_g2_armor_comes_off_a_hit_first_never_below_0_unless_ignored(hit, left):
    game = grit(f"{BO} --armor 2", f"hit Bo {hit}")
    assert (game.score("Bo", "grit"), game.score("Bo", "brawn")) == ((left, 5), (13, 13))


def test_g2_armor_comes_off_each_hit():
    assert grit(f"{BO} --armor 2", "hit Bo 3", "hit Bo 3").score("Bo", "grit") == (3, 5)


@pytest.mark.parametrize(("weapon", "left"), [("claws", 4), ("chill", 2)])
def test_g2_a_weapon_can_ignore_armor(weapon, left):
    game = grit(f"{BO} --armor 2", f'{FOE} --weapon "claws (d6)" --weapon "chill (d6, ignores armor)"')
    game(f"attack Foe Bo --with {weapon} --rolls 3")
    assert game.score("Bo", "grit") == (left, 5)


def test_g3_overflow_comes_off_brawn_and_the_check_is_against_what_is_left():
    game = grit("hit Ada 9 --rolls 9")
    assert (game.score("Ada", "grit"), game.score("Ada", "brawn")) == ((0, 6), (9, 12))
    assert (game.status("Ada"), game.injuries("Ada")) == (("standing", "move-or-act"), [])
    assert grit("hit Ada 9 --rolls 10,6,3,5,5")["Ada"]["state"] == "critical"


def test_g3_at_0_grit_one_point_is_overflow():
    game = grit("hit Ada 6")
    assert game.dice("hit Ada 1 --rolls 11") == [20]
    assert game.score("Ada", "brawn") == (11, 12)


def test_g3_the_check_obeys_tie_passes():
    assert grit("hit Ada 9 --rolls 9,6,3,5,5", tie_passes=False)["Ada"]["state"] == "critical"


def test_g4_only_0_grit_limits_the_turn():
    game = grit("hit Ada 5")
    assert game["Ada"]["turn"] == "full"
    assert "move or act" in game.told("hit Ada 1")
    assert game["Ada"]["turn"] == "move-or-act"


@pytest.mark.parametrize(
    ("first", "second"), [("move Ada", "attack Ada Foe --rolls 1"), ("attack Ada Foe --rolls 1", "move Ada")]
)
def test_g4_at_0_grit_a_round_allows_a_move_or_an_action_not_both(first, second):
    game = grit(FOE, "hit Ada 6", "fight start", first)
    game.refuses(second, "0 Grit")
    game("fight next", second)
    game.refuses(first, "0 Grit")


@pytest.mark.parametrize("damage", [4, 5, 99])
def test_g5_an_npc_dies_at_0_grit_with_no_check_and_no_injury(damage):
    game = grit("add Rat --npc --grit 4 --brawn 12")
    assert game.dice(f"hit Rat {damage}") == []
    assert (game.status("Rat"), game.injuries("Rat")) == (("dead", "none"), [])
    assert game.score("Rat", "brawn") == (12, 12)


def test_g5_an_npc_lives_at_1_grit():
    assert grit("add Rat --npc --grit 4", "hit Rat 3").status("Rat") == ("standing", "full")


@pytest.mark.parametrize("hit", ["18", "99", "12 --to brawn"])
def test_g6_brawn_at_0_is_death_at_once_with_no_roll(hit):
    game = grit()
    assert game.dice(f"hit Ada {hit}") == []
    assert (game.status("Ada"), game.score("Ada", "brawn")) == (("dead", "none"), (0, 12))
    assert game.injuries("Ada") == []


def test_g6_brawn_at_1_is_life():
    assert grit("hit Ada 17 --rolls 1")["Ada"]["state"] == "standing"


def test_g6_an_npc_dies_at_0_brawn_too():
    assert grit(f"{FOE} --brawn 3", "hit Foe 3 --to brawn")["Foe"]["state"] == "dead"


@pytest.mark.parametrize(
    ("score", "flags", "word"), [("agility", (True, False), "paralysed"), ("mind", (False, True), "mind")]
)
def test_g6_agility_or_mind_at_0_stops_all_until_a_rest_and_relaxation(score, flags, word):
    game = grit(FOE, f"hit Ada 20 --to {score}")
    assert (game["Ada"]["paralysed"], game["Ada"]["broken_mind"]) == flags
    game(f"heal Ada --to {score}", "rest siesta --fed", "rest night --fed")
    assert game.status("Ada") == ("standing", "none")
    game.refuses("move Ada", word)
    game.refuses("attack Ada Foe", word)
    game("rest week --comfortable")
    assert game.status("Ada") == ("standing", "full")


@pytest.mark.parametrize("score", ["brawn", "agility", "mind"])
def test_g6_a_creature_that_starts_at_0_can_act(score):
    game = grit(f"{FOE} --{score} 0", "hit Foe 1", f"hit Foe 1 --to {score}", "attack Foe Ada --rolls 2")
    assert (game.status("Foe"), game.score("Ada", "grit")) == (("standing", "full"), (4, 6))


def test_g6_an_injury_that_takes_the_last_agility_paralyses_beyond_its_healing():
    game = grit("hit Ada 10 --to agility", "injure Ada head serious --rolls 1,1,1")
    assert game["Ada"]["turn"] == "none"
    game("wait 7d")
    assert (game.score("Ada", "agility"), game["Ada"]["turn"]) == ((1, 11), "none")


def test_g6_an_injury_that_takes_the_last_brawn_kills():
    game = grit("hit Ada 17 --rolls 2,6,6,3")
    assert (game["Ada"]["state"], game["Ada"]["dies_in_minutes"]) == ("dead", None)


@pytest.mark.parametrize(("score", "left"), [("brawn", (10, 13)), ("agility", (6, 9)), ("mind", (9, 12))])
def test_g6_damage_straight_to_a_score_ignores_armor_and_grit_and_calls_for_no_check(score, left):
    game = grit(f"{BO} --armor 2")
    assert game.dice(f"hit Bo d4 --to {score} --rolls 3") == [4]
    assert (game.score("Bo", score), game.score("Bo", "grit")) == (left, (5, 5))


@pytest.mark.parametrize(
    "line",
    [
        *("hit Ada 1", "attack Ada Bo", "attack Bo Ada", "move Ada", "check Ada mind", "tend Ada"),
        *("rest siesta Ada", "heal Ada", "injure Ada", "deprive Ada food", "permanence Ada head"),
    ],
)
def test_the_dead_take_no_part(line):
    grit(BO, "hit Ada 99").refuses(line, "Ada is dead")


def test_g7_critical_damage_gives_one_injury_and_allows_nothing():
    game = down(FOE)
    assert (game.status("Ada"), game.injuries("Ada")) == (("critical", "none"), [("torso", "broken")])
    game.refuses("move Ada", "Critical Damage")
    game.refuses("attack Ada Foe", "Critical Damage")


def test_g7_the_untended_die_on_the_60th_minute():
    game = down("wait 59m")
    assert (game["Ada"]["state"], game["Ada"]["dies_in_minutes"]) == ("critical", 1)
    assert "untended at 09:00 on day 1" in game.told("wait 1m --yes")
    assert (game["Ada"]["state"], game["Ada"]["dies_in_minutes"]) == ("dead", None)


def test_g7_bleed_out_sets_how_long_they_have():
    game = down("wait 9m", bleed_out="10m")
    assert game["Ada"]["state"] == "critical"
    game("wait 1m --yes")
    assert game["Ada"]["state"] == "dead"


@pytest.mark.parametrize(
    "line", ["wait 1h", "rest hay --fed", "rest night --fed", "travel 1 --fed", "rest week --comfortable"]
)
def test_g7_time_that_would_kill_needs_a_yes(line):
    game = down(BO)
    game.refuses(line, "Ada would die at 09:00", WouldKill)
    game(f"{line} --yes")
    assert (game["Ada"]["state"], game["Bo"]["state"]) == ("dead", "standing")


def test_g7_death_by_a_second_hit_stops_the_clock():
    game = down("hit Ada 9", "wait 2h")
    assert (game["Ada"]["state"], game["Ada"]["dies_in_minutes"]) == ("dead", None)


def test_g8_tending_stops_the_clock_but_does_not_end_critical_damage():
    game = down("wait 59m", "tend Ada", "wait 3d")
    assert (game["Ada"]["state"], game["Ada"]["dies_in_minutes"]) == ("tended", None)


@pytest.mark.parametrize("rest", ["siesta", "hay", "night", "week"])
def test_g8_any_rest_after_tending_ends_critical_damage(rest):
    assert down("tend Ada", f"rest {rest} --comfortable").status("Ada") == ("standing", "full")


def test_g8_a_rest_before_the_tending_does_not_count():
    assert down("rest siesta --fed", "tend Ada")["Ada"]["state"] == "tended"


@pytest.mark.parametrize("lines", [["deprive Ada warmth", "rest siesta --fed"], ["rest hay --hours 5 --fed"]])
def test_g8_a_rest_that_gives_nothing_does_not_count(lines):
    assert down("tend Ada", *lines)["Ada"]["state"] == "tended"


def test_g8_the_tended_can_move_but_not_act():
    game = down(FOE, "tend Ada", "move Ada")
    assert game["Ada"]["turn"] == "move-only"
    game.refuses("attack Ada Foe", "tended")


def test_g8_with_tended_can_act_they_move_or_act_even_with_grit():
    game = down(FOE, "tend Ada", "heal Ada 3", "fight start", "attack Ada Foe --rolls 1", tended_can_act=True)
    assert game["Ada"]["turn"] == "move-or-act"
    game.refuses("move Ada", "has acted")


def test_g8_the_ally_is_someone_else_who_can_act():
    game = down(BO)
    game.refuses("tend Ada --by Ada", "someone else")
    game("hit Bo 12 --to mind")
    game.refuses("tend Ada --by Bo", "Bo cannot act")
    game("heal Bo")
    assert "Bo tends Ada" in game.told("tend Ada --by Bo")
    assert game["Ada"]["state"] == "tended"


def test_g8_only_the_untended_can_be_tended():
    grit().refuses("tend Ada", "no Critical Damage")
    down("tend Ada").refuses("tend Ada", "already tended")


def test_g9_a_failed_check_while_down_adds_an_injury_and_leaves_the_clock_running():
    game = down("wait 20m", "hit Ada 2 --rolls 8,2,1,4")
    assert game.injuries("Ada") == [("torso", "broken"), ("left-arm", "sprained")]
    assert game.heals_in("Ada") == [30 * DAY - 20, 4 * DAY]
    assert (game.score("Ada", "brawn"), game["Ada"]["dies_in_minutes"]) == ((7, 12), 40)


@pytest.mark.parametrize(("lines", "state"), [([], "critical"), (["tend Ada"], "tended")])
def test_g9_a_passed_check_while_down_costs_only_the_brawn(lines, state):
    game = down(*lines)
    assert "move or act" not in game.told("hit Ada 2 --rolls 7")
    assert (game["Ada"]["state"], game.score("Ada", "brawn")) == (state, (7, 12))
    assert len(game.injuries("Ada")) == 1


def test_g9_a_failed_check_makes_the_tended_untended_with_a_new_hour():
    game = down("wait 20m", "tend Ada", "wait 10m", "hit Ada 1 --rolls 20,2,1,4")
    assert (game["Ada"]["state"], game["Ada"]["dies_in_minutes"]) == ("critical", 60)
