"""The picture of a Tiled map. Each expected colour is worked out from Tiled's format reference."""

import base64

import pytest
from PIL import Image

from tests.importers.tiled_maps import (
    BLUE,
    CLEAR,
    DIAGONAL,
    GREEN,
    RED,
    WHITE,
    box,
    colours,
    layer,
    objects,
    read,
    save_strip,
    tileset,
    tmx,
)

MIDDLE = [[0, 0, 0], [0, 3, 0], [0, 0, 0]]


@pytest.fixture
def folder(tmp_path):
    save_strip(tmp_path)
    save_strip(tmp_path, 16, "large.png")
    return tmp_path


def collection(*parts, attributes=""):
    """A tileset whose tiles are these parts of the strip."""
    tiles = (f'<tile id="{n}" {part}><image source="strip.png"/></tile>' for n, part in enumerate(parts))
    return f'<tileset firstgid="1" tilewidth="24" tileheight="8" {attributes}>{"".join(tiles)}</tileset>'


@pytest.mark.parametrize(
    "alignment, left, top",
    [
        ("unspecified", 2, 0),
        ("topleft", 2, 2),
        ("top", 1, 2),
        ("topright", 0, 2),
        ("left", 2, 1),
        ("center", 1, 1),
        ("right", 0, 1),
        ("bottomleft", 2, 0),
        ("bottom", 1, 0),
        ("bottomright", 0, 0),
    ],
)
def test_an_object_is_drawn_and_blocks_where_its_alignment_says(folder, alignment, left, top):
    thing = objects("Walls", box(16, 16, 16, 16, 'gid="3"'))
    found, _ = read(folder, tmx(tileset(attributes=f'objectalignment="{alignment}"'), thing, size=(4, 4)))
    assert colours(found, (left + 0.1, top + 1.9), (left + 1.9, top + 0.1)) == [BLUE, WHITE]
    solid = {(x, y) for y, row in enumerate(found.rows) for x, symbol in enumerate(row) if symbol == "#"}
    assert solid == {(left + dx, top + dy) for dx in (0, 1) for dy in (0, 1)}


def test_an_object_turns_clockwise_about_its_anchor(folder):
    found, _ = read(folder, tmx(tileset(), objects("Props", box(8, 8, 16, 8, 'gid="3" rotation="90"'))))
    assert colours(found, (1.2, 1.2), (1.8, 2.8), (1.5, 0.5)) == [BLUE, WHITE, CLEAR]
    # Turned by an eighth, a tile of one square stands on a corner and reaches 1.41 squares to the right.
    found, _ = read(folder, tmx(tileset(), objects("Props", box(8, 8, 8, 8, 'gid="3" rotation="45"'))))
    assert colours(found, (1.3, 1), (2.1, 1), (1.1, 0.5)) == [BLUE, WHITE, CLEAR]


def test_a_tile_may_be_a_part_of_its_picture(folder):
    parts = collection('x="8" y="0" width="8" height="8"', 'x="20" y="0" width="4" height="4"')
    found, _ = read(folder, tmx(parts, layer("Art", [[1, 2, 0]]), size=(3, 1)))
    assert colours(found, (0.1, 0.1), (1.25, 0.75), (1.25, 0.25), (2.5, 0.5)) == [GREEN, WHITE, CLEAR, CLEAR]


def test_a_large_tile_stands_on_its_cell_unless_it_is_fitted_to_the_grid(folder):
    points = (1.25, 1.75), (1.75, 1.25), (2.5, 0.5)
    found, _ = read(folder, tmx(tileset(size=16, image="large.png"), layer("Art", MIDDLE)))
    assert colours(found, *points) == [BLUE, BLUE, WHITE]
    found, _ = read(folder, tmx(tileset("", 'tilerendersize="grid"', 16, "large.png"), layer("Art", MIDDLE)))
    assert colours(found, *points) == [BLUE, WHITE, CLEAR]


@pytest.mark.parametrize("mode, above", [("stretch", GREEN), ("preserve-aspect-fit", CLEAR)])
def test_the_fill_mode(folder, mode, above):
    whole_strip = collection("", attributes=f'tilerendersize="grid" fillmode="{mode}"')
    found, _ = read(folder, tmx(whole_strip, layer("Art", [[1]]), size=(1, 1)))
    assert colours(found, (0.1, 0.5), (0.5, 0.5), (0.5, 0.1)) == [RED, GREEN, above]


def test_an_oblong_tile_flipped_diagonally_keeps_its_bottom_left_corner(folder):
    found, _ = read(folder, tmx(collection(""), layer("Art", [[0, 0], [0, 0], [DIAGONAL | 1, 0]]), size=(2, 3)))
    assert colours(found, (0.5, 0.5), (0.5, 1.5), (0.75, 2.25), (1.5, 2.5)) == [RED, GREEN, BLUE, CLEAR]


def test_a_tilesets_offset_grows_with_the_object(folder):
    shifted = tileset('<tileoffset x="4" y="0"/>')
    found, _ = read(folder, tmx(shifted, objects("Props", box(0, 16, 16, 16, 'gid="1"'))))
    assert colours(found, (0.9, 1), (1.1, 1), (2.9, 1)) == [CLEAR, RED, RED]


