"""The order in which `--rolls` and `--ask` take real dice."""

import pytest
from rules.playing import BO, FOE, down, grit

from sawbones import NeedDie


def asked(game, line, faces):
    """Answer each prompt in turn, as `--ask` does, and give the prompts."""
    prompts = []
    for given in range(len(faces)):
        with pytest.raises(NeedDie) as die:
            game(line, rolls=faces[:given])
        prompts.append(str(die.value))
    game(line, rolls=faces)
    return prompts


def test_an_attack_asks_for_the_eye_then_damage_check_table_duration_consequence_and_permanence():
    game = grit(BO, "injure Bo head serious --rolls 1,1,3", "set permanence_check=on-injury")
    game('edit Bo --weapon "maul (d8+d4)"', "injure Ada torso severe --rolls 5")
    assert asked(game, "attack Bo Ada", [2, 5, 3, 20, 6, 1, 1, 3, 2, 4, 1, 10]) == [
        "Miss chance, d6",
        "Damage, d8",
        "Damage, d4",
        "Brawn check, d20",
        "Location, d6",
        "Severity, d6",
        "Location again, d6",
        "Severity again, d6",
        "Days to heal, d6",
        "Days to heal, d6",
        "Consequence, d4",
        "Brawn check, d20",
    ]
    assert (game.score("Ada", "agility"), game.heals_in("Ada")) == ((10, 10), [None, 11 * 24 * 60])


def test_a_rest_goes_in_the_order_of_joining_with_exhaustion_before_the_ration():
    game = grit(f"{BO} --rations d8", "wait 3d")
    assert asked(game, "rest hay Bo Ada", [1, 6, 2, 1]) == [
        "Ada's exhaustion, d4",
        "Ada's ration, d6",
        "Bo's exhaustion, d4",
        "Bo's ration, d8",
    ]
    assert [(game[name]["exhaustion"], game[name]["rations"]) for name in ("Ada", "Bo")] == [
        (2, ["d6"]),
        (1, ["d6"]),
    ]


def test_travel_goes_night_by_night():
    game = grit(f"{BO} --rations d8")
    assert game.dice("travel 2 --rolls 1,8,4,2") == [6, 8, 4, 8]
    assert (game["Ada"]["rations"], game["Bo"]["rations"]) == (["d4"], ["d6"])


def test_the_leg_and_healing_dice_are_asked_for_by_name():
    game = grit("injure Ada left-leg minor --rolls 1", "fight start")
    assert asked(game, "move Ada", [1]) + asked(game, "heal Ada d4", [1]) == ["Bad leg, d6", "Healing, d4"]


def test_dice_beyond_the_list_are_rolled():
    entry = grit()("hit Ada 9 --rolls 20,2,1", ask=False)
    assert [(roll.sides, roll.typed) for roll in entry.rolls] == [
        (20, True),
        (6, True),
        (6, True),
        (10, False),
    ]


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("hit Ada 9 --rolls 20,7", "no face 7"),
        ("hit Ada 9 --rolls 1,1", "left over"),
        ("attack Foe Ada --rolls 0", "no face 0"),
        ("rest siesta --rolls 3,3", "left over"),
    ],
)
def test_a_wrong_face_or_a_spare_one_refuses_the_whole_command(line, why):
    grit(FOE).refuses(line, why)


def test_undo_takes_back_a_healing_and_redo_applies_it_once():
    game = down("tend Ada", "injure Ada head serious --rolls 1,1,1")
    before = game.campaign.state
    game("wait 7d")
    game.campaign.undo()
    assert (game.campaign.state, game.score("Ada", "agility")) == (before, (10, 10))
    game.campaign.redo()
    assert game.score("Ada", "agility") == (11, 11)
