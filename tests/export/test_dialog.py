import pytest
from PIL import Image

from game.files.scenarios import load_scenario
from game.ui.exporting import open_export
from tests.export.kit import field
from tests.ui.conftest import desk  # noqa: F401
from tests.ui.player import Player


@pytest.fixture
def player(tmp_path):
    (tmp_path / "field.toml").write_text(field(3, 2))
    player = Player()
    open_export(player.window, load_scenario(tmp_path / "field.toml"), tmp_path / "field.toml")
    player.wait()
    return player


def test_it_exports_beside_the_scenario_and_asks_before_replacing(player, tmp_path):
    (tmp_path / "field.png").write_text("mine")
    assert "1 sheet of A4" in player.words
    player.press("PNG picture")
    player.key("Enter")
    player.press("Keep it")
    assert (tmp_path / "field.png").read_text() == "mine"
    player.key("Enter")
    player.press("Replace")
    assert not player.window.dialogs
    with Image.open(tmp_path / "field.png") as image:
        assert image.size == (300, 200)


def test_a_bad_name_keeps_the_dialog_open(player, tmp_path):
    player.type("x")
    player.key("Enter")
    assert "must end in .png" in player.window.news
    assert len(player.window.dialogs) == 1
    assert not list(tmp_path.glob("*.pdf*"))
