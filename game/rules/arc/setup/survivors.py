"""Figures as they stand after a battle, written as a scenario's entries for the next."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from game.rules.arc.model.state import SIZ, SIZES, ArcState, Figure
from game.rules.arc.model.weapons import BARE_HANDS
from game.rules.common.survivors import Keys, build_keys, entries, has_won, living


def survivors(state: ArcState, side: str, past: Mapping[str, Sequence[Figure]]) -> list[dict[str, Any]]:
    """The winners untie their bound, and fetch what they threw."""
    figures = living(state, side, past)
    for figure in figures if has_won(state, side) else ():
        figure.conditions -= {"bound"}
        if earlier := past.get(figure.name):
            _fetch_thrown(state, figure, earlier[0])
    return entries(figures, _keys)


def _fetch_thrown(state: ArcState, figure: Figure, at_first: Figure) -> None:
    for name in (Counter(at_first.held + at_first.spare) - Counter(figure.held + figure.spare)).elements():
        held = [state.weapons[one] for one in figure.held]
        if all(one.is_shield for one in held) and sum(one.hands for one in held) + state.weapons[name].hands <= 2:
            figure.held = (name, *figure.held)
        else:
            figure.spare += (name,)


def _keys(figure: Figure) -> Keys:
    sheet = figure.sheet
    natural = [] if sheet.natural == (BARE_HANDS,) else sheet.natural
    return {
        "out": (figure.out, ""),
        "bound": ("bound" in figure.conditions, False),
        "stats": (dict(sheet.stats), None),
        "skills": ({name: score for name, score in sheet.skills.items() if score}, {}),
        "weapons": ([*figure.held, *natural], []),
        "spare": (list(figure.spare), []),
        "armour": (sheet.armour, 0),
        "size": (SIZES[sheet.size], "medium"),
        "mov": (sheet.mov, 0),
        "traits": (sorted(sheet.traits), []),
        "species": (sheet.species, "human"),
        "art": (sheet.art, None),
        "wounds": ({name: points for name, points in figure.lost.items() if points}, {}),
    } | build_keys(figure, sheet.build, SIZ[sheet.size], sheet.picture)
