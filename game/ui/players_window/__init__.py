"""The players' window: a second window, for a TV or projector, that shows only what the players' sides know."""

from game.ui.players_window.options import open_players_window, show_players_window_options

__all__ = ["open_players_window", "show_players_window_options"]
