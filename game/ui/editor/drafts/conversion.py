"""Rewrites one figure for another ruleset, keeping all that the two can both express."""

from collections.abc import Mapping
from copy import deepcopy
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from game.engine.description import Description
from game.engine.likeness import likeness
from game.files.library import Tables, alone, merged, used_by
from game.scenario.roster import fill_in, written
from game.scenario.rulesets import load_ruleset
from game.schema.reading import Table, plain
from game.ui.editor.drafts.contents import Entry, tidied, with_keys
from game.ui.editor.drafts.figures import is_sound

_UNDER_ANY_RULES = ("name", "about", "picture")


class Conversion(NamedTuple):
    keys: dict[str, Any]
    tables: Tables  # the new rules' tables, with whatever the figure needs added
    notes: list[str]  # what it loses or has replaced, each a phrase whose subject is the figure


def converted(entry: Entry, old: str, old_tables: Entry, new: str, new_tables: Entry) -> Conversion:
    """`entry` has only the keys that say what the figure is. The result is one that the new rules can read."""
    whole, notes = filled(entry, old), list[str]()
    mount, tables = whole.pop("mount", None), deepcopy(dict(new_tables))
    keys: dict[str, Any]
    if like := _namesake(entry, old, old_tables, new):
        keys, rest = {"like": like}, {key: value for key, value in entry.items() if key not in ("like", "mount")}
        notes.append(f"becomes the stock {like} of the {new} rules")
    elif _share_keys(old, new) and is_sound({"rules": old, **old_tables}, whole):
        keys, rest = with_keys(whole, about=entry.get("about")), {}
        tables = _with_needs(keys, old, old_tables, new, tables)
    else:
        figure = load_ruleset(old).setup.describe(whole, old_tables)
        keys = _rebuilt(figure, new, tables, notes)
        rest = {key: value for key, value in whole.items() if key not in figure.keys and key in entry}
    if load_ruleset(new).setup.stock.get(keys.get("like", ""), {}).get("mount"):
        keys["mount"] = False
    if mount:
        steed = converted(tidied(mount) if isinstance(mount, dict) else {"like": mount}, old, old_tables, new, tables)
        rest, tables = {**rest, "mount": steed.keys["like"] if len(steed.keys) == 1 else steed.keys}, steed.tables
        notes += [f"rides a mount that {', and '.join(steed.notes)}"] if steed.notes else []
    keys = _with_accepted(keys, rest, {"rules": new, **tables}, notes)
    return Conversion(keys, {key: table for key, table in tables.items() if table}, list(dict.fromkeys(notes)))


def filled(entry: Entry, rules: str) -> dict[str, Any]:
    """With its stock figure's keys written out."""
    fill_in(table := Table(deepcopy(dict(entry)), []), load_ruleset(rules))
    return tidied(written(table))


def _share_keys(old: str, new: str) -> bool:
    return load_ruleset(old).setup.family == load_ruleset(new).setup.family != ""


def _namesake(entry: Entry, old: str, old_tables: Entry, new: str) -> str | None:
    """A stock figure that the GM has not changed becomes the new rules' own, if they have the same figure."""
    name, rules = plain(str(entry.get("like", ""))), load_ruleset(old)
    if name not in rules.setup.stock or name not in load_ruleset(new).setup.stock:
        return None
    ours, theirs = _stock(old)[name], _stock(new)[name]
    incidental = {"like", "mount", "turned", rules.setup.facing_key, *rules.setup.starting_states, *_UNDER_ANY_RULES}
    is_changed = not set(entry) <= incidental
    is_changed = is_changed or bool(used_by(rules, [rules.setup.stock[name]], old_tables))
    return name if not is_changed and (ours.art, ours.base) == (theirs.art, theirs.base) else None


def _with_needs(keys: Entry, old: str, old_tables: Entry, new: str, tables: Tables) -> Tables:
    """With the figure's own weapons and the like, and those of the old rules' stock that the new ones lack."""
    rules = load_ruleset(old)
    tables = merged(used_by(rules, [keys], old_tables), tables)
    bare = {**with_keys(keys, picture=None), "name": "Figure"}
    lent = used_by(rules, [keys], alone(rules, bare, old_tables, Path()).document)
    for key, name in [(key, name) for key, table in lent.items() for name in table]:
        fewer = {**lent, key: {its: row for its, row in lent[key].items() if its != name}}
        lent = fewer if is_sound({"rules": new, **merged(fewer, tables)}, keys) else lent
    return merged(lent, tables)


def _rebuilt(figure: Description, new: str, tables: Tables, notes: list[str]) -> dict[str, Any]:
    """It is like the nearest stock figure, which supplies the skills that the old rules do not have."""
    rules = load_ruleset(new)
    like = max(rules.setup.stock, key=lambda name: likeness(figure, _stock(new)[name]))
    stock, blanks = rules.setup.stock[like], rules.setup.blank_values
    keys = rules.setup.figure_from(figure, stock, tables, notes)
    keys |= {key: {} for key, value in stock.items() if key not in keys and isinstance(value, dict)}
    needed = (key for key, value in keys.items() if value not in ([stock[key]] if key in stock else blanks))
    return {"like": like} | {key: keys[key] for key in needed}


@cache
def _stock(rules: str) -> Mapping[str, Description]:
    ruleset = load_ruleset(rules)
    return {name: ruleset.setup.describe(entry, {}) for name, entry in ruleset.setup.stock.items()}


def _with_accepted(keys: Entry, rest: Entry, scenario: Entry, notes: list[str]) -> dict[str, Any]:
    """With as many of the keys as the new rules' reader takes, such as wounds, states and a mount."""
    if is_sound(scenario, whole := {**keys, **rest}):
        return whole
    kept, doubtful = (dict(keys), rest) if is_sound(scenario, keys) else ({}, whole)
    for key, value in doubtful.items():
        if key in _UNDER_ANY_RULES or is_sound(scenario, {**kept, key: value}):
            kept[key] = value
        elif value:
            notes.append(f"is no longer {key}" if value is True else f"loses its {key.replace('_', ' ')}")
    return kept
