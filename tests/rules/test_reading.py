"""What a GM, a player and the odds read of a character and of what happened."""

import pytest
from rules.playing import ADA, BO, DAY, FOE, boxes, down, grit
from support import cli

from sawbones.engine.sheet import Wound


def notes(game, name):
    return [note.text for note in game.sheet(name).conditions]


def asked(game, hook, name):
    campaign = game.campaign
    return getattr(campaign.ruleset, hook)(campaign.find(name), campaign.state.rules)


def test_a_hit_is_told_with_every_die_and_what_comes_next():
    story = grit().told("hit Ada 9 --rolls 15,2,4,5,5")
    for part in (
        "Ada loses 6 Grit and 3 Brawn",
        "15 against 9, fails",
        "left arm, serious. [Location d6: 2; Severity d6: 4]",
        "Left arm Broken, heals on day 31. [Days to heal 2d10: 5, 5]",
        "No bulky weapons",
        "cool scar",
        "dies at 09:00 unless tended",
    ):
        assert part in story


def test_a_check_shows_what_was_added_to_the_die():
    game = grit("injure Ada left-leg minor --rolls 1")
    story = game.told("check Ada agility --uses legs --modifier -3 --rolls 13")
    assert "11 (13 on the die, +1 for injuries, -3 modifier) against 11, passes" in story


def test_armor_is_told_with_what_it_stopped():
    game = grit("edit Ada --armor 2")
    assert "armor stops 2" in game.told("hit Ada 3")
    assert "armor stops all of it" in game.told("hit Ada 1")
    assert "armor" not in game.told("hit Ada 1 --ignore-armor")


def test_a_rest_tells_what_each_gained():
    story = down("tend Ada", "edit Ada --exhaustion 3").told("rest hay --rolls 1,2")
    assert (
        "Ada: Critical Damage ends, Grit back to 6, exhaustion down to 2 and the ration drops to d4" in story
    )


def test_travel_shows_every_die_and_warns_of_hunger_once():
    story = grit(f"{BO} --rations d4").told("travel 3 --rolls 3,1,5,6")
    for part in ("Night 1, Bo: the last ration is gone", "d6: 3", "d4: 1", "d6: 5", "d6: 6", "day 4, 06:00"):
        assert part in story
    assert story.count("Bo gains nothing") == 1


def test_the_sheet_names_the_cause_beside_every_changed_score():
    game = grit("injure Ada torso minor --rolls 1", "injure Ada head severe --rolls 1", "hit Ada 2")
    game("hit Ada 3 --to mind")
    assert [(meter.label, meter.natural, meter.causes) for meter in game.sheet("Ada").meters] == [
        ("Grit", 6, ("maximum -1: Blood Loss (torso)", "2 lost, until a rest")),
        ("Brawn", 12, ()),
        ("Agility", 11, ("maximum -1: Head Crushed",)),
        ("Mind", 10, ("3 lost, until a Rest and Relaxation",)),
    ]


def test_the_sheet_lists_whatever_hinders_the_living():
    game = grit("injure Ada left-leg minor --rolls 3", "wait 1d", "deprive Ada water", "rations Ada none")
    assert notes(game, "Ada") == [
        "Left leg Sprained, minor",
        "Deprived of water",
        "No rations",
        "Exhaustion 1",
    ]
    assert game.sheet("Ada").conditions[0].due == 3 * DAY + 8 * 60
    game("set track_rations=false")
    assert "No rations" not in notes(game, "Ada")
    game("hit Ada 99")
    assert [(note.text, note.due) for note in game.sheet("Ada").conditions] == [
        ("Left leg Sprained, minor", None)
    ]


def test_the_boxes_sheet_warns_when_the_next_injury_defeats():
    game = boxes("injure Bo wrist")
    assert notes(game, "Bo") == ["[x] Box 1 of 3: wrist"]
    game("injure Bo")
    assert notes(game, "Bo")[1:] == ["[x] Box 2 of 3: not yet described", "The next injury is a defeat"]
    game("injure Bo cold", "outcome Bo robbed")
    assert notes(game, "Bo")[2:] == ["[x] Defeated box: cold", "Outcome: robbed"]


