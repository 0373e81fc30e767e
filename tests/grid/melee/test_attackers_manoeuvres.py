"""The attacker hits on 30 unless a test says otherwise, so a resisting roll of 40 holds, and 20 or 90 does not."""

import pytest

from game.rules.grid.play.combat.manoeuvre_choice import MANOEUVRES
from tests.grid.melee.duel import (
    ABDOMEN,
    CHEST,
    CRITICAL,
    HEAD,
    LEFT_ARM,
    RIGHT_ARM,
    RIGHT_LEG,
    SUCCESS,
    attack,
    duel,
    fighter,
    gained,
    ground,
    hit,
    holds,
    is_unhurt,
    manoeuvres,
    miss,
    next_round,
    parried,
    skill,
)
from tests.table import Fight

ANY_HIT = {"choose-location", "bash-opponent", "trip-opponent", "disarm-opponent", "damage-weapon", "change-range"}
TIRELESS = {"stats": {"INT": 26}}  # 4 actions


def armed(weapon, bo=None, **keys):
    return duel({"weapons": [weapon]} | TIRELESS, bo, **keys)


def test_there_are_twenty_five():
    assert len(MANOEUVRES) == 25


@pytest.mark.parametrize(
    ("weapon", "its_own"),
    [
        ("war sword", {"bleed", "impale"}),
        ("mace", {"stun-location"}),
        ("great axe", {"bleed", "sunder"}),
        ("military pick", {"stun-location", "sunder"}),
        ("net", {"entangle"}),
        ("unarmed", {"grip"}),
    ],
)
def test_what_a_plain_hit_offers(weapon, its_own):
    assert manoeuvres(hit(armed(weapon, {"armour": 1}))) == ANY_HIT | its_own


def test_a_critical_offers_two_more_and_none_of_these_is_taken_twice():
    fight = hit(armed("mace", {"armour": 1}), CRITICAL)
    assert manoeuvres(fight) == ANY_HIT | {"stun-location", "bypass-armour", "maximise-damage"}
    assert "trip-opponent" not in manoeuvres(fight.manoeuvre("trip-opponent"))


def test_two_manoeuvres_on_a_success_are_no_critical():
    fight = parried(duel(bo={"armour": 1}), SUCCESS, 100)
    assert gained(fight) == ("Ada", 2)
    assert not manoeuvres(fight) & {"bypass-armour", "maximise-damage"}


class TestBashOpponent:
    @pytest.mark.parametrize(("damage", "x"), [(2, 7), (10, 7), (11, 8)])
    def test_a_metre_for_each_five_points_before_armour(self, damage, x):
        fight = hit(armed("great club", {"hide": 20})).manoeuvre("bash-opponent").roll(damage=damage, location=CHEST)
        assert (fight["Bo"].base.corner, fight.waiting_for) == ((x, 5), ("Bo", "turn"))

    @pytest.mark.parametrize(("athletics", "prone"), [(30, False), (31, True)])
    def test_into_a_wall_it_is_athletics_at_twenty_less(self, athletics, prone):
        fight = hit(duel(bo={"hide": 20}, rows=ground("#", (7, 5)))).manoeuvre("bash-opponent")
        fight.roll(damage=3, location=CHEST).roll(acrobatics=90, damage=6, location=HEAD, athletics=athletics)
        assert fight["Bo"].is_prone == prone

    @pytest.mark.parametrize(("siz", "may"), [(26, True), (27, False)])
    def test_up_to_twice_the_siz(self, siz, may):
        assert ("bash-opponent" in manoeuvres(hit(duel(bo={"stats": {"SIZ": siz}})))) == may


