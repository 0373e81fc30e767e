"""The rulesets. They read no files and draw nothing."""

from collections.abc import Callable, Mapping
from typing import Any

from game.engine.ruleset import Ruleset

Tables = Mapping[str, Mapping[str, Any]]  # by file name
Load = Callable[[str], Tables]  # from the name of a folder in assets/rules


def _grid(load: Load) -> Ruleset[Any]:
    from game.rules.grid.ruleset import GridRules

    return GridRules(load("common"), load("grid"))


def _arc(load: Load) -> Ruleset[Any]:
    from game.rules.arc.ruleset import ArcRules

    return ArcRules(load("common"), load("arc"))


RULESETS: dict[str, Callable[[Load], Ruleset[Any]]] = {"grid": _grid, "arc": _arc}
