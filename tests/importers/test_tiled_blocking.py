"""Which tiles and objects of a Tiled map block the way."""

import pytest

from game.board.map import Door, Wall
from tests.importers.sources import convert, tiled
from tests.importers.tiled_maps import ACROSS, DIAGONAL, DOWN, box, layer, marked, objects, read, tileset, tmx

MIDDLE = [[0, 0, 0], [0, 2, 0], [0, 0, 0]]
ONE_SOLID, NONE_SOLID = ("...", ".#.", "..."), ("...",) * 3


def colliding(*shapes, more=""):
    """The second tile has these collision shapes."""
    return f'<tile id="1">{more}<objectgroup>{"".join(shapes)}</objectgroup></tile>'


def test_markers_among_obstacles_are_notes_and_are_listed(tmp_path):
    things = box(16, 0, 8, 24, 'name="north"'), box(2, 2, 4, 4, 'name="orc"'), box(0, 16, 16, 8, 'type="PlayerSpawn"')
    found, notes = read(tmp_path, tmx(objects("Obstacles", *things)))
    assert (found.rows, found.walls) == (("..#",) * 3, ())
    assert set(found.notes) == {((2, 1), "north"), ((0, 0), "orc"), ((1, 2), "PlayerSpawn")}
    assert 'markers and left open, on the layer "Obstacles": 2, at [0, 0], [1, 2].' in notes


@pytest.mark.parametrize(
    "attributes, inside", [("", ""), ('name="Pillar2"', ""), ('name="orc"', marked()), ('name="a" class="Wall"', "")]
)
def test_a_small_obstacle_is_no_marker(tmp_path, attributes, inside):
    assert read(tmp_path, tmx(objects("Obstacles", box(10, 10, 4, 4, attributes, inside))))[0].rows == ONE_SOLID


NESTED = f'<properties><property name="body" type="class" propertytype="Physics">{marked()}</property></properties>'


@pytest.mark.parametrize("mark", [marked(), marked(name="isCollidable"), marked("false", "walkable"), NESTED])
def test_a_property_makes_anything_solid(tmp_path, mark):
    terrain = f'<wangcolor name="Hedge">{mark}</wangcolor><wangtile tileid="1" wangid="0,1,0,1,0,1,0,1"/>'
    for parts in (
        [objects("Things", box(8, 8, 8, 8, inside=mark), box(0, 0, 8, 8))],
        [tileset(), layer("Things", MIDDLE, inside=mark)],
        [tileset(), f'<group name="Things">{mark}{layer("Inner", MIDDLE)}</group>'],
        [tileset(f'<tile id="1">{mark}</tile>'), layer("Things", MIDDLE)],
        [tileset(f'<tile id="1">{mark}</tile>'), objects("Things", box(8, 16, 8, 8, 'gid="2"'))],
        [tileset(mark), layer("Things", MIDDLE)],
        [tileset(f"<wangsets><wangset>{terrain}</wangset></wangsets>"), layer("Things", MIDDLE)],
    ):
        assert read(tmp_path, tmx(*parts))[0].rows == ONE_SOLID, parts


@pytest.mark.parametrize(
    "more",
    [
        {"tiles": [{"id": 1, "properties": [{"name": "body", "type": "class", "value": {"solid": True}}]}]},
        {"tileproperties": {"1": {"collides": "true"}}},
        {"tiles": [{"id": 1, "objectgroup": {"objects": [{"x": 0, "y": 0, "width": 4, "height": 4}]}}]},
        {"terrains": [{"name": "Rock", "properties": {"solid": True}}], "tiles": {"1": {"terrain": [0, -1, -1, -1]}}},
    ],
    ids=["class property", "before 1.2", "collision shape", "old terrain"],
)
def test_tiles_marked_in_json(tmp_path, more):
    content = tiled([{"name": "Art", "data": [1, 2, 1, 1, 1, 1]}])
    content["tilesets"][0] |= more
    assert read(tmp_path, content)[0].rows == (".#.", "...")


