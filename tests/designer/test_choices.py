"""Bases, searches, and deleting from the library."""

from pathlib import Path

import pytest

from game.files.library import own_figures, read_figure_alone, read_library, save_figure, save_item
from game.files.library_files import library_folder
from game.rules import RULESETS
from game.scenario.rulesets import load_ruleset
from tests.designer.bestiary import RULES
from tests.designer.test_designer import Gm

RAKE = {"damage": "1D4"}


@pytest.mark.parametrize("name", RULESETS)
def test_a_base_is_chosen_and_handed_back_to_its_size(name):
    gm = Gm({"name": "Wyrm"}, rules=(rules := load_ruleset(name)))
    gm.pick("base", "3 x 2")
    assert "3 x 2" in gm.words
    gm.press("Done")
    assert read_figure_alone(rules, *gm.done, Path()).start.figures["Wyrm"].base[2:] == (3, 2)
    again = Gm(gm.done[0], rules=rules)
    again.pick("base", "by its")
    again.press("Done")
    assert "base" not in again.done[0]


@pytest.mark.parametrize(("choice", "parries"), [("no", False), ("yes", True), ("as usual", None)])
def test_an_arc_weapon_is_told_whether_it_parries(choice, parries):
    gm = Gm(rules=load_ruleset("arc"))
    gm.key("3")
    gm.click_at(gm.spots("Make your own")[0].rect.center)
    gm.type("Quern")
    gm.pick("parries", choice)
    gm.press("Keep in library")
    gm.press("Done")
    assert gm.done[1]["weapons"]["quern"].get("parries") is parries


def test_a_search_chooses_the_name_that_was_typed():
    gm = Gm(rules=load_ruleset("ranks"))
    gm.key("3")
    gm.pick("Add a weapon", "broadsword")  # the barbed one is listed first
    gm.press("Done")
    assert gm.done[0]["weapons"] == ["broadsword"]


def test_deleting_a_figure_asks_first_and_destroys_no_file():
    for about in "the elder", "the younger":
        save_figure(RULES, {"name": "Hob", "about": about}, {})
        gm = Gm()
        gm.keys("F Delete Enter")
        assert list(own_figures(RULES)) == ["Hob"]
        gm.key("F")
        gm.press("Delete")
        gm.key("D")
        assert not own_figures(RULES)
    kept = "".join(path.read_text() for path in (library_folder() / "grid" / "deleted").iterdir())
    assert "the elder" in kept and "the younger" in kept


def test_a_weapon_is_not_deleted_from_under_a_figure():
    save_item(RULES, "weapons", "rake", RAKE)
    hob = save_figure(RULES, {"name": "Hob", "weapons": ["rake"]}, {"weapons": {"rake": RAKE}})
    gm = Gm({"name": "Nan", "spare": ["rake"]})
    gm.key("3")
    gm.press("Add a weapon")
    gm.press("Delete")
    assert "Rake is in use" in gm.words and "Hob" in gm.words
    gm.key("Enter")
    hob.unlink()
    gm.press("Add a weapon")
    gm.keys("Delete D")
    assert not read_library(RULES).tables
    assert [item.name for item in gm.finish().spare] == ["rake"]


def test_a_deleted_weapon_leaves_the_list():
    save_item(RULES, "weapons", "rake", RAKE)
    gm = Gm()
    gm.key("3")
    gm.press("Add a weapon")
    assert gm.spots("Rake")
    gm.keys("Delete D")
    gm.press("Add a weapon")
    assert not gm.spots("Rake")
