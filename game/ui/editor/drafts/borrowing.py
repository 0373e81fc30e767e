"""A pasted figure brings its own weapons, spells and the like, without changing anyone else's."""

from game.files.library import merged, used_by, with_stock
from game.scenario.keys import SHELVED
from game.scenario.namesakes import told_apart
from game.scenario.rulesets import load_ruleset
from game.ui.editor.drafts.contents import Contents, Entry, ruleset_of, shelves_of, tables_in, with_keys
from game.ui.editor.drafts.conversion import filled
from game.ui.editor.drafts.figures import enlisted, lent


def with_figures_of(contents: Contents, clip: Contents) -> Contents:
    """Both are under the same rules. A row whose name already means something else here is renamed."""
    rules = ruleset_of(contents)
    for entry in clip.get("figures", ()):
        whole = filled(entry, rules.name)
        needs = used_by(rules, [whole], tables_in(clip))
        renamed, needs = told_apart(rules, whole, needs, with_stock(rules, tables_in(contents)))
        contents = _with_shelved_rows(lent(contents, needs), clip, entry)
        contents = enlisted(contents, entry if renamed == whole else renamed)
    return contents


def _with_shelved_rows(contents: Contents, clip: Contents, entry: Entry) -> Contents:
    """What the figure will need if the scenario is moved to rules that it has a shelved form for."""
    shelves = shelves_of(contents)
    for rules, keys in shelves_of(entry).items():
        needs = used_by(load_ruleset(rules), [filled(keys, rules)], shelves_of(clip).get(rules, {}))
        shelves[rules] = merged(needs, shelves.get(rules, {}))
    return with_keys(contents, **{SHELVED: with_keys({}, **shelves)}) if shelves else contents
