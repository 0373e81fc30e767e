"""Hands each ruleset its tables from the assets, since the rules themselves read no files."""

import tomllib
from functools import cache
from typing import Any

from game.engine.ruleset import Ruleset
from game.files.bundled import ASSETS
from game.rules import RULESETS


@cache
def load_ruleset(name: str) -> Ruleset[Any]:
    files = sorted((ASSETS / "rules" / name).glob("*.toml"))
    return RULESETS[name]({path.stem: tomllib.loads(path.read_text(encoding="utf-8")) for path in files})
