"""Stands in for a later release, in which derived numbers, defaults and stock tables have changed."""

from copy import deepcopy

from game.engine.dice import Dice
from game.rules import RULESETS
from game.rules.arc.setup import keys as arc_keys
from game.rules.grid.model import profile as grid_profile
from game.rules.ranks.model import profile as ranks_profile
from game.scenario import reader
from game.scenario.rulesets import load_tables


def change_the_rules(monkeypatch):
    monkeypatch.setitem(grid_profile._STURDINESS, "head", 4)
    monkeypatch.setitem(grid_profile.SKILL_BASES, "swim", ("SIZ", "SIZ"))
    monkeypatch.setattr(grid_profile, "half", lambda number: number)
    monkeypatch.setattr(grid_profile, "_MODIFIERS", tuple(Dice(1, 20 + step) for step in range(16)))
    monkeypatch.setattr(ranks_profile, "ranks_for_score", lambda ladder, score: 7)
    monkeypatch.setattr(ranks_profile, "divide", lambda number, by: max(number // (by + 1), 1))
    monkeypatch.setitem(ranks_profile.SKILLS, "jump", 80)
    monkeypatch.setattr(arc_keys, "OPTIONS", [key.but(default=True) for key in arc_keys.OPTIONS])
    monkeypatch.setattr(reader, "load_ruleset", lambda name: RULESETS[name](_later_tables))


def _later_tables(folder):
    tables = deepcopy(load_tables(folder))
    if folder == "arc":
        tables["numbers"]["armour"] |= {"padded": 7, "leather": 8, "mail": 9}
        tables["numbers"]["stun"]["slash"] = 99
    for weapon in tables.get("weapons", {}).values():
        weapon |= {"type": "impact"} if folder == "arc" else {"damage": "9D6"}
    return tables
