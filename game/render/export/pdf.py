"""The printed kit: its parts, in order."""

from game.render.export.map_pages import map_pages
from game.render.export.options import PAPERS, ExportError, Options, Work, part_of
from game.render.export.paper import Paper
from game.render.export.tabletop import Tabletop


def pdf(table: Tabletop, options: Options) -> Work[bytes]:
    paper = Paper(table.subject.title, PAPERS[options.paper])
    if "map" in options.parts:
        yield from part_of(map_pages(paper, table, options), 0, 0.85)
    if not paper.pages:
        raise ExportError("there is nothing to print on those pages")
    return paper.finished()
