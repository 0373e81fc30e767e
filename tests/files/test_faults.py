"""A faulty scenario is refused with every fault: its file, line, place, cause and the nearest known name."""

import datetime
import tomllib
from contextlib import suppress
from copy import deepcopy
from pathlib import Path

import pytest

from game.disk.errors import FileError
from game.disk.toml_lines import TomlLineIndex
from game.scenario.reader import load_scenario, read_scenario
from tests.files.samples import EVERY_KEY, FORD, changed, faults


def test_every_fault_at_once_in_the_files_order():
    text = FORD
    for old, new in {
        "title": "titel",
        "..#..:..": "..#..x..",
        "CON": "CNO",
        "mov = 8": 'mov = "fast"',
        '"heater"': '"heeter"',
        '"chain"': '"chian"',
        "[7, 1]": "[8, 1]",
        '"goblin"': '"gobiln"',
    }.items():
        text = changed(old, new, text)
    assert faults(text) == [
        'ford.toml, line 1: unknown key "titel"; the nearest known is "title"',
        'ford.toml, line 7: map, rows: unknown symbol "x" at [5, 1]; the known ones are . ; , _ = / : % ~ w o # t r',
        'ford.toml, line 17: figure "Ada", stats: unknown characteristic "CNO"; the nearest known is "CON"',
        'ford.toml, line 18: figure "Ada", mov: "fast" should be a whole number',
        'ford.toml, line 20: figure "Ada", weapons: unknown weapon "heeter"; the nearest known is "heater"',
        'ford.toml, line 21: figure "Ada", armour, chest: unknown armour "chian"; the nearest known is "chain"',
        'ford.toml, line 26: figure "Grub", at: [8, 1] is off the map, which runs from [0, 0] to [7, 2]',
        'ford.toml, line 27: figure "Grub", like: unknown stock figure "gobiln"; the nearest known is "goblin"',
    ]


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ('"grid"', '"gird"', 2, 'nearest known is "grid"'),
        ("..#..:..", "..#..:.", 7, "has 7 squares, but the others have 8"),
        ("[4, 0, 4, 2]", "\n[1, 0, 1, 1],\n[4, 0, 5, 2]", 12, "along one grid line"),
        ("[4, 0, 4, 2]", "[4, 0, 4, 4]", 10, "runs off the map"),
        ("walls", 'heights = "00"\nwalls', 10, "2 x 1, but the map is 8 x 3"),
        ("walls", "fog = true\nwalls", 10, "belongs at the top of the file"),
        ("walls", 'doors = [\n{ at = [1, 0, 1, 1] },\n{ at = [1, 1, 1, 2], state = "opn" }]\nwalls', 12, '"open"'),
        ('side = "Red"\n', "", 12, 'the key "side" is missing'),
        ("[0, 1]", "[2, 1]", 15, "[2, 1] is solid"),
        ("[7, 1]", "[0, 1]", 26, 'on top of "Ada"'),
        ("[0, 1]", "[3, 0]\nbase = [2, 1]", 15, "lies across a wall"),
        ("[0, 1]", "[0, 2]\nbase = [1, 2]", 15, "runs off the map"),
        ('"Grub"', '"ADA"', 24, "already called"),
        ('"Grub"', '" "', 24, "printable characters"),
        ("mov = 8", "mov = 8\nMOV = 9", 19, 'the same key as "mov"'),
        ("mov = 8", "mov = -1", 18, "should be from 0 to"),
        ("mov = 8", "count = 30", 18, "no room for them all"),
        ("[0, 1]", "[[0, 1], [0, 2]]\ncount = 3", 16, "3 figures cannot take the 2 squares"),
        ("mov = 8", 'mount = "hors"', 18, 'nearest known is "horse"'),
        ("mov = 8", 'mount = { like = "hors" }', 18, 'nearest known is "horse"'),
        ("mov = 8", "mount = true", 18, "should be a stock figure"),
        ("mov = 8", 'mount = "goblin"', 18, "greater SIZ"),
        ("mov = 8", 'art = "knihgt"', 18, 'nearest known is "knight"'),
        ("evade", "evaed", 19, 'nearest known is "evade"'),
        ("head", "hed", 21, 'nearest known is "head"'),
        ('"goblin"', '"wolff"\narmour = { forequarters = 1 }', 27, 'nearest known is "wolf"'),
        ('"goblin"', '"goblin"\n[[sides]]\nname = "Rde"', 29, 'theirs are "Red", "Blue"'),
        ('"goblin"', '"goblin"\n[[sides]]\nname = "Red"\nfell = "Grbu"', 30, 'nearest known is "Grub"'),
        ('"goblin"', '"goblin"\n[[sides]]\nname = "Red"\nescape = 1', 30, 'no "exit"'),
        ('"goblin"', '"goblin"\n[figures.stats]\nSTT = 3', 29, 'nearest known is "STR"'),
        ('"goblin"', '"goblin"\n[[figure]]', 28, 'nearest known is "figures"'),
        ('"goblin"', '"goblin"\n[weapons.maul]\ndamage = "1d8 1"', 29, "is not a roll"),
        ('"goblin"', '"goblin"\n[door_kinds.iorn]', 28, 'nearest known is "iron"'),
        ('"goblin"', '"goblin"\n[bodies]\nblob = [["head", "head", 19]]', 29, "end at 20"),
        ('"goblin"', "goblin", 27, "text needs quotation marks"),
        ('"goblin"', "\u201cgoblin\u201d", 27, "straight quotation marks"),
        ("mov = 8", "mov\xa0= 8", 18, "no-break"),
        ("mov = 8", "mov = 8\nmov = 9", 19, "given twice"),
    ],
)
def test_one_mistake_is_one_fault(old, new, line, cause):
    (fault,) = faults(changed(old, new))
    assert fault.startswith((f"ford.toml, line {line}:", f"ford.toml, line {line}, column"))
    assert cause in fault


