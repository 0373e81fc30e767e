"""Reading the keys and tables that rulesets have in common."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, TypeVar

from game.board.base import LARGEST_BASE, Base, Square
from game.engine.ruleset import FigureEntry, Tables
from game.engine.state import F, Piece
from game.engine.terms import Terms
from game.rules.common.mounts import can_carry
from game.rules.common.size import SHAPES, Build, base_size
from game.schema.reading import Table, as_numbers, as_whole, plain

T = TypeVar("T")


__all__ = ["Build", "can_carry"]


def read_build(entry: Table, siz: int) -> Build:
    """The keys `shape`, `base` and `reach`."""
    shape = entry.one_of("shape", SHAPES, "upright")
    size = entry.read("base", as_size, base_size(siz, shape))
    return Build(shape, size, entry.whole("reach", min(size), 1, LARGEST_BASE))


def read_base(entry: Table, at: Square, size: tuple[int, int]) -> Base:
    """The key `turned`."""
    return Base(*at, *(size[::-1] if entry.flag("turned") else size))


def as_size(value: Any) -> tuple[int, int]:
    width, height = (as_whole(side, 1, LARGEST_BASE) for side in as_numbers(value, "[width, height]"))
    return width, height


def to_deploy(terms: Terms, recruits: Sequence[FigureEntry], figures: Mapping[str, Piece]) -> tuple[str, ...]:
    present = (one for one in recruits if one.arrives == 1 and not one.rider and not figures[one.name].out)
    return tuple(one.name for one in present if terms.sides[one.side].deploy)


def read_out(entry: Table, by_its_wounds: str, fates: Sequence[str] = ("unconscious", "incapacitated")) -> str:
    """The key `out`: why the figure starts out of the fight, or nothing if it is in it."""
    if "out" in entry and entry.data["out"] is False:
        return ""
    fate: str = entry.one_of("out", fates, by_its_wounds, "way to be out of the fight")
    return fate


def mark_noncombatants(figures: Mapping[str, Piece], recruits: Sequence[FigureEntry], terms: Terms) -> None:
    """Mark riderless mounts and those who start out of the fight, and note a fault where that cannot be."""
    quarries = {orders.fell: side for side, orders in terms.sides.items()}
    riders = {recruit.rider for recruit in recruits}
    for recruit in recruits:
        figure, entry = figures[recruit.name], recruit.entry
        if entry.flag("riderless"):
            figure.is_steed = True
            if recruit.name in riders:
                entry.fault("riderless", "it is a mount, so it cannot ride another")
        if not figure.out:
            continue
        figure.starts_out = True
        key, starts = "out" if "out" in entry else "wounds", f"it starts {figure.out}"
        if recruit.rider or recruit.name in riders:
            entry.fault(key, f"{starts}, so it can neither ride nor be ridden; give the mount an entry of its own")
        elif recruit.arrives > 1:
            entry.fault(key, f"{starts}, so it cannot arrive in a later round")
        elif recruit.name in quarries:
            entry.fault(key, f"{starts}, so {quarries[recruit.name]}, which wins by felling it, would win at once")


def check_mounts(figures: Mapping[str, F], recruits: Sequence[FigureEntry], siz_of: Callable[[F], int]) -> None:
    """Note a fault on each mount that cannot carry its rider."""
    for recruit in recruits if len(figures) == len(recruits) else ():
        if recruit.rider and not recruit.entry.faulty:
            mount, rider = figures[recruit.name], figures[recruit.rider]
            if not can_carry(mount, rider, siz_of):
                recruit.entry.fault(None, "a mount needs a greater SIZ than its rider, and a base at least as big")


def named(table: Table, read: Callable[[str, Table], T], stock: Mapping[str, T]) -> dict[str, T]:
    """The stock, with the table's own entries added or put in their place."""
    spelling = {plain(name): name for name in stock}
    names = (spelling.get(key, written.strip()) for key, written in table.written.items())
    return dict(stock) | {name: read(name, table.table(name)) for name in names}


def write_out(scenario: Table, key: str, rows: Mapping[str, Any], name: str) -> None:
    """Copy a row of a stock table into the scenario, so that its saves outlast a change to the table."""
    own = scenario.data.get(key, {})
    if name in rows and isinstance(own, dict) and plain(name) not in map(plain, own):
        scenario.data[key] = own | {name: rows[name]}


def in_use(tables: Tables, used: Mapping[str, Collection[str]]) -> dict[str, Any]:
    """For `stock_rows_used`: the rows of the stock tables that have these names, by table."""
    return {key: {name: row for name, row in tables[key].items() if name in names} for key, names in used.items()}


def names_under(keys: Mapping[str, Any], *wanted: str) -> set[str]:
    """For `referenced_items`: the plain names in an entry's keys, each a name, a list of them or a table by name."""
    values = (keys.get(key) for key in wanted)
    lists = (value if isinstance(value, list | Mapping) else [value] for value in values)
    return {plain(one) for names in lists for one in names if isinstance(one, str)}
