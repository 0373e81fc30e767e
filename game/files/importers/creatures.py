"""Reads the Mythras Encounter Generator's JSON: a list of creatures, or a party."""

import re
from collections.abc import Mapping
from copy import deepcopy
from pathlib import Path
from typing import Any, NamedTuple

from game.engine.reading import plain, printable, quoted
from game.engine.ruleset import Ruleset
from game.engine.stat_block import Attack, Location, StatBlock
from game.files.disk import read_text
from game.files.documents import from_json
from game.files.errors import FileError
from game.files.importers.values import respelt
from game.files.library import Entry, Tables, alone, used_by
from game.files.roster import LONGEST_NAME, MOST_FIGURES
from game.files.rulesets import load_ruleset
from game.files.scenarios import DEFAULT_RULES

_SPELL_LISTS = ("folk_spells", "theism_spells", "sorcery_spells", "mysticism_spells")
_GLANCE = 1_000_000  # characters
_LONGEST = 20_000  # characters of any one text
_USES = {"2h-melee": "two hands", "ranged": "missile", "shield": "shield"}


class Creatures(NamedTuple):
    figures: list[Entry]  # without side or square
    tables: Tables  # the top-level ones that they need
    notes: list[str]  # what was approximated or left out


def is_creature_json(text: str) -> bool:
    """By its keys alone, so that a file that is cut short is still known for what it is."""
    start = text[:_GLANCE]
    return start.lstrip("\ufeff \t\r\n")[:1] in ("[", "{") and all(
        re.search(rf'"\s*(?:{keys})\s*"\s*:\s*\[', start, re.IGNORECASE)
        for keys in ("stats", "skills|hit_locations|combat_styles")
    )


def creature_text(path: Path) -> str | None:
    """The file's text, if it can be read and holds creatures."""
    try:
        text = read_text(path)
    except FileError:
        return None
    return text if is_creature_json(text) else None


def read_creatures(text: str, rules: Ruleset[Any] | None = None, beside: Mapping[str, Any] | None = None) -> Creatures:
    """Nothing in the tables takes a name that means something else in `beside`."""
    rules = rules or load_ruleset(DEFAULT_RULES)
    tables: Tables = {key: deepcopy(table) for key, table in (beside or {}).items() if isinstance(table, dict)}
    entries: list[Entry] = []
    whose: dict[str, list[str]] = {}  # by note
    names: set[str] = set()
    faults: list[str] = []
    for number, creature in enumerate(_creatures(text), 1):
        name = _unique(_line(creature.get("name")) or f"Creature {number}", names)
        notes: list[str] = []
        try:
            if block := _block(name, creature, notes):
                entries.append(entry := rules.adopt(block, tables, notes))
                alone(rules, entry, used_by(rules, [entry], tables), Path("creatures"))
        except ValueError as error:
            faults.append(f"creature {quoted(name)}: {error}")
        except FileError as error:
            faults += (fault.removeprefix("creatures: ") for fault in error.every_fault)
        for note in dict.fromkeys(notes):
            whose.setdefault(note, []).append(name)
    if faults:
        raise FileError(faults)
    told = [f"{who[0]}{f' and {len(who) - 1} more' * (len(who) > 1)}: {note}" for note, who in whose.items()]
    if not entries:
        raise FileError(["there is no creature here that can stand on a map", *told])
    return Creatures(entries, used_by(rules, entries, tables), told)


def _creatures(text: str) -> list[dict[str, Any]]:
    try:
        found = from_json(text.lstrip("\ufeff"))
    except ValueError as error:
        raise FileError([str(error)]) from None
    found = respelt(found).get("enemies", [found]) if isinstance(found, dict) else found
    if isinstance(found, list) and len(found) > MOST_FIGURES:
        raise FileError([f"there are more than the limit of {MOST_FIGURES:,} figures"])
    if not isinstance(found, list) or not all(isinstance(one, dict) and "stats" in respelt(one) for one in found):
        raise FileError(['these are not creatures from the Mythras Encounter Generator: each needs its "stats"'])
    return list(map(respelt, found))


