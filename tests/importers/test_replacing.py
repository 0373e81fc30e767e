"""An import that may replace its output still replaces only a scenario."""

from pathlib import Path

import pytest
from PIL import Image

from game.disk.errors import FileError
from game.importers import import_file
from game.scenario.reader import load_scenario

MAP = """<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" source="floor.tsx"/>
<layer name="Floor" width="2" height="1"><data encoding="csv">1,1</data></layer></map>"""
TILESET = """<tileset name="floor" tilewidth="8" tileheight="8" tilecount="1" columns="1">
<image source="floor.png" width="8" height="8"/></tileset>"""


@pytest.fixture
def imported(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("hall.tmx").write_text(MAP)
    Path("floor.tsx").write_text(TILESET)
    Image.new("RGB", (8, 8), "grey").save("floor.png")
    return import_file(Path("hall.tmx"))


@pytest.mark.parametrize("name", ["hall.tmx", "floor.tsx", "floor.png"])
def test_it_does_not_replace_a_file_that_it_was_read_from(imported, name):
    before = Path(name).read_bytes()
    with pytest.raises(FileError, match="not a scenario"):
        imported.write(name, overwrite=True)
    assert Path(name).read_bytes() == before


def test_it_replaces_a_scenario_whatever_its_ending(imported):
    Path("hall.txt").write_text('title = "Old"')
    imported.write("hall.txt", overwrite=True)
    assert load_scenario("hall.txt").start.board.map.width == 2
