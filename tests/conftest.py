import random

import pytest


@pytest.fixture(autouse=True)
def _same_fresh_seeds(monkeypatch):
    """A battle begun from the window draws its own seed, which must not differ from run to run."""
    monkeypatch.setattr("secrets.randbelow", random.Random(0).randrange)
