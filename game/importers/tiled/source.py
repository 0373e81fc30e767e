"""A Tiled map with everything that it names read in."""

from typing import Any

from game.importers.tiled.frame import frame_of
from game.importers.tiled.layers import Sheet, read_layers
from game.importers.tiled.links import Links
from game.importers.tiled.objects import Thing, read_objects
from game.importers.tiled.shapes import MAP
from game.importers.tiled.tilesets import Tilesets
from game.importers.values import shaped
from game.schema.reading import quoted


class Source:
    def __init__(self, data: dict[str, Any], links: Links) -> None:
        self.data, self.links = shaped(data, MAP), links
        if (orientation := self.data.get("orientation", "orthogonal")) != "orthogonal":
            raise ValueError(f"this Tiled map is {quoted(orientation)}, and only orthogonal ones fit a square grid")
        self.sheets = read_layers(self.data)
        self.frame = frame_of(self.data, self.sheets)
        self.tilesets = Tilesets(self.data.get("tilesets", []), links.folder, links, self.frame.cell)
        self.things: dict[Sheet, list[Thing]] = {sheet: [] for sheet in self.sheets}
        for thing in read_objects(self.sheets, self.frame, self.tilesets, links):
            self.things[thing.sheet].append(thing)

    def every_thing(self) -> list[Thing]:
        return [thing for things in self.things.values() for thing in things]
