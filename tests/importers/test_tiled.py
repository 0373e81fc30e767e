import base64
import gzip
import io
import struct
import zlib

import pytest
import zstandard
from PIL import Image

from game.disk.errors import FileError
from game.importers import import_file
from tests.importers.sources import convert, map_of, source, tiled

RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)
WALLS = [0, 2, 0, 0, 0, 0x80000002]
PACKED = struct.pack("<6I", *WALLS)
LAYERS = [{"name": "Floor", "data": [1] * 6}, {"name": "Walls", "data": WALLS}]


@pytest.fixture
def folder(tmp_path):
    """With two tiles: red, and blue with a white top right corner."""
    sheet = Image.new("RGB", (11, 6))
    sheet.paste(RED, (1, 1, 5, 5))
    sheet.paste(BLUE, (6, 1, 10, 5))
    sheet.paste(WHITE, (8, 1, 10, 3))
    sheet.save(tmp_path / "tiles.png")
    return tmp_path


def colour(found, x, y):
    image = Image.open(io.BytesIO(found.picture.data)).convert("RGB")
    return image.getpixel((int(x * image.width / found.width), int(y * image.height / found.height)))


def tmx(data, trans=""):
    return f"""<?xml version="1.0" encoding="UTF-8"?>
    <map orientation="orthogonal" width="3" height="2" tilewidth="4" tileheight="4">
      <tileset firstgid="1" tilewidth="4" tileheight="4" margin="1" spacing="1">
        <image source="tiles.png" {trans}/>
      </tileset>
      <layer name="Floor" width="3" height="2"><data encoding="csv">1,1,1,\n1,1,1</data></layer>
      <group name="Walls"><layer name="North" width="3" height="2">{data}</layer></group>
    </map>"""


def encoded(compression, packed):
    return f'<data encoding="base64" compression="{compression}">\n {base64.b64encode(packed).decode()}\n</data>'


@pytest.mark.parametrize(
    "data",
    [
        encoded("", PACKED),
        encoded("zlib", zlib.compress(PACKED)),
        encoded("gzip", gzip.compress(PACKED)),
        encoded("zstd", zstandard.compress(PACKED)),
        encoded("zstd", zstandard.ZstdCompressor(write_content_size=False).compress(PACKED)),
        "<data>" + "".join(f'<tile gid="{gid}"/>' for gid in WALLS) + "</data>",
    ],
    ids=["bare", "zlib", "gzip", "zstd", "zstd of no stated size", "xml"],
)
def test_every_encoding(folder, data):
    found = map_of(folder, tmx(data))
    assert found.rows == (".#.", "..#")
    assert [colour(found, x, 0.25) for x in (0.5, 1.25, 1.75)] == [RED, BLUE, WHITE]


@pytest.mark.parametrize("name, pack", [("zlib", zlib.compress), ("zstd", zstandard.compress)])
def test_a_layer_that_unpacks_to_too_much_is_refused(folder, name, pack):
    with pytest.raises(FileError, match="Walls/North"):
        map_of(folder, tmx(encoded(name, pack(bytes(100_000)))))


@pytest.mark.parametrize("key, value", [("type", "tiles"), ("compression", "lzma")])
def test_a_layer_that_cannot_be_understood_is_refused_by_name(folder, key, value):
    with pytest.raises(FileError, match=f'the layer "Walls" .* "{value}"'):
        map_of(folder, tiled([{"name": "Walls", "data": WALLS, key: value}]))


def test_the_colour_key_is_see_through(folder):
    assert colour(map_of(folder, tmx(encoded("", PACKED), 'trans="ffffff"')), 1.75, 0.25) == RED


@pytest.mark.parametrize(
    "bits, corner", [(8, (0.25, 0.25)), (4, (0.75, 0.75)), (2, (0.25, 0.75)), (10, (0.75, 0.75)), (6, (0.25, 0.25))]
)
def test_flips(folder, bits, corner):
    assert colour(map_of(folder, tiled([{"data": [bits << 28 | 2]}], (1, 1))), *corner) == WHITE


def test_the_guess_can_be_corrected(folder):
    assert convert(folder, tiled(LAYERS))[1].layers == (("Floor", False), ("Walls", True))
    assert map_of(folder, tiled(LAYERS), []).rows == ("...", "...")
    assert map_of(folder, tiled(LAYERS), ["floor"]).rows == ("###", "###")
    with pytest.raises(FileError, match='nearest known is "Walls"'):
        map_of(folder, tiled(LAYERS), ["Wals"])


