"""Getting past other figures, and the blows that it invites."""

import pytest

from tests.grid.field.kit import CHEST, HEAD, LEG, MISS, at, can_reach, ground, plan, soldier, stay, swing_and_miss
from tests.table import Fight

CORRIDOR = ["." * 20]


def test_a_free_friend_is_passed_but_not_stood_on():
    fight = Fight(soldier("Ada", 2, 0, "Us"), soldier("Bo", 3, 0, "Us"), soldier("Grub", 19, 0), rows=CORRIDOR)
    assert plan(fight, (4, 0)).metres == 4
    assert plan(fight, (3, 0)).rule == "passing"


def test_an_enemy_is_not_passed():
    assert not can_reach(Fight(soldier("Ada", 2, 0), soldier("Grub", 4, 0), rows=CORRIDOR), (5, 0))


def test_an_engaged_friend_is_not_passed():
    bo = soldier("Bo", 3, 0, "Us", weapons=["long spear"])
    fight = Fight(bo, soldier("Ada", 2, 0, "Us"), soldier("Grub", 5, 0), rows=CORRIDOR)
    assert not can_reach(swing_and_miss(fight, "Grub"), (4, 0))


def test_the_fallen_are_difficult_ground():
    fight = Fight(soldier("Ada", 2, 0), soldier("Grub", 3, 0, "Foes"), soldier("Snag", 19, 0, "Foes"), rows=CORRIDOR)
    fight.do("attack").do("stand").roll(attack=50).do("forgo").roll(damage=8, location=HEAD, turns=1, resilience=MISS)
    stops = fight.do("hold").stops()
    assert (stops[3, 0], stops[4, 0]) == (4, 6)


def press(**options):
    pairs = [soldier("Bo", 5, 4, "Us"), soldier("Cy", 5, 6, "Us"), soldier("Ada", 4, 5, "Us")]
    fight = Fight(*pairs, soldier("Grub", 5, 3, "Foes"), soldier("Snag", 5, 7, "Foes"), options=options)
    swing_and_miss(swing_and_miss(fight, "Grub"), "Snag")
    return fight.do("move", via=[(5, 5)], to=(6, 5))


def test_a_press_is_no_hindrance_without_the_option():
    assert at(press(), "Ada") == (6, 5)


@pytest.mark.parametrize(("roll", "ends"), [(50, (6, 5)), (51, (4, 5))])
def test_the_option_asks_athletics_between_two_fights(roll, ends):
    assert at(press(squeeze=True).roll(athletics=roll), "Ada") == ends


def go_by(to=(6, 0), *others, **grub):
    """Ada goes along the top row, past Grub."""
    fight = Fight(soldier("Ada", 2, 0, "Us"), soldier("Grub", 4, 1, "Foes", **grub), *others)
    return fight.do("move", via=[(x, 0) for x in range(3, to[0])], to=to)


def test_leaving_a_square_in_reach_offers_one_blow():
    fight = go_by()
    assert (fight.waiting_for, at(fight, "Ada")) == (("Grub", "out-of-turn-attack"), (3, 0))
    fight.do("attack").do("stand").roll(attack=MISS).do("go-on")
    assert (at(fight, "Ada"), fight["Grub"].actions) == ((6, 0), 1)
    assert fight.waiting_for == ("Grub", "turn")
    assert not fight["Ada"].engaged


def test_entering_reach_offers_none():
    assert go_by((3, 0)).waiting_for == ("Grub", "flee")


def test_letting_a_figure_pass_is_free():
    fight = go_by().do("let-pass").do("let-pass").do("let-pass")
    assert (at(fight, "Ada"), fight["Grub"].actions) == ((6, 0), 2)


def test_a_watcher_may_wait_for_a_later_square_and_strikes_only_once():
    fight = go_by().do("let-pass")
    assert (fight.waiting_for, at(fight, "Ada")) == (("Grub", "out-of-turn-attack"), (4, 0))
    fight.do("attack").do("stand").roll(attack=MISS).do("go-on")
    assert (at(fight, "Ada"), fight["Grub"].actions) == ((6, 0), 1)


def test_a_long_weapon_strikes_from_two_squares():
    assert at(go_by(weapons=["long spear"]), "Ada") == (2, 0)


def test_a_passing_blow_engages_if_the_move_ends_in_reach():
    fight = go_by((5, 0)).do("attack").do("stand").roll(attack=MISS).do("go-on")
    assert fight["Ada"].engaged == ("Grub",)


