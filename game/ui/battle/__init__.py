"""The battle screen. It knows no ruleset, and shows only what the side being asked knows."""

from game.ui.battle.screen import BattleScreen

__all__ = ["BattleScreen"]
