"""The figure designer."""

from game.ui.designer.screen import Designer, open_designer

__all__ = ["Designer", "open_designer"]
