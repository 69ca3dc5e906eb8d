"""The `grit` ruleset, from Revolver: its commands."""

from sawbones.rulesets.grit.actions import Attack, Check, Hit, Move, Permanence, Tend
from sawbones.rulesets.grit.corrections import Cure, Heal, Injure, Retime
from sawbones.rulesets.grit.needs import Deprive, Provide, Rations
from sawbones.rulesets.grit.rests import Hay, Night, Siesta, Travel, Week
from sawbones.rulesets.grit.roster import Add, Edit
from sawbones.rulesets.grit.ruleset import Grit

RULESET = Grit()

__all__ = [
    "RULESET",
    "Add",
    "Attack",
    "Check",
    "Cure",
    "Deprive",
    "Edit",
    "Hay",
    "Heal",
    "Hit",
    "Injure",
    "Move",
    "Night",
    "Permanence",
    "Provide",
    "Rations",
    "Retime",
    "Siesta",
    "Tend",
    "Travel",
    "Week",
]
