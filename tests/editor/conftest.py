from tests.ui.conftest import desk  # noqa: F401
