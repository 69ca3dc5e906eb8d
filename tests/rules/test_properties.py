"""What holds for any scores, dice and run of play. The expected values are worked out here from the rules."""

from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st
from rules.playing import BO, DAY, FOE, Game, grit

from sawbones import Refused

SCORES = ("grit", "brawn", "agility", "mind")
seeds = st.integers(0, 10**6)
settings = st.fixed_dictionaries(
    {
        "repeats": st.sampled_from(["location", "same-injury"]),
        "permanence_check": st.sampled_from(["on-request", "on-injury"]),
        "dawn": st.sampled_from(["06:00", "04:30", "09:00"]),
        "tended_can_act": st.booleans(),
        "track_rations": st.booleans(),
    }
)
lines = st.lists(
    st.sampled_from(
        [
            *("hit Ada d10", "hit Bo d10", "hit Ada d4 --to agility", "attack Foe Ada", "attack Ada Foe"),
            *(
                "injure Ada",
                "injure Bo",
                "tend Ada",
                "tend Bo --by Ada",
                "move Ada",
                "fight start",
                "fight next",
            ),
            *("rest siesta", "rest hay --hours 6", "rest night Bo", "travel 2", "rest week --comfortable"),
            *("wait 40m", "wait 3d", "deprive Ada warmth", "provide Ada warmth", "permanence Ada torso"),
        ]
    ),
    min_size=8,
    max_size=30,
)


def attempt(game, line):
    with suppress(Refused):
        game(line, ask=False, yes=True)


def after(seed, settings, lines):
    game = grit(BO, FOE, seed=seed, **settings)
    for line in lines:
        attempt(game, line)
    return game


@given(
    st.integers(0, 9),
    st.integers(1, 18),
    st.integers(0, 3),
    st.integers(0, 25),
    st.integers(1, 20),
    st.booleans(),
)
def test_g2_g3_g6_any_hit_ends_as_the_arithmetic_says(grit_, brawn, armor, damage, face, tie):
    game = Game(
        "grit", f"add Cy --grit {grit_} --brawn {brawn} --agility 9 --mind 9 --armor {armor}", tie_passes=tie
    )
    through = max(damage - armor, 0)
    left = max(brawn - max(through - grit_, 0), 0)
    checks = 0 < left < brawn
    fails = checks and (face > left if tie else face >= left)
    game(f"hit Cy {damage}", rolls=[face] * checks + [2, 1, 1] * fails)
    assert (game.score("Cy", "grit")[0], game.score("Cy", "brawn")[0]) == (max(grit_ - through, 0), left)
    assert game["Cy"]["state"] == ("critical" if fails else "standing" if left else "dead")


@given(seeds, settings, lines)
def test_in_any_run_scores_stay_in_range_scars_stay_and_the_dead_stay_as_they_fell(seed, settings, lines):
    game = after(seed, settings, [])
    for line in lines:
        before = game["Ada"]
        attempt(game, line)
        ada = game["Ada"]
        assert all(0 <= ada[name]["current"] <= ada[name]["max"] for name in SCORES)
        assert ada["scars"][: len(before["scars"])] == before["scars"]
        assert all(minutes is None or minutes > 0 for minutes in game.heals_in("Ada"))
        assert (ada["dies_in_minutes"] is not None) == (ada["state"] == "critical")
        assert ada["brawn"]["current"] or ada["state"] == "dead"
        assert ada == before or before["state"] != "dead"


@given(seeds, settings, lines, st.lists(st.integers(1, 3 * DAY), min_size=2, max_size=7))
def test_one_long_wait_is_the_same_as_its_parts(seed, settings, lines, parts):
    whole, split = after(seed, settings, lines), after(seed, settings, lines)
    whole(f"wait {sum(parts)}m --yes")
    split(*(f"wait {minutes}m --yes" for minutes in parts))
    assert whole.campaign.state == split.campaign.state


@given(seeds, settings, lines)
def test_seven_nights_of_travel_are_the_same_as_one_night_seven_times(seed, settings, lines):
    whole, split = after(seed, settings, lines), after(seed, settings, lines)
    faces = [roll.face for _ in range(7) for roll in split("travel 1 --yes", ask=False).rolls]
    whole("travel 7 --yes", rolls=faces)
    assert whole.campaign.state == split.campaign.state


@given(seeds, settings, st.integers(1, 25))
def test_g11_no_cell_is_ever_held_twice_and_curing_everything_gives_every_score_back(seed, settings, count):
    game = grit(seed=seed, **settings)
    game(*["injure Ada"] * count, ask=False)
    cells = [(injury["location"], injury["severity"]) for injury in game["Ada"]["injuries"]]
    assert len(set(cells)) == len(cells) >= min(count, 6)
    game(*(f"cure Ada {location}" for location, _ in cells), "rest siesta --fed")
    assert [game.score("Ada", name) for name in SCORES] == [(6, 6), (12, 12), (11, 11), (10, 10)]


@given(
    st.integers(1, 20),
    st.integers(1, 5),
    st.lists(st.integers(0, 25) | st.sampled_from(["treat", "downtime", "scene"]), min_size=8, max_size=30),
)
def test_b2_to_b8_any_run_ends_as_counting_the_boxes_says(most, count, steps):
    game = Game("boxes", f"add Cy --health {most} --boxes {count}")
    health, marked, defeats, out = most, 0, False, False
    for step in steps:
        if step == "scene":
            game("scene end")
            out = False
        elif step == "treat":
            game("rest short --treat Cy")
            health, marked, out = most, max(marked - 1, 0), False
        elif step == "downtime":
            game("rest downtime")
            health, marked, defeats, out = most, 0, False, False
        elif out:
            game.refuses(f"hit Cy {step}", "defeated")
        else:
            game(f"hit Cy {step}")
            health -= step
            if health <= 0:
                out = marked == count - 1
                health, marked, defeats = most, marked + (not out), defeats or out
        assert (game.score("Cy", "health"), game["Cy"]["out_of_scene"]) == ((health, most), out)
        assert game.marks("Cy") == ("x" * marked).ljust(count - 1, "-") + "-x"[defeats]
