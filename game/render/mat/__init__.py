"""The painted battle mat."""

from game.render.mat.view import Mat, thumbnail

__all__ = ["Mat", "thumbnail"]
