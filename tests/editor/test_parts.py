"""Edits to a part of something: half a door, one of a crowd, a selection that runs through either."""

from pathlib import Path

import pytest

from game.board.base import Base
from game.board.map import Door, Wall
from game.scenario.reader import parse_scenario
from game.ui.editor.drafts import clips
from game.ui.editor.drafts.contents import parse_contents
from game.ui.editor.drafts.map_edits import build_walls, read_draft_map
from tests.editor.gm import Gm
from tests.export.kit import field

GATE = field(
    8,
    6,
    """
walls = [[4, 0, 4, 6]]
doors = [{ at = [4, 2, 4, 4], kind = "iron" }]
notes = [{ at = [0, 5], text = "A pit." }, { at = [0, 5], text = "A ladder." }]

[[sides]]
name = "Red"
fell = "Guard 3"
deploy = [0, 0, 2, 2]

[[figures]]
name = "Ada"
side = "Red"
like = "lancer"
at = [0, 0]

[[figures]]
name = "Guard"
side = "Blue"
like = "levy"
at = [6, 2]
count = 4
""",
)


@pytest.fixture
def gm():
    (path := Path("gate.toml")).write_text(GATE)
    gm = Gm(path)
    gm.rest()
    return gm


def start(gm):
    return parse_scenario(gm.context.draft.text, Path("gate.toml")).start


def squares(gm):
    return {name: figure.base.corner for name, figure in start(gm).figures.items()}


def test_locking_half_of_an_iron_double_door_locks_all_of_it_and_leaves_it_iron(gm):
    gm.key("3")
    gm.press("Locked")
    gm.click((4.0, 2.5))
    assert gm.context.map.doors == (Door(Wall(4, 2, 4, 4), "locked", "iron"),)
    gm.press("Reinforced")
    gm.click((4.0, 3.5))
    assert gm.context.map.doors == (Door(Wall(4, 2, 4, 4), "locked", "reinforced"),)


def test_a_door_drawn_partly_over_another_widens_it(gm):
    gm.keys("3 D")
    gm.drag((4.0, 3.0), (4.0, 5.0))
    assert gm.context.map.doors == (Door(Wall(4, 2, 4, 5), "shut", "iron"),)


@pytest.mark.parametrize("kind", ["walls", "windows", "none"])
def test_the_other_half_of_a_door_stays_a_door(kind):
    changed = read_draft_map(build_walls(parse_contents(GATE), [Wall(4, 2, 4, 3)], kind))
    assert changed.doors == (Door(Wall(4, 3, 4, 4), "shut", "iron"),)


def test_a_crop_a_cut_or_a_paste_through_a_door_opens_no_gap():
    gate, top = parse_contents(GATE), Base(3, 0, 2, 3)
    assert [door.wall for door in read_draft_map(clips.resize_map(gate, top)).doors] == [Wall(1, 2, 1, 3)]
    back = read_draft_map(clips.paste_clip(clips.clear_area(gate, top), clips.copy_area(gate, top), 3, 0))
    assert {door.wall for door in back.doors} == {Wall(4, 2, 4, 3), Wall(4, 3, 4, 4)}
    assert {door.kind for door in back.doors} == {"iron"}


def test_editing_a_note_keeps_a_second_on_the_same_square(gm):
    gm.keys("3 N")
    gm.click((0, 5))
    gm.fill_in(" Broken.", "Ctrl+S")
    assert [note.text for note in gm.context.map.notes] == ["A pit.\n\nA ladder. Broken."]


def test_removing_one_of_a_crowd_leaves_the_others_their_names_and_squares(gm):
    before = squares(gm)
    gm.key("5")
    gm.click(before.pop("Guard 2"))
    gm.key("Delete")
    assert squares(gm) == before
    assert start(gm).terms.sides["Red"].fell == "Guard 3"
    assert "Removed Guard 2." in gm.window.news


def test_dragging_one_of_a_crowd_moves_only_that_one(gm):
    before = squares(gm)
    gm.key("5")
    gm.drag(before["Guard 2"], (1, 4))
    assert squares(gm) == before | {"Guard 2": (1, 4)}


def test_a_change_is_to_one_of_a_crowd_unless_all_are_asked_for(gm):
    before = squares(gm)
    gm.key("5")
    gm.click(before["Guard 3"])
    gm.key("F2")
    gm.fill_in("Captain")
    gm.press("In hiding")
    before["Captain"] = before.pop("Guard 3")
    assert squares(gm) == before
    assert [name for name, one in start(gm).figures.items() if one.hidden] == ["Captain"]
    assert start(gm).terms.sides["Red"].fell == "Captain"
    gm.keys("Ctrl+Z Ctrl+Z")
    gm.rest()
    gm.click(before["Guard 1"])
    gm.press("Change all 4")
    gm.press("In hiding")
    assert sum(one.hidden for one in start(gm).figures.values()) == 4


def test_one_of_a_crowd_that_is_cut_and_pasted_is_still_to_be_felled(gm):
    before = squares(gm)
    gm.key("4")
    gm.click(before["Guard 3"])
    gm.key("Ctrl+X")
    assert "Red loses its enemy to fell" in gm.window.news
    gm.key("Ctrl+V")
    gm.click((1, 4))
    assert squares(gm) == before | {"Guard 3": (1, 4)}
    assert start(gm).terms.sides["Red"].fell == "Guard 3"


def test_mirroring_the_map_mirrors_each_of_a_crowd_and_the_zones(gm):
    before = squares(gm)
    gm.keys("Ctrl+A M")
    guards = {name: (7 - x, y) for name, (x, y) in before.items() if name.startswith("Guard")}
    assert squares(gm) == guards | {"Ada": (6, 0), "Ada's horse": (6, 0)}
    assert start(gm).terms.sides["Red"].deploy == Base(6, 0, 2, 2)


def test_a_selection_through_a_horse_leaves_it_where_it_is(gm):
    before = squares(gm)
    gm.key("4")
    gm.drag((0, 0), (0, 1))
    gm.key("M")
    assert squares(gm) == before


def test_a_crop_asks_before_it_removes_figures(gm):
    gm.key("4")
    gm.drag((0, 0), (3, 5))
    gm.press("Crop the map")
    assert "Remove 4 figures?" in gm.words
    gm.key("Esc")
    assert not gm.context.draft.is_unsaved
    gm.press("Crop the map")
    gm.key("Enter")
    assert (gm.context.map.width, list(squares(gm))) == (4, ["Ada", "Ada's horse"])


def test_a_paste_asks_before_it_covers_a_figure(gm):
    gm.key("4")
    gm.click((2, 4))
    gm.keys("Ctrl+C Ctrl+V")
    gm.click((6, 2))
    assert "Pasting here removes Guard 1." in gm.words


def test_clearing_asks_about_figures_that_are_out_of_view(gm):
    gm.keys("Ctrl+A + + + + + + Delete")
    assert "Remove 5 figures?" in gm.words


def test_a_resize_asks_before_it_removes_a_figure_that_would_hang_over_the_edge(gm):
    gm.key("1")
    gm.press("Resize")
    gm.fill_in("8 x 6 -1 0")
    assert "Resizing the map removes Ada." in gm.words
    gm.key("Esc")
    assert not gm.context.draft.is_unsaved
