"""Parts of a map: copied, turned, mirrored and pasted. A clip is itself a small scenario's contents."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from game.board.base import DIRECTIONS, Base, Square
from game.board.map import Wall
from game.engine.display import COMPASS
from game.scenario.keys import SHELVED
from game.schema.reading import plain
from game.ui.editor.drafts.borrowing import with_figures_of
from game.ui.editor.drafts.contents import (
    ZONES,
    Contents,
    Entry,
    blank,
    rules_of,
    ruleset_of,
    size_of,
    tables_in,
    with_keys,
    with_map,
)
from game.ui.editor.drafts.figures import at_squares, names_of, specimen, squares_of, with_orders
from game.ui.editor.drafts.ground import Layer, built, grid_of, joined, painted, razed, with_grid, with_more
from game.ui.editor.drafts.groups import keeping
from game.ui.editor.drafts.switching import under_rules

_LAYERS: tuple[Layer, ...] = ("rows", "heights")


def copied(contents: Contents, area: Base) -> Contents:
    """The area's squares, with the walls in and round it, and the figures and sides' zones that are wholly in it."""
    x, y, width, height = area
    table = _cropped(contents, area)["map"]
    lists = {key: table.get(key) for key in ("doors", "lights", "notes")}
    lists |= {
        key: joined({edge for wall in table.get(key, ()) for edge in Wall(*wall).edges()})
        for key in ("walls", "windows")
    }
    inside = keeping(contents, partial(lies_in, area))
    names = {plain(name) for entry in inside.get("figures", ()) for name in names_of(entry)}
    sides = [
        {"name": side["name"]}
        | {key: side[key] for key in ZONES if key in side and lies_in(area, Base(*side[key]))}
        | ({"fell": side["fell"]} if plain(str(side.get("fell", ""))) in names else {})
        for side in contents.get("sides", ())
    ]
    clip: Contents = with_keys(tables_in(contents), rules=contents.get("rules"), shelved=contents.get(SHELVED))
    clip = with_keys(clip, map=blank(width, height)["map"], figures=inside.get("figures"), sides=sides)
    clip = with_map(clip, **lists)
    for layer in _LAYERS:
        clip = with_grid(clip, layer, grid_of(contents, layer)[_part(area)])
    return _carried(clip, lambda base: base.shifted(-x, -y))


def lies_in(area: Base, base: Base) -> bool:
    return _overlap(area, base) == base


def cleared(contents: Contents, area: Base, *, with_rim: bool = True) -> Contents:
    for layer in _LAYERS:
        contents = painted(contents, layer, [area], ".")
    contents = razed(contents, partial(_holds, area, with_rim))
    contents = _with_marks(contents, lambda at: not area.covers(at))
    return keeping(contents, lambda base: not lies_in(area, base))


def pasted(contents: Contents, clip: Contents, x: int, y: int, *, is_moved: bool = False) -> Contents:
    """Whatever would hang over the map's edge is left off. A part that `is_moved` brings its sides' orders."""
    area = _overlap(Base(x, y, *size_of(clip)), Base(0, 0, *size_of(contents)))
    if not area:
        return contents
    clip = _carried(copied(clip, area.shifted(-x, -y)), lambda base: base.shifted(area.x, area.y))
    contents, table = cleared(contents, area, with_rim=False), clip["map"]
    for layer in _LAYERS:
        grid = grid_of(contents, layer)
        grid[_part(area)] = grid_of(clip, layer)
        contents = with_grid(contents, layer, grid)
    contents = built(contents, [Wall(*wall) for wall in table.get("walls", ())], "walls")
    contents = built(contents, [Wall(*wall) for wall in table.get("windows", ())], "windows")
    contents = built(contents, [Wall(*door["at"]) for door in table.get("doors", ())], "none")
    for kind in "doors", "lights", "notes":
        contents = with_more(contents, kind, table.get(kind, ()))
    for side in clip.get("sides", ()) if is_moved else ():
        contents = with_orders(contents, side["name"], **side)
    if not clip.get("figures"):
        return contents
    return with_figures_of(contents, under_rules(clip, rules_of(contents)).contents)


def rotated(clip: Contents) -> Contents:
    """A quarter turn clockwise."""
    height, turned = size_of(clip)[1], clip
    for layer in _LAYERS:
        turned = with_grid(turned, layer, np.rot90(grid_of(clip, layer), -1))
    return _carried(turned, lambda base: Base(height - base.y - base.height, base.x, base.height, base.width))


def mirrored(clip: Contents) -> Contents:
    """Left for right."""
    width = size_of(clip)[0]
    for layer in _LAYERS:
        clip = with_grid(clip, layer, grid_of(clip, layer)[:, ::-1])
    return _carried(clip, lambda base: base._replace(x=width - base.x - base.width))


def resized(contents: Contents, area: Base) -> Contents:
    """The map becomes this area of the old one, which may reach beyond it but must overlap it."""
    kept = _overlap(area, Base(0, 0, *size_of(contents)))
    assert kept
    result = keeping(_cropped(contents, area), partial(lies_in, area))
    for side in result.get("sides", ()):
        zones = {key: _overlap(Base(*side[key]), area) for key in ZONES if key in side}
        result = with_orders(result, side["name"], **{key: zone and list(zone) for key, zone in zones.items()})
    result = _carried(result, lambda base: base.shifted(-area.x, -area.y))
    result = with_map(result, **blank(area.width, area.height)["map"], heights=None)
    for layer in _LAYERS:
        grid = grid_of(result, layer)
        grid[_part(kept.shifted(-area.x, -area.y))] = grid_of(contents, layer)[_part(kept)]
        result = with_grid(result, layer, grid)
    if picture := contents["map"].get("picture"):
        x, y = picture.get("x", 0) - area.x, picture.get("y", 0) - area.y
        result = with_map(result, picture={"squares": size_of(contents)[0], **picture, "x": x, "y": y})
    return result


def _cropped(contents: Contents, area: Base) -> Contents:
    """Without the walls, doors, lights and notes outside the area."""
    return _with_marks(razed(contents, lambda edge: not _holds(area, True, edge)), area.covers)


def _with_marks(contents: Contents, stays: Callable[[Square], bool]) -> Contents:
    marks = {key: [one for one in contents["map"].get(key, ()) if stays(one["at"])] for key in ("lights", "notes")}
    return with_map(contents, **marks)


def _part(area: Base) -> tuple[slice, slice]:
    """Of a grid."""
    return slice(area.y, area.y + area.height), slice(area.x, area.x + area.width)


def _holds(area: Base, with_rim: bool, edge: Wall) -> bool:
    x, y = (edge.x1 + edge.x2) / 2 - area.x, (edge.y1 + edge.y2) / 2 - area.y
    inset = min(x, y, area.width - x, area.height - y)
    return inset >= 0 if with_rim else inset > 0


def _overlap(one: Base, other: Base) -> Base | None:
    x, y = max(one.x, other.x), max(one.y, other.y)
    width, height = (
        min(one.x + one.width, other.x + other.width) - x,
        min(one.y + one.height, other.y + other.height) - y,
    )
    return Base(x, y, width, height) if width > 0 and height > 0 else None


def _carried(contents: Contents, carry: Callable[[Base], Base]) -> Contents:
    """Moves all that has a place of its own. A line is an area with no width."""

    facing_key = ruleset_of(contents).setup.facing_key

    def line(ends: list[int]) -> list[int]:
        (x1, x2), (y1, y2) = sorted(ends[::2]), sorted(ends[1::2])
        x, y, width, height = carry(Base(x1, y1, x2 - x1, y2 - y1))
        return [x, y, x + width, y + height]

    def figure(entry: Entry) -> Entry:
        miniatures = specimen(contents, entry)
        base, facing = miniatures[0].base, miniatures[-1].facing
        if facing_key in entry and facing is not None:
            way = DIRECTIONS.index(carry(Base(*DIRECTIONS[facing])).away_from(carry(Base(0, 0))))
            entry = entry if way == facing else {**entry, facing_key: COMPASS[way]}
        entry = at_squares(entry, [carry(base.shifted(*at)).corner for at in squares_of(entry)])
        return turned_about(contents, entry) if carry(base).width != base.width else entry

    table = contents["map"]
    lists: dict[str, Any] = {key: [line(wall) for wall in table.get(key, ())] for key in ("walls", "windows")}
    lists["doors"] = [{**door, "at": line(door["at"])} for door in table.get("doors", ())]
    for key in "lights", "notes":
        lists[key] = [{**one, "at": list(carry(Base(*one["at"])).corner)} for one in table.get(key, ())]
    sides = [
        {**side, **{key: list(carry(Base(*side[key]))) for key in ZONES if key in side}}
        for side in contents.get("sides", ())
    ]
    figures = [figure(entry) for entry in contents.get("figures", ())]
    return with_keys(with_map(contents, **lists), figures=figures, sides=sides)


def turned_about(contents: Contents, entry: Entry) -> Entry:
    """With its oblong base, or its mount's, the other way round."""
    if len(specimen(contents, entry)) == 1:
        return with_keys(entry, turned=not entry.get("turned") or None)
    stock = ruleset_of(contents).setup.stock
    like = next((one for name, one in stock.items() if plain(name) == plain(entry.get("like", ""))), {})
    mount = entry.get("mount") or like["mount"]
    mount = {"like": mount} if isinstance(mount, str) else mount
    return {**entry, "mount": with_keys(mount, turned=not mount.get("turned") or None)}
