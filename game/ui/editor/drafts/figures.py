"""Reads and edits the [[figures]] and [[sides]] of a scenario's contents."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import chain, count, product
from pathlib import Path
from typing import Any, NamedTuple

from game.board.base import Base, Square
from game.board.board import Board
from game.disk.errors import FileError
from game.engine.display import Look, Miniature
from game.engine.ruleset import Scenario
from game.files.library import BARE_MAP
from game.scenario.item_tables import merge_items
from game.scenario.keys import COUNT, NEEDS_ZONE, PLACEMENT
from game.scenario.placing import nearest_first, take_free_place
from game.scenario.reader import read_scenario
from game.schema.reading import plain
from game.ui.editor.drafts.contents import Contents, TomlTable, item_tables, ruleset_name, ruleset_of, with_keys

NAME_AND_PLACEMENT = ("name", *PLACEMENT)  # they do not say what a figure is
_PREVIEW_NAME = "Specimen"
_UNREADABLE = (Miniature(_PREVIEW_NAME, "Red", Base(0, 0), Look("")),)


class PlacedFigure(NamedTuple):
    """One figure on the map, with its mount. It is figure `number` of the [[figures]] entry at index `entry`."""

    entry: int
    number: int
    name: str
    base: Base
    miniatures: tuple[Miniature, ...]


def squares_of(entry: TomlTable) -> list[Square]:
    """Return the squares that a figure's entry lists under `at`."""
    return [(x, y) for x, y in (entry["at"] if isinstance(entry["at"][0], list) else [entry["at"]])]


def with_squares(entry: TomlTable, squares: list[Square]) -> TomlTable:
    """Return the entry with its figures on these squares."""
    if len(squares) != len(squares_of(entry)):
        entry = with_keys(entry, count=None)
    return {**entry, "at": [list(at) for at in squares] if len(squares) > 1 else list(squares[0])}


def names_of(entry: TomlTable) -> list[str]:
    """Return the names of the figures that a [[figures]] entry creates, which are numbered if there are several."""
    number = min(entry.get("count", len(squares_of(entry))), COUNT.high)
    return [f"{entry['name']} {one + 1}" for one in range(number)] if number > 1 else [entry["name"]]


def preview_miniatures(contents: Contents, entry: TomlTable) -> tuple[Miniature, ...]:
    """Return an entry's miniatures, mount first. It is read alone, so that faults elsewhere do not hide it."""
    own = {key: value for key, value in entry.items() if key not in NAME_AND_PLACEMENT}
    shared = {"rules": ruleset_name(contents), **item_tables(contents)}
    return _read_miniatures(json.dumps([own, shared], default=str))


def is_valid_figure(contents: Contents, entry: TomlTable) -> bool:
    """Say whether the scenario's ruleset can read this figure."""
    return preview_miniatures(contents, entry) != _UNREADABLE


@lru_cache(1024)
def _read_miniatures(written: str) -> tuple[Miniature, ...]:
    """Return the miniatures of a figure, given its keys and its scenario's as JSON so that they can be cached."""
    entry, shared = json.loads(written)
    figure = {**entry, "name": _PREVIEW_NAME, "side": "Red", "at": [0, 0]}
    try:
        alone = read_scenario({**shared, "map": BARE_MAP, "figures": [figure]}, Path())
    except FileError:
        bare = with_keys(entry, picture=None)  # it may be a file beside the scenario, which is not at hand
        if isinstance(entry.get("mount"), dict):
            bare["mount"] = with_keys(entry["mount"], picture=None)
        if bare != entry:
            return _read_miniatures(json.dumps([bare, shared]))
        return _UNREADABLE
    miniatures = sorted(alone.rules.display.miniatures(alone.start), key=lambda mini: mini.mount is not None)
    return tuple(replace(mini, tokens=()) for mini in miniatures)


def placed_figures(contents: Contents, read: Scenario | None = None) -> list[PlacedFigure]:
    """Return every figure on the map. A group given one square shows only its first, unless `read` has placed them."""
    found, as_read, facing_key = [], _miniatures_as_read(contents, read), ruleset_of(contents).setup.facing_key
    for index, entry in enumerate(contents.get("figures", ())):
        miniatures, squares = preview_miniatures(contents, entry), squares_of(entry)
        if isinstance(entry.get("picture"), str) and (first := as_read.get(names_of(entry)[0])):
            picture = first.look.picture
            miniatures = (*miniatures[:-1], replace(miniatures[-1], look=replace(miniatures[-1].look, picture=picture)))
        for number, name in enumerate(names_of(entry)):
            if name in as_read and facing_key not in entry and miniatures[-1].facing is not None:
                miniatures = tuple(replace(mini, facing=as_read[name].facing) for mini in miniatures)
            if number < len(squares):
                base = miniatures[0].base.shifted(*squares[number])
                found.append(PlacedFigure(index, number, name, base, miniatures))
            elif read and name in read.start.figures:
                found.append(PlacedFigure(index, number, name, read.start.figures[name].base, miniatures))
    return found


def _miniatures_as_read(contents: Contents, read: Scenario | None) -> dict[str, Miniature]:
    """Return the miniatures of the scenario `read` by name, or none unless they have picture files or facings."""
    has_picture = any(isinstance(entry.get("picture"), str) for entry in contents.get("figures", ()))
    if not read or not (has_picture or read.rules.setup.facing_key):
        return {}
    return {mini.name: mini for mini in read.rules.display.miniatures(read.start)}


