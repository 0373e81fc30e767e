"""Hands each ruleset its tables from the assets, since the rules themselves read no files."""

import tomllib
from functools import cache

from game.disk.bundled import ASSETS
from game.engine.ruleset import Ruleset, Tables
from game.rules import RULESETS


@cache
def load_ruleset(name: str) -> Ruleset:
    """Return the ruleset with this name, which is built only once."""
    return RULESETS[name](load_tables)


def load_tables(folder: str) -> Tables:
    """Return the TOML files of a folder in assets/rules, parsed, by name."""
    files = sorted((ASSETS / "rules" / folder).glob("*.toml"))
    return {path.stem: tomllib.loads(path.read_text(encoding="utf-8")) for path in files}
