"""The `simulate` command."""

from typing import Annotated

import typer

from game.cli.arguments import LARGEST_SEED, File, Json, named
from game.cli.output import percent, print_json, print_table
from game.files.saves import check_playable
from game.files.scenarios import load_scenario


def simulate(
    file: File,
    battles: Annotated[int, typer.Option("-n", min=1, help="How many battles.")] = 100,
    seed: Annotated[int, typer.Option(min=0, max=LARGEST_SEED, help="The same seed gives the same result.")] = 0,
    jobs: Annotated[int | None, typer.Option(min=1, help="Processes to use.")] = None,
    player: Annotated[list[str] | None, typer.Option(metavar="[SIDE=]LEVEL", help="Who plays a side, or all.")] = None,
    as_json: Json = False,
) -> None:
    """Have the computer play a scenario many times, and count who wins."""
    from game.bot import simulation
    from game.bot.players import LEVELS

    scenario = load_scenario(file)
    check_playable(scenario, file)
    levels = dict.fromkeys(scenario.start.terms.sides, "random")
    for choice in sorted(player or (), key=lambda choice: "=" in choice):
        side, _, level = choice.rpartition("=")
        levels |= dict.fromkeys([named(side, levels, "side")] if side else levels, named(level, LEVELS, "level"))
    tally = simulation.simulate(scenario, levels, battles, seed)
    wins = {side: tally.wins[side] for side in levels}
    if as_json:
        applied = dict(sorted(tally.rules_applied.items()))
        print_json(
            {
                "battles": tally.battles,
                "wins": wins,
                "draws": tally.draws,
                "answers": tally.answers,
                "rules_applied": applied,
            }
        )
    else:
        rows = [
            (side, number, percent(number / tally.battles)) for side, number in (*wins.items(), ("Draws", tally.draws))
        ]
        print_table(rows, "Side", "Wins", "Share", title=f"{scenario.title}: {tally.battles} battles")
