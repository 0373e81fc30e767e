"""The commands, and those that open the window."""

from typing import Annotated

import typer

from game.cli import reports
from game.cli.arguments import LARGEST_SEED, File
from game.cli.output import BadInputError
from game.cli.simulate import simulate
from game.engine.battle import Battle
from game.files.saves import open_battle

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def menu(context: typer.Context) -> None:
    """Spearpoint, a miniatures skirmish game. With no command, it opens the menu."""
    if context.invoked_subcommand is None:
        _open_window(None)


@app.command()
def play(
    file: File,
    seed: Annotated[int | None, typer.Option(min=0, max=LARGEST_SEED, help="Settles the dice of a new battle.")] = None,
) -> None:
    """Play a scenario, or go on with a save."""
    _open_window(open_battle(file, seed))


def _open_window(battle: Battle | None) -> None:
    from game.ui.app import NoDisplayError, run

    try:
        run(battle)
    except NoDisplayError as error:
        raise BadInputError(str(error)) from None


app.command("list")(reports.list_scenarios)
for command in (reports.rules, reports.check, reports.measure, reports.odds, simulate):
    app.command()(command)
