"""The commands, and those that open the window."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from game import __version__
from game.bot.players import LEVELS
from game.cli import reports
from game.cli.arguments import LARGEST_SEED, File, match_name
from game.cli.exporting import export
from game.cli.importing import import_source
from game.cli.output import BadInputError
from game.cli.simulate import simulate
from game.cli.text_play import play_in_text
from game.engine.battle import Battle
from game.files.saves import open_battle, open_file, seating_of
from game.scenario.reader import find_scenario
from game.schema.reading import plain
from game.table.table import Table

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _print_version(is_wanted: bool) -> None:
    if is_wanted:
        print(f"spearpoint {__version__}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def menu(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version and exit.")
    ] = False,
) -> None:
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
    text: Annotated[bool, typer.Option("--text", help="Play in the terminal, with no window.")] = False,
) -> None:
    """Play a scenario, or go on with a save."""
    battle = open_battle(file, seed)
    seating = seating_of(battle)
    if bot:
        seating.computers = _parse_bots(battle, bot)
    if text:
        play_in_text(Table(battle, seating))
    else:
        _open_window(Table(battle, seating))


@app.command()
def replay(save: Annotated[str, typer.Argument(metavar="SAVE", help="A saved battle.")]) -> None:
    """Watch a saved battle, and take over from any point of it."""
    battle = open_file(save)
    if not isinstance(battle, Battle):
        raise BadInputError(f"{save}: this is a scenario, and only a save can be replayed")
    _open_window(Table(battle), replays=True)


@app.command()
def edit(
    file: Annotated[
        str | None, typer.Argument(metavar="[FILE]", help="A scenario, the name of a shipped one, or a file to import.")
    ] = None,
) -> None:
    """Open the editor, on a new map if no file is given."""
    from game.ui import app as window

    with _needing_a_display():
        window.edit(find_scenario(file) if file else None)


def _parse_bots(battle: Battle, choices: list[str]) -> dict[str, str]:
    """Return the level of each side in the --bot options. A side that is named outranks "all"."""
    sides = list(battle.state.terms.sides)
    everyone: dict[str, str] = {}
    seats: dict[str, str] = {}
    for choice in choices:
        is_bare = "=" not in choice or plain(choice) in map(plain, sides)
        who, _, level = (choice, "", "strong") if is_bare else choice.rpartition("=")
        side, level = match_name(who, ["all", *sides], "side"), match_name(level, LEVELS, "level")
        if side in sides:
            seats[side] = level
        else:
            everyone = dict.fromkeys(sides, level)
    return everyone | seats


def _open_window(table: Table | None, *, replays: bool = False) -> None:
    from game.ui import app as window

    with _needing_a_display():
        if replays and table:
            window.replay(table)
        else:
            window.run(table)


@contextmanager
def _needing_a_display() -> Iterator[None]:
    from game.ui.app import NoDisplayError

    try:
        yield
    except NoDisplayError as error:
        raise BadInputError(str(error)) from None


app.command("list")(reports.list_scenarios)
app.command("import")(import_source)
for command in (reports.rules, reports.check, reports.measure, reports.odds, simulate, export):
    app.command()(command)
