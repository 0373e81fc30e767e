"""Puts a PDF together from its parts."""

from game.export.contents import ExportContents
from game.export.cutouts import print_paper_figures, print_templates
from game.export.map_pages import print_map
from game.export.options import PAPERS, ExportError, Options, Work, part_of
from game.export.painter import ExportPainter
from game.export.paper import Paper
from game.export.roster import print_roster

_FOG = (226, 222, 212)  # pale, to spare the printer's ink


def make_pdf(contents: ExportContents, options: Options) -> Work[bytes]:
    """Return a PDF file with the parts that the options ask for."""
    paper, painter = Paper(contents.briefing.title, PAPERS[options.paper]), ExportPainter(contents, _FOG)
    parts = {
        "map": part_of(print_map(paper, painter, options), 0, 0.8),
        "roster": part_of(print_roster(paper, painter), 0.8, 0.08),
        "figures": part_of(print_paper_figures(paper, painter, options), 0.88, 0.08),
        "templates": part_of(print_templates(paper, painter, options), 0.96, 0.04),
    }
    for name, work in parts.items():
        if name in options.parts:
            yield from work
    if not paper.pages:
        fog = ". Under fog of war, choose a side, turn fog off, or use the GM's view"
        raise ExportError("there is nothing to print on those pages" + fog * bool(contents.position.ground.sight))
    return paper.finished()
