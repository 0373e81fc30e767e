"""Goes when docs/extending.md no longer imports it."""

from game.rules.common.gm.board import DOOR, END, MOVE

__all__ = ["DOOR", "END", "MOVE"]
