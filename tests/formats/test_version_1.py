"""What both campaigns of format 1 have in common: the log, undo, requests, links and the seed."""

import shlex
from pathlib import Path

import pytest
from support import cli, play

import sawbones
from sawbones import Refused, Roll
from sawbones.web import links

pytestmark = pytest.mark.parametrize("ruleset", ["grit", "boxes"])


def test_the_log_holds_every_step_with_its_dice(game, ruleset):
    lines = (Path(__file__).parent / "1" / f"{ruleset}.txt").read_text("utf-8").splitlines()
    steps = [words for line in lines if (words := shlex.split(line, comments=True))]
    entries = game.log(limit=None)
    for words, entry in zip(steps, entries, strict=True):
        assert entry.command in (words[0], " ".join(words[:2]))
        assert ",".join(str(roll.face) for roll in entry.rolls) == (words[-1] if "--rolls" in words else "")
    taken_back = [entry.status for entry in entries if entry.status not in ("done", "record")]
    assert taken_back == ["dropped", "undone", "undone"]
    assert entries[-3].rolls == (Roll("Damage", 6, {"grit": 2, "boxes": 3}[ruleset], typed=True),)
    assert str(entries[0]).startswith("Ada joins the party")
    assert game.log("Ada", limit=None)[0] == entries[0]


def test_undo_goes_back_to_the_beginning_and_redo_returns(game):
    states = []
    while game.undoable():
        states.append(game.state)
        game.undo()
    assert (game.show()["day"], game.show()["time"], game.show()["characters"]) == (1, "08:00", [])
    for state in reversed(states):
        game.redo()
        assert game.state == state


def test_a_new_step_ends_the_redo_and_can_be_undone(game):
    before = game.state
    play(game, "bring Wolf")
    assert game.find("Wolf-1").id == 9
    with pytest.raises(Refused, match="nothing to redo"):
        game.redo()
    game.undo()
    assert game.state == before


def test_secrets_stay_secret(game):
    cast = {who["name"]: (who["npc"], who["hidden"], who["bestiary"]) for who in game.show()["characters"]}
    assert (cast["Ada"], cast["Spy"], cast["Wolf"]) == ((False,) * 3, (True, True, False), (True,) * 3)
    assert game.show("Ada")["notes"] == "Owes the bank"
    told = "\n".join(map(game.public, game.log(limit=None)))
    assert [word for word in ("Ada", "Spy", "Wolf", "bank") if word in told] == ["Ada"]


def test_links_and_request_keys_still_count(game):
    assert links.read(game) == {links.GM: "gm-link", game.find("Ada").id: "ada-link"}
    assert game.repeated("first").id == 1


def test_the_seed_still_gives_the_dice(game, ruleset):
    fresh = sawbones.new(ruleset, seed=7)
    play(fresh, f"add Bo --npc {'--grit' if ruleset == 'grit' else '--health'} 5")
    while fresh.version < game.version:
        play(fresh, "wait 1m")
    assert play(game, "heal Bo 9d20", ask=False).rolls == play(fresh, "heal Bo 9d20", ask=False).rolls


def test_reading_it_changes_no_byte(game):
    before = Path("old.sawbones").read_bytes()
    assert [cli(line).err for line in ("show", "show Ada", "log --all", "rules show", "export")] == [""] * 5
    assert Path("old.sawbones").read_bytes() == before
