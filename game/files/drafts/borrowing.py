"""A pasted figure brings its own weapons, spells and the like, without changing anyone else's."""

import re
from collections.abc import Mapping
from itertools import count
from typing import Any

from game.engine.reading import plain
from game.files.drafts.contents import Contents, Entry, rules_of, shelves_of, tables_in, with_keys
from game.files.drafts.conversion import filled
from game.files.drafts.figures import enlisted, lent
from game.files.library import merged, used_by
from game.files.roster import SHELVED
from game.files.rulesets import load_ruleset

# The keys of a figure that name rows of each table.
_NAMING = {
    "weapons": ("weapons", "spare", "slung", "skills", "ammunition", "loaded", "unready", "weapon_damage"),
    "spells": ("spells", "spell_points"),
    "materials": ("armour", "underneath"),
    "bodies": ("body",),
}


def with_figures_of(contents: Contents, clip: Contents) -> Contents:
    """Both are under the same rules. A row whose name already means something else here is renamed."""
    rules, before = rules_of(contents), contents
    ruleset, own = load_ruleset(rules), tables_in(before)
    in_use = [ruleset.named_by(filled(entry, rules)) for entry in before.get("figures", ())] if tables_in(clip) else []
    for entry in clip.get("figures", ()):
        for key, rows in used_by(ruleset, [filled(entry, rules)], tables_in(clip)).items():
            here = {plain(name): row for name, row in own.get(key, {}).items()}
            for name, row in rows.items():
                is_free = plain(name) not in here and not any(plain(name) in names[key] for names in in_use)
                called = name
                if not is_free and here.get(plain(name)) != row:
                    names = (f"{name} (pasted{f' {number}' * (number > 1)})" for number in count(1))
                    called = next(one for one in names if here.get(plain(one), row) == row)
                    entry = _renamed(filled(entry, rules), _NAMING.get(key, ()), name, called)
                contents = lent(contents, {key: {called: row}})
        contents = enlisted(_with_shelved_rows(contents, clip, entry), entry)
    return contents


def _renamed(entry: Entry, keys: tuple[str, ...], old: str, new: str) -> Entry:
    def rename(value: Any) -> Any:
        if isinstance(value, Mapping):
            return {rename(key): rename(one) for key, one in value.items()}
        if isinstance(value, list):
            return [rename(one) for one in value]
        found = isinstance(value, str) and re.fullmatch(rf"{re.escape(plain(old))}( \d+| parry)?", plain(value))
        return new + (found[1] or "") if found else value

    renamed = {key: rename(value) if key in keys else value for key, value in entry.items()}
    return renamed | (
        {"mount": _renamed(mount, keys, old, new)} if isinstance(mount := entry.get("mount"), dict) else {}
    )


def _with_shelved_rows(contents: Contents, clip: Contents, entry: Entry) -> Contents:
    """What the figure will need if the scenario is moved to rules that it has a shelved form for."""
    shelves = shelves_of(contents)
    for rules, keys in shelves_of(entry).items():
        needs = used_by(load_ruleset(rules), [filled(keys, rules)], shelves_of(clip).get(rules, {}))
        shelves[rules] = merged(needs, shelves.get(rules, {}))
    return with_keys(contents, **{SHELVED: with_keys({}, **shelves)}) if shelves else contents
