"""Carries out one export, from its options to its file."""

from pathlib import Path
from typing import Any

from game.board.map import Map
from game.disk.read_write import write_atomically
from game.engine.ruleset import Scenario
from game.engine.state import State
from game.export.gathering import contents_of
from game.export.messages import what_was_left_out
from game.export.options import Kind, Options, Work, kind_of
from game.export.painter import ExportPainter
from game.export.pdf import make_pdf
from game.export.png import make_png
from game.export.tiling import tiling
from game.export.uvtt import make_uvtt


def export(scenario: Scenario, state: State[Any], path: Path, options: Options) -> Work[list[str]]:
    """Write the export, yielding progress, and return notes on what it leaves out. Stopping early writes nothing."""
    kind, map = kind_of(path), state.board.map
    options.check(kind, map)
    contents = contents_of(scenario, state, options)
    yield 0
    if kind == "pdf":
        data = yield from make_pdf(contents, options)
    else:
        encode = make_png if kind == "png" else make_uvtt
        data = yield from encode(ExportPainter(contents), options.scale(kind, map), options.shows_figures(kind))
    write_atomically(path, data)
    return what_was_left_out(contents, kind, options.side)


def describe_size(kind: Kind, map: Map, options: Options) -> str:
    """Return text that gives the export's size, in pixels or in sheets of paper."""
    if kind != "pdf":
        scale = options.scale(kind, map)
        return f"{map.width * scale:,} x {map.height * scale:,} pixels, {scale:,} to a square"
    count = tiling((map.width, map.height), options).sheets
    sheets = f"the map on {count:,} sheet{'s' * (count > 1)} of " * ("map" in options.parts)
    return f"{sheets}{options.paper}, {options.square:g} mm to a square"
