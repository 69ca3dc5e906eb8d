"""Rests, days and fights: G20 to G26."""

import pytest
from rules.playing import BO, DAY, FOE, Game, down, grit

from sawbones import Invalid

TIRED = "edit Ada --grit 1 --exhaustion 5"


def rest_of(game):
    return game["Ada"]["grit"]["current"], game["Ada"]["exhaustion"]


def test_by_default_every_living_player_character_rests():
    game = grit(BO, FOE, BO.replace("Bo", "Cy"), "hit Ada 2", "hit Bo 2", "hit Foe 2", "hit Cy 99")
    game("rest siesta --rolls 6,6")
    assert [c["grit"]["current"] for c in game.campaign.show()["characters"]] == [6, 5, 88, 0]


@pytest.mark.parametrize("rest", ["siesta", "hay", "night", "week"])
def test_a_rest_that_names_someone_is_theirs_alone(rest):
    game = grit(BO, "hit Ada 2", "hit Bo 2", f"rest {rest} Bo --comfortable")
    assert (game.score("Ada", "grit"), game.score("Bo", "grit")) == ((4, 6), (5, 5))


def test_a_rests_benefit_comes_after_what_heals_during_it():
    assert grit("injure Ada torso minor --rolls 2", "rest week --comfortable").score("Ada", "grit") == (6, 6)


def test_deaths_dawns_and_healings_fall_due_in_order_of_time():
    game = down(BO, "injure Bo left-arm minor --rolls 2", "injure Bo head minor --rolls 1")
    events = [(event.kind, event.at) for event in game("wait 50h --yes").events]
    assert events[:-1] == [
        ("died", 9 * 60),
        ("exhausted", DAY + 6 * 60),
        ("healed", DAY + 8 * 60),
        ("exhausted", 2 * DAY + 6 * 60),
        ("healed", 2 * DAY + 8 * 60),
    ]


def test_someone_who_dies_during_a_rest_gains_nothing_and_the_others_still_do():
    game = down(BO, "hit Bo 2", "wait 40m", "rest siesta --yes --rolls 6")
    assert (game["Ada"]["state"], game.score("Ada", "grit")) == ("dead", (0, 6))
    assert game.score("Bo", "grit") == (5, 5)


@pytest.mark.parametrize("need", ["food", "water", "warmth", "air"])
@pytest.mark.parametrize("rest", ["rest siesta", "rest hay", "rest night", "travel 1"])
def test_g20_the_deprived_gain_nothing_roll_nothing_and_are_told_the_remedy(need, rest):
    game = grit(TIRED, f"deprive Ada {need}")
    assert f"Ada gains nothing: deprived of {need}.\nUse `provide Ada {need}`." in game.told(rest)
    assert rest_of(game) == (1, 5 if rest in ("rest siesta", "rest hay") else 6)


@pytest.mark.parametrize("how", ["--fed", "--comfortable"])
@pytest.mark.parametrize(("need", "after"), [("food", 6), ("Water", 6), ("warmth", 1)])
def test_g20_a_fed_or_comfortable_rest_meets_food_and_water_for_that_rest_only(how, need, after):
    game = grit(TIRED, f"deprive Ada {need}", f"rest siesta {how}")
    assert (rest_of(game), game["Ada"]["deprived"]) == ((after, 5), [need.lower()])


def test_g20_rests_work_again_once_every_need_is_provided():
    game = grit(TIRED, "deprive Ada water", "deprive Ada warmth", "provide Ada water", "rest siesta")
    assert (rest_of(game), game["Ada"]["deprived"]) == ((1, 5), ["warmth"])
    game("provide Ada Warmth", "rest siesta --rolls 6")
    assert rest_of(game) == (6, 5)


def test_g20_the_deprived_still_take_damage_and_their_injuries_still_heal():
    game = grit("deprive Ada food", "hit Ada 4", "injure Ada head minor --rolls 1", "wait 1d")
    assert (game.score("Ada", "grit"), game.injuries("Ada")) == ((2, 6), [])


def test_g20_one_who_gains_nothing_costs_the_others_nothing():
    game = grit(BO, "hit Bo 2", "deprive Ada water", "rest siesta --rolls 6")
    assert game.score("Bo", "grit") == (5, 5)


def test_g20_the_untended_gain_nothing():
    game = down()
    assert "Ada gains nothing: not yet tended.\nUse `tend Ada`." in game.told("rest siesta")
    assert (game["Ada"]["state"], game.score("Ada", "grit")) == ("critical", (0, 6))


