"""The `export` command."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import Progress

from game.cli.arguments import File, match_name
from game.cli.output import BadInputError, print_line
from game.disk.overwriting import export_refusal
from game.engine.ruleset import Scenario
from game.export.options import INCH, PAPERS, PARTS, ExportError, Options, Work, kind_of
from game.files.saves import open_file
from game.scenario.reader import find_scenario


def export(
    file: File,
    output: Annotated[
        Path, typer.Option("-o", "--output", metavar="OUT", help="Ends in .png, .pdf, .dd2vtt or .uvtt.")
    ],
    view: Annotated[str, typer.Option(metavar="players|gm", help="The GM's shows every secret, marked.")] = "players",
    side: Annotated[
        str | None, typer.Option(metavar="NAME", help="Show what this side knows.  [default: what all know]")
    ] = None,
    fog: Annotated[bool, typer.Option("--fog/--no-fog", help="Hide what fog of war hides from the players.")] = True,
    figures: Annotated[
        bool | None, typer.Option("--figures/--no-figures", help="Paint figures on the map.  [default: in a PNG]")
    ] = None,
    pixels: Annotated[
        int | None, typer.Option(metavar="N", help="Pixels to a square.  [default: 100, or 150 dpi in a PDF]")
    ] = None,
    paper: Annotated[str, typer.Option(metavar="A4|Letter", help="A PDF's paper.")] = "A4",
    square: Annotated[float, typer.Option(metavar="MM", help="The size of a printed square.")] = INCH,
    overlap: Annotated[float, typer.Option(metavar="MM", help="How far printed sheets overlap.")] = Options.overlap,
    pages: Annotated[str, typer.Option(metavar="LIST", help="The parts of a PDF.")] = ",".join(PARTS),
    force: Annotated[bool, typer.Option("--force", help="Replace OUT if it exists.")] = False,
) -> None:
    """Export a scenario or a save as a picture, a PDF to print, or a Universal VTT map."""
    options = Options(
        for_gm=match_name(view, ("players", "gm"), "view") == "gm",
        fog=fog,
        figures=figures,
        pixels=pixels,
        paper=match_name(paper, PAPERS, "paper"),
        square=square,
        overlap=overlap,
        parts=tuple(match_name(part, PARTS, "part") for part in pages.replace(",", " ").split()),
    )
    try:
        _write_export(file, output, options, side, force)
    except ExportError as error:
        raise BadInputError(str(error)) from None


def _write_export(file: str, output: Path, options: Options, side: str | None, force: bool) -> None:
    """Open the scenario or save, check that the output may be written, export it, and print the result."""
    kind = kind_of(output)
    opened = open_file(file)
    scenario, state = (opened, opened.start) if isinstance(opened, Scenario) else (opened.scenario, opened.state)
    if refusal := export_refusal(output, scenario.document, find_scenario(file)):
        raise BadInputError(f"{output}: {refusal}")
    if os.path.lexists(output) and not force:
        raise BadInputError(f"{output}: this file exists already; name another, or replace it with --force")
    if side is not None:
        options = replace(options, side=match_name(side, state.terms.sides, "side"))
    options.check(kind, state.board.map)

    from game.export import job

    losses = _run_with_progress_bar(job.export(scenario, state, output, options))
    print_line(f"Wrote {output}: {job.describe_size(kind, state.board.map, options)}.")
    for loss in losses:
        print_line(loss)


def _run_with_progress_bar(work: Work[list[str]]) -> list[str]:
    """Run an export to its end, with a progress bar on a terminal, and return its messages."""
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("Painting", total=1)
        while True:
            try:
                progress.update(task, completed=next(work))
            except StopIteration as end:
                return list(end.value)
