"""Names, and who is in the campaign."""

import pytest
from support import play

from sawbones import Ambiguous, Invalid, Refused, UnknownName


def names(game):
    return [character["name"] for character in game.show()["characters"]]


@pytest.mark.parametrize(("text", "meant"), [("ADA", "Ada"), ("ad", "Ada"), (" bandit-2 ", "Bandit-2")])
def test_a_name_matches_in_any_case_or_by_a_unique_prefix(game, text, meant):
    assert game.find(text).name == meant


def test_an_exact_name_beats_a_longer_one(game):
    play(game, "add Bob --npc --grit 1")
    assert game.find("bo").name == "Bo"


def test_a_prefix_means_the_living_before_the_dead(game):
    play(game, "hit Bandit-1 99")
    assert game.find("band").name == "Bandit-2"
    assert game.find("bandit-1").name == "Bandit-1"


def test_a_prefix_that_fits_several_lists_them(game):
    with pytest.raises(Ambiguous, match="Bandit-1 or Bandit-2"):
        game.find("ban")


def test_a_mistyped_name_gets_a_suggestion(game):
    with pytest.raises(UnknownName, match="Did you mean Ada"):
        game.find("Adda")


def test_the_second_word_of_a_name_gets_the_whole_as_a_suggestion(game):
    play(game, "rename Ada 'Doc Al Holliday'")
    with pytest.raises(UnknownName, match="Did you mean Doc Al Holliday"):
        game.find("al")


def test_an_empty_name_is_nobody(game):
    with pytest.raises(UnknownName):
        game.find("")


@pytest.mark.parametrize("second", ["ZOË", "zoe\N{COMBINING DIAERESIS}", "Zoë\N{ZERO WIDTH SPACE}"])
def test_names_that_look_alike_are_one_name(game, second):
    play(game, "add Zoë --npc --grit 1")
    with pytest.raises(Refused, match="already someone called Zoë"):
        play(game, f"add {second} --npc --grit 1")


def test_count_numbers_on_from_those_already_here(game):
    play(game, "add bandit --npc --grit 5 --count 2")
    assert names(game)[-2:] == ["bandit-3", "bandit-4"]


def test_a_rename_may_change_only_the_case_but_not_take_a_name(game):
    play(game, "rename Ada ADA")
    with pytest.raises(Refused, match="already someone called Bo"):
        play(game, "rename ADA bo")
    assert names(game)[:2] == ["ADA", "Bo"]


def test_a_creature_takes_no_part_until_it_is_brought(game):
    with pytest.raises(Refused, match="only in the bestiary"):
        play(game, "hit Wolf 1")
    play(game, "bring wolf")
    play(game, "hit Wolf 1")
    assert [game.show(name)["grit"]["current"] for name in ("Wolf", "Wolf-1")] == [4, 3]


def test_remove_fallen_takes_only_fallen_npcs(game):
    for line in ("hit Bandit-1 99", "hit Bo 99", "remove --fallen"):
        play(game, line)
    assert names(game) == ["Ada", "Bo", "Bandit-2", "Assassin", "Wolf"]


def test_undoing_a_removal_puts_them_back_in_their_place(game):
    before = names(game)
    play(game, "remove Ada Bandit-1")
    game.undo()
    assert names(game) == before


def test_an_id_is_never_given_twice(game):
    play(game, "add Rat --npc --grit 1")
    first = game.find("Rat").id
    game.undo()
    play(game, "add Cat --npc --grit 1")
    assert game.find("Cat").id > first


@pytest.mark.parametrize("line", ["hide Ada", "hide Assassin", "reveal Bandit-1", "edit Ada", "remove"])
def test_a_roster_command_with_nothing_to_do_is_refused(game, line):
    with pytest.raises((Refused, Invalid)):
        play(game, line)


def test_the_log_of_one_character_follows_a_rename_and_outlives_a_removal(game):
    lines = ["hit Bandit-1 1", "rename Bandit-1 Zed", "remove Zed"]
    for line in ["add Zedekiah --npc --grit 1", *lines, "hit Bo 1"]:
        play(game, line)
    assert [entry.title for entry in game.log("zed")][1:] == lines
    with pytest.raises(UnknownName, match="Did you mean Zed"):
        game.log("Zod")


def test_the_log_of_a_reused_name_is_the_newest_bearer_s(game):
    for line in ("add Rat --npc --grit 1", "remove Rat", "add Rat --npc --grit 2"):
        play(game, line)
    assert [entry.arguments["grit"] for entry in game.log("Rat")] == [2]
    play(game, "remove Rat")
    assert game.log("Rat")[0].arguments["grit"] == 2
