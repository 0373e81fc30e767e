"""Whatever way a stat block writes a thing, the import gets it right or lists it by creature and field."""

import json

import pytest

from game.importers.creatures import read_creatures
from game.rules import RULESETS
from game.scenario.rulesets import load_ruleset
from tests.designer.bestiary import REEVE, RULES, locations, staged, weapon

BARE = REEVE | {"hit_locations": [row | {"ap": 0} for row in REEVE["hit_locations"]]}


def imported(rules="grid", *, weapons=None, movement="6", **keys):
    """The figure's keys, its weapons' keys, and the notes."""
    creature = BARE | {"attributes": {"movement": movement}} | keys
    if weapons:
        creature["combat_styles"] = [{"name": "Reeve", "value": 50, "weapons": weapons}]
    [entry], tables, notes = read_creatures(json.dumps([creature]), load_ruleset(rules))
    assert all(note.startswith("Marsh reeve: ") for note in notes)
    return entry, tables.get("weapons", {}), "\n".join(notes)


@pytest.mark.parametrize(
    ("written", "mov", "fly"),
    [
        ("20'", 6, None),
        ("40 ft.", 12, None),
        ("10 yards", 9, None),
        ("4m (15\N{RIGHT SINGLE QUOTATION MARK})", 4, None),
        ("4,5 m", 5, None),
        ("10', 60' (Fly)", 3, 18),
        ("10/60' flying", 3, 18),
        ("14m (Fly), 3m (Walk)", 3, 14),
        ("Walk 3 Fly 14", 3, 14),
        ("3 (fly: 14)", 3, 14),
        ("6m (20' fly)", 6, 6),
        ("3m (10') on foot; 12m (40') in the air", 3, 12),
        ("-", 0, None),
    ],
)
def test_movement(written, mov, fly):
    entry, _, notes = imported(movement=written)
    assert (entry["mov"], entry.get("fly")) == (mov, fly)
    assert "the rest is left out" not in notes


@pytest.mark.parametrize(("rules", "key", "value"), [("ranks", "move", 2), ("modern", "fly", 9), ("arc", "mov", 3)])
def test_feet_under_other_rules(rules, key, value):
    assert imported(rules, movement="10', 60' (Fly)")[0][key] == value


def test_armour_slows_neither_the_printed_walk_nor_the_printed_flight():
    for movement, metres in ("20'", 6), ("2, fly 12", 12):
        entries, tables, _ = read_creatures(json.dumps([REEVE | {"attributes": {"movement": movement}}]))
        assert RULES.display.measure(staged(entries, tables).start, "Marsh reeve", None)["mov"] == metres


@pytest.mark.parametrize("rules", ["grid", "ranks"])
def test_a_swimmer(rules):
    entry, _, notes = imported(rules, movement="2 (swim 10)")
    assert entry["traits"] == ["swimmer"]
    assert "in place of 10 m" in notes


@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.parametrize(
    ("keys", "told"),
    [
        ({"movement": "6, burrow 2"}, 'movement, "6, burrow 2", is read as walk 6 m; the rest is left out'),
        ({"movement": "fast"}, 'movement, "fast", gives no speed'),
        ({"movement": "500"}, "in place of 500"),
        ({"skills": [{"Evade": "DEX x 2"}]}, 'its Evade, "DEX x 2", is not a number'),
        ({"skills": [{"Evade": 30}, {"Dodge": 40}]}, "Evade and Dodge are one skill"),
        ({"stats": [{"STR": "2d6+6"}]}, 'its STR, "2d6+6", is read as 13'),
        ({"stats": [{"STR": 9}, {"EDU": 12}]}, "lack: EDU"),
        ({"treasure": "a ring"}, "its treasure is left out"),
        ({"combat_styles": [{"name": "Wrestler", "value": 70}]}, "style Wrestler has no weapons"),
        ({"hit_locations": locations(("Body", "1-10", 5, 0), ("Head", "15-20", 5, 0))}, "Head is made 11-20"),
        ({"weapons": [weapon("Goad", "1d6 + poison")]}, 'Goad\'s damage, "1d6 + poison", is read as 1D6; the rest'),
        ({"weapons": [weapon("Goad", "Special")]}, 'Goad\'s damage, "Special", is not a roll. The weapon is left out'),
        ({"weapons": [weapon("Goad", "1d6", "polearm")]}, 'Goad\'s type, "polearm"'),
        ({"weapons": [weapon("Goad", "1d6", reach="6 ft")]}, 'Goad\'s reach, "6 ft", is read as L'),
        ({"weapons": [weapon("Dart", "1d4", "ranged")]}, "Dart's range is not given"),
        ({"weapons": [weapon("Dart", "1d4", "ranged", range="STR x 2")]}, 'Dart\'s range, "STR x 2", cannot be read'),
    ],
    ids=range(16),
)
def test_what_is_not_kept_as_written_is_listed(rules, keys, told):
    assert told in imported(rules, **keys)[2]


