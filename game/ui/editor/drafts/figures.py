"""Edits to the figures and sides."""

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
from game.files.library import YARD, merged
from game.scenario.keys import COUNT, NEEDS_ZONE, PLACEMENT
from game.scenario.placing import nearest_first, take_free_place
from game.scenario.reader import read_scenario
from game.schema.reading import plain
from game.ui.editor.drafts.contents import Contents, Entry, rules_of, ruleset_of, tables_in, with_keys

PLACING = ("name", *PLACEMENT)  # they do not say what a figure is
_SPECIMEN = "Specimen"
_UNREADABLE = (Miniature(_SPECIMEN, "Red", Base(0, 0), Look("")),)


class Stand(NamedTuple):
    """One figure on the map, with its mount. An entry may have several."""

    entry: int
    number: int
    name: str
    base: Base
    miniatures: tuple[Miniature, ...]


def squares_of(entry: Entry) -> list[Square]:
    return [(x, y) for x, y in (entry["at"] if isinstance(entry["at"][0], list) else [entry["at"]])]


def at_squares(entry: Entry, squares: list[Square]) -> Entry:
    if len(squares) != len(squares_of(entry)):
        entry = with_keys(entry, count=None)
    return {**entry, "at": [list(at) for at in squares] if len(squares) > 1 else list(squares[0])}


def names_of(entry: Entry) -> list[str]:
    number = min(entry.get("count", len(squares_of(entry))), COUNT.high)
    return [f"{entry['name']} {one + 1}" for one in range(number)] if number > 1 else [entry["name"]]


def specimen(contents: Contents, entry: Entry) -> tuple[Miniature, ...]:
    """How an entry looks, mount first. It is read alone, so that faults elsewhere do not hide it."""
    own = {key: value for key, value in entry.items() if key not in PLACING}
    shared = {"rules": rules_of(contents), **tables_in(contents)}
    return _specimen(json.dumps([own, shared], default=str))


def is_sound(contents: Contents, entry: Entry) -> bool:
    """Whether the scenario's rules can read it."""
    return specimen(contents, entry) != _UNREADABLE


@lru_cache(1024)
def _specimen(written: str) -> tuple[Miniature, ...]:
    entry, shared = json.loads(written)
    figure = {**entry, "name": _SPECIMEN, "side": "Red", "at": [0, 0]}
    try:
        alone = read_scenario({**shared, "map": YARD, "figures": [figure]}, Path())
    except FileError:
        bare = with_keys(entry, picture=None)  # it may be a file beside the scenario, which is not at hand
        if isinstance(entry.get("mount"), dict):
            bare["mount"] = with_keys(entry["mount"], picture=None)
        if bare != entry:
            return _specimen(json.dumps([bare, shared]))
        return _UNREADABLE
    miniatures = sorted(alone.rules.display.miniatures(alone.start), key=lambda mini: mini.mount is not None)
    return tuple(replace(mini, tokens=()) for mini in miniatures)


def stands(contents: Contents, read: Scenario | None = None) -> list[Stand]:
    """Only the reader knows where a crowd spreads to, so without `read` it shows as its first figure."""
    found, as_read, facing_key = [], _as_read(contents, read), ruleset_of(contents).setup.facing_key
    for index, entry in enumerate(contents.get("figures", ())):
        miniatures, squares = specimen(contents, entry), squares_of(entry)
        if isinstance(entry.get("picture"), str) and (first := as_read.get(names_of(entry)[0])):
            picture = first.look.picture
            miniatures = (*miniatures[:-1], replace(miniatures[-1], look=replace(miniatures[-1].look, picture=picture)))
        for number, name in enumerate(names_of(entry)):
            if name in as_read and facing_key not in entry and miniatures[-1].facing is not None:
                miniatures = tuple(replace(mini, facing=as_read[name].facing) for mini in miniatures)
            if number < len(squares):
                found.append(Stand(index, number, name, miniatures[0].base.shifted(*squares[number]), miniatures))
            elif read and name in read.start.figures:
                found.append(Stand(index, number, name, read.start.figures[name].base, miniatures))
    return found


def _as_read(contents: Contents, read: Scenario | None) -> dict[str, Miniature]:
    """A specimen has no folder to find a picture in, and no enemy to face."""
    has_picture = any(isinstance(entry.get("picture"), str) for entry in contents.get("figures", ()))
    if not read or not (has_picture or read.rules.setup.facing_key):
        return {}
    return {mini.name: mini for mini in read.rules.display.miniatures(read.start)}


