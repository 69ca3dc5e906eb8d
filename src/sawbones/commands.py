"""The commands that every ruleset shares. A ruleset's own are in its package."""

from sawbones.engine.roster import Bring, Hide, Remove, Rename, Reveal
from sawbones.engine.rounds import FightEnd, FightNext, FightStart
from sawbones.engine.settings import Set, UseRules
from sawbones.engine.time import Wait

__all__ = [
    "Bring",
    "FightEnd",
    "FightNext",
    "FightStart",
    "Hide",
    "Remove",
    "Rename",
    "Reveal",
    "Set",
    "UseRules",
    "Wait",
]
