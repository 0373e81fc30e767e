"""Adds pasted figures to a scenario with their own weapons and spells, without changing any other figure's."""

from game.scenario.item_names import rename_clashing_items
from game.scenario.item_tables import items_used_by, merge_items, with_stock_items
from game.scenario.keys import SHELVED
from game.scenario.rulesets import load_ruleset
from game.ui.editor.drafts.contents import Contents, TomlTable, item_tables, ruleset_of, shelved_keys, with_keys
from game.ui.editor.drafts.figure_conversion import with_stock_keys
from game.ui.editor.drafts.figures import with_figure_added, with_missing_items


def with_pasted_figures(contents: Contents, clip: Contents) -> Contents:
    """Return the contents with the clip's figures added. Both must have the same ruleset.

    An item whose name already means something else in the scenario is renamed.
    """
    rules = ruleset_of(contents)
    for entry in clip.get("figures", ()):
        whole = with_stock_keys(entry, rules.name)
        needs = items_used_by(rules, [whole], item_tables(clip))
        renamed, needs = rename_clashing_items(rules, whole, needs, with_stock_items(rules, item_tables(contents)))
        contents = _with_shelved_items(with_missing_items(contents, needs), clip, entry)
        contents = with_figure_added(contents, entry if renamed == whole else renamed)
    return contents


def _with_shelved_items(contents: Contents, clip: Contents, entry: TomlTable) -> Contents:
    """Return the contents with the clip's items that the figure would need if switched back to an earlier ruleset."""
    shelves = shelved_keys(contents)
    for rules, keys in shelved_keys(entry).items():
        needs = items_used_by(load_ruleset(rules), [with_stock_keys(keys, rules)], shelved_keys(clip).get(rules, {}))
        shelves[rules] = merge_items(needs, shelves.get(rules, {}))
    return with_keys(contents, **{SHELVED: with_keys({}, **shelves)}) if shelves else contents
