"""The tilesets, templates and pictures that a Tiled map names, inside its folder and outside."""

import base64
import json

import pytest

from game.importers import import_file
from tests.importers.sources import source, tiled
from tests.importers.tiled_maps import BLUE, GREEN, colours, layer, marked, objects, read, save_strip, tileset, tmx

SECRET = "swordfish"


@pytest.fixture
def maps(tmp_path):
    """The map's folder. Beside it is a folder with a tileset whose second tile is solid."""
    (tmp_path / "maps").mkdir()
    (tmp_path / "sets").mkdir()
    save_strip(tmp_path / "sets")
    (tmp_path / "sets" / "keep.tsx").write_text(tileset(f'<tile id="1">{marked()}</tile>'))
    return tmp_path / "maps"


def using(name):
    return tmx(f'<tileset firstgid="1" source="{name}"/>', layer("Art", [[1, 2, 1]]), size=(3, 1))


def instance(name, attributes='x="8" y="8"', inside=""):
    return f'<object template="{name}" {attributes}>{inside}</object>'


def test_walls_are_read_from_outside_but_the_picture_waits_for_consent(maps):
    found, _ = read(maps, using("../sets/keep.tsx"))
    assert found.rows == (".#.",) and not found.picture
    assert import_file(maps / "source").outside == (str((maps.parent / "sets" / "strip.png").resolve()),)
    assert import_file(maps / "source", outside=True).pictures


def test_a_picture_embedded_in_an_outside_tileset_waits_for_consent(maps):
    data = base64.b64encode((maps.parent / "sets" / "strip.png").read_bytes()).decode()
    held = maps.parent / "held.tsx"
    held.write_text(f'<tileset tilewidth="8" tileheight="8"><image><data>{data}</data></image></tileset>')
    unasked = import_file(source(maps, using("../held.tsx")))
    assert not unasked.pictures and unasked.outside == (str(held.resolve()),)
    assert import_file(maps / "source", outside=True).pictures


def test_a_picture_of_the_same_name_beside_the_map_stands_in(maps):
    save_strip(maps)
    found, notes = read(maps, using("../sets/keep.tsx"))
    assert colours(found, (1.5, 0.5)) == [GREEN] and "the file of that name beside the map is used" in notes


@pytest.mark.parametrize(
    "name, content",
    [
        ("a.xml", f"<{SECRET}/>"),
        ("a.json", json.dumps({"image": SECRET, "object": {"name": SECRET}, "terrains": [{"name": SECRET}]})),
        ("a.json", json.dumps({"type": "map", "tilewidth": 8, "tileheight": 8, "image": SECRET})),
        ("a.tsx", f'<tileset tilewidth="{SECRET}"/>'),
        ("a.tx", f'<template><object width="{SECRET}"/></template>'),
        ("a.txt", f'<template><object name="{SECRET}"/></template>'),
        ("a.json", f'{{"password": {SECRET}}}'),
        ("a.json", "[" * 5000),
    ],
    ids=range(8),
)
def test_nothing_of_any_other_outside_file_is_repeated(maps, name, content):
    (maps.parent / name).write_text(content)
    for text in using(f"../{name}"), tmx(objects("Walls", instance(f"../{name}"))):
        imported = import_file(source(maps, text), outside=True)
        assert SECRET not in repr(imported)
        assert any(f'"../{name}" is left out' in note and "cannot be read as" in note for note in imported.notes)


def test_the_fault_in_a_tileset_inside_the_folder_is_named(maps):
    (maps / "a.tsx").write_text('<tileset tilewidth="wide"/>')
    assert 'any walls that it marks: tilewidth: "wide" stands where' in read(maps, using("a.tsx"))[1]


@pytest.mark.parametrize(
    "name, content",
    [
        ("../sets/block.tx", '<template><object name="plinth" width="16" height="8"/></template>'),
        ("block.tj", '{"type": "template", "object": {"name": "plinth", "width": 16, "height": 8}}'),
    ],
    ids=["xml", "json"],
)
def test_an_object_takes_from_its_template_what_it_does_not_state(maps, name, content):
    (maps / name).write_text(content)
    found, _ = read(maps, tmx(objects("Walls", instance(name), instance(name, 'x="0" y="0" width="8" name="step"'))))
    assert (found.rows, set(found.notes)) == (("#..", ".##", "..."), {((2, 1), "plinth"), ((0, 0), "step")})
    in_json = tiled([{"type": "objectgroup", "name": "Walls", "objects": [{"template": name, "x": 4, "y": 0}]}], (6, 2))
    assert read(maps, in_json)[0].rows == (".####.",) * 2


def test_an_objects_properties_replace_its_templates(maps):
    (maps / "a.tx").write_text(f'<template><object width="8" height="8">{marked()}</object></template>')
    things = instance("a.tx"), instance("a.tx", 'x="0" y="0"', marked("false"))
    assert read(maps, tmx(objects("Things", *things)))[0].rows == ("...", ".#.", "...")


def test_a_template_numbers_its_tile_by_its_own_tileset(maps):
    save_strip(maps)
    (maps / "own.tsx").write_text(tileset(f'<tile id="2">{marked()}</tile>'))
    (maps / "parts").mkdir()
    template = '<template><tileset firstgid="5" source="../own.tsx"/><object gid="7" width="8" height="8"/></template>'
    (maps / "parts" / "a.tx").write_text(template)
    things = instance("parts/a.tx"), instance("parts/a.tx", 'x="0" y="16" gid="2"')
    found, _ = read(maps, tmx(tileset(), objects("Things", *things)))
    assert colours(found, (1.25, 0.75), (0.5, 1.5)) == [BLUE, GREEN] and found.rows == (".#.", "...", "...")


def test_an_object_whose_template_is_missing_is_listed_with_its_place(maps):
    notes = read(maps, tmx(objects("Walls", instance("gone.tx"))))[1]
    assert '"gone.tx" is left out' in notes and "without their templates: 1, at [1, 1]." in notes