def test_marked_tiles_and_the_void_round_a_floor_block(folder):
    content = tiled([{"name": "Ground", "data": [1, 1, 2, 0, 1, 1]}])
    content["tilesets"][0]["tiles"] = [{"id": 1, "properties": [{"name": "collides", "value": True}]}]
    assert map_of(folder, content).rows == ("..#", "#..")


def test_an_infinite_map_takes_its_bounds_from_every_chunk(folder):
    chunks = [{"x": x, "y": -2, "width": 2, "height": 2, "data": [0, 0, 1, 0]} for x in (-4, 0)]
    found = map_of(folder, tiled([{"name": "wall", "chunks": chunks, "offsetx": 1.5}], infinite=True))
    assert found.rows == ("#...#",) and colour(found, 4.1, 0.5) == RED


def test_objects(folder):
    shapes = [
        {"x": 0, "y": 0, "width": 8, "height": 4},
        {"x": 8, "y": 4, "polyline": [{"x": 0, "y": 0}, {"x": 0, "y": 4}]},
        {"x": 9, "y": 1, "point": True, "name": "Trap"},
        {"x": 0, "y": 8, "width": 4, "height": 4, "gid": 2},
    ]
    found = map_of(folder, tiled([LAYERS[0], {"type": "objectgroup", "name": "Obstacles", "objects": shapes}]))
    assert (found.rows, found.walls, found.notes) == (("##.", "#.."), ((2, 1, 2, 2),), (((2, 0), "Trap"),))
    assert colour(found, 0.25, 1.75) == BLUE


@pytest.mark.parametrize(
    "more, missing", [({}, "tiles.png"), ({"tilesets": [{"firstgid": 1, "source": "a.tsx"}]}, "a.tsx")]
)
def test_missing_art_is_a_warning(tmp_path, more, missing):
    scenario, imported = convert(tmp_path, tiled(LAYERS, **more))
    assert scenario.start.board.map.rows == (".#.", "..#") and not imported.pictures
    assert any(missing in note for note in imported.notes)


def test_a_tileset_names_its_picture_from_its_own_folder(folder):
    (folder / "sets").mkdir()
    (folder / "sets" / "a.tsx").write_text(
        '<tileset tilewidth="4" tileheight="4" margin="1" spacing="1"><image source="../tiles.png"/></tileset>'
    )
    found = map_of(folder, tiled([{"data": [6]}], (1, 1), tilesets=[{"firstgid": 5, "source": "sets/a.tsx"}]))
    assert colour(found, 0.25, 0.75) == BLUE


@pytest.mark.parametrize("way", ["dots", "absolute", "link", "tileset"])
def test_art_outside_the_folder_needs_the_gms_word(folder, way):
    (inner := folder / "maps").mkdir()
    (inner / "link.png").symlink_to(folder / "tiles.png")
    (folder / "a.tsx").write_text('<tileset tilewidth="4" tileheight="4"><image source="tiles.png"/></tileset>')
    content = tiled(LAYERS)
    if way == "tileset":
        content["tilesets"] = [{"firstgid": 1, "source": "../a.tsx"}]
    else:
        names = {"dots": "../tiles.png", "absolute": str(folder / "tiles.png"), "link": "link.png"}
        content["tilesets"][0]["image"] = names[way]
    path = source(inner, content)
    unasked = import_file(path)
    assert not unasked.pictures
    assert unasked.outside == (str(folder.resolve() / "tiles.png"),)
    assert import_file(path, outside=True).pictures


def test_a_terrain_or_single_tiles_can_block(folder):
    content = tiled([{"name": "Ground", "data": [1, 2, 1, 1, 1, 2]}])
    brick = {"colors": [{"name": "Brick"}], "wangtiles": [{"tileid": 1, "wangid": [0, 1, 0, 0, 0, 0, 0, 0]}]}
    content["tilesets"][0]["wangsets"] = [brick]
    assert any("Nothing blocks" in note for note in convert(folder, content)[1].notes)
    assert map_of(folder, content, ["brick terrain"]).rows == (".#.", "..#")
    assert map_of(folder, content, ["tiles 0, 5-9"]).rows == ("#.#", "##.")
