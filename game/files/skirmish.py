"""Quick skirmish: makes a scenario from a borrowed map and figures picked from a list."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from game.board.base import Base, Square
from game.board.board import Board
from game.board.map import DEEP_WATER
from game.board.paths import spreading
from game.engine.display import Card, Look
from game.engine.reading import plain
from game.engine.ruleset import Scenario
from game.files.errors import FileError
from game.files.library import YARD, own_figures
from game.files.rulesets import load_ruleset
from game.files.scenarios import read_scenario
from game.files.survivors import kept_survivors

SIDES = ("Red", "Blue", "Gold", "Green")
_PLACE = Path("Quick skirmish")
_ENDS = ((0, 0.5), (1, 0.5), (0.5, 0), (0.5, 1))  # where each side gathers, along and across the map


@dataclass(frozen=True, eq=False)
class Volunteer:
    """A figure that can be picked: a stock one, the GM's own, or a survivor of an earlier battle."""

    name: str
    about: str
    entry: Mapping[str, Any]
    baggage: Mapping[str, Any]  # the scenario keys that it needs: its ruleset, and any weapons of its own
    is_survivor: bool = False
    is_own: bool = False

    @property
    def heading(self) -> str:
        return "Survivors" if self.is_survivor else "Your figures" if self.is_own else "Stock figures"

    @cached_property
    def alone(self) -> Scenario:
        entry = {**self.entry, "name": self.name, "side": SIDES[0], "at": [0, 0]}
        return read_scenario({**self.baggage, "map": YARD, "figures": [entry]}, _PLACE)

    @cached_property
    def look(self) -> Look:
        return next(mini.look for mini in self.alone.rules.miniatures(self.alone.start) if mini.name == self.name)

    @cached_property
    def card(self) -> Card:
        return self.alone.rules.card(self.alone.start, self.name)


def volunteers(rules: str, faults: list[str] | None = None) -> list[Volunteer]:
    """Survivors, then the library, then the stock. The library's damaged files go in `faults`."""
    found = []
    for path, document in kept_survivors().items():
        entries = document.pop("figures", None)
        for entry in entries if document.get("rules") == rules and isinstance(entries, list) else ():
            with suppress(FileError, KeyError, TypeError):
                survivor = Volunteer(entry["name"], f"A survivor, from {path.name}", entry, document, is_survivor=True)
                if survivor.name in survivor.alone.start.figures:
                    found.append(survivor)
    for name, (entry, tables) in own_figures(load_ruleset(rules), faults).items():
        found.append(Volunteer(name, entry.get("about", ""), entry, {"rules": rules, **tables}, is_own=True))
    for name, entry in load_ruleset(rules).stock.items():
        found.append(Volunteer(name.capitalize(), entry.get("about", ""), {"like": name}, {"rules": rules}))
    return found


def skirmish(site: Scenario, bands: Mapping[str, Sequence[Volunteer]], fog: bool = False) -> Scenario:
    """`site` lends its map. Raises FileError if someone cannot be fitted onto it."""
    board = site.start.board
    board = board.with_doors(tuple("open" for _ in board.doors))
    ground = _main_ground(board)
    document: dict[str, Any] = {
        "title": f"Skirmish: {site.title}",
        "briefing": "Set out your figures inside your marked ground, then fight.",
        "fog": fog,
        "map": site.document["map"],
        "sides": [],
        "figures": [],
    }
    everyone = [volunteer for band in bands.values() for volunteer in band]
    names = _names(everyone)
    taken: set[Square] = set()
    for (side, band), end in zip(bands.items(), _ENDS, strict=False):
        nearest = _nearest_first(ground, end, board)
        places = []
        for volunteer in band:
            places.append(_place(volunteer, nearest, site.start.board, taken))
            taken.update(places[-1].squares())
            entry = {**volunteer.entry, "name": next(names), "side": side, "at": list(places[-1].corner)}
            entry.pop("facing", None)  # it was for another field
            if isinstance(mount := entry.get("mount"), dict) and entry["name"] != volunteer.name:
                entry["mount"] = {key: value for key, value in mount.items() if key != "name"}
            document["figures"].append(entry)
            for key, value in volunteer.baggage.items():
                document[key] = document.get(key, {}) | value if isinstance(value, dict) else value
        document["sides"].append({"name": side, "deploy": list(board.clipped(_around(places).grown(1)))})
    return read_scenario(document, _PLACE)


def _names(everyone: Sequence[Volunteer]) -> Iterator[str]:
    """Namesakes are numbered."""
    counts = Counter(plain(volunteer.name) for volunteer in everyone)
    used = set(counts)
    for volunteer in everyone:
        name, number = volunteer.name, 0
        while counts[plain(volunteer.name)] > 1 and plain(name) in used:
            number += 1
            name = f"{volunteer.name} {number}"
        used.add(plain(name))
        yield name


def _main_ground(board: Board) -> list[Square]:
    """The dry squares of the largest part of the map that hangs together, so that the sides can meet."""
    left = {at for at in Base(0, 0, board.width, board.height).squares() if board.fits(Base(*at))}
    largest: list[Square] = []
    while len(left) > len(largest):
        part = [place.corner for place in spreading(board, Base(*min(left)))]
        left.difference_update(part)
        largest = max(largest, part, key=len)
    return [at for at in largest if not board.has(DEEP_WATER, Base(*at))]


def _nearest_first(ground: Sequence[Square], end: tuple[float, float], board: Board) -> list[Square]:
    along, across = end if board.width >= board.height else end[::-1]
    x, y = 1 + along * (board.width - 3), 1 + across * (board.height - 3)
    return sorted(ground, key=lambda at: ((at[0] - x) ** 2 + (at[1] - y) ** 2, at))


def _place(volunteer: Volunteer, nearest: Sequence[Square], board: Board, taken: set[Square]) -> Base:
    size = volunteer.alone.start.figures[volunteer.name].base[2:]
    for at in nearest:
        place = Base(*at, *size)
        if board.fits(place) and taken.isdisjoint(place.squares()):
            return place
    raise FileError([f"There is no room on this map for {volunteer.name}, whose base is {size[0]}x{size[1]}."])


def _around(places: Sequence[Base]) -> Base:
    xs, ys = zip(*(at for place in places for at in place.squares()), strict=True)
    return Base(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)
