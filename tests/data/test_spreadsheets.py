import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import play

import sawbones
from sawbones.exporters import FORMATS
from sawbones.importers import import_texts

HEADER = "name,grit,brawn,agility,mind"
CLEAN = f'{HEADER},weapon\nZoë,6,12,11,10,"carbine (d8, bulky)"\nBo,4,9,8,7,\n'


def exported(game):
    return "".join(FORMATS["csv"].write(game))


def cells(game):
    return list(csv.DictReader(io.StringIO(exported(game).removeprefix("\ufeff"), newline="")))


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", ",,\n,,,,,,,\n"),
        "Our party,,,\n,,,\n" + CLEAN + "Total,10,21,19,17,\nLast saved on Friday\n",
        CLEAN.replace("grit", '"Max\nGrit"').replace("12", "1.20E+01").replace("6", "\uff16"),
        CLEAN.replace("Bo,", f"{HEADER},weapon\nBo,"),
        "sep=;\nName;Grit;Brawn;Agility;Mind;Weapon\nZoë;6,0;12;11;10;carbine (d8, bulky)\nBo;4;9;8;7\n",
        "CHARACTER\tHP\tSTR\tDEX\tWIL\tWeapons\nZoë\t6\t12\t11\t10\tcarbine (d8, bulky)\nBo\t4\t9\t8\t7\t-\n",
        ',"Mind", Agility ,Brawn,Max HP,Name,Weapon,Damage\n'
        ',10, 11 ,12.0,6,Zoë,carbine,"d8, bulky"\n,7,8,9,4,Bo,,\n',
        "| Name | HP | STR | DEX | WIL | Weapon |\n|:--|--:|---|---|---|---|\n"
        "| **Zoë** | 6 | 12 | 11 | 10 | carbine (d8, bulky) |\n| Bo | 4 | 9 | 8 | 7 | |\n",
    ],
)
def test_a_sheet_as_it_is_really_saved_gives_what_typing_would(imported, game, text):
    typed = sawbones.new("grit")
    play(typed, "add Zoë --grit 6 --brawn 12 --agility 11 --mind 10 --weapon 'carbine (d8, bulky)'")
    play(typed, "add Bo --grit 4 --brawn 9 --agility 8 --mind 7")
    imported(text)
    assert game.state == typed.state
    assert "stat line" not in imported.report


@pytest.mark.parametrize(
    ("columns", "values"),
    [
        ("Grit", "2/6"),
        ("Grit,Max Grit", "2,6"),
        ("hp_max,hp", "6,2"),
        ("Current HP,HP (max)", "2,6"),
        ("hp,maxHP", "2,6"),
    ],
)
def test_current_and_maximum(imported, columns, values):
    ada = imported(f"name,brawn,agility,mind,{columns}\nAda,9,9,9,{values}")["Ada"]
    assert ada["grit"] == {"current": 2, "max": 6}


def test_foes_by_a_column_or_by_the_option(imported):
    everyone = imported(f"{HEADER},NPC,count\nAda,6,9,9,9,FALSE,\nRat,2,,,,x,2\n")
    assert {name: c["npc"] for name, c in everyone.items()} == {"Ada": False, "Rat-1": True, "Rat-2": True}
    assert imported("name,hp,type\nImp,3,Foe\n")["Imp"]["npc"]
    assert imported("name,hp\nOgre,9\n", npc=True)["Ogre"]["npc"]


@pytest.mark.parametrize(
    ("cell", "weapons"),
    [
        ("axe (d8), bow (d6, bulky)", ["axe d8", "bow d6"]),
        ("axe (d8) or knife (d4)", ["axe d8", "knife d4"]),
        ("axe d8\nknife d4", ["axe d8", "knife d4"]),
        ("d8; d4", ["weapon d8", "weapon d4"]),
        ("Axe, old (rusty) (d6+d6)", ["Axe, old (rusty) d6+d6"]),
        ("none", []),
    ],
)
def test_several_weapons_in_a_cell(imported, cell, weapons):
    rat = imported(f'name,hp,weapons\nRat,2,"{cell}"', npc=True)["Rat"]
    assert [f"{weapon['name']} {weapon['damage']}" for weapon in rat["weapons"]] == weapons