@pytest.mark.parametrize(
    "repeat, expected",
    [
        ("", [CLEAR] * 3),
        ('repeatx="1"', [BLUE, CLEAR, CLEAR]),
        ('repeaty="1"', [CLEAR, RED, CLEAR]),
        ('repeatx="1" repeaty="1"', [BLUE, RED, RED]),
    ],
)
def test_an_image_layer_repeats_both_ways_from_its_offset(folder, repeat, expected):
    image = f'<imagelayer offsetx="8" offsety="8" {repeat}><image source="strip.png"/></imagelayer>'
    found, _ = read(folder, tmx(image, size=(5, 3)))
    assert colours(found, (1.5, 1.5), (0.25, 1.75), (1.5, 0.5), (4.5, 2.5)) == [RED, *expected]


def test_tints_and_opacities_multiply_through_groups(folder):
    art = layer("Art", [[3]], 'tintcolor="#80ff8000"')
    group = f'<group tintcolor="#33ffff" opacity="0.5">{art}</group>'
    found, _ = read(folder, tmx(tileset(), group, size=(1, 1)))
    assert colours(found, (0.75, 0.25)) == [(0x33, 0x80, 0, 0x40)]


def test_an_object_has_its_own_opacity_and_may_be_hidden(folder):
    things = objects("Props", box(0, 8, 8, 8, 'gid="1" opacity="0.2"'), box(8, 8, 8, 8, 'gid="1" visible="0"'))
    assert colours(read(folder, tmx(tileset(), things))[0], (0.5, 0.5), (1.5, 0.5)) == [(255, 0, 0, 51), CLEAR]


@pytest.mark.parametrize("mode, expected", [("add", (255, 255, 0, 255)), ("multiply", (0, 0, 0, 255))])
def test_blend_modes(folder, mode, expected):
    layers = layer("Below", [[1, 0]]), layer("Above", [[2, 2]], f'mode="{mode}"')
    assert colours(read(folder, tmx(tileset(), *layers, size=(2, 1)))[0], (0.5, 0.5), (1.5, 0.5)) == [expected, GREEN]


@pytest.mark.parametrize(
    "order, on_top", [("right-down", WHITE), ("left-down", BLUE), ("right-up", GREEN), ("left-up", RED)]
)
def test_the_render_order_decides_which_tile_is_on_top(folder, order, on_top):
    """Four tiles of 2 x 2 squares all cover the square at 1, 1."""
    sheet = Image.new("RGBA", (64, 16))
    for place, colour in enumerate((RED, GREEN, BLUE, WHITE)):
        sheet.paste(colour, (16 * place, 0, 16 * place + 16, 16))
    sheet.save(folder / "four.png")
    parts = tileset(size=16, image="four.png"), layer("Art", [[0, 0], [1, 2], [3, 4]])
    found, _ = read(folder, tmx(*parts, size=(2, 3), attributes=f'renderorder="{order}"'))
    assert colours(found, (1.5, 1.5)) == [on_top]


@pytest.mark.parametrize("order, on_top", [("topdown", RED), ("index", GREEN)])
def test_the_draw_order_decides_which_object_is_on_top(folder, order, on_top):
    things = objects(
        "Props", box(0, 12, 8, 8, 'gid="1"'), box(0, 8, 8, 8, 'gid="2"'), attributes=f'draworder="{order}"'
    )
    assert colours(read(folder, tmx(tileset(), things))[0], (0.5, 0.75)) == [on_top]


def test_an_animated_tile_shows_its_first_frame_and_is_listed(folder):
    frames = (
        '<tile id="2"><animation><frame tileid="1" duration="9"/><frame tileid="0" duration="9"/></animation></tile>'
    )
    found, notes = read(folder, tmx(tileset(frames), layer("Pond", MIDDLE)))
    assert colours(found, (1.5, 1.5)) == [GREEN]
    assert 'first frame, on the layer "Pond": 1, at [1, 1].' in notes


def test_the_background_colour_lies_under_everything(folder):
    found, _ = read(folder, tmx(tileset(), layer("Art", MIDDLE), attributes='backgroundcolor="#102030"'))
    assert colours(found, (0.5, 0.5), (1.25, 1.5)) == [(16, 32, 48, 255), BLUE]


def test_a_picture_may_be_embedded(folder):
    data = base64.b64encode((folder / "strip.png").read_bytes()).decode()
    image = f'<imagelayer><image format="png"><data encoding="base64">{data}</data></image></imagelayer>'
    assert colours(read(folder, tmx(image))[0], (1.5, 0.5)) == [GREEN]


@pytest.mark.parametrize(
    "part, note",
    [
        (f'<group name="Far" parallaxx="0.5">{layer("Sky", MIDDLE)}</group>', 'parallax scrolling: "Far/Sky".'),
        (layer("Glow", MIDDLE, 'mode="color-dodge"'), 'blend mode: "Glow".'),
        (layer("Roof", MIDDLE, 'visible="0"'), 'left out of the picture: "Roof".'),
        (layer("Odd", [[0, 0, 0], [0, 0, 9], [0, 0, 0]]), 'without their picture, on the layer "Odd": 1, at [2, 1].'),
        (
            layer("Aside", MIDDLE, 'offsetx="16"'),
            'Tiles of the layer "Aside" that lie off the map, left out: 1, at [3, 1].',
        ),
        (objects("Cast", box(90, 0, 8, 8, 'name="Guard"')), '"Cast" that lie off the map, left out: "Guard".'),
        (objects("Signs", box(8, 0, 8, 8, inside="<text>Inn</text>")), "is not in the picture: 1, at [1, 0]."),
    ],
    ids=["parallax", "blend", "hidden", "no picture", "tiles off the map", "object off the map", "text"],
)
def test_what_the_picture_cannot_show_is_listed_with_its_place(folder, part, note):
    assert note in read(folder, tmx(tileset(), layer("Floor", [[1] * 3] * 3), part))[1]
