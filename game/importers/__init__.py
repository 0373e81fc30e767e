"""Turns other programs' maps and creatures into scenarios."""

from game.importers.imported import Imported, Layer
from game.importers.recognise import import_file

__all__ = ["Imported", "Layer", "import_file"]
