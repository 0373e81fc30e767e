"""Measures how soon the real command refuses outsize files: `python -m benchmarks.refusals [WORD]`.

Each file is made in a temporary folder. The status is 1 if any takes over 2 s of process time or 500 MB, or is not
refused for its own cause. Python's compiled files are kept, as in an installed game. It needs Linux or macOS.
"""

import base64
import gzip
import io
import json
import multiprocessing
import os
import struct
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

MOST_SECONDS, MOST_MB = 2.0, 500
_WARM_UP = """
import game.cli.commands, game.importers, typer.main, PIL.PngImagePlugin
from game.scenario.rulesets import RULESETS, load_ruleset
list(map(load_ruleset, RULESETS))
"""
_MAP = '[map]\nrows = "...."\n'
_FIGURE = '[[figures]]\nname = "A"\nside = "Red"\nat = [0, 0]\n'


class Case(NamedTuple):
    name: str
    command: str
    cause: str  # words of the refusal
    make: Callable[[int], str | bytes]  # given how large to make it: 1 for the tests, or `FULL`


FULL = 100


def png(width: int, height: int) -> bytes:
    """All black, so that it packs to almost nothing."""

    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    head = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 1, 0, 0, 0, 0))
    rows = chunk(b"IDAT", zlib.compress(bytes((1 + (width + 7) // 8) * height), 1))
    return b"\x89PNG\r\n\x1a\n" + head + rows + chunk(b"IEND", b"")


def _text(data: bytes) -> str:
    return base64.b64encode(data).decode()


def _zeros(compression: str, megabytes: int) -> bytes:
    if compression == "zstd":  # a frame of blocks that each repeat one byte 128 K times
        block = (128 << 10 << 3 | 2).to_bytes(3, "little") + b"\0"
        return b"\x28\xb5\x2f\xfd\x00\x58" + block * 8 * megabytes + b"\x01\0\0"
    if compression == "gzip":
        with gzip.GzipFile(fileobj=(file := io.BytesIO()), mode="wb", compresslevel=1) as packed:
            for _ in range(megabytes):
                packed.write(bytes(1 << 20))
        return file.getvalue()
    packer = zlib.compressobj(1)
    return b"".join(packer.compress(bytes(1 << 20)) for _ in range(megabytes)) + packer.flush()


def _tiled(layers: list[dict[str, Any]], side: int = 10, **more: Any) -> str:
    size = {"width": side, "height": side}
    layers = [{"type": "tilelayer", "name": "Ground"} | size | layer for layer in layers]
    return json.dumps(size | {"tilewidth": 8, "tileheight": 8, "layers": layers} | more)


def _packed_layer(compression: str) -> Callable[[int], str]:
    return lambda n: _tiled([{"compression": compression, "data": _text(_zeros(compression, 10 * n))}])


def _overdrawn(_: int) -> str:
    tilesets = [{"firstgid": 1, "tiles": [{"id": 0, "image": "large.png"}]}]
    return _tiled([{"data": [1] * 40_000}], 200, tilesets=tilesets)


def _uvtt(side: int = 10, **more: Any) -> str:
    return json.dumps({"resolution": {"map_size": {"x": side, "y": side}}} | more)


def _save(**scenario: Any) -> str:
    rest = {"saved": "2000-01-01T00:00:00Z", "seed": 1, "position": 0, "history": [], "answers": []}
    return json.dumps({"spearpoint_save": 1, "scenario": {"map": {"rows": ["...."]}} | scenario} | rest)


def _rows(width: int, height: int) -> str:
    return '[map]\nrows = """\n' + ("." * width + "\n") * height + '"""\n'


def _pictured(count: int, picture: str) -> str:
    return _rows(20, 20) + "".join(
        f'[[figures]]\nname = "F{n}"\nside = "Red"\nat = [{n % 20}, {n // 20}]\npicture = {picture}\n'
        for n in range(count)
    )


def _entities(_: int) -> str:
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    return f'<!DOCTYPE map [<!ENTITY e0 "ha">{entities}]><map>&e9;</map>'


def _dice(rules: str) -> Case:
    text = f'rules = "{rules}"\n{_MAP}{_FIGURE}[weapons.maul]\ndamage = "1000000D6"'
    return Case(f"a million dice, {rules}", "check", "100 dice", lambda _: text)


_MAP_LIMIT, _FIGURES, _PIXELS = "512 x 512", "1,000 figures", "300 million pixels"
_POINTS = [{"x": 1, "y": 1}, {"x": 2, "y": 2}]
CASES = [
    Case("a file of 201 MB", "check", "200 MB", lambda n: b" " * (201 << 20 if n == FULL else 0)),
    Case("a map of 190 MB", "check", _MAP_LIMIT, lambda n: _rows(13_800, 138 * n)),
    Case("a narrow map of 2 million rows", "check", _MAP_LIMIT, lambda n: _rows(3, 20_000 * n)),
    Case("a map as a list of rows", "check", _MAP_LIMIT, lambda n: f"[map]\nROWS = {['.' * 5000] * 50 * n}"),
    Case("100,000 figures", "check", _FIGURES, lambda n: _MAP + _FIGURE.upper() * 1001 * n),
    Case("a count of a billion", "check", _FIGURES, lambda _: f"{_MAP}{_FIGURE}count = 1_000_000_000"),
    Case(
        "50 million values",
        "check",
        "too many values",
        lambda n: f"{_MAP}walls = [{'0,' * max(3_000_001, 500_000 * n)}]",
    ),
    Case(
        "20,000 unknown keys",
        "check",
        "1,000 faults",
        lambda n: "".join(f"k{k} = 1\n" for k in range(1001 + 190 * n)) + _MAP,
    ),
    Case(
        "long walls, over and over",
        "check",
        "1,000,000 squares",
        lambda n: f"{_rows(512, 1)}doors = [{{ at = [0, 0, 1, 0] }}]\nwalls = {[[0, 0, 512, 0]] * (2000 + 100 * n)}",
    ),
    Case("nested lists", "check", "nested too deeply", lambda n: "a = " + "[" * 10_000 * n),
    Case("a key with 100,000 dots", "check", "nested too deeply", lambda n: "a." * 1000 * n + "a = 1"),
    Case("a heading with 100,000 dots", "check", "nested too deeply", lambda n: "[" + '"a".' * 1000 * n + "a]"),
    *map(_dice, ("grid", "ranks", "modern")),
    Case(
        "a PNG bomb in a scenario",
        "check",
        _PIXELS,
        lambda _: f'{_MAP}picture = {{ data = "{_text(png(20_000, 16_000))}" }}',
    ),
    Case("one heavy picture for 400 figures", "check", "together", lambda _: _pictured(400, '"heavy.png"')),
    Case("a save with too large a map", "check", _MAP_LIMIT, lambda n: _save(map={"rows": ["." * 10_000] * 100 * n})),
    Case(
        "a save with 100,000 figures",
        "check",
        _FIGURES,
        lambda n: _save(figures=[{"name": f"F{k}", "side": "Red", "at": [0, 0]} for k in range(1001 * n)]),
    ),
    Case(
        "a save of nested lists", "check", "damaged", lambda n: '{"spearpoint_save": 1, "history": ' + "[" * 10_000 * n
    ),
    Case(
        "a save with 20 million values",
        "check",
        "too many values",
        lambda n: _save(shelved="#").replace('"#"', f"[{'[],' * max(1_500_001, 200_000 * n)}0]"),
    ),
    Case("a PNG bomb", "import", _PIXELS, lambda _: png(20_000, 16_000)),
    Case("a large PNG cut short", "import", "cut short", lambda _: png(17_000, 17_000)[:-100]),
    Case("a PNG bomb in a Universal VTT", "import", _PIXELS, lambda _: _uvtt(image=_text(png(20_000, 16_000)))),
    Case("a Universal VTT of 100,000 squares", "import", _MAP_LIMIT, lambda _: _uvtt(100_000)),
    Case(
        "400,000 pieces of wall",
        "import",
        "200,000 pieces",
        lambda n: _uvtt(line_of_sight=[_POINTS * (100_001 + 1000 * n)]),
    ),
    *(Case(f"a {one} bomb in Tiled", "import", "Ground", _packed_layer(one)) for one in ("gzip", "zlib", "zstd")),
    Case("10,000 layers", "import", "500 layers", lambda n: _tiled([{"data": [0]}] * (500 + 95 * n), 1)),
    Case("one large tile on every square", "import", "can be composed", _overdrawn),
    Case("XML entities", "import", "entities", _entities),
    Case(
        "XML default attributes",
        "import",
        "default attributes",
        lambda n: f'<!DOCTYPE map [<!ATTLIST a b CDATA "{"x" * 100_000}">]><map>{"<a/>" * 1000 * n}</map>',
    ),
    Case(
        "nested XML",
        "import",
        "nested too deeply",
        lambda n: f"<map>{'<group>' * 2000 * n}{'</group>' * 2000 * n}</map>",
    ),
    Case(
        "40 million XML elements",
        "import",
        "too many values",
        lambda n: f"<map>{'<a/>' * max(1_500_001, 400_000 * n)}</map>",
    ),
    Case("nested JSON", "import", "nested too deeply", lambda n: "[" * 1_000_000),
    Case("60 million JSON lists", "import", "too many values", lambda n: f"[{'[],' * max(1_500_001, 600_000 * n)}0]"),
    Case(
        "a dungeon of a billion squares",
        "import",
        _MAP_LIMIT,
        lambda _: json.dumps({"rects": [{"x": 0, "y": 0, "w": 10**9, "h": 1}]}),
    ),
    Case("donjon cells, 1,500 x 1,500", "import", _MAP_LIMIT, lambda n: json.dumps({"cells": [[0] * 1500] * 15 * n})),
    Case("donjon TSV of 40 million rows", "import", _MAP_LIMIT, lambda n: "F\tF\n" * 400_000 * n),
    Case(
        "50,000 creatures",
        "import",
        _FIGURES,
        lambda n: json.dumps([{"stats": [{"STR": 9}], "skills": []}] * (1000 + 490 * n)),
    ),
]


def prepare(folder: Path, case: Case, size: int) -> Path:
    """Writes the file, and the pictures that some of them name."""
    content, path = case.make(size), folder / "file"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    if not (folder / "large.png").exists():
        (folder / "large.png").write_bytes(png(2000, 2000))
        (folder / "heavy.png").write_bytes(png(8, 8) + bytes(20 << 20))
    return path


def _prepare(folder: Path, number: int) -> None:
    prepare(folder, CASES[number], FULL)


def _environment(folder: Path) -> dict[str, str]:
    return os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder / "compiled")}


def _measure(folder: Path, number: int) -> tuple[float, float, bool]:
    # It is made in another process, since a child's peak memory starts from its parent's.
    maker = multiprocessing.Process(target=_prepare, args=(folder, number))
    maker.start()
    maker.join()
    case = CASES[number]
    more = ["-o", str(folder / "out.toml")] * (case.command == "import")
    with (folder / "told").open("w+", encoding="utf-8") as told:
        command = [sys.executable, "-m", "game", case.command, str(folder / "file"), *more]
        child = subprocess.Popen(command, stdout=told, stderr=told, env=_environment(folder))
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        told.seek(0)
        is_refused = child.returncode == 2 and case.cause in told.read()
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3), is_refused


def main(word: str = "") -> int:
    misses = 0
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([sys.executable, "-c", _WARM_UP], env=_environment(Path(folder)), check=True)
        for number, case in enumerate(CASES):
            if word in case.name:
                seconds, megabytes, is_refused = _measure(Path(folder), number)
                is_in_bounds = seconds <= MOST_SECONDS and megabytes <= MOST_MB
                verdict = "  NOT REFUSED" if not is_refused else "" if is_in_bounds else "  OVER"
                misses += bool(verdict)
                print(f"{seconds:5.2f} s {megabytes:5.0f} MB  {case.name}{verdict}", flush=True)
    return int(misses > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:2]))
