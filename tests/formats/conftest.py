"""Campaigns as each format version wrote them. Every later version must open them and play on.

The files are never made again: if a test here fails, the code needs a migration. Beside each file is the
list of commands that made it, from which the expected values follow by the rules.
"""

import shutil
from pathlib import Path

import pytest

import sawbones


@pytest.fixture
def game(ruleset):
    copy = shutil.copyfile(Path(__file__).parent / "1" / f"{ruleset}.sawbones", "old.sawbones")
    with sawbones.open(copy) as campaign:
        yield campaign
