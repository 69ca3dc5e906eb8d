import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import ROOT, play

import sawbones
from sawbones.dice.outcomes import mean
from sawbones.importers import import_texts

WOLF = "4 HP, 12 STR, 14 DEX, 8 WIL, bite (d8)"


def numbers(creature):
    scores = (creature[key] for key in ("grit", "brawn", "agility", "mind"))
    return [*(score and score["max"] for score in scores), creature["armor"]]


def arms(creature):
    return [(weapon["name"], weapon["damage"], *weapon["tags"]) for weapon in creature["weapons"]]


@pytest.mark.parametrize(
    ("line", "scores", "weapons"),
    [
        (
            "5 HP, 2 Armor, 10 STR, 12 DEX, 7 WIL, pike (d6) or musket (d8, bulky)",
            [5, 10, 12, 7, 2],
            [("pike", "d6"), ("musket", "d8", "bulky")],
        ),
        ("1 HP, 4 STR, 15 DEX, 11 WIL", [1, 4, 15, 11, 0], []),
        (
            "8 HP, 3 STR, 16 DEX, 9 WIL, touch (d6, ignores armor)\xa0",
            [8, 3, 16, 9, 0],
            [("touch", "d6", "ignores armor")],
        ),
        ("6hp, STR 8, DEX 12, WIL 7, Armour 1", [6, 8, 12, 7, 1], []),
        ("STR 8, DEX 12, CHA 7, 6hp, d8 Claws.", [6, 8, 12, 7, 0], [("Claws", "d8")]),
        ("HP: 6 | Armor: 2 | STR: 8 | Attack: Maul d10", [6, 8, None, None, 2], [("Maul", "d10")]),
        ("HP 6 STR 8 DEX 12 WIL 7 bite (D6)", [6, 8, 12, 7, 0], [("bite", "d6")]),
        ("> **3 HP**, _12 DEX_,\xa0 bite (d6,_blast_)", [3, None, 12, None, 0], [("bite", "d6", "blast")]),
        ("3 HP, 12 WILL, knife or pistol (d6+1)", [3, None, None, 12, 0], [("knife or pistol", "d6+1")]),
        (
            "3 HP, claws (d4) and bite (2d6) when cornered",
            [3, None, None, None, 0],
            [("claws", "d4"), ("bite", "2d6")],
        ),
        (
            "3 HP, sting (d6 STR, ignoring armour)",
            [3, None, None, None, 0],
            [("sting", "d6", "str", "ignores armor")],
        ),
        ("3 HP, +1 Armor, shot ({d6,d8}kh)", [3, None, None, None, 1], [("shot", "{d6,d8}kh")]),
        ("6 Grit, 12 Brawn, 9 Mind", [6, 12, None, 9, 0], []),
        ("Hit Points 3, Strength 9, 2 Armor vs. fire", [3, 9, None, None, 0], []),
        ("HP: 6\nSTR: 8\n\nArmor: 1\nAttack: bite (d6)\nIt bites.", [6, 8, None, None, 1], [("bite", "d6")]),
        ("- STR: 8\n- HP: 6\n- Attacks: bite (d6)\n- Hides (d4)", [6, 8, None, None, 0], [("bite", "d6")]),
        ("3 HP, 9 STR, bite (d6)\nhunts in packs (2d6)", [3, 9, None, None, 0], [("bite", "d6")]),
        ("3 HP", [3, None, None, None, 0], []),
    ],
)
def test_shapes_of_stat_line(imported, line, scores, weapons):
    creature = imported(f"# Thing\n\n{line}\n")["Thing"]
    assert (numbers(creature), arms(creature)) == (scores, weapons)


@pytest.mark.parametrize("width", range(12, 88))
def test_a_line_may_wrap_anywhere(imported, width):
    line = "5 HP, 2 Armor, 10 STR, 12 DEX, 7 WIL, long pike (d6) or old musket (d8, ignores armor)"
    creatures = imported("".join(f"{name}\n{textwrap.fill(line, width)}\n" for name in ("Guard", "Scout")))
    weapons = [("long pike", "d6"), ("old musket", "d8", "ignores armor")]
    assert {name: (numbers(c), arms(c), c["notes"]) for name, c in creatures.items()} == dict.fromkeys(
        ("Guard", "Scout"), ([5, 10, 12, 7, 2], weapons, "")
    )


