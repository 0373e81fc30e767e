"""Small files in other programs' formats, and ways to look at what they become."""

import io
import json
import re

from PIL import Image

from game.board.base import Base
from game.board.steps import ON_FOOT, steps_from
from game.importers import import_file
from game.scenario.reader import load_scenario


def picture(size=(8, 8), colour="red", kind="PNG"):
    file = io.BytesIO()
    Image.new("RGB", size, colour).save(file, kind)
    return file.getvalue()


def source(folder, content, name="source"):
    """With no ending, so that only the content can tell the format."""
    content = content if isinstance(content, str | bytes) else json.dumps(content)
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder / name


def convert(folder, content, blocking=None, name="source"):
    """The scenario as the game reads it back, and the import."""
    imported = import_file(source(folder, content, name), blocking)
    imported.write(folder / "out" / "map.toml", overwrite=True)
    return load_scenario(folder / "out" / "map.toml"), imported


def map_of(folder, content, blocking=None):
    return convert(folder, content, blocking)[0].start.board.map


def listed(imported, words):
    """The places that the notes with these words give."""
    notes = " ".join(note for note in imported.notes if words in note)
    return [json.loads(place) for place in re.findall(r"\[[-\d, ]+\]", notes)]


def reached(board, start, door_state="shut"):
    """The squares that a figure can walk to."""
    board = board.with_doors((door_state,) * len(board.doors))
    found, waiting = {start}, [start]
    for at in waiting:
        for step in steps_from(board, Base(*at, 1, 1), ON_FOOT):
            if step[:2] not in found:
                found.add(step[:2])
                waiting.append(step[:2])
    return found


def points(line):
    return [{"x": x, "y": y} for x, y in line]


def uvtt(walls=(), doors=(), windows=(), size=(10, 10), origin=(0, 0), **more):
    portals = [{"bounds": points(line), "closed": line in doors} for line in (*doors, *windows)]
    resolution = {"map_size": points([size])[0], "map_origin": points([origin])[0], "pixels_per_grid": 8}
    return {"resolution": resolution, "line_of_sight": list(map(points, walls)), "portals": portals} | more


def tiled(layers, size=(3, 2), **more):
    layers = [{"type": "tilelayer", "width": size[0], "height": size[1]} | layer for layer in layers]
    tilesets = [{"firstgid": 1, "image": "tiles.png", "tilewidth": 4, "tileheight": 4, "margin": 1, "spacing": 1}]
    shape = {"width": size[0], "height": size[1], "tilewidth": 4, "tileheight": 4}
    return shape | {"layers": layers, "tilesets": tilesets} | more


WATABOU = {
    "title": 'The "Pit"',
    "story": 'A back\\slash,\nand """quotes"',
    "rects": [{"x": -3, "y": -1, "w": 2, "h": 2}, {"x": -1, "y": 0, "w": 1, "h": 1}, {"x": 0, "y": -1, "w": 2, "h": 2}],
    "doors": [{"x": -1, "y": 0, "dir": {"x": 1, "y": 0}, "type": 6}, {"x": 1, "y": 0, "type": 42}],
    "notes": [{"text": "A key.", "ref": "1", "pos": {"x": -2.5, "y": -0.5}}],
    "water": [{"x": 0, "y": -1}, {"x": -1, "y": -1}, {"x": 50, "y": 0}],
    "columns": [{"x": 1, "y": 0}],
}
DONJON = {
    "settings": {"name": "The Keep", "bleed": 1},
    "details": {"history": "Old.", "special": None},
    "cells": [[0, 16, 16, 0, 0], [16, 0x31000042, 0x42, 0x80004, 0x400004], [0, 16, 1, 0, 0]],
    "rooms": [
        None,
        {
            "id": 1,
            "west": 0,
            "east": 1,
            "north": 0,
            "south": 0,
            "contents": {"detail": {"monster": ["A ghoul", "--"]}},
            "doors": {"east": [{"col": 2, "row": 0, "desc": "Trapped and Locked Iron Door", "trap": "A blade"}]},
        },
    ],
}
CREATURES = [
    {
        "name": name,
        "stats": [{"STR": 12}, {"CON": 12}, {"SIZ": siz}, {"DEX": 10}, {"INT": 9}, {"POW": 9}, {"CHA": 5}],
        "skills": [{"Evade": 30}],
    }
    for name, siz in (("Imp", 6), ("Giant", 45), ("Ogre", 33))
]
