"""Prints the map at true scale, after a page that shows how its sheets go together."""

import math
from collections.abc import Iterator

import pygame

from game.board.scale import metres_text
from game.export.contents import ExportContents
from game.export.options import Options, Work, part_of
from game.export.painter import ExportPainter
from game.export.paper import ACCENT, BODY, CAPTION, INK, QUIET, SMALL, TITLE, WHITE, Box, Paper, Style
from game.export.tiling import MARGIN, Tiling, label, tiling
from game.render.scripts import is_right_to_left
from game.view.words import paragraphs

_OVERVIEW_DOTS = 7  # to a millimetre
_TALLEST_OVERVIEW = 150
_RULER = 100


def print_map(paper: Paper, painter: ExportPainter, options: Options) -> Work[None]:
    """Add the overview page, and then the sheets of the map."""
    map = painter.contents.map
    tiles, scale = tiling((map.width, map.height), options), options.scale("pdf", map)
    share, dot = 1 / (tiles.sheets + 1), options.square / scale
    yield from part_of(_print_overview(paper, painter, tiles, options), 0, share)
    for number, (column, row) in enumerate(tiles.places(), 1):
        shown = start_sheet(paper, tiles, column, row, options, paper.title, "Map" * (number == 1))
        x, y = tiles.squares(column, row).corner
        area = pygame.Rect(x * scale, y * scale, *(math.ceil(length / dot - 1e-6) for length in shown[2:]))
        image = yield from part_of(painter.paint(area, scale, options.shows_figures("pdf")), number * share, share)
        with paper.clipped(shown):
            paper.photo(image, Box(shown.x, shown.y, area.width * dot, area.height * dot))


def start_sheet(
    paper: Paper, tiles: Tiling, column: int, row: int, options: Options, name: str, bookmark: str = ""
) -> Box:
    """Start a sheet with its cut marks and labels, and return the box for its squares and its overlap."""
    paper.new_page(tiles.page, bookmark)
    x, y, across, down = tiles.squares(column, row)
    square, overlap, (page_width, page_height) = options.square, options.overlap, tiles.page
    width = min(across * square + overlap, (tiles.size[0] - x) * square)
    height = min(down * square + overlap, (tiles.size[1] - y) * square)
    for at in MARGIN, MARGIN + across * square:
        paper.line([(at, MARGIN - 5), (at, MARGIN - 0.8)])
        paper.line([(at, MARGIN + height + 0.8), (at, MARGIN + height + 5)])
    for at in MARGIN, MARGIN + down * square:
        paper.line([(MARGIN - 5, at), (MARGIN - 0.8, at)])
        paper.line([(MARGIN + width + 0.8, at), (MARGIN + width + 5, at)])
    joins = [f"{label(column + 1, row)} to the right"] * (column + 1 < tiles.columns)
    joins += [f"{label(column, row + 1)} below"] * (row + 1 < tiles.rows)
    paper.text(f"Sheet {label(column, row)}", (MARGIN + 2, MARGIN - 2), Style(9, True, ACCENT))
    paper.text(" · ".join(joins), (MARGIN + 28, MARGIN - 2), SMALL)
    paper.text(name, (MARGIN + 2, page_height - 6.5), SMALL, width=page_width - 140)
    scale = f"{square:g} mm squares at 100% · Page {paper.pages}"
    mark, right = MARGIN + across * square, page_width - MARGIN
    is_in_the_way = mark > right - SMALL.width_of(scale) - 2
    paper.text(scale, (mark - 2 if is_in_the_way else right, page_height - 6.5), SMALL, "right")
    return Box(MARGIN, MARGIN, width, height)


