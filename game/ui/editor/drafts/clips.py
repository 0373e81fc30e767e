"""Copies, rotates, mirrors and pastes areas of a map. A copied area, or clip, is a small scenario's contents."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from game.board.base import DIRECTIONS, Base, Square
from game.board.map import Wall
from game.engine.display import COMPASS
from game.scenario.keys import SHELVED
from game.schema.reading import plain
from game.ui.editor.drafts import map_edits
from game.ui.editor.drafts.contents import (
    ZONES,
    Contents,
    TomlTable,
    blank_scenario,
    item_tables,
    map_size,
    ruleset_name,
    ruleset_of,
    with_keys,
    with_map_keys,
)
from game.ui.editor.drafts.figures import names_of, preview_miniatures, squares_of, with_side_keys, with_squares
from game.ui.editor.drafts.groups import filter_figures
from game.ui.editor.drafts.pasted_figures import with_pasted_figures
from game.ui.editor.drafts.ruleset_change import change_ruleset

_LAYERS: tuple[map_edits.GridName, ...] = ("rows", "heights")


def copy_area(contents: Contents, area: Base) -> Contents:
    """Return the area as a small scenario (a clip): its terrain, walls, and the figures and zones wholly inside."""
    x, y, width, height = area
    table = _without_features_outside(contents, area)["map"]
    lists = {key: table.get(key) for key in ("doors", "lights", "notes")}
    lists |= {key: map_edits.join_walls(Wall(*wall) for wall in table.get(key, ())) for key in ("walls", "windows")}
    inside = filter_figures(contents, partial(lies_in, area))
    names = {plain(name) for entry in inside.get("figures", ()) for name in names_of(entry)}
    sides = [
        {"name": side["name"]}
        | {key: side[key] for key in ZONES if key in side and lies_in(area, Base(*side[key]))}
        | ({"fell": side["fell"]} if plain(str(side.get("fell", ""))) in names else {})
        for side in contents.get("sides", ())
    ]
    clip: Contents = with_keys(item_tables(contents), rules=contents.get("rules"), shelved=contents.get(SHELVED))
    clip = with_keys(clip, map=blank_scenario(width, height)["map"], figures=inside.get("figures"), sides=sides)
    clip = with_map_keys(clip, **lists)
    for layer in _LAYERS:
        clip = map_edits.with_grid(clip, layer, map_edits.grid_of(contents, layer)[_grid_slices(area)])
    return _move_features(clip, lambda base: base.shifted(-x, -y))


def lies_in(area: Base, base: Base) -> bool:
    """Say whether the base is wholly inside the area."""
    return _intersection(area, base) == base


def clear_area(contents: Contents, area: Base, *, with_rim: bool = True) -> Contents:
    """Return the contents with the area made open ground, emptied of figures and, if `with_rim`, of its outer walls."""
    for layer in _LAYERS:
        contents = map_edits.paint_areas(contents, layer, [area], ".")
    contents = map_edits.remove_edges(contents, partial(_is_edge_in_area, area, with_rim))
    contents = _filter_lights_and_notes(contents, lambda at: not area.covers(at))
    return filter_figures(contents, lambda base: not lies_in(area, base))


def paste_clip(contents: Contents, clip: Contents, x: int, y: int, *, is_moved: bool = False) -> Contents:
    """Return the contents with the clip pasted at a square. Whatever would hang over the map's edge is left off.

    A clip that `is_moved`, and not copied, brings its sides' zones and objectives.
    """
    area = _intersection(Base(x, y, *map_size(clip)), Base(0, 0, *map_size(contents)))
    if not area:
        return contents
    clip = _move_features(copy_area(clip, area.shifted(-x, -y)), lambda base: base.shifted(area.x, area.y))
    contents, table = clear_area(contents, area, with_rim=False), clip["map"]
    for layer in _LAYERS:
        grid = map_edits.grid_of(contents, layer)
        grid[_grid_slices(area)] = map_edits.grid_of(clip, layer)
        contents = map_edits.with_grid(contents, layer, grid)
    contents = map_edits.build_walls(contents, [Wall(*wall) for wall in table.get("walls", ())], "walls")
    contents = map_edits.build_walls(contents, [Wall(*wall) for wall in table.get("windows", ())], "windows")
    contents = map_edits.build_walls(contents, [Wall(*door["at"]) for door in table.get("doors", ())], "none")
    for kind in "doors", "lights", "notes":
        contents = map_edits.extend_map_list(contents, kind, table.get(kind, ()))
    for side in clip.get("sides", ()) if is_moved else ():
        contents = with_side_keys(contents, side["name"], **side)
    if not clip.get("figures"):
        return contents
    return with_pasted_figures(contents, change_ruleset(clip, ruleset_name(contents)).contents)


def rotate_clip(clip: Contents) -> Contents:
    """Return the clip turned a quarter turn clockwise."""
    height, turned = map_size(clip)[1], clip
    for layer in _LAYERS:
        turned = map_edits.with_grid(turned, layer, np.rot90(map_edits.grid_of(clip, layer), -1))
    return _move_features(turned, lambda base: Base(height - base.y - base.height, base.x, base.height, base.width))


def mirror_clip(clip: Contents) -> Contents:
    """Return the clip with left and right swapped."""
    width = map_size(clip)[0]
    for layer in _LAYERS:
        clip = map_edits.with_grid(clip, layer, map_edits.grid_of(clip, layer)[:, ::-1])
    return _move_features(clip, lambda base: base._replace(x=width - base.x - base.width))


def resize_map(contents: Contents, area: Base) -> Contents:
    """Return the contents with this area as the whole map. It may reach beyond the old map, but must overlap it."""
    kept = _intersection(area, Base(0, 0, *map_size(contents)))
    assert kept
    result = filter_figures(_without_features_outside(contents, area), partial(lies_in, area))
    for side in result.get("sides", ()):
        zones = {key: _intersection(Base(*side[key]), area) for key in ZONES if key in side}
        result = with_side_keys(result, side["name"], **{key: zone and list(zone) for key, zone in zones.items()})
    result = _move_features(result, lambda base: base.shifted(-area.x, -area.y))
    result = with_map_keys(result, **blank_scenario(area.width, area.height)["map"], heights=None)
    for layer in _LAYERS:
        grid = map_edits.grid_of(result, layer)
        grid[_grid_slices(kept.shifted(-area.x, -area.y))] = map_edits.grid_of(contents, layer)[_grid_slices(kept)]
        result = map_edits.with_grid(result, layer, grid)
    if picture := contents["map"].get("picture"):
        x, y = picture.get("x", 0) - area.x, picture.get("y", 0) - area.y
        result = with_map_keys(result, picture={"squares": map_size(contents)[0], **picture, "x": x, "y": y})
    return result


def _without_features_outside(contents: Contents, area: Base) -> Contents:
    """Return the contents without the walls, doors, windows, lights and notes that are outside the area."""
    contents = map_edits.remove_edges(contents, lambda edge: not _is_edge_in_area(area, True, edge))
    return _filter_lights_and_notes(contents, area.covers)


def _filter_lights_and_notes(contents: Contents, stays: Callable[[Square], bool]) -> Contents:
    """Return the contents with only the lights and notes on squares for which `stays` is true."""
    marks = {key: [one for one in contents["map"].get(key, ()) if stays(one["at"])] for key in ("lights", "notes")}
    return with_map_keys(contents, **marks)


def _grid_slices(area: Base) -> tuple[slice, slice]:
    """Return the index that selects this area of a [y, x] grid."""
    return slice(area.y, area.y + area.height), slice(area.x, area.x + area.width)


def _is_edge_in_area(area: Base, with_rim: bool, edge: Wall) -> bool:
    """Say whether an edge is inside the area. One on its boundary counts only `with_rim`."""
    x, y = (edge.x1 + edge.x2) / 2 - area.x, (edge.y1 + edge.y2) / 2 - area.y
    inset = min(x, y, area.width - x, area.height - y)
    return inset >= 0 if with_rim else inset > 0


def _intersection(one: Base, other: Base) -> Base | None:
    """Return the area that both cover, or None."""
    x, y = max(one.x, other.x), max(one.y, other.y)
    width = min(one.x + one.width, other.x + other.width) - x
    height = min(one.y + one.height, other.y + other.height) - y
    return Base(x, y, width, height) if width > 0 and height > 0 else None


def _move_features(contents: Contents, transform: Callable[[Base], Base]) -> Contents:
    """Return the contents with every wall, door, light, note, zone and figure moved, but not the terrain."""

    facing_key = ruleset_of(contents).setup.facing_key

    def move_line(ends: list[int]) -> list[int]:
        """Return a line's two ends, moved as an area with no width would be."""
        (x1, x2), (y1, y2) = sorted(ends[::2]), sorted(ends[1::2])
        x, y, width, height = transform(Base(x1, y1, x2 - x1, y2 - y1))
        return [x, y, x + width, y + height]

    def move_figure(entry: TomlTable) -> TomlTable:
        """Return the figure's entry with its squares, its facing and the orientation of its base transformed."""
        miniatures = preview_miniatures(contents, entry)
        base, facing = miniatures[0].base, miniatures[-1].facing
        if facing_key in entry and facing is not None:
            way = DIRECTIONS.index(transform(Base(*DIRECTIONS[facing])).away_from(transform(Base(0, 0))))
            entry = entry if way == facing else {**entry, facing_key: COMPASS[way]}
        entry = with_squares(entry, [transform(base.shifted(*at)).corner for at in squares_of(entry)])
        return with_base_turned(contents, entry) if transform(base).width != base.width else entry

    table = contents["map"]
    lists: dict[str, Any] = {key: [move_line(wall) for wall in table.get(key, ())] for key in ("walls", "windows")}
    lists["doors"] = [{**door, "at": move_line(door["at"])} for door in table.get("doors", ())]
    for key in "lights", "notes":
        lists[key] = [{**one, "at": list(transform(Base(*one["at"])).corner)} for one in table.get(key, ())]
    sides = [
        {**side, **{key: list(transform(Base(*side[key]))) for key in ZONES if key in side}}
        for side in contents.get("sides", ())
    ]
    figures = [move_figure(entry) for entry in contents.get("figures", ())]
    return with_keys(with_map_keys(contents, **lists), figures=figures, sides=sides)


def with_base_turned(contents: Contents, entry: TomlTable) -> TomlTable:
    """Return the figure's entry with its oblong base, or its mount's, given a quarter turn."""
    if len(preview_miniatures(contents, entry)) == 1:
        return with_keys(entry, turned=not entry.get("turned") or None)
    stock = ruleset_of(contents).setup.stock
    like = next((one for name, one in stock.items() if plain(name) == plain(entry.get("like", ""))), {})
    mount = entry.get("mount") or like["mount"]
    mount = {"like": mount} if isinstance(mount, str) else mount
    return {**entry, "mount": with_keys(mount, turned=not mount.get("turned") or None)}
