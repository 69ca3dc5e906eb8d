"""Getting characters into a campaign, and a campaign back from its export."""

from sawbones.importers.backup import LARGEST_BACKUP, is_backup, restore_text
from sawbones.importers.joining import NameTaken
from sawbones.importers.report import Report
from sawbones.importers.sources import LARGEST, import_texts, read

__all__ = [
    "LARGEST",
    "LARGEST_BACKUP",
    "NameTaken",
    "Report",
    "import_texts",
    "is_backup",
    "read",
    "restore_text",
]
