"""The weapon, shield and armour tables against the core rulebook's figures."""

import pytest

from game.rules.grid.model.weapons import REACHES, SIZES
from tests.grid.melee.duel import duel

CODES = {"bleed": "Bl", "entangle": "En", "impale": "Im", "pin-weapon": "Pin", "stun-location": "St", "sunder": "Su"}
# Damage, STR, DEX, size, reach, manoeuvres, ENC, AP, HP, hands, and whether it can be set.
MELEE = (
    ("battleaxe", "1D6+1", 11, 0, "M", "M", "Bl", 1, 4, 8, 1, False),
    ("longsword", "1D8", 13, 0, "M", "L", "Bl Im", 2, 6, 12, 1, False),
    ("ball and chain", "1D6+1", 9, 11, "M", "M", "En St", 2, 6, 8, 1, False),
    ("club", "1D6", 7, 0, "M", "S", "St", 1, 4, 4, 1, False),
    ("dagger", "1D4+1", 0, 0, "S", "S", "Bl Im", 0, 6, 8, 1, False),
    ("dirk", "1D3+2", 0, 0, "S", "S", "Bl Im", 0, 6, 6, 1, False),
    ("falchion", "1D6+2", 7, 9, "M", "M", "Bl", 1, 6, 10, 1, False),
    ("great axe", "1D12+2", 13, 9, "H", "L", "Bl Su", 2, 4, 10, 2, False),
    ("great club", "2D6", 12, 9, "H", "L", "St", 3, 4, 10, 2, False),
    ("great hammer", "1D10+3", 11, 9, "H", "L", "St Su", 3, 4, 10, 2, False),
    ("great sword", "2D8", 13, 11, "H", "L", "Bl Im Su", 4, 6, 12, 2, False),
    ("halberd", "1D8+2", 7, 7, "L", "VL", "En Im Su", 4, 4, 10, 2, True),
    ("hatchet", "1D6", 0, 9, "S", "S", "Bl", 1, 3, 6, 1, False),
    ("knife", "1D3", 0, 0, "S", "S", "Bl Im", 0, 5, 4, 1, False),
    ("lance", "1D10+2", 9, 9, "H", "VL", "Im Su", 3, 4, 10, 1, True),
    ("long spear", "1D10+1", 5, 5, "L", "VL", "Im", 2, 4, 10, 2, True),
    ("mace", "1D8", 7, 7, "M", "S", "St", 1, 6, 6, 1, False),
    ("main gauche", "1D4", 0, 11, "S", "S", "Bl", 0, 6, 7, 1, False),
    ("military flail", "1D10", 13, 11, "L", "L", "St", 3, 4, 10, 2, False),
    ("military pick", "1D6+1", 11, 5, "M", "M", "St Su", 3, 6, 10, 1, False),
    ("morning star", "2D4", 9, 9, "M", "S", "St", 2, 4, 10, 1, False),
    ("net", "1D4", 10, 11, "S", "L", "En", 3, 2, 20, 1, False),
    ("poleaxe", "1D8+2", 11, 9, "L", "L", "Im St Su", 2, 6, 10, 2, False),
    ("quarterstaff", "1D8", 7, 7, "M", "L", "St", 2, 4, 8, 2, False),
    ("rapier", "1D8", 7, 13, "M", "L", "Im", 1, 5, 8, 1, False),
    ("sabre", "1D6+1", 7, 7, "M", "M", "Bl Im", 1, 6, 8, 1, False),
    ("scimitar", "1D8", 7, 11, "M", "M", "Bl", 2, 6, 10, 1, False),
    ("short spear", "1D8+1", 5, 5, "M", "L", "Im", 2, 4, 5, 1, True),
    ("short sword", "1D6", 5, 7, "M", "S", "Bl Im", 1, 6, 8, 1, False),
    ("trident", "1D8", 10, 7, "M", "L", "Im", 2, 4, 10, 1, False),
    ("war sword", "1D8", 9, 7, "M", "M", "Bl Im", 2, 6, 10, 1, False),
)
# Damage, STR, DEX, size, manoeuvres, ENC, AP, HP, and whether it parries missiles.
SHIELDS = (
    ("buckler", "1D3", 0, 5, "M", "", 1, 6, 8, False),
    ("heater", "1D4", 9, 0, "L", "", 2, 6, 12, True),
    ("target", "1D6", 9, 0, "L", "Im", 2, 4, 12, True),
    ("hoplite", "1D4", 11, 0, "H", "", 3, 6, 18, True),
    ("kite", "1D4", 13, 0, "H", "", 3, 4, 18, True),
)
# Damage, whether the modifier counts, range, load, STR, DEX, size, manoeuvres, ENC, AP, HP.
# A dagger is one item whether held or thrown, so it keeps its 6/8. The core gives the bolas no size.
RANGED = (
    ("short bow", "1D6", True, 80, 1, 9, 11, "L", "Im", 1, 4, 4),
    ("long bow", "1D8", True, 175, 1, 13, 11, "H", "Im", 1, 4, 7),
    ("recurve bow", "1D8", True, 175, 1, 13, 11, "H", "Im", 1, 4, 8),
    ("light crossbow", "1D8", False, 100, 2, 5, 9, "L", "Im", 1, 4, 5),
    ("heavy crossbow", "1D10", False, 150, 3, 7, 9, "H", "Im Su", 2, 4, 8),
    ("arbalest", "1D12", False, 180, 4, 10, 9, "E", "Im Su", 3, 6, 10),
    ("sling", "1D8", True, 200, 1, 0, 11, "L", "St", 0, 1, 2),
    ("staff sling", "2D6", True, 100, 3, 0, 11, "H", "St", 2, 3, 6),
    ("javelin", "1D8", True, 30, 0, 5, 9, "H", "Im Pin", 1, 3, 8),
    ("dagger", "1D4", True, 10, 0, 0, 9, "S", "Im", 0, 6, 8),
    ("hatchet", "1D6", True, 10, 0, 7, 11, "S", "Bl", 1, 3, 6),
    ("bolas", "1D4", True, 15, 0, 0, 9, "S", "En", 0, 2, 2),
)


