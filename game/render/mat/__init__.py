"""Paints a map's ground, walls and scenery, and draws them on screen."""

from game.render.mat.view import Mat, thumbnail

__all__ = ["Mat", "thumbnail"]
