"""The rulesets. They read no files and draw nothing."""

from collections.abc import Callable, Mapping
from typing import Any

from game.engine.ruleset import Ruleset

Tables = Mapping[str, Mapping[str, Any]]


def _grid(tables: Tables) -> Ruleset[Any]:
    from game.rules.grid.ruleset import GridRules

    return GridRules(tables)


RULESETS: dict[str, Callable[[Tables], Ruleset[Any]]] = {"grid": _grid}