def test_scores_in_a_shape_that_is_not_read_are_reported(imported):
    creatures = imported(f"# Wolf\n{WOLF}\n# Fox\n| HP | STR |\n|---|---|\n| 2 | 5 |\n")
    assert list(creatures) == ["Wolf"] and "line 4: scores" in imported.report


def test_a_long_run_that_looks_like_a_score_is_only_notes(imported):
    assert list(imported(f"# Wolf\n{WOLF}\n" + "1/" * 100_000)) == ["Wolf"]


def test_a_weapon_tag_with_no_rule_is_reported(imported):
    imported("Imp: 2 HP, fire (d6, blast, bulky)")
    assert "for the GM to rule on: blast." in imported.report


def test_two_dice_joined_by_plus_are_the_higher_and_the_report_says_so(imported):
    creature = imported("Ox: 9 HP, horns (d10+d10)")["Ox"]
    higher = sum(max(a, b) for a in range(1, 11) for b in range(1, 11)) / 100
    assert mean(creature["weapons"][0]["damage"]) == pytest.approx(higher)
    assert "higher" in imported.report


def test_a_creature_with_no_mind_can_act(imported, game):
    imported("Golem: 9 HP, 16 STR, 4 DEX, 0 WIL, fist (d8)")
    play(game, "bring Golem")
    assert (game.show("Golem-1")["mind"]["max"], game.show("Golem-1")["turn"]) == (0, "full")


def test_an_imported_weapon_ignores_armor_in_play(imported, game):
    imported("Shade: 5 HP, chill (d6, ignores armor)")
    play(game, "add Knight --npc --grit 9 --armor 3")
    play(game, "bring Shade")
    play(game, "attack Shade-1 Knight --rolls 4")
    assert game.show("Knight")["grit"]["current"] == 5


def test_unknown_tags_are_kept_as_notes_and_reported(imported):
    creature = imported("Mob: 9 HP, 9 STR, _detachment_, a scroll (one of: Sleep, Mist), gaze (save)")["Mob"]
    assert creature["notes"] == "detachment, a scroll (one of: Sleep, Mist), gaze (save)"
    assert creature["weapons"] == []
    assert "detachment" in imported.report


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (f"Wolf\n{WOLF}\n\nFox\n{WOLF}", ["Wolf", "Fox"]),
        (
            f"Beasts of the north\n\nWolf:\nIt hunts at dusk.\n{WOLF}\nIt fears fire.\nFox\n{WOLF}",
            ["Wolf", "Fox"],
        ),
        (
            f"Wolf: {WOLF}\nFox 2 - {WOLF}\nBear, Cave ({WOLF})\nBoar {WOLF}",
            ["Wolf", "Fox 2", "Bear, Cave", "Boar"],
        ),
        (f"## Forest\n- **Wolf**: {WOLF}\n- **Fox** {WOLF}", ["Wolf", "Fox"]),
        (f"## Forest\n**Wolf**\n{WOLF}\n\n**Fox**\n{WOLF}", ["Wolf", "Fox"]),
        (f"### [Wolf](wolf.md) ###\n*Large beast*\n\n> {WOLF}", ["Wolf"]),
        (f"## Wolf\n### Stats\n**Stats:** {WOLF}", ["Wolf"]),
        (f"## Wolf\n- {WOLF}\n- Howls.", ["Wolf"]),
        (f"Wolf\n====\n\n{WOLF}\n\n---\n\nFox\n---\n```\n{WOLF}\n```", ["Wolf", "Fox"]),
        (f"---\ntitle: 'Wolf'\nsummary: 1 HP, 1 STR\n---\n{WOLF}", ["Wolf"]),
        (f"# Wolf\n{WOLF}\nPack leader: {WOLF}\n<!--\nFox: {WOLF}\n-->", ["Wolf", "Pack leader"]),
        (f"# Wolf\n{WOLF}\n{WOLF}", ["Wolf", "Wolf 2"]),
        (f"| Name | Stats |\n|---|---|\n| Wolf | {WOLF} |", ["Wolf"]),
        (f'Name,Stats\nWolf,"{WOLF}"', ["Wolf"]),
        (f"# Will-o'-wisp &amp; St. Elmo\r\n{WOLF}\r\n", ["Will-o'-wisp & St. Elmo"]),
        (f"{WOLF}\n{WOLF}", ["grey wolf", "grey wolf 2"]),
    ],
)
def test_where_names_come_from(imported, text, names):
    creatures = imported(text, "grey_wolf.txt")
    assert list(creatures) == names
    assert all((numbers(c), arms(c)) == ([4, 12, 14, 8, 0], [("bite", "d8")]) for c in creatures.values())


