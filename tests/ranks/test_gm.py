"""The GM's rulings under the strike-rank rules."""

from pathlib import Path

import pytest

from game.engine.display import COMPASS
from game.engine.questions import RefusedError
from game.engine.rulings import Ruling
from game.files import saves
from game.rules.ranks.model.current_numbers import enc_rank
from game.rules.ranks.model.rolls import GRADES
from game.rules.ranks.model.skills import modified_skill
from tests.checker import facts
from tests.ranks.table import Bout, fighter, says
from tests.table import Play, entry


class Gm(Play):
    """Ada has 12 hit points: 4 in the head and each leg, and 3 in each arm."""

    def __init__(self, rules="ranks", options=None, **keys):
        ada = entry("Ada", 2, 2, "Red", **{"weapons": ["broadsword"], "skills": {"dodge": 40}} | keys)
        super().__init__(
            ada, entry("Bo", 2, 8, "Red"), entry("Grub", 12, 2, "Blue"), rules=rules, options=options or {}
        )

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
    assert modified_skill(gm.state, ada, "dodge").total == 50


def test_the_gms_judgment_bears_on_a_blow_and_on_a_roll_that_is_called_for():
    bout = Bout(fighter("Ada", 5, 5), fighter("Bo", 6, 5, weapons=[]))
    bout.battle.rule(Ruling("modifier", "Ada", choice="attack", amount=20))
    bout.declare(Ada=says("attack", "Bo")).roll(attack=70, damage=1, location=12)
    assert (bout["Bo"].total, "gm-judgment" in bout.applied) == (10, True)
    bout.battle.rule(Ruling("skill-roll", "Bo", choice="DEX x 5", amount=-10))
    assert GRADES[bout.roll(DEX_x_5=46).last_test("Bo").grade] == "failure"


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


def test_one_whom_the_gm_fells_is_helpless_and_stays_down_until_revived():
    bout = Bout(fighter("Ada", 5, 5), fighter("Bo", 6, 5), fighter("Cy", 15, 5, "Bo"))
    bout.battle.rule(Ruling("fate", "Bo", choice="unconscious"))
    bout.declare(Ada=says("finish", "Bo")).until("Ada", "attack").roll(attack=75, damage=1, location=12)
    assert (bout.state.round, bout["Bo"].total, bout["Bo"].out) == (2, 10, "unconscious")
    bout.battle.rule(Ruling("fate", "Bo", choice="back in the fight"))
    assert (bout.declare()["Bo"].out, bout["Bo"].conditions) == ("", {"prone": 1})


def test_a_felled_vehicle_is_wrecked():
    gm = Gm("modern", mount="motorcycle")
    assert gm.rule("fate", gm["Ada"].mount, choice="dead").mount is None
    assert [one.out for one in gm.state.figures.values() if one.profile.is_vehicle] == ["wrecked"]


def test_fatigue_can_be_laid_on_until_a_figure_collapses_and_lifted_again():
    """Ada has 22 fatigue points, less 1.5 for her sword."""
    gm = Gm(options={"tiring": True})
    assert enc_rank(gm.state, gm.rule("fatigue", amount=10)) == 2
    assert (gm.rule("fatigue", amount=42).out, gm.rule("fatigue", amount=43).out) == ("", "unconscious")
    assert (gm.rule("fatigue", amount=0).out, enc_rank(gm.state, gm["Ada"])) == ("", 0)


def test_a_spell_can_be_ended():
    bout = Bout(fighter("Ada", 5, 5, spells=["protection 2"]), fighter("Bo", 15, 5))
    with pytest.raises(RefusedError, match="no spell on Ada"):
        bout.battle.rule(Ruling("end-spell", "Ada"))
    bout.declare(Ada=says("cast", "Ada", choice="2")).roll(casting=50)
    assert len(bout["Ada"].enchantments) == 1
    bout.battle.rule(Ruling("end-spell", "Ada", choice="protection"))
    assert (bout["Ada"].enchantments, bout["Ada"].magic_points) == ((), 9)
