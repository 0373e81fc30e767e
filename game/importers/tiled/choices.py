"""Which tiles and objects of a Tiled map block the way. Nothing standard marks a wall there, so it is a guess.

The GM corrects the guess by choosing from a list. Beside the real layers, that list has kinds of tile and object.
"""

import re
from collections.abc import Collection
from typing import NamedTuple

from game.importers.imported import Layer
from game.importers.tiled import marks
from game.importers.tiled.layers import MOST_LAYERS, Sheet
from game.importers.tiled.objects import Thing
from game.importers.tiled.placement import bounds
from game.importers.tiled.source import Source
from game.importers.tiled.tilesets import Tile
from game.schema.reading import known, plain

MARKED_TILES, MARKED_OBJECTS = "tiles marked solid", "objects marked solid"
COLLISION_SHAPES, EMPTY = "collision shapes", "empty squares"
_THINNEST_MARKER = 0.4  # its shorter side as a share of its longer; a thinner object is a piece of wall


class Reasons(NamedTuple):
    """Why a tile or an object might block."""

    choices: dict[str, bool]  # those that make it block, each with whether it is guessed to
    excuse: str = ""  # why it does not block with the rest of its layer, as a note says it


class Choices:
    def __init__(self, source: Source, wanted: Collection[str] | None, has_empty_squares: bool) -> None:
        """`wanted` replaces the guess."""
        sheets = [sheet for sheet in source.sheets if not sheet.is_image]
        self.of_tiles = {
            (sheet, gid): _tile_reasons(sheet, source.tilesets.tile(gid)) for sheet in sheets for gid in sheet.gids
        }
        self.of_things = {thing: _object_reasons(thing) for thing in source.every_thing()}

        guess = {sheet.label: _is_wall_layer(sheet) for sheet in sheets}
        kinds = {
            name: blocks
            for one in (*self.of_tiles.values(), *self.of_things.values())
            for name, blocks in one.choices.items()
        }
        # Those that are guessed to block come first, so that the limit never drops one.
        offered = sorted(kinds.keys() - guess.keys(), key=lambda name: (not kinds[name], name))[:MOST_LAYERS]
        guess |= {name: kinds[name] for name in offered}
        if has_empty_squares:
            guess[EMPTY] = _has_floor(source)
        spellings = set(map(plain, guess))
        numbered = {name: gids for name in wanted or () if plain(name) not in spellings and (gids := _numbered(name))}
        guess |= dict.fromkeys(numbered, False)
        self.chosen = {name for name in guess if guess[name]} if wanted is None else _named(wanted, guess, sheets)
        self.layers = tuple(Layer(name, name in self.chosen) for name in guess)
        self.gids: set[int] = set().union(*numbered.values())  # the tiles that are chosen by their IDs


def _is_wall_layer(sheet: Sheet) -> bool:
    if sheet.is_solid is not None:
        return sheet.is_solid
    return marks.names_walls(f"{sheet.name} {sheet.data.get('class', '')}")


def _tile_reasons(sheet: Sheet, tile: Tile) -> Reasons:
    choices = _tile_choices(sheet, tile) | _class_choice(marks.class_of(tile.data), tile.is_solid)
    # A collision layer is painted with any tile at hand, whatever that tile's own properties are.
    if tile.is_solid is False and _is_wall_layer(sheet) and not marks.names_collisions(sheet.name):
        return Reasons(choices, "Tiles marked as not solid")
    return Reasons(choices | {sheet.label: False})


def _object_reasons(thing: Thing) -> Reasons:
    sheet, tile = thing.sheet, thing.art[0] if thing.art else None
    if "text" in thing.data or len(thing.shape.corners) < 2:
        return Reasons({}, "Points marked as solid" if thing.is_solid else "")
    if thing.is_solid is False:
        return Reasons({}, "Objects marked as not solid")
    choices = _class_choice(thing.kind, tile.is_solid if tile else None) | (_tile_choices(sheet, tile) if tile else {})
    if thing.is_solid:
        choices[MARKED_OBJECTS] = True
    elif tile and (excuse := _tile_reasons(sheet, tile).excuse):
        return Reasons(choices, excuse)
    elif _is_marker(thing):
        return Reasons(choices, "Objects taken for markers")
    return Reasons(choices | {sheet.label: False})


def _tile_choices(sheet: Sheet, tile: Tile) -> dict[str, bool]:
    choices = {f"{name} terrain": False for name in tile.terrains}
    if tile.is_solid:
        choices[MARKED_TILES] = True
    is_denied = tile.is_solid is False or sheet.is_solid is False or marks.denies_blocking(sheet.name)
    if tile.collision_shapes and not is_denied:
        choices[COLLISION_SHAPES] = True
    return choices


def _class_choice(name: str, is_solid: bool | None) -> dict[str, bool]:
    return {f"{name} class": marks.names_walls(name)} if name and is_solid is not False else {}


def _is_marker(thing: Thing) -> bool:
    """Whether it shows where something starts or happens. One that is named and smaller than a square usually does."""
    description = thing.description
    if not description or marks.names_obstacle(description) or marks.names_door(description):
        return False
    first, last = bounds(thing.shape.corners)
    shorter, longer = sorted(((last - first).real, (last - first).imag))
    is_small = thing.shape.is_closed and longer < 0.99 and shorter >= longer * _THINNEST_MARKER
    return is_small or marks.names_marker(description)


def _has_floor(source: Source) -> bool:
    """Whether the ground is drawn with tiles, so that where there is none there is no ground."""
    has_backdrop = any(sheet.data.get("image") or sheet.data.get("imagedata") for sheet in source.sheets)
    floors = (sheet for sheet in source.sheets if sheet.gids and marks.names_floor(sheet.name))
    return not has_backdrop and not all(map(_is_wall_layer, floors))


def _named(wanted: Collection[str], choices: Collection[str], sheets: list[Sheet]) -> set[str]:
    """A name that several layers share stands for them all."""
    chosen = set()
    for name in wanted:
        sharing = {sheet.label for sheet in sheets if plain(sheet.name) == plain(name)}
        chosen |= sharing or {name if name in choices else known(name, choices, "layer")}
    return chosen


def _numbered(name: str) -> set[int]:
    """The tiles of a name such as "tiles 3, 9-12". The first is 0, as Tiled shows the IDs of a map's first tileset."""
    if not (found := re.fullmatch(r"tiles? ((?:\d{1,5}(?:-\d{1,5})?(?:[, ]+|$))+)", name.strip(), re.I)):
        return set()
    runs = (run.split("-") for run in found[1].replace(",", " ").split())
    return {place + 1 for run in runs for place in range(int(run[0]), int(run[-1]) + 1)}
