"""Reads the sides and figures of a scenario, as far as they are the same in every ruleset."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from game.board.base import Base, Square
from game.board.paths import spreading
from game.disk.pictures import MOST_PIXELS, PictureFile, picture_size, read_inside, read_picture
from game.disk.read_write import LARGEST_FILE_MB
from game.engine.ruleset import FigureEntry, Ruleset
from game.engine.state import Piece, State
from game.engine.terms import Objectives
from game.scenario import keys
from game.scenario.maps import as_area, as_square
from game.schema.keys import read_keys
from game.schema.reading import Table, as_text, as_whole, known, one_line, plain, quoted

MOST_FIGURES = keys.COUNT.high
LONGEST_NAME = 100


class Roster:
    def __init__(self, scenario: Table, rules: Ruleset, size: Square, folder: Path) -> None:
        self._rules, self._size, self._folder = rules, size, folder
        self.recruits: list[FigureEntry] = []
        self.written_out: list[dict[str, Any]] = []  # the entries, with their stock figures filled in
        self._sides: dict[str, str] = {}  # as first written, by their plain spelling
        self._names: set[str] = set()
        self._unplaced: set[str] = set()  # their squares are faulty
        self._drifting: set[str] = set()  # they take the nearest free squares
        self._placed: dict[Square, list[Piece]] = defaultdict(list)
        self._untried: dict[Table, tuple[Base | None, Iterator[Base]]] = {}  # by entry: its last place, and the rest
        self._embedded: dict[PictureFile, dict[str, str]] = {}  # figures often share one
        self._picture_bytes, self._pixels = 0, dict[bytes, int]()  # the second counts each picture once
        entries = _entries(scenario, "side")
        for entry in entries:
            name = entry.read("name", _as_name, "", needed=True)
            if name and plain(name) in self._sides:
                entry.fault("name", "another side has this name")
            self._side(name)
        for entry in _entries(scenario, "figure"):
            self._enlist(entry)
            if len(self.recruits) > MOST_FIGURES:
                scenario.fault("figures", f"there are more than the limit of {MOST_FIGURES:,} figures")
                self.recruits.clear()
                break
        orders = {self._side(entry.text("name")): self._orders(entry) for entry in entries}
        self.sides = {side: orders.get(side, Objectives()) for side in self._sides.values()}

    def _side(self, name: str) -> str:
        return self._sides.setdefault(plain(name), name)

    def _enlist(self, entry: Table) -> None:
        fill_in(entry, self._rules)
        entry.table(keys.SHELVED)
        steed = self._steed(entry)
        picture, steeds_picture = self._picture(entry), self._picture(steed) if steed else b""
        self.written_out.append(written(entry) | ({entry.written["mount"]: written(steed)} if steed else {}))
        name = entry.read("name", _as_name, "", needed=True)
        side = self._side(entry.read("side", _as_name, "", needed=True))
        squares: Sequence[Square] = entry.read("at", self._as_squares, (), needed=True)
        count = keys.COUNT.read(entry, convert=_as_count, default=len(squares) or 1)
        if count > MOST_FIGURES:
            count = MOST_FIGURES + 1  # enough to be refused
        elif len(squares) > 1 and count != len(squares):
            entry.fault("count", f"{count} figures cannot take the {len(squares)} squares given")
        hidden, arrives = keys.HIDDEN.read(entry), keys.ARRIVES.read(entry)
        for number in range(count):
            suffix = f" {number + 1}" if count > 1 else ""
            at = squares[number % len(squares)] if squares else (0, 0)
            team = [FigureEntry(name + suffix, side, at, entry, hidden, arrives, picture=picture)]
            if steed:
                own_name = steed.read("name", _as_name, "")
                called = own_name + suffix if own_name else f"{name}{suffix}'s {self._rules.setup.mount_noun(steed)}"
                team.append(FigureEntry(called, side, at, steed, hidden, arrives, name + suffix, steeds_picture))
            for recruit in team:
                if name and plain(recruit.name) in self._names:
                    recruit.entry.fault("name", f"another figure is already called {quoted(recruit.name)}")
                self._names.add(plain(recruit.name))
                if not squares:
                    self._unplaced.add(recruit.name)
                elif number >= len(squares):
                    self._drifting.add(recruit.name)
            self.recruits += team

    def _steed(self, rider: Table) -> Table | None:
        """A stock figure's name, a table like a figure's own, or false for none."""
        if "mount" not in rider or rider.data["mount"] is False:
            return None
        if isinstance(rider.data["mount"], str):
            like = rider.one_of("mount", self._rules.setup.stock, None, "stock figure")
            if not like:
                return None
            rider.data["mount"] = {"like": like}
        elif not isinstance(rider.data["mount"], dict):
            rider.fault("mount", f'{quoted(rider.data["mount"])} should be a stock figure, such as "horse", or a table')
            return None
        steed = rider.table("mount")
        fill_in(steed, self._rules)
        return steed

    def _picture(self, entry: Table) -> bytes:
        """A file's name, or a table as the map's picture is. It is embedded in the entry, for the sake of saves."""
        if "picture" not in entry or self._has_too_much_art:
            return b""
        if isinstance(entry.data["picture"], dict):
            picture = read_picture(table := entry.table("picture"), self._folder)
            table.finish()
        else:
            picture = entry.read("picture", self._as_picture, None)
        if not picture:
            return b""
        picture = next((one for one in self._embedded if one == picture), picture)
        self._picture_bytes += len(picture.data)
        self._pixels[picture.data] = picture.size[0] * picture.size[1]
        if self._has_too_much_art:
            limit = f"{LARGEST_FILE_MB} MB or 300 million pixels"
            entry.fault("picture", f"the figures' pictures together are past the limit of {limit}")
            return b""
        if picture not in self._embedded:
            self._embedded[picture] = picture.written_out()
        entry.data["picture"] = self._embedded[picture]
        return picture.data

    @property
    def _has_too_much_art(self) -> bool:
        return self._picture_bytes > LARGEST_FILE_MB << 20 or sum(self._pixels.values()) > MOST_PIXELS

    def _as_picture(self, value: Any) -> PictureFile:
        data = read_inside(self._folder, name := as_text(value))
        return PictureFile(name, data, picture_size(data))

    def _as_squares(self, value: Any) -> list[Square]:
        several = isinstance(value, list) and value and isinstance(value[0], list)
        return [as_square(square, self._size) for square in (value if several else [value])]

    def _orders(self, entry: Table) -> Objectives:
        side = self._side(entry.text("name"))
        enemies = [recruit.name for recruit in self.recruits if recruit.side != side]
        zones = (key.but(convert=partial(as_area, size=self._size)) for key in keys.ZONES)
        fell = keys.FELL.but(convert=lambda value: known(value, enemies, "enemy figure"))
        orders = Objectives(**read_keys(entry, [*zones, keys.ESCAPE, keys.HOLD_FOR, fell, keys.OUTLAST, keys.ROUT]))
        if orders.escape and "exit" not in entry:
            entry.fault("escape", 'there is no "exit" to escape by')
        if "hold_for" in entry and "hold" not in entry:
            entry.fault("hold_for", 'there is no ground to "hold"')
        if side and self.recruits and len(enemies) == len(self.recruits):
            entry.fault("name", f"no figure is on this side; theirs are {_listed([r.side for r in self.recruits])}")
        entry.finish()
        return orders

    def place(self, state: State[Any]) -> None:
        """Seat the riders, check where each figure stands, and spread out those that share one entry."""
        figures = state.figures
        entries = {recruit.name: recruit.entry for recruit in self.recruits}
        for recruit in self.recruits:
            figure = figures[recruit.name]
            figure.hidden, figure.arrives = recruit.hidden, recruit.arrives
            if recruit.arrives > 1:
                figure.out, figure.on_board = "waiting", False
            if recruit.rider:
                figure.is_steed, figure.rider, figures[recruit.rider].mount = True, recruit.rider, recruit.name
        for recruit in sorted(self.recruits, key=lambda recruit: recruit.name in self._drifting):
            figure, entry = figures[recruit.name], entries[recruit.rider or recruit.name]
            if recruit.name in self._unplaced or figure.mount:
                continue
            if not state.board.fits(figure.base):
                entry.fault("at", _misfit(state, figure.base))
            elif recruit.name in self._drifting:
                self._drift(state, figure, entry)
            elif figure.on_board and (other := self._in_the_way(state, figure)):
                entry.fault("at", f"{list(recruit.at)} would put it on top of {quoted(other)}")
            if recruit.rider:
                figures[recruit.rider].base = figure.base
            if figure.on_board and "count" not in entry.faulty:
                for square in figure.base.squares():
                    self._placed[square].append(figure)
        state.figures = figures

    def _in_the_way(self, state: State[Any], figure: Piece) -> str | None:
        """The rules are shown only the figures on the same squares, since there may be a thousand."""
        under = (other for square in figure.base.squares() for other in self._placed.get(square, ()))
        state.figures = {one.name: one for one in (*under, figure)}
        return self._rules.setup.in_the_way(state, figure.name)

    def _drift(self, state: State[Any], figure: Piece, entry: Table) -> None:
        """Each of an entry's figures searches on from where the last one stopped."""
        start = figure.base
        last, places = self._untried.get(entry) or (None, spreading(state.board, start))
        for place in chain([last] if last else [], places):
            figure.base = place
            is_heaped = figure.on_board and figure.out and any(map(self._placed.get, place.squares()))
            if not is_heaped and not self._in_the_way(state, figure):
                self._untried[entry] = place, places
                return
        self._untried[entry] = None, places
        entry.fault("count", f"there is no room for them all round {list(start.corner)}")


