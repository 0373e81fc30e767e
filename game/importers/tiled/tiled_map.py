"""Holds a Tiled map with its layers, tilesets and objects all read in."""

from typing import Any

from game.importers.tiled.layers import Layer, read_layers
from game.importers.tiled.linked_files import LinkedFiles
from game.importers.tiled.map_grid import fit_grid
from game.importers.tiled.objects import TiledObject, read_objects
from game.importers.tiled.schemas import MAP
from game.importers.tiled.tilesets import Tilesets
from game.importers.validation import validate
from game.schema.reading import quoted


class TiledMap:
    def __init__(self, data: dict[str, Any], links: LinkedFiles) -> None:
        self.data, self.links = validate(data, MAP), links
        if (orientation := self.data.get("orientation", "orthogonal")) != "orthogonal":
            raise ValueError(f"this Tiled map is {quoted(orientation)}, and only orthogonal ones fit a square grid")
        self.layers = read_layers(self.data)
        self.grid = fit_grid(self.data, self.layers)
        self.tilesets = Tilesets(self.data.get("tilesets", []), links.folder, links, self.grid.cell)
        self.objects: dict[Layer, list[TiledObject]] = {layer: [] for layer in self.layers}
        for obj in read_objects(self.layers, self.grid, self.tilesets, links):
            self.objects[obj.layer].append(obj)

    def all_objects(self) -> list[TiledObject]:
        return [obj for objects in self.objects.values() for obj in objects]
