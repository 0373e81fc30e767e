from itertools import product

import pytest

from tests.grid.melee.duel import (
    CHEST,
    CRITICAL,
    FAILURE,
    FUMBLE,
    SUCCESS,
    attack,
    duel,
    gained,
    hit,
    is_unhurt,
    miss,
    parried,
)

ROLLS = (CRITICAL, SUCCESS, FAILURE, FUMBLE)
GAINS = (
    None, ("Ada", 1), ("Ada", 2), ("Ada", 3),
    ("Bo", 1), None, ("Ada", 1), ("Ada", 2),
    ("Bo", 2), ("Bo", 1), None, None,
    ("Bo", 3), ("Bo", 2), None, None,
)  # fmt: skip


@pytest.mark.parametrize(("rolls", "gain"), list(zip(product(ROLLS, ROLLS), GAINS, strict=True)))
def test_the_gap_in_grades_is_the_number_of_manoeuvres(rolls, gain):
    assert gained(parried(duel(), *rolls)) == gain


@pytest.mark.parametrize(("roll", "gain"), list(zip(ROLLS, GAINS[2::4], strict=True)))
def test_no_defence_is_a_failure_and_costs_nothing(roll, gain):
    fight = hit(duel(), roll)
    assert (gained(fight), fight["Bo"].actions) == (gain, 2)


def test_a_parry_is_declared_and_paid_for_before_the_attack_roll():
    fight = attack(duel(), "parry")
    assert (fight.waiting_for, fight["Bo"].actions) == (("Ada", "attack"), 1)
    assert fight.roll(attack=FAILURE).waiting_for == ("Bo", "parry")


def test_a_conditional_parry_of_a_miss_costs_and_gains_nothing():
    fight = attack(duel(), "conditional-parry").roll(attack=FAILURE)
    assert (fight.waiting_for, fight["Bo"].actions) == (("Bo", "turn"), 2)


def test_a_conditional_parry_of_a_hit_is_like_any_other():
    fight = attack(duel(), "conditional-parry").roll(attack=SUCCESS, parry=CRITICAL)
    assert (gained(fight), fight["Bo"].actions) == (("Bo", 1), 1)


@pytest.mark.parametrize(
    ("weapon", "guard", "roll", "lost"),
    [
        ("great axe", "great sword", 3, 0),
        ("great axe", "target", 3, 3),
        ("great axe", "war sword", 3, 5),
        ("great axe", "dagger", 3, 5),
        ("war sword", "kite", 5, 0),
        ("war sword", "dagger", 4, 2),
        ("war sword", "unarmed", 5, 3),
        ("war sword", "dirk", 5, 0),
        ("war sword", "main gauche", 5, 0),
        ("ball and chain", "war sword", 4, 3),
        ("ball and chain", "heater", 4, 0),
        ("war sword", "ball and chain", 5, 3),
        ("military flail", "heater", 5, 3),
    ],
)
def test_the_size_of_the_parrying_weapon_stops_all_half_or_none(weapon, guard, roll, lost):
    fight = parried(duel({"weapons": [weapon]}, {"weapons": [guard]}), SUCCESS, SUCCESS).roll(damage=roll)
    if lost:
        fight.roll(location=CHEST)
    assert (fight.waiting_for, fight.hit_points("Bo", "chest")) == (("Bo", "turn"), 7 - lost)


def test_even_a_critical_parry_needs_the_size():
    fight = parried(duel({"weapons": ["great axe"]}), SUCCESS, CRITICAL).do("forgo")
    assert fight.roll(damage=3, location=CHEST).hit_points("Bo", "chest") == 2


def test_the_parry_comes_off_before_the_armour():
    fight = parried(duel(bo={"weapons": ["dagger"], "armour": 2}), SUCCESS, SUCCESS)
    assert fight.roll(damage=8, location=CHEST).hit_points("Bo", "chest") == 7 - (4 - 2)


def test_a_prepared_parry_is_paid_for_already():
    fight = duel().do("prepare-parry").do("done")
    parried(fight, SUCCESS, SUCCESS).roll(damage=8)
    assert fight["Ada"].actions == 1
    assert is_unhurt(fight, "Ada")


def test_a_prepared_parry_lapses_at_the_next_turn():
    fight = miss(duel().do("prepare-parry").do("done")).do("hold")
    assert attack(fight, "parry")["Ada"].actions == 0


@pytest.mark.parametrize(("traits", "may"), [([], False), (["formidable"], True)])
def test_only_a_formidable_beast_parries(traits, may):
    fight = duel(bo={"shape": "long", "weapons": ["claw"], "traits": traits}).do("attack")
    assert bool(fight.offers("parry")) == may


@pytest.mark.parametrize("verb", ["grapple", "leap"])
def test_a_grapple_or_a_leap_may_be_parried_only_if_it_hits(verb):
    def declared():
        return duel(bo={"weapons": ["heater"]}).do(verb).do("conditional-parry", using="heater")

    missed, stopped = declared().roll(attack=90), declared().roll(attack=30, parry=40)
    assert (missed["Bo"].actions, stopped["Bo"].actions) == (2, 1)
    assert (stopped.waiting_for, stopped["Bo"].held, stopped["Bo"].is_prone) == (("Bo", "turn"), (), False)


@pytest.mark.parametrize(("defence", "attack_skill"), [("parry", 30), ("conditional-parry", 60)])
def test_skill_over_100_lowers_a_grapple_only_for_a_plain_parry(defence, attack_skill):
    fight = duel(bo={"skills": {"combat": 130}}).do("grapple").do(defence, using="war sword").roll(attack=90)
    assert fight.last_test("Ada").skill.total == attack_skill