@pytest.fixture(scope="module")
def weapons():
    return duel().state.weapons


def use(weapon):
    return weapon.strength, weapon.dexterity, SIZES[weapon.size]


def codes(weapon):
    return " ".join(sorted(CODES[name] for name in weapon.manoeuvres))


def build(weapon):
    return weapon.enc, weapon.armour, weapon.hit_points


@pytest.mark.parametrize("row", MELEE, ids=lambda row: row[0])
def test_melee_weapons(weapons, row):
    one = weapons[row[0]]
    assert (str(one.damage), *use(one), REACHES[one.reach], codes(one), *build(one), one.hands, one.can_be_set) == row[
        1:
    ]


@pytest.mark.parametrize(
    "row", [("battleaxe", "1D8+1", 9, 0, "M", "Bl Su"), ("longsword", "1D10", 9, 0, "L", "Bl Im Su")]
)
def test_in_two_hands(weapons, row):
    one = weapons[row[0]].in_two_hands
    assert (str(one.damage), *use(one), codes(one)) == row[1:]


@pytest.mark.parametrize("row", SHIELDS, ids=lambda row: row[0])
def test_shields(weapons, row):
    one = weapons[row[0]]
    assert (str(one.damage), *use(one), codes(one), *build(one), one.shield == "arm") == row[1:]
    assert (REACHES[one.reach], bool(one.shield)) == ("S", True)


@pytest.mark.parametrize("row", RANGED, ids=lambda row: row[0])
def test_missile_weapons(weapons, row):
    one = weapons[row[0]].when_thrown or weapons[row[0]]
    assert (str(one.damage), one.adds_modifier, one.range, one.load, *use(one), codes(one), *build(one)) == row[1:]


@pytest.mark.parametrize(
    ("material", "points", "enc"),
    [
        ("soft leather", 1, 1),
        ("hard leather", 2, 2),
        ("linen", 2, 1),
        ("ring", 3, 2),
        ("scale", 4, 2),
        ("chain", 5, 3),
        ("plate", 6, 3),
    ],
)
def test_armour(material, points, enc):
    ada = duel({"armour": material})["Ada"]
    assert (ada.worn, ada.profile.armour_enc) == ((points,) * 7, (enc,) * 7)
