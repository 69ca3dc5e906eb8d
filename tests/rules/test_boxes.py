"""The rules of `boxes`: B1 to B10, and the GM's corrections."""

import pytest
from rules.playing import Game, boxes

from sawbones import Forbidden, Invalid

ADA = "add Ada --brawn 0 --will 2"
RAT = "add Rat --npc --health 4 --boxes 1"
WRIST, KNEE, COLD = "hit Bo 15 --injury wrist", "hit Bo 15 --injury knee", "hit Bo 15 --injury cold"


def defeated(*lines, **settings):
    return boxes(WRIST, KNEE, COLD, *lines, **settings)


def test_a_character_starts_whole_with_three_blank_boxes():
    bo = boxes()["Bo"]
    expected = {
        "name": "Bo",
        "state": "standing",
        "turn": "full",
        "health": {"current": 15, "max": 15},
        "out_of_scene": False,
        "boxes": [{"marked": False, "description": None}] * 3,
        "suggestions": [],
        "brawn": 2,
        "will": 1,
        "outcome": None,
        "stakes": {"allow": [], "forbid": []},
    }
    assert {key: bo[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("options", "base", "most"),
    [
        ("--brawn 0 --will 0", 12, 12),
        ("--brawn 4 --will 3", 12, 19),
        ("--brawn 4 --will 3", 5, 12),
        ("--health 9", 12, 9),
        ("--health 9 --brawn 4 --will 3", 12, 9),
    ],
)
def test_b1_health_is_the_base_plus_brawn_and_will_or_given_outright(options, base, most):
    assert Game("boxes", f"add Cy {options}", base_health=base).score("Cy", "health") == (most, most)


@pytest.mark.parametrize("options", ["", "--brawn 1", "--will 1"])
def test_b1_a_character_needs_both_brawn_and_will_or_else_health(options):
    boxes().refuses(f"add Cy {options}", "both --brawn and --will, or else --health", Invalid)


@pytest.mark.parametrize(("settings", "gain"), [({}, 3), ({"health_per_potential": 2}, 6)])
def test_b1_potential_raises_the_maximum_and_the_current_value(settings, gain):
    game = boxes(
        "add Cy --health 9", "hit Bo 5", "potential Bo 2", "potential Bo 1", "potential Cy 3", **settings
    )
    assert (game.score("Bo", "health"), game.score("Cy", "health")) == (
        (10 + gain, 15 + gain),
        (9 + gain,) * 2,
    )


def test_b1_a_lower_base_health_lowers_those_who_use_the_formula():
    game = boxes(ADA, "add Cy --health 20", "hit Ada 10", "set base_health=8")
    assert [game.score(name, "health") for name in ("Bo", "Ada", "Cy")] == [(11, 11), (4, 10), (20, 20)]


@pytest.mark.parametrize(
    ("hit", "left"), [("0", 15), ("14", 1), ("2d6 --rolls 3,4", 8), ("d4-3 --rolls 1", 15)]
)
def test_b2_damage_comes_off_health(hit, left):
    game = boxes(f"hit Bo {hit}")
    assert (game.score("Bo", "health"), game.marks("Bo")) == ((left, 15), "---")


@pytest.mark.parametrize("damage", [5, 6, 999])
def test_b2_at_0_or_below_there_is_one_injury_health_resets_and_the_excess_is_lost(damage):
    game = boxes("hit Bo 10", f"hit Bo {damage}")
    assert (game.score("Bo", "health"), game.marks("Bo")) == ((15, 15), "x--")


@pytest.mark.parametrize("count", [1, 2, 3, 5])
@pytest.mark.parametrize("own", [False, True])
def test_b3_the_count_of_boxes_includes_the_injury_that_defeats(count, own):
    game = Game(
        "boxes", f"add Cy --health 5 {f'--boxes {count}' * own}", injuries_to_defeat=4 if own else count
    )
    for marked in range(1, count + 1):
        assert game["Cy"]["state"] == "standing"
        game("hit Cy 5")
        assert game.marks("Cy") == "x" * marked + "-" * (count - marked)
    assert game["Cy"]["state"] == "defeated"


def test_b3_an_injury_marks_the_first_unmarked_ordinary_box():
    game = boxes(WRIST, KNEE, "cure Bo 1", "cure Bo 2", "hit Bo 15")
    assert game.marks("Bo") == "x--"
    game(KNEE, "cure Bo 1", "hit Bo 15")
    assert (game.marks("Bo"), game["Bo"]["state"]) == ("xx-", "standing")


def test_b3_a_new_setting_resizes_everyone_without_a_count_of_their_own():
    game = defeated(RAT, ADA, "edit Ada --boxes 2", "set injuries_to_defeat=5")
    assert [game.marks(name) for name in ("Bo", "Rat", "Ada")] == ["xx--x", "-", "--"]


@pytest.mark.parametrize(
    ("count", "marks", "lines"),
    [(4, "-x--", ["old", None, "older", None]), (3, "-x-", ["old", None, None]), (2, "x-", [None, None])],
)
def test_b3_fewer_boxes_drop_the_blank_ones_first_and_the_marked_ones_last(count, marks, lines):
    game = boxes("edit Bo --boxes 5", *["injure Bo"] * 3, "cure Bo 1", "cure Bo 2")
    game("describe Bo 2 old", "describe Bo 4 older", f"edit Bo --boxes {count}")
    assert (game.marks("Bo"), game.lines("Bo")) == (marks, lines)


def test_b4_an_injury_is_described_on_a_blank_line():
    assert boxes(WRIST, KNEE).lines("Bo") == ["wrist", "knee", None]


def test_b4_a_written_line_reopens_and_a_new_description_goes_in_the_log_only():
    game = boxes(WRIST, "rest short --treat Bo")
    story = game.told(KNEE)
    assert "wrist, reopened" in story and "knee" in story
    assert (game.marks("Bo"), game.lines("Bo")) == ("x--", ["wrist", None, None])


def test_b4_a_hit_that_does_not_injure_writes_no_line():
    game = boxes()
    assert "scratch" in game.told("hit Bo 1 --injury scratch")
    assert game.lines("Bo") == [None] * 3


def test_b4_a_line_can_be_filled_in_later():
    game = boxes()
    assert "`describe Bo 1 TEXT`" in game.told("hit Bo 15")
    game("describe Bo 1 shaken")
    assert (game.marks("Bo"), game.lines("Bo")) == ("x--", ["shaken", None, None])


def test_b4_anyone_can_suggest_and_the_characters_player_picks():
    game = boxes(ADA, "hit Bo 15", "suggest Bo 1 ribs")
    game("suggest Bo 1 nose", player="Ada")
    assert game["Bo"]["suggestions"] == [
        {"box": 1, "text": "ribs", "by": None},
        {"box": 1, "text": "nose", "by": "Ada"},
    ]
    assert game.lines("Bo")[0] is None
    game.refuses("describe Bo 1 --pick 2", "only do that as Ada", Forbidden, player="Ada")
    game.refuses("describe Bo 1 --pick 3", "no suggestion 3")
    game("describe Bo 1 --pick 2", player="Bo")
    assert (game.lines("Bo")[0], game["Bo"]["suggestions"]) == ("nose", [])


def test_b4_a_suggestion_waits_for_the_injury_and_goes_with_it():
    game = boxes("suggest Bo 1 ribs", "hit Bo 15")
    assert [idea["text"] for idea in game["Bo"]["suggestions"]] == ["ribs"]
    game("rest short --treat Bo")
    assert game["Bo"]["suggestions"] == []


def test_b4_npcs_are_the_gms_to_describe_and_never_sign_a_suggestion():
    game = boxes(RAT, "suggest Rat 1 squashed", "suggest Bo 2 bitten --by Rat")
    game.refuses("suggest Rat 1 flat", "the GM's", Forbidden, player="Bo")
    assert game["Bo"]["suggestions"] == [{"box": 2, "text": "bitten", "by": None}]


def test_b4_a_box_takes_at_most_12_suggestions():
    boxes(*["suggest Bo 1 ribs"] * 12).refuses("suggest Bo 1 more", "already has 12")


def test_b5_the_third_injury_defeats_and_health_resets():
    game = defeated()
    assert (game.marks("Bo"), game.lines("Bo")) == ("xxx", ["wrist", "knee", "cold"])
    assert (game.status("Bo"), game["Bo"]["out_of_scene"]) == (("defeated", "none"), True)
    assert game.score("Bo", "health") == (15, 15)


@pytest.mark.parametrize(
    "line", ["hit Bo 1", "attack Ada Bo --rolls 1", "attack Bo Ada --rolls 1", "injure Bo"]
)
def test_b5_the_defeated_cannot_act_or_be_hit(line):
    defeated(ADA).refuses(line, "defeated.*scene end")


@pytest.mark.parametrize("line", ["fight end", "wait 3d"])
def test_b5_neither_a_fights_end_nor_waiting_ends_the_scene(line):
    assert defeated("fight start", line)["Bo"]["out_of_scene"]


@pytest.mark.parametrize("line", ["scene end", "rest short", "rest short Ada", "rest downtime Ada"])
def test_b5_after_the_scene_they_can_act_with_the_box_still_marked(line):
    game = defeated(ADA, "fight start", line)
    assert (game.status("Bo"), game["Bo"]["out_of_scene"]) == (("standing", "full"), False)
    assert (game.marks("Bo"), game.order) == ("xxx", None)


@pytest.mark.parametrize(("hit", "line"), [("hit Bo 15 --injury burnt", "burnt"), ("hit Bo 15", None)])
def test_b5_an_injury_with_no_ordinary_box_free_puts_them_out_again_with_a_fresh_line(hit, line):
    game = defeated("outcome Bo robbed", "scene end", hit)
    assert (game["Bo"]["state"], game["Bo"]["outcome"]) == ("defeated", None)
    assert game.lines("Bo") == ["wrist", "knee", line]


def test_b5_with_an_ordinary_box_free_a_marked_defeated_box_does_not_put_them_out():
    game = defeated("rest short --treat Bo", "hit Bo 15")
    assert (game.marks("Bo"), game["Bo"]["state"]) == ("xxx", "standing")


def test_b5_treatment_never_unmarks_the_defeated_box():
    game = defeated(*["rest short --treat Bo"] * 3)
    assert game.marks("Bo") == "--x"
    game.refuses("rest short --treat Bo:3", "box 3 is not one")


def test_b5_a_defeated_npc_stays_out_until_the_gm_brings_them_back():
    game = boxes(RAT, "hit Rat 4", "scene end", "rest short", "rest downtime")
    game.refuses("hit Rat 1", "`return Rat`")
    game("return Rat")
    assert (game.status("Rat"), game.marks("Rat")) == (("standing", "full"), "x")
    game.refuses("return Rat", "not out")


@pytest.mark.parametrize(
    ("table", "own", "allowed"),
    [
        ("", "", "captured robbed"),
        ("--allow dead", "", "captured robbed dead"),
        ("--allow captured", "", "captured robbed"),
        ("--forbid captured", "", "robbed"),
        ("", "--forbid robbed", "captured"),
        ("", "--allow captured", "captured"),
        ("", "--allow captured --allow dead", "captured dead"),
        ("--forbid dead", "--allow captured,dead", "captured"),
        ("--allow dead", "--forbid dead", "captured robbed"),
        ("--allow dead", "--allow robbed", "robbed"),
    ],
)
@pytest.mark.parametrize("outcome", ["captured", "robbed", "dead"])
def test_b6_an_outcome_must_be_within_the_characters_terms_and_the_tables(table, own, allowed, outcome):
    game = defeated(f"stakes {table}", f"stakes Bo {own}")
    if outcome in allowed.split():
        game(f"outcome Bo {outcome}")
        assert (game["Bo"]["outcome"], game["Bo"]["state"]) == (
            outcome,
            "dead" if outcome == "dead" else "defeated",
        )
    else:
        game.refuses(f"outcome Bo {outcome}", "stakes")


def test_b6_one_players_terms_are_not_anothers():
    defeated(ADA, "stakes Ada --allow dead").refuses("outcome Bo dead", "`stakes Bo --allow dead`")


@pytest.mark.parametrize(
    "word", ["Dead", "death", "killed", "slain", "Dies.", "die!", "died", "dying", "kill"]
)
def test_b6_no_other_word_for_death_slips_past_the_stakes(word):
    defeated().refuses(f"outcome Bo {word}", "Nobody has agreed")
    assert defeated(f"stakes --allow {word}", "outcome Bo dead")["Bo"]["state"] == "dead"


def test_b6_the_stakes_are_shown_at_a_defeat():
    story = boxes(WRIST, KNEE, "stakes --forbid maimed", "stakes Bo --allow captured").told(COLD)
    assert 'The table\'s stakes rule out "maimed". Bo\'s stakes allow only "captured".' in story
    assert "anything but death" in boxes(WRIST, KNEE).told(COLD)


def test_b6_terms_add_up_and_the_later_word_holds():
    game = boxes(
        "stakes Bo --allow Robbed --forbid dead,maimed", 'stakes Bo --allow "captured, dead, robbed"'
    )
    assert game["Bo"]["stakes"] == {"allow": ["robbed", "captured", "dead"], "forbid": ["maimed"]}
    game("stakes Bo --forbid robbed")
    assert game["Bo"]["stakes"] == {"allow": ["captured", "dead"], "forbid": ["maimed", "robbed"]}
    game("stakes Bo --clear")
    assert game["Bo"]["stakes"] == {"allow": [], "forbid": []}


def test_b6_the_tables_terms_add_up_too():
    game = defeated("stakes --forbid robbed", "stakes --forbid maimed")
    game.refuses("outcome Bo robbed", 'rule out "robbed" and "maimed"')


def test_b6_asking_for_the_stakes_is_no_step_in_the_log():
    game = boxes("stakes --forbid dead")
    version = game.campaign.version
    assert "dead" in game.told("stakes")
    assert game.campaign.version == version


@pytest.mark.parametrize(
    ("terms", "why"), [("--allow dead --forbid killed", "both"), ("--allow robbed,", "comma")]
)
def test_b6_terms_that_make_no_sense_are_refused(terms, why):
    boxes().refuses(f"stakes {terms}", why, Invalid)


def test_b6_an_outcome_needs_a_defeat_and_lasts_until_that_box_is_unmarked():
    boxes(WRIST, KNEE).refuses("outcome Bo robbed", "not been defeated")
    game = defeated("scene end", "outcome Bo robbed", "rest short --treat Bo")
    assert (game["Bo"]["state"], game["Bo"]["outcome"]) == ("standing", "robbed")
    game("rest downtime")
    assert game["Bo"]["outcome"] is None


def test_b6_death_is_final():
    game = defeated("stakes Bo --allow dead", "outcome Bo dead", "scene end", "rest short", "rest downtime")
    assert (game.status("Bo"), game.marks("Bo"), game["Bo"]["out_of_scene"]) == (
        ("dead", "none"),
        "xxx",
        False,
    )
    for line in ("return Bo", "outcome Bo captured", "rest downtime Bo", "hit Bo 1", "potential Bo 1"):
        game.refuses(line, "Bo is dead")


@pytest.mark.parametrize(("settings", "time"), [({}, "08:30"), ({"rest": "1h"}, "09:00")])
def test_b7_a_rest_restores_health_and_no_box(settings, time):
    game = boxes(WRIST, "hit Bo 9", "rest short", **settings)
    assert (game.score("Bo", "health"), game.marks("Bo"), game.clock) == ((15, 15), "x--", (1, time))


@pytest.mark.parametrize("rest", ["short", "downtime"])
def test_b7_b8_a_rest_is_for_the_party_or_for_those_named(rest):
    game = boxes(ADA, RAT, "hit Bo 1", "hit Ada 1", "hit Rat 1", f"rest {rest} Ada")
    assert [game[name]["health"]["current"] for name in ("Bo", "Ada", "Rat")] == [14, 14, 3]
    game(f"rest {rest}")
    assert [game[name]["health"]["current"] for name in ("Bo", "Ada", "Rat")] == [15, 14, 3]


@pytest.mark.parametrize(("treat", "marks"), [("Bo", "x--"), ("Bo:2", "x--"), ("Bo:1", "-x-")])
def test_b7_treatment_unmarks_one_box_by_default_the_last_marked(treat, marks):
    assert boxes(WRIST, KNEE, f"rest short --treat {treat}").marks("Bo") == marks


def test_b7_whoever_is_treated_rests_too_and_nobody_else_is_treated():
    game = boxes(ADA, WRIST, KNEE, "hit Bo 3", "injure Ada", "rest short Ada --treat Bo")
    assert (game.score("Bo", "health"), game.marks("Bo"), game.marks("Ada")) == ((15, 15), "x--", "x--")


def test_b7_treatment_is_once_in_a_rest_and_for_a_marked_box():
    boxes(WRIST, KNEE).refuses("rest short --treat Bo:1 --treat bo:2", "only once")
    boxes(WRIST).refuses("rest short --treat Bo:2", "box 2 is not one")


def test_b7_a_name_that_ends_in_a_colon_and_a_number_is_a_name():
    assert boxes("add Bo:2 --health 3", "injure Bo:2", "rest short --treat Bo:2").marks("Bo:2") == "---"


def test_b7_with_no_box_marked_treatment_is_a_plain_rest_and_says_so():
    game = boxes(ADA, "hit Bo 3")
    story = game.told("rest short --treat Bo")
    assert "Bo has no ordinary box marked, so this is a plain rest" in story and "Ada has no" not in story
    assert game.score("Bo", "health") == (15, 15)


@pytest.mark.parametrize(
    ("needs", "at_hand", "missing"),
    [
        (["supplies"], "--knowledge", "supplies"),
        (["knowledge"], "--supplies", "knowledge"),
        (["supplies", "knowledge"], "--supplies", "knowledge"),
        (["supplies", "knowledge"], "", "supplies and knowledge"),
    ],
)
def test_b7_treatment_that_lacks_what_the_gm_requires_is_refused_and_a_plain_rest_is_not(
    needs, at_hand, missing
):
    game = boxes(WRIST, "rest short", treatment_needs=needs)
    game.refuses(f"rest short --treat Bo {at_hand}", rf"needs {missing}\.")
    game(f"rest short --treat Bo --{' --'.join(needs)}")
    assert game.marks("Bo") == "---"


@pytest.mark.parametrize(("settings", "clock"), [({}, (1, "12:00")), ({"downtime": "2d"}, (3, "08:00"))])
def test_b8_downtime_unmarks_every_box_and_restores_health(settings, clock):
    game = defeated("scene end", "hit Bo 4", "rest downtime", **settings)
    assert (game.marks("Bo"), game.score("Bo", "health"), game.clock) == ("---", (15, 15), clock)


def test_b8_downtime_brings_back_someone_still_out():
    assert defeated("rest downtime").status("Bo") == ("standing", "full")


@pytest.mark.parametrize(
    ("rest", "lines"),
    [
        ("short --treat Bo", ["wrist", "knee", "cold"]),
        ("short --treat Bo --erase", ["wrist", None, "cold"]),
        ("downtime", [None, None, None]),
        ("downtime --keep", ["wrist", "knee", "cold"]),
    ],
)
def test_b9_unless_told_otherwise_treatment_keeps_the_line_and_downtime_erases_it(rest, lines):
    assert defeated(f"rest {rest}").lines("Bo") == lines


def test_b9_downtime_leaves_a_line_that_was_kept_earlier_and_says_how_to_erase_it():
    game = boxes(WRIST, KNEE, "rest short --treat Bo")
    assert "`describe Bo 2 --erase`" in game.told("rest downtime")
    assert game.lines("Bo") == [None, "knee", None]
    assert "--erase" not in game.told("rest downtime --keep")


def test_b9_a_player_can_keep_a_line_after_downtime_has_erased_it():
    game = boxes(WRIST, KNEE, "rest downtime", "describe Bo 2 --keep", "describe Bo 2 --keep")
    assert (game.marks("Bo"), game.lines("Bo")) == ("---", [None, "knee", None])
    game.refuses("describe Bo 3 --keep", "no line to keep")


def test_b9_an_erased_line_does_not_reopen():
    assert boxes(WRIST, "rest downtime", KNEE).lines("Bo") == ["knee", None, None]


def test_b9_a_line_can_be_rewritten_or_erased_at_any_time():
    game = defeated("describe Bo 1 --erase", "describe Bo 3 dazed")
    assert (game.marks("Bo"), game.lines("Bo")) == ("xxx", [None, "knee", "dazed"])
    game.refuses("describe Bo 4 more", "no box 4")
    game.refuses("describe Bo 1", "Give one of", Invalid)
    game.refuses("describe Bo 1 more --erase", "Give one of", Invalid)


def test_b10_a_round_goes_as_in_grit_and_leaves_out_the_defeated():
    game = boxes(RAT, ADA, "fight start --surprised")
    assert game.order == ["Rat", "Bo", "Ada"]
    game("fight next")
    assert game.order == ["Bo", "Ada", "Rat"]
    game("hit Rat 4")
    assert (game.order, game.clock) == (["Bo", "Ada"], (1, "08:00"))


@pytest.mark.parametrize(
    ("options", "dice", "left"),
    [
        ("--rolls 3,4", [6, 6], 8),
        ("--with sling --rolls 8", [8], 7),
        ("--damage 5", [], 10),
        ("--damage 0", [], 15),
        ("--damage d4 --rolls 2", [4], 13),
    ],
)
def test_b10_an_attack_hits_without_a_roll_for_a_weapons_dice_or_the_damage_given(options, dice, left):
    game = boxes(f'{ADA} --weapon "mace (2d6)" --weapon "sling (d8)"')
    assert (game.dice(f"attack Ada Bo {options}"), game.score("Bo", "health")) == (dice, (left, 15))


def test_b10_an_attack_with_no_weapon_needs_its_damage():
    game = boxes(f"{ADA} --weapon none")
    game.refuses("attack Ada Bo", "--damage")
    game("attack Ada Bo --damage 15 --injury bruised")
    assert game.lines("Bo") == ["bruised", None, None]


@pytest.mark.parametrize(
    ("edit", "health"),
    [
        ("--health 3", (3, 17)),
        ("--health 17", (17, 17)),
        ("--max-health 30", (12, 30)),
        ("--max-health 30 --health 25", (25, 30)),
        ("--max-health 5", (5, 5)),
        ("--brawn 0", (12, 15)),
        ("--will 5", (12, 21)),
    ],
)
def test_edit_sets_health_or_what_it_comes_from(edit, health):
    assert boxes("potential Bo 2", "hit Bo 5", f"edit Bo {edit}").score("Bo", "health") == health


def test_edit_makes_all_its_changes_at_once():
    bo = defeated("edit Bo --max-health 9 --will 4 --state standing")["Bo"]
    assert (bo["health"]["max"], bo["will"], bo["state"]) == (9, 4, "standing")


def test_edit_keeps_health_within_its_maximum():
    boxes().refuses("edit Bo --health 16", "at most 15")


def test_only_an_edit_of_the_state_takes_back_a_death():
    game = defeated("stakes --allow dead", "outcome Bo dead", "edit Bo --health 3")
    assert (game["Bo"]["state"], game["Bo"]["outcome"]) == ("dead", "dead")
    game("edit Bo --state standing")
    assert (game["Bo"]["state"], game["Bo"]["outcome"]) == ("standing", None)


@pytest.mark.parametrize(
    ("amount", "health"),
    [("", 15), ("0", 5), ("3", 8), ("99", 15), ("d6 --rolls 4", 9), ("d4-3 --rolls 1", 5)],
)
def test_heal_gives_back_health_and_no_box(amount, health):
    game = boxes(WRIST, "hit Bo 10", f"heal Bo {amount}")
    assert (game.score("Bo", "health"), game.marks("Bo")) == ((health, 15), "x--")


def test_injure_marks_a_box_without_damage():
    game = boxes("hit Bo 3", "injure Bo shaken")
    assert (game.marks("Bo"), game.lines("Bo")[0], game.score("Bo", "health")) == ("x--", "shaken", (15, 15))


def test_cure_unmarks_any_box_and_the_defeated_box_brings_them_back():
    game = defeated("cure Bo 1", "cure Bo 2 --erase")
    assert (game.marks("Bo"), game.lines("Bo"), game["Bo"]["state"]) == (
        "--x",
        ["wrist", None, "cold"],
        "defeated",
    )
    game.refuses("cure Bo 1", "not marked")
    game("cure Bo 3")
    assert (game.marks("Bo"), game["Bo"]["state"], game.clock) == ("---", "standing", (1, "08:00"))
