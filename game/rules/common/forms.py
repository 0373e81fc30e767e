"""Entries spelt as the designer's forms spell them."""

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from copy import deepcopy
from typing import Any

from game.engine.design import Field, Section
from game.engine.skill_names import our_skill
from game.schema.keys import Key
from game.schema.reading import as_flag, as_whole, plain


def option_field(usual: object, key: str, label: str, hint: str, choices: tuple[str, ...] = ()) -> Key:
    """A key of [options]. `usual` holds the defaults, as attributes."""
    return Key(key, label, "choice" if choices else "flag", getattr(usual, key), hint, choices)


def as_form_has_it(entry: Mapping[str, Any], sections: Iterable[Section]) -> dict[str, Any]:
    fields = [field for section in sections for field in section.fields]
    tidy = respelt(deepcopy(dict(entry)), (field.within or field.key for field in fields))
    if isinstance(skills := tidy.get("skills"), dict):
        tidy["skills"] = _with_our_names(skills, [field.key for field in fields if field.within == "skills"])
    for field in fields:
        table = tidy.get(field.within) if field.within else tidy
        if field.within and isinstance(table, dict):
            table = tidy[field.within] = respelt(table, [field.key])
        if isinstance(table, dict) and field.key in table:
            table[field.key] = _as_field_has_it(table[field.key], field)
    return tidy


def _with_our_names(skills: Mapping[str, Any], ours: list[str]) -> dict[str, Any]:
    """A skill that is given under two names keeps both, for the designer to point out."""
    names = {key: our_skill(key, ours) or key for key in skills}
    uses = Counter(names.values())
    return {names[key] if uses[names[key]] == 1 else key: score for key, score in skills.items()}


def _as_field_has_it(value: Any, field: Field) -> Any:
    spelling = {plain(choice): choice for choice in field.choices}
    with suppress(ValueError):  # a faulty value stays, for the designer to point out
        if field.kind in ("several", "list"):
            return [spelling.get(plain(str(one)), str(one)) for one in (value if isinstance(value, list) else [value])]
        if field.kind == "number" or (field.kind == "choice" and str(value).isdigit()):
            return as_whole(value, -100_000, 100_000)
        if field.kind == "flag":
            return as_flag(value)
    return spelling.get(plain(value), value) if isinstance(value, str) else value


def respelt(table: Mapping[str, Any], keys: Iterable[str]) -> dict[str, Any]:
    spelling = {plain(key): key for key in keys}
    return {spelling.get(plain(key), key): value for key, value in table.items()}