def _entries(scenario: Table, what: str) -> list[Table]:
    key = f"{what}s"
    if key in scenario and isinstance(written := scenario.data[key], list) and len(written) > MOST_FIGURES:
        scenario.fault(key, f"there are more than the limit of {MOST_FIGURES:,} {key}")
        return []
    return scenario.tables(key, what)


def fill_in(entry: Table, rules: Ruleset) -> None:
    """Give the entry the keys of the stock figure that it is like."""
    like = entry.one_of("like", rules.setup.stock, None, "stock figure")
    entry.text("about")
    for spelling, value in rules.setup.stock[like].items() if like else ():
        key = plain(spelling)
        if key not in entry.data:
            entry.data[key], entry.written[key] = value, spelling
        else:
            entry.data[key] = rules.setup.override_stock(key, entry.data[key], value)


def written(entry: Table) -> dict[str, Any]:
    return {entry.written[key]: value for key, value in entry.data.items() if key != "like"}


def _as_name(value: Any) -> str:
    name = " ".join(as_text(value).split())
    letters = "".join(value.split())
    if not plain(name) or len(name) > LONGEST_NAME or one_line(letters) != letters:
        raise ValueError(f"a name needs 1 to {LONGEST_NAME} printable characters")
    return name


def _as_count(value: Any) -> int:
    if isinstance(value, int) and value > MOST_FIGURES:
        raise ValueError(f"{quoted(value)} is past the limit of {MOST_FIGURES:,} figures")
    return as_whole(value, keys.COUNT.low, MOST_FIGURES)


def _listed(names: Sequence[str]) -> str:
    return ", ".join(map(quoted, dict.fromkeys(names)))


def _misfit(state: State[Any], base: Base) -> str:
    size = f"its {base.width}x{base.height} base at {list(base.corner)}"
    if not state.board.holds(base):
        return f"{size} runs off the map"
    solid = next((at for at in base.squares() if not state.board.map.terrain(at).metres), None)
    return f"{list(solid)} is solid: {state.board.map.terrain(solid).name}" if solid else f"{size} lies across a wall"
