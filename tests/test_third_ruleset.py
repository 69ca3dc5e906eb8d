"""The `hearts` folder and one registration give a ruleset every interface."""

import sys
from pathlib import Path

import pytest
from serving import Served, ran, text
from support import cli

from sawbones import rulesets

CAST = ("add Ada --hearts 2", "add Imp --npc --hearts 1")


@pytest.fixture(autouse=True)
def _registered(monkeypatch):
    monkeypatch.setitem(rulesets.PACKAGES, "hearts", "hearts")
    # It gathers the rulesets' options as it is imported, which an earlier test may have done.
    monkeypatch.delitem(sys.modules, "sawbones.cli.odds", raising=False)


def test_it_has_the_command_line_and_storage():
    ran("new game --rules hearts", *CAST)
    assert "Ada loses a heart." in cli("hit Ada d6 --rolls 4").out
    assert "Ada shrugs it off." in cli("hit Ada 3").out
    assert "1/2" in cli("show").out
    ran("undo", "undo")
    assert cli("show Ada --json").json["hearts"] == 2
    assert "--hearts" in cli("add --help").out


def test_it_has_house_rules_imports_and_exports():
    Path("tough.toml").write_text('extends = "hearts"\ntelling_blow = 6')
    Path("party.csv").write_text("Name,Hearts\nAda,2")
    ran("new game --rules tough.toml", "import party.csv", "hit Ada 5", "hit Ada 6")
    Path("game.json").write_text(cli("export").out, "utf-8")
    ran("import game.json -c again")
    assert cli("show Ada --json -c again").json["hearts"] == 1


def test_it_has_exact_odds():
    hits = cli("odds hits --rules hearts --hearts 2 --damage d6 --hits 3 --json").json
    assert hits["out"] == pytest.approx(1 / 2)  # two heads or more in three tosses
    ran("new game --rules hearts", *CAST)
    # Ada strikes first, and each blow tells half the time. With one heart she wins 2 fights in 3.
    # With two, w = 1/2 + (2/3)/4 + w/4.
    fight = cli("odds fight --json").json
    assert (fight["exact"], fight["party_wins"]) == (True, pytest.approx(8 / 9))
    assert cli("odds campaign --days 3 --trials 20 --json").json["trials"] == 20


def test_it_has_the_web_table():
    with Served("hearts", *CAST) as served:
        gm, ada = served.gm, served.player("Ada")
        assert ada.do("hit", damage=5) == "Ada loses a heart."
        assert "Hearts 1/2" in text(ada.get("").text)
        assert "Out50.0%" in text(gm.send_form("odds/hit", {"name": "Ada", "damage": "d6"}).json()["result"])
        assert "Party wins66.7%" in text(gm.send_form("odds/fight-start").json()["result"])
        assert "Telling blow" in gm.get("rules").text
        for address in ("", "character?id=1", "form/add", "panel/rests", "panel/more", "log"):
            assert gm.get(address).status_code == 200
