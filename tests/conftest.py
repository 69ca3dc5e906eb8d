import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    """No test sees the campaign, or the colour settings, of whoever runs it."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("SAWBONES_CAMPAIGN", raising=False)
    monkeypatch.delenv("NO_COLOR", raising=False)
