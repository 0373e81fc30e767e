import gc

import pytest

from tests.ui.conftest import desk  # noqa: F401


@pytest.fixture(autouse=True)
def thaw():
    """An editor that is never left would keep the other tests' garbage frozen."""
    yield
    gc.unfreeze()
