"""The Grisly Injury table and what each injury does: G10 to G19."""

from itertools import product

import pytest
from rules.playing import BO, DAY, FOE, Game, down, grit

PLACES = ["head", "left-arm", "right-arm", "left-leg", "right-leg", "torso"]
SEVERITIES = ["minor", "minor", "serious", "serious", "serious", "severe"]
# The name, the days before dice, the duration dice, the consequence die, and whether it scars.
LIMB = {
    "minor": ("sprained", 0, [10], [], False),
    "serious": ("broken", 20, [10, 10], [], True),
    "severe": ("mangled", None, [], [6], True),
}
TABLE = dict.fromkeys(PLACES, LIMB) | {
    "head": {
        "minor": ("concussed", 0, [10], [], False),
        "serious": ("cracked-skull", 5, [6, 6], [4], True),
        "severe": ("crushed", None, [], [6], True),
    },
    "torso": {
        "minor": ("blood-loss", 0, [10], [], True),
        "serious": ("broken", 20, [10, 10], [], True),
        "severe": ("crushed", None, [], [6], True),
    },
}
ARMED = 'edit Ada --weapon "carbine (d8, bulky)" --weapon "revolver (d10)" --weapon "knife (d6)"'
WHOLE = [(6, 6), (12, 12), (11, 11), (10, 10)]


def scores(game):
    return [game.score("Ada", name) for name in ("grit", "brawn", "agility", "mind")]


def penalty(game, uses, ability="agility"):
    """How many faces fewer pass than the score alone would let."""
    results = [game.told(f"check Ada {ability} {uses} --rolls {face}") for face in range(1, 21)]
    return game["Ada"][ability]["current"] - sum("passes" in result for result in results)


def hurt(*injuries, **settings):
    """Ada, with a foe to attack, and injuries such as 'left-arm minor'. Each die shows 4, or as given."""
    game = grit(FOE, **settings)
    for injury in injuries:
        place, severity, *last = injury.split()
        _, _, duration, consequence, _ = TABLE[place][severity]
        faces = ["4"] * len(duration) + (last or ["4"] * len(consequence))
        game(f"injure Ada {place} {severity} --rolls {','.join(faces)}")
    return game


@pytest.mark.parametrize(("location", "severity"), list(product(range(1, 7), repeat=2)))
def test_g10_each_of_the_36_pairs_of_faces_gives_its_cell(location, severity):
    place, how_bad = PLACES[location - 1], SEVERITIES[severity - 1]
    name, days, duration, consequence, scar = TABLE[place][how_bad]
    game = grit()
    faces = ",".join(map(str, [20, location, severity, *duration, *consequence]))
    assert game.dice(f"hit Ada 7 --rolls {faces}") == [20, 6, 6, *duration, *consequence]
    [injury] = game["Ada"]["injuries"]
    assert (injury["location"], injury["severity"], injury["name"]) == (place, how_bad, name)
    assert injury["heals_in_minutes"] == (None if days is None else (days + sum(duration)) * DAY)
    assert len(game["Ada"]["scars"]) == scar
    # The highest face of the consequence die costs a mangled limb.
    assert ("is lost" in injury["effects"]) == (name == "mangled")


def test_g10_an_injury_heals_to_the_minute_without_rest_and_its_effects_end():
    game = grit(FOE, "wait 95m", "injure Ada right-arm minor --rolls 3", f"wait {3 * DAY - 1}m")
    assert (game.heals_in("Ada"), game.dice("attack Ada Foe --rolls 1")) == ([1], [4])
    assert "Day 4, 09:35" in game.told("wait 1m")
    assert (game.injuries("Ada"), game.dice("attack Ada Foe --rolls 1")) == ([], [6])


def test_g10_injuries_that_fall_due_together_all_heal():
    game = hurt("left-arm minor", "head serious", "right-leg minor")
    game("wait 4d")
    assert game.injuries("Ada") == [("head", "cracked-skull")]


def test_g10_a_scar_stays_with_its_cause():
    game = grit("wait 2d", "injure Ada left-leg serious --rolls 1,1", "wait 22d")
    assert (game.injuries("Ada"), game["Ada"]["scars"]) == ([], [{"cause": "Left leg Broken", "day": 3}])


