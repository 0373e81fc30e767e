"""The rulesets. They read no files and draw nothing."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from game.engine.ruleset import Ruleset

Tables = Mapping[str, Mapping[str, Any]]  # by file name
Load = Callable[[str], Tables]  # from the name of a folder in assets/rules


def _grid(load: Load) -> Ruleset:
    from game.rules.grid.ruleset import grid_rules

    return grid_rules(load("common"), load("grid"))


def _strike_ranks(name: str, load: Load) -> Ruleset:
    from game.rules.ranks.model.edition import EDITIONS
    from game.rules.ranks.ruleset import rank_rules

    return rank_rules(EDITIONS[name], load("common"), load("ranks"), load(name))


def _arc(load: Load) -> Ruleset:
    from game.rules.arc.ruleset import arc_rules

    return arc_rules(load("common"), load("arc"))


RULESETS: dict[str, Callable[[Load], Ruleset]] = {
    "grid": _grid,
    "ranks": partial(_strike_ranks, "ranks"),
    "modern": partial(_strike_ranks, "modern"),
    "arc": _arc,
}
