"""The figure designer."""

from game.ui.designer.screen import open_designer

__all__ = ["open_designer"]
