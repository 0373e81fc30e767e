import pytest

from tests.grid.melee.duel import (
    CHEST,
    FAILURE,
    HEAD,
    RIGHT_ARM,
    RIGHT_LEG,
    SUCCESS,
    attack,
    duel,
    fighter,
    is_unhurt,
    miss,
    skill,
)


def grappled(location, *others, bo=None, **keys):
    fight = duel({"weapons": []}, bo, *others, **keys)
    return fight.do("grapple").do("stand").roll(attack=SUCCESS, location=location)


@pytest.mark.parametrize(
    ("blow", "parry", "caught"), [(40, 30, True), (30, 40, False), (30, 90, True), (90, 90, False)]
)
def test_seizing_is_an_opposed_test_with_no_damage_and_no_manoeuvre(blow, parry, caught):
    fight = duel().do("grapple").do("parry").roll(attack=blow, parry=parry)
    if caught:
        fight.roll(location=CHEST)
    assert (bool(fight["Bo"].held), fight.waiting_for) == (caught, ("Bo", "turn"))
    assert is_unhurt(fight, "Bo")


@pytest.mark.parametrize("weapons", [["war sword", "heater"], ["great axe"]])
def test_it_needs_an_empty_hand(weapons):
    assert duel({"weapons": weapons}).refusal("grapple").rule == "grapple"


def test_a_held_arm_is_out_of_use():
    assert not grappled(RIGHT_ARM).offers("attack", using="war sword")


@pytest.mark.parametrize(("location", "combat"), [(HEAD, 40), (CHEST, 40), (RIGHT_LEG, 60)])
def test_a_held_head_or_body_costs_twenty(location, combat):
    assert skill(miss(grappled(location)), "Bo") == combat


def test_the_victim_cannot_move_off():
    assert grappled(RIGHT_LEG).refusal("change-range").rule == "grapple"


def test_the_holder_may_hurt_the_held_location():
    fight = grappled(RIGHT_LEG, bo={"armour": 1}).do("hold").do("wrench").roll(unarmed=[40, 30], damage=3)
    assert (fight.hit_points("Bo", "right leg"), fight["Bo"].actions) == (3, 2)


def test_the_victim_opposes_that_with_brawn_if_it_is_better():
    fight = grappled(RIGHT_LEG, bo={"skills": {"brawn": 80}}).do("hold").do("wrench").roll(unarmed=40, brawn=75)
    assert fight.waiting_for == ("Bo", "turn")
    assert is_unhurt(fight, "Bo")


@pytest.mark.parametrize(("rolls", "is_free"), [([40, 30], True), ([30, 40], False), ([90, 90], False)])
def test_breaking_free_must_win(rolls, is_free):
    assert (not grappled(RIGHT_LEG).do("break-free").roll(unarmed=rolls)["Bo"].held) == is_free


def test_letting_go_is_free():
    fight = grappled(RIGHT_LEG).do("hold").do("let-go")
    assert (fight["Bo"].held, fight["Ada"].actions, fight.waiting_for) == ((), 1, ("Ada", "turn"))


class TestStrayBlows:
    def cy_strikes(self, roll, **keys):
        return attack(grappled(RIGHT_LEG, fighter("Cy", 7, 5, "Ada"), **keys)).roll(attack=roll)

    @pytest.mark.parametrize("double", [22, 88])
    def test_a_double_strikes_the_holder_hit_or_miss_and_gains_no_manoeuvre(self, double):
        fight = self.cy_strikes(double).do("stand").roll(damage=3, location=CHEST)
        assert fight.hit_points("Ada", "chest") == 4
        assert is_unhurt(fight, "Bo")

    def test_any_other_roll_is_as_usual(self):
        assert self.cy_strikes(23).waiting_for == ("Cy", "manoeuvres")

    def test_the_scenario_may_turn_it_off(self):
        assert self.cy_strikes(22, options={"stray_blows": False}).waiting_for == ("Cy", "manoeuvres")

    def test_the_holders_own_double_goes_where_it_was_meant(self):
        assert attack(grappled(RIGHT_LEG).do("hold")).roll(attack=22).waiting_for == ("Ada", "manoeuvres")

    @pytest.mark.parametrize(
        ("double", "evade", "struck"), [(88, 10, False), (88, FAILURE, True), (22, 10, True), (22, 23, False)]
    )
    def test_against_a_miss_a_plain_success_evades(self, double, evade, struck):
        fight = self.cy_strikes(double).do("evade").roll(evade=evade)
        assert (fight.waiting_for == ("Cy", "damage")) == struck

    def test_the_holder_may_parry(self):
        fight = self.cy_strikes(88).do("parry").roll(parry=SUCCESS, damage=6, location=CHEST)
        assert fight.hit_points("Ada", "chest") == 4

    def test_a_stray_blow_is_not_pulled(self):
        fight = attack(grappled(RIGHT_LEG, fighter("Cy", 7, 5, "Ada")), choice="pulled").roll(attack=22)
        assert fight.do("stand").roll(damage=6, location=CHEST).hit_points("Ada", "chest") == 1

    def test_a_fumble_is_settled_first(self):
        assert self.cy_strikes(99).roll(fumble=1).waiting_for == ("Ada", "defence")

    def test_a_fumble_that_strikes_the_fumbler_does_not_cancel_the_double(self):
        fight = self.cy_strikes(99).roll(fumble=17, damage=1, location=CHEST)
        assert not is_unhurt(fight, "Cy")
        assert fight.waiting_for == ("Ada", "defence")
