"""A map's picture and the GM's notes, as a scenario holds them."""

import struct
import zlib

import pygame
import pytest
from PIL import Image

from game.disk.errors import FileError
from game.render.painted_map.painter import Painter
from game.scenario.reader import parse_scenario, read_scenario

MAP = '[map]\nrows = ["....", "....", "...."]\n'


def load(folder, picture, more=""):
    return parse_scenario(f"{MAP}picture = {picture}\n{more}", folder / "map.toml")


def test_the_written_out_scenario_needs_no_picture_file(tmp_path):
    Image.new("RGB", (40, 20), "red").save(tmp_path / "a.png")
    scenario = load(tmp_path, '{ file = "a.png", x = -0.5, squares = 5 }')
    (tmp_path / "a.png").unlink()
    picture = read_scenario(scenario.document, tmp_path / "save").start.board.map.picture
    assert picture == scenario.start.board.map.picture
    assert (picture.x, picture.y, picture.squares, picture.squares_tall) == (-0.5, 0, 5, 2.5)


@pytest.mark.parametrize(
    "picture, cause",
    [
        ('"gone.png"', 'no picture "gone.png"'),
        ('"../a.png"', "inside the scenario's folder"),
        ('"text.png"', "not a PNG"),
        ('"huge.png"', "300 million"),
        ('{ data = "A" }', "base64"),
        ("{ x = 1 }", '"file" is missing'),
        ('{ file = "a.png", squares = nan }', "number of squares"),
        ("3", "table"),
    ],
)
def test_a_bad_picture_is_refused(tmp_path, picture, cause):
    folder = tmp_path / "inner"
    folder.mkdir()
    for place in (tmp_path, folder):
        Image.new("RGB", (4, 4)).save(place / "a.png")
    (folder / "text.png").write_text("hello")
    small, header = (folder / "a.png").read_bytes(), b"IHDR" + struct.pack(">IIBBBBB", 20000, 20000, 8, 2, 0, 0, 0)
    (folder / "huge.png").write_bytes(small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:])
    with pytest.raises(FileError, match=cause):
        load(folder, picture)


def test_notes_are_kept_out_of_the_briefing(tmp_path):
    text = f'notes = "An ambush"\n{MAP}[[map.notes]]\nat = [3, 2]\ntext = "A pit"'
    scenario = parse_scenario(text, tmp_path / "map.toml")
    assert (scenario.notes, scenario.briefing) == ("An ambush", "")
    assert scenario.start.board.map.notes == (((3, 2), "A pit"),)


def test_the_mat_shows_the_picture_in_its_place_and_under_the_walls(tmp_path):
    Image.new("RGB", (30, 30), (250, 0, 250)).save(tmp_path / "a.png")
    scenario = load(tmp_path, '{ file = "a.png", x = 1, y = 1, squares = 2 }', "walls = [[2, 1, 2, 2]]")
    mat = Painter(scenario.start.board.map).paint(pygame.Rect(0, 0, 160, 120), 40)

    def is_pictured(x, y):
        red, green, blue, _ = mat.get_at((x, y))
        return min(red, blue) > 200 and green < 30

    assert is_pictured(55, 55) and is_pictured(110, 110)
    assert not any(is_pictured(*at) for at in [(20, 60), (60, 20), (140, 60), (81, 60)])
