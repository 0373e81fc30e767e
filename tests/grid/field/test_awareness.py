"""Surprise, unaware figures and sneaking."""

import pytest

from tests.grid.field.kit import MISS, archer, at, hold_until, skill_of, soldier, stay, swing_and_miss
from tests.table import Fight

SCREEN = {"walls": [[10, 0, 10, 10]]}
WARY = {"stealth": 60, "perception": 50}


def test_surprise_costs_ten_initiative_for_one_round():
    fight = Fight(soldier("Grub", 6, 5, surprised=True), soldier("Ada", 5, 5), initiative=[10, 1])
    assert fight.state.order == ("Ada", "Grub")
    assert hold_until(fight, round=2).state.order == ("Grub", "Ada")


def test_the_surprised_defend_only_after_their_own_count_and_never_attack():
    fight = Fight(soldier("Ada", 5, 5), soldier("Grub", 6, 5, surprised=True)).do("attack").roll(attack=MISS)
    assert skill_of(fight, "Ada") == 80
    assert fight.refusal("attack").rule == "unaware"
    assert fight.do("hold").do("attack").offers("parry")


def asleep(*others, **keys):
    return Fight(soldier("Ada", 8, 9, **keys), soldier("Grub", 12, 5, "Foes", unaware=True), *others, map=SCREEN)


def test_an_unaware_figure_takes_no_turns():
    fight = asleep().do("hold")
    assert (fight.state.round, fight.waiting_for) == (2, ("Ada", "turn"))


def test_it_wakes_surprised_on_seeing_an_enemy():
    conditions = asleep().do("move", to=(11, 10))["Grub"].conditions
    assert "surprised" in conditions
    assert "unaware" not in conditions


@pytest.mark.parametrize(("x", "wakes"), [(2, True), (1, False)])
def test_a_fight_wakes_those_within_20_m(x, wakes):
    figures = soldier("Ada", x, 4), soldier("Snag", x, 5, "Foes"), soldier("Grub", 12, 5, "Foes", unaware=True)
    assert ("unaware" not in swing_and_miss(Fight(*figures, map=SCREEN), "Snag")["Grub"].conditions) == wakes


def test_a_shout_wakes_friends_within_20_m():
    fight = asleep(soldier("Snag", 1, 5, "Foes"), soldier("Mog", 7, 0, "Foes")).do("hold")
    assert not fight.offers("shout")
    assert "unaware" not in fight.do("hold").do("shout")["Grub"].conditions


def stalking(x=4, **grub):
    return Fight(soldier("Ada", x, 5, skills=WARY, hidden=True), soldier("Grub", 6, 5, skills=WARY, **grub))


def test_sneaking_is_at_a_crawl():
    assert set(stalking().stops("sneak").values()) == {2}


def test_a_flier_sneaks_no_faster():
    fight = Fight(soldier("Ada", 4, 5, hidden=True, fly=24), soldier("Grub", 16, 5))
    assert set(fight.stops("sneak").values()) == {2}


@pytest.mark.parametrize(("perception", "hidden"), [(30, True), (45, False)])
def test_stealth_is_opposed_to_perception(perception, hidden):
    fight = stalking(unaware=True).do("sneak", to=(5, 5)).roll(stealth=40, perception=perception)
    assert fight["Ada"].hidden == ("unaware" in fight["Grub"].conditions) == hidden


def test_a_blow_from_hiding_is_at_20_and_undefended():
    fight = stalking(5, unaware=True).do("attack").roll(attack=MISS)
    assert (skill_of(fight, "Ada"), fight["Ada"].hidden) == (80, False)
    assert "unaware" not in fight["Grub"].conditions


def test_surrounding_an_alert_figure_gives_nothing():
    fight = Fight(soldier("Ada", 5, 5, "Us"), soldier("Bo", 7, 5, "Us"), soldier("Grub", 6, 5))
    assert skill_of(swing_and_miss(swing_and_miss(fight, "Grub"), "Grub"), "Bo") == 60


def test_a_sneak_draws_no_passing_blow():
    fight = stay(stalking(5).do("sneak", to=(4, 5)).roll(stealth=40, perception=MISS))
    assert (at(fight, "Ada"), fight.waiting_for) == ((4, 5), ("Grub", "turn"))


def test_any_other_move_or_a_shot_gives_a_figure_away():
    assert not stalking().do("move", to=(3, 5))["Ada"].hidden
    assert not Fight(archer("Ada", 2, 5, hidden=True), soldier("Grub", 9, 5)).do("shoot")["Ada"].hidden


def test_hiding_begins_out_of_sight():
    assert Fight(soldier("Ada", 2, 5), soldier("Grub", 9, 5)).refusal("sneak").rule == "sneaking"
    assert asleep().do("sneak", to=(8, 8))["Ada"].hidden


def test_searching_may_find_a_hidden_figure():
    fight = stay(stalking().do("hold").do("search").roll(perception=MISS, stealth=MISS).roll(perception=30))
    assert not fight["Ada"].hidden


def hidden_archer(**keys):
    return Fight(archer("Ada", 2, 5, skills=WARY, hidden=True, **keys), soldier("Grub", 9, 5, skills=WARY))


def test_a_sneak_may_end_in_a_shot_from_hiding_for_the_same_action():
    fight = hidden_archer().do("sneak", to=(3, 5)).roll(stealth=40, perception=MISS).do("shoot")
    assert fight.waiting_for == ("Ada", "attack")  # Grub gets no defence
    assert (fight.roll(attack=MISS).waiting_for, fight["Ada"].actions) == (("Grub", "turn"), 1)


def test_the_rest_of_a_sneak_is_a_crawl_and_is_tested_again():
    fight = hidden_archer(mov=16).do("sneak", to=(3, 5)).roll(stealth=40, perception=MISS).do("aim")
    assert set(fight.stops("move-on").values()) == {2}
    assert not fight.do("move-on", to=(4, 5)).roll(stealth=MISS, perception=40)["Ada"].hidden


def test_a_hidden_figure_may_act_and_then_sneak_or_walk():
    fight = hidden_archer().do("aim")
    assert set(fight.stops("sneak-on").values()) == {2}
    fight.do("sneak-on", to=(3, 5)).roll(stealth=40, perception=MISS)
    assert (at(fight, "Ada"), fight["Ada"].hidden, fight["Ada"].actions) == ((3, 5), True, 1)
    assert not hidden_archer().do("aim").do("move-on", to=(3, 5))["Ada"].hidden
