"""Stands creatures that came without a map on a blank one."""

import math
from pathlib import Path

from game.board.base import LARGEST_BASE
from game.disk.errors import FileError
from game.importers.creatures import read_creatures
from game.importers.draft import Draft
from game.scenario.reader import read_scenario
from game.scenario.rulesets import load_ruleset

_SIDE = "Red"
_LEAST_HEIGHT, _ROOM_FOR_FOES = 16, 18


def read_muster(text: str, path: Path, rules: str) -> Draft:
    try:
        entries, tables, notes = read_creatures(text, load_ruleset(rules))
    except FileError as error:
        raise FileError([f"{path}: {fault}" for fault in error.every_fault]) from None
    in_a_file = math.ceil(math.sqrt(2 * len(entries)))

    def spaced(step: int) -> Draft:
        width = math.ceil(len(entries) / in_a_file) * step + _ROOM_FOR_FOES
        height = max(_LEAST_HEIGHT, in_a_file * step + 2)
        top = (height - min(len(entries), in_a_file) * step) // 2
        figures = [
            {"name": entry["name"], "side": _SIDE, "at": [1 + n // in_a_file * step, top + n % in_a_file * step]}
            | entry
            for n, entry in enumerate(entries)
        ]
        return Draft("creatures", ["." * width] * height, ground="grass", tables={**tables, "figures": figures})

    # Only the rules know how large a base is, so they are stood far apart first.
    wide = spaced(LARGEST_BASE)
    figures = read_scenario({"rules": rules, "map": {"rows": wide.rows}, **wide.tables}, path).start.figures.values()
    draft = spaced(1 + max(max(figure.base.width, figure.base.height) for figure in figures))
    draft.notes = [*notes, f"The creatures stand on a blank map, as the side {_SIDE}. Add another side to play."]
    return draft
