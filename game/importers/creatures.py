"""Reads the Mythras Encounter Generator's JSON: a list of creatures, or a party."""

import math
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from typing import Any, NamedTuple

from game.disk.documents import from_json
from game.disk.errors import FileError
from game.disk.read_write import read_text
from game.engine.dice import Dice, as_dice
from game.engine.ruleset import Ruleset
from game.engine.stat_block import Attack, Location, StatBlock
from game.files.library import Entry, Tables, alone, used_by
from game.importers import creature_text as printed
from game.importers.values import respelt
from game.scenario.reader import DEFAULT_RULES
from game.scenario.roster import LONGEST_NAME, MOST_FIGURES
from game.scenario.rulesets import load_ruleset
from game.schema.reading import as_flag, one_line, plain, printable, quoted

_SPELL_LISTS = ("folk_spells", "theism_spells", "sorcery_spells", "mysticism_spells")
_GLANCE = 1_000_000  # characters
_FENCED = re.compile(r"```\w{0,20}\s*+([\[{].*?)(?:(?<=[\]}])\s*+```|\Z)", re.DOTALL)
_LONGEST = 20_000  # characters of any one text
_USES = {"1h melee": "one hand", "2h melee": "two hands", "ranged": "missile", "shield": "shield"}
_KEYS = (
    "name", "stats", "skills", "hit_locations", "combat_styles", "attributes", "natural_armor", "notes", "features",
    "cults", "cult_rank", "spirits", *_SPELL_LISTS,
)  # fmt: skip
_ATTRIBUTES = ("action_points", "strike_rank", "damage_modifier", "magic_points", "movement")
_WEAPON_KEYS = ("name", "damage", "type", "size", "reach", "range", "ap", "hp", "effects", "add_damage_modifier")


class Creatures(NamedTuple):
    figures: list[Entry]  # without side or square
    tables: Tables  # the top-level ones that they need
    notes: list[str]  # what was approximated or left out


def is_creature_json(text: str) -> bool:
    """By its keys alone, so that a file that is cut short is still known for what it is."""
    return any(part.lstrip()[:1] in ("[", "{") and _has_creature_keys(part) for part in _json_parts(text[:_GLANCE]))


def _has_creature_keys(text: str) -> bool:
    return all(
        re.search(rf'"\s*(?:{keys})\s*"\s*:\s*\[', text, re.IGNORECASE)
        for keys in ("stats", "skills|hit_locations|combat_styles")
    )


def _json_parts(text: str) -> Iterator[str]:
    """The JSON in text that may come from a chat or a web page: each Markdown code block of creatures, or else all.

    A block keeps its line numbers, for messages.
    """
    text = text.lstrip("\ufeff").replace("\N{NO-BREAK SPACE}", " ")
    if '"' not in text:
        text = re.sub("[\u201c\u201d]", '"', text)
    blocks = [block for block in _FENCED.finditer(text) if _has_creature_keys(block[1])]
    if not blocks:
        yield text
    for block in blocks:
        yield "\n" * text.count("\n", 0, block.start(1)) + block[1]


def creature_text(path: Path) -> str | None:
    """The file's text, if it can be read and holds creatures."""
    try:
        text = read_text(path)
    except FileError:
        return None
    return text if is_creature_json(text) else None


def read_creatures(text: str, rules: Ruleset | None = None, beside: Mapping[str, Any] | None = None) -> Creatures:
    """Nothing in the tables takes a name that means something else in `beside`."""
    rules = rules or load_ruleset(DEFAULT_RULES)
    tables: Tables = {key: deepcopy(table) for key, table in (beside or {}).items() if isinstance(table, dict)}
    entries: list[Entry] = []
    whose: dict[str, list[str]] = {}  # by note
    names: set[str] = set()
    faults: list[str] = []
    told: list[str] = []
    creatures = _creatures(text, told)
    for number, creature in enumerate(creatures, 1):
        given = _line(creature.get("name"))
        name = _unique(given or f"Creature {number}", names)
        notes = [] if name.startswith(given) else [f"its name is shortened from {quoted(given)}."]
        try:
            if block := _block(name, creature, notes):
                entries.append(entry := rules.setup.import_creature(block, tables, notes))
                alone(rules, entry, used_by(rules, [entry], tables), Path("creatures"))
        except ValueError as error:
            faults.append(f"creature {quoted(name)}: {error}")
        except FileError as error:
            faults += (fault.removeprefix("creatures: ") for fault in error.every_fault)
        for note in dict.fromkeys(notes):
            whose.setdefault(note, []).append(name)
    if faults:
        raise FileError(faults)
    for note, who in whose.items():
        told.append(f"{f'All {len(who)} creatures' if len(who) == len(creatures) > 2 else ', '.join(who)}: {note}")
    if not entries:
        raise FileError(["there is no creature here that can stand on a map", *told])
    return Creatures(entries, used_by(rules, entries, tables), told)


