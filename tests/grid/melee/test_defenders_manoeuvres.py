import pytest

from tests.grid.melee.duel import (
    CHEST,
    CRITICAL,
    FAILURE,
    QUICK,
    RIGHT_LEG,
    SUCCESS,
    duel,
    evaded,
    hit,
    holds,
    is_unhurt,
    manoeuvres,
    miss,
    parried,
    skill,
)

ANY_DEFENCE = {"trip-opponent", "disarm-opponent", "damage-weapon", "change-range", "overextend-opponent"}
GREAT = {"weapons": ["great sword"]}


def test_what_each_kind_of_defence_offers():
    assert manoeuvres(evaded(duel())) == ANY_DEFENCE
    assert manoeuvres(parried(duel())) == ANY_DEFENCE | {"riposte"}
    critical = ANY_DEFENCE | {"riposte", "blind-opponent", "pin-weapon"}
    assert manoeuvres(parried(duel(), FAILURE, CRITICAL)) == critical
    assert manoeuvres(parried(duel(), SUCCESS, CRITICAL)) == critical | {"enhance-parry", "redirect-blow", "stand-fast"}


def turns_without_an_attack(fight, rule):
    """Ada's, with Bo filling in between them."""
    turns = 0
    while not miss(fight).offers("attack", target="Bo"):
        assert fight.refusal("attack").rule == rule
        fight.do("hold")
        turns += 1
    return turns


def critical_parry(ada=None):
    return parried(duel(ada, {"stats": {"INT": 40}, "armour": "plate"}), FAILURE, CRITICAL)


class TestBlindOpponent:
    @pytest.mark.parametrize("turns", [1, 3])
    def test_no_attacks_for_1d3_turns(self, turns):
        fight = critical_parry().manoeuvre("blind-opponent").do("forgo").roll(evade=40, turns=turns)
        assert turns_without_an_attack(fight, "blind-opponent") == turns

    def test_a_better_critical_resists(self):
        fight = critical_parry().manoeuvre("blind-opponent").do("forgo").roll(evade=4)
        assert turns_without_an_attack(fight, "blind-opponent") == 0

    def test_a_shield_resists_with_the_style(self):
        fight = critical_parry({"weapons": ["war sword", "heater"]}).manoeuvre("blind-opponent").do("forgo")
        assert skill(fight.roll(heater=6), "Ada") == 60


class TestEnhanceParry:
    @pytest.mark.parametrize(("guard", "left"), [("war sword", 4), ("dagger", 1)])
    def test_the_parry_counts_a_size_larger(self, guard, left):
        fight = parried(duel(GREAT, {"weapons": [guard]}), SUCCESS, CRITICAL).manoeuvre("enhance-parry")
        assert fight.roll(damage=6, location=CHEST).hit_points("Bo", "chest") == left

    def test_half_becomes_all(self):
        fight = parried(duel(GREAT, {"weapons": ["heater"]}), SUCCESS, CRITICAL).manoeuvre("enhance-parry")
        assert is_unhurt(fight.roll(damage=6), "Bo")


class TestOverextendOpponent:
    def test_no_attack_next_turn(self):
        fight = critical_parry().manoeuvre("overextend-opponent").do("forgo")
        assert turns_without_an_attack(fight, "overextend-opponent") == 1

    def test_it_stacks(self):
        fight = critical_parry().manoeuvre("overextend-opponent").manoeuvre("overextend-opponent")
        assert turns_without_an_attack(fight, "overextend-opponent") == 2


class TestPinWeapon:
    def pinned(self, **ada):
        return critical_parry(ada).manoeuvre("pin-weapon").do("forgo")

    def test_it_neither_parries_nor_attacks(self):
        fight = self.pinned().do("attack")
        assert not fight.offers("parry", using="war sword")
        assert not fight.do("stand").roll(attack=FAILURE).offers("attack", using="war sword")

    @pytest.mark.parametrize(("roll", "is_free"), [(40, True), (20, False)])
    def test_an_action_and_opposed_combat_skills_free_it(self, roll, is_free):
        ada = self.pinned().do("hold").do("break-free").roll(combat=[roll, 30])["Ada"]
        assert (not ada.held, ada.actions) == (is_free, 0)

    def test_or_brawn(self):
        assert not self.pinned(skills={"brawn": 85}).do("hold").do("break-free").roll(brawn=80, combat=30)["Ada"].held


def test_redirect_blow_lets_the_defender_pick_the_location():
    fight = parried(duel(GREAT), SUCCESS, CRITICAL).manoeuvre("redirect-blow", "left leg").roll(damage=3)
    assert fight["Bo"].hit_points == (5, 2, 6, 7, 4, 4, 5)


def test_regain_footing_stands_up_for_nothing():
    bo = parried(duel(bo={"prone": True})).manoeuvre("regain-footing")["Bo"]
    assert (bo.is_prone, bo.actions) == (False, 1)


def test_but_not_on_a_useless_leg():
    fight = hit(duel()).do("forgo").roll(damage=5, location=RIGHT_LEG, turns=1, resilience=90).do("hold")
    assert "regain-footing" not in manoeuvres(parried(fight))


class TestRiposte:
    def test_an_attack_at_once_for_an_action_and_the_turn_is_still_to_come(self):
        fight = parried(duel(bo={"stats": QUICK})).manoeuvre("riposte")
        assert (fight.waiting_for, fight["Bo"].actions) == (("Ada", "defence"), 1)
        fight.do("stand").roll(attack=SUCCESS).do("forgo").roll(damage=3, location=CHEST)
        assert (fight.hit_points("Ada", "chest"), fight.waiting_for) == (4, ("Bo", "turn"))

    def test_it_is_made_with_what_parried(self):
        fight = duel(bo={"weapons": ["war sword", "heater"]}).do("attack").do("parry", using="heater")
        fight.roll(attack=FAILURE, parry=SUCCESS).manoeuvre("riposte").do("stand").roll(attack=SUCCESS)
        assert fight.do("forgo").asked.sides == 4

    def test_not_with_no_action_left(self):
        assert "riposte" not in manoeuvres(parried(miss(miss(duel()))))


@pytest.mark.parametrize(("weapon", "manoeuvre"), [("net", "entangle"), ("unarmed", "grip")])
def test_slip_free_ends_a_hold(weapon, manoeuvre):
    fight = hit(duel({"weapons": [weapon]})).manoeuvre(manoeuvre).roll(damage=1, location=RIGHT_LEG).do("hold")
    assert not parried(fight).manoeuvre("slip-free")["Bo"].held


def test_slip_free_ends_a_pin():
    fight = parried(duel(), FAILURE, CRITICAL).manoeuvre("pin-weapon").do("forgo")
    assert not parried(fight).manoeuvre("slip-free")["Ada"].held


def test_stand_fast_cancels_the_knockback():
    fight = parried(duel(GREAT, GREAT), SUCCESS, CRITICAL).manoeuvre("stand-fast").roll(damage=16)
    assert (fight["Bo"].base.corner, fight.waiting_for) == ((6, 5), ("Bo", "turn"))


class TestTakeWeapon:
    @pytest.mark.parametrize(("roll", "owner"), [(40, "Ada"), (20, "Bo")])
    def test_a_bare_hand_ends_up_with_it(self, roll, owner):
        fight = parried(duel(bo={"weapons": []})).manoeuvre("take-weapon").roll(war_sword=roll)
        assert [name for name in ("Ada", "Bo") if holds(fight, name)] == [owner]

    def test_not_from_over_twice_the_str(self):
        assert "take-weapon" not in manoeuvres(parried(duel({"stats": {"STR": 23}}, {"weapons": []})))
