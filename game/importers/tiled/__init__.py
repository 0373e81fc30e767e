"""Imports Tiled's orthogonal maps.

They are read here and not by pytiled-parser, which fails on old tilesets and on missing ones, and puts no limit on what
it decompresses.
"""

from game.importers.tiled.convert import read_tiled
from game.importers.tiled.tmx import from_xml

__all__ = ["from_xml", "read_tiled"]
