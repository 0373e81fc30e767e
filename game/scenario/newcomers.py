"""Reads the figures that a GM adds to a battle that is under way. It opens no file, so the text may be a guest's."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from functools import lru_cache
from pathlib import Path
from typing import Any

from game.board.base import LARGEST_BASE
from game.disk.documents import from_toml
from game.disk.errors import FileError
from game.engine.questions import Refusal, RefusedError
from game.engine.ruleset import Newcomers, Ruleset, Scenario
from game.engine.state import State
from game.scenario import keys
from game.scenario.item_names import rename_clashing_items
from game.scenario.item_tables import ItemTables, items_used_by, merge_items, with_stock_items
from game.schema.reading import Fault, Table, plain, quoted

MOST_NEWCOMERS = 60  # in one ruling, counting mounts
_SOURCE = Path("The text")  # what faults are said to be in
_ACROSS = 8  # entries in a row of the blank map on which they are read
_BLANK_MAP = {"rows": ["." * _ACROSS * LARGEST_BASE] * _ACROSS * LARGEST_BASE}
_NOT_FOR_NEWCOMERS = ("map", "figures", "sides", keys.FOG.name)  # of a scenario's keys
_SET_BY_THE_RULING = ("side", "at", keys.ARRIVES.name)  # of a figure's keys
ReadScenario = Callable[[Mapping[str, Any], Path, str], Scenario]


def read_newcomers(read_scenario: ReadScenario, scenario: Scenario, state: State[Any], text: str) -> Newcomers:
    """Return the figures in some TOML, read with the items and house rules of this battle. Raises RefusedError.

    An item of theirs whose name means something else in the battle is renamed, so that no other figure's changes.
    """
    rules = scenario.rules
    house_rules = {key: value for key, value in scenario.document.items() if key not in _NOT_FOR_NEWCOMERS}
    in_battle = merge_items(_item_tables(rules, Table(house_rules, [])), state.added_items)

    def read_on_blank_map(entries: list[dict[str, Any]], items: ItemTables) -> Scenario:
        """Return a scenario that has only these figures, standing well apart. Raises FileError."""
        squares = (
            [number % _ACROSS * LARGEST_BASE, number // _ACROSS * LARGEST_BASE] for number in range(len(entries))
        )
        figures = [entry | {"side": "Red", "at": at} for entry, at in zip(entries, squares, strict=True)]
        document = house_rules | merge_items(in_battle, items) | {"map": _BLANK_MAP, "figures": figures}
        return read_scenario(deepcopy(document), _SOURCE, text)

    try:
        entries, given = _figures_and_items(rules, text)
        as_given = read_on_blank_map(entries, given)
        entries, own = _without_clashes(rules, as_given.document["figures"], given, in_battle)
        start = (read_on_blank_map(entries, own) if given else as_given).start
        _check_count(len(start.figures))
    except FileError as error:
        raise RefusedError(Refusal("", str(error))) from None
    tables = (table for table in rules.setup.referenced_items({}) if hasattr(state, table))
    items = {
        table: {name: row for name, row in getattr(start, table).items() if name not in getattr(state, table)}
        for table in tables
    }
    return Newcomers(list(start.figures.values()), {table: rows for table, rows in items.items() if rows}, own)


def _without_clashes(
    rules: Ruleset, entries: list[dict[str, Any]], given: ItemTables, in_battle: ItemTables
) -> tuple[list[dict[str, Any]], ItemTables]:
    """Return the entries and the `given` items that they use, renamed where the battle or the stock has another."""
    renamed, own = [], ItemTables()
    for entry in entries:
        others = with_stock_items(rules, merge_items(in_battle, own))
        entry, its_items = rename_clashing_items(rules, entry, items_used_by(rules, [entry], given), others)
        renamed.append(entry)
        own = merge_items(own, its_items)
    return renamed, own


@lru_cache(maxsize=2)  # a form asks again at every click, and a picture is slow to parse
def _figures_and_items(rules: Ruleset, text: str) -> tuple[list[dict[str, Any]], ItemTables]:
    """Return the figures' entries and the item tables in some TOML. Raises FileError.

    It may have [[figures]] as a scenario does, a [figure] as a library file does, or just one figure's keys.
    """
    top = Table(from_toml(text, _SOURCE)[0], faults := list[Fault]())
    if plain(written_for := top.text("rules") or rules.name) != rules.name:
        top.fault(None, f"these figures are for the {quoted(written_for)} rules, and this battle uses {rules.name}")
    is_bare = "figures" not in top and "figure" not in top
    # Without a heading, `weapons = ["axe"]` is the figure's own list.
    items = _item_tables(rules, top, is_among_figure_keys=is_bare)
    if is_bare:
        own_keys = {top.written[key]: value for key, value in top.data.items() if key not in (*items, "rules")}
        tables = [Table(own_keys, faults)] if own_keys else []
    else:
        tables = top.tables("figures", "figure") if "figures" in top else [top.table("figure")]
    entries = [_entry_to_read(table) for table in tables]
    if not entries and not faults:
        top.fault(None, "there is no figure in it")
    if faults:
        raise FileError([": ".join(filter(None, (str(_SOURCE), fault.place, fault.cause))) for fault in faults])
    _check_count(len(entries))
    return entries, items


def _item_tables(rules: Ruleset, top: Table, *, is_among_figure_keys: bool = False) -> ItemTables:
    """Return a document's tables of weapons, spells and other items, as opposed to a figure's keys of those names."""

    def has_only_rows(value: Any) -> bool:
        return isinstance(value, dict) and all(isinstance(row, dict | list) for row in value.values())

    names = (name for name in rules.setup.referenced_items({}) if name in top)
    names = (name for name in names if not is_among_figure_keys or has_only_rows(top.data[name]))
    return {name: top.data[name] for name in names if top.table(name).data}


def _entry_to_read(figure: Table) -> dict[str, Any]:
    """Return a figure's keys without its side, square and round. One with no name takes its stock figure's."""
    _refuse_picture_file(figure)
    entry = {figure.written[key]: value for key, value in figure.data.items() if key not in _SET_BY_THE_RULING}
    if "name" not in figure and isinstance(like := figure.data.get("like"), str):
        entry["name"] = like.capitalize()
    return entry


def _refuse_picture_file(figure: Table) -> None:
    """Note a fault if the figure or its mount names a picture's file instead of holding the picture's data."""
    if "picture" in figure and not (isinstance(figure.data["picture"], dict) and "data" in figure.table("picture")):
        figure.fault(
            "picture", "a pasted figure cannot use a picture file; remove this key, or add it from the library"
        )
    if isinstance(figure.data.get("mount"), dict):
        _refuse_picture_file(figure.table("mount"))


def _check_count(figures: int) -> None:
    """Raise FileError if there are too many figures to add at once."""
    if figures > MOST_NEWCOMERS:
        raise FileError([f"{_SOURCE}: at most {MOST_NEWCOMERS} figures can be added at once, and it has {figures}"])