def test_g20_the_whole_party_can_be_deprived_and_provided_at_once():
    game = grit(BO, FOE, "deprive Ada water", "deprive Party water")
    assert [game[name]["deprived"] for name in ("Ada", "Bo", "Foe")] == [["water"], ["water"], []]
    game.refuses("deprive party water", "already deprived")
    game("provide Ada water", "provide party water")
    assert game["Bo"]["deprived"] == []
    game.refuses("provide Bo water", "Bo is not deprived of water")
    Game("grit").refuses("deprive party water", "nobody alive")


def test_g20_a_character_called_party_is_only_themself():
    game = grit(BO.replace("Bo", "Party"), "deprive party water")
    assert (game["Ada"]["deprived"], game["Party"]["deprived"]) == ([], ["water"])


def test_g21_a_siesta_takes_30_minutes_rolls_a_usage_die_and_restores_only_grit():
    game = grit(TIRED, "hit Ada 3 --to brawn")
    assert game.dice("rest siesta --rolls 3") == [6]
    assert (game.clock, rest_of(game), game.score("Ada", "brawn")) == ((1, "08:30"), (6, 5), (9, 12))


@pytest.mark.parametrize(("level", "face", "left"), [(5, 1, 4), (5, 4, 1), (3, 3, 0), (1, 4, 0)])
def test_g22_a_sleep_takes_8_hours_restores_grit_and_removes_a_d4_of_exhaustion(level, face, left):
    game = grit(f"edit Ada --grit 1 --brawn 9 --exhaustion {level}")
    assert game.dice(f"rest hay --rolls {face},6") == [4, 6]
    assert (game.clock, rest_of(game), game.score("Ada", "brawn")) == ((1, "16:00"), (6, left), (9, 12))


def test_g22_with_no_exhaustion_only_the_usage_die_is_rolled():
    assert grit().dice("rest hay --rolls 6") == [6]


@pytest.mark.parametrize(("rest", "ends"), [("hay", (1, "14:00")), ("night", (2, "04:00"))])
def test_g22_six_hours_are_enough(rest, ends):
    game = grit(TIRED, f"rest {rest} --hours 6 --rolls 2,6")
    assert (game.clock, rest_of(game)) == (ends, (6, 3))


def test_g22_a_sleep_cut_short_passes_the_time_and_gives_nothing():
    game = grit(TIRED)
    assert "Nobody gains anything" in game.told("rest hay --hours 5.98")
    assert (game.clock, rest_of(game)) == ((1, "13:59"), (1, 5))


@pytest.mark.parametrize(
    ("start", "ends"),
    [
        ("12:00", (2, "06:00")),
        ("21:59", (2, "06:00")),
        ("22:00", (2, "06:00")),
        ("23:30", (2, "07:30")),
        ("05:59", (2, "13:59")),
        ("06:00", (3, "06:00")),
    ],
)
@pytest.mark.parametrize("night", ["rest night", "travel 1"])
def test_g22_a_night_waits_until_22_00_unless_it_is_night_already(night, start, ends):
    assert grit(f"wait --until {start}", "edit Ada --exhaustion 0", f"{night} --fed").clock == ends


def test_g22_the_night_lasts_until_the_campaigns_dawn():
    assert grit("wait --until 06:30", "rest night --fed", dawn="07:00").clock == (2, "14:30")


def test_g22_travel_is_that_many_nights():
    game = grit(TIRED, "rations Ada d8")
    assert game.dice("travel 3 --rolls 4,1,1,2,3") == [4, 8, 4, 6, 4]
    assert (game.clock, rest_of(game), game["Ada"]["rations"]) == ((4, "06:00"), (6, 0), ["d4"])


def test_g22_travel_keeps_a_day_between_nights_under_a_late_dawn():
    game = grit("travel 3 --fed", dawn="07:30")
    assert (game.clock, game["Ada"]["exhaustion"]) == ((4, "07:30"), 0)


def test_g23_a_day_without_sleep_ends_at_dawn_and_tires_only_living_player_characters():
    game = grit(BO, FOE, "hit Bo 99", "wait --until 05:59")
    assert game["Ada"]["exhaustion"] == 0
    game("wait 1m")
    assert [game[name]["exhaustion"] for name in ("Ada", "Bo", "Foe")] == [1, 0, 0]
    game("wait 1439m")
    assert game["Ada"]["exhaustion"] == 1
    game("wait 2881m")
    assert game["Ada"]["exhaustion"] == 4