def test_lines_are_found_past_comments_strings_and_numbers():
    text = (
        '# """\na = "[b] # \\" ="\nc.d = 0.5\ne = 2024-01-02 03:04:05\nf = \'\'\'x\n\n[g]\'\'\'\n[h]\n"I.j" = [\n1,\n2]'
    )
    assert tomllib.loads(text)
    lines = TomlLineIndex(text)
    paths = [("a",), ("c", "d"), ("e",), ("f", 0), ("f", 1), ("g",), ("h", "k"), ("h", 0, "i.j"), ("h", "i.j", 1)]
    assert [lines.of(path) for path in paths] == [2, 3, 4, 5, 7, None, 8, 9, 11]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", r"no \[map\]"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not a text file"),
        (b"format = 2", "newer Spearpoint"),
        (b'title = """', "not valid TOML"),
        (b"a = " + b"[" * 5000, "nested too deeply"),
    ],
    ids=["empty", "picture", "newer", "unfinished", "nested"],
)
def test_files_that_are_no_scenario(tmp_path, content, cause):
    (tmp_path / "odd.toml").write_bytes(content)
    with pytest.raises(FileError, match=rf"odd\.toml.*{cause}"):
        load_scenario(tmp_path / "odd.toml")


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(FileError, match="no such file"):
        load_scenario(tmp_path / "lost.toml")
    with pytest.raises(FileError, match="a folder"):
        load_scenario(tmp_path)


WRONG = [True, -1, 10**20, 0.5, float("nan"), "", "x", [], [[]], ["x", 1], {}, {"x": {}}, datetime.date(2000, 1, 1)]


def places(value, path=()):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield (*path, key)
        if isinstance(inner, dict | list):
            yield from places(inner, (*path, key))


def test_a_wrong_type_in_any_key_raises_nothing_but_a_file_error():
    sound = tomllib.loads(EVERY_KEY)
    for number, (*outer, key) in enumerate(places(sound)):
        for wrong in WRONG[number % 6 :: 6]:
            document = table = deepcopy(sound)
            for part in outer:
                table = table[part]
            table[key] = wrong
            with suppress(FileError):
                read_scenario(document, Path("fuzz"))
