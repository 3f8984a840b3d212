import os

import pytest

from support import quick_recipe


@pytest.fixture(autouse=True)
def settings_of_the_shared_build(monkeypatch):
    """Any other RISKMART_ variable would count as a changed setting, and cost a whole build."""
    for name in [name for name in os.environ if name.startswith("RISKMART_")]:
        monkeypatch.delenv(name)


@pytest.fixture
def recipe(tmp_path):
    quick_recipe(tmp_path / "mine.yml")
    return tmp_path / "mine.yml"
