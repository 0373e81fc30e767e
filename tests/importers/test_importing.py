"""What holds for every format: recognising it, refusing it, and writing the result."""

import json
import random
from contextlib import suppress
from copy import deepcopy

import pytest
from typer.testing import CliRunner

from game.cli.commands import app
from game.disk.errors import FileError
from game.importers import import_file
from game.scenario.reader import load_scenario, parse_scenario
from tests.importers.sources import CREATURES, DONJON, WATABOU, convert, picture, source, tiled, uvtt

VTT = uvtt([[(1, 1), (4, 3), (1, 4)]], [[(1, 4), (1, 1)]], lights=[{"position": {"x": 2, "y": 2}, "range": 2}])
SHAPES = {"type": "objectgroup", "name": "wall", "objects": [{"name": "A", "x": 1, "y": 1, "width": 5, "height": 5}]}
TILED = tiled([{"name": "Walls", "data": [1, 0, 0, 0, 0, 0]}, SHAPES])


@pytest.mark.parametrize(
    "kind, name, pixels, squares, is_guess",
    [
        ("PNG", "cave 12x8.dd2vtt", (120, 80), (12, 8), False),
        ("PNG", "cave 140ppi.png", (1400, 700), (10, 5), False),
        ("PNG", "Cave_50_DPI_night.png", (700, 350), (14, 7), False),
        ("PNG", "cave (100px).png", (1400, 700), (14, 7), False),
        ("PNG", "cave [18].png", (900, 600), (18, 12), False),
        ("PNG", "cave[2].png", (900, 600), (9, 6), True),
        ("PNG", "cave 700px.png", (700, 350), (10, 5), True),
        ("PNG", "cave 30x30.png", (700, 350), (10, 5), True),
        ("JPEG", "a", (4096, 512), (16, 2), True),
        ("WEBP", "b", (93, 31), (30, 10), True),
    ],
)
def test_a_plain_picture(tmp_path, kind, name, pixels, squares, is_guess):
    scenario, imported = convert(tmp_path, picture(pixels, kind=kind), name=name)
    found = scenario.start.board.map
    assert (found.width, found.height) == squares and found.picture.size == pixels
    assert ("a guess" in imported.notes[0]) == is_guess


def test_creatures_of_any_size_land_on_a_blank_map(tmp_path):
    figures = convert(tmp_path, CREATURES)[0].start.figures.values()
    assert [figure.name for figure in figures] == ["Imp", "Giant", "Ogre"]


@pytest.mark.parametrize(
    "content, cause",
    [
        ("", "empty"),
        ("Dear diary", "not a format"),
        (b"\x00\x01\x02\x00\x00", "not a format"),
        ("[" * 1_000_000, "damaged"),
        (json.dumps(VTT)[:-20], "cut short"),
        (picture((64, 64))[:-40], "cut short"),
        ("<map><layer>", "cut short"),
        ("<svg/>", "not a Tiled map"),
        ('<!DOCTYPE map [<!ENTITY a "b">]><map/>', "entities"),
        (VTT | {"image": "AAAA"}, "not a PNG"),
        (uvtt(size=(513, 4)), "512 x 512"),
        ({"rects": [{"x": 0, "y": 0, "w": 10**8, "h": 10**8}]}, "512 x 512"),
        ("F\t" * 600, "512 x 512"),
        (TILED | {"orientation": "isometric"}, "orthogonal"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_bad_input_is_refused_by_name(tmp_path, content, cause):
    with pytest.raises(FileError, match=f"source: .*{cause}"):
        import_file(source(tmp_path, content))


def places(value):
    for key, part in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(part, dict | list):
            yield from places(part)


@pytest.mark.parametrize("whole", [VTT, TILED, WATABOU, DONJON], ids=["uvtt", "tiled", "watabou", "donjon"])
def test_a_damaged_file_is_refused_or_gives_a_valid_scenario(tmp_path, whole):
    dice = random.Random(1)
    for _ in range(80):
        content = deepcopy(whole)
        holder, key = dice.choice(list(places(content)))
        holder[key] = dice.choice([None, -7, 0, 1e8, 1e300, float("nan"), "\ud800\x1b", "", [], {}, [[]], True])
        imported = None
        with suppress(FileError):
            imported = import_file(source(tmp_path, content))
        if imported:
            parse_scenario(imported.text, tmp_path / "map.toml")


def test_writing_replaces_no_scenario_unasked_and_no_picture_at_all(tmp_path):
    imported, out = import_file(source(tmp_path, picture())), tmp_path / "map.toml"
    out.write_text("mine")
    (tmp_path / "map.png").write_text("mine too")
    with pytest.raises(FileError, match="already"):
        imported.write(out)
    assert out.read_text() == "mine"
    assert imported.write(out, overwrite=True) == imported.write(out, overwrite=True) == [out, tmp_path / "map-2.png"]
    assert (tmp_path / "map.png").read_text() == "mine too"
    assert load_scenario(out).start.board.map.picture.data == picture()


def test_the_command(tmp_path):
    path, out = source(tmp_path, TILED), tmp_path / "map.toml"

    def run(*more):
        return CliRunner().invoke(app, ["import", str(path), "-o", *map(str, more)])

    assert "by a guess" in run(out).output
    assert "--force" in str(run(out).exception)
    assert "source itself" in str(run(path, "--force").exception)
    told = json.loads(run(out, "--force", "--block", "none", "--json").output)
    assert told["written"] == [str(out)] and not any(layer["blocks"] for layer in told["layers"])
    assert load_scenario(out).start.board.map.rows == ("...", "...")


def retyped(value):
    """With its keys in capitals and spaced out, and its numbers as text."""
    if isinstance(value, dict):
        return {f" {key.upper()} ": retyped(part) for key, part in value.items()}
    if isinstance(value, list):
        return list(map(retyped, value))
    return str(value) if type(value) in (int, float) else value


@pytest.mark.parametrize("whole", [VTT, TILED, WATABOU, DONJON, CREATURES], ids=range(5))
def test_letter_case_spaces_and_numbers_as_text_make_no_difference(tmp_path, whole):
    clean = import_file(source(tmp_path, whole)).text
    assert import_file(source(tmp_path, json.dumps(retyped(whole)).encode("utf-16"))).text == clean


def test_every_fault_is_placed(tmp_path):
    content = VTT | {"portals": [{"closed": "ajar"}], "lights": [{"position": {"x": 1, "y": "two"}}]}
    with pytest.raises(FileError) as refusal:
        import_file(source(tmp_path, content))
    places = [fault.split(": ")[1] for fault in refusal.value.every_fault]
    assert places == ["portals[0]", "portals[0].closed", "lights[0].position.y"]


def test_a_dungeon_from_a_spreadsheet(tmp_path):
    assert convert(tmp_path, '"f"\t""\r\n\r\n F \tf\r\n')[0].start.board.map.rows == (".#", "..")
    with pytest.raises(FileError, match='line 1, column 1: "Crypt"'):
        convert(tmp_path, "Crypt\nF\tF\n")
