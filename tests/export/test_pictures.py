import json

import numpy as np
import pygame
import pytest
from PIL import Image

from game.export import job
from game.export.options import Options, finish
from game.importers import import_file
from game.render.painted_map.painter import Painter
from game.scenario.reader import load_scenario
from tests.export.kit import ADA, export, field, goblin

WALLED = "walls = [[3, 0, 3, 3]]\n"


def pixels(text, folder, **options):
    with Image.open(export(text, folder / "a.png", **{"pixels": 24} | options)) as image:
        return np.asarray(image).astype(int)


@pytest.mark.parametrize("scale", [1, 7, 37, 333])
def test_a_png_has_any_number_of_pixels_to_a_square(tmp_path, scale):
    assert pixels(field(2, 1), tmp_path, pixels=scale).shape == (scale, 2 * scale, 3)


def test_pieces_and_bands_meet_without_a_seam(tmp_path):
    (tmp_path / "field.toml").write_text(text := field(15, 15, WALLED))
    painter = Painter(load_scenario(tmp_path / "field.toml").start.board.map)
    whole = pygame.surfarray.array3d(painter.paint(painter.map_rect(24), 24)).swapaxes(0, 1)
    assert np.abs(pixels(text, tmp_path) - whole).max() <= 2


@pytest.mark.parametrize(
    ("secret", "square"),
    [
        ('doors = [{ at = [3, 1, 3, 2], state = "secret" }]', (3, 1)),
        ('notes = [{ at = [4, 1], text = "A pit" }]', (4, 1)),
        (goblin("Lurker", 4, 2, "hidden = true"), (4, 2)),
        (goblin("Latecomer", 4, 2, "arrives = 3"), (4, 2)),
    ],
)
def test_a_secret_shows_only_to_the_gm(tmp_path, secret, square):
    without = pixels(field(6, 3, WALLED + ADA), tmp_path)
    text = field(6, 3, WALLED + (ADA + secret if "figures" in secret else secret + ADA))
    assert np.array_equal(pixels(text, tmp_path), without)
    changed = (pixels(text, tmp_path, for_gm=True) != without).any(axis=2)
    assert changed.reshape(3, 24, 6, 24)[square[1], :, square[0]].mean() > 0.08


def test_under_fog_players_get_only_the_figures_that_they_can_see(tmp_path):
    def picture(entries, **options):
        return pixels(field(6, 3, WALLED + entries, "fog = true"), tmp_path, **options)

    near, beyond = goblin("Near", 1, 2), goblin("Beyond", 5, 1)
    assert np.array_equal(picture(ADA + near + beyond, side="Red"), picture(ADA + near, side="Red"))
    assert np.array_equal(picture(ADA + near + beyond), picture(ADA + near))
    assert not np.array_equal(picture(ADA + near), picture(ADA + near, figures=False))
    assert np.array_equal(picture(ADA + near + beyond, side="Blue"), picture(ADA + near + beyond, for_gm=True))
    assert np.array_equal(picture(ADA + beyond), picture(ADA + beyond, figures=False))


def test_a_side_knows_of_its_own_hidden_figure(tmp_path):
    text, without = field(6, 3, ADA + goblin("Lurker", 4, 2, "hidden = true")), pixels(field(6, 3, ADA), tmp_path)
    assert np.array_equal(pixels(text, tmp_path, side="Red"), without)
    assert (pixels(text, tmp_path, side="Blue") != without)[48:, 96:120].any()


def test_figures_can_be_left_off(tmp_path):
    empty = pixels(field(3, 2), tmp_path)
    assert np.array_equal(pixels(field(3, 2, ADA), tmp_path, figures=False), empty)
    assert not np.array_equal(pixels(field(3, 2, ADA), tmp_path), empty)


def there_and_back(file, folder):
    scenario = load_scenario(file)
    losses = finish(job.export(scenario, scenario.start, folder / "a.dd2vtt", Options(pixels=8, for_gm=True)))
    import_file(folder / "a.dd2vtt").write(folder / "back.toml")
    return scenario.start.board, load_scenario(folder / "back.toml").start.board, losses


