import json
import tomllib

import pytest
from typer.testing import CliRunner

from game.cli.commands import app
from game.scenario.reader import load_scenario, shipped_scenarios
from game.scenario.warnings import warnings_about
from game.ui.editor.drafts.checking import check_contents
from tests.table import entry, scenario


def test_check_warns_of_a_blow_that_cannot_land_within_the_round(tmp_path):
    # The least DEX and SIZ are ranks 4 and 3 or more, and with a weapon of rank 4 that is past the tenth.
    (path := tmp_path / "a.toml").write_text(
        'rules = "ranks"\n[map]\nrows = ".."\n[weapons.pin]\ndamage = 1\nrank = 4\n'
        '[[figures]]\nname = "Slug"\nside = "Red"\nat = [0, 0]\nstats = { DEX = 1, SIZ = 6 }\nweapons = ["pin"]\n'
    )
    assert "Warning: Slug's pin lands on rank" in CliRunner().invoke(app, ["check", str(path)]).output
    assert len(json.loads(CliRunner().invoke(app, ["check", str(path), "--json"]).output)["warnings"]) == 1


def swordsmen(*sides):
    return [entry(f"Man {x}", x, 0, side, like="swordsman") for x, side in enumerate(sides)]


def warned(*figures, **keys):
    return [concern.text for concern in warnings_about(scenario(*figures, **keys))]


@pytest.mark.parametrize("slip", ["Guardss", "Guard", "Gaurds", "Guords", "The Guards"])
def test_a_side_that_is_nearly_another_is_warned_of(slip):
    [warning] = warned(*swordsmen("Guards", slip, "Guards", "Thieves"))
    assert warning.startswith(f'Man 1\'s side, "{slip}", may be a mistake for "Guards".')


@pytest.mark.parametrize(
    "sides", [("Team 1", "Team 2", "Team 12"), ("A", "B", "C"), ("Side A", "Side B"), ("North", "South", "Legion II")]
)
def test_sides_that_are_plainly_different_are_not(sides):
    assert warned(*swordsmen(*sides)) == []


def test_listing_the_sides_says_which_are_meant():
    listed = [{"name": "Cats"}, {"name": "Rats"}]
    assert warned(*swordsmen("Cats", "Rats"), sides=listed) == []
    [warning] = warned(*swordsmen("Cats", "Rats", "Ratz", "Ratz", "Wolves"), sides=listed)
    assert '"Ratz", may be a mistake for "Rats"' in warning


def test_a_weapon_that_was_meant_to_replace_a_stock_one_is_warned_of():
    armed = entry("Ada", 0, 0, weapons=["dagger"])
    assert warned(armed, weapons={"dager": {"damage": "2D6"}, "trident": {"damage": "1D8"}}) == [
        'No figure has "dager" from [weapons]. It may be a mistake for "dagger".'
    ]


def test_terms_that_cannot_be_met_are_warned_of():
    sides = [
        {"name": "Ada", "exit": [0, 0, 1, 1], "escape": 2},
        {"name": "Bo", "hold": [5, 5, 1, 1], "hold_for": 6},
    ]
    assert warned(entry("Ada", 1, 1), entry("Bo", 3, 3, arrives=6), sides=sides, round_limit=5) == [
        "Bo arrives in round 6, but the battle ends after round 5.",
        "Ada must get 2 figures away to win, but has only 1.",
        "Bo must hold its ground for 6 rounds, but the battle ends after round 5.",
    ]


def test_the_command_and_the_editor_give_the_same_warnings(tmp_path):
    text = '[map]\nrows = "....#."\n' + "".join(
        f'[[figures]]\nname = "Man {x}"\nside = "{side}"\nat = [{x}, 0]\n'
        for x, side in ((0, "Watch"), (1, "Wacth"), (5, "Mob"))
    )
    (path := tmp_path / "a.toml").write_text(text)
    listed = json.loads(CliRunner().invoke(app, ["check", str(path), "--json"]).output)["warnings"]
    assert ["Wacth" in listed[0], "Man 5 is walled in" in listed[1]] == [True, True]
    assert [concern.text for concern in check_contents(tomllib.loads(text), path).concerns] == listed
    assert "is sound" not in CliRunner().invoke(app, ["check", str(path)]).output


@pytest.mark.parametrize("name", shipped_scenarios())
def test_no_shipped_scenario_has_a_warning(name):
    assert warnings_about(load_scenario(name)) == []


def test_a_flier_is_not_walled_in_by_a_cliff():
    pit = {"heights": ["00" + "9" * 18] * 2 + ["9" * 20] * 10}
    assert warned(entry("Ada", 0, 0, fly=10), entry("Bo", 9, 9, fly=10), map=pit) == []