def _creatures(text: str, notes: list[str]) -> list[dict[str, Any]]:
    creatures: list[dict[str, Any]] = []
    for part in _json_parts(text):
        creatures += _creatures_in(part, MOST_FIGURES - len(creatures), notes)
    return creatures


def _creatures_in(text: str, most: int, notes: list[str]) -> list[dict[str, Any]]:
    try:
        found = from_json(text)
    except ValueError as error:
        raise FileError([str(error)]) from None
    if isinstance(found, dict) and "enemies" in (party := respelt(found)):
        _note_unread(party, ("enemies",), "The party's", notes)
        found = party["enemies"]
    found = [found] if isinstance(found, dict) else found
    if isinstance(found, list) and len(found) > most:
        raise FileError([f"there are more than the limit of {MOST_FIGURES:,} figures"])
    if not isinstance(found, list) or not all(isinstance(one, dict) and "stats" in respelt(one) for one in found):
        raise FileError(['these are not creatures from the Mythras Encounter Generator: each needs its "stats"'])
    return list(map(respelt, found))


def _block(name: str, creature: dict[str, Any], notes: list[str]) -> StatBlock | None:
    stats = {key.upper(): score for key, score in _scores(creature, "stats", notes).items()}
    locations = _locations(_tables(creature, "hit_locations"), notes)
    if not locations and not {"STR", "DEX"} & stats.keys():
        notes[:] = ["left out, since a spirit has no body to fight."]
        return None
    attributes = creature.get("attributes") or {}
    if not isinstance(attributes, dict):
        raise ValueError('"attributes" should be a table of keys and values')
    attributes = respelt(attributes)
    _note_unread(creature, _KEYS, "its", notes)
    _note_unread(attributes, _ATTRIBUTES, "its", notes)
    if creature.get("spirits"):
        notes.append("its spirits are left out.")
    speeds = printed.speeds(_line(attributes.get("movement")), "its movement", notes)
    strike_rank = re.sub(r"\s*\([\d\s+-]*\)$", "", _line(attributes.get("strike_rank")))  # "10(13-3)" shows its sum
    return StatBlock(
        name=name,
        about=_about(creature, notes),
        stats=stats,
        skills=_scores(creature, "skills", notes),
        locations=locations,
        is_armour_natural=_flag(creature, "natural_armor", "its", notes, usual=False),
        attacks=tuple(attack for style in _tables(creature, "combat_styles") for attack in _attacks(style, notes)),
        spells=tuple(spell for key in _SPELL_LISTS for spell in _words(creature, key)),
        actions=_number(attributes.get("action_points"), "its action_points", notes),
        strike_rank=_number(strike_rank, "its strike_rank", notes),
        damage_modifier=printed.modifier(_line(attributes.get("damage_modifier")), "its damage_modifier", notes),
        magic_points=_number(attributes.get("magic_points"), "its magic_points", notes),
        metres=speeds.walk,
        flying_metres=speeds.fly,
        swimming_metres=speeds.swim,
    )


def _about(creature: dict[str, Any], notes: list[str]) -> str:
    about = [*_words(creature, "notes"), *_words(creature, "features")]
    if about:
        notes.append('its notes and features are kept under "about", but no rule in them is enforced.')
    if len(str(creature.get("notes"))) > _LONGEST:
        notes.append(f"its notes are cut to {_LONGEST:,} characters.")
    if cults := _words(creature, "cults"):
        about.append(f"Cults: {'; '.join(cults)}.")
    if (rank := _line(creature.get("cult_rank"))) not in ("", "None"):
        about.append(f"Cult rank: {rank}.")
    return " ".join(about)


def _locations(rows: Sequence[dict[str, Any]], notes: list[str]) -> tuple[Location, ...]:
    """In the order of their rolls."""
    locations, next_roll = [], 1
    for lowest, one in sorted((_location(row, notes) for row in rows), key=lambda pair: pair[1].highest):
        if lowest != next_roll <= one.highest:
            notes.append(f"the range of its {one.name} is made {next_roll}-{one.highest}, to leave no gap or overlap.")
        locations.append(one)
        next_roll = one.highest + 1
    return tuple(locations)


def _location(row: dict[str, Any], notes: list[str]) -> tuple[int, Location]:
    """With the lowest roll that strikes it."""
    name, rolls = _line(row.get("name")), re.findall(r"\d{1,9}", _line(row.get("range")))
    hit_points = _number(row.get("hp"), f"the hp of its {name}", notes)
    if not name or not rolls or hit_points is None:
        raise ValueError(f'the hit location {quoted(name)} needs a "name", a "range" and "hp"')
    armour = _number(row.get("ap"), f"the ap of its {name}", notes) or 0
    return int(rolls[0]), Location(name, int(rolls[-1]), hit_points, armour)


