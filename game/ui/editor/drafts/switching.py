"""Moves a scenario to another ruleset. What a figure was before is shelved in the file, and comes back on return."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from game.board.base import Base, Square
from game.board.board import Board
from game.files.library import Tables, merged, used_by
from game.scenario.keys import SHELVED
from game.scenario.rulesets import load_ruleset
from game.schema.reading import plain
from game.ui.editor.drafts.contents import Contents, Entry, rules_of, shelves_of, tables_in, with_keys
from game.ui.editor.drafts.conversion import converted, filled
from game.ui.editor.drafts.figures import PLACING, at_squares, room_for, squares_of, stands
from game.ui.editor.drafts.ground import map_of

_ANY_RULES = (*PLACING, "about", "picture")


class Switch(NamedTuple):
    contents: Contents
    notes: list[str]  # what is lost or replaced, a sentence for each
    returning: list[str]  # the entries that take up a shelved form, and so leave behind later changes


def under_rules(contents: Contents, rules: str, *, afresh: bool = False) -> Switch:
    """With `afresh`, a figure that has been changed since it left these rules is converted as it now is."""
    if rules_of(contents) == rules:
        return Switch(contents, [], [])
    return _Switching(contents, rules, afresh).result()


class _Switching:
    def __init__(self, contents: Contents, new: str, afresh: bool) -> None:
        self._contents, self._old, self._new, self._afresh = contents, rules_of(contents), new, afresh
        self._shelves = shelves_of(contents)
        self._old_tables, self._tables = tables_in(contents), tables_in(self._shelves.get(new, {}))
        self._names: dict[str, list[str]] = {}  # of the entries, by what is said of them
        self._returning: list[str] = []
        self._derived: list[Entry] = []  # old forms that are not shelved, since converting gives them again

    def result(self) -> Switch:
        contents, shelves = self._contents, dict(self._shelves)
        figures = [self._figure(entry) for entry in contents.get("figures", ())]
        figures = self._spread_out(figures, {"rules": self._new, **self._tables})
        notes = [f"{', '.join(names)}: {said}." for said, names in self._names.items()]
        options = self._options(shelves.pop(self._new, {}).get("options", {}), notes)
        self._note_unused(notes)
        unknown = {key: value for key, value in contents.get("options", {}).items() if key not in options}
        shelves[self._old] = with_keys(self._worth_shelving(figures), options=unknown)
        rest = {key: value for key, value in contents.items() if key not in self._old_tables}
        keys = {"rules": self._new, "options": options, "figures": figures, SHELVED: with_keys({}, **shelves)}
        return Switch(with_keys(rest, **self._tables, **keys), notes, self._returning)

    def _figure(self, entry: Entry) -> Entry:
        own, shelves = {key: value for key, value in entry.items() if key not in _ANY_RULES}, shelves_of(entry)
        origin = next((rules for rules, keys in shelves.items() if self._converts_to(own, rules, keys)), None)
        back = shelves.pop(self._new, None)
        if back is not None and (origin or not self._afresh):
            keys = back
            self._returning += [] if origin else [entry["name"]]
        else:
            source, rules = (shelves[origin], origin) if origin else (own, self._old)
            keys, self._tables, notes = converted(source, rules, self._tables_of(rules), self._new, self._tables)
            if notes:
                self._names.setdefault("; ".join(notes), []).append(entry["name"])
        if origin:
            self._derived.append(own)
        elif keys != own:
            shelves[self._old] = own
        rest = {key: value for key, value in entry.items() if key not in own or key in keys}
        return with_keys({**rest, **keys}, **{SHELVED: shelves})

    def _spread_out(self, figures: list[Entry], scenario: Contents) -> list[Entry]:
        """Small figures that shared a square, and no longer can, take the nearest free ones."""
        before, after = stands(self._contents), stands({**scenario, "figures": figures})
        taken, seen = [stand.base for stand in after], set[Square]()
        for was, stand in zip(before, after, strict=True):
            has_grown = was.miniatures[0].look.small and not stand.miniatures[0].look.small
            if has_grown and stand.base.corner in seen:
                (square,) = room_for([stand.base], Board(map_of(self._contents)), taken, stand.base.corner)
                if square:
                    squares = squares_of(figures[stand.entry])
                    squares[stand.number] = square
                    figures[stand.entry] = at_squares(figures[stand.entry], squares)
                    taken.append(Base(*square))
                    self._names.setdefault("can no longer share a square, and moves over", []).append(stand.name)
            seen.add(stand.base.corner)
        return figures

    def _tables_of(self, rules: str) -> Tables:
        return self._old_tables if rules == self._old else tables_in(self._shelves.get(rules, {}))

    def _converts_to(self, own: Entry, rules: str, keys: Entry) -> bool:
        """Whether the figure is still just as it was converted from this shelved form."""
        again = converted(keys, rules, self._tables_of(rules), self._old, self._old_tables)
        return again.keys == own and again.tables == self._old_tables

    def _options(self, shelved: Entry, notes: list[str]) -> dict[str, Any]:
        known, options = (
            {key.name for key in load_ruleset(self._new).setup.option_keys},
            self._contents.get("options", {}),
        )
        if lost := [key.replace("_", " ") for key in options if key not in known]:
            notes.append(f"These options do not apply: {', '.join(lost)}.")
        return {**shelved, **{key: value for key, value in options.items() if key in known}}

    def _used(self, entries: Sequence[Entry]) -> Tables:
        return used_by(load_ruleset(self._old), [filled(entry, self._old) for entry in entries], self._old_tables)

    def _note_unused(self, notes: list[str]) -> None:
        used = self._used(list(self._contents.get("figures", ())))
        for key, table in self._old_tables.items():
            if unused := [name for name in table if name not in used.get(key, ())]:
                notes.append(f"These {plain(key)} of the scenario's own do not apply: {', '.join(unused)}.")

    def _worth_shelving(self, figures: list[Entry]) -> Tables:
        """The old tables, without the rows that were only written for figures whose old form is not shelved."""
        derived = self._used(self._derived)
        rest = {
            key: {name: row for name, row in table.items() if name not in derived.get(key, ())}
            for key, table in self._old_tables.items()
        }
        shelved = [shelves[self._old] for shelves in map(shelves_of, figures) if self._old in shelves]
        return with_keys({}, **merged(rest, self._used(shelved)))
