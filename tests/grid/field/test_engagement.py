"""Being held in a fight, and changing range."""

import pytest

from tests.grid.field.kit import CHEST, MISS, at, can_reach, ground, mage, soldier, swing_and_miss
from tests.table import Fight


def duel(ada=None, *others, **keys):
    """Grub has struck at Ada, and it is her turn."""
    fight = Fight(soldier("Grub", 6, 5, "Foes"), ada or soldier("Ada", 5, 5), *others, **keys)
    return swing_and_miss(fight, "Ada")


def test_standing_side_by_side_is_not_a_fight():
    fight = Fight(soldier("Ada", 5, 5), soldier("Grub", 6, 5))
    assert fight.offers("move")
    assert not fight.offers("change-range")


def test_even_a_miss_engages():
    fight = duel()
    assert fight.refusal("move").rule == "engagement"
    assert fight.offers("change-range")


def test_one_side_having_the_reach_is_enough():
    fight = Fight(soldier("Grub", 7, 5, weapons=["long spear"]), soldier("Ada", 5, 5))
    assert swing_and_miss(fight, "Ada").refusal("move").rule == "engagement"


def test_an_engaged_figure_may_cast_but_not_shoot_or_walk_on():
    fight = duel(mage("Ada", 5, 5, "protection", weapons=["short bow"]))
    assert fight.refusal("shoot").rule == "engagement"
    fight.do("cast").do("pick", choice="1").roll(casting=50)
    assert fight.waiting_for == ("Grub", "turn")


def test_changing_range_goes_up_to_mov():
    fight = duel()
    assert not can_reach(fight, (0, 5), "change-range")
    fight.do("change-range", to=(1, 5)).do("let-pass")
    assert (at(fight, "Ada"), fight["Ada"].actions, fight["Ada"].engaged) == ((1, 5), 1, ())


def test_or_anywhere_beside_the_foe_at_any_cost():
    fight = duel(rows=ground(fill="%"))
    assert not can_reach(fight, (3, 5), "change-range")
    fight.do("change-range", to=(7, 5)).do("let-pass")
    assert (at(fight, "Ada"), fight["Ada"].engaged) == ((7, 5), ("Grub",))


def test_but_not_through_a_wall():
    assert not can_reach(duel(map={"walls": [[7, 0, 7, 12]]}), (7, 5), "change-range")


@pytest.mark.parametrize(("rolls", "ends"), [([40, 30], (2, 5)), ([30, 40], (5, 5)), ([80, 90], (5, 5))])
def test_the_foe_may_hold_the_distance(rolls, ends):
    fight = duel().do("change-range", to=(2, 5)).do("hold-distance").roll(evade=rolls)
    assert at(fight, "Ada") == ends
    assert fight["Grub"].actions == 0


def test_or_strike_and_the_move_happens_anyway():
    fight = duel().do("change-range", to=(2, 5)).do("attack").roll(attack=40, evade=30, damage=3, location=CHEST)
    assert (at(fight, "Ada"), fight.hit_points("Ada", "chest"), fight["Ada"].actions) == ((2, 5), 4, 1)


def test_a_foe_without_an_action_cannot_oppose():
    fight = swing_and_miss(duel().do("hold"), "Ada")
    assert at(fight.do("change-range", to=(2, 5)), "Ada") == (2, 5)


def test_each_engaged_foe_may_oppose():
    fight = Fight(soldier("Grub", 6, 5, "Foes"), soldier("Snag", 6, 6, "Foes"), soldier("Ada", 5, 5))
    swing_and_miss(swing_and_miss(fight, "Ada"), "Ada").do("change-range", to=(2, 5)).do("let-pass")
    assert fight.waiting_for == ("Snag", "oppose-change-range")


def test_as_a_manoeuvre_it_gives_the_beaten_foe_no_blow():
    fight = Fight(soldier("Grub", 6, 5), soldier("Ada", 5, 5)).do("attack").do("parry").roll(attack=MISS, parry=40)
    fight.manoeuvre("change-range").do("change-range", to=(1, 5))
    assert (at(fight, "Ada"), fight["Ada"].actions, fight["Grub"].actions) == ((1, 5), 1, 1)
