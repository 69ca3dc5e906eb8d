"""A campaign: one file, its log, undo and redo."""

from sawbones.campaign.campaign import Campaign, new, open_campaign
from sawbones.campaign.entry import Entry

__all__ = ["Campaign", "Entry", "new", "open_campaign"]
