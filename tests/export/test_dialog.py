import pytest
from PIL import Image
from pypdf import PdfReader

from game.scenario.reader import load_scenario
from game.ui.exporting import open_export
from tests.export.kit import ADA, field, goblin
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
    player.wait()
    assert not player.window.dialogs
    with Image.open(tmp_path / "field.png") as image:
        assert image.size == (300, 200)


def test_a_bad_name_keeps_the_dialog_open(player, tmp_path):
    player.type("field.pdfx")
    player.key("Enter")
    assert "must end in .png" in player.window.news
    assert len(player.window.dialogs) == 1
    assert not list(tmp_path.glob("*.pdf*"))


def exporting(text, folder):
    (folder / "field.toml").write_text(text)
    player = Player()
    open_export(player.window, load_scenario(folder / "field.toml"), folder / "field.toml")
    player.wait()
    return player


def test_under_fog_a_side_is_chosen_and_the_message_says_what_was_left_out(tmp_path):
    player = exporting(field(4, 1, "walls = [2, 0, 2, 1]" + ADA + goblin("Grub", 3, 0), "fog = true"), tmp_path)
    player.press("Blue")
    player.key("Enter")
    player.wait()
    assert "Ground was left out" in player.words
    text = "".join(page.extract_text() for page in PdfReader(tmp_path / "field.pdf").pages)
    assert "Grub" in text and "Zoë" not in text


def test_fog_can_be_turned_off_to_export_the_whole_map(tmp_path):
    player = exporting(field(4, 1, "walls = [2, 0, 2, 1]" + ADA + goblin("Grub", 3, 0), "fog = true"), tmp_path)
    player.press("Off: the whole map")
    player.key("Enter")
    player.wait()
    text = "".join(page.extract_text() for page in PdfReader(tmp_path / "field.pdf").pages)
    assert "Grub" in text and "Zoë" in text and not player.window.dialogs


def test_the_background_picture_is_never_replaced(tmp_path):
    Image.new("RGB", (30, 20)).save(tmp_path / "field.png")
    before = (tmp_path / "field.png").read_bytes()
    player = exporting(field(3, 2, 'picture = "field.png"'), tmp_path)
    player.press("PNG picture")
    player.key("Enter")
    player.wait()
    assert (tmp_path / "field-export.png").exists()
    player = exporting(field(3, 2, 'picture = "field.png"'), tmp_path)
    player.key("Ctrl+A")
    player.type("field.png")
    player.keys("Enter R")
    assert "background picture" in player.window.news
    assert (tmp_path / "field.png").read_bytes() == before
