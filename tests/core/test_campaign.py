"""The library: seeds, undo and redo, requests, players, and what is stored."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support import play

import sawbones
from sawbones import Batch, Forbidden, Invalid, NeedDie, Refused, Stale, UnknownName, commands
from sawbones.rulesets import boxes, grit
from sawbones.rulesets.grit.ruleset import Grit

ADA = grit.Add("Ada", grit=6, brawn=12, agility=11, mind=10)
MANY_DICE = grit.Heal("Ada", "20d20")


def faces(entry):
    return [roll.face for roll in entry.rolls]


def with_ada(seed):
    game = sawbones.new("grit", seed=seed)
    game.do(ADA)
    return game


def test_a_campaign_starts_on_day_1_at_08_00_and_needs_no_file():
    table = sawbones.new("boxes").show()
    assert (table["day"], table["time"], os.listdir()) == (1, "08:00", [])


def test_one_seed_gives_the_same_dice_and_another_does_not():
    first, again, other, free, free_again = (faces(with_ada(s).do(MANY_DICE)) for s in (0, 0, 1, None, None))
    assert first == again != other
    assert free != free_again


def test_reopening_a_seeded_campaign_does_not_change_its_dice():
    memory = with_ada(5)
    with sawbones.new("grit", "a.sawbones", seed=5) as game:
        game.do(ADA)
    for _ in range(2):
        with sawbones.open("a.sawbones") as game:
            assert game.do(MANY_DICE) == memory.do(MANY_DICE)


def test_a_die_left_to_the_program_while_asking_follows_the_seed_and_is_not_called_real():
    def entry():
        game, rolls = with_ada(3), [7]
        while True:
            try:
                return game.do(MANY_DICE, rolls=rolls, ask=True)
            except NeedDie as die:
                rolls.append(die.rolled)

    assert entry() == entry()
    assert [roll.typed for roll in entry().rolls] == [True] + [False] * 19
    assert len(set(faces(entry()))) > 5


@pytest.mark.parametrize("seed", [-1, 2**63, True, "1"])
def test_a_seed_out_of_range_is_refused(seed):
    with pytest.raises(Invalid, match="A seed"):
        sawbones.new("grit", seed=seed)


def test_after_an_undo_a_new_command_gets_fresh_dice(game):
    first = game.do(MANY_DICE)
    game.undo()
    assert faces(game.do(MANY_DICE)) != faces(first)


def test_undo_and_redo_go_to_any_depth_and_say_what_they_revert(game):
    states = [game.state]
    for line in ("hit Ada 9 --rolls 15,2,4,5,5", "tend Ada", "wait 40d", "set tie_passes=false", "remove Bo"):
        play(game, line)
        states.append(game.state)
    for state in states[-2::-1]:
        told = str(game.undo())
        assert game.state == state
    assert "hit Ada 9" in told
    assert "15 against 9" in told
    for state in states[1:]:
        game.redo()
        assert game.state == state


def test_undo_does_not_apply_a_healing_twice(game):
    play(game, "hit Ada 5")
    play(game, "heal Ada 2")
    seen = [(step(), game.show("Ada")["grit"]["current"])[1] for step in (game.undo, game.redo, game.undo)]
    assert seen == [1, 3, 1]


def test_a_new_command_ends_the_chance_to_redo_but_the_log_keeps_everything(game):
    play(game, "hit Ada 1")
    game.undo()
    play(game, "hit Ada 2")
    with pytest.raises(Refused, match="nothing to redo"):
        game.redo()
    assert [(entry.title, entry.status) for entry in game.log(limit=3)] == [
        ("hit Ada 1", "dropped"),
        ("undo", "record"),
        ("hit Ada 2", "done"),
    ]


def test_a_new_campaign_has_nothing_to_undo():
    with pytest.raises(Refused, match="nothing to undo"):
        sawbones.new("grit").undo()


def test_an_undo_aimed_at_an_older_version_is_refused(game):
    seen = game.version
    play(game, "hit Ada 1")
    with pytest.raises(Stale):
        game.undo(expect=seen)
    assert game.undo(expect=seen + 1).target == seen + 1


def test_the_log_is_read_in_pages(game):
    assert [entry.id for entry in game.log(limit=2, before=4)] == [2, 3]


def test_an_entry_comes_back_from_the_log_as_it_was_returned(game):
    assert game.do(grit.Hit("Ada", 9), rolls=[15, 2, 4, 5, 5]) == game.log(limit=1)[0]


def test_a_dry_run_tells_the_story_and_keeps_nothing(game):
    before = game.snapshot()
    assert "3" in str(game.do(grit.Hit("Ada", 3), dry_run=True))
    assert game.snapshot() == before


def test_a_batch_lands_whole_or_not_at_all(game):
    before = game.snapshot()
    with pytest.raises(UnknownName):
        game.do(Batch("rockfall", (grit.Hit("Ada", 1), grit.Hit("Nobody", 1))))
    assert game.snapshot() == before
    game.do(Batch("rockfall", (grit.Hit("Ada", 1), grit.Hit("Bo", 1))))
    game.undo()
    assert game.state == before[1]


def test_a_command_made_in_python_has_the_same_limits(game):
    with pytest.raises(Invalid, match="negative"):
        game.do(grit.Hit("Ada", -3))
    with pytest.raises(Refused, match="not a command of the grit"):
        game.do(boxes.Hit("Ada", 3))


def test_a_request_sent_twice_is_carried_out_once(game):
    assert game.do(grit.Hit("Ada", 1), request="k") == game.do(grit.Hit("Ada", 1), request="k")
    assert game.show("Ada")["grit"]["current"] == 5
    assert game.undo(request="u") == game.undo(request="u")
    assert game.find("Wolf")


def test_a_request_key_used_for_another_command_is_refused_not_swallowed(game):
    game.do(grit.Hit("Ada", 1), request="k")
    for other in (lambda: game.do(grit.Hit("Ada", 2), request="k"), lambda: game.undo(request="k")):
        with pytest.raises(Stale, match="already been used"):
            other()


def test_a_player_cannot_read_or_block_a_step_by_its_request_key(game):
    secret = game.do(grit.Hit("Assassin", 1), request="k")
    own = game.do(grit.Hit("Ada", 1), request="k", player="Ada")
    other = game.do(grit.Hit("Bo", 1), request="k", player="Bo")
    assert [own.id, other.id] == [secret.id + 1, secret.id + 2]


@pytest.mark.parametrize(
    "command",
    [
        grit.Hit("Bo", 1),
        grit.Attack("Bandit-1", "Bo"),
        grit.Heal("Ada"),
        grit.Edit("Ada", max_grit=99),
        grit.Tend("Ada", by="Bo"),
        commands.Wait("1h"),
        Batch("trick", (grit.Hit("Ada", 1),)),
    ],
    ids=str,
)
def test_a_player_acts_only_as_their_own_character(game, command):
    with pytest.raises(Forbidden):
        game.do(command, player="Ada")


@pytest.mark.parametrize("player", ["Ad", "Bandit-1", "Assassin", "", 0, 3, 999])
def test_only_the_whole_name_or_id_of_a_player_character_makes_a_player(game, player):
    with pytest.raises(Forbidden):
        game.do(grit.Check("Ada", "mind"), player=player)


def test_for_a_player_the_hidden_do_not_exist(game):
    for target in ("Assassin", "Asassin", "Wolf"):
        with pytest.raises(UnknownName) as refusal:
            game.do(grit.Attack("Ada", target), player="Ada")
        assert not {"Assassin", "Wolf"} & set(str(refusal.value).replace("?", " ").replace(",", " ").split())


def test_the_public_story_has_no_numbers_of_npcs_and_no_hidden_npc(game):
    play(game, "fight start")
    play(game, "attack Ada Bandit-1 --rolls 4")
    play(game, "attack Assassin Bo --rolls 2")
    game.undo()
    told = "\n".join(map(game.public, game.log()))
    assert "Bandit-1" in told
    assert [secret for secret in ("57", "53", "43", "Assassin", "Wolf") if secret in told] == []


def test_a_reload_keeps_the_game_clock(game):
    play(game, "wait 26h")
    with sawbones.open("camp.sawbones") as again:
        assert (again.show()["day"], again.show()["time"]) == (2, "10:00")


def test_a_campaign_in_use_is_one_file_that_can_be_copied(game):
    play(game, "hit Ada 2")
    assert os.listdir() == ["camp.sawbones"]
    with sawbones.open(shutil.copy("camp.sawbones", "odd ?#% name.sawbones")) as copy:
        assert copy.snapshot() == game.snapshot()


def test_a_campaign_carries_its_house_rules_inside_it():
    Path("house.toml").write_text('extends = "boxes"\nbase_health = 20')
    sawbones.new("house.toml", "a.sawbones").close()
    os.unlink("house.toml")
    with sawbones.open("a.sawbones") as game:
        game.do(boxes.Add("Bo", brawn=2, will=1))
        assert game.show("Bo")["health"]["max"] == 23


def test_opening_undoing_and_redoing_run_no_rule(dying, monkeypatch):
    state = dying.state
    monkeypatch.delattr(grit.Hit, "apply")
    monkeypatch.delattr(Grit, "suffer")
    with sawbones.open("camp.sawbones") as again:
        again.undo()
        again.redo()
        assert again.state == state


def test_the_file_names_no_python_module(dying):
    assert b"sawbones." not in Path("camp.sawbones").read_bytes()


def test_threads_may_share_a_campaign(game):
    with ThreadPoolExecutor(4) as threads:
        entries = list(threads.map(lambda _: game.do(grit.Hit("Bandit-1", 1)), range(40)))
    assert len({entry.id for entry in entries}) == 40
    assert game.show("Bandit-1")["grit"]["current"] == 17


def test_a_closed_campaign_says_so(game):
    game.close()
    with pytest.raises(sawbones.BadFile, match="closed"):
        game.show()


def test_play_imports_nothing_heavy(game):
    program = (
        "import sys, sawbones.cli as c; c.run(['hit', 'Ada', '1']); c.run(['show']); print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout.split()
    assert "sawbones.rulesets.grit" in loaded
    assert not {"numpy", "rich", "starlette", "jinja2", "sawbones.rulesets.boxes"} & set(loaded)