def test_what_has_no_place_is_kept_as_notes_and_reported(imported):
    ada = imported(f"{HEADER},Class,Armr,Weapon\nAda,6,9,9,9,Scout,1,stick\n")["Ada"]
    assert ada["notes"] == "Class: Scout\nArmr: 1\nstick"
    assert all(words in imported.report for words in ("Class and Armr", "meant to be armor", "no dice"))


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Bo,six,9,9,9", "grit must be a whole number"),
        ("Bo,03-Jun,9,9,9", "'03-Jun'"),
        ("Bo,#N/A,9,9,9", "'#N/A'"),
        ("Bo,7/6,9,9,9", "above its maximum"),
        ("Bo,6,9,,", "needs --agility and --mind"),
        (",6,9,9,9", "no name"),
        ("Bo,6,9,9,9,extra", "more cells than the header"),
        ('"Bo,6,9,9,9\nCy,6,9,9,9', "quotation mark"),
        ("ADA,6,9,9,9", "own name"),
    ],
)
def test_one_bad_row_stops_the_file_and_is_named(imported, game, row, cause):
    with pytest.raises(sawbones.BadFile, match=f"party.csv, line 3.*{cause}"):
        imported(f"{HEADER}\nAda,6,9,9,9\n{row}\n", "party.csv")
    assert (game.version, game.state.characters) == (0, ())


@pytest.mark.parametrize(("text", "cause"), [("Ada,6,9,9,9\n", "no header"), (HEADER, "no characters under")])
def test_a_sheet_needs_a_header_and_a_row(imported, text, cause):
    with pytest.raises(sawbones.BadFile, match=cause):
        imported(text, "party.csv")


@pytest.mark.parametrize("name", ["=SUM(A1)", "+1", "-x", "@cmd", "'=1", "\uff1dA1"])
def test_no_exported_cell_is_a_formula(game, name):
    game.do(game.ruleset.add(name, 6, 9, 9, 9, weapon=[f"{name} (d6)"], notes=name))
    (row,) = cells(game)
    assert (row["name"], row["weapons"], row["notes"]) == (f"'{name}", f"'{name} (d6)", f"'{name}")


def test_the_export_holds_the_party_alone_and_marks_utf8_for_excel(game):
    play(game, "add Spy --npc --hidden --grit 3")
    assert cells(game) == []
    play(game, "add Zoë --grit 6 --brawn 9 --agility 9 --mind 9")
    assert [row["name"] for row in cells(game)] == ["Zoë"]
    assert exported(game).startswith("\ufeffname,")


@pytest.mark.parametrize(
    ("ruleset", "lines", "keys"),
    [
        (
            "grit",
            [
                "add Ada --grit 6 --brawn 12 --agility 11 --mind 10 --level 2 --armor 1 "
                "--rations d8,d6 --main-arm left",
                "add Bo --grit 1 --brawn 2 --agility 3 --mind 4 --weapon none --rations none",
                "add Cy --grit 1 --brawn 9 --agility 3 --mind 4 --weapon 'a (d4)' --weapon 'b (2d6, bulky)'",
                "hit Ada 9 --rolls 20,2,1,5",
                "hit Bo 9",
                "hit Cy 3 --to agility",
            ],
            "grit brawn agility mind state turn level armor rations main_arm weapons",
        ),
        (
            "boxes",
            ["add Bo --brawn 2 --will 1", "add Cy --health 9 --boxes 4", "hit Bo 4", "potential Cy 2"],
            "health state weapons",
        ),
    ],
)
def test_the_exported_party_comes_back_in(ruleset, lines, keys):
    first, second = sawbones.new(ruleset), sawbones.new(ruleset)
    for line in lines:
        play(first, line)
    import_texts(second, [("party.csv", exported(first))])
    before, after = (
        [[c[key] for key in ("name", *keys.split())] for c in g.show()["characters"]] for g in (first, second)
    )
    assert after == before


def test_the_true_maximum_and_each_scar_come_back_in(game):
    play(game, "add Ada --grit 6 --brawn 12 --agility 11 --mind 10")
    play(game, "edit Ada --scar 'A duel; lost'")
    play(game, "hit Ada 8 --rolls 20,6,1,5")
    assert game.show("Ada")["grit"]["max"] == 5
    second = sawbones.new("grit")
    import_texts(second, [("party.csv", exported(game))])
    ada = second.show("Ada")
    assert ada["grit"] == {"current": 0, "max": 6} and "Blood Loss" in ada["notes"]
    assert [scar["cause"] for scar in ada["scars"]] == ["A duel; lost", "Blood Loss (torso)"]


NAMES = st.text("=+-@'\",;|\\ aé1/", min_size=1, max_size=8) | st.sampled_from(
    ["Total", "NA", "null", "-", "name"]
)


@given(
    st.lists(NAMES.map(lambda name: " ".join(name.split())).filter(bool), min_size=1, max_size=4, unique=True)
)
def test_any_name_comes_back_as_it_was(names):
    first, second = sawbones.new("grit"), sawbones.new("grit")
    for name in names:
        first.do(first.ruleset.add(name, 6, 9, 9, 9))
    import_texts(second, [("party.csv", exported(first))])
    assert second.state == first.state
