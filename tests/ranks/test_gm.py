"""The GM's rulings under the strike-rank rules."""

from pathlib import Path

import pytest

from game.engine.display import COMPASS
from game.engine.questions import RefusedError
from game.engine.rulings import Ruling
from game.files import saves
from game.rules.ranks.model.skills import plain_skill
from tests.checker import facts
from tests.table import Play, entry


class Gm(Play):
    """Ada has 12 hit points: 4 in the head and each leg, and 3 in each arm."""

    def __init__(self, rules="ranks", **keys):
        ada = entry("Ada", 2, 2, "Red", **{"weapons": ["broadsword"], "skills": {"dodge": 40}} | keys)
        super().__init__(ada, entry("Bo", 2, 8, "Red"), entry("Grub", 12, 2, "Blue"), rules=rules)

    def rule(self, ruling, figure="Ada", **fields):
        self.battle.rule(Ruling(ruling, figure, **fields))
        return self["Ada"]


def test_a_wound_has_its_usual_effects_and_can_be_taken_back():
    gm = Gm()
    ada = gm.rule("hit-points", choice="right arm", amount=-3)
    assert (ada.total, ada.out, ada.held, ada.bleeding) == (6, "unconscious", [], (4,))
    ada = gm.rule("hit-points", choice="right arm", amount=3)
    assert (ada.total, ada.out, ada.bleeding, ada.maimed) == (12, "", (), {})


def test_the_total_can_be_set_by_itself():
    ada = Gm().rule("hit-points", choice="total", amount=2)
    assert (ada.hit_points, ada.out) == (ada.profile.hit_points, "unconscious")


def test_a_revived_figure_has_just_enough_to_stay_awake():
    gm = Gm()
    assert gm.rule("hit-points", choice="head", amount=-4).out
    ada = gm.rule("fate", choice="back in the fight")
    assert (ada.out, ada.hit_points[6], ada.total, ada.is_prone) == ("", 1, 4, True)


def test_one_who_cannot_stand_stays_prone():
    gm = Gm()
    gm.rule("hit-points", choice="abdomen", amount=0)
    with pytest.raises(RefusedError, match="too badly hurt"):
        gm.rule("condition", choice="prone", option="ends")


def test_judgments_add_up():
    gm = Gm()
    gm.rule("modifier", choice="dodge", amount=15)
    ada = gm.rule("modifier", choice="all", amount=-5)
    assert plain_skill(gm.state, ada, "dodge").total == 50


def test_facing_conditions_and_magic_points():
    gm = Gm()
    gm.rule("facing", choice="south-west")
    gm.rule("condition", choice="dazzled", amount=2)
    ada = gm.rule("magic-points", amount=4)
    assert (COMPASS[ada.facing], ada.conditions, ada.magic_points) == ("south-west", {"dazzled": 2}, 4)


def test_weapons_are_given_filled_and_taken():
    gm = Gm("modern", weapons=["light pistol"], loaded=1)
    gm.rule("gear", option="give", choice="riot shield")
    gm.rule("gear", option="give", choice="light pistol")
    gm.rule("gear", option="mend and load", choice="light pistol")
    ada = gm.rule("gear", option="set ammunition", choice="light pistol", amount=5)
    assert [(item.name, item.place) for item in ada.held] == [("light pistol", "right"), ("riot shield", "left")]
    assert (ada.gear[0].loaded, ada.gear[0].shots, ada.item("second light pistol").place) == (8, 5, "spare")
    assert gm.rule("gear", option="take away", choice="riot shield").item("riot shield") is None


def test_an_added_figure_faces_the_enemy_and_outlasts_a_save():
    gm = Gm()
    gm.rule("add", None, choice="knight", option="Red", at=(12, 6))
    knight = gm["Knight"]
    assert (COMPASS[knight.facing], knight.worn[3].points, knight.total) == ("north", 8, 16)
    assert facts(saves.decode(saves.encode(gm.battle), Path("ruled")).state) == facts(gm.state)


def test_play_goes_on_without_a_figure_that_was_about_to_declare():
    gm = Gm()
    first = gm.asked.figure if gm.asked.figure != "Grub" else "Ada"
    gm.battle.rule(Ruling("remove", first))
    assert gm.asked.figure != first
    assert not gm.battle.outcome
