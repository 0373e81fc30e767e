"""The rule books, and the pages that are made from them."""

from itertools import groupby

import pytest

from docs import make_rule_pages
from game.rules import RULESETS
from game.rules.grid.play.combat.manoeuvre_choice import MANOEUVRES
from game.scenario.rulesets import load_ruleset

BOOK = load_ruleset("grid").book
every_ruleset = pytest.mark.parametrize("rules", RULESETS)


@every_ruleset
def test_the_page_is_up_to_date(rules):
    is_fresh = make_rule_pages.path_of(rules).read_text(encoding="utf-8") == make_rule_pages.page(rules)
    assert is_fresh, f"docs/{rules}.md is stale: run python docs/make_rule_pages.py"


@every_ruleset
def test_each_chapter_is_in_one_piece(rules):
    chapters = [chapter for chapter, _ in groupby(rule.chapter for rule in load_ruleset(rules).book.values())]
    assert len(chapters) == len(set(chapters))


@every_ruleset
def test_every_entry_is_whole_sentences(rules):
    for rule in load_ruleset(rules).book.values():
        assert rule.title and rule.text, rule.name
        assert all(text.endswith(".") and "\n" not in text for text in (rule.text, rule.ruling) if text), rule.name


@pytest.mark.parametrize("name", MANOEUVRES)
def test_a_manoeuvre_opens_with_a_hint_that_fits_its_button(name):
    assert len(BOOK[name].text.split(". ")[0]) < 89
