"""The rulesets. They read no files and draw nothing."""

from collections.abc import Callable
from pkgutil import resolve_name

from game.engine.ruleset import LoadTables, Ruleset


def _import_when_used(function: str) -> Callable[[LoadTables], Ruleset]:
    """Return the function named as "module:function", but import its module only when it is called."""
    return lambda load: resolve_name(function)(load)


RULESETS = {
    "grid": _import_when_used("game.rules.grid.ruleset:grid_rules"),
    "ranks": _import_when_used("game.rules.ranks.ruleset:ranks_rules"),
    "modern": _import_when_used("game.rules.ranks.ruleset:modern_rules"),
    "arc": _import_when_used("game.rules.arc.ruleset:arc_rules"),
}
