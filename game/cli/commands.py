"""The commands, and those that open the window."""

from typing import Annotated

import typer

from game.bot.players import LEVELS
from game.cli import reports
from game.cli.arguments import LARGEST_SEED, File, named
from game.cli.output import BadInputError
from game.cli.simulate import simulate
from game.engine.battle import Battle
from game.engine.reading import plain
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
    bot: Annotated[
        list[str] | None,
        typer.Option(metavar="SIDE[=LEVEL]", help="The computer plays this side, or all: random, quick or strong."),
    ] = None,
) -> None:
    """Play a scenario, or go on with a save."""
    battle = open_battle(file, seed)
    if bot:
        battle.seats = _seats(battle, bot)
    _open_window(battle)


def _seats(battle: Battle, choices: list[str]) -> dict[str, str]:
    """A side that is named outranks "all", in whichever order they come."""
    sides = list(battle.state.terms.sides)
    everyone: dict[str, str] = {}
    seats: dict[str, str] = {}
    for choice in choices:
        is_bare = "=" not in choice or plain(choice) in map(plain, sides)
        who, _, level = (choice, "", "strong") if is_bare else choice.rpartition("=")
        side, level = named(who, ["all", *sides], "side"), named(level, LEVELS, "level")
        if side in sides:
            seats[side] = level
        else:
            everyone = dict.fromkeys(sides, level)
    return everyone | seats


def _open_window(battle: Battle | None) -> None:
    from game.ui.app import NoDisplayError, run

    try:
        run(battle)
    except NoDisplayError as error:
        raise BadInputError(str(error)) from None


app.command("list")(reports.list_scenarios)
for command in (reports.rules, reports.check, reports.measure, reports.odds, simulate):
    app.command()(command)