def unused_figure_name(contents: Contents, wanted: str, figures: int = 1) -> str:
    """Return `wanted`, numbered if need be, so that neither it nor its figures' numbered names are in use."""
    taken = {plain(name) for one in contents.get("figures", ()) for name in (one["name"], *names_of(one))}

    def is_name_unused(name: str) -> bool:
        return taken.isdisjoint(map(plain, [name, *(f"{name} {one + 1}" for one in range(figures) if figures > 1)]))

    stem = re.sub(r" \d+$", "", wanted)
    return next(filter(is_name_unused, chain([wanted], (f"{stem} {number}" for number in count(2)))))


def with_items(contents: Contents, tables: Mapping[str, Any]) -> Contents:
    """Return the contents with these weapons, spells and other items, which replace any of the same name."""
    return with_keys(contents, **merge_items(item_tables(contents), item_tables(tables)))


def with_missing_items(contents: Contents, tables: Mapping[str, Any]) -> Contents:
    """Return the contents with each item of `tables` added, unless the contents have an item of that name."""
    return with_items(with_items(contents, tables), contents)


def with_figure_added(contents: Contents, entry: TomlTable) -> Contents:
    """Return the contents with a new [[figures]] entry, which is renamed if its name is taken."""
    name = unused_figure_name(contents, entry["name"], len(names_of(entry)))
    own = {**entry, "name": name}
    if name != entry["name"] and isinstance(entry.get("mount"), dict):
        own["mount"] = with_keys(entry["mount"], name=None)
    return {**contents, "figures": [*contents.get("figures", ()), own]}


def find_free_corners(bases: Iterable[Base], board: Board, taken: Iterable[Base], near: Square) -> list[Square | None]:
    """Return, for each base in turn, the corner nearest to `near` where it fits and covers no other, or None."""
    used = {square for base in taken for square in base.squares()}
    corners = nearest_first(product(range(board.width), range(board.height)), near)
    return [place.corner if (place := take_free_place(board, base, corners, used)) else None for base in bases]


def with_entry_replaced(contents: Contents, index: int, entry: TomlTable | None) -> Contents:
    """Return the contents with a [[figures]] entry replaced, or removed if `entry` is None.

    An objective to fell the figure follows its change of name, and is dropped if it is removed.
    """
    figures = list(contents["figures"])
    old = [plain(name) for name in names_of(figures[index])]
    renamed = dict(zip(old, [*(names_of(entry) if entry else ()), *[None] * len(old)], strict=False))
    figures[index : index + 1] = [entry] if entry else []
    sides = [
        with_keys(side, fell=renamed[fell]) if (fell := plain(str(side.get("fell", "")))) in renamed else side
        for side in contents.get("sides", ())
    ]
    return with_keys(contents, figures=figures, sides=sides)


def with_figure_moved(contents: Contents, figure: PlacedFigure, dx: int, dy: int) -> Contents:
    """Return the contents with a figure moved. A group that is written with one square moves together."""
    entry = contents["figures"][figure.entry]
    squares = squares_of(entry)
    x, y = squares[figure.number % len(squares)]
    squares[figure.number % len(squares)] = x + dx, y + dy
    return with_entry_replaced(contents, figure.entry, with_squares(entry, squares))


def without_objectives_to_fell(contents: Contents, names: Iterable[str]) -> Contents:
    """Return the contents with no side having to fell any of these figures."""
    gone = set(map(plain, names))
    sides = [
        with_keys(side, fell=None) if plain(str(side.get("fell", ""))) in gone else side
        for side in contents.get("sides", ())
    ]
    return with_keys(contents, sides=sides)


def side_names(contents: Contents) -> list[str]:
    """Return each side that [[sides]] or a figure names, once, as it is first spelt."""
    names: Iterable[str] = [
        *(side["name"] for side in contents.get("sides", ())),
        *(figure["side"] for figure in contents.get("figures", ())),
    ]
    first: dict[str, str] = {}
    for name in names:
        first.setdefault(plain(name), name)
    return list(first.values())


def side_entry(contents: Contents, side: str) -> TomlTable:
    """Return a side's [[sides]] entry, or one with only its name if it has none."""
    return next((one for one in contents.get("sides", ()) if plain(one["name"]) == plain(side)), {"name": side})


def with_side_keys(contents: Contents, side: str, **keys: Any) -> Contents:
    """Return the contents with these keys set in a side's entry. An entry that is left with only a name is removed."""
    old, sides = side_entry(contents, side), list(contents.get("sides", ()))
    new = with_keys(old, **keys)
    new = with_keys(new, **{key.name: None for key, zone in NEEDS_ZONE if zone.name not in new})
    place = sides.index(old) if old in sides else len(sides)
    sides[place : place + 1] = [new] if len(new) > 1 else []
    return with_keys(contents, sides=sides)


def with_side_renamed(contents: Contents, side: str, name: str) -> Contents:
    figures = [
        {**one, "side": name} if plain(one["side"]) == plain(side) else one for one in contents.get("figures", ())
    ]
    return with_keys(with_side_keys(contents, side, name=name), figures=figures)
