"""The examples in docs/extending.md, written out as the files that they name, and played."""

import re
import shutil
import sys
from pathlib import Path

import pytest

import game.rules
from game import Battle, load_scenario, simulate
from game.disk.errors import FileError
from game.scenario import rulesets
from tests.arc.kit import BUSY, fighter
from tests.checker import check_battle
from tests.table import Play, entry

PAGE = Path(__file__).parents[1] / "docs" / "extending.md"


@pytest.fixture(scope="module", autouse=True)
def source(tmp_path_factory):
    """A folder laid over the real source, with the page's files in it."""
    root, registered = tmp_path_factory.mktemp("source"), dict(game.rules.RULESETS)
    shutil.copytree(rulesets.ASSETS / "rules", root / "assets" / "rules")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rulesets, "ASSETS", root / "assets")
        patch.setattr(game.rules, "__path__", [*game.rules.__path__, str(root / "game" / "rules")])
        for block in re.findall(r"```\w+\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL):
            path = root / block.splitlines()[0].split()[-1]
            if path.name == "__init__.py":
                exec(block, {"RULESETS": game.rules.RULESETS})
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(block, encoding="utf-8")
        yield root
    for name in game.rules.RULESETS.keys() - registered:
        del game.rules.RULESETS[name]
        sys.modules.pop(f"game.rules.{name}", None)


def test_the_scenario_changes_the_sums(source):
    battle = Battle(load_scenario(source / "maps" / "hard-knocks.toml"), 1)
    # A soldier's 6 + 6 - 2 against Agility 3 is a margin of 7 and the die. A sword adds 2 twice, and leather takes 1.
    assert set(map(int, battle.rules.display.odds(battle.state, "Ada", "Bo", "none")["damage"])) == {
        7 + die + 2 * 2 - 1 for die in (-2, -1, 1, 2, 3, 4, 5, 6)
    }


@pytest.mark.parametrize(("roll", "stamina"), [(1, 7), (2, 8)])
def test_the_injured_bleed_on_a_1(roll, stamina):
    play = Play(fighter("Ada", 2, 5, wounds={"BU": 1}), fighter("Bo", 3, 5, **BUSY), rules="bleeding")
    assert (play.roll(bleeding=roll)["Ada"].stamina, play.waiting_for) == (stamina, ("Ada", "declare"))


def test_bleeding_can_end_a_battle():
    play = Play(fighter("Ada", 2, 5, wounds={"BU": 4, "CO": 4}), fighter("Bo", 3, 5), rules="bleeding")
    assert play.roll(bleeding=1).battle.outcome.winner == "Bo"


def test_the_house_rule_passes_the_checker():
    play = Play(fighter("Ada", 2, 5, wounds={"BU": 1}), fighter("Bo", 3, 5), rules="bleeding")
    assert check_battle(play.battle.scenario, 1, level="quick").outcome


@pytest.mark.parametrize(("roll", "out"), [(3, ""), (4, "incapacitated")])
def test_a_strike_must_beat_the_guard(roll, out):
    play = Play(entry("Ada", 2, 5), entry("Bo", 3, 5), rules="scuffle")
    assert play.forecast("strike").chances == (("Fells", 0.5),)
    assert play.do("strike").roll(strike=roll)["Bo"].out == out


def test_the_new_rulesets_keys_are_checked():
    with pytest.raises(FileError, match=r"guard.*from 0 to 5"):
        Play(entry("Ada", 2, 5, guard=6), rules="scuffle")


@pytest.mark.parametrize("level", ["random", "quick", "strong"])
def test_the_new_ruleset_passes_the_checker(source, level):
    assert check_battle(load_scenario(source / "maps" / "the-yard.toml"), 1, most_answers=20, level=level).answered > 2


def test_and_can_be_simulated(source):
    report = simulate(load_scenario(source / "maps" / "the-yard.toml"), 5, seed=1)
    assert (report["draws"], sum(report["wins"].values())) == (0, 5)
