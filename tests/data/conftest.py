import pytest

import sawbones
from sawbones.importers import import_texts


@pytest.fixture
def game():
    with sawbones.new("grit", seed=1) as campaign:
        yield campaign


@pytest.fixture
def imported(game):
    """Import one text, and give the records of everyone in the campaign by name."""

    def run(text, file="pasted text", **options):
        run.report = "\n".join(import_texts(game, [(file, text)], **options).lines())
        return {character["name"]: character for character in game.show()["characters"]}

    return run