class TestBleed:
    def cut(self, **bo):
        return hit(duel(bo=bo)).manoeuvre("bleed").roll(damage=2, location=CHEST)

    def test_a_level_of_fatigue_as_each_round_begins(self):
        fight = self.cut().roll(resilience=20)
        assert [fight["Bo"].fatigue, next_round(fight)["Bo"].fatigue, next_round(fight)["Bo"].fatigue] == [0, 1, 2]

    def test_resilience_resists(self):
        assert next_round(self.cut().roll(resilience=40))["Bo"].fatigue == 0

    def test_it_must_draw_blood(self):
        assert next_round(self.cut(armour=2))["Bo"].fatigue == 0


class TestBypassArmour:
    @pytest.mark.parametrize(("which", "left"), [("worn", 2), ("natural", 4)])
    def test_worn_or_natural_but_not_both(self, which, left):
        fight = hit(duel(bo={"armour": 3, "hide": 1}), CRITICAL).manoeuvre("bypass-armour", which)
        assert "bypass-armour" not in manoeuvres(fight)
        assert fight.do("forgo").roll(damage=6, location=CHEST).hit_points("Bo", "chest") == left


class TestBypassParry:
    @pytest.mark.parametrize(("guard", "left"), [("war sword", 4), ("dagger", 1)])
    def test_the_parry_counts_a_size_smaller(self, guard, left):
        fight = parried(duel(bo={"weapons": [guard]}), CRITICAL, SUCCESS).manoeuvre("bypass-parry")
        assert fight.roll(damage=6, location=CHEST).hit_points("Bo", "chest") == left

    def test_a_bigger_shield_still_stops_it(self):
        fight = parried(duel(bo={"weapons": ["heater"]}), CRITICAL, SUCCESS).manoeuvre("bypass-parry")
        assert is_unhurt(fight.roll(damage=6), "Bo")


class TestChooseLocation:
    def test_no_location_is_rolled(self):
        fight = hit(duel()).manoeuvre("choose-location", "head").roll(damage=3)
        assert (fight.hit_points("Bo", "head"), fight.waiting_for) == (2, ("Bo", "turn"))

    @pytest.mark.parametrize(("weapon", "may"), [("war sword", False), ("long spear", True)])
    def test_a_giants_head_takes_a_long_weapon(self, weapon, may):
        fight = hit(armed(weapon, {"stats": {"SIZ": 32}})).manoeuvre("choose-location")
        assert fight.offers("pick", choice="left leg")
        assert bool(fight.offers("pick", choice="head")) == may


class TestEntangle:
    def netted(self, location, ada=None):
        fight = duel({"weapons": ["net"]} | TIRELESS | (ada or {}), {"hide": 4})
        return hit(fight).manoeuvre("entangle").roll(damage=1, location=location)

    def test_an_arm_cannot_use_its_weapon(self):
        assert {answer.using for answer in self.netted(RIGHT_ARM).offers("attack")} == {"unarmed"}

    def test_a_leg_cannot_move(self):
        assert self.netted(RIGHT_LEG).refusal("change-range").rule == "entangle"

    @pytest.mark.parametrize("location", [ABDOMEN, CHEST, HEAD])
    def test_head_or_body_costs_twenty(self, location):
        assert skill(miss(self.netted(location)), "Bo") == 40

    @pytest.mark.parametrize(("evade", "prone"), [(40, False), (20, True)])
    def test_an_action_buys_a_trip(self, evade, prone):
        fight = self.netted(RIGHT_LEG).do("hold").do("drag-down").roll(attack=30, evade=evade)
        assert (fight["Bo"].is_prone, fight["Ada"].actions) == (prone, 2)

    def test_skill_over_100_counts_in_that_trip(self):
        fight = self.netted(RIGHT_LEG, {"skills": {"combat": 120}}).do("hold").do("drag-down").roll(attack=30, evade=40)
        assert (skill(fight, "Ada"), skill(fight, "Bo"), fight["Bo"].is_prone) == (100, 30, True)

    def test_disarming_the_holder_ends_it(self):
        fight = hit(self.netted(LEFT_ARM)).manoeuvre("disarm-opponent").roll(damage=1, location=CHEST, net=90)
        assert (skill(fight, "Ada"), fight["Bo"].held) == (80, ())

    def test_so_does_breaking_the_net(self):
        fight = duel({"weapons": ["net"]}, {"weapons": ["great sword"], "stats": {"STR": 37}})
        hit(fight).manoeuvre("entangle").roll(damage=1, location=RIGHT_LEG)
        hit(fight).manoeuvre("damage-weapon").roll(damage=2, damage_modifier=1, location=CHEST)
        fight.roll(damage=16, damage_modifier=6)
        assert (holds(fight, "Ada"), fight["Bo"].held) == ([], ())

    def test_brawn_is_no_way_out(self):
        assert self.netted(RIGHT_LEG).refusal("break-free").rule == "entangle"

    @pytest.mark.parametrize(("brawn", "is_free"), [(50, True), (51, False)])
    def test_except_from_something_thrown(self, brawn, is_free):
        fight = duel({"weapons": ["bolas"]}, {"hide": 4, "at": [9, 5]}).do("shoot").do("stand").roll(attack=30)
        fight.manoeuvre("entangle").roll(damage=1, location=RIGHT_LEG).do("done")
        assert (not fight.do("break-free").roll(brawn=brawn)["Bo"].held) == is_free