def test_the_nearest_property_has_the_last_word(tmp_path):
    assert read(tmp_path, tmx(tileset(), layer("Walls", MIDDLE, inside=marked("false"))))[0].rows == NONE_SOLID
    found, notes = read(tmp_path, tmx(objects("Walls", box(8, 8, 8, 8), box(0, 0, 8, 8, inside=marked("false")))))
    assert found.rows == ONE_SOLID and 'not solid and left open, on the layer "Walls": 1, at [0, 0].' in notes
    arch = tileset(f'<tile id="1">{marked("false")}</tile>')
    assert read(tmp_path, tmx(arch, layer("Walls", [[1, 2, 1]]), size=(3, 1)))[0].rows == ("#.#",)
    assert read(tmp_path, tmx(arch, layer("Collisions", MIDDLE)))[0].rows == ONE_SOLID


def test_classes_are_offered_with_the_layers(tmp_path):
    content = tmx(objects("Things", box(8, 8, 8, 8, 'type="Wall"'), box(0, 0, 8, 8, 'class="Hedge"')))
    assert dict(convert(tmp_path, content)[1].layers).items() >= {"Wall class": True, "Hedge class": False}.items()
    assert read(tmp_path, content)[0].rows == ONE_SOLID
    assert read(tmp_path, content, ["hedge class"])[0].rows == ("#..", "...", "...")


def test_layers_of_one_name_are_told_apart(tmp_path):
    content = tmx(tileset(), layer("Art", [[1, 0]]), layer("Art", [[0, 1]], inside=marked()), size=(2, 1))
    assert [read(tmp_path, content, names)[0].rows for names in (None, ["Art (1)"], ["art"])] == [
        (".#",),
        ("#.",),
        ("##",),
    ]


def test_collision_shapes_block_unless_the_layer_or_the_gm_says_not(tmp_path):
    tiles = tileset(colliding(box(0, 0, 8, 8)))
    assert read(tmp_path, tmx(tiles, layer("Art", MIDDLE)))[0].rows == ONE_SOLID
    assert read(tmp_path, tmx(tiles, layer("Art", MIDDLE)), [])[0].rows == NONE_SOLID
    assert read(tmp_path, tmx(tiles, layer("No collision", MIDDLE)))[0].rows == NONE_SOLID
    sensor = tileset(colliding(box(0, 0, 8, 8, 'type="sensor"')))
    assert read(tmp_path, tmx(sensor, layer("Art", MIDDLE)))[0].rows == NONE_SOLID


TOP, BOTTOM, LEFT, RIGHT = Wall(1, 1, 2, 1), Wall(1, 2, 2, 2), Wall(1, 1, 1, 2), Wall(2, 1, 2, 2)


@pytest.mark.parametrize(
    "flips, side",
    [(0, TOP), (ACROSS, TOP), (DOWN, BOTTOM), (DIAGONAL, LEFT), (DIAGONAL | ACROSS, RIGHT), (DIAGONAL | DOWN, LEFT)],
)
def test_a_thin_collision_shape_is_a_wall_that_flips_with_its_tile(tmp_path, flips, side):
    art = layer("Walls", [[0, 0, 0], [0, flips | 2, 0], [0, 0, 0]])
    found, _ = read(tmp_path, tmx(tileset(colliding(box(0, 0, 8, 1))), art))
    assert (found.rows, found.walls) == (NONE_SOLID, (side,))


def test_collision_shapes_are_scaled_and_turned_with_an_object(tmp_path):
    """The tile's left half is solid. Twice the size and turned a quarter, that half is the top of 2 x 2 squares."""
    thing = objects("Props", box(8, 8, 16, 16, 'gid="2" rotation="90"'))
    assert read(tmp_path, tmx(tileset(colliding(box(0, 0, 4, 8))), thing))[0].rows == ("...", ".##", "...")


def test_a_tall_tile_blocks_where_its_shape_is(tmp_path):
    image = '<image source="missing.png" width="16" height="16"/>'
    tree = f'<tileset firstgid="1">{colliding(box(8, 0, 8, 8), more=image)}</tileset>'
    assert read(tmp_path, tmx(tree, layer("Art", [[0, 0, 0], [0, 0, 0], [2, 0, 0]])))[0].rows == ONE_SOLID


