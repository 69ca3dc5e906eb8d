import pytest

from sawbones import Forbidden, Invalid, SawbonesError, WouldKill
from sawbones.chat import reply

SECRETS = ("Assassin", "Wolf", "57", "43")


def leaks(text):
    return [secret for secret in SECRETS if secret in text]


def test_a_line_is_carried_out_and_told(game):
    assert "Damage d8: 4" in reply(game, "HIT ada d8 --rolls 4")
    assert game.show("Ada")["grit"]["current"] == 2


def test_a_line_may_be_typed_on_a_phone(game):
    reply(game, "rename Bo \N{LEFT DOUBLE QUOTATION MARK}Bo O'Hara\N{RIGHT DOUBLE QUOTATION MARK}")
    reply(game, "hit bo d8 \N{EM DASH}rolls 4")
    assert game.show("Bo O'Hara")["grit"]["current"] == 1


def test_a_message_delivered_twice_counts_once(game):
    assert reply(game, "hit Ada d4", request="1") == reply(game, "hit Ada d4", request="1")
    assert game.version == 6


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hti Ada 3", "Did you mean hit"),
        ("shwo", "Did you mean show"),
        ("rest", "rest siesta"),
        ("hit Ada", "For example: `hit"),
        ('hit "Ada 3', "left open"),
        ("undo 3", "nothing after it"),
        ("x" * 4001, "at most 4,000"),
    ],
)
def test_a_mistake_is_explained(game, line, cause):
    with pytest.raises(Invalid, match=cause):
        reply(game, line)


def test_time_that_would_kill_needs_yes(dying):
    with pytest.raises(WouldKill, match=r"Ada would die.*--yes"):
        reply(dying, "wait 2h")
    reply(dying, "wait 2h --yes")
    assert dying.show("Ada")["state"] == "dead"


def test_a_player_is_offered_and_allowed_only_their_own_commands(game):
    assert "undo" in reply(game, "help")
    assert "undo" not in reply(game, "help", player="Ada")
    with pytest.raises(Forbidden):
        reply(game, "undo", player="Ada")


@pytest.mark.parametrize("asker", [{"public": True}, {"player": "Ada"}])
def test_players_read_no_secrets(game, asker):
    for line in ("fight start", "attack Assassin Bo --rolls 1", "edit Ada --notes Wolf-bitten"):
        assert not leaks(reply(game, line, public=True))
    for line in ("show", "show Ada", "log", "log Bandit-1", "attack Ada Bandit-1"):
        told = reply(game, line, **asker)
        assert "Ada" in told or "Bandit-1" in told
        assert not leaks(told)


@pytest.mark.parametrize(
    "line",
    [
        "hit Asassin 1",
        "hit Zzz 1",
        "hit A 1",
        "hit W 1",
        "bring Wlf",
        "hide As",
        "check As mind",
        "edit Bandit-1 --grit 99",
        "rename Bo assassin",
    ],
)
def test_the_gm_s_mistake_in_public_gives_nothing_away(game, line):
    with pytest.raises(SawbonesError) as refusal:
        reply(game, line, public=True)
    assert not leaks(str(refusal.value))
    assert leaks(str(refusal.value.__cause__))


def test_a_public_mistake_about_the_party_is_still_explained(game):
    with pytest.raises(SawbonesError, match="Did you mean Ada"):
        reply(game, "hit Adda 1", public=True)
