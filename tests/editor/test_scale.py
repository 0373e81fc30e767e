"""The size of the squares, in the editor."""

from pathlib import Path

from game.render.painted_map.painter import Painter
from game.scenario.reader import load_scenario
from tests.editor.gm import Gm
from tests.export.kit import field
from tests.importers.sources import source, uvtt


def editing(more=""):
    Path("field.toml").write_text(field(12, 10, more))
    gm = Gm(Path("field.toml"))
    gm.key("1")
    return gm


def test_the_scale_is_chosen_saved_and_undone():
    gm = editing()
    gm.press("1.5 m (5 ft)")
    gm.key("Ctrl+S")
    assert load_scenario("field.toml").start.board.square == 1.5
    gm.key("Ctrl+Z")
    assert gm.context.map.square == 2


def test_a_generated_or_resized_map_keeps_the_scale():
    gm = editing('Square = "1 m"')
    gm.press("Cave")
    gm.press("Resize")
    assert "in squares of 1 m" in gm.words
    gm.fill_in("20 x 20")
    assert (gm.context.map.width, gm.context.map.square) == (20, 1)


def test_the_light_tool_counts_its_radius_in_the_maps_squares():
    gm = editing("square = 1.5")
    gm.key("3")
    assert "That is 4 squares of 1.5 m." in gm.words
    gm.press("A light reaches: less")
    assert "That is 3 squares of 1.5 m." in gm.words


def test_a_change_of_scale_repaints_the_pools_of_light():
    gm = editing('light = "dark"\nlights = [{ at = [1, 1], radius = 6 }]')
    before = Painter(gm.context.map)
    gm.press("1 m")
    assert Painter(gm.context.map).differences(before)[2, 8]


def test_the_import_dialog_offers_the_scale():
    gm = Gm()
    gm.drop(source(Path(), uvtt(), "tomb.dd2vtt"))
    assert "usually have 5 ft squares" in gm.words
    gm.press("1.5 m (5 ft)")
    assert "usually have 5 ft squares" not in gm.words
    gm.key("Enter")
    assert gm.window.screen.context.map.square == 1.5
