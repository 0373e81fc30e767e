"""Paints a map's ground, walls and scenery, and draws them on screen."""

from game.render.painted_map.view import PaintedMap, thumbnail

__all__ = ["PaintedMap", "thumbnail"]
