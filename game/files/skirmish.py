"""Quick skirmish: makes a scenario from a borrowed map and figures picked from a list."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from game.board.base import Base, Square
from game.board.board import Board
from game.board.map import DEEP_WATER
from game.board.paths import spreading
from game.disk.errors import FileError
from game.engine.display import Card, Look
from game.engine.ruleset import Ruleset, Scenario
from game.files.library import Entry, Tables, alone, merged, own_figures, unplaced, used_by
from game.files.survivors import kept_survivors
from game.scenario.namesakes import told_apart
from game.scenario.placing import nearest_first, take_free_place
from game.scenario.reader import read_scenario
from game.scenario.rulesets import load_ruleset
from game.schema.reading import plain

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

    @property
    def tables(self) -> Tables:
        return {key: table for key, table in self.baggage.items() if isinstance(table, dict)}

    @property
    def written_out(self) -> Entry:
        """Its entry, with the keys of any stock figure that it is like."""
        return unplaced(self.alone.document["figures"][0])

    @cached_property
    def can_fight(self) -> bool:
        """Neither a riderless mount nor a figure that starts out of the fight can keep its side in the battle."""
        figure = self.alone.start.figures[self.name]
        return not (figure.out or figure.is_steed)

    @cached_property
    def alone(self) -> Scenario:
        return alone(load_ruleset(self.baggage["rules"]), {**self.entry, "name": self.name}, self.tables, _PLACE)

    @cached_property
    def look(self) -> Look:
        return next(
            mini.look for mini in self.alone.rules.display.miniatures(self.alone.start) if mini.name == self.name
        )

    @cached_property
    def card(self) -> Card:
        return self.alone.rules.display.card(self.alone.start, self.name)


def volunteers(rules: str, faults: list[str] | None = None) -> list[Volunteer]:
    """Survivors, then the library, then the stock. What is wrong with any of their files goes in `faults`."""
    found = []
    for name, entry, tables, path in kept_survivors(load_ruleset(rules), [] if faults is None else faults):
        about = f"A survivor, from {path.name}. {entry.get('about', '')}".strip()
        found.append(Volunteer(name, about, unplaced(entry), {"rules": rules, **tables}, is_survivor=True))
    for name, (entry, tables) in own_figures(load_ruleset(rules), faults).items():
        found.append(Volunteer(name, entry.get("about", ""), entry, {"rules": rules, **tables}, is_own=True))
    for name, stock in load_ruleset(rules).setup.stock.items():
        found.append(Volunteer(name.capitalize(), stock.get("about", ""), {"like": name}, {"rules": rules}))
    return found


def skirmish(site: Scenario, bands: Mapping[str, Sequence[Volunteer]], fog: bool = False) -> Scenario:
    """`site` lends its map. Raises FileError if someone cannot be fitted onto it.

    Each figure keeps its own weapons and spells: where two differ but have one name, one of them is renamed.
    """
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
    rules = load_ruleset(everyone[0].baggage["rules"])
    names, tables = _names([name for one in everyone for name in _own_names(one)]), _stock_in_use(rules, everyone)
    taken: set[Square] = set()
    for (side, band), end in zip(bands.items(), _ENDS, strict=False):
        nearest = _nearest_first(ground, end, board)
        places = []
        for volunteer in band:
            places.append(_place(volunteer, nearest, site.start.board, taken))
            entry, its_own = told_apart(rules, volunteer.written_out, volunteer.tables, tables)
            tables = merged(tables, its_own)
            entry |= {"name": next(names), "side": side, "at": list(places[-1].corner)}
            entry.pop(rules.setup.facing_key, None)  # it was chosen for another map
            if len(_own_names(volunteer)) > 1:
                entry["mount"] = entry["mount"] | {"name": next(names)}
            document["figures"].append(entry)
        document["sides"].append({"name": side, "deploy": list(board.clipped(_around(places).grown(1)))})
    return read_scenario(document | tables | {"rules": rules.name}, _PLACE)


def _stock_in_use(rules: Ruleset, everyone: Sequence[Volunteer]) -> Tables:
    """The stock weapons and the like that anyone relies on, which nobody else's own may then replace."""
    found: Tables = {}
    for volunteer in everyone:
        used = used_by(rules, volunteer.alone.document["figures"], volunteer.alone.document)
        for key, table in used.items():
            own = set(map(plain, volunteer.tables.get(key, {})))
            found = merged(found, {key: {name: one for name, one in table.items() if plain(name) not in own}})
    return found


def _own_names(volunteer: Volunteer) -> list[str]:
    """Its name, and its mount's if that does not follow from the rider's."""
    mount = volunteer.written_out.get("mount")
    return [volunteer.name, *([mount["name"]] if isinstance(mount, dict) and "name" in mount else [])]


def _names(wanted: Sequence[str]) -> Iterator[str]:
    """Namesakes are numbered."""
    counts = Counter(map(plain, wanted))
    used = set(counts)
    for first in wanted:
        name, number = first, 0
        while counts[plain(first)] > 1 and plain(name) in used:
            number += 1
            name = f"{first} {number}"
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
    return nearest_first(ground, (1 + along * (board.width - 3), 1 + across * (board.height - 3)))


def _place(volunteer: Volunteer, nearest: Sequence[Square], board: Board, taken: set[Square]) -> Base:
    base = volunteer.alone.start.figures[volunteer.name].base
    if place := take_free_place(board, base, nearest, taken):
        return place
    raise FileError([f"There is no room on this map for {volunteer.name}, whose base is {base.width}x{base.height}."])


def _around(places: Sequence[Base]) -> Base:
    xs, ys = zip(*(at for place in places for at in place.squares()), strict=True)
    return Base(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)
