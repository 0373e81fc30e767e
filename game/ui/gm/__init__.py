"""The GM's panel."""

from game.ui.gm.panel import open_gm_panel

__all__ = ["open_gm_panel"]
