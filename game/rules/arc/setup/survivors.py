"""Figures as they stand after a battle, written as a scenario's entries for the next."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from game.rules.arc.model.state import SIZ, SIZES, ArcState, Figure
from game.rules.arc.model.weapons import BARE_HANDS
from game.rules.arc.setup import keys
from game.rules.common.figure_keys import write_build_and_look
from game.rules.common.survivors import has_won, living, survivor_entries
from game.schema.keys import without_defaults, write_keys


def survivors(state: ArcState, side: str, past: Mapping[str, Sequence[Figure]]) -> list[dict[str, Any]]:
    """Return the side's living figures as entries. The winners untie their bound, and fetch what they threw."""
    figures = living(state, side, past)
    for figure in figures if has_won(state, side) else ():
        figure.conditions -= {"bound"}
        if earlier := past.get(figure.name):
            _fetch_thrown(state, figure, earlier[0])
    return survivor_entries(figures, _write_figure)


def _fetch_thrown(state: ArcState, figure: Figure, at_first: Figure) -> None:
    """Give the figure back each weapon that it began with and no longer has."""
    for name in (Counter(at_first.held + at_first.spare) - Counter(figure.held + figure.spare)).elements():
        held = [state.weapons[one] for one in figure.held]
        if all(one.is_shield for one in held) and sum(one.hands for one in held) + state.weapons[name].hands <= 2:
            figure.held = (name, *figure.held)
        else:
            figure.spare += (name,)


def _write_figure(figure: Figure) -> dict[str, Any]:
    """Return the keys from which the figure would be read as it now is."""
    sheet = figure.sheet
    natural = [] if sheet.natural == (BARE_HANDS,) else sheet.natural
    return {
        **without_defaults(
            bound=("bound" in figure.conditions, False),
            stats=(dict(sheet.stats), None),
            skills=({name: score for name, score in sheet.skills.items() if score}, {}),
            weapons=([*figure.held, *natural], []),
            spare=(list(figure.spare), []),
            armour=(sheet.armour, 0),
            size=(SIZES[sheet.size], keys.SIZE.default),
            wounds=({name: points for name, points in figure.lost.items() if points}, {}),
        ),
        **write_keys(sheet, (keys.TRAITS, *keys.SHEET)),
        **write_build_and_look(figure, sheet.build, SIZ[sheet.size], sheet.art, sheet.picture),
    }