def test_large_tiles_laid_edge_to_edge_cover_all_their_squares(tmp_path):
    rows = [[0, 0, 0, 0], [1, 0, 1, 0], [0, 0, 0, 0]]
    assert read(tmp_path, tmx(tileset(size=16), layer("Walls", rows), size=(4, 3)))[0].rows == ("####", "####", "....")
    assert read(tmp_path, tmx(tileset(size=16), layer("Floor", rows), size=(4, 3)))[0].rows == ("....", "....", "####")


def test_large_tiles_that_overlap_block_their_own_squares(tmp_path):
    found, notes = read(tmp_path, tmx(tileset(size=16), layer("Walls", [[0, 0, 0], [1, 1, 0], [0, 0, 0]])))
    assert found.rows == ("...", "##.", "...") and 'stand on, on the layer "Walls": 2, at [0, 1], [1, 1].' in notes


def test_a_wall_layer_that_is_off_the_grid_is_listed(tmp_path):
    found, notes = read(tmp_path, tmx(tileset(), layer("Art", MIDDLE), layer("Walls", MIDDLE, 'offsetx="5"')))
    assert found.rows == ("...", "..#", "...") and 'nearest squares: "Walls".' in notes


@pytest.mark.parametrize(
    "shape, rows",
    [
        ("<ellipse/>", ("..#####..", "#########", "..#####..")),
        ("<capsule/>", ("#########",) * 3),
    ],
)
def test_round_shapes_cover_the_centres_inside_them(tmp_path, shape, rows):
    """At a square above its middle, an ellipse of 9 x 2.6 squares reaches 2.88 squares each way."""
    height, top = (20.8, 1.6) if "ellipse" in shape else (24, 0)
    assert read(tmp_path, tmx(objects("Walls", box(0, top, 72, height, inside=shape)), size=(9, 3)))[0].rows == rows


def test_the_thin_part_of_a_shape_still_blocks(tmp_path):
    flag = '<object x="0" y="0"><polygon points="0,0 8,0 8,15 24,15 24,17 0,17"/></object>'
    found, _ = read(tmp_path, tmx(objects("Walls", flag)))
    assert (found.rows, found.walls) == (("#..", "#..", "..."), (Wall(1, 2, 3, 2),))


@pytest.mark.parametrize(
    "parts",
    [
        [objects("Walls", box(0, 8, 8, 8), box(16, 8, 8, 8), box(8, 8, 8, 8, 'name="Cellar door"'))],
        [tileset('<tile id="1" type="Door"/>'), layer("Walls", [[0, 0, 0], [1, 2, 1], [0, 0, 0]])],
    ],
    ids=["object", "tile"],
)
def test_a_door_among_the_walls_is_a_door(tmp_path, parts):
    found, _ = read(tmp_path, tmx(*parts))
    assert found.rows == ("...", "#.#", "...") and found.doors in ((Door(TOP),), (Door(BOTTOM),))


def test_a_gate_post_is_no_door(tmp_path):
    found, _ = read(tmp_path, tmx(objects("Walls", box(8, 8, 8, 8, 'name="gate post"'))))
    assert (found.rows, found.doors) == (ONE_SOLID, ())


def test_a_collision_shape_that_nearly_fills_its_square_makes_it_solid(tmp_path):
    found, notes = read(tmp_path, tmx(tileset(colliding(box(1, 1, 6, 6, inside="<ellipse/>"))), layer("Art", MIDDLE)))
    assert found.rows == ONE_SOLID and 'makes it solid, on the layer "Art": 1, at [1, 1].' in notes


def test_a_map_with_too_many_collision_shapes_to_trace_is_still_read(tmp_path):
    forest = layer("Art", [[2] * 70 + [1]] * 70)
    found, notes = read(tmp_path, tmx(tileset(colliding(box(2, 2, 4, 4, inside="<ellipse/>"))), forest, size=(71, 70)))
    assert found.rows == ("#" * 70 + ".",) * 70 and "too many collision shapes" in notes
