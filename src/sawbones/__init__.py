"""Harm and recovery for tabletop role-playing games."""

from sawbones.campaign import Campaign, Entry, new
from sawbones.campaign import open_campaign as open
from sawbones.dice import Roll, roll
from sawbones.engine.command import Batch, Command
from sawbones.engine.story import Event
from sawbones.errors import (
    Ambiguous,
    BadFile,
    Forbidden,
    Invalid,
    NeedDie,
    Refused,
    SawbonesError,
    Stale,
    UnknownName,
    WouldKill,
)

__all__ = [
    "Ambiguous",
    "BadFile",
    "Batch",
    "Campaign",
    "Command",
    "Entry",
    "Event",
    "Forbidden",
    "Invalid",
    "NeedDie",
    "Refused",
    "Roll",
    "SawbonesError",
    "Stale",
    "UnknownName",
    "WouldKill",
    "new",
    "open",
    "roll",
]
