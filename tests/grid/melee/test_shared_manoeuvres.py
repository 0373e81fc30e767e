"""Those open to either side. The winner's roll is 30, so a resisting roll of 40 holds, and 20 or 90 does not."""

import pytest

from tests.grid.melee.duel import CHEST, CRITICAL, duel, hit, holds, lying, manoeuvres, parried, skill


class TestChangeRange:
    def test_a_defender_leaves_with_no_roll_no_cost_and_no_blow(self):
        fight = parried(duel()).manoeuvre("change-range")
        assert (11, 5) not in fight.stops("change-range")
        fight.do("change-range", to=(10, 5))
        assert (fight["Bo"].base.corner, fight["Bo"].engaged, fight["Bo"].actions) == ((10, 5), (), 1)
        assert fight.waiting_for == ("Bo", "turn")

    def test_an_attacker_goes_round_once_the_blow_has_landed(self):
        fight = hit(duel({"mov": 2})).manoeuvre("change-range").roll(damage=1, location=CHEST)
        assert fight.do("change-range", to=(7, 5))["Ada"].base.corner == (7, 5)


class TestDamageWeapon:
    @pytest.mark.parametrize(("damage", "left"), [(5, 10), (6, 10), (8, 8)])
    def test_ap_come_off_first(self, damage, left):
        fight = parried(duel()).manoeuvre("damage-weapon").roll(damage=damage)
        assert fight["Ada"].items[0].hit_points == left

    def test_it_breaks_at_nothing(self):
        fight = parried(duel({"weapons": ["club"]})).manoeuvre("damage-weapon").roll(damage=8)
        assert holds(fight, "Ada") == lying(fight) == []

    def test_an_attacker_may_pick_the_shield(self):
        fight = hit(duel(bo={"weapons": ["war sword", "target"]})).manoeuvre("damage-weapon", "target")
        fight.roll(damage=1, location=CHEST).roll(damage=7)
        assert [item.hit_points for item in fight["Bo"].items] == [10, 9]

    def test_bare_hands_have_nothing_to_break_or_lose(self):
        assert not manoeuvres(parried(duel({"weapons": []}))) & {"damage-weapon", "disarm-opponent"}


class TestDisarmOpponent:
    def test_combat_skill_resists(self):
        fight = parried(duel()).manoeuvre("disarm-opponent").roll(war_sword=40)
        assert (skill(fight, "Ada"), holds(fight, "Ada")) == (60, ["war sword"])

    def test_the_weapon_falls(self):
        fight = parried(duel()).manoeuvre("disarm-opponent").roll(war_sword=20).do("let-fall")
        assert (holds(fight, "Ada"), lying(fight)) == ([], [("war sword", (5, 5))])

    def test_or_a_free_hand_takes_it(self):
        fight = parried(duel(bo={"weapons": ["mace"]})).manoeuvre("disarm-opponent").roll(war_sword=90).do("take-it")
        assert (holds(fight, "Bo"), lying(fight)) == (["mace", "war sword"], [])

    def test_two_hands_hold_on_at_twenty_more(self):
        fight = parried(duel({"weapons": ["quarterstaff"]})).manoeuvre("disarm-opponent").roll(quarterstaff=80)
        assert (skill(fight, "Ada"), holds(fight, "Ada")) == (80, ["quarterstaff"])

    @pytest.mark.parametrize(("strength", "may"), [(22, True), (23, False)])
    def test_up_to_twice_the_str(self, strength, may):
        assert ("disarm-opponent" in manoeuvres(parried(duel({"stats": {"STR": strength}})))) == may


class TestTripOpponent:
    @pytest.mark.parametrize(("evade", "prone"), [(40, False), (20, True), (90, True)])
    def test_evade_resists_and_costs_nothing(self, evade, prone):
        fight = hit(duel()).manoeuvre("trip-opponent").roll(damage=1, location=CHEST, evade=evade)
        assert (fight["Bo"].is_prone, fight["Bo"].actions) == (prone, 2)
        assert fight.offers("attack", target="Ada")

    def test_the_original_roll_keeps_its_grade(self):
        fight = parried(duel(), parry=CRITICAL).manoeuvre("trip-opponent").do("forgo")
        assert fight.roll(evade=50)["Ada"].is_prone

    def test_four_legs_stand_on_athletics_and_twenty(self):
        fight = parried(duel({"shape": "long", "weapons": ["bite"]})).manoeuvre("trip-opponent")
        assert not fight.roll(athletics=70)["Ada"].is_prone

    def test_not_someone_who_is_down(self):
        assert "trip-opponent" not in manoeuvres(hit(duel(bo={"prone": True})))
