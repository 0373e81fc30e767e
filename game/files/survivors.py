"""A side's survivors, kept as a piece of a scenario: it can be pasted into one, and quick skirmish offers them."""

from collections import defaultdict
from collections.abc import Sequence
from copy import copy
from itertools import chain, islice, product
from pathlib import Path
from typing import NamedTuple

from game.board.base import Base, Square
from game.board.paths import spreading
from game.disk.documents import from_toml
from game.disk.errors import FileError
from game.disk.folders import files_in, home
from game.disk.names import unused_path
from game.disk.read_write import read_text, write_whole
from game.disk.toml_text import pair_lines, table_lines
from game.engine.battle import Battle
from game.engine.ruleset import Ruleset
from game.engine.state import Piece
from game.files.library import Entry, Tables, alone, own_tables, snake_case_keys, used_by
from game.rules import RULESETS
from game.scenario.placing import take_free_place
from game.scenario.reader import DEFAULT_RULES
from game.schema.reading import Fault, Table

_NOTE = "# Survivors. To use them in a scenario, copy what is below the first line, and set each side and square."


class Survivors(NamedTuple):
    entries: list[Entry]
    left_out: dict[str, str]  # by name, why: "dead" or "wrecked"


class Survivor(NamedTuple):
    """One that has been read back from a file."""

    name: str
    entry: Entry
    tables: Tables
    path: Path


def survivors_of(battle: Battle) -> dict[str, Survivors]:
    """By side. Their squares are free ones on the map that they fought on."""
    past, found = _past(battle), {}
    notes = {name: entry.text("about") for name, entry in battle.scenario.entries.items()}
    for side in battle.state.terms.sides:
        entries = battle.rules.setup.survivors(battle.state, side, past)
        figures = [*entries, *(entry["mount"] for entry in entries if "mount" in entry)]
        for figure in figures:
            if note := notes.get(figure["name"]):
                figure["about"] = note
        _spread_out(battle, entries)
        kept = {figure["name"] for figure in figures}
        lost = (name for name, one in battle.state.figures.items() if one.side == side and name not in kept)
        found[side] = Survivors(entries, {name: _fate(past[name]) for name in lost})
    return found


def _past(battle: Battle) -> dict[str, list[Piece]]:
    """Each figure as it began, and after each event that names it."""
    state = battle.scenario.start.copy()
    past = defaultdict(list, {name: [copy(figure)] for name, figure in state.figures.items()})
    for record in battle.history:
        record.event.apply(state)
        named = getattr(record.event, "figure", None)
        for name in islice(state.figures, len(past), None) if len(state.figures) > len(past) else [named]:
            if isinstance(name, str) and name in state.figures:
                past[name].append(copy(state.figures[name]))
    return past


def _fate(past: Sequence[Piece]) -> str:
    return next((figure.out for figure in reversed(past) if figure.out != "removed"), "") or past[-1].out


def _spread_out(battle: Battle, entries: Sequence[Entry]) -> None:
    """The fallen may lie under their friends, and those who escaped may all have left from one square."""
    board, taken = battle.scenario.start.board, set[Square]()
    for entry in entries:
        figure = battle.state.figures[entry["name"]]
        base = Base(*figure.base.corner, *figure.own_size) if figure.mount and "mount" not in entry else figure.base
        near = (one.corner for one in spreading(battle.state.board, base))
        corners = chain(near, product(range(board.width), range(board.height)))
        entry["at"] = list((take_free_place(board, base, corners, taken) or base).corner)


def save_survivors(battle: Battle, side: str) -> Path:
    """Their own weapons and the like go with them, and house rules stay behind."""
    rules, (entries, left_out) = battle.rules, survivors_of(battle)[side]
    tables = own_tables(rules, entries, battle.scenario.document)
    lines = [
        *pair_lines({"rules": rules.name}),
        _NOTE,
        *(f"# {name} is {why}, and is left out." for name, why in left_out.items()),
        *table_lines({"figures": entries, **tables}),
    ]
    path = unused_path(survivors_folder(), f"{side} {battle.scenario.title}", ".toml")
    write_whole(path, "\n".join([*lines, ""]).encode())
    return path


def kept_survivors(rules: Ruleset, faults: list[str]) -> list[Survivor]:
    """Those kept under these rules. A file or a figure that cannot be read is named in `faults`, with the cause."""
    found = []
    for path in files_in(survivors_folder(), "*.toml"):
        try:
            entries, tables = _contents(rules, path)
        except FileError as error:
            faults += error.faults
            continue
        for entry in entries:
            try:
                name = next(iter(alone(rules, entry, tables, path).start.figures))
            except FileError as error:
                faults += (fault for fault in error.faults if fault not in faults)
            else:
                found.append(Survivor(name, entry, used_by(rules, [entry], tables), path))
    return found


def _contents(rules: Ruleset, path: Path) -> tuple[list[Entry], Tables]:
    """Nothing, if the file is for other rules."""
    top = Table(from_toml(read_text(path), path)[0], faults := list[Fault]())
    if top.one_of("rules", RULESETS, DEFAULT_RULES, "ruleset") != rules.name and not faults:
        return [], {}
    entries = [snake_case_keys(entry) for entry in top.tables("figures", "figure")]
    tables = {key: top.data[key] for key in rules.setup.referenced_items({}) if top.table(key).data}
    if "figures" not in top:
        top.fault(None, "there are no [[figures]] in it")
    if faults:
        raise FileError([": ".join(filter(None, (str(path), fault.place, fault.cause))) for fault in faults])
    return entries, tables


def survivors_folder() -> Path:
    return home() / "survivors"