class TestGrip:
    def gripped(self):
        return hit(armed("unarmed")).manoeuvre("grip").roll(damage=1, location=CHEST)

    def test_the_victim_can_neither_use_the_weapon_nor_change_range(self):
        fight = self.gripped()
        assert not fight.offers("attack", using="war sword")
        assert fight.refusal("change-range").rule == "grip"

    @pytest.mark.parametrize(("roll", "is_free"), [(40, True), (20, False)])
    def test_an_action_and_opposed_unarmed_break_it(self, roll, is_free):
        bo = self.gripped().do("break-free").roll(unarmed=[roll, 30])["Bo"]
        assert (not bo.held, bo.actions) == (is_free, 1)

    def test_it_needs_an_empty_hand(self):
        assert "grip" not in manoeuvres(hit(duel({"weapons": ["war sword", "heater"]}), using="unarmed"))


class TestImpale:
    def stuck(self, weapon="war sword", **bo):
        return hit(armed(weapon, bo)).manoeuvre("impale").roll(damage=[2, 2], location=CHEST)

    @pytest.mark.parametrize("rolls", [[2, 5], [5, 2]])
    def test_the_better_of_two_rolls(self, rolls):
        fight = hit(duel()).manoeuvre("impale").roll(damage=rolls, location=CHEST).do("draw-back")
        assert (fight.hit_points("Bo", "chest"), holds(fight, "Ada")) == (2, ["war sword"])
        assert skill(miss(fight), "Bo") == 60

    @pytest.mark.parametrize(("weapon", "left"), [("dagger", 50), ("war sword", 40), ("long spear", 30), ("lance", 20)])
    def test_left_in_it_costs_ten_for_each_size_and_cannot_parry(self, weapon, left):
        fight = self.stuck(weapon).do("leave-in").do("attack")
        assert not fight.offers("parry", using=weapon)
        assert skill(fight.do("stand").roll(attack=90), "Bo") == left

    def test_it_stays_only_in_a_wound(self):
        assert self.stuck(armour=2).waiting_for == ("Bo", "turn")

    @pytest.mark.parametrize(("weapon", "left"), [("war sword", 3), ("trident", 2)])
    def test_pulling_it_out_takes_brawn_and_hurts_again_through_armour(self, weapon, left):
        fight = self.stuck(weapon, armour=1).do("leave-in").do("hold").do("pull-out").roll(brawn=51)
        assert holds(fight, "Ada") == []
        fight.do("hold").do("pull-out").roll(brawn=50, damage=3)
        assert (fight.hit_points("Bo", "chest"), holds(fight, "Ada"), fight["Ada"].actions) == (left, [weapon], 1)
        assert not fight["Bo"].stuck


