import shutil
from pathlib import Path

import pytest
from support import ROOT, cli

import sawbones
from sawbones import importers


@pytest.fixture(autouse=True)
def _campaign(_own_folder):
    shutil.copytree(ROOT / "examples", ".", dirs_exist_ok=True)
    assert cli("new a --rules grit").status == 0


def names():
    return [character["name"] for character in cli("show --json").json["characters"]]


def test_several_files_are_one_step():
    added = cli("import party.csv bestiary.md kettlewright.json --json").json["added"]
    assert added == {
        "party": ["Ines", "Tobiah", "Maud"],
        "foes": [],
        "bestiary": ["Toll Rider", "Brine Ox", "Lantern Shade"],
    }
    state = cli("show --json").json["characters"]
    cli("undo")
    assert names() == []
    cli("redo")
    assert cli("show --json").json["characters"] == state


def test_a_dry_run_reports_and_leaves_the_file_untouched():
    before = Path("a.sawbones").read_bytes()
    out = cli("import party.csv --dry-run").out
    assert "Would import 2 player characters" in out and "Player" in out
    assert Path("a.sawbones").read_bytes() == before


def test_a_clash_never_overwrites():
    cli("add INES --npc --grit 1")
    for options in ("", "--dry-run"):
        ran = cli(f"import party.csv {options}")
        assert (ran.status, names()) == (1, ["INES"])
        assert "Ines" in ran.err and "--skip-taken" in ran.err
    assert "Ines: left out" in cli("import party.csv --skip-taken").out
    assert (names(), cli("show ines --json").json["grit"]["max"]) == (["INES", "Tobiah"], 1)
    assert cli("import party.csv --skip-taken --json").json["id"] is None


def test_pasted_lines_with_no_name_take_one_that_is_free():
    for _ in range(2):
        assert "stand-in" in cli("import -", stdin="3 HP, 9 STR").out
    assert names() == ["Unnamed", "Unnamed 2"]


def test_a_repeated_request_imports_once():
    with sawbones.open("a.sawbones") as game:
        first, second = (
            importers.import_texts(game, [("", "Rat: 1 HP, 2 STR")], request="r") for _ in range(2)
        )
        assert (first.entry.id, second.entry.id, game.version) == (1, 1, 1)
        assert "Rat" in "\n".join(second.lines())


def test_a_large_bestiary_swamps_neither_the_report_nor_show_nor_the_log():
    Path("big.md").write_text("".join(f"## Beast {n}\n4 HP, 9 STR, tag{n}\n" for n in range(200)))
    assert len(cli("import big.md").out.splitlines()) < 25
    assert len(cli("show").out.splitlines()) < 8
    assert len(cli("log").out) < 300
    assert len(names()) == 200


def test_the_odds_can_name_a_creature_of_the_bestiary():
    Path("rat.txt").write_text("Giant Rat: 1 HP, 2 STR")
    cli("import party.csv rat.txt")
    # It has no attack, so it cannot win.
    assert cli("odds fight --foe 'Giant Rat:2' --json").json["party_wins"] == pytest.approx(1)


def test_house_rules_are_sent_to_their_own_command():
    assert "rules use" in cli("import gentle.toml").err


def test_an_index_page_among_markdown_files_is_reported():
    Path("index.md").write_text("# All of them\n")
    assert "index.md: left out" in cli("import index.md bestiary.md").out


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "Cannot read"),
        (b"", "no characters"),
        ("name,grit\nZoë,3".encode("cp1252"), "not UTF-8 text, at line 2"),
        ("name,grit\nAda,3".encode("utf-16-le"), "UTF-8"),
        (b"PK\3\4\xff", "Save the sheet as CSV"),
        (b"x" * (importers.LARGEST + 1), "4 MiB"),
        (b'{"hp": 1, "notes": "' + b"x" * importers.LARGEST + b'"}', "4 MiB"),
        (b"\n" * 200_001, "200,000 lines"),
        (b"name,hp\n" + b"Rat,1\n" * 10_001, "10,000 characters"),
    ],
    ids=range(9),
)
def test_a_bad_file_stops_the_good_one_beside_it(content, cause):
    if content is not None:
        Path("bad").write_bytes(content)
    ran = cli("import party.csv bad")
    assert (ran.status, names()) == (1, [])
    assert cause in ran.err and "bad" in ran.err


def test_a_huge_file_is_refused_by_its_size_alone():
    with open("huge.json", "wb") as file:
        file.write(b'{"format": "sawbones-campaign",')
        file.truncate(importers.LARGEST_BACKUP + 1)
    with open("huge.json", "rb") as file:
        with pytest.raises(sawbones.BadFile, match="1,024 MiB"):
            importers.read(file, "huge.json")
        assert file.tell() < 2 * importers.LARGEST
