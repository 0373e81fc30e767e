"""The commands that answer a question about a scenario or a ruleset."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Annotated, Any

import typer

from game.board.scale import DEFAULT_SQUARE, metres_text, whole_if_possible
from game.cli.arguments import File, Json, Rules, match_name
from game.cli.output import BadInputError, percent, print_json, print_line, print_table
from game.engine.ruleset import Ruleset, Scenario
from game.engine.state import State
from game.files.saves import open_file
from game.render.missing_letters import font_warnings
from game.rules import RULESETS
from game.scenario.reader import DEFAULT_RULES, load_scenario, shipped_scenarios
from game.scenario.rulesets import load_ruleset
from game.scenario.warnings import warnings_about

FigureName = Annotated[str, typer.Argument(metavar="A", help="A figure's name.")]
_MEAN_WORDS = {"mean", "average", "expected"}


def list_scenarios(as_json: Json = False) -> None:
    """List the scenarios that come with the game."""
    scenarios = {name: load_scenario(path) for name, path in shipped_scenarios().items()}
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
    ruleset: Rules = DEFAULT_RULES,
    as_json: Json = False,
) -> None:
    """Print the rule book."""
    book = load_ruleset(match_name(ruleset, RULESETS, "ruleset")).book
    entries = [book[match_name(rule, book, "rule")]] if rule else list(book.values())
    if as_json:
        print_json([entry._asdict() for entry in entries])
        return
    for chapter, within in groupby(entries, lambda entry: entry.chapter):
        print_line(f"{chapter.upper()}\n", "bold underline")
        for entry in within:
            print_line(f"{entry.title} ({entry.name})", "bold")
            print_line(entry.text + (f"\nOur ruling: {entry.ruling}" if entry.ruling else "") + "\n")


def check(file: File, as_json: Json = False) -> None:
    """Check a scenario or a save, and say what is in it."""
    opened = open_file(file)
    scenario, state = (opened, opened.start) if isinstance(opened, Scenario) else (opened.scenario, opened.state)
    board = state.board
    facts = {
        "size": [board.width, board.height],
        "floor": int((~board.solid).sum()),
        "doors": len(board.doors),
        "figures": list(state.figures),
    } | ({} if board.square == DEFAULT_SQUARE else {"square": board.square})
    warnings = [concern.text for concern in warnings_about(scenario)] + font_warnings(scenario, state)
    if as_json:
        print_json(facts | ({"warnings": warnings} if warnings else {}))
        return
    sides = [
        (side, ", ".join(name for name, one in state.figures.items() if one.side == side)) for side in state.terms.sides
    ]
    rows = [
        ("Size", f"{board.width} x {board.height}"),
        ("Squares", metres_text(board.square)),
        ("Floor", f"{facts['floor']} squares"),
        ("Doors", facts["doors"]),
    ]
    print_table(
        [*rows, *sides], title=f"{file} can be read, but see the warnings." if warnings else f"{file} is sound."
    )
    for warning in warnings:
        print_line(f"Warning: {warning}")


def measure(
    file: File,
    name: FigureName,
    other: Annotated[str | None, typer.Argument(metavar="[B]", help="Another figure, to measure to.")] = None,
    as_json: Json = False,
) -> None:
    """Show a figure's sheet and moves, or measure from it to another figure."""
    ruleset, state = _load_rules_and_state(file)
    name, other = _match_figure_names(state, name, other)
    facts = ruleset.display.measure(state, name, other)
    if as_json:
        print_json(facts)
    else:
        rows = [(_label_for_key(key), _format_for_cell(value)) for key, value in facts.items()]
        print_table(rows, title=f"{name} to {other}" if other else name)


def odds(
    file: File,
    name: FigureName,
    other: Annotated[str, typer.Argument(metavar="B", help="The figure that it attacks.")],
    defence: Annotated[
        str | None,
        typer.Option("--defence", "--defense", metavar="NAME", help="B's answer, such as none or parry, by its rules."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Give the exact odds when A attacks B with its main weapon, where they stand."""
    ruleset, state = _load_rules_and_state(file)
    attacker, defender = _match_figure_names(state, name, other)
    defence = (
        ruleset.display.defences[0] if defence is None else match_name(defence, ruleset.display.defences, "defence")
    )
    facts = ruleset.display.odds(state, attacker, defender or "", defence)
    if as_json:
        print_json(facts)
        return
    print_table(_odds_rows(facts, attacker, defender or ""), title=f"{attacker} attacks {defender}; defence: {defence}")


def _odds_rows(facts: Mapping[str, Any], attacker: str, defender: str) -> Iterator[tuple[str, object]]:
    """Yield a (label, value) row for each of an attack's odds, with distributions last.

    A number from 0 to 1 is shown as a percentage, unless its key calls it a mean. In a distribution over signed
    numbers, positive ones go to the attacker and negative ones to the defender.
    """
    for key, value in sorted(facts.items(), key=lambda item: isinstance(item[1], dict)):
        if not isinstance(value, dict):
            is_chance = isinstance(value, float) and 0 <= value <= 1 and _MEAN_WORDS.isdisjoint(key.split("_"))
            yield _label_for_key(key), percent(value) if is_chance else _format_for_cell(value)
            continue
        is_signed = all(str(name).removeprefix("-").isdecimal() for name in value) and "-1" in map(str, value)
        for name, chance in value.items():
            if is_signed:
                name = f"{abs(int(name))} to {attacker if int(name) > 0 else defender}" if int(name) else "none"
            yield (
                f"{_label_for_key(key)}: {str(name).replace('_', ' ')}",
                percent(chance) if isinstance(chance, float) else _format_for_cell(chance),
            )


def _label_for_key(key: str) -> str:
    """Turn a JSON key such as "mean_damage" into a label such as "Mean damage"."""
    words = key.replace("_", " ")
    return words[:1].upper() + words[1:]


def _load_rules_and_state(file: str) -> tuple[Ruleset, State[Any]]:
    """Open a scenario or a save, and return its ruleset and its starting or saved state."""
    opened = open_file(file)
    return opened.rules, opened.start if isinstance(opened, Scenario) else opened.state


def _match_figure_names(state: State[Any], name: str, other: str | None) -> tuple[str, str | None]:
    """Return the figures' names as the state spells them. Raise BadInputError for an unknown or repeated one."""
    first, second = (
        match_name(name, state.figures, "figure"),
        match_name(other, state.figures, "figure") if other is not None else None,
    )
    if first == second:
        raise BadInputError(f'A and B are both "{first}"; name two figures')
    return first, second


def _format_for_cell(value: Any) -> object:
    """Return a JSON value in a form that a person can read in a table cell."""
    if isinstance(value, dict):
        return ", ".join(
            f"{str(key).replace('_', ' ')} {_format_for_cell(item)}" for key, item in value.items() if item != ""
        )
    if isinstance(value, list) and value and isinstance(value[0], list):
        return f"{len(value)} squares (--json lists them)"
    if isinstance(value, list):
        is_size = len(value) == 2 and all(isinstance(part, int) for part in value)
        between = " x " if is_size else "; " if value and isinstance(value[0], dict) else ", "
        return between.join(str(_format_for_cell(part)) for part in value) or "none"
    if isinstance(value, float):
        return f"{value:.3g}" if abs(value) < 100 else whole_if_possible(round(value, 1))
    if value is None:
        return "none"
    return ("no", "yes")[value] if isinstance(value, bool) else value
