"""Turns other programs' maps and creatures into scenarios."""

from game.importers.formats import import_file
from game.importers.imported import BlockChoice, Imported

__all__ = ["BlockChoice", "Imported", "import_file"]
