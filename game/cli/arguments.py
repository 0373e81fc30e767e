"""Arguments that several commands take."""

from collections.abc import Iterable
from typing import Annotated

import typer

from game.cli.output import BadInputError
from game.rules import RULESETS
from game.schema.reading import known

File = Annotated[str, typer.Argument(metavar="FILE", help="A path, or the name of a shipped scenario.")]
Rules = Annotated[str, typer.Option("--rules", metavar="NAME", help=f"The ruleset: {', '.join(RULESETS)}.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]
LARGEST_SEED = 10**12


def match_name(value: str, names: Iterable[str], what: str) -> str:
    """Return the one of `names` that the user typed, or raise BadInputError. `what` is a noun for the message."""
    try:
        return known(value, names, what)
    except ValueError as error:
        raise BadInputError(str(error)) from None
