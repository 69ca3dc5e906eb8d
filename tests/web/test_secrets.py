"""What players must never be sent, and users' text staying text."""

import json
import re

import pytest
from serving import BOXES, GRIT, PATH, ran, text

import sawbones

SEED = "918273645"
FOES = {
    "grit": (
        'add Ogre --npc --grit 877 --brawn 766 --armor 1 --weapon "club (d543)" --notes "fears geese"',
        "add Lurker --npc --hidden --grit 9",
        "add Basilisk --bestiary --grit 9",
    ),
    "boxes": (
        'add Ogre --npc --health 877 --brawn 66 --weapon "club (d543)" --notes "fears geese"',
        "add Lurker --npc --hidden --health 9",
        "add Basilisk --bestiary --health 9",
    ),
}
PARTY = {"grit": GRIT, "boxes": BOXES}
SECRET = re.compile(rf"Lurker|Basilisk|geese|club|d543|{SEED}|\b(8[5-7]\d|766)\b")


def leaks(sent):
    """Ids and digests are random, so they could spell a number by chance."""
    return SECRET.findall(re.sub(r'step-\w+|data-seen="\w+"', "", sent))


@pytest.mark.parametrize("rules", ["grit", "boxes"])
def test_npc_numbers_hidden_npcs_and_the_seed_never_reach_a_player(serve, rules):
    served = serve(rules, *PARTY[rules], *FOES[rules], new=f"--seed {SEED}")
    ada, sent = served.player("Ada"), []
    assert leaks(served.gm.get("").text)
    with ada.watching() as updates:
        sent.append(json.dumps(next(updates)))
        ran("fight start", "hit Ogre 3", "hit Lurker 1", "undo", "redo", "attack Lurker Ogre", "heal Ogre 1")
        ran(
            "bring Basilisk --hidden",
            "edit Ogre --notes 'hates geese'",
            "rename Lurker Lurker2",
            "fight next",
        )
        sent.append(ada.do("attack", target="Ogre"))
        for words in ("hit", "attack", "tend", "suggest", "describe", "stakes", "check"):
            sent += [ada.get(f"form/{words}").text, ada.get(f"form/{words}?name=Ogre").text]
        for target in ("Lur", "Lurkr2", "Basil", "nobody"):
            refused = ada.send_form("do/attack", {"target": target})
            assert refused.status_code == 422
            sent.append(refused.text)
        sent += [ada.send_form(f"odds/{words}", {"target": "Ogre"}).text for words in ("attack", "hit")]
        sent += [ada.send_form("odds/fight-start").text, ada.send_form("odds/hit", {"damage": "d6"}).text]
        ran("wait 7m")
        while "08:07" not in sent[-1]:
            sent.append(json.dumps(next(updates)))
    sent.append(ada.get("").text)
    assert "Ogre" in sent[-1]
    assert leaks("".join(sent)) == []


def test_a_secret_step_sends_a_player_nothing_at_all(serve):
    served = serve("grit", *GRIT, *FOES["grit"])
    with served.player("Ada").watching() as updates:
        next(updates)
        served.gm.do("hit", name="Lurker", damage=2)
        served.gm.send_form("undo", {"version": 6}).raise_for_status()
        served.gm.do("wait", duration="7m")
        assert "08:07" in json.dumps(next(updates))


def test_hiding_an_npc_takes_its_past_out_of_the_players_log(serve):
    served = serve("grit", *GRIT, "add Ogre --npc --grit 9", "fight start", "attack Ada Ogre --rolls 1")
    ada = served.player("Ada")
    assert "Ogre" in ada.get("").text
    served.gm.do("hide", name="Ogre")
    assert "Ogre" not in ada.get("").text
    served.gm.do("remove", names="Ogre")
    assert "Ogre" not in ada.get("").text + served.gm.get("export/markdown-players").text
    with sawbones.open(PATH) as game:
        assert "Ogre" not in "".join(map(game.public, game.log()))


def test_the_gms_notes_on_a_player_character_stay_the_gms(serve):
    served = serve("grit", *GRIT, "edit Ada --notes 'is a doppelganger'")
    assert "doppelganger" in served.gm.get("character?id=1").text
    assert "doppelganger" not in served.player("Ada").get("").text


@pytest.mark.parametrize("rules", ["grit", "boxes"])
def test_users_text_stays_text(serve, rules):
    name = "<i>\"x'{{7*7}}`undo`"
    served = serve(rules, *PARTY[rules])
    ada = served.player("Ada")
    scores = {"grit": 1, "brawn": 9, "agility": 9, "mind": 9} if rules == "grit" else {"health": 1}
    sent = [
        served.gm.send_form("do/add", {"name": name, "weapon": "<i>axe (d6)", "notes": "<i>"} | scores).text
    ]
    served.gm.do("add", name=f"{name}2", bestiary="true", **scores)
    sent.append(served.gm.send_form("do/injure", {"name": name}).text)
    sent.append(served.gm.send_form("do/hit", {"name": "<i>", "damage": "<i>"}).text)
    sent += [
        served.gm.send_form(each, {"name": name, "damage": 1}).text for each in ("odds/hit", "creatures")
    ]
    for address in ("", "character?id=3", "log", "invite?id=3", "form/attack?name=Ada", "form/hit?name=<i>"):
        sent.append(served.gm.get(address).text)
    sent += [served.gm.get("form/edit", params={"name": name}).text, ada.get("").text]
    assert [each for each in sent if "<i>" in each] == []
    assert f"{name} joins" in text(sent[-1])


def test_a_line_that_looks_like_a_command_never_becomes_a_button(serve):
    served = serve("boxes", *BOXES, "describe Ada 1 '`remove Bo`'")
    assert "still reads: `remove Bo`." in served.gm.do("rest-downtime")