def _print_overview(paper: Paper, painter: ExportPainter, tiles: Tiling, options: Options) -> Work[None]:
    """Add the first page: the title, a small map with its sheets marked, a ruler, and the briefing."""
    contents, (columns, rows) = painter.contents, tiles.size
    paper.new_page(bookmark="Overview")
    paper.footer()
    width = paper.size[0] - 2 * MARGIN
    paper.text(contents.briefing.title, (MARGIN, 19), TITLE, width=width)
    facts = (
        "GM's view" if contents.secrets else "Players' view",
        f"{columns} \N{MULTIPLICATION SIGN} {rows} squares of {metres_text(contents.map.square)}",
        f"{columns * options.square / 10:.1f} \N{MULTIPLICATION SIGN} {rows * options.square / 10:.1f} cm on the table",
        f"{tiles.sheets} sheet{'s' * (tiles.sheets > 1)} of {options.paper}",
    )
    paper.text("  ·  ".join(facts), (MARGIN, 25.5), BODY._replace(colour=QUIET))
    paper.line([(MARGIN, 28.5), (MARGIN + width, 28.5)], ACCENT, 0.4)

    square = min(width / columns, _TALLEST_OVERVIEW / rows)
    scale, box = math.ceil(square * _OVERVIEW_DOTS), Box(MARGIN, 33, columns * square, rows * square)
    box = box._replace(x=MARGIN + (width - box.width) / 2)
    whole = pygame.Rect(0, 0, columns * scale, rows * scale)
    paper.photo((yield from painter.paint(whole, scale, options.figures is not False)), box)
    _draw_sheet_outlines(paper, tiles, box, square)

    y = box.y + box.height + 9
    _draw_ruler(paper, y)
    y, bottom = y + 6, paper.size[1] - 16
    for heading, text in _overview_text(contents, tiles, options):
        y += 3 * bool(heading)
        lines = [(heading.upper(), CAPTION)] * bool(heading) + [(line, BODY) for line in BODY.wrapped(text, width)]
        for line, style in lines:
            if y + style.line * (1 if style is BODY else 3) > bottom:
                y = paper.headed_page("Overview, continued", is_first=False).y
                yield 1
            y += style.line
            if is_right_to_left(line):
                paper.text(line, (MARGIN + width, y), style, "right")
            else:
                paper.text(line, (MARGIN, y), style)
        y += 1.2


def _draw_sheet_outlines(paper: Paper, tiles: Tiling, box: Box, square: float) -> None:
    """Outline and label each sheet on the overview's small map."""
    style = Style(min(9, min(tiles.across, tiles.down) * square * 0.7), True, WHITE)
    for place in tiles.places():
        x, y, width, height = (part * square for part in tiles.squares(*place))
        paper.box(Box(box.x + x, box.y + y, width, height), edge=WHITE, width=style.points / 20)
    for place in tiles.places():
        x, y, name = *tiles.squares(*place).corner, label(*place)
        tag = Box(box.x + x * square, box.y + y * square, style.width_of(name) + style.line / 2, style.line)
        paper.box(tag, INK)
        paper.text(name, (tag.x + tag.width / 2, tag.y + 0.76 * tag.height), style, "centre")
    paper.box(box, edge=INK, width=0.4)


def _draw_ruler(paper: Paper, y: float) -> None:
    """Draw the ruler by which to check that the pages were printed at full size."""
    paper.line([(MARGIN, y), (MARGIN + _RULER, y)], width=0.3)
    for mark in range(_RULER + 1):
        paper.line([(MARGIN + mark, y), (MARGIN + mark, y - (1 if mark % 5 else 2 if mark % 10 else 3))], width=0.15)
    paper.text(f"At the right scale, this ruler is {_RULER} mm long.", (MARGIN + _RULER + 4, y), SMALL)


def _overview_text(contents: ExportContents, tiles: Tiling, options: Options) -> Iterator[tuple[str, str]]:
    """Yield the overview's paragraphs, each with the heading that goes above it or with none."""
    steps = f'Print at 100% or "actual size", never "fit to page". A square is {options.square:g} mm.'
    if tiles.sheets > 1:
        steps += " Cut each sheet along the marks at its top and left. Starting from A1, lay each "
        steps += f"on its neighbours' {options.overlap:g} mm overlap" if options.overlap else "beside its neighbours"
        steps += ", with the cut edge on their marks."
    yield "Putting it together", steps
    for number, paragraph in enumerate(paragraphs(contents.briefing.text)):
        yield "Briefing" * (not number), paragraph
    key = ["S marks a secret door."] * bool(contents.secret_doors)
    key += ["A dashed ring marks a figure that is hidden, or arrives in the round shown."] * bool(
        contents.figure_labels
    )
    secrets = paragraphs(contents.secrets.notes if contents.secrets else "") + paragraphs(" ".join(key))
    secrets += [f"{n}.  {text}" for n, (_, text) in enumerate(contents.map.notes, 1)]
    for number, text in enumerate(secrets):
        yield "For the GM only" * (not number), text
