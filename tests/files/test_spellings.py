"""The ways of typing and saving a scenario that make no difference."""

import codecs

import pytest

from game.board.map import Wall
from game.engine.dice import Dice
from game.scenario.reader import load_scenario
from tests.files.samples import FORD, changed, parsed

ACCENTED = changed("Ada", "Zoë")


def gist(scenario):
    figures = [
        (one.name.lower(), one.base, one.worn, one.hands, one.profile.stats, one.profile.skills, one.profile.mov)
        for one in scenario.start.figures.values()
    ]
    return scenario.start.board.map, figures


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (b"", "cp1252"),
        (b"", "utf-16-le"),
        (b"", "utf-16-be"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
    ],
)
def test_encodings_and_line_ends(tmp_path, mark, encoding, line_end):
    path = tmp_path / "ford.toml"
    path.write_bytes(mark + ACCENTED.replace("\n", line_end).encode(encoding))
    scenario = load_scenario(path)
    assert list(scenario.start.figures) == ["Zoë", "Grub"]
    assert gist(scenario) == gist(parsed(ACCENTED))


@pytest.mark.parametrize(
    "text",
    [
        pytest.param(FORD.upper(), id="upper case"),
        pytest.param(FORD.lower(), id="lower case"),
        pytest.param(FORD.replace("[[figures]]", "[[Figures]]", 1), id="headings in mixed case"),
        pytest.param(FORD.replace("\n", "  \n\t  "), id="indented"),
        pytest.param(FORD.rstrip(), id="no last line end"),
        pytest.param(changed("armour", "armor"), id="armor"),
        pytest.param(changed("64", '"64%"'), id="per cent"),
        pytest.param(changed("64", '" 64 % "'), id="spaced per cent"),
        pytest.param(changed("mov = 8", 'mov = "8m"'), id="metres"),
        pytest.param(changed("mov = 8", "mov = 8.0"), id="decimal point"),
        pytest.param(changed('"war sword", "heater"', '"War_Sword", "heater shield"'), id="weapon names"),
        pytest.param(changed("[[4, 0, 4, 2]]", "[4, 2, 4, 0]"), id="one wall, from its other end"),
    ],
)
def test_spellings(text):
    scenario = parsed(text)
    assert scenario.start.board.map.rows == ("........", "..#..:..", "..#..%..")
    assert scenario.start.board.map.walls == (Wall(4, 0, 4, 2),)
    assert gist(scenario) == gist(parsed(FORD))


@pytest.mark.parametrize(("written", "plus"), [("1d8 + 1", 1), ("D8+1", 1), ("1D8 \N{MINUS SIGN} 1", -1)])
def test_dice(written, plus):
    assert parsed(f'{FORD}[weapons.maul]\ndamage = "{written}"').start.weapons["maul"].damage == Dice(1, 8, plus)
