"""Every blow here is a success on 30, so Resilience holds on 40 and loses on 20 or 90."""

import pytest

from tests.grid.melee.duel import (
    ABDOMEN,
    CHEST,
    CRITICAL,
    HEAD,
    LEFT_ARM,
    RIGHT_ARM,
    RIGHT_LEG,
    duel,
    fighter,
    hit,
    holds,
    lying,
    next_round,
    wound,
)

GREAT = {"weapons": ["great sword"]}


def test_a_minor_wound_does_nothing_more():
    assert wound(duel(), 6, CHEST).offers("attack", target="Ada")


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_a_serious_wound_stops_attacks_for_1d3_turns_but_not_defence(turns):
    fight = wound(duel({"stats": {"INT": 26}}), 7, CHEST).roll(turns=turns, resilience=40)
    for _ in range(turns):
        assert fight.refusal("attack").rule == "wounds"
        fight.do("hold").do("attack")
        assert fight.offers("parry") and fight.offers("evade")
        fight.do("stand").roll(attack=90)
    assert fight.offers("attack", target="Ada")


@pytest.mark.parametrize(("resilience", "out"), [(40, ""), (3, ""), (20, "unconscious"), (90, "unconscious")])
@pytest.mark.parametrize(("damage", "location"), [(6, ABDOMEN), (7, CHEST), (5, HEAD)])
def test_resilience_is_opposed_to_the_attack_roll(damage, location, resilience, out):
    assert wound(duel(), damage, location).roll(turns=1, resilience=resilience)["Bo"].out == out


def test_a_plain_success_does_not_stand_up_to_a_critical():
    fight = hit(duel(), CRITICAL).do("forgo").roll(damage=5, location=HEAD, turns=1, resilience=50)
    assert (fight["Bo"].out, fight.battle.outcome.winner) == ("unconscious", "Ada")


def test_each_new_wound_is_tested():
    fight = wound(duel(), 7, CHEST).roll(turns=1, resilience=40).do("hold")
    assert wound(fight, 1, CHEST).roll(turns=1, resilience=90)["Bo"].out == "unconscious"


def test_a_useless_leg_keeps_the_figure_down():
    fight = wound(duel(), 5, RIGHT_LEG).roll(turns=1, resilience=90)
    assert fight["Bo"].is_prone
    assert fight.refusal("stand-up").rule == "wounds"


def test_a_useless_arm_drops_its_weapon():
    fight = wound(duel(), 4, RIGHT_ARM).roll(turns=1, resilience=90)
    assert (holds(fight, "Bo"), lying(fight)) == ([], [("war sword", (6, 5))])


def test_a_strapped_shield_stays_on_a_useless_arm_but_does_nothing():
    fight = wound(duel(bo={"weapons": ["war sword", "heater"]}), 4, LEFT_ARM).roll(turns=1, resilience=90)
    assert (holds(fight, "Bo"), fight["Bo"].style_action) == (["war sword", "heater"], 0)
    assert not fight.do("hold").do("attack").offers("parry", using="heater")


def test_a_two_handed_weapon_needs_both_arms():
    fight = wound(duel(bo=GREAT), 4, LEFT_ARM).roll(turns=1, resilience=90).do("hold").do("attack")
    assert not fight.offers("parry", using="great sword")


def test_one_short_of_minus_full_is_still_serious():
    assert not wound(duel(GREAT), 9, HEAD).roll(turns=1, resilience=40)["Bo"].out


@pytest.mark.parametrize(
    ("location", "resilience", "out"),
    [(RIGHT_LEG, 40, "incapacitated"), (RIGHT_LEG, 90, "unconscious"), (HEAD, 40, "unconscious"), (HEAD, 90, "dead")],
)
def test_a_major_wound_ends_the_figures_fight(location, resilience, out):
    bo = wound(duel(GREAT), 10, location).roll(resilience=resilience)["Bo"]
    assert (bo.out, bo.is_prone) == (out, True)


@pytest.mark.parametrize(("location", "rounds"), [(HEAD, 4), (RIGHT_LEG, 70)])
def test_untreated_it_kills_in_rounds_or_in_minutes(location, rounds):
    bo = {"stats": {"CON": 4, "POW": 3, "SIZ": 20}}
    fight = duel(GREAT, bo, fighter("Cy", 18, 10, "Bo"), round_limit=100)
    wound(fight, 10, location).roll(resilience=40)
    for _ in range(rounds):
        assert next_round(fight)["Bo"].out != "dead"
    assert next_round(fight)["Bo"].out == "dead"


def test_the_undead_shrug_off_a_serious_wound():
    assert wound(duel(bo={"traits": ["undead"]}), 7, CHEST).offers("attack", target="Ada")