def test_g10_a_lost_limb_stays_lost_through_10000_days_and_every_rest():
    game = hurt("left-arm severe 6")
    game("rest siesta --fed", "rest hay --fed", "rest night --fed", "travel 3 --fed", "wait 10000d")
    game("rest week --comfortable --yes", "heal Ada")
    assert (game.injuries("Ada"), game.heals_in("Ada")) == ([("left-arm", "mangled")], [None])
    game.refuses("attack Ada Foe --arm left", "lost")


def test_g10_nothing_heals_on_the_dead():
    game = down("wait 40d --yes")
    assert (game.injuries("Ada"), game.heals_in("Ada")) == ([("torso", "broken")], [None])


def test_g10_an_npcs_injury_heals_too():
    game = grit(FOE, "injure Foe left-arm minor --rolls 1")
    assert game.injuries("Foe") == [("left-arm", "sprained")]
    game("wait 1d")
    assert game.injuries("Foe") == []


@pytest.mark.parametrize(
    ("repeats", "held", "face", "lands"),
    [
        ("location", ["minor"], 1, "serious"),
        ("location", ["minor"], 3, "serious"),
        ("location", ["minor"], 6, "severe"),
        ("location", ["serious"], 1, "severe"),
        ("location", ["serious"], 3, "severe"),
        ("location", ["serious", "minor"], 1, "severe"),
        ("same-injury", ["minor"], 1, "serious"),
        ("same-injury", ["minor"], 3, "serious"),
        ("same-injury", ["serious"], 1, "minor"),
        ("same-injury", ["serious"], 3, "severe"),
        ("same-injury", ["minor", "serious"], 1, "severe"),
        ("same-injury", ["severe"], 1, "minor"),
        ("same-injury", ["severe"], 3, "serious"),
    ],
)
def test_g11_a_repeat_steps_up(repeats, held, face, lands):
    game = hurt(*(f"left-arm {severity}" for severity in held), repeats=repeats)
    story = game.told(f"injure Ada --rolls 2,{face},{'1,1' if lands == 'serious' else '1'}")
    assert [injury["severity"] for injury in game["Ada"]["injuries"]] == [*held, lands]
    assert ("made worse" in story) == (lands != SEVERITIES[face - 1])


def test_g11_by_default_any_injury_at_the_location_makes_a_repeat():
    game = hurt("left-arm serious")
    game("injure Ada --rolls 2,1,1")
    assert game.injuries("Ada")[-1] == ("left-arm", "mangled")


def test_g11_neither_the_other_arm_nor_a_healed_injury_makes_a_repeat():
    game = hurt("left-arm minor")
    game("injure Ada --rolls 3,1,9", "wait 4d", "injure Ada --rolls 2,1,9")
    assert game.injuries("Ada") == [("right-arm", "sprained"), ("left-arm", "sprained")]


def test_g11_a_repeat_has_its_own_clock_and_scar_and_the_older_injury_runs_on():
    game = hurt("left-arm serious")
    game("wait 1d", "injure Ada --rolls 2,1,2")
    assert game.heals_in("Ada") == [27 * DAY, None]
    assert [scar["cause"] for scar in game["Ada"]["scars"]] == ["Left arm Broken", "Left arm Mangled"]
    assert game.dice("attack Ada Foe --arm left --rolls 1") == [4]


@pytest.mark.parametrize(
    ("repeats", "held", "face"),
    [
        ("location", ["severe"], 1),
        ("location", ["severe"], 6),
        ("same-injury", ["severe"], 6),
        ("same-injury", ["serious", "severe"], 3),
    ],
)
def test_g11_with_no_step_left_both_dice_are_rolled_again(repeats, held, face):
    game = hurt(*(f"left-arm {severity}" for severity in held), repeats=repeats)
    assert game.dice(f"injure Ada --rolls 2,{face},2,{face},5,1,7") == [6, 6, 6, 6, 6, 6, 10]
    assert game.injuries("Ada")[len(held) :] == [("right-leg", "sprained")]


def test_g11_with_six_severe_injuries_no_dice_are_rolled_and_none_is_added():
    game = hurt(*(f"{place} severe 5" for place in PLACES))
    assert game.dice("hit Ada 7 --rolls 20") == [20]
    assert (game["Ada"]["state"], len(game.injuries("Ada"))) == ("critical", 6)


@pytest.mark.parametrize("free", range(6))
def test_g11_the_last_free_location_can_still_be_rolled(free):
    game = hurt(*(f"{place} severe 5" for place in PLACES if place != PLACES[free]))
    game(f"injure Ada --rolls {free + 1},1,1")
    assert game.injuries("Ada")[-1][0] == PLACES[free]


