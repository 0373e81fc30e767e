import csv
import io
import json
import re
import sys

import pytest

import game
from game.bot import simulation
from game.bot.tally import win_rate_interval
from game.cli import main
from tests.table import figure, scenario

MISMATCH = """
[map]
rows = "...."
[[figures]]
name = "=Ogre"
side = "Big"
at = [0, 0]
hide = 50
skills = { combat = 90, evade = 500, athletics = 500, resilience = 500 }
weapons = ["great club"]
like = "ogre"
[[figures]]
name = "Mouse"
side = "Small"
at = [1, 0]
like = "levy"
"""


@pytest.fixture
def spearpoint(monkeypatch, capsys):
    def run(*words):
        monkeypatch.setattr(sys, "argv", ["spearpoint", *map(str, words)])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def mismatch(tmp_path):
    path = tmp_path / "mismatch.toml"
    path.write_text(MISMATCH)
    return path


@pytest.mark.parametrize(
    ("wins", "battles", "low", "high"), [(50, 100, 0.4038, 0.5962), (0, 10, 0, 0.2775), (81, 263, 0.2553, 0.3662)]
)
def test_intervals_are_wilsons(wins, battles, low, high):
    assert win_rate_interval(wins, battles) == pytest.approx((low, high), abs=0.0001)


def test_a_hopeless_fight_is_reported_as_one(spearpoint, mismatch):
    report = json.loads(spearpoint("simulate", mismatch, "-n", 10, "--jobs", 1, "--json")[1])
    assert (report["battles"], report["wins"], report["draws"]) == (10, {"Big": 10, "Small": 0}, 0)
    assert report["win_rates"]["Small"] == {"rate": 0, "interval": [0, 0.2775]}
    mouse, ogre = report["figures"]["Mouse"], report["figures"]["=Ogre"]
    assert (mouse["wounded"], mouse["downed"], ogre["downed"], ogre["killed"]) == (1, 1, 0, 0)
    assert report["rules_applied"]["initiative"] == 20


def test_csv_has_a_row_for_each_side_and_figure_and_no_formula(spearpoint, mismatch):
    rows = list(csv.DictReader(io.StringIO(spearpoint("simulate", mismatch, "-n", 3, "--jobs", 1, "--csv")[1])))
    assert [(row["kind"], row["name"], row["wins"]) for row in rows] == [
        ("side", "Big", "3"),
        ("side", "Small", "0"),
        ("figure", "'=Ogre", ""),
        ("figure", "Mouse", ""),
    ]


def test_the_table_gives_rates_and_intervals(spearpoint, mismatch):
    out = spearpoint("simulate", mismatch, "-n", 10, "--jobs", 1, "--player", "small=Random")[1]
    assert re.search(r"Small +random +0 +0.0% +0.0% to 27.8%", out)
    assert re.search(r"Big +quick +10 +100.0%", out)


def test_a_seed_repeats_whatever_the_jobs():
    duel = game.load_scenario("the-duel")
    alone = game.simulate(duel, 6, seed=4)
    assert game.simulate(duel, 6, seed=4, jobs=2) == alone
    assert game.simulate(duel, 6, seed=5) != alone


def test_ctrl_c_gives_the_results_so_far(spearpoint, monkeypatch):
    honest = simulation.play_one

    def interrupted(scenario, levels, seed, number):
        if number == 4:
            raise KeyboardInterrupt
        return honest(scenario, levels, seed, number)

    whole = spearpoint("simulate", "the-duel", "-n", 3, "--jobs", 1, "--json")[1]
    monkeypatch.setattr(simulation, "play_one", interrupted)
    assert spearpoint("simulate", "the-duel", "-n", 50, "--jobs", 1, "--json") == (
        130,
        whole,
        "Stopped after 3 of 50 battles.\n",
    )


def test_one_battle_of_a_batch_can_be_saved(spearpoint, tmp_path):
    path = tmp_path / "third.spearpoint"
    third = list(simulation.play_batch(game.load_scenario("the-duel"), {"Blue": "quick", "Red": "quick"}, 3, seed=9))[2]
    assert spearpoint("simulate", "the-duel", "--seed", 9, "--battle", 3, "-o", path)[0] == 0
    assert simulation.summarise(game.open_battle(path))._replace(answers=third.answers) == third
    status, _, complaint = spearpoint("simulate", "the-duel", "--battle", 1, "-o", path)
    assert status == 2 and "exists already" in complaint


@pytest.mark.parametrize(
    ("words", "named"),
    [(["--player", "quik"], '"quick"'), (["--player", "Rde=random"], '"Red"'), (["--json", "--csv"], "one of")],
)
def test_bad_flags_are_named(spearpoint, words, named):
    status, out, complaint = spearpoint("simulate", "the-duel", *words)
    assert (status, out) == (2, "") and named in complaint


def test_one_side_cannot_be_simulated():
    with pytest.raises(ValueError, match="two sides"):
        game.simulate(scenario(figure("Ada", 1, 1)))


def test_thinking_leaves_the_battle_and_its_dice_alone():
    pondered, untouched = (game.open_battle("the-ford", seed=2) for _ in range(2))
    strong, quick = game.computer("strong", pondered), game.computer("quick", pondered)
    for _ in range(12):
        view = pondered.view(pondered.question.side)
        assert strong.decide(view, pondered.question) == strong.decide(view, pondered.question)
        answer = quick.decide(view, pondered.question)
        pondered.answer(answer)
        untouched.answer(answer)
    assert pondered.history == untouched.history
