"""One export, from the choices to the file."""

from pathlib import Path
from typing import Any

from game.board.map import Map
from game.disk.read_write import write_whole
from game.engine.ruleset import Scenario
from game.engine.state import State
from game.export.options import Kind, Options, Work, kind_of
from game.export.pdf import pdf
from game.export.png import png
from game.export.subject import subject_of
from game.export.tabletop import Tabletop
from game.export.tiling import tiling
from game.export.uvtt import losses, uvtt
from game.render.missing_letters import font_warnings


def export(scenario: Scenario, state: State[Any], path: Path, options: Options) -> Work[list[str]]:
    """Gives what the file could not hold. Nothing is written until all is painted, so it can be dropped midway."""
    kind, map = kind_of(path), state.board.map
    options.check(kind, map)
    subject = subject_of(scenario, state, options.for_gm, options.side)
    table = Tabletop(subject)
    yield 0
    if kind == "pdf":
        data = yield from pdf(table, options)
    else:
        data = yield from (png if kind == "png" else uvtt)(table, options.scale(kind, map), options.shows_figures(kind))
    write_whole(path, data)
    left_out = losses(subject) if kind == "uvtt" else []
    if subject.unseen and (kind == "pdf" or options.shows_figures(kind)):
        viewer = options.side or "some side"
        left_out.append(f"Figures left out because {viewer} cannot see them: {subject.unseen}. The GM's view has all.")
    return left_out + font_warnings(scenario, state)


def outline(kind: Kind, map: Map, options: Options) -> str:
    """How large the result is."""
    if kind != "pdf":
        scale = options.scale(kind, map)
        return f"{map.width * scale:,} x {map.height * scale:,} pixels, {scale:,} to a square"
    count = tiling((map.width, map.height), options).sheets
    sheets = f"the map on {count:,} sheet{'s' * (count > 1)} of " * ("map" in options.parts)
    return f"{sheets}{options.paper}, {options.square:g} mm to a square"
