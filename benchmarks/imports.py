"""Times imports, from reading the source to loading the written scenario: `python -m benchmarks.imports [FILE ...]`.

With no files, it makes a large one of each format. The times are processor time.
"""

import base64
import cmath
import io
import json
import math
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image

from game.importers import import_file
from game.scenario.reader import load_scenario


def _picture(width: int, height: int, kind: str) -> bytes:
    noise = np.random.default_rng(1).integers(0, 256, (height // 16, width // 16, 3), np.uint8)
    file = io.BytesIO()
    Image.fromarray(noise).resize((width, height)).save(file, kind)
    return file.getvalue()


def _towers() -> object:
    """A hundred round rooms of 100 pieces each."""
    middles = [complex(x, y) for x in range(3, 60, 6) for y in range(3, 60, 6)]
    rings = [[middle + cmath.rect(2.4, math.tau * n / 100) for n in range(101)] for middle in middles]
    lines = [[{"x": at.real, "y": at.imag} for at in ring] for ring in rings]
    return {
        "resolution": {"map_size": {"x": 60, "y": 60}},
        "line_of_sight": [line[6:] for line in lines],
        "portals": [{"bounds": [line[0], line[6]], "closed": True} for line in lines],
        "image": base64.b64encode(_picture(4200, 4200, "JPEG")).decode(),
    }


def _forest() -> object:
    """Three thousand trunks, each 0.75 squares thick, wherever they fall."""
    middles = np.random.default_rng(3).uniform(0, 100, (3000, 2)) @ [1, 1j]
    rings = [[middle + cmath.rect(0.375, math.tau * n / 8) for n in (*range(8), 0)] for middle in middles]
    lines = [[{"x": at.real, "y": at.imag} for at in ring] for ring in rings]
    return {"resolution": {"map_size": {"x": 100, "y": 100}}, "objects_line_of_sight": lines}


def _slanting_walls() -> object:
    """The largest map, with a wall right across every fourth row."""
    lines = [[{"x": 0, "y": y + 0.2}, {"x": 512, "y": y + 0.9}] for y in range(0, 512, 4)]
    return {"resolution": {"map_size": {"x": 512, "y": 512}}, "line_of_sight": lines}


def _generated(folder: Path) -> Iterator[Path]:
    dice = np.random.default_rng(2)
    (folder / "tiles.png").write_bytes(_picture(128, 128, "PNG"))
    layers = [
        {"type": "tilelayer", "name": name, "width": 100, "height": 100, "data": dice.choice(gids, 10_000).tolist()}
        for name, gids in (("Floor", [1, 2, 3, 4]), ("Walls", [0, 0, 0, 9]))
    ]
    tile = {"tilewidth": 32, "tileheight": 32}
    tilesets = [{"firstgid": 1, "image": "tiles.png", **tile}]
    sources = {
        "towers.dd2vtt": _towers(),
        "forest.dd2vtt": _forest(),
        "slanting.dd2vtt": _slanting_walls(),
        "tiled.tmj": {"width": 100, "height": 100, "layers": layers, "tilesets": tilesets, **tile},
        "watabou.json": {"rects": [{"x": n // 50 * 10, "y": n % 50 * 10, "w": 8, "h": 8} for n in range(2500)]},
        "donjon.json": {"cells": dice.choice([0, 2, 4, 0x20004], (512, 512), p=[0.4, 0.3, 0.29, 0.01]).tolist()},
    }
    for name, content in sources.items():
        (folder / name).write_text(json.dumps(content))
        yield folder / name
    (folder / "plain.jpg").write_bytes(_picture(7000, 4900, "JPEG"))
    yield folder / "plain.jpg"


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for path in list(map(Path, sys.argv[1:])) or _generated(folder):
            start = time.process_time()
            written = import_file(path).write(folder / "out" / "map.toml", overwrite=True)
            board = load_scenario(written[0]).start.board
            print(f"{time.process_time() - start:5.2f} s  {board.width:3} x {board.height:<3}  {path.name}")


if __name__ == "__main__":
    main()
