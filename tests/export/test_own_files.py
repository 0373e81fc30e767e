"""An export never replaces a file that its scenario is made from."""

from pathlib import Path

import pytest
from PIL import Image

from game.engine.battle import Battle
from game.files.saves import save_battle
from game.scenario.reader import load_scenario
from tests.export.kit import field
from tests.export.test_command import run  # noqa: F401
from tests.export.test_dialog import exporting
from tests.ui.conftest import desk  # noqa: F401

RIDER = """
[[figures]]
name = "Ada"
side = "Red"
at = [0, 0]
picture = "art/ada.png"
mount = { like = "horse", name = "Cinder", Picture = { file = "cinder.png" } }

[[figures]]
name = "Bo"
side = "Blue"
at = [2, 1]
shelved = { ranks = { mount = { like = "horse", picture = "spare.png" } } }
"""
TEXT = field(3, 2, 'picture = "floor.png"\n' + RIDER)


@pytest.fixture
def pictures(tmp_path):
    (tmp_path / "art").mkdir()
    paths = [tmp_path / name for name in ("floor.png", "art/ada.png", "cinder.png", "spare.png")]
    for shade, path in enumerate(paths):
        Image.new("RGB", (30, 20), (shade, 0, 0)).save(path)
    (tmp_path / "yard.toml").write_text(TEXT)
    before = [path.read_bytes() for path in paths]
    yield
    assert [path.read_bytes() for path in paths] == before


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("floor.png", "background picture"),
        ("art/../floor.png", "background picture"),
        ("art/ada.png", "the picture of Ada"),
        ("cinder.png", "the picture of Cinder"),
        ("spare.png", "the picture of Bo"),
    ],
)
def test_force_does_not_replace_a_picture(run, pictures, tmp_path, output, cause):  # noqa: F811
    status, complaint = run(f"{tmp_path / 'yard.toml'} -o {tmp_path / output} --force")
    assert status == 2
    assert cause in " ".join(complaint.split())


def test_force_does_not_replace_the_scenario_under_another_name(run, pictures, tmp_path):  # noqa: F811
    (link := tmp_path / "yard.pdf").hardlink_to(tmp_path / "yard.toml")
    assert run(f"{tmp_path / 'yard.toml'} -o {link} --force")[0] == 2
    assert link.read_text() == TEXT


def test_a_save_kept_elsewhere_does_not_replace_its_scenarios_picture(run, pictures, tmp_path):  # noqa: F811
    save_battle(Battle(load_scenario(tmp_path / "yard.toml"), 1), save := tmp_path / "saves" / "yard.spearpoint")
    assert run(f"{save} -o {tmp_path / 'floor.png'} --force")[0] == 2


def test_the_window_does_not_replace_a_figures_picture(pictures, tmp_path):
    player = exporting(TEXT, tmp_path)
    player.key("Ctrl+A")
    player.type(str(Path("art") / "ada.png"))
    player.keys("Enter R")
    assert "the picture of Ada" in player.window.news