@pytest.mark.parametrize(
    ("written", "one", "two"),
    [
        ("1d6/1d8 (2h)", "1D6", "1D8"),
        ("1d8+1 (two-handed) or 1d6+1 (1H)", "1D6+1", "1D8+1"),
        ("1d6+1/1d8+1", "1D6+1", "1D8+1"),
        ("1d8 + 1d4", "1D8+1D4", None),
        ("1d6\N{EN DASH}1", "1D6-1", None),
        ("1d6+db", "1D6", None),
        ("1d6+1/2 db", "1D6", None),
        ("1d6 (thrown 1d8)", "1D6", None),
        ("-", "0", None),
    ],
)
def test_damage(written, one, two):
    goad = imported(weapons=[weapon("Goad", written, "2h-melee")])[1]["goad"]
    assert (goad["damage"], goad.get("two_hands", {}).get("damage")) == (one, two)
    assert goad.get("hands", 1) == (1 if two else 2)


@pytest.mark.parametrize(("shields", "damage", "hands", "lost"), [(0, "1D8", 2, "1D6"), (1, "1D6", 1, "1D8")])
def test_two_damages_under_rules_that_have_one(shields, damage, hands, lost):
    gear = [weapon("Goad", "1d6/1d8 (2h)"), *[weapon("Lid", "1d2", "shield")] * shields]
    _, weapons, notes = imported("ranks", weapons=gear)
    assert (weapons["goad"]["damage"], weapons["goad"].get("hands", 1)) == (damage, hands)
    assert f"its {lost} in" in notes


@pytest.mark.parametrize(
    ("written", "effective", "longest"),
    [("30'/100'/200'", 30, 61), ("30/100/200 ft", 30, 61), ("-/30/60", 30, 60), ("10/30/60 (30'/100'/200')", 30, 60)],
)
def test_range(written, effective, longest):
    bow = [weapon("Reed bow", "1d6", "ranged", range=written)]
    grid, ranks, arc = (imported(rules, weapons=bow)[1]["reed bow"] for rules in ("grid", "ranks", "arc"))
    assert (grid["range"], ranks["range"], ranks["max_range"], arc["range"]) == (effective, effective, longest, 10)


def test_a_close_weapon_with_a_range_can_be_thrown():
    gear = [weapon("Goad", "1d6", range="5/10/20")]
    assert imported(weapons=gear)[1]["goad"]["throw"] == {"range": 10}
    assert "Goad's range is left out" in imported("ranks", weapons=gear)[2]


def test_size_and_reach_in_words():
    goad = imported(weapons=[weapon("Goad", "1d6", size="Medium", reach="short")])[1]["goad"]
    assert (goad["size"], goad["reach"]) == ("M", "S")


def test_a_known_weapon_without_hit_points_is_not_taken_for_a_limb():
    _, weapons, notes = imported(weapons=[weapon("Old dagger", "1d4", hp=None)])
    assert "limb" not in weapons["old dagger"] and "Old dagger's hp is not given" in notes


def test_under_arc_a_javelin_is_used_up_and_what_cannot_be_carried_is_listed():
    gear = [weapon("Javelin", "1d8", "ranged", range="10/21/50"), *(weapon(f"Goad {n}", "1d6") for n in range(7))]
    entry, weapons, notes = imported("arc", weapons=gear)
    assert weapons["javelin (imported)"]["thrown"]
    assert len(entry["weapons"] + entry["spare"]) == 7  # 3 + BU of 5, less one for armour
    assert "Goad 6 is left out" in notes


def test_a_note_names_every_creature_that_it_concerns():
    party = [BARE | {"name": name, "spirits": [{}] * (name != "Bo")} for name in ("Ada", "Bo", "Cy")]
    assert "Ada, Cy: its spirits are left out." in read_creatures(json.dumps(party)).notes
