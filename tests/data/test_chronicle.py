import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from support import play

import sawbones
from sawbones.exporters import FORMATS
from sawbones.importers import import_texts


def chronicle(game, kind="markdown"):
    return "".join(FORMATS[kind].write(game))


@pytest.fixture
def story(game):
    play(game, "add Ada --grit 6 --brawn 12 --agility 11 --mind 10 --notes 'is the heir'")
    play(game, "add Ogre --npc --grit 731")
    play(game, "add Spy --npc --hidden --grit 3")
    import_texts(game, [("secret-lair.md", "# Wyrm\n9 HP, 9 STR")])
    play(game, "hit Ogre 214")
    play(game, "hit Spy 1")
    play(game, "add Mistake --npc --grit 1")
    game.undo()
    play(game, "hit Ada 8 --rolls 20,2,1,2")
    play(game, "tend Ada")
    play(game, "wait 5d")
    return game


def test_events_fall_under_the_day_on_which_they_happened(story):
    _, *parts = re.split(r"(?m)^## Day ([0-9]+)$", chronicle(story))
    days = dict(zip(map(int, parts[::2]), parts[1::2], strict=True))
    assert list(days) == sorted(days) and len(days) == len(parts) // 2
    assert "Sprained" in days[1] and "Sprained" in days[3] and "heal" in days[3]


def test_only_the_gms_version_has_secrets_and_neither_has_what_was_undone(story):
    gm, players = chronicle(story), chronicle(story, "markdown-players")
    for secret in ("731", "214", "517", "Spy", "Wyrm"):
        assert secret in gm and secret not in players
    assert "Ogre" in players and "Sprained" in players
    assert "heir" not in players and "secret-lair" not in players
    assert "Mistake" not in gm + players


def test_an_npc_who_is_hidden_now_is_in_none_of_the_players_story(story):
    play(story, "hide Ogre")
    assert "Ogre" not in chronicle(story, "markdown-players")


MARKUP = ["*", "_", "`", "a", "<b>", "[a](b)", "![a](b)", "[a]: b", "&amp;", "\\", "~~", "# ", "<http://a>"]


@given(st.lists(st.sampled_from(MARKUP), min_size=1, max_size=7).map(lambda parts: "".join(parts).strip()))
def test_a_name_stays_text(name):
    game = sawbones.new("grit")
    game.do(game.ruleset.add(name, 6, 9, 9, 9))
    *_, line = (t for t in MarkdownIt().enable("strikethrough").parse(chronicle(game)) if t.type == "inline")
    *_, after_time = line.children
    assert after_time.type == "text" and after_time.content.startswith(f" {name} ")
