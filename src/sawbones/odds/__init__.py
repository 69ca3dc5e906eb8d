"""Odds, worked out from the rule code that runs the game."""

from sawbones.odds.blows import HitsOdds, before, hits
from sawbones.odds.campaigns import CampaignOdds, campaign
from sawbones.odds.comparing import Comparison, compare, sweep
from sawbones.odds.fights import FightOdds, fight
from sawbones.odds.plots import plot
from sawbones.odds.scenario import Scenario

__all__ = [
    "CampaignOdds",
    "Comparison",
    "FightOdds",
    "HitsOdds",
    "Scenario",
    "before",
    "campaign",
    "compare",
    "fight",
    "hits",
    "plot",
    "sweep",
]