def _attacks(style: dict[str, Any], notes: list[str]) -> list[Attack]:
    what, weapons = f"its combat style {_line(style.get('name'))}".strip(), _tables(style, "weapons")
    skill = _number(style.get("value"), f"the value of {what}", notes)
    if not weapons:
        notes.append(f"{what} has no weapons, so it is left out.")
    elif skill is None:
        notes.append(f"{what} has no value, so its weapons have no skill of their own.")
    return [attack for weapon in weapons if (attack := _attack(weapon, skill, notes))]


def _attack(weapon: dict[str, Any], skill: int | None, notes: list[str]) -> Attack | None:
    name = _line(weapon.get("name"))[:LONGEST_NAME] or "weapon"
    whose, kind = f"{name}'s", _line(weapon.get("type"))
    _note_unread(weapon, _WEAPON_KEYS, whose, notes)
    metres, longest_metres = printed.ranges(_line(weapon.get("range")), f"{whose} range", notes)
    if not (use := _USES.get(plain(kind))):
        use = "missile" if metres else "one hand"
        notes.append(
            f"{whose} type, {quoted(kind)}, is unknown, so it is a {'missile' if metres else '1h-melee'} weapon."
        )
    has_grips = use in ("one hand", "two hands")
    damage, two_handed = printed.damages(_line(weapon.get("damage")), f"{whose} damage", notes, has_grips=has_grips)
    if not damage:
        notes[-1] += f" The {'shield does no damage' if use == 'shield' else 'weapon is left out'}."
        if use != "shield":
            return None
    elif not _line(weapon.get("damage")):
        notes.append(f"{whose} damage is not given, so it is 0.")
    return Attack(
        name=name,
        skill=skill,
        damage=damage or Dice(),
        two_handed_damage=two_handed,
        use="one hand" if two_handed else use,
        size=printed.size(_line(weapon.get("size")), f"{whose} size", notes),
        reach=printed.reach(_line(weapon.get("reach")), f"{whose} reach", notes),
        metres=metres,
        longest_metres=longest_metres,
        armour=_number(weapon.get("ap"), f"{whose} ap", notes),
        hit_points=_number(weapon.get("hp"), f"{whose} hp", notes),
        effects=tuple(
            word for part in re.split("[,;]", ",".join(_words(weapon, "effects"))) if (word := part.strip(" -"))
        ),
        adds_modifier=_flag(weapon, "add_damage_modifier", whose, notes, usual=True),
    )


def _note_unread(table: dict[str, Any], read: Collection[str], whose: str, notes: list[str]) -> None:
    if unread := [_line(key) for key, value in table.items() if value and key not in read]:
        notes.append(f"{whose} {', '.join(unread)} {'are' if len(unread) > 1 else 'is'} left out.")


def _scores(creature: dict[str, Any], key: str, notes: list[str]) -> dict[str, int]:
    scores: dict[str, int] = {}
    for written, value in (pair for row in _rows(creature, key) for pair in row.items()):
        name = _line(written)
        if (score := _number(value, f"its {name}", notes)) is None:
            continue
        if scores.setdefault(name, score) != score:
            scores[name] = max(score, scores[name])
            notes.append(f"its {name} is given twice, and the higher is kept.")
    return scores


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
    return " ".join(printable(one_line(text[:_LONGEST])).split())


def _number(value: Any, what: str, notes: list[str]) -> int | None:
    """A blank is None. Dice give their average, and other text gives the number that it starts with."""
    text = _line(value).replace("\N{MINUS SIGN}", "-")
    if not text.strip("-") and not isinstance(value, list | dict):
        return None
    if whole := re.fullmatch(r"([+-]?\d{1,9})(?:\.0+)?\s*%?", text):
        return int(whole[1])
    found = re.match(r"[+-]?\d{1,9}(?:\.\d{1,9})?(?!\d)", text)
    number = float(found[0]) if found else None
    with suppress(ValueError):
        number = as_dice(text).average
    if number is None:
        notes.append(f"{what}, {quoted(text or _line(str(value)))}, is not a number, so it is left out.")
        return None
    notes.append(f"{what}, {quoted(text)}, is read as {math.floor(number + 0.5)}.")
    return math.floor(number + 0.5)


def _flag(table: dict[str, Any], key: str, whose: str, notes: list[str], *, usual: bool) -> bool:
    value = table.get(key)
    try:
        return usual if value is None else as_flag(bool(value) if value in (0, 1) else value)
    except ValueError:
        notes.append(f"{whose} {key}, {quoted(_line(str(value)))}, is read as {quoted(usual)}.")
        return usual


def _unique(name: str, taken: set[str]) -> str:
    stem = name = name[: LONGEST_NAME - 5].strip()
    number = 1
    while plain(name) in taken:
        number += 1
        name = f"{stem} {number}"
    taken.add(plain(name))
    return name
