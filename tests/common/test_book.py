"""The common rule book, and the checker that every ruleset shares."""

import pytest

from game.engine.state import Outcome
from game.rules.common.book import read_book
from game.scenario.rulesets import load_tables
from tests.checker import check_battle
from tests.generated import random_scenario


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


def test_the_checker_holds_a_ruleset_to_its_own_invariants():
    scenario = random_scenario(1)
    for one in scenario.start.figures.values():
        one.actions = -1

    scenario.start.outcome = Outcome("Red", "Over before a round can refresh them.")
    with pytest.raises(AssertionError, match="did not have"):
        check_battle(scenario, 1)
