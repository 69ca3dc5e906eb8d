"""The demo's scene. Its dice are given, so that it always tells this story."""

from sawbones.engine.ruleset import Scene

DEMO = (
    Scene(
        "Three riders, and an ambush at the ford",
        (
            "add Ada --grit 6 --brawn 12 --agility 11 --mind 10 --rations d8 "
            '--weapon "carbine (d8, bulky)" --weapon "revolver (d6)"',
            "add Bo --grit 5 --brawn 13 --agility 9 --mind 12 --armor 1 --rations d8 "
            '--weapon "shotgun (d10, bulky)" --weapon "knife (d6)"',
            'add Cy --grit 4 --brawn 10 --agility 14 --mind 11 --rations d8 --weapon "revolver (d6)"',
            'add Bandit --npc --grit 5 --count 2 --weapon "rifle (d10, bulky)"',
        ),
    ),
    Scene(
        "The gunfight",
        (
            "fight start --surprised",
            "attack Bandit-1 Ada --rolls 9,15,2,4,5,5",
            "attack Bandit-2 Bo --rolls 4",
            "attack Bo Bandit-1 --rolls 7",
            "attack Cy Bandit-2 --rolls 5",
            "fight end",
        ),
    ),
    Scene("Tending, and a breather", ("tend Ada --by Cy", "rest siesta --rolls 5,2,7")),
    Scene("Two nights on the trail", ("travel 2 --rolls 4,6,3,8,5,1",)),
    Scene(
        "A week in town, and the wait for the bone to mend", ("rest week --comfortable", "travel 22 --fed")
    ),
    Scene(
        "Back on the road, where it is your turn",
        (
            "remove --fallen",
            'add Rustler --npc --grit 6 --armor 1 --count 2 --weapon "revolver (d6)"',
            "fight start",
            "attack Ada Rustler-1 --rolls 4",
            "attack Rustler-2 Cy --rolls 6,17,4,2,6",
        ),
    ),
)
