"""The demo's scene. Its dice are given, so that it always tells this story."""

from sawbones.engine.ruleset import Scene

DEMO = (
    Scene(
        "Two delvers agree on the stakes",
        (
            'add Bo --brawn 2 --will 1 --weapon "mace (2d6)"',
            'add Ada --brawn 0 --will 3 --weapon "sling (d8)"',
            "stakes --allow captured --forbid dead",
            'add Ogre --npc --health 14 --boxes 1 --weapon "club (3d6)"',
        ),
    ),
    Scene(
        "The fight in the cellar",
        (
            "fight start",
            "attack Bo Ogre --rolls 4,3",
            "attack Ogre Bo --rolls 6,5,5",
            'suggest Bo 1 "cracked wrist" --by Ada',
            "describe Bo 1 --pick 1",
            "attack Ada Ogre --rolls 8",
            "scene end",
        ),
    ),
    Scene("A rest, and a splint", ("rest short --treat Bo",)),
    Scene(
        "Deeper in, where it is your turn",
        (
            "remove --fallen",
            'add Rat --npc --health 6 --boxes 1 --count 3 --weapon "teeth (2d8)"',
            "fight start",
            "attack Rat-1 Ada --rolls 8,7",
        ),
    ),
)