def test_the_boxes_sheet_names_the_cause_beside_health():
    [meter] = boxes("potential Bo 2", "hit Bo 3").sheet("Bo").meters
    assert meter.causes == ("maximum +2: potential", "3 down, until a rest")


def test_the_tables_stakes_are_in_view():
    assert boxes().campaign.show()["notices"] == []
    assert boxes("stakes --forbid dead").campaign.show()["notices"] == [
        'The table\'s stakes rule out "dead".'
    ]


@pytest.mark.parametrize(
    "line",
    [
        *("hit Foe 2d6", "hit Foe 7 --to mind", "check Foe mind", "heal Foe", "edit Foe --armor 3"),
        *("injure Foe", "injure Foe head serious", "rest hay Foe", "rations Foe d8", "deprive Foe water"),
    ],
)
def test_players_read_none_of_a_foes_numbers_under_grit(line):
    game = grit(f"{FOE} --brawn 9 --mind 9 --armor 1", "hit Foe 5")
    seen = game.campaign.public(game(line, ask=False)).splitlines()
    assert [
        text for text in seen if any(map(str.isdigit, text)) and "08:00" not in text and "16:00" not in text
    ] == []


@pytest.mark.parametrize(
    "line",
    ["hit Ogre 2d4", "hit Ogre 99", "heal Ogre", "potential Ogre 2", "cure Ogre 1", "edit Ogre --health 3"],
)
def test_players_read_none_of_a_foes_numbers_under_boxes(line):
    game = boxes("add Ogre --npc --health 30", "injure Ogre", "hit Ogre 5")
    assert not any(map(str.isdigit, game.campaign.public(game(line, ask=False))))


def test_the_odds_count_each_grit_injury_with_its_mean_duration():
    game = grit("injure Ada head minor --rolls 1", "injure Ada left-arm serious --rolls 1,1")
    game("injure Ada left-leg severe --rolls 4", "injure Ada right-leg severe --rolls 3")
    assert asked(game, "wounds", "Ada") == [
        Wound("concussed", "head", "minor", pytest.approx(5.5)),
        Wound("broken", "left-arm", "serious", pytest.approx(31), scar=True),
        Wound("mangled", "left-leg", "severe", None, scar=True, lost_limb=True),
        Wound("mangled", "right-leg", "severe", None, scar=True),
    ]
    assert game.campaign.ruleset.scars(game.campaign.find("Ada")) == 3


def test_the_odds_count_each_marked_box_as_lasting_a_downtime():
    game = boxes(*["injure Bo"] * 3, "cure Bo 1", downtime="12h")
    assert asked(game, "wounds", "Bo") == [Wound("box-2", days=0.5), Wound("defeated-box", days=0.5)]


def test_stamina_is_the_damage_that_someone_can_still_take():
    game = grit(f"{FOE} --brawn 9", "hit Ada 2")
    assert (asked(game, "stamina", "Ada"), asked(game, "stamina", "Foe")) == (4 + 12, 90)
    assert asked(boxes("edit Bo --boxes 4", "injure Bo", "hit Bo 5"), "stamina", "Bo") == 10 + 2 * 15


def test_the_command_line_gives_the_keys_that_programs_rely_on():
    for line in ("new game --rules grit", ADA, "hit Ada 9 --rolls 15,2,4,5,5"):
        assert cli(line).status == 0
    ada = cli("show Ada --json").json
    assert cli("show --json").json["characters"] == [ada]
    assert (ada["state"], ada["turn"], ada["brawn"]) == ("critical", "none", {"current": 9, "max": 12})
    expected = {"location": "left-arm", "severity": "serious", "name": "broken", "heals_in_minutes": 43200}
    assert [injury.items() >= expected.items() for injury in ada["injuries"]] == [True]


def test_rules_show_prints_the_injury_table():
    assert cli("new game --rules grit").status == 0
    assert "Cracked Skull" in cli("rules show").out
