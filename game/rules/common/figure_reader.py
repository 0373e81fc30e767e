"""Reads what is the same under all rules: the list of figures, and the tables of weapons and other items."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from game.board.base import Base
from game.engine.ruleset import Entry, FigureEntry, Tables
from game.engine.state import F, Piece
from game.engine.terms import Terms
from game.rules.common.mounts import can_carry
from game.schema.merging import with_defaults
from game.schema.reading import Table, plain

T = TypeVar("T")
NamesByTable = dict[str, set[str]]


def read_figures(
    entries: Sequence[FigureEntry],
    terms: Terms,
    read: Callable[[FigureEntry], F],
    siz_of: Callable[[F], int],
    duplicate: Callable[[F], F] = replace,
) -> dict[str, F]:
    """Read the figures, by name, and note a fault where one cannot carry its rider or start as it is meant to.

    An entry that stands for several figures is read once, and `duplicate` makes the others.
    """
    first: dict[Table, F] = {}
    figures = {}
    for one in entries:
        figure = duplicate(first[one.entry]) if one.entry in first else first.setdefault(one.entry, read(one))
        figure.name, figure.side, figure.base = one.name, one.side, Base(*one.at, *figure.base[2:])
        figures[one.name] = figure
    for one in entries if len(figures) == len(entries) else ():
        if one.rider and not one.entry.faulty and not can_carry(figures[one.name], figures[one.rider], siz_of):
            one.entry.fault(None, "a mount needs a greater SIZ than its rider, and a base at least as big")
    _mark_noncombatants(figures, entries, terms)
    return figures


def _mark_noncombatants(figures: Mapping[str, Piece], entries: Sequence[FigureEntry], terms: Terms) -> None:
    """Mark riderless mounts and those who start out of the fight, and note a fault where that cannot be."""
    hunters = {objectives.fell: side for side, objectives in terms.sides.items()}
    riders = {one.rider for one in entries}
    for one in entries:
        figure, entry = figures[one.name], one.entry
        if entry.flag("riderless"):
            figure.is_steed = True
            if one.name in riders:
                entry.fault("riderless", "it is a mount, so it cannot ride another")
        if not figure.out:
            continue
        figure.starts_out = True
        key, starts = "out" if "out" in entry else "wounds", f"it starts {figure.out}"
        if one.rider or one.name in riders:
            entry.fault(key, f"{starts}, so it can neither ride nor be ridden; give the mount an entry of its own")
        elif one.arrives > 1:
            entry.fault(key, f"{starts}, so it cannot arrive in a later round")
        elif one.name in hunters:
            entry.fault(key, f"{starts}, so {hunters[one.name]}, which wins by felling it, would win at once")


def names_to_deploy(terms: Terms, entries: Sequence[FigureEntry], figures: Mapping[str, Piece]) -> tuple[str, ...]:
    """Return the names of the figures that their sides will place in a deployment zone."""
    present = (one for one in entries if one.arrives == 1 and not one.rider and not figures[one.name].out)
    return tuple(one.name for one in present if terms.sides[one.side].deploy)


def read_out(entry: Table, default: str, fates: Sequence[str] = ("unconscious", "incapacitated")) -> str:
    """Read the key `out`, and return why the figure starts out of the fight, or "" if it starts in the fight."""
    if "out" in entry and entry.data["out"] is False:
        return ""
    fate: str = entry.one_of("out", fates, default, "way to be out of the fight")
    return fate


def read_rows(table: Table, read: Callable[[str, Table], T], stock: Mapping[str, T]) -> dict[str, T]:
    """Read a table of items, such as [weapons], and return them merged over the `stock` items of the same names."""
    spelling = {plain(name): name for name in stock}
    names = (spelling.get(key, written.strip()) for key, written in table.written.items())
    return dict(stock) | {name: read(name, table.table(name)) for name in names}


def copy_stock_rows(scenario: Table, key: str, stock: Mapping[str, Any], names: Collection[str]) -> None:
    """Copy rows of a stock table into the scenario's table `key`, so that its saves outlast a change to the stock."""
    own, rows = scenario.data.get(key, {}), {name: stock[name] for name in names if name in stock}
    if rows and isinstance(own, dict):
        scenario.data[key] = with_defaults(own, rows, depth=1)


def rows_named(tables: Tables, **names: Collection[str]) -> dict[str, Any]:
    """Return, for each table given as a keyword, those of its rows that have the names given."""
    return {key: {name: row for name, row in tables[key].items() if name in wanted} for key, wanted in names.items()}


def names_under(keys: Entry, *wanted: str) -> set[str]:
    """Return, in normalised spelling, the names that the `wanted` keys hold as one name, a list or a table's keys."""
    values = (keys.get(key) for key in wanted)
    lists = (value if isinstance(value, list | Mapping) else [value] for value in values)
    return {plain(one) for names in lists for one in names if isinstance(one, str)}


def with_mounts_items(items_of: Callable[[Entry], NamesByTable]) -> Callable[[Entry], NamesByTable]:
    """Wrap `items_of`, which finds the items that an entry names, to take keys in any spelling and search the mount."""

    def referenced_items(entry: Entry) -> NamesByTable:
        keys = {plain(key): value for key, value in entry.items()}
        mounts = referenced_items(keys["mount"]) if isinstance(keys.get("mount"), Mapping) else {}
        return {table: names | mounts.get(table, set()) for table, names in items_of(keys).items()}

    return referenced_items
