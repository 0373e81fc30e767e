"""Change Range is the only way out of a fight, and it can reach any free square beside the foe."""

from tests.grid.field.kit import MISS, at, can_reach, hold_until, rider, soldier, swing_and_miss
from tests.table import Fight


def test_change_range_reaches_the_square_behind_a_foe_in_a_corridor():
    fight = swing_and_miss(Fight(soldier("Grub", 4, 0), soldier("Ada", 3, 0), rows=["." * 9]), "Ada")
    assert not can_reach(fight, (6, 0), "change-range")
    assert at(fight.do("change-range", to=(5, 0)).do("let-pass"), "Ada") == (5, 0)


def test_change_range_gets_through_a_line_of_foes_but_not_onto_one():
    line = [soldier(name, 4, y, "Foes") for y, name in enumerate(("Snag", "Grub", "Wart"))]
    fight = Fight(soldier("Ada", 3, 1), *line, rows=["." * 9] * 3)
    hold_until(swing_and_miss(fight, "Grub"), "Ada")
    assert {(5, 0), (5, 1), (5, 2)} <= set(fight.stops("change-range"))
    assert not can_reach(fight, (4, 0), "change-range")


def test_a_wall_bars_the_square_behind_the_foe():
    fight = Fight(soldier("Grub", 4, 0), soldier("Ada", 3, 0), rows=["." * 9], map={"walls": [[5, 0, 5, 1]]})
    assert not can_reach(swing_and_miss(fight, "Ada"), (5, 0), "change-range")


def test_an_engaged_rider_steps_down_within_reach_and_stays_engaged():
    fight = swing_and_miss(Fight(soldier("Grub", 7, 5), rider("Ada", 5, 5)), "Dobbin").do("dismount")
    assert {answer.at for answer in fight.offers("step-down")} == {(6, 4), (7, 4), (6, 6), (7, 6)}
    assert fight.do("step-down", at=(6, 4)).log[-1] == "Ada is out of the saddle."
    assert (fight["Ada"].engaged, fight.waiting_for) == (("Grub",), ("Dobbin", "turn"))


def test_an_engaged_figure_cannot_get_away_by_mounting():
    fight = Fight(rider("Ada", 5, 5), soldier("Grub", 3, 5)).do("dismount").do("step-down", at=(4, 5)).do("done")
    assert swing_and_miss(fight.do("hold"), "Ada").refusal("mount").rule == "engagement"


def test_a_riderless_mount_takes_turns_at_once_and_fights_only_when_attacked():
    ada = rider("Ada", 5, 5, horse={"weapons": ["hoof"], "actions": 3})
    fight = Fight(ada, soldier("Grub", 7, 5)).do("dismount").do("step-down", at=(4, 5)).do("done")
    assert (fight.waiting_for, fight["Dobbin"].actions) == (("Dobbin", "turn"), 2)
    assert fight.refusal("attack", target="Grub").rule == "mounted"
    fight.do("hold").do("attack", target="Dobbin")
    assert fight.offers("evade")
    hold_until(fight.do("stand").roll(attack=MISS), "Dobbin")
    assert fight.offers("attack", target="Grub")
    assert fight.offers("change-range")
