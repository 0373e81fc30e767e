"""A figure in the making: its entry, the tables that it may draw on, and what the rules make of it so far."""

import io
import re
from collections.abc import Collection, Mapping, Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any

from game.disk.errors import FileError
from game.disk.pictures import PictureFile, decode, read_inside
from game.engine.design import Field, Section
from game.engine.dice import Dice, Roll, SeededDice
from game.engine.ruleset import Ruleset, Scenario
from game.files.library import PLACING, Entry, Tables, alone, merged, read_library, used_by
from game.scenario.roster import fill_in, written
from game.schema.reading import Table, plain

_PICTURE_SIDE = 384  # pixels: it is embedded in every scenario and save that uses it


class Blueprint:
    def __init__(
        self,
        rules: Ruleset,
        entry: Mapping[str, Any],
        tables: Mapping[str, Any],
        folder: Path | None,
        others: Sequence[Entry] = (),
    ) -> None:
        self.rules, self.library, self._place = rules, read_library(rules), (folder or Path()) / "figure"
        self._has_folder = folder is not None
        self._given = {key: deepcopy(table) for key, table in tables.items() if key in rules.setup.referenced_items({})}
        self._made: Tables = {}
        self._others = [(str(one.get("name")), self._named_by(one)) for one in others]
        self._named_at_first = self._named_by(entry)
        self.entry: Entry = {}
        self.scenario: Scenario | None = None  # as it last stood without a fault
        self.faults: list[str] = []
        self.sections: Sequence[Section] = ()
        self._set(self._filled({"name": "New figure"} | _respelt(entry)))

    @property
    def shelf(self) -> Tables:
        """What a name already means in the scenario comes before its namesake in the library."""
        library = {
            key: {name: one for name, one in table.items() if not self._is_stock_in_use(key, name)}
            for key, table in self.library.tables.items()
        }
        return merged(merged(library, self._given), self._made)

    def others_with(self, table: str, name: str) -> list[str]:
        """The names of the scenario's other figures that have this weapon, spell or the like."""
        return [who for who, named in self._others if plain(name) in named.get(table, ())]

    @property
    def needs(self) -> Tables:
        return used_by(self.rules, [self.entry], self.shelf)

    @property
    def tables(self) -> Tables:
        """The scenario's tables, with what has been changed in them and what the figure now needs."""
        changed = {
            key: {name: one for name, one in table.items() if plain(name) in map(plain, self._given.get(key, {}))}
            for key, table in self._made.items()
        }
        return {key: table for key, table in merged(merged(self._given, changed), self.needs).items() if table}

    def change(self, field: Field, value: Any) -> None:
        self._set(changed(self._whole, field, value))

    def become(self, entry: Mapping[str, Any], tables: Mapping[str, Any]) -> None:
        """Start again from another figure, in this one's place on the map. The scenario's own things stand."""
        self._made = merged(tables, merged(self._given, self._made))
        self._set(self._filled(entry) | {key: value for key, value in self.entry.items() if plain(key) in PLACING})

    def make(self, table: str, name: str, thing: Mapping[str, Any]) -> None:
        self._made = merged(self._made, {table: {name: thing}})
        self._set(self._whole)

    def reread_library(self) -> None:
        """The figure keeps what it has, even if the library no longer does."""
        self._made = merged(self.needs, self._made)
        self.library = read_library(self.rules)

    def forget(self, table: str, name: str) -> None:
        """A thing that has gone from the library leaves the shelf, unless the figure or the scenario has it."""
        self.reread_library()
        if plain(name) not in map(plain, (*self.needs.get(table, {}), *self._given.get(table, {}))):
            self._made[table] = {
                its: one for its, one in self._made.get(table, {}).items() if plain(its) != plain(name)
            }

    def roll(self, fields: Sequence[Field], dice: SeededDice) -> None:
        entry = self._whole
        for field in fields:
            written = Dice.parse(field.roll)
            rolled = sum(dice.roll(Roll(field.label, "", sides, number)) for number, sides in written.groups)
            entry = changed(entry, field, rolled + written.plus)
        self._set(entry)

    def faults_of(self, entry: Mapping[str, Any], tables: Mapping[str, Any]) -> tuple[Scenario | None, list[str]]:
        entry = entry if self._has_folder else _without_files(entry)
        try:
            return alone(self.rules, entry, tables, self._place), []
        except FileError as error:
            return None, [fault.removeprefix(f"{self._place}: ") for fault in error.faults]

    def portable(self) -> Entry:
        """The entry with its picture embedded, for use away from the scenario's folder."""
        assert self.scenario
        whole = self.scenario.document["figures"][0]
        return _without_files(self.entry) | {key: whole[key] for key in ("picture", "mount") if key in whole}

    def _named_by(self, entry: Mapping[str, Any]) -> Mapping[str, Collection[str]]:
        fill_in(table := Table(deepcopy(entry), []), self.rules)
        return self.rules.setup.referenced_items(written(table))

    def _is_stock_in_use(self, table: str, name: str) -> bool:
        is_in_use = plain(name) in self._named_at_first.get(table, ()) or bool(self.others_with(table, name))
        craft = self.rules.setup.workshop.crafts.get(table)
        return is_in_use and (craft is None or plain(name) in map(plain, craft.stock))

    def _filled(self, entry: Mapping[str, Any]) -> Entry:
        fill_in(table := Table(deepcopy(entry), []), self.rules)
        return self.rules.setup.workshop.tidied(written(table), self.shelf)

    def _set(self, entry: Entry) -> None:
        workshop, tables = self.rules.setup.workshop, used_by(self.rules, [entry], self.shelf)
        self._whole = entry  # with what no longer applies, so that trying another body loses no armour
        self.entry = workshop.tidied(entry, tables)
        self.sections = workshop.form(self.entry, tables)
        scenario, faults = self.faults_of(self.entry, tables)
        self.scenario = scenario or self.scenario
        self.faults = [fault.removeprefix(f'figure "{entry.get("name")}", ') for fault in faults]