def free_name(contents: Contents, wanted: str, figures: int = 1) -> str:
    """For an entry of `count` figures, whose numbered names must be free too."""
    taken = {plain(name) for one in contents.get("figures", ()) for name in (one["name"], *names_of(one))}

    def is_free(name: str) -> bool:
        return taken.isdisjoint(map(plain, [name, *(f"{name} {one + 1}" for one in range(figures) if figures > 1)]))

    stem = re.sub(r" \d+$", "", wanted)
    return next(filter(is_free, chain([wanted], (f"{stem} {number}" for number in count(2)))))


def with_tables(contents: Contents, tables: Mapping[str, Any]) -> Contents:
    """With the weapons and spells that a figure brings."""
    return with_keys(contents, **merged(tables_in(contents), tables_in(tables)))


def lent(contents: Contents, tables: Mapping[str, Any]) -> Contents:
    """As `with_tables`, but the scenario's own stay as they are, since its other figures may use them."""
    return with_tables(with_tables(contents, tables), contents)


def enlisted(contents: Contents, entry: Entry) -> Contents:
    name = free_name(contents, entry["name"], len(names_of(entry)))
    own = {**entry, "name": name}
    if name != entry["name"] and isinstance(entry.get("mount"), dict):
        own["mount"] = with_keys(entry["mount"], name=None)
    return {**contents, "figures": [*contents.get("figures", ()), own]}


def room_for(bases: Iterable[Base], board: Board, taken: Iterable[Base], near: Square) -> list[Square | None]:
    """For each base in turn, the nearest corner where it fits and covers no other; None if there is none."""
    used = {square for base in taken for square in base.squares()}
    corners = nearest_first(product(range(board.width), range(board.height)), near)
    return [place.corner if (place := take_free_place(board, base, corners, used)) else None for base in bases]


def with_figure(contents: Contents, index: int, entry: Entry | None) -> Contents:
    """A side that is to fell the figure follows its change of name, and forgets it if it goes."""
    figures = list(contents["figures"])
    old = [plain(name) for name in names_of(figures[index])]
    renamed = dict(zip(old, [*(names_of(entry) if entry else ()), *[None] * len(old)], strict=False))
    figures[index : index + 1] = [entry] if entry else []
    sides = [
        with_keys(side, fell=renamed[fell]) if (fell := plain(str(side.get("fell", "")))) in renamed else side
        for side in contents.get("sides", ())
    ]
    return with_keys(contents, figures=figures, sides=sides)


def moved(contents: Contents, stand: Stand, dx: int, dy: int) -> Contents:
    """A crowd that has not been pinned moves together."""
    entry = contents["figures"][stand.entry]
    squares = squares_of(entry)
    x, y = squares[stand.number % len(squares)]
    squares[stand.number % len(squares)] = x + dx, y + dy
    return with_figure(contents, stand.entry, at_squares(entry, squares))


def forgetting(contents: Contents, names: Iterable[str]) -> Contents:
    """No side is to fell these figures any longer."""
    gone = set(map(plain, names))
    sides = [
        with_keys(side, fell=None) if plain(str(side.get("fell", ""))) in gone else side
        for side in contents.get("sides", ())
    ]
    return with_keys(contents, sides=sides)


def sides_of(contents: Contents) -> list[str]:
    names: Iterable[str] = [
        *(side["name"] for side in contents.get("sides", ())),
        *(figure["side"] for figure in contents.get("figures", ())),
    ]
    first: dict[str, str] = {}
    for name in names:
        first.setdefault(plain(name), name)
    return list(first.values())


def orders_of(contents: Contents, side: str) -> Entry:
    return next((one for one in contents.get("sides", ()) if plain(one["name"]) == plain(side)), {"name": side})


def with_orders(contents: Contents, side: str, **keys: Any) -> Contents:
    """A side has an entry only while it has orders."""
    old, sides = orders_of(contents, side), list(contents.get("sides", ()))
    new = with_keys(old, **keys)
    new = with_keys(new, **{key.name: None for key, zone in NEEDS_ZONE if zone.name not in new})
    place = sides.index(old) if old in sides else len(sides)
    sides[place : place + 1] = [new] if len(new) > 1 else []
    return with_keys(contents, sides=sides)


def side_renamed(contents: Contents, side: str, name: str) -> Contents:
    figures = [
        {**one, "side": name} if plain(one["side"]) == plain(side) else one for one in contents.get("figures", ())
    ]
    return with_keys(with_orders(contents, side, name=name), figures=figures)