def test_g23_dawn_sets_when_the_day_ends():
    game = grit("wait 59m", dawn="09:00")
    assert game["Ada"]["exhaustion"] == 0
    game("wait 1m")
    assert game["Ada"]["exhaustion"] == 1


@pytest.mark.parametrize("waits", [["wait 3d"], ["wait 1d"] * 3])
def test_g23_a_sleep_by_day_counts_for_that_day_and_no_other(waits):
    assert grit("rest hay --fed", *waits)["Ada"]["exhaustion"] == 2


@pytest.mark.parametrize("start", ["22:00", "03:00"])
def test_g23_a_dawn_during_a_sleep_adds_nothing_and_the_new_day_needs_its_own_sleep(start):
    game = grit(f"wait --until {start}", "rest hay --fed")
    assert game["Ada"]["exhaustion"] == 0
    game("wait --until 06:00")
    assert game["Ada"]["exhaustion"] == 1


def test_g23_a_sleep_that_begins_at_dawn_counts_for_the_new_day():
    assert grit("rest night --fed", "rest hay --fed", "wait --until 06:00")["Ada"]["exhaustion"] == 0


@pytest.mark.parametrize(
    "lines",
    [
        ["rest siesta --fed", "wait 1d"],
        ["rest hay --hours 5", "wait 1d"],
        ["deprive Ada water", "rest hay", "wait 1d"],
        ["wait --until 05:45", "rest siesta --fed"],
        ["wait --until 03:00", "rest hay --hours 5"],
        [BO, "rest night Bo --fed"],
    ],
)
def test_g23_only_a_sleep_that_gives_its_benefit_counts(lines):
    assert grit(*lines)["Ada"]["exhaustion"] == 1


def test_g23_a_siesta_does_not_undo_the_days_sleep():
    assert grit("rest hay --fed", "rest siesta --fed", "wait 1d")["Ada"]["exhaustion"] == 0


def test_g23_exhaustion_has_no_effect():
    game = grit("wait 30d")
    assert (game["Ada"]["exhaustion"], game.status("Ada")) == (30, ("standing", "full"))
    assert "passes" in game.told("check Ada brawn --rolls 12")


def test_g24_a_week_needs_a_comfortable_place():
    grit().refuses("rest week --fed", "--comfortable")


def test_g24_a_week_restores_all_four_scores_clears_exhaustion_and_uses_no_ration():
    game = grit("edit Ada --grit 0 --brawn 1 --agility 2 --mind 3 --exhaustion 9 --rations none")
    assert game.dice("rest week --comfortable") == []
    assert [game["Ada"][name]["current"] for name in ("grit", "brawn", "agility", "mind")] == [6, 12, 11, 10]
    assert (game.clock, game["Ada"]["exhaustion"]) == ((8, "08:00"), 0)


def test_g24_injuries_heal_only_by_their_clocks():
    game = grit("injure Ada head minor --rolls 7", "injure Ada left-arm minor --rolls 8")
    game("rest week --comfortable")
    assert (game.injuries("Ada"), game.heals_in("Ada")) == ([("left-arm", "sprained")], [DAY])


def test_g24_paralysis_stays_if_the_maximum_is_0():
    game = grit("edit Ada --max-agility 1", "injure Ada head severe --rolls 1", "rest week --comfortable")
    assert (game.score("Ada", "agility"), game["Ada"]["turn"]) == ((0, 0), "none")


def test_g24_those_left_out_get_no_exhaustion_and_no_benefit():
    assert rest_of(grit(BO, TIRED, "rest week Bo --comfortable")) == (1, 5)


def test_g24_someone_deprived_through_the_week_gains_nothing_but_exhaustion():
    assert rest_of(grit(TIRED, "deprive Ada warmth", "rest week --comfortable")) == (1, 12)


def test_g24_the_day_on_which_the_week_ends_needs_its_own_sleep():
    assert grit("rest week --comfortable", "wait 1d")["Ada"]["exhaustion"] == 1


@pytest.mark.parametrize(
    ("die", "smaller"), [(20, ["d12"]), (12, ["d10"]), (10, ["d8"]), (8, ["d6"]), (6, ["d4"]), (4, [])]
)
def test_g25_a_usage_die_steps_down_on_a_1_or_2(die, smaller):
    game = grit()
    for face in range(1, die + 1):
        game(f"rations Ada d{die}")
        assert game.dice(f"rest siesta --rolls {face}") == [die]
        assert game["Ada"]["rations"] == (smaller if face <= 2 else [f"d{die}"])


