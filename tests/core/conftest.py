import pytest
from support import cli

import sawbones

CAST = [
    'add Ada --grit 6 --brawn 12 --agility 11 --mind 10 --weapon "carbine (d8, bulky)"',
    "add Bo --grit 5 --brawn 13 --agility 9 --mind 12",
    "add Bandit --npc --grit 57 --count 2",
    "add Assassin --npc --hidden --grit 43",
    "add Wolf --bestiary --grit 4",
]


@pytest.fixture
def game():
    """camp.sawbones, open: Ada and Bo, two bandits, a hidden assassin, and a wolf in the bestiary."""
    with sawbones.new("grit", "camp.sawbones", seed=1) as campaign:
        for line in CAST:
            assert cli(line).status == 0
        yield campaign


@pytest.fixture
def dying(game):
    """The same, with Ada to die at 09:00."""
    assert cli("hit Ada 9 --rolls 15,2,4,5,5").status == 0
    return game
