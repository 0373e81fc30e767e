"""Which hit locations are behind cover."""

from game.rules.common.cover import covered_parts

__all__ = ["covered_parts"]
