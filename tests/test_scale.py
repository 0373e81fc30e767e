"""`[map] square` in files, saves, the rules that all rulesets share, commands, imports and exports."""

import json
from pathlib import Path

import pytest
from pypdf import PdfReader

from game.board.base import Base
from game.disk.errors import FileError
from game.files import saves
from game.importers import import_file
from game.rules.common.pushing import push, where_item_lands
from game.rules.common.waking import unaware_in_earshot
from game.scenario.reader import load_scenario, parse_scenario
from game.table.ground import ground_of
from tests.export.kit import ADA, boxes, export, field, goblin
from tests.importers.sources import picture, source, uvtt
from tests.table import Fight, figure, scenario
from tests.test_commands import run  # noqa: F401

LIGHTS = 'light = "dark"\nlights = [{ at = [1, 1], radius = 6 }, { at = [3, 1], radius = 7 }]'


def square_of(text):
    return parse_scenario(text, Path("field.toml")).start.board.square


@pytest.mark.parametrize(
    "typed, metres",
    [
        *((typed, 1.5) for typed in ("1.5", "1.50", '"1,5"', '"1.5 m"', '"1,5m"', '"5 ft"', '"5 Feet"', '"5\'"')),
        *((typed, 1) for typed in ("1", "1.0", '"1 metre"')),
        *((typed, 2) for typed in ("2", "2.0", '" 2 M "')),
    ],
)
def test_the_size_is_read_as_people_type_it(typed, metres):
    assert repr(square_of(field(3, 3, f"square = {typed}"))) == repr(metres)


@pytest.mark.parametrize("typed", ["5", "0", "-1", "3", "1.25", "true", "nan", "[1]", '"10 ft"', '"2 ft"', '""'])
def test_any_other_size_is_refused_with_those_that_are_allowed(typed):
    with pytest.raises(FileError, match=r"line 4.*square.*should be 1, 1\.5 or 2.*for 5 ft squares, use 1\.5"):
        square_of(field(3, 3, f"square = {typed}"))


@pytest.mark.parametrize("typed, hint", [("1,5", "with a point"), ("5 ft", "quotation"), ("1.5 m", "quotation")])
def test_a_size_that_is_not_toml_is_explained(typed, hint):
    with pytest.raises(FileError, match=f"line 4.*{hint}"):
        square_of(field(3, 3, f"square = {typed}"))


def test_a_save_and_a_sides_ground_under_fog_hold_the_scale():
    fight = Fight(figure("Ada", 0, 0), figure("Grub", 19, 11), map={"square": "5 ft"}, fog=True)
    assert ground_of(fight.state, ["Ada"]).map.square == 1.5
    assert saves.decode(saves.encode(fight.battle), Path("saved")).state.board.square == 1.5


@pytest.mark.parametrize("square, squares", [(1, 5), (1.5, 4), (2, 3)])
def test_five_metres_of_push_or_flight_round_up_to_whole_squares(square, squares):
    state = Fight(figure("Ada", 0, 0), figure("Grub", 1, 0), map={"square": square}).state
    for event in push(state, state.figures["Grub"], Base(0, 0), 5, over_edges=False):
        event.apply(state)
    assert state.figures["Grub"].base.x == 1 + squares
    assert where_item_lands(state.board, (0, 5), (1, 0), 5) == (squares, 5)


@pytest.mark.parametrize("square, squares", [(1, 20), (1.5, 13), (2, 10)])
def test_earshot_is_twenty_metres(square, squares):
    sleepers = (figure(name, squares + n, 0, "Blue", unaware=True) for n, name in enumerate(("Near", "Far")))
    state = scenario(figure("Ada", 0, 0), *sleepers, rows=["." * 25], map={"square": square}).start
    assert [one.name for one in unaware_in_earshot(state, state.figures["Ada"])] == ["Near"]


def test_check_and_measure_give_the_scale(run):  # noqa: F811
    text = field(5, 1, "square = 1.5") + ADA + goblin("Grub", 4, 0)
    assert run("check", "ford.toml", text=text).shows("Squares 1.5 m")
    assert run("check", "ford.toml", "--json", text=text).json["square"] == 1.5
    moves = run("measure", "ford.toml", "Grub", "--json", text=text).json["moves"]
    assert json.dumps(moves) == "[[1, 0, 4.5], [2, 0, 3], [3, 0, 1.5]]"


SOURCES = {
    "Universal VTT": uvtt(),
    "One Page Dungeon": {"rects": [{"x": 0, "y": 0, "w": 3, "h": 3}]},
    "donjon TSV": "F\tF\nF\tF\n",
    "picture": picture((80, 80)),
}


@pytest.mark.parametrize("kind", SOURCES)
def test_an_import_has_two_metre_squares_unless_others_are_asked_for(run, tmp_path, kind):  # noqa: F811
    source(tmp_path, SOURCES[kind])
    notes = " ".join(run("import", "source", "-o", "plain.toml", "--json").json["notes"])
    assert load_scenario("plain.toml").start.board.square == 2
    assert ("usually have 5 ft squares" in notes) == (kind in ("Universal VTT", "One Page Dungeon"))
    notes = " ".join(run("import", "source", "-o", "fine.toml", "--square", "5ft", "--json").json["notes"])
    assert load_scenario("fine.toml").start.board.square == 1.5
    assert "5 ft" not in notes
    assert ("Each 10 ft square became one 1.5 m square." in notes) == (kind == "donjon TSV")


def test_an_import_refuses_another_size_and_writes_nothing(run, tmp_path):  # noqa: F811
    source(tmp_path, uvtt())
    assert "should be 1, 1.5 or 2" in run("import", "source", "-o", "map.toml", "--square", "5").refusal
    assert not Path("map.toml").exists()


@pytest.mark.parametrize("square, metres", [(1, 3), (1.5, 5), (2, 6)])
def test_an_imported_light_still_reaches_its_three_squares(tmp_path, square, metres):
    path = source(tmp_path, uvtt(lights=[{"position": {"x": 1.5, "y": 1.5}, "range": 3}]))
    assert f"radius = {metres} " in import_file(path, square=square).text


@pytest.mark.parametrize("square, squares", [(1, 6), (1.5, 4), (2, 3)])
def test_universal_vtt_keeps_the_scale_and_the_lights_through_a_round_trip(tmp_path, square, squares):
    path = export(field(5, 3, f"square = {square}\n{LIGHTS}"), tmp_path / "field.uvtt")
    assert json.loads(path.read_text())["lights"][0]["range"] == squares
    imported = import_file(path)
    back = load_scenario(imported.write(tmp_path / "back.toml")[0]).start.board.map
    assert (back.square, [lamp.metres for lamp in back.lamps]) == (square, [6, 7])
    assert not any("5 ft" in note for note in imported.notes)
    assert import_file(path, square=1).square == 1


@pytest.mark.parametrize("square, covered", [(1, 29), (1.5, 13), (2, 9)])
def test_a_print_states_the_scale_and_cuts_a_three_metre_template_to_it(tmp_path, square, covered):
    text = field(5, 3, f"square = {square}") + ADA + 'spells = ["fireburst"]'
    pages = PdfReader(export(text, tmp_path / "field.pdf", square=20)).pages
    assert f"3 squares of {square} m" in pages[0].extract_text()
    assert f"Each square stands for {square} m." in pages[-1].extract_text()
    assert boxes(pages[-1]).count((20, 20)) == covered
