"""Decides which tiles and objects of a Tiled map block the way. Tiled has no standard for walls, so this guesses.

The GM corrects the guess by choosing from a list, which has kinds of tile and object as well as the real layers.
"""

import re
from collections.abc import Collection
from typing import NamedTuple

from game.importers.imported import BlockChoice
from game.importers.segments import bounds
from game.importers.tiled import hints
from game.importers.tiled.layers import MOST_LAYERS, Layer
from game.importers.tiled.objects import TiledObject
from game.importers.tiled.tiled_map import TiledMap
from game.importers.tiled.tilesets import Tile
from game.schema.reading import known, plain

MARKED_TILES, MARKED_OBJECTS = "tiles marked solid", "objects marked solid"
COLLISION_SHAPES, EMPTY = "collision shapes", "empty squares"
_THINNEST_MARKER = 0.4  # its shorter side as a share of its longer; a thinner object is a piece of wall


class BlockReasons(NamedTuple):
    """Why a tile or an object might block."""

    choices: dict[str, bool]  # each choice that would make it block, and whether that choice is guessed to be on
    excuse: str = ""  # why it stays open when the rest of its layer blocks, worded for a note


class BlockChoices:
    def __init__(self, tiled: TiledMap, wanted: Collection[str] | None, has_empty_squares: bool) -> None:
        """List what could block, and choose the entries named in `wanted`, or guess if that is None."""
        layers = [layer for layer in tiled.layers if not layer.is_image]
        self.of_tiles = {
            (layer, gid): _tile_reasons(layer, tiled.tilesets.tile(gid)) for layer in layers for gid in layer.gids
        }
        self.of_objects = {obj: _object_reasons(obj) for obj in tiled.all_objects()}

        guess = {layer.label: _is_wall_layer(layer) for layer in layers}
        kinds = {
            name: blocks
            for one in (*self.of_tiles.values(), *self.of_objects.values())
            for name, blocks in one.choices.items()
        }
        # Those that are guessed to block come first, so that the limit never drops one.
        offered = sorted(kinds.keys() - guess.keys(), key=lambda name: (not kinds[name], name))[:MOST_LAYERS]
        guess |= {name: kinds[name] for name in offered}
        if has_empty_squares:
            guess[EMPTY] = _has_tiled_floor(tiled)
        spellings = set(map(plain, guess))
        numbered = {
            name: gids for name in wanted or () if plain(name) not in spellings and (gids := _tile_ids_in(name))
        }
        guess |= dict.fromkeys(numbered, False)
        self.chosen = set(filter(guess.get, guess)) if wanted is None else _match_choices(wanted, guess, layers)
        self.layers = tuple(BlockChoice(name, name in self.chosen) for name in guess)
        self.gids: set[int] = set().union(*numbered.values())  # the tiles that are chosen by their IDs


def _is_wall_layer(layer: Layer) -> bool:
    """Say whether a layer is guessed to block: by its custom properties, or else by its name or class."""
    if layer.is_solid is not None:
        return layer.is_solid
    return hints.is_wall_name(f"{layer.name} {layer.data.get('class', '')}")


def _tile_reasons(layer: Layer, tile: Tile) -> BlockReasons:
    """Return the choices that would make the tile block on this layer, and any reason why it stays open."""
    choices = _tile_choices(layer, tile) | _class_choice(hints.class_of(tile.data), tile.is_solid)
    # A collision layer is painted with any tile at hand, whatever that tile's own properties are.
    if tile.is_solid is False and _is_wall_layer(layer) and not hints.is_collision_layer_name(layer.name):
        return BlockReasons(choices, "Tiles marked as not solid")
    return BlockReasons(choices | {layer.label: False})


def _object_reasons(obj: TiledObject) -> BlockReasons:
    """Return the choices that would make this object block, and any reason why it stays open."""
    layer, tile = obj.layer, obj.art[0] if obj.art else None
    if "text" in obj.data or len(obj.shape.corners) < 2:
        return BlockReasons({}, "Points marked as solid" if obj.is_solid else "")
    if obj.is_solid is False:
        return BlockReasons({}, "Objects marked as not solid")
    choices = _class_choice(obj.kind, tile.is_solid if tile else None) | (_tile_choices(layer, tile) if tile else {})
    if obj.is_solid:
        choices[MARKED_OBJECTS] = True
    elif tile and (excuse := _tile_reasons(layer, tile).excuse):
        return BlockReasons(choices, excuse)
    elif _is_marker(obj):
        return BlockReasons(choices, "Objects taken for markers")
    return BlockReasons(choices | {layer.label: False})


def _tile_choices(layer: Layer, tile: Tile) -> dict[str, bool]:
    """Map each blocking choice from a tile's terrains, properties and collision shapes to whether it is guessed on."""
    choices = {f"{name} terrain": False for name in tile.terrain_names}
    if tile.is_solid:
        choices[MARKED_TILES] = True
    is_denied = tile.is_solid is False or layer.is_solid is False or hints.denies_blocking(layer.name)
    if tile.collision_shapes and not is_denied:
        choices[COLLISION_SHAPES] = True
    return choices


def _class_choice(name: str, is_solid: bool | None) -> dict[str, bool]:
    """Map the choice "<name> class" to whether it is guessed to block. Return {} if unnamed or marked not solid."""
    return {f"{name} class": hints.is_wall_name(name)} if name and is_solid is not False else {}


def _is_marker(obj: TiledObject) -> bool:
    """Say whether an object only marks where something starts or happens. A small named one usually does."""
    description = obj.name_and_class
    if not description or hints.is_obstacle_name(description) or hints.is_door_name(description):
        return False
    first, last = bounds(obj.shape.corners)
    shorter, longer = sorted(((last - first).real, (last - first).imag))
    is_small = obj.shape.is_closed and longer < 0.99 and shorter >= longer * _THINNEST_MARKER
    return is_small or hints.is_marker_name(description)


def _has_tiled_floor(tiled: TiledMap) -> bool:
    """Say whether the ground is drawn with tiles, so that a square without a tile has no ground."""
    has_backdrop = any(layer.data.get("image") or layer.data.get("imagedata") for layer in tiled.layers)
    floors = (layer for layer in tiled.layers if layer.gids and hints.is_floor_name(layer.name))
    return not has_backdrop and not all(map(_is_wall_layer, floors))


def _match_choices(wanted: Collection[str], choices: Collection[str], layers: list[Layer]) -> set[str]:
    """Return the choices that `wanted` names, raising for an unknown one. A name that layers share selects them all."""
    chosen = set()
    for name in wanted:
        sharing = {layer.label for layer in layers if plain(layer.name) == plain(name)}
        chosen |= sharing or {name if name in choices else known(name, choices, "layer")}
    return chosen


def _tile_ids_in(name: str) -> set[int]:
    """Return the global tile IDs in text such as "tiles 3, 9-12", which counts from 0 as Tiled shows them."""
    if not (found := re.fullmatch(r"tiles? ((?:\d{1,5}(?:-\d{1,5})?(?:[, ]+|$))+)", name.strip(), re.I)):
        return set()
    runs = (run.split("-") for run in found[1].replace(",", " ").split())
    return {place + 1 for run in runs for place in range(int(run[0]), int(run[-1]) + 1)}