def edges(walls):
    return {edge for wall in walls for edge in wall.edges()}


def test_universal_vtt_imports_back_with_the_same_walls_and_doors(tmp_path):
    plan = """
walls = [[1, 1, 7, 1], [1, 1, 1, 5], [1, 5, 7, 5], [7, 1, 7, 5], [4, 1, 4, 3], [0, 0, 8, 0]]
doors = [
    { at = [2, 1, 4, 1], state = "open" },
    { at = [7, 2, 7, 3], state = "secret" },
    { at = [7, 3, 7, 4], state = "locked", kind = "iron" },
]
windows = [[1, 2, 1, 4]]
lights = [{ at = [2, 2], radius = 8 }]
light = "dark"
"""
    (tmp_path / "a.toml").write_text(field(8, 6, plan))
    before, after, losses = there_and_back(tmp_path / "a.toml", tmp_path)
    assert edges(after.map.walls) == edges(before.map.walls)
    assert edges(after.map.windows) == edges(before.map.windows)
    assert sorted(door.wall for door in after.map.doors) == sorted(door.wall for door in before.map.doors)
    assert (after.map.lamps, after.map.light) == (before.map.lamps, "dark")
    assert after.map.doors == before.map.doors
    assert losses == [
        "Other programs will show open doors as shut, at [2, 1, 4, 1].",
        "Other programs will not lock the locked doors, at [7, 3, 7, 4].",
        "Secret doors are written as doors that other programs will not hide, at [7, 2, 7, 3].",
    ]
    assert json.loads((tmp_path / "a.dd2vtt").read_text())["resolution"]["map_size"] == {"x": 8, "y": 6}


def test_a_secret_door_leaves_no_trace_in_the_players_universal_vtt(tmp_path):
    files = []
    for door in "", 'doors = [{ at = [3, 1, 3, 2], state = "secret" }]\n':
        (tmp_path / "a.toml").write_text(field(6, 3, f"walls = [[3, 0, 3, 3]]\n{door}"))
        scenario, out = load_scenario(tmp_path / "a.toml"), tmp_path / f"{len(files)}.dd2vtt"
        losses = finish(job.export(scenario, scenario.start, out, Options(pixels=8)))
        files.append(json.loads(out.read_text()))
    assert files[0] == files[1]
    assert losses == ["The players' view writes any secret door as a wall, and leaves out any notes for the GM."]


@pytest.mark.parametrize("name", ["the-crypt", "the-watchtower", "the-ambush"])
def test_the_terrain_comes_back_from_universal_vtt(tmp_path, name):
    before, after, _ = there_and_back(name, tmp_path)
    assert (after.map.rows, after.map.heights, after.map.doors) == (
        before.map.rows,
        before.map.heights,
        before.map.doors,
    )
    assert edges(after.map.walls) == edges(before.map.walls)


@pytest.mark.parametrize("light", ["dim", "dark"])
def test_a_map_with_no_lights_comes_back_as_dark_as_it_was(tmp_path, light):
    (tmp_path / "a.toml").write_text(field(4, 3, f'light = "{light}"\n'))
    assert there_and_back(tmp_path / "a.toml", tmp_path)[1].map.light == light


def test_trees_and_rocks_are_walls_for_other_programs(tmp_path):
    (tmp_path / "a.toml").write_text('[map]\nrows = [".....", ".t.r.", "....."]\n')
    there_and_back(tmp_path / "a.toml", tmp_path)
    written = json.loads((tmp_path / "a.dd2vtt").read_text())
    lines = {(start["x"], start["y"], end["x"], end["y"]) for start, end in written["line_of_sight"]}
    sides = [(0, 1, 1, 1), (0, 2, 1, 2), (0, 1, 0, 2), (1, 1, 1, 2)]
    assert lines == {(x + x1, y1, x + x2, y2) for x in (1, 3) for x1, y1, x2, y2 in sides}
    assert written["objects_line_of_sight"] == []
