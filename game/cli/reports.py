"""The commands that answer a question about a scenario or a ruleset."""

from enum import StrEnum
from itertools import groupby
from typing import Annotated, Any

import typer

from game.cli.arguments import File, Json, named
from game.cli.output import BadInputError, percent, print_json, print_table, say
from game.engine.ruleset import Ruleset, Scenario
from game.engine.state import State
from game.files.rulesets import load_ruleset
from game.files.saves import open_file
from game.files.scenarios import load_scenario, shipped
from game.rules import RULESETS

A = Annotated[str, typer.Argument(metavar="A", help="A figure's name.")]


class Defence(StrEnum):
    NONE = "none"
    PARRY = "parry"
    CONDITIONAL = "conditional"
    EVADE = "evade"


def list_scenarios(as_json: Json = False) -> None:
    """List the scenarios that come with the game."""
    scenarios = {name: load_scenario(path) for name, path in shipped().items()}
    rows = [
        {"name": name, "rules": one.rules.name, "title": one.title, "sides": list(one.start.terms.sides)}
        for name, one in scenarios.items()
        if one.is_playable
    ]
    if as_json:
        print_json(rows)
    else:
        print_table(
            ([row["name"], row["rules"], row["title"], " v ".join(row["sides"])] for row in rows),
            "Name",
            "Rules",
            "Title",
            "Sides",
        )


def rules(
    rule: Annotated[str | None, typer.Argument(metavar="[RULE]", help="Only this rule.")] = None,
    ruleset: Annotated[str, typer.Option("--rules", metavar="NAME", help="The ruleset.")] = "grid",
    as_json: Json = False,
) -> None:
    """Print the rule book."""
    book = load_ruleset(named(ruleset, RULESETS, "ruleset")).book
    entries = [book[named(rule, book, "rule")]] if rule else list(book.values())
    if as_json:
        print_json([entry._asdict() for entry in entries])
        return
    for chapter, within in groupby(entries, lambda entry: entry.chapter):
        say(f"{chapter.upper()}\n", "bold underline")
        for entry in within:
            say(f"{entry.title} ({entry.name})", "bold")
            say(entry.text + (f"\nOur ruling: {entry.ruling}" if entry.ruling else "") + "\n")


def check(file: File, as_json: Json = False) -> None:
    """Check a scenario or a save, and say what is in it."""
    _, state = _position(file)
    board = state.board
    facts = {
        "size": [board.width, board.height],
        "floor": int((board.metres > 0).sum()),
        "doors": len(board.doors),
        "figures": list(state.figures),
    }
    if as_json:
        print_json(facts)
        return
    sides = [
        (side, ", ".join(name for name, one in state.figures.items() if one.side == side)) for side in state.terms.sides
    ]
    rows = [
        ("Size", f"{board.width} x {board.height}"),
        ("Floor", f"{facts['floor']} squares"),
        ("Doors", facts["doors"]),
    ]
    print_table([*rows, *sides], title=f"{file} is sound.")


def measure(
    file: File,
    name: A,
    other: Annotated[str | None, typer.Argument(metavar="[B]", help="Another figure, to measure to.")] = None,
    as_json: Json = False,
) -> None:
    """Show a figure's sheet and moves, or the tape from it to another figure."""
    ruleset, state = _position(file)
    name, other = _figures(state, name, other)
    facts = ruleset.measure(state, name, other)
    if as_json:
        print_json(facts)
    else:
        rows = [(key.replace("_", " ").capitalize(), _in_words(value)) for key, value in facts.items()]
        print_table(rows, title=f"{name} to {other}" if other else name)


def odds(
    file: File,
    name: A,
    other: Annotated[str, typer.Argument(metavar="B", help="The figure that it attacks.")],
    defence: Annotated[
        Defence, typer.Option("--defence", "--defense", case_sensitive=False, help="B's answer.")
    ] = Defence.NONE,
    as_json: Json = False,
) -> None:
    """Give the exact odds when A attacks B with its main weapon, where they stand."""
    ruleset, state = _position(file)
    attacker, defender = _figures(state, name, other)
    facts = ruleset.odds(state, attacker, defender or "", defence.value)
    if as_json:
        print_json(facts)
        return
    rows = [
        (key.replace("_", " ").capitalize(), percent(value))
        for key, value in facts.items()
        if not isinstance(value, dict)
    ]
    for number, chance in facts.get("manoeuvres", {}).items():
        gain = f"{abs(int(number))} to {attacker if int(number) > 0 else defender}" if int(number) else "none"
        rows.append((f"Manoeuvres: {gain}", percent(chance)))
    print_table(rows, title=f"{attacker} attacks {defender}; defence: {defence.value}")


def _position(file: str) -> tuple[Ruleset[Any], State[Any]]:
    opened = open_file(file)
    return opened.rules, opened.start if isinstance(opened, Scenario) else opened.state


def _figures(state: State[Any], name: str, other: str | None) -> tuple[str, str | None]:
    first, second = (
        named(name, state.figures, "figure"),
        named(other, state.figures, "figure") if other is not None else None,
    )
    if first == second:
        raise BadInputError(f'A and B are both "{first}"; name two figures')
    return first, second


def _in_words(value: Any) -> object:
    if isinstance(value, dict):
        return ", ".join(f"{key} {_in_words(item)}" for key, item in value.items() if item != "")
    if isinstance(value, list) and value and isinstance(value[0], list):
        return f"{len(value)} squares (--json lists them)"
    if isinstance(value, list):
        return (" x " if value and isinstance(value[0], int) else ", ").join(map(str, value)) or "none"
    return ("no", "yes")[value] if isinstance(value, bool) else value