def _block(name: str, creature: dict[str, Any], notes: list[str]) -> StatBlock | None:
    stats = {key.upper(): score for key, score in _scores(creature, "stats").items()}
    locations = sorted(map(_location, _tables(creature, "hit_locations")), key=lambda one: one.highest)
    if not locations and not {"STR", "DEX"} & stats.keys():
        notes.append("left out, since a spirit has no body to fight.")
        return None
    attributes = creature.get("attributes") or {}
    if not isinstance(attributes, dict):
        raise ValueError('"attributes" should be a table of keys and values')
    attributes = respelt(attributes)
    if creature.get("spirits"):
        notes.append("its spirits are left out.")
    about = [_line(creature.get("notes")), *_words(creature, "features")]
    if any(about):
        notes.append('its notes and features are kept under "about", but no rule in them is enforced.')
    movement = _line(attributes.get("movement"))
    flight = re.search(r"(\d+)\s*m?\s*\(?\s*fl[yi]|fl[yi]\w*\W*(\d+)", movement, re.IGNORECASE)
    return StatBlock(
        name=name,
        about=" ".join(filter(None, about)),
        stats=stats,
        skills=_scores(creature, "skills"),
        locations=tuple(locations),
        is_armour_natural=creature.get("natural_armor") is True,
        attacks=tuple(
            _attack(weapon, _number(style.get("value")))
            for style in _tables(creature, "combat_styles")
            for weapon in _tables(style, "weapons")
        ),
        spells=tuple(spell for key in _SPELL_LISTS for spell in _words(creature, key)),
        actions=_number(attributes.get("action_points")),
        strike_rank=_number(attributes.get("strike_rank")),
        damage_modifier=_line(attributes.get("damage_modifier")),
        magic_points=_number(attributes.get("magic_points")),
        metres=_number(movement),
        flying_metres=_number(flight[1] or flight[2]) if flight else None,
    )


def _location(row: dict[str, Any]) -> Location:
    name, rolls = _line(row.get("name")), re.findall(r"\d{1,9}", _line(row.get("range")))
    hit_points = _number(row.get("hp"))
    if not name or not rolls or hit_points is None:
        raise ValueError(f'the hit location {quoted(name)} needs a "name", a "range" and "hp"')
    return Location(name, int(rolls[-1]), hit_points, _number(row.get("ap")) or 0)


def _attack(weapon: dict[str, Any], skill: int | None) -> Attack:
    bands = [int(band) for band in re.findall(r"\d{1,9}", _line(weapon.get("range")))]  # close, effective, long
    return Attack(
        name=_line(weapon.get("name"))[:LONGEST_NAME] or "weapon",
        skill=skill,
        damage=_line(weapon.get("damage")),
        use=_USES.get(_line(weapon.get("type")).lower(), "one hand"),
        size=_line(weapon.get("size")).upper(),
        reach=_line(weapon.get("reach")).upper(),
        metres=bands[(len(bands) - 1) // 2] if bands else None,
        armour=_number(weapon.get("ap")) or 0,
        hit_points=_number(weapon.get("hp")) or 0,
        effects=tuple(word for part in _line(weapon.get("effects")).split(",") if (word := part.strip(" -"))),
        adds_modifier=weapon.get("add_damage_modifier") is not False,
    )


def _scores(creature: dict[str, Any], key: str) -> dict[str, int]:
    pairs = ((_line(name), _number(score)) for row in _rows(creature, key) for name, score in row.items())
    return {name: score for name, score in pairs if score is not None}


def _tables(table: dict[str, Any], key: str) -> list[dict[str, Any]]:
    return list(map(respelt, _rows(table, key)))


def _rows(table: dict[str, Any], key: str) -> list[dict[str, Any]]:
    rows = table.get(key) or []
    if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
        raise ValueError(f'"{key}" should be a list of tables')
    return rows


def _words(table: dict[str, Any], key: str) -> list[str]:
    words = table.get(key)
    return [line for word in (words if isinstance(words, list) else [words]) if (line := _line(word))]


def _line(value: Any) -> str:
    text = str(value) if isinstance(value, str | int | float) else ""
    return printable(" ".join("".join(letter if letter.isprintable() else " " for letter in text[:_LONGEST]).split()))


def _number(value: Any) -> int | None:
    """The first in the text, as in "10(13-3)" or "4m"."""
    found = re.search(r"-?\d{1,9}", _line(value))
    return int(found[0]) if found else None


def _unique(name: str, taken: set[str]) -> str:
    stem = name = name[: LONGEST_NAME - 5].strip()
    number = 1
    while plain(name) in taken:
        number += 1
        name = f"{stem} {number}"
    taken.add(plain(name))
    return name
