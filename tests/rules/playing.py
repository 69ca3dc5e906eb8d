"""A campaign in memory, played by typed lines. Every die must be given, and none may be left over."""

import pytest
from support import play

import sawbones

DAY = 24 * 60
ADA = "add Ada --grit 6 --brawn 12 --agility 11 --mind 10"
BO = "add Bo --grit 5 --brawn 13 --agility 9 --mind 12"
FOE = "add Foe --npc --grit 90"


class Game:
    def __init__(self, rules, *lines, seed=1, **settings):
        self.campaign = sawbones.new(rules, seed=seed, settings=settings)
        self(*lines)

    def __call__(self, *lines, **options):
        """Play the lines, and give the entry of the last."""
        entries = [play(self.campaign, line, **options) for line in lines]
        return entries[-1] if entries else None

    def __getitem__(self, name):
        return self.campaign.show(name)

    def told(self, line):
        return str(self(line))

    def dice(self, line):
        """The sides of each die that the line used."""
        return [roll.sides for roll in self(line).rolls]

    def refuses(self, line, why, error=sawbones.Refused, **options):
        before = self.campaign.snapshot()
        with pytest.raises(error, match=why):
            self(line, **options)
        assert self.campaign.snapshot() == before

    def score(self, name, score):
        return self[name][score]["current"], self[name][score]["max"]

    def status(self, name):
        return self[name]["state"], self[name]["turn"]

    def sheet(self, name):
        return self.campaign.ruleset.sheet(self.campaign.find(name), self.campaign.state)

    def injuries(self, name):
        return [(injury["location"], injury["name"]) for injury in self[name]["injuries"]]

    def heals_in(self, name):
        return [injury["heals_in_minutes"] for injury in self[name]["injuries"]]

    def marks(self, name):
        """The boxes, written like 'x--'."""
        return "".join({True: "x", False: "-"}[box["marked"]] for box in self[name]["boxes"])

    def lines(self, name):
        return [box["description"] for box in self[name]["boxes"]]

    @property
    def clock(self):
        table = self.campaign.show()
        return table["day"], table["time"]

    @property
    def order(self):
        fight = self.campaign.show()["fight"]
        return fight and fight["order"]


def grit(*lines, **settings):
    """Ada has Grit 6, Brawn 12, Agility 11 and Mind 10."""
    return Game("grit", ADA, *lines, **settings)


def down(*lines, **settings):
    """Ada has Brawn 9 and Critical Damage from 08:00, with a Broken torso: an injury with no effect."""
    return grit("hit Ada 9 --rolls 20,6,3,5,5", *lines, **settings)


def boxes(*lines, **settings):
    """Bo has 15 health."""
    return Game("boxes", "add Bo --brawn 2 --will 1", *lines, **settings)
