"""The printed kit: its parts, in order."""

from game.export.cutouts import paper_figures, templates
from game.export.map_pages import map_pages
from game.export.options import PAPERS, ExportError, Options, Work, part_of
from game.export.paper import Paper
from game.export.roster import roster
from game.export.tabletop import Tabletop


def pdf(table: Tabletop, options: Options) -> Work[bytes]:
    paper = Paper(table.subject.title, PAPERS[options.paper])
    parts = {
        "map": part_of(map_pages(paper, table, options), 0, 0.8),
        "roster": part_of(roster(paper, table), 0.8, 0.08),
        "figures": part_of(paper_figures(paper, table, options), 0.88, 0.08),
        "templates": part_of(templates(paper, table, options), 0.96, 0.04),
    }
    for name, work in parts.items():
        if name in options.parts:
            yield from work
    if not paper.pages:
        why = ": the figures are unseen under fog, but the GM's view has them" * bool(table.subject.unseen)
        raise ExportError(f"there is nothing to print on those pages{why}")
    return paper.finished()