def test_g25_a_character_eats_from_their_smallest_ration():
    game = grit("rations Ada d8,d6,d12,d6", "rest siesta --rolls 1")
    assert game["Ada"]["rations"] == ["d8", "d4", "d12", "d6"]
    game("rest siesta --rolls 1")
    assert game["Ada"]["rations"] == ["d8", "d12", "d6"]


def test_g25_the_rest_that_finishes_the_last_ration_still_counts():
    game = grit(TIRED, "rations Ada d4", "rest siesta --rolls 1")
    assert (rest_of(game), game["Ada"]["rations"]) == ((6, 5), [])


@pytest.mark.parametrize("rest", ["siesta", "hay"])
def test_g25_with_no_ration_a_character_is_deprived_for_that_rest(rest):
    game = grit(TIRED, "rations Ada none")
    assert "no ration to eat.\nUse --fed or `rations Ada d6`" in game.told(f"rest {rest}")
    assert (rest_of(game), game["Ada"]["deprived"]) == ((1, 5), [])


@pytest.mark.parametrize("rations", ["none", "d4"])
@pytest.mark.parametrize(("option", "tracked"), [("--fed", True), ("", False)])
def test_g25_the_fed_need_no_ration_and_roll_no_usage_die(rations, option, tracked):
    game = grit(TIRED, f"rations Ada {rations}", track_rations=tracked)
    assert (game.dice(f"rest siesta {option}"), rest_of(game)) == ([], (6, 5))


def test_g25_rations_can_be_given_to_the_whole_party_and_on_top_of_what_they_have():
    game = grit(BO, "rations Bo None", 'rations party "D8, 1d4" --add')
    assert (game["Ada"]["rations"], game["Bo"]["rations"]) == (["d6", "d8", "d4"], ["d8", "d4"])


@pytest.mark.parametrize("rations", ["d7", "d6,bread", ",", "2d6"])
def test_g25_only_usage_dice_are_rations(rations):
    grit().refuses(f"rations Ada {rations}", "not a list of usage dice", Invalid)


def test_g25_a_character_carries_at_most_50_rations():
    grit(f"rations Ada {'d20,' * 50}").refuses("rations Ada d6 --add", "at most 50", Invalid)


def test_g26_the_party_acts_and_then_the_foes():
    assert grit(FOE, BO, "fight start").order == ["Ada", "Bo", "Foe"]


def test_g26_a_surprised_party_acts_after_the_foes_in_the_first_round_only():
    game = grit(FOE, BO, "fight start --surprised")
    assert game.order == ["Foe", "Ada", "Bo"]
    game("fight next")
    assert game.order == ["Ada", "Bo", "Foe"]


def test_g26_attacks_hit_without_a_roll_in_any_order_and_rounds_take_no_time():
    game = grit(FOE, "fight start", "attack Foe Ada --rolls 2", "attack Ada Foe --rolls 3", "move Ada")
    game("attack Ada Foe --rolls 4", "fight next", "fight end")
    assert (game.score("Ada", "grit"), game.score("Foe", "grit")) == ((4, 6), (83, 90))
    assert (game.clock, game.order) == ((1, "08:00"), None)


def test_g26_tending_is_an_action():
    game = down(BO, "hit Bo 5", "fight start", "move Bo")
    game.refuses("tend Ada --by Bo", "has moved")
    game("fight next", "tend Ada --by Bo")
    game.refuses("move Bo", "has acted")


def test_g26_an_attack_that_misses_is_still_an_action():
    game = grit(FOE, "injure Ada head serious --rolls 1,1,3", "hit Ada 6", "fight start")
    game("attack Ada Foe --rolls 1")
    game.refuses("move Ada", "has acted")


def test_g26_outside_a_fight_nothing_is_tracked():
    game = grit(FOE, "hit Ada 6", "move Ada", "attack Ada Foe --rolls 3", "move Ada")
    assert (game.score("Foe", "grit"), game["Ada"]["turn_left"]) == ((87, 90), "move-or-act")


@pytest.mark.parametrize("line", ["wait 1m", "rest siesta --fed", "rest hay --hours 1", "travel 1 --fed"])
def test_g26_passing_time_ends_a_fight(line):
    assert grit("fight start", line).order is None