def test_g11_same_injury_runs_out_only_when_all_18_cells_are_held():
    cells = [f"{place} {severity}" for place in PLACES for severity in LIMB]
    game = hurt(*cells[1:], repeats="same-injury")
    assert game.dice("injure Ada --rolls 1,1,1") == [6, 6, 10]
    assert "nowhere left" in game.told("injure Ada")
    assert len(game.injuries("Ada")) == 18


@pytest.mark.parametrize(
    ("start", "first"),
    [("fight start", ["Bo", "Foe", "Ada"]), ("fight start --surprised", ["Foe", "Bo", "Ada"])],
)
def test_g12_the_concussed_act_after_the_enemies_in_every_round(start, first):
    game = hurt("head minor")
    game(BO, start)
    assert game.order == first
    game("fight next")
    assert game.order == ["Bo", "Foe", "Ada"]
    game("wait 4d", "fight start")
    assert game.order == ["Ada", "Bo", "Foe"]


def test_g12_no_other_injury_changes_the_order():
    game = hurt("head serious", "left-leg minor", "torso minor")
    game("fight start")
    assert game.order == ["Ada", "Foe"]


@pytest.mark.parametrize(
    ("face", "agility", "mind", "eye"),
    [(1, 10, 10, ""), (2, 11, 9, ""), (3, 11, 10, "left"), (4, 11, 10, "right")],
)
def test_g13_each_face_of_a_cracked_skull_holds_until_it_heals(face, agility, mind, eye):
    game = hurt(f"head serious {face}")
    assert scores(game) == [*WHOLE[:2], (agility, agility), (mind, mind)]
    assert penalty(game, "--uses sight") == bool(eye)
    assert (f"{eye} eye" in game["Ada"]["injuries"][0]["effects"]) == bool(eye)
    game("wait 13d")
    assert (scores(game), penalty(game, "--uses sight")) == (WHOLE, 0)
    assert game.dice("attack Ada Foe --rolls 1") == [6]


@pytest.mark.parametrize(("eyes", "count"), [("3", 1), ("4", 1), ("33", 1), ("34", 2)])
def test_g13_each_blind_eye_misses_on_one_face_of_a_d6_and_hinders_sight(eyes, count):
    game = hurt(*(f"head serious {face}" for face in eyes))
    game(ARMED)
    for face in range(1, count + 1):
        assert "misses" in game.told(f"attack Ada Foe --rolls {face}")
    assert game.score("Foe", "grit") == (90, 90)
    assert game.dice(f"attack Ada Foe --rolls {count + 1},8") == [6, 8]
    assert game.score("Foe", "grit") == (82, 90)
    assert [penalty(game, uses) for uses in ("--uses sight", "--uses legs", "")] == [count, 0, 0]


@pytest.mark.parametrize("severity", ["minor", "serious"])
@pytest.mark.parametrize("arm", ["left", "right"])
def test_g14_either_hurt_arm_rules_out_bulky_weapons_and_only_its_own_attacks_are_impaired(arm, severity):
    game, other = hurt(f"{arm}-arm {severity}"), {"left": "right", "right": "left"}[arm]
    game(ARMED)
    game.refuses(f"attack Ada Foe --with carbine --arm {other}", "bulky")
    assert game.dice(f"attack Ada Foe --arm {arm} --rolls 4") == [4]
    assert game.dice(f"attack Ada Foe --arm {other} --rolls 10") == [10]
    assert game.score("Foe", "grit") == (76, 90)


@pytest.mark.parametrize(("main", "die"), [("right", 4), ("left", 6)])
def test_g14_an_attack_uses_the_main_arm_even_when_it_is_hurt(main, die):
    game = hurt("right-arm minor")
    game(f"edit Ada --main-arm {main}")
    assert game.dice("attack Ada Foe --rolls 1") == [die]


def test_g14_an_attack_uses_the_first_weapon_unless_it_names_one():
    game = grit(FOE, ARMED)
    assert game.dice("attack Ada Foe --rolls 1") == [8]
    assert game.dice("attack Ada Foe --with knife --rolls 1") == [6]
    game.refuses("attack Ada Foe --with sabre", "no weapon 'sabre'")


@pytest.mark.parametrize("weapon", ["none", '"maul (d12, bulky, ignores armor)"'])
def test_g14_with_no_weapon_to_wield_an_attack_rolls_the_impaired_die(weapon):
    game = hurt("left-arm minor")
    game(f"edit Ada --weapon {weapon}", "edit Foe --armor 1")
    assert game.dice("attack Ada Foe --rolls 3") == [4]
    assert game.score("Foe", "grit") == (88, 90)


