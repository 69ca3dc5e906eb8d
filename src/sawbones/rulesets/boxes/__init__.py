"""The `boxes` ruleset, from Simply Roleplaying: its commands."""

from sawbones.rulesets.boxes.harm import Attack, Hit, Injure
from sawbones.rulesets.boxes.healing import Cure, Downtime, Return, SceneEnd, ShortRest
from sawbones.rulesets.boxes.lines import Describe, Suggest
from sawbones.rulesets.boxes.roster import Add, Edit, Heal, Potential
from sawbones.rulesets.boxes.ruleset import Boxes
from sawbones.rulesets.boxes.stakes import Outcome, SetStakes

RULESET = Boxes()

__all__ = [
    "RULESET",
    "Add",
    "Attack",
    "Cure",
    "Describe",
    "Downtime",
    "Edit",
    "Heal",
    "Hit",
    "Injure",
    "Outcome",
    "Potential",
    "Return",
    "SceneEnd",
    "SetStakes",
    "ShortRest",
    "Suggest",
]
