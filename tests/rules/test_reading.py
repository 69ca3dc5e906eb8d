"""What a GM, a player and a program read of a character and of what happened."""

import pytest
from rules.playing import ADA, BO, DAY, FOE, boxes, down, grit
from support import cli


def notes(game, name):
    return [note.text for note in game.sheet(name).conditions]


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


@pytest.mark.parametrize(
    ("lines", "ending"),
    [
        (['edit Ada --weapon "colt (d8)"', "attack Ada Foe --rolls 5"], "Foe loses 5 Grit (now Grit 85)."),
        (
            ["injure Ada head serious --rolls 1,1,3", "attack Ada Foe --rolls 1"],
            "1 in 6 attacks. [Miss chance d6: 1]",
        ),
        (
            ["injure Ada left-leg minor --rolls 1", "fight start", "move Ada --rolls 1"],
            "this round. [Bad leg d6: 1]",
        ),
        (["hit Ada 5"], "Ada loses 5 Grit (now Grit 1)."),
        (["hit Ada 6", "hit Ada 0"], "Ada takes no damage."),
        (["hit Ada 99"], "Ada dies: no Brawn left."),
        (["hit Foe 99"], "Foe dies: no Grit left."),
        (["hit Ada 11 --to agility"], "Ada is paralysed: no moving or acting until a Rest and Relaxation."),
        (["injure Ada head minor --rolls 1", "cure Ada head"], "Ada's injury heals: Head Concussed."),
        (
            ["injure Ada left-arm severe --rolls 1", "retime Ada left-arm 2d"],
            "heals on day 3: Left arm Mangled.",
        ),
        (["deprive Ada water"], "Ada is deprived of water, and gains nothing from rest."),
        (["deprive Ada water", "provide Ada water"], "Ada has water again."),
    ],
)
def test_a_grit_story_ends_with_what_came_of_it(lines, ending):
    assert str(grit(FOE)(*lines)).endswith(ending)


@pytest.mark.parametrize(
    ("line", "part"),
    [
        ("attack Foe Ada --rolls 5", "Foe attacks Ada with colt (d8): 5 damage."),
        ("injure Ada torso serious --rolls 1,1", "It leaves a cool scar."),
        ("injure Ada head minor --rolls 1", "Acts after the foes."),
        ("wait 1d", "Dawn on day 2"),
        ("wait 2d", "By dawn on day 3"),
        ("rest siesta --rolls 1", "Siesta for Ada, 30 minutes.\nAda: a ration is gone."),
        ("rest night --fed", "Day 1, 22:00: Hit the Hay for Ada, 8 hours."),
        ("rest hay --fed", "Day 1, 08:00: Hit the Hay for Ada, 8 hours."),
        ("rest week --comfortable", "Rest and Relaxation for Ada, 7 days."),
        ("travel 2 --fed", "2 nights with food provided"),
        ("travel 1 --rolls 4", "Night 1: the rations hold."),
    ],
)
def test_a_grit_story_names_what_happened(line, part):
    assert part in grit(f'{FOE} --weapon "colt (d8)"', "rations Ada d4,d8").told(line)


@pytest.mark.parametrize(
    ("line", "part"),
    [
        (
            "attack Ada Bo --rolls 5",
            "with sling (d8): 5 damage. [Damage d8: 5]\nBo takes 5 damage (7 health left).",
        ),
        ("attack Ada Bo --damage 5", "Ada attacks Bo with sling: 5 damage."),
        ("injure Bo", "Bo marks injury box 2 of 3"),
        ("injure Ada cold", "Ada is defeated (cold)"),
        ("rest short --treat Bo", "Bo's health is back to 15.\nBo unmarks box 1, and keeps the line: wrist."),
        ("rest downtime", "Bo unmarks box 1: wrist has healed."),
        ("describe Bo 2 knee", "Bo's box 2: knee."),
        ("suggest Bo 3 cold --by Ada", "Suggestion 1 for Bo's defeated box, from Ada: cold."),
        ("potential Bo 2", "Bo spends 2 potential: health is now 14/17."),
        ("stakes Bo --allow robbed", 'Bo\'s stakes allow only "robbed".'),
    ],
)
def test_a_boxes_story_names_what_happened(line, part):
    game = boxes('add Ada --health 9 --boxes 1 --weapon "sling (d8)"', "injure Bo wrist", "hit Bo 3")
    assert part in game.told(line)


def test_a_refused_outcome_says_how_to_agree_to_it():
    game = boxes("edit Bo --boxes 1", "injure Bo", "stakes Bo --allow robbed")
    game.refuses("outcome Bo maimed", "Bo's stakes allow only .* `stakes Bo --allow maimed`")
    assert "defeat: robbed" in game.told("outcome Bo robbed")


def test_the_grit_sheet_has_the_whole_character():
    game = grit("edit Ada --grit 4 --level 2 --armor 1 --rations d8,d4", "injure Ada head severe --rolls 5")
    sheet = game.sheet("Ada")
    assert (sheet.meters[0].current, sheet.meters[0].max) == (4, 6)
    assert [(note.text, note.detail) for note in sheet.conditions] == [
        ("Head Crushed, severe, permanent", "crushed throat, whisper only")
    ]
    assert dict(sheet.facts) == {
        "Armor": "1",
        "Weapons": "weapon (d6)",
        "Level": "2",
        "Main arm": "right",
        "Rations": "d8, d4",
        "Exhaustion": "0",
        "Cool scars": "Head Crushed, day 1",
    }


def test_the_boxes_sheet_has_the_whole_character():
    game = boxes("injure Bo", "describe Bo 2 knee", "suggest Bo 3 cold", "stakes Bo --allow robbed")
    sheet = game.sheet("Bo")
    assert [(m.label, m.current, m.max, m.causes) for m in sheet.meters] == [("Health", 15, 15, ())]
    assert [(note.text, note.detail) for note in sheet.conditions[1:]] == [
        ("[ ] Box 2 of 3: knee", ""),
        ("[ ] Defeated box: blank", "suggestion 1 is cold"),
    ]
    assert dict(sheet.facts) == {
        "Brawn": "2",
        "Will": "1",
        "Weapons": "weapon (d6)",
        "Boxes": "[x][ ][ ]",
        "Stakes": 'allow only "robbed"',
    }


@pytest.mark.parametrize(("count", "warned"), [(1, False), (2, True), (3, False)])
def test_the_warning_of_defeat_needs_every_ordinary_box_marked(count, warned):
    game = boxes("injure Bo", f"edit Bo --boxes {count}")
    assert ("The next injury is a defeat" in notes(game, "Bo")) == warned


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