def _respelt(entry: Mapping[str, Any]) -> Entry:
    return {plain(key) if plain(key) in ("name", "about", "picture") else key: value for key, value in entry.items()}


def _without_files(entry: Mapping[str, Any]) -> Entry:
    """Without the pictures that could only be found from the scenario's folder."""
    return {
        key: _without_files(value) if key == "mount" and isinstance(value, dict) else value
        for key, value in entry.items()
        if key != "picture" or (isinstance(value, dict) and "data" in value)
    }


def changed(entry: Mapping[str, Any], field: Field, value: Any) -> Entry:
    """A copy. None leaves the key out, and an inner table goes with its last key."""
    key = field.key
    if field.kind == "choice" and isinstance(value, str):
        value = _as_value(value)
    if field.within:
        inner = entry.get(field.within)
        key, value = field.within, changed(inner if isinstance(inner, dict) else {}, field._replace(within=""), value)
        value = value or None
    return {name: one for name, one in {**entry, key: value}.items() if one is not None}


def as_choice(value: Any) -> str:
    """A key's value, as a list of choices spells it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Mapping):  # written out in full, where a name would do
        return str(value.get("name", value.get("species", "its own")))
    if isinstance(value, list):
        return " x ".join(map(str, value)) if list(map(type, value)) == [int, int] else "its own"
    return str(value)


def _as_value(choice: str) -> Any:
    """A file has true for "yes", and [2, 1] for "2 x 1"."""
    if size := re.fullmatch(r"(\d+) x (\d+)", choice):
        return [int(size[1]), int(size[2])]
    return {"yes": True, "no": False}.get(choice, choice)


def embedded_picture(path: Path) -> dict[str, str]:
    """The value for a figure's `picture`, shrunk to a miniature's needs."""
    try:
        image = decode(read_inside(path.resolve().parent, path.resolve().name))
    except (ValueError, OSError) as error:
        raise FileError([f"{path}: {error}"]) from None
    image.thumbnail((_PICTURE_SIDE, _PICTURE_SIDE))
    image.save(file := io.BytesIO(), "WEBP", quality=88)
    return PictureFile("", file.getvalue(), image.size).written_out()