def test_g14_impaired_die_sets_the_damage():
    game = hurt("right-arm minor", impaired_die="2d6kl1")
    assert "Impaired" in game.told("attack Ada Foe --rolls 5,2")
    assert game.score("Foe", "grit") == (88, 90)


def test_g14_a_bad_leg_is_no_bad_arm():
    game = hurt("right-leg severe 6")
    game(ARMED)
    assert game.dice("attack Ada Foe --arm right --rolls 1") == [8]


@pytest.mark.parametrize(
    ("injuries", "legs"),
    [
        (["left-leg minor"], 1),
        (["right-leg serious"], 1),
        (["left-leg severe 4"], 1),
        (["left-leg minor", "left-leg serious"], 1),
        (["left-leg minor", "right-leg minor"], 2),
    ],
)
def test_g15_each_bad_leg_hinders_checks_and_costs_the_action_on_one_face_of_a_d6(injuries, legs):
    game = hurt(*injuries)
    assert [penalty(game, uses) for uses in ("--uses legs", "--uses sight", "")] == [legs, 0, 0]
    game("fight start")
    for face in range(1, 7):
        assert game.dice(f"move Ada --rolls {face}") == [6]
        if face <= legs:
            game.refuses("attack Ada Foe", "lost this round's action")
        else:
            game("attack Ada Foe --rolls 1")
        game("fight next")


def test_g15_the_penalties_of_a_leg_and_an_eye_add_up_with_a_modifier():
    game = hurt("left-leg minor", "head serious 3")
    assert penalty(game, "--uses legs --uses sight --modifier 3") == 5


@pytest.mark.parametrize(
    "before", [[], ["fight start", "attack Ada Foe --rolls 1"], ["fight start", "move Ada --rolls 6"]]
)
def test_g15_the_leg_is_not_rolled_outside_a_fight_after_acting_or_twice_in_a_round(before):
    game = hurt("left-leg minor")
    game(*before)
    assert game.told("move Ada") == "Ada moves."


@pytest.mark.parametrize(
    "injury", ["torso serious", "left-arm severe 3", "left-leg severe 3", "head severe 5"]
)
def test_g15_g16_g18_a_broken_torso_a_lost_digit_and_a_whisper_hinder_nothing(injury):
    game = hurt(injury)
    game(ARMED, "fight start")
    assert (scores(game), penalty(game, "--uses legs --uses sight")) == (WHOLE, 0)
    assert (game.dice("move Ada"), game.dice("attack Ada Foe --arm left --rolls 1")) == ([], [8])


@pytest.mark.parametrize("face", range(1, 7))
def test_g16_a_mangled_limb_is_lost_on_4_to_6(face):
    game = hurt(f"left-arm severe {face}", f"left-leg severe {face}")
    game(ARMED)
    assert game.dice("attack Ada Foe --rolls 1") == [10 if face >= 4 else 8]
    assert penalty(game, "--uses legs") == (face >= 4)
    assert ("finger or toe" in game["Ada"]["injuries"][0]["effects"]) == (face < 4)


@pytest.mark.parametrize(("main", "other"), [("left", "right"), ("right", "left")])
def test_g16_with_the_main_arm_lost_the_other_attacks(main, other):
    game = hurt(f"{main}-arm severe 6")
    game(ARMED, f"edit Ada --main-arm {main}")
    game.refuses(f"attack Ada Foe --arm {main}", f"{main} arm is lost")
    assert game.dice("attack Ada Foe --rolls 1") == [10]
    game(f"injure Ada {other}-arm minor --rolls 1")
    assert game.dice("attack Ada Foe --rolls 1") == [4]


def test_g16_with_both_arms_lost_nothing_is_held():
    game = hurt("left-arm severe 6", "right-arm severe 6")
    game(ARMED)
    game.refuses("attack Ada Foe --with knife", "no arm")
    assert "revolver" not in game.told("attack Ada Foe --rolls 4")


@pytest.mark.parametrize(("level", "most"), [(1, 5), (4, 2), (6, 0), (9, 0)])
def test_g17_blood_loss_lowers_maximum_grit_by_the_level_and_the_true_maximum_returns(level, most):
    game = grit(f"edit Ada --level {level}", "injure Ada torso minor --rolls 2", "rest siesta --fed")
    assert scores(game) == [(most, most), *WHOLE[1:]]
    game("wait 2d")
    assert game.score("Ada", "grit") == (most, 6)
    game("rest siesta --fed")
    assert game.score("Ada", "grit") == (6, 6)