def test_tables_bullets_and_sentences_that_mention_scores_make_no_creatures(imported):
    creatures = imported(
        f"# Rules\nA rest gives back 3 HP.\n6 HP is what most people have.\n\n# Troll\n{WOLF}\n"
        "- **Mending**: 2 HP\n- Its severed arm fights on (2 HP, 8 STR, claw (d4)).\n- Spawn: 1 HP, 3 STR\n"
        "\n| d6 | Name | HP |\n|---|---|---|\n| 1 | Runt | 2 |\n"
    )
    assert list(creatures) == ["Troll"]
    assert "severed arm" in creatures["Troll"]["notes"]
    assert "line 8" in imported.report and "line 9" in imported.report


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("12 STR, 10 DEX, 8 WIL", "grit is missing"),
        ("d6 HP, 12 STR", "'d6'"),
        ("1O HP, 12 STR, 9 DEX", "'1O'"),
        ("4 HP, 1O STR, 9 DEX", "'1O'"),
        ("-4 HP, 12 STR", "'-4'"),
        ("4.5 HP, 12 STR", "'4.5'"),
        ("0 HP, 12 STR", "dead"),
        ("4 HP, 12 STR, 9 STR", "twice"),
        ("4 HP, bite (d0)", "sides"),
    ],
)
def test_one_bad_line_stops_the_file_and_is_named(imported, game, line, cause):
    with pytest.raises(sawbones.BadFile, match=f"beasts.md, line 4, 'Bad'.*{cause}"):
        imported(f"# Good\n{WOLF}\n# Bad\n{line}\n", "beasts.md")
    assert (game.version, game.state.characters) == (0, ())


def test_creatures_wait_hidden_and_out_of_the_fight_until_they_are_brought_in(game):
    play(game, "add Ada --grit 6 --brawn 12 --agility 10 --mind 10")
    report = import_texts(game, [("b.md", (ROOT / "examples/bestiary.md").read_text())])
    assert game.public(report.entry) == ""
    assert [(c["npc"], c["hidden"]) for c in game.show()["characters"][1:]] == [(True, True)] * 3
    play(game, "fight start")
    assert game.show()["fight"]["order"] == ["Ada"]
    play(game, "bring 'Toll Rider' --count 2")
    assert game.show()["fight"]["order"] == ["Ada", "Toll Rider-1", "Toll Rider-2"]


def test_under_boxes_hp_is_health_and_the_rest_is_reported():
    game = sawbones.new("boxes")
    report = import_texts(game, [("w.txt", f"Wolf: {WOLF}")])
    assert game.show("Wolf")["health"] == {"current": 4, "max": 4}
    assert "STR: 12" in game.show("Wolf")["notes"]
    assert "no place for it: STR, DEX and WIL" in "\n".join(report.lines())


@given(st.data())
def test_order_case_and_spacing_change_nothing(data):
    values = [data.draw(st.integers(1, 99)) for _ in range(5)]
    shape = data.draw(st.sampled_from(["{1} {0}", "{1}{0}", "{0} {1}", "{0}: {1}", "**{0}**\xa0{1}"]))
    case = data.draw(st.sampled_from([str.upper, str.lower, str.title]))
    words = map(case, ("hp", "str", "dex", "wil", "armour"))
    parts = data.draw(st.permutations([shape.format(*pair) for pair in zip(words, values, strict=True)]))
    game = sawbones.new("grit")
    import_texts(
        game, [("", "# It\n" + data.draw(st.sampled_from([", ", ",", "; ", " ", " | "])).join(parts))]
    )
    assert numbers(game.show("It")) == values
