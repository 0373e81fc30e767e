"""Things are found by their kind, and skills by the names that sister games give them."""

import pytest

from game.disk.errors import FileError
from game.scenario.rulesets import load_ruleset
from tests.designer.test_designer import Gm
from tests.table import entry, scenario


def figure(rules="grid", weapons=None, **keys):
    tables = {"weapons": weapons} if weapons else {}
    return scenario(entry("Ada", 1, 1, **keys), rules=rules, **tables).start.figures["Ada"]


@pytest.mark.parametrize(
    ("rules", "search", "found", "not_found"),
    [
        ("grid", "shield", "Heater", "Dagger"),
        ("grid", "shields", "Buckler", "Dagger"),
        ("ranks", "shield", "Buckler", "Dagger"),
        ("modern", "firearm", "Assault rifle", "Dagger"),
        ("arc", "blunt", "Mace", "Dagger"),
    ],
)
def test_a_search_finds_weapons_by_their_kind(rules, search, found, not_found):
    gm = Gm(rules=load_ruleset(rules))
    gm.key("3")
    gm.press("Add a weapon")
    gm.type(search)
    assert found in gm.words and not_found not in gm.words


@pytest.mark.parametrize("like", [{}, {"like": "knight"}])
def test_endurance_and_willpower(like):
    skills = figure(skills={"Endurance": 13, "willpower": 14, "dodge": 15}, **like).profile.skills
    assert (skills["resilience"], skills["persistence"], skills["evade"]) == (13, 14, 15)


def test_other_names_under_other_rules():
    assert figure("ranks", skills={"evade": 44}).profile.skills["dodge"] == 44
    assert figure("arc", skills={"unarmed": 3}).sheet.skills["brawl"] == 3


def test_a_weapon_keeps_a_name_that_is_also_a_skills():
    ada = figure(weapons={"willpower": {"damage": "1D8"}}, skills={"willpower": 90}, stats={"POW": 10})
    assert (ada.profile.skills["willpower"], ada.profile.skills["persistence"]) == (90, 20)


def test_two_names_for_one_skill_are_refused():
    with pytest.raises(FileError, match='endurance: this is the same skill as "resilience"'):
        figure(skills={"resilience": 40, "endurance": 60})


def test_a_far_fetched_name_is_not_suggested():
    with pytest.raises(FileError, match='unknown skill "endurance"; choose from dodge'):
        figure("ranks", skills={"endurance": 60})


def test_the_designer_shows_and_changes_a_skill_that_had_another_name():
    gm = Gm({"name": "Ada", "side": "Gold", "at": [2, 3], "skills": {"endurance": 61}})
    gm.key("2")
    gm.fill("skills.resilience", "70")
    assert gm.finish().profile.skills["resilience"] == 70
