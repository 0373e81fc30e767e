"""Reads the rows of the weapon, spell and body tables."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import pairwise
from typing import Any, get_args

from game.engine.dice import Dice, as_dice
from game.rules.ranks.model.edition import Edition
from game.rules.ranks.model.gear import SHORTEST, TRAITS, Aspect, Band, Kind, Weapon
from game.rules.ranks.model.profile import Part, PartKind
from game.rules.ranks.model.spells import Effect, Spell
from game.schema.reading import Table, as_text, as_whole, known, plain, quoted

KINDS: tuple[Kind, ...] = get_args(Kind)
ASPECTS: tuple[Aspect, ...] = get_args(Aspect)
EFFECTS: tuple[Effect, ...] = get_args(Effect)
SHOT: tuple[Kind, ...] = ("bow", "thrown", "firearm")
LONGEST_RANGE = 2000
MOST_POINTS = 20


def as_enc(value: Any) -> float:
    if isinstance(value, str) and re.fullmatch(r"[0-9]{0,9}\.?[0-9]{1,9}", value.strip()):
        value = float(value)
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= 1000:
        raise ValueError(f"{quoted(value)} should be a number from 0 to 1000")
    return value


def read_weapon(edition: Edition, name: str, entry: Table) -> Weapon:
    kind: Kind = entry.one_of("kind", KINDS, "melee")
    aspects: list[Any] = entry.each("aspects", lambda value: known(value, ASPECTS, "aspect"))
    weapon = Weapon(
        name,
        kind,
        entry.read("damage", as_dice, Dice(), needed=True),
        tuple(dict.fromkeys(aspects)) or (("thrust",) if kind in SHOT else ("blunt",)),
        rank=entry.whole("rank", 3, 0, SHORTEST),
        hands=entry.whole("hands", 1, 1, 2),
        either_grip=entry.flag("either_grip"),
        armour=entry.whole("ap", 0 if kind == "natural" else 8, 0 if kind == "natural" else 1, 100),
        enc=entry.read("enc", as_enc, 0.0 if kind == "natural" else 1.0),
        traits=frozenset(entry.each("traits", lambda value: known(value, TRAITS, "trait"))),
        impale=entry.read("impale", as_dice, None),
        flexible=entry.whole("flexible", 0, 0, 100),
        covers=entry.whole("covers", 0, 0, 6),
        bands=_bands(edition, kind, entry),
        once_a_round=entry.flag("once_a_round"),
        load=entry.whole("load", int(kind == "firearm"), int(kind == "firearm"), 1000),
        reload_rounds=entry.whole("reload_rounds", 1, 1, 20),
        reload_shots=entry.whole("reload_shots", 0, 0, 1000),
        fails_on=entry.whole("fails_on", 101, 2, 100),
        art=entry.art(),
    )
    if weapon.load and kind not in ("bow", "firearm") and "kind" not in entry.faulty:
        entry.fault("load", 'only a "bow" or a "firearm" is loaded')
    entry.finish()
    return weapon


def _bands(edition: Edition, kind: Kind, entry: Table) -> tuple[Band, ...]:
    near = entry.read("range", _as_range, 0, needed=kind in SHOT)
    far, further = entry.read("max_range", _as_range, 0), entry.each("further", _as_band)
    if kind not in SHOT:
        if (near or far or further) and "kind" not in entry.faulty:
            entry.fault("kind", 'only a "bow", a "thrown" weapon or a "firearm" has a range')
        return ()
    if further or far:
        bands = (Band(near), *further, *[Band(far, 2)] * (far not in (0, near)))
        if any(one.metres >= after.metres for one, after in pairwise(bands)):
            entry.fault("max_range" if far else "further", "each range must be longer than the one before")
        return bands
    if kind == "firearm":
        return Band(near), Band(2 * near, 2), Band(4 * near, 5)
    return (Band(near), Band(3 * near // 2, 2), Band(2 * near, 4)) if edition.has_old_results else (Band(near),)


def _as_range(value: Any) -> int:
    return as_whole(value, 2, LONGEST_RANGE)


def _as_band(value: Any) -> Band:
    if not isinstance(value, list) or len(value) != 2:
        raise ValueError(f'{quoted(value)} should be written as [metres, "damage"]')
    return Band(_as_range(value[0]), damage=as_dice(value[1]))


def variants(weapons: Mapping[str, Weapon]) -> Iterator[tuple[str, Weapon]]:
    """Each weapon that can take barbs or serrations, with them. It keeps its plain `name`, and so its skill."""
    for name, one in weapons.items():
        if one.traits & {"barbed", "serrated", "whip"}:
            continue
        if one.kind in ("melee", "thrown") and "thrust" in one.aspects:
            yield f"barbed {name}", replace(one, enc=one.enc + 0.5, traits=one.traits | {"barbed"})
        if one.kind == "melee" and "cut" in one.aspects and one.armour > 2:
            yield f"serrated {name}", replace(one, armour=one.armour - 2, traits=one.traits | {"serrated"})


def read_spell(name: str, entry: Table) -> Spell:
    effect: Any = entry.read("effect", lambda value: known(value, EFFECTS, "effect"), "armour", needed=True)
    spell = Spell(
        name,
        effect,
        points=entry.whole("points", 0, 0, MOST_POINTS),
        metres=entry.whole("range", 50, 0, LONGEST_RANGE),
        skill=entry.whole("skill", 0, 0, 100),
        damage=entry.whole("damage", 0, 0, 100),
        armour=entry.whole("armour", 0, 0, 100),
        dice=entry.read("dice", as_dice, Dice(), needed=effect in ("fire", "harm")),
        is_maintained=entry.flag("maintained"),
        stops_criticals=entry.flag("stops_criticals"),
        text=entry.text("about"),
    )
    entry.finish()
    return spell


def as_body(value: Any) -> tuple[Part, ...]:
    """A row without a roll for missiles uses its melee one."""
    if not isinstance(value, list) or not value or not all(isinstance(r, list) and len(r) in (3, 4) for r in value):
        raise ValueError(f"{quoted(value)} should be a list of [name, kind, highest melee roll, highest missile roll]")
    parts = tuple(_as_part(*row) for row in value)
    for rolls in ([part.melee for part in parts], [part.missile for part in parts]):
        if rolls[-1] != 20 or any(one >= after for one, after in pairwise(rolls)):
            raise ValueError("the highest rolls must rise, and end at 20")
    if len({part.name for part in parts if part.name}) < len(parts) or not any(part.is_vital for part in parts):
        raise ValueError("each location needs a name of its own, and one must be a head, chest or abdomen")
    return parts


def _as_part(name: Any, kind: Any, *rolls: Any) -> Part:
    its_kind: Any = known(kind, get_args(PartKind), "kind of location")
    return Part(plain(as_text(name)), its_kind, as_whole(rolls[0], 1, 20), as_whole(rolls[-1], 1, 20))
