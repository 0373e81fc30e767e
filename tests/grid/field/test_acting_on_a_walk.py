"""Any action but a close-combat attack may come at any point of a walk, and any action may be given up."""

import pytest

from tests.grid.field.kit import CHEST, MISS, archer, at, cast, ground, mage, rider, soldier, stay
from tests.table import Fight


def mounted_archer(**keys):
    return Fight(
        rider("Ada", 2, 5, weapons=["short bow"], **keys), soldier("Grub", 18, 5), options={"mount_actions": True}
    )


@pytest.mark.parametrize("keys", [{}, {"horse": {"traits": ["war mount"], "actions": 3}, "actions": 3}])
def test_shooting_then_walking_a_mount_costs_the_same_as_the_reverse(keys):
    first = mounted_archer(**keys).do("shoot").do("stand").roll(attack=MISS).do("move-on", to=(4, 5))
    second = mounted_archer(**keys).do("move", to=(4, 5)).do("shoot").do("stand").roll(attack=MISS)
    for fight in (first, second):
        assert (at(fight, "Ada"), fight["Ada"].actions, fight["Dobbin"].actions) == ((4, 5), 1, 1)


def test_an_arrow_is_pulled_out_in_the_middle_of_a_walk():
    fight = Fight(archer("Grub", 15, 5), soldier("Ada", 2, 5)).do("shoot").do("stand").roll(attack=50)
    stay(fight.manoeuvre("impale").roll(damage=[1, 1], location=CHEST))
    fight.do("move", to=(3, 5)).do("pull-out").roll(brawn=5, damage=1).do("move-on", to=(4, 5))
    assert (fight["Ada"].stuck, at(fight, "Ada"), fight["Ada"].actions) == ((), (4, 5), 1)


def test_dropping_a_weapon_on_a_walk_leaves_the_action():
    fight = Fight(soldier("Ada", 2, 5), soldier("Grub", 18, 5)).do("move", to=(3, 5)).do("drop")
    assert (fight.waiting_for, fight.state.dropped[0].at) == (("Ada", "on-the-move"), (3, 5))


def test_a_sneaker_in_difficult_ground_goes_one_square_for_all_its_actions():
    rows = ground({(10, y): "#" for y in range(12)}, fill=":")
    fight = Fight(soldier("Ada", 2, 5), soldier("Grub", 18, 5), rows=rows)
    assert len(fight.stops("sneak")) == 8
    fight.do("sneak", to=(3, 5))
    assert (at(fight, "Ada"), fight["Ada"].actions, fight["Ada"].hidden) == ((3, 5), 0, True)


def test_an_aborted_evade_may_become_a_parry_for_another_action():
    fight = Fight(soldier("Grub", 3, 5), soldier("Ada", 2, 5)).do("attack").do("evade").roll(attack=55)
    fight.do("conditional-parry", using="war sword").roll(parry=40, damage=8)
    assert (fight["Ada"].actions, fight.hit_points("Ada", "chest"), fight["Ada"].conditions) == (0, 7, {})


def test_a_caster_may_give_up_its_spell_to_strike_a_passer_by():
    fight = stay(cast(Fight(mage("Ada", 4, 1, "protection"), soldier("Grub", 2, 0)), "protection", 4))
    fight.do("move", to=(6, 0), via=[(4, 0)]).do("attack")
    assert fight["Ada"].casting is None


def caught_by_bolas():
    fight = Fight(archer("Grub", 9, 5, weapon="bolas"), soldier("Ada", 5, 5, hide=4))
    fight.do("shoot").do("stand").roll(attack=30).manoeuvre("entangle")
    return stay(fight.roll(damage=1, location=CHEST))


def test_bolas_are_thrown_off_in_the_middle_of_a_walk():
    fight = caught_by_bolas().do("move", to=(4, 5)).do("break-free").roll(brawn=5).do("move-on", to=(3, 5))
    assert (fight["Ada"].held, at(fight, "Ada"), fight["Ada"].actions) == ((), (3, 5), 1)


def test_bolas_are_thrown_off_before_a_walk_of_half_mov():
    fight = caught_by_bolas().do("break-free").roll(brawn=5)
    assert max(fight.stops("move-on").values()) == 4