class TestMaximiseDamage:
    def test_one_die_is_at_its_most_but_the_modifier_is_rolled(self):
        fight = hit(duel({"stats": {"STR": 18}}, {"hide": 5}), CRITICAL).manoeuvre("maximise-damage")
        assert "maximise-damage" not in manoeuvres(fight)
        assert fight.do("forgo").roll(damage_modifier=1, location=CHEST).hit_points("Bo", "chest") == 3

    def test_once_on_2d8(self):
        fight = hit(armed("great sword", {"hide": 5}), 2).manoeuvre("maximise-damage").do("forgo")
        assert fight.asked.dice == 1
        assert fight.roll(damage=2, location=CHEST).hit_points("Bo", "chest") == 2

    def test_it_stacks(self):
        fight = hit(armed("great sword", {"hide": 12}), 2).manoeuvre("maximise-damage").manoeuvre("maximise-damage")
        assert fight.roll(location=CHEST).hit_points("Bo", "chest") == 3


class TestStunLocation:
    def struck(self, location, resilience=20):
        fight = hit(armed("mace", {"armour": 1})).manoeuvre("stun-location")
        return fight.roll(damage=3, location=location, resilience=resilience)

    def test_resilience_resists(self):
        assert self.struck(CHEST, 40).offers("attack", target="Ada")

    def test_it_needs_a_wound(self):
        fight = hit(armed("mace", {"armour": 3})).manoeuvre("stun-location").roll(damage=3, location=HEAD)
        assert fight.offers("attack", target="Ada")

    def test_a_limb_is_useless_a_turn_for_each_point_that_got_through(self):
        fight = self.struck(RIGHT_LEG)
        for _ in range(2):
            assert not fight.offers("stand-up")
            miss(fight.do("hold"))
        assert fight.offers("stand-up")

    def test_the_body_leaves_only_defence(self):
        fight = self.struck(CHEST)
        for _ in range(2):
            assert {answer.verb for answer in fight.asked.answers} == {"prepare-parry", "hold"}
            assert fight.do("hold").do("attack").offers("parry")
            fight.do("stand").roll(attack=90)
        assert fight.offers("attack", target="Ada")

    def test_the_head_leaves_the_victim_helpless_so_a_blow_is_a_critical(self):
        fight = self.struck(HEAD)
        assert (fight.waiting_for, fight["Bo"].is_prone) == (("Ada", "turn"), True)
        assert gained(attack(fight)) == ("Ada", 2)

    def test_and_then_it_wakes(self):
        fight = next_round(self.struck(HEAD)).do("hold")
        assert fight.offers("attack", target="Ada")


class TestSunder:
    @pytest.mark.parametrize(
        ("bo", "roll", "worn", "hide", "left"),
        [
            ({"armour": 4}, 2, 4, 0, 7),
            ({"armour": 4}, 5, 1, 0, 7),
            ({"armour": 4}, 8, 0, 0, 5),
            ({"hide": 4}, 8, 0, 0, 5),
            ({"hide": 4}, 4, 0, 2, 7),
        ],
    )
    def test_what_beats_the_armour_breaks_it_before_it_wounds(self, bo, roll, worn, hide, left):
        victim = hit(armed("great axe", bo)).manoeuvre("sunder").roll(damage=roll, location=CHEST)["Bo"]
        assert (victim.worn[3], victim.hide[3], victim.hit_points[3]) == (worn, hide, left)

    def test_a_battleaxe_needs_both_hands_for_it(self):
        assert "sunder" in manoeuvres(hit(armed("battleaxe")))
        assert "sunder" not in manoeuvres(hit(duel({"weapons": ["battleaxe", "heater"]})))


def test_a_spear_at_two_squares_is_too_far_off_to_be_tripped_by_a_sword():
    fight = parried(Fight(fighter("Ada", 4, 5, weapons=["long spear"]), fighter("Bo", 6, 5)))
    assert manoeuvres(fight) == {"disarm-opponent", "damage-weapon", "change-range", "overextend-opponent"}
