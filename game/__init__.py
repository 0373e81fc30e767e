"""Spearpoint, a miniatures skirmish game.

The names in `__all__` are the public API, which docs/api.md describes. Everything else may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from game.board.base import Base
    from game.bot.players import Player, computer
    from game.bot.simulation import play_out
    from game.bot.tally import simulate
    from game.disk.errors import FileError
    from game.engine.battle import Battle
    from game.engine.questions import Answer, Question, RefusedError
    from game.files.saves import open_battle, save_battle
    from game.scenario.reader import load_scenario

__version__ = "0.2.0"
__all__ = [
    "Answer",
    "Base",
    "Battle",
    "FileError",
    "Player",
    "Question",
    "RefusedError",
    "computer",
    "load_scenario",
    "open_battle",
    "play_out",
    "save_battle",
    "simulate",
]
_HOMES = (
    "board.base", "engine.questions", "engine.battle", "disk.errors", "scenario.reader", "files.saves",
    "bot.players", "bot.simulation", "bot.tally",
)  # fmt: skip


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that a command starts with only what it needs.
    if name in __all__:
        return next(getattr(module, name) for home in _HOMES if hasattr(module := import_module(f"game.{home}"), name))
    raise AttributeError(f"module 'game' has no attribute {name!r}")