def test_passing_blows_come_in_initiative_order():
    foes = soldier("Grub", 3, 4, "Foes"), soldier("Snag", 3, 6, "Foes")
    fight = Fight(soldier("Ada", 2, 5), *foes, initiative=[10, 2, 7]).do("move", to=(0, 5))
    assert fight.waiting_for == ("Snag", "out-of-turn-attack")
    assert fight.do("let-pass").waiting_for == ("Grub", "out-of-turn-attack")


def test_an_engaged_enemy_gets_no_blow():
    fight = Fight(soldier("Bo", 4, 2, "Us"), soldier("Ada", 2, 0, "Us"), soldier("Grub", 4, 1))
    assert at(swing_and_miss(fight, "Grub").do("move", to=(6, 0)), "Ada") == (6, 0)


def test_an_enemy_without_an_action_gets_no_blow():
    fight = Fight(soldier("Grub", 4, 1, stats={"INT": 4, "DEX": 8}), soldier("Ada", 2, 0), initiative=[10, 1])
    stay(fight.do("prepare-parry"))
    assert at(fight.do("move", to=(6, 0)), "Ada") == (6, 0)


def test_a_surprised_enemy_gets_no_blow():
    assert at(go_by(surprised=True), "Ada") == (6, 0)


def test_a_hustler_parries_and_goes_on():
    fight = go_by().do("attack").do("parry").roll(attack=50, parry=50, damage=4).do("go-on")
    assert (at(fight, "Ada"), fight["Ada"].actions) == ((6, 0), 0)


def test_a_runner_gives_up_the_run_to_evade():
    fight = go_by((8, 0)).do("attack").do("evade").roll(attack=30).do("roll-evade").roll(evade=40)
    assert (at(fight, "Ada"), fight["Ada"].actions) == ((3, 0), 0)
    assert "running" not in fight["Ada"].conditions


def test_an_aborted_run_allows_any_action_at_once_for_another_action():
    fight = go_by((8, 0)).do("attack").do("stand").roll(attack=MISS).do("stop")
    assert (at(fight, "Ada"), fight["Ada"].actions) == ((3, 0), 1)
    assert "running" not in fight["Ada"].conditions
    assert fight.waiting_for == ("Ada", "turn")
    swing_and_miss(fight, "Grub")
    assert (fight["Ada"].actions, fight.waiting_for) == (0, ("Grub", "turn"))


def test_a_figure_that_aborts_need_not_act_again():
    fight = go_by((8, 0)).do("attack").do("stand").roll(attack=MISS).do("stop").do("hold")
    assert (fight["Ada"].actions, fight.waiting_for) == (1, ("Grub", "turn"))


def test_a_light_wound_does_not_stop_the_move():
    fight = go_by().do("attack").do("stand").roll(attack=50).do("forgo").roll(damage=2, location=CHEST)
    assert at(fight.do("go-on"), "Ada") == (6, 0)


def test_a_crippled_leg_does():
    fight = go_by().do("attack").do("stand").roll(attack=50).do("forgo")
    fight.roll(damage=6, location=LEG, turns=1, resilience=MISS)
    assert at(fight, "Ada") == (3, 0)
    assert set(fight.do("hold").asked.placing) <= {*fight.offers("change-range")}


def test_a_move_stopped_on_a_friend_ends_on_the_last_free_square():
    fight = go_by((6, 0), soldier("Bo", 3, 0, "Us")).do("attack").do("stand").roll(attack=MISS).do("stop")
    assert at(fight, "Ada") == (2, 0)


def test_a_plan_warns_of_the_blow():
    fight = Fight(soldier("Ada", 2, 0), soldier("Grub", 4, 1), rows=ground(height=2))
    assert [name for _, name in plan(fight, (6, 0)).dangers] == ["Grub"]


def beside_a_busy_watcher(x):
    """Grub has prepared an attack and is engaged with Bo. It is Ada's turn."""
    fight = Fight(soldier("Grub", 4, 1), soldier("Bo", 4, 2, "Us"), soldier("Ada", x, 0, "Us"))
    return swing_and_miss(fight.do("prepare-attack"), "Grub")


def test_an_engaged_enemy_gets_no_blow_at_one_who_leaves_even_with_an_attack_prepared():
    fight = beside_a_busy_watcher(3)
    assert not plan(fight, (0, 0)).dangers
    assert at(fight.do("move", to=(0, 0)), "Ada") == (0, 0)


def test_its_prepared_attack_still_meets_one_who_comes_into_reach():
    fight = beside_a_busy_watcher(2)
    assert [name for _, name in plan(fight, (3, 0)).dangers] == ["Grub"]
    assert fight.do("move", to=(3, 0)).waiting_for == ("Grub", "out-of-turn-attack")