def test_g17_blood_loss_lowers_current_grit_only_to_the_new_maximum():
    assert grit("hit Ada 2", "injure Ada torso minor --rolls 2").score("Ada", "grit") == (4, 5)
    assert grit("injure Ada torso minor --rolls 2").score("Ada", "grit") == (5, 5)


def test_g17_blood_loss_follows_a_change_of_level():
    assert grit("injure Ada torso minor --rolls 2", "edit Ada --level 3").score("Ada", "grit") == (3, 3)


@pytest.mark.parametrize("place", ["head", "torso"])
@pytest.mark.parametrize(
    ("face", "brawn", "agility"),
    [(1, 12, 10), (2, 12, 10), (3, 11, 11), (4, 11, 11), (5, 12, 11), (6, 12, 11)],
)
def test_g18_each_face_of_crushed_holds_through_every_rest(place, face, brawn, agility):
    game, expected = hurt(f"{place} severe {face}"), [(6, 6), (brawn, brawn), (agility, agility), (10, 10)]
    assert scores(game) == expected
    assert ("whisper" in game["Ada"]["injuries"][0]["effects"]) == (face >= 5)
    game("rest week --comfortable")
    assert scores(game) == expected


def test_g18_a_lost_point_comes_off_the_current_score_and_the_maximum_and_both_return():
    game = grit("hit Ada 4 --to mind", "injure Ada head serious --rolls 1,1,2")
    assert game.score("Ada", "mind") == (5, 9)
    game("wait 7d")
    assert game.score("Ada", "mind") == (6, 10)


def test_g18_lost_points_add_up():
    assert hurt("head severe 1", "torso severe 1").score("Ada", "agility") == (9, 9)


def test_g19_a_timed_injury_offers_the_check_and_a_severe_one_does_not():
    game = Game("grit", BO.replace("Bo", '"Doc Hale"'))
    assert '`permanence "Doc Hale" left-arm`' in game.told("injure Doc left-arm minor --rolls 1")
    assert "permanence" not in game.told("injure Doc left-leg severe --rolls 1")


@pytest.mark.parametrize(("face", "heals_in"), [(9, 30 * DAY), (10, None)])
def test_g19_a_failed_check_of_current_brawn_makes_the_injury_permanent_and_there_is_only_one(face, heals_in):
    game = down(f"permanence Ada torso --rolls {face}")
    assert game.heals_in("Ada") == [heals_in]
    game.refuses("permanence Ada torso", "has had its one check")


def test_g19_a_permanent_injury_keeps_its_effects():
    game = hurt("right-arm minor")
    game("permanence Ada right-arm --rolls 13", "wait 1000d")
    assert game.dice("attack Ada Foe --rolls 1") == [4]


def test_g19_the_check_is_for_the_newest_unchecked_timed_injury_at_the_location():
    game = hurt("left-arm minor", "left-arm serious", "left-arm severe", "right-arm minor")
    game("permanence Ada left-arm --rolls 20")
    assert game.heals_in("Ada") == [4 * DAY, None, None, 4 * DAY]
    game("permanence Ada left-arm --rolls 20")
    assert game.heals_in("Ada") == [None, None, None, 4 * DAY]


def test_g19_there_is_no_check_without_a_timed_injury():
    game = hurt("left-arm severe")
    game.refuses("permanence Ada left-arm", "never heals")
    game.refuses("permanence Ada head", "no injury at 'head', only at left-arm")


@pytest.mark.parametrize(("face", "heals_in"), [(12, 3 * DAY), (13, None)])
def test_g19_on_injury_each_timed_injury_is_checked_as_it_is_taken(face, heals_in):
    game = grit(permanence_check="on-injury")
    assert game.dice("injure Ada right-leg severe --rolls 1") == [6]
    game("injure Ada head minor --rolls 9,1", f"injure Ada left-arm minor --rolls 3,{face}")
    assert game.heals_in("Ada") == [None, 9 * DAY, heals_in]
    game.refuses("permanence Ada left-arm", "has had its one check")


def test_g19_on_injury_an_npc_with_no_brawn_makes_no_check():
    assert grit(FOE, permanence_check="on-injury").dice("injure Foe head minor --rolls 3") == [10]
