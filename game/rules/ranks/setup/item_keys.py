"""The keys of a row of [weapons], [spells] or [bodies]. Those of [materials] are in armour.py.

A figure's own `weapons` and `spells` are in common/figure_keys.py, and keys.py says where its other keys are.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any, get_args

from game.engine.dice import Dice, as_dice
from game.engine.ruleset import Entry, Tables
from game.rules.d100.armoury import Armoury, check_body
from game.rules.ranks.model.edition import Edition
from game.rules.ranks.model.gear import SHORTEST, Aspect, Kind, RangeBand, Weapon
from game.rules.ranks.model.profile import HitLocation, PartKind
from game.rules.ranks.model.spells import Effect, Spell
from game.rules.ranks.setup.armour import Material, as_enc, read_material
from game.schema.forms import ItemKind, Section, read_sections, summary_line
from game.schema.keys import Key, choice, flag, number, read_keys, several, text
from game.schema.reading import Table, as_text, as_whole, known, plain, quoted

_MISSILES: tuple[Kind, ...] = ("bow", "thrown", "firearm")
_KINDS = {"melee": "held", "shield": "covers", "natural": "claw, bite", "bow": "or sling"}
_KIND = choice("kind", "Kind", get_args(Kind), glosses=_KINDS)
AP = number("ap", "Armour points", 8, 1, 100, "For a shield, what it stops.", attribute="armour")
RANGE = number("range", "Range, in metres", None, 2, 2000, "At full skill.")
_MAX_RANGE = RANGE.but(name="max_range", label="Longest range", hint="At half skill, in place of the usual ranges.")
_ENC = text("enc", "ENC", 1.0, "Its weight, such as 1.5.", convert=as_enc)
_LOAD = number("load", "Shots when loaded", 0, 0, 1000, "Leave it at 0 for a bow, whose arrows are drawn.")
_BLOW = (
    text("damage", "Damage", None, "Dice, such as 1D8+1.", convert=as_dice, is_needed=True),
    number("rank", "Strike rank", 3, 0, SHORTEST, "The longer the weapon, the lower."),
    number("hands", "Hands", 1, 1, 2),
    Key("art", "Picture", "item art", ""),
)
_EXTRAS = (
    text("impale", "Impales for", None, "Dice, if not the usual ones.", convert=as_dice),
    number("flexible", "Flexible, %", 0, 0, 100, "It comes off a parry against it, and goes on its fumbles."),
    number("covers", "Shield covers", 0, 0, 6, "The locations that a shield covers, besides the arm."),
)
_WOUNDING = (
    several("aspects", "aspect", get_args(Aspect)),
    flag("either_grip", "Either grip", "It takes the other hand too, if that is free."),
)
_SHOOTING = (
    number("reload_rounds", "Rounds to reload", 1, 1, 20),
    number("reload_shots", "Shots to a reload", 0, 0, 1000, "With 0, it is filled."),
    number("fails_on", "Fails on", None, 2, 100, "The least roll on which it jams or is a dud."),
    flag("once_a_round", "Once a round", "However many ranks are left."),
)
_ANY_EDITION = {
    "no special": "It never bashes, chops or impales.",
    "martial": "It has a special effect only with the Martial Arts skill.",
    "no parry": "It cannot parry.",
    "long": "It reaches a square further, or two on 1 m squares.",
    "shot": "Stones or pellets: nothing is left in the wound.",
}
_SWORDPLAY = {
    "sets": "It can be set against a charge.",
    "pike": "When set, it strikes before anything else in a charge.",
    "lance": "It strikes first in a charge, but for a pike.",
    "polearm": "Its parry harms a weapon only on a critical.",
    "whip": "A parry that beats it may pull it from the hand.",
    "swordbreaker": "A special parry may snap the attacker's weapon.",
    "barbed": "It is twice as hard to pull out of a wound.",
    "serrated": "Its cuts do 1 more damage, 2 on a special and 3 on a critical.",
}
_GUNPLAY = {
    "bursts": "It can fire bursts.",
    "jams": "When it fails it jams. Otherwise the round is only a dud.",
    "bolt": "Working its bolt takes 3 ranks after each shot.",
    "bipod": "It can be braced anywhere.",
}
_TRAITS = several("traits", "trait", _ANY_EDITION | _SWORDPLAY | _GUNPLAY)

_EFFECTS = {
    "edge": "on a blade or point", "weight": "on a blunt weapon", "dart": "on the next missile",
    "fire": "new weapon dice", "harm": "past armour", "fend": "armour stops criticals",
}  # fmt: skip
POINTS = number("points", "Points", 0, 0, 20, "Its cost. With 0 the caster chooses, up to what it knows.")
_CASTING = (
    choice("effect", "Effect", get_args(Effect), default="armour", glosses=_EFFECTS, is_needed=True),
    POINTS,
    number("range", "Range, in metres", 50, 0, RANGE.high, "With 0, it is cast by touch.", attribute="metres"),
    text("dice", "Dice", None, "For harm or fire, such as 1D3.", convert=as_dice),
)
_EACH_POINT = (
    number("skill", "Skill, %", 0, 0, 100, "Added by edge, weight and dart. Shimmer takes it from attackers."),
    number("damage", "Damage", 0, 0, 100, "Added by edge, weight and dart."),
    number("armour", "Armour", 0, 0, 100),
)
_LIMITS = (
    flag("maintained", "Maintained", "It lasts only while its caster is conscious.", attribute="is_maintained"),
    flag("stops_criticals", "Stops criticals", "Its armour counts against a critical hit too."),
    flag("rune", "Rune magic", "It takes one rank and no magic points, and works once.", attribute="is_rune"),
)
_SPELL = (
    Section("", [text("about", "What the player is told", attribute="text")]),
    Section("Casting", _CASTING, 4),
    Section("For each point", _EACH_POINT, 4),
    Section("", _LIMITS, 4),
)


class RankArmoury(Armoury[Weapon, Spell, Material]):
    """The tables of one edition. Its `weapons` lack the barbed and serrated ones, which `with_variants` adds."""

    def __init__(self, edition: Edition, tables: Tables) -> None:
        super().__init__(tables, partial(_read_weapon, edition), _read_spell, read_material, _as_body)
        self.edition = edition


def item_kinds(armoury: RankArmoury) -> dict[str, ItemKind]:
    """Return the kinds of item that a GM may make, by table."""
    edition, rows = armoury.edition, armoury.tables["weapons"]
    weapons = {
        name: rows.get(name) or rows[one.name] | {"enc": one.enc, "ap": one.armour, "traits": sorted(one.traits)}
        for name, one in with_variants(armoury.weapons).items()
    }
    blank = {"damage": "1D6", "aspects": ["cut"], "art": "sword"}
    return {
        "weapons": ItemKind("weapon", _weapon_form(edition), blank, weapons, partial(_weapon_summary, edition)),
        "spells": ItemKind("spell", _SPELL, {"effect": "armour"}, armoury.tables["spells"], _spell_summary),
    }


def _weapon_form(edition: Edition) -> list[Section]:
    """Return the sections of the form for a weapon, with the traits that this edition uses."""
    strength = AP.but(label="Hit points") if edition.has_old_results else AP
    traits = tuple(_ANY_EDITION | (_GUNPLAY if edition.has_gunplay else _SWORDPLAY))
    return [
        Section("The weapon", (_KIND, *_BLOW, strength, _ENC.but(default=1), *_EXTRAS), 5),
        Section("How it wounds", _WOUNDING, 2),
        Section("As a missile", (RANGE, _MAX_RANGE, _LOAD.but(default=None), *_SHOOTING), 4),
        Section("Qualities", [_TRAITS.but(choices=traits)]),
    ]


def _read_weapon(edition: Edition, name: str, row: Table) -> Weapon:
    kind, values = _KIND.read(row), read_keys(row, (*_BLOW, *_EXTRAS, *_WOUNDING, *_SHOOTING))
    values |= {
        "damage": values["damage"] or Dice(),
        "aspects": tuple(dict.fromkeys(values["aspects"])) or (("thrust",) if kind in _MISSILES else ("blunt",)),
        "armour": AP.read(row, default=0, low=0) if kind == "natural" else AP.read(row),
        "enc": _ENC.read(row, default=0.0) if kind == "natural" else _ENC.read(row),
        "load": _LOAD.read(row, default=1, low=1) if kind == "firearm" else _LOAD.read(row),
        "fails_on": values["fails_on"] or 101,
    }
    traits = frozenset(_TRAITS.read(row))
    weapon = Weapon(name, kind, traits=traits, bands=_read_range_bands(edition, kind, row), **values)
    if weapon.load and kind not in ("bow", "firearm") and "kind" not in row.faulty:
        row.fault("load", 'only a "bow" or a "firearm" is loaded')
    row.finish()
    return weapon


def _read_range_bands(edition: Edition, kind: Kind, row: Table) -> tuple[RangeBand, ...]:
    """Read the keys `range`, `max_range` and `further`, and return the weapon's range bands, nearest first."""
    near, far = RANGE.read(row, default=0, is_needed=kind in _MISSILES), _MAX_RANGE.read(row, default=0)
    further = row.each("further", _as_range_band)
    if kind not in _MISSILES:
        if (near or far or further) and "kind" not in row.faulty:
            row.fault("kind", 'only a "bow", a "thrown" weapon or a "firearm" has a range')
        return ()
    if further or far:
        bands = (RangeBand(near), *further, *[RangeBand(far, 2)] * (far not in (0, near)))
        if any(one.metres >= after.metres for one, after in pairwise(bands)):
            row.fault("max_range" if far else "further", "each range must be longer than the one before")
        return bands
    if kind == "firearm":
        return RangeBand(near), RangeBand(2 * near, 2), RangeBand(4 * near, 5)
    return (
        (RangeBand(near), RangeBand(3 * near // 2, 2), RangeBand(2 * near, 4))
        if edition.has_old_results
        else (RangeBand(near),)
    )


def _as_range_band(value: Any) -> RangeBand:
    """Check a pair of metres and damage, and return it as a range band."""
    if not isinstance(value, list) or len(value) != 2:
        raise ValueError(f'{quoted(value)} should be written as [metres, "damage"]')
    return RangeBand(RANGE.parse(value[0]), damage=as_dice(value[1]))


def with_variants(weapons: Mapping[str, Weapon]) -> dict[str, Weapon]:
    """Return the weapons, plus a barbed and a serrated copy of each that can have one. A copy shares its skill."""
    found = dict(weapons)
    for name, one in weapons.items():
        if one.traits & {"barbed", "serrated", "whip"}:
            continue
        if one.kind in ("melee", "thrown") and "thrust" in one.aspects:
            found.setdefault(f"barbed {name}", replace(one, enc=one.enc + 0.5, traits=one.traits | {"barbed"}))
        if one.kind == "melee" and "cut" in one.aspects and one.armour > 2:
            found.setdefault(f"serrated {name}", replace(one, armour=one.armour - 2, traits=one.traits | {"serrated"}))
    return found


def _weapon_summary(edition: Edition, row: Entry) -> tuple[str, str]:
    """Return the weapon in one line, and the name of its picture."""
    weapon = _read_weapon(edition, "", Table(row, []))
    strength = f"{weapon.armour} {'HP' if edition.has_old_results and weapon.kind != 'shield' else 'AP'}"
    return summary_line(
        f"{weapon.damage} {'/'.join(weapon.aspects) * weapon.is_melee}".strip(),
        f"{weapon.bands[0].metres} m" if weapon.bands else f"rank {weapon.rank}" * weapon.is_melee,
        f"{weapon.load} shots" * (weapon.load > 1) or strength * weapon.can_parry,
        f"ENC {weapon.enc:g}" * (weapon.kind != "natural"),
        weapon.kind if weapon.kind in ("natural", "shield", "thrown") else "two hands" * (weapon.hands == 2),
        ", ".join(sorted(weapon.traits - {"no special", "martial", "jams"})),
    ), weapon.art


def _read_spell(name: str, row: Table) -> Spell:
    values = read_sections(row, _SPELL)
    if values["effect"] in ("fire", "harm") and "dice" not in row:
        row.fault(None, 'the key "dice" is missing')
    row.finish()
    return Spell(name, dice=values.pop("dice") or Dice(), **values)


def _spell_summary(row: Entry) -> tuple[str, str]:
    """Return the spell in one line, and no picture."""
    spell = _read_spell("", Table(row, []))
    cost = f"{spell.points} point{'s' * (spell.points > 1)}" if spell.points else "Any points"
    return summary_line("Rune magic" if spell.is_rune else cost, spell.text), ""


def _as_body(value: Any) -> tuple[HitLocation, ...]:
    """Check a list of hit locations and return it. One without a roll for missiles uses its melee roll."""
    if not isinstance(value, list) or not value or not all(isinstance(r, list) and len(r) in (3, 4) for r in value):
        raise ValueError(f"{quoted(value)} should be a list of [name, kind, highest melee roll, highest missile roll]")
    parts = tuple(_as_location(*row) for row in value)
    check_body(parts, [part.melee for part in parts], [part.missile for part in parts])
    return parts


def _as_location(name: Any, kind: Any, *rolls: Any) -> HitLocation:
    """Check one row of a body, and return it as a hit location."""
    its_kind: Any = known(kind, get_args(PartKind), "kind of location")
    return HitLocation(plain(as_text(name)), its_kind, as_whole(rolls[0], 1, 20), as_whole(rolls[-1], 1, 20))
