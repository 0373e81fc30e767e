"""One description of a key reads it, tidies it and writes it."""

from types import SimpleNamespace

from game.schema.forms import ItemKind, Section
from game.schema.keys import choice, flag, inside, number, read_inner_table, read_keys, several, tidy_keys, write_keys
from game.schema.reading import Table

KEYS = (
    number("hit_points", "Hit points", 8, 1, 20),
    flag("set", "Can be set", attribute="can_be_set"),
    choice("mood", "Mood", ("", "calm", "wild")),
    several("traits", "trait", ("night sight", "swimmer")),
)
LOOSELY = {"Hit Points": "12", "SET": "yes", "mood": "Wild", "traits": "Night-Sight"}


def test_loose_spelling_is_read_and_tidied_to_the_same_values():
    values = read_keys(table := Table(LOOSELY, []), KEYS)
    assert values == {"hit_points": 12, "can_be_set": True, "mood": "wild", "traits": ("night sight",)}
    assert not table.faults
    tidy = {"hit_points": 12, "set": True, "mood": "wild", "traits": ["night sight"]}
    assert tidy_keys(LOOSELY, KEYS) == write_keys(SimpleNamespace(**values), KEYS) == tidy


def test_defaults_are_read_and_not_written():
    values = read_keys(Table({}, []), KEYS)
    assert values == {"hit_points": 8, "can_be_set": False, "mood": "", "traits": ()}
    assert write_keys(SimpleNamespace(**values), KEYS) == {}


def test_each_fault_names_its_place_and_cause_and_is_read_as_the_default():
    top = Table({"gear": {"hit_points": 21, "mood": "", "traits": ["swimer"], "colour": 1}}, [])
    assert read_inner_table(top, "gear", KEYS, "quality")["hit_points"] == 8
    assert [(fault.place, fault.cause.partition(";")[0]) for fault in top.faults] == [
        ("gear, hit_points", "21 should be from 1 to 20"),
        ("gear, mood", 'unknown mood ""'),
        ("gear, traits", 'unknown trait "swimer"'),
        ("gear", 'unknown quality "colour"'),
    ]


def test_tidying_keeps_faulty_values_and_unknown_keys():
    given = {"Gear": {"HIT POINTS": "lots", "Colour": 1}}
    assert tidy_keys(given, inside("gear", KEYS)) == {"gear": {"hit_points": "lots", "Colour": 1}}


def test_an_item_loses_an_inner_table_that_lacks_its_needed_key():
    thrown = number("range", "Range", None, 1, 50, within="throw", is_needed=True)
    kind = ItemKind("weapon", [Section("", [thrown])], {}, {}, lambda row: ("", ""))
    assert kind.tidy({"throw": {"damage": "1D4"}}) == {}
    assert kind.tidy({"throw": {"Range": "8 m"}}) == {"throw": {"range": 8}}
