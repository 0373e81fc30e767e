"""Moves a scenario to another ruleset. What that cannot read is shelved in the file, and comes back on return."""

from collections.abc import Mapping, Sequence
from typing import Any

from game.engine.display import Miniature
from game.engine.reading import plain
from game.files.drafts.contents import Contents, Entry, rules_of, tables_in, with_keys
from game.files.drafts.figures import PLACING, is_sound, specimen
from game.files.roster import SHELVED
from game.files.rulesets import load_ruleset

_ANY_RULES = (*PLACING, "about", "picture")
_IF_UNDERSTOOD = ("facing", "turned", "unaware", "prone")


def under_rules(contents: Contents, rules: str) -> tuple[Contents, list[str]]:
    """The scenario under these rules, and a line on each figure that a stock one now stands in for."""
    old = rules_of(contents)
    if old == rules:
        return contents, []
    own = with_keys(tables_in(contents), options=contents.get("options"))
    changed, _ = _swapped(contents, old, own, rules)
    changed["rules"] = rules
    figures, notes = [], []
    for entry in contents.get("figures", ()):
        own = {key: value for key, value in entry.items() if key not in _ANY_RULES}
        figure, is_back = _swapped(entry, old, own, rules)
        if not is_back and is_sound(changed, entry) and _fits(specimen(changed, entry), specimen(contents, entry)):
            figure = dict(entry)
        elif not is_back:
            figure["like"] = _stand_in(contents, entry, rules)
            notes.append(f"{entry['name']} becomes a stock {figure['like']}.")
            for key in _IF_UNDERSTOOD:
                figure |= {key: entry[key]} if key in entry and is_sound(changed, {**figure, key: entry[key]}) else {}
        figures.append(figure)
    return with_keys(changed, figures=figures), notes


def _swapped(table: Entry, old: str, own: Entry, new: str) -> tuple[dict[str, Any], bool]:
    """With its `own` keys shelved and those for the new rules brought back, if there were any."""
    shelves = dict(shelved) if isinstance(shelved := table.get(SHELVED), Mapping) else {}
    back = shelves.pop(new, None)
    rest = {key: value for key, value in table.items() if key not in own} | (back if isinstance(back, dict) else {})
    return with_keys(rest, **{SHELVED: with_keys(shelves, **{old: dict(own)})}), isinstance(back, dict)


def _fits(new: Sequence[Miniature], old: Sequence[Miniature]) -> bool:
    return all(map(old[0].base.covers, new[0].base.squares()))


def _stand_in(contents: Contents, entry: Entry, rules: str) -> str:
    """The stock figure that is most like it: first in its base, so that it fits where it stands."""
    was = specimen(contents, entry)

    def likeness(name: str) -> tuple[bool | int, ...]:
        other = specimen({"rules": rules}, {"like": name})
        base, look, its_look = other[0].base, was[-1].look, other[-1].look
        return (
            _fits(other, was),
            plain(name) == plain(str(entry.get("like", ""))),
            base == was[0].base,
            its_look.art == look.art,
            sum(one == its for one, its in zip(look.hands, its_look.hands, strict=True)),
            -abs(its_look.armour - look.armour),
        )

    return max(load_ruleset(rules).stock, key=likeness)
