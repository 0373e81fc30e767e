"""The common rule book, and the rulings that grid does not offer."""

import pytest

from game.engine.rulings import Ruling
from game.engine.state import Outcome
from game.rules.common.book import read_book
from game.rules.common.gm.staging import A_DRAW, END, HIDE
from game.scenario.rulesets import load_ruleset, load_tables
from tests.checker import check_battle
from tests.generated import random_scenario
from tests.table import Fight, figure


def test_an_own_entry_replaces_the_common_one_and_chapters_stay_in_one_piece():
    own = {
        "sprint": {"title": "Sprint", "chapter": "Moving", "text": "Fast."},
        "doors": {"title": "Hatches", "chapter": "Ships", "text": "Heavy."},
        "sight": {"chapter": "Ships"},
    }
    book = read_book(load_tables("common"), {"book": own})
    assert list(book)[:8] == ["sprint", "terrain", "corners", "passing", "mounted", "sneaking", "doors", "sight"]
    assert book["doors"][1:] == ("Hatches", "Ships", "Heavy.", "")
    assert (book["sight"].title, book["sight"].chapter) == ("Sight", "Ships")


@pytest.fixture
def fight(monkeypatch):
    rules = load_ruleset("grid")
    monkeypatch.setattr(rules.gm, "powers", {"hide": HIDE, "end": END})
    return Fight(figure("Ada", 1, 1), figure("Grub", 8, 1))


def test_the_gm_hides_a_figure_and_reveals_it(fight):
    fight.battle.rule(Ruling("hide", "Grub"))
    assert "Grub" not in fight.battle.view("Ada").figures
    fight.battle.rule(Ruling("hide", "Grub"))
    assert "Grub" in fight.battle.view("Ada").figures


@pytest.mark.parametrize(("choice", "winner"), [("Grub", "Grub"), (A_DRAW, None)])
def test_the_gm_ends_the_battle(fight, choice, winner):
    fight.battle.rule(Ruling("end", choice=choice))
    assert (fight.battle.outcome.winner, fight.asked) == (winner, None)


def test_the_checker_holds_a_ruleset_to_its_own_invariants():
    scenario = random_scenario(1)
    for one in scenario.start.figures.values():
        one.actions = -1

    scenario.start.outcome = Outcome("Red", "Over before a round can refresh them.")
    with pytest.raises(AssertionError, match="did not have"):
        check_battle(scenario, 1)
