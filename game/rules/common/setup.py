"""Builds a ruleset's `Setup`."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from game.board.board import Board
from game.engine.ruleset import Entry, FigureEntry, Setup
from game.engine.state import Piece, State
from game.engine.terms import Terms
from game.rules.common.figure_entries import mount_noun, override_stock
from game.rules.common.figure_keys import read_base, tidy_entry
from game.rules.common.figure_reader import names_to_deploy, read_figures
from game.rules.common.room import name_in_the_way
from game.rules.common.survivors import living, survivor_entries
from game.schema.forms import Section
from game.schema.keys import Key, read_keys, write_keys
from game.schema.reading import Table

# A Setup for rules whose figures have the keys in figure_keys.py, and tables of stats and skills.
standard_setup = partial(
    Setup,
    in_the_way=name_in_the_way,
    mount_noun=mount_noun,
    override_stock=override_stock,
    blank_values=("human", "upright", "none", 0, [], {}),
)


def setup_from_keys(figure_type: type[Piece], keys: Sequence[Key], stock: Mapping[str, Entry]) -> Setup:
    """Return the whole `Setup` for rules whose figures take one square and have one attribute for each key."""
    form = {"Figure": [Section("", keys, 4)]}

    def read_figure(one: FigureEntry) -> Piece:
        base = read_base(one.entry, one.at, (1, 1))
        return figure_type(name=one.name, side=one.side, base=base, **read_keys(one.entry, keys))

    def start_state(scenario: Table, board: Board, terms: Terms, entries: Sequence[FigureEntry]) -> State[Any]:
        figures = read_figures(entries, terms, read_figure, siz_of=lambda figure: 1)
        return State(board=board, terms=terms, figures=figures, to_deploy=names_to_deploy(terms, entries, figures))

    def survivors(state: State[Any], side: str, past: Mapping[str, Sequence[Piece]]) -> list[dict[str, Any]]:
        return survivor_entries(living(state, side, past), lambda figure: write_keys(figure, keys))

    return Setup(
        start_state=start_state,
        in_the_way=name_in_the_way,
        stock=stock,
        figure_form=lambda entry, tables: form,
        tidy_figure=lambda entry, tables: tidy_entry(entry, form),
        survivors=survivors,
    )
