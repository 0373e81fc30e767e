import pytest

from game.rules.grid.model.current_numbers import mov
from game.rules.grid.model.events.combat import FatigueChanged
from tests.grid.field.kit import archer, at, can_reach, ground, hold_until, plan, soldier, stay
from tests.table import Fight

FAR = soldier("Grub", 19, 11)


def alone(**keys):
    return Fight(soldier("Ada", 2, 5, **keys), FAR, initiative=[10, 1])


def gaits(fight):
    return dict(fight.asked.placing[fight.offers("move")[0]].gaits)


@pytest.mark.parametrize(
    ("armour", "metres"),
    [(0, 8), ({"head": 2, "chest": 2}, 7), (2, 6), (3, 5), ({"all": 6, "head": 0}, 4), (6, 3)],
)
def test_half_the_armour_penalty_comes_off_mov(armour, metres):
    fight = alone(armour=armour, stats={"STR": 18})
    assert mov(fight.state, fight["Ada"]) == metres


@pytest.mark.parametrize(("level", "metres"), [(1, 5), (2, 4), (3, 4), (4, 3), (5, 3)])
def test_fatigue_comes_after_armour(level, metres):
    fight = alone(armour=3)
    FatigueChanged("Ada", level, 0).apply(fight.state)
    assert mov(fight.state, fight["Ada"]) == metres


@pytest.mark.parametrize(("swords", "metres"), [(11, 8), (12, 4)])
def test_a_load_over_str_and_siz_halves_mov(swords, metres):
    fight = alone(spare=["war sword"] * swords)
    assert mov(fight.state, fight["Ada"]) == metres


@pytest.mark.parametrize(("rating", "walk", "run"), [(7, 4, 11), (8, 4, 12), (9, 5, 14)])
def test_the_gaits_round_up(rating, walk, run):
    assert gaits(alone(mov=rating)) == {"walk": walk, "hustle": rating, "run": run}


def test_a_metre_left_over_buys_nothing():
    fight = alone(mov=7)
    assert [plan(fight, (x, 5)).gait for x in range(3, 8)] == ["walk", "walk", "hustle", "run", "run"]
    assert not can_reach(fight, (8, 5))


def test_a_prone_figure_crawls_one_square():
    fight = alone(prone=True)
    assert gaits(fight) == {"crawl": 2}
    assert len(fight.stops()) == 8


def test_standing_up_may_go_with_a_walk():
    fight = alone(prone=True).do("stand-up").do("move-on", to=(4, 5))
    assert (at(fight, "Ada"), fight["Ada"].actions) == ((4, 5), 1)


def test_a_hustle_is_the_whole_action():
    fight = Fight(archer("Ada", 2, 5), FAR).do("move", to=(6, 5))
    assert fight.waiting_for == ("Grub", "turn")
    assert fight["Ada"].actions == 1


def test_a_shot_may_come_in_the_middle_of_a_walk():
    fight = Fight(archer("Ada", 2, 5), soldier("Grub", 12, 5))
    fight.do("move", to=(3, 5)).do("shoot").do("stand").roll(attack=90)
    assert set(fight.stops("move-on").values()) == {2}
    fight.do("move-on", to=(2, 5))
    assert fight.waiting_for == ("Grub", "turn")
    assert (at(fight, "Ada"), fight["Ada"].actions) == ((2, 5), 1)


def test_a_shot_may_come_before_the_walk_and_is_the_only_one():
    fight = Fight(archer("Ada", 2, 5), soldier("Grub", 12, 5)).do("shoot").do("stand").roll(attack=90)
    assert max(fight.stops("move-on").values()) == 4
    assert fight.do("move-on", to=(3, 5)).waiting_for == ("Grub", "turn")


def test_a_walk_goes_with_no_blow_made_or_prepared():
    fight = Fight(soldier("Ada", 2, 5), soldier("Grub", 5, 5)).do("move", to=(4, 5)).do("stand")
    assert fight.waiting_for == ("Ada", "on-the-move")
    assert fight.offers("prepare-parry")
    assert not any(fight.offers(verb) for verb in ("attack", "prepare-attack", "grapple", "leap"))
    assert alone().do("prepare-attack").waiting_for == ("Grub", "turn")


@pytest.mark.parametrize(("squares", "defends"), [(2, True), (4, True), (5, False)])
def test_only_a_runner_cannot_defend(squares, defends):
    fight = Fight(soldier("Ada", 2, 5), archer("Grub", 15, 5))
    stay(fight.do("move", to=(2 + squares, 5))).do("shoot")
    assert fight.waiting_for == (("Ada", "defence") if defends else ("Grub", "attack"))


def test_a_run_lasts_until_the_next_turn():
    fight = alone().do("move", to=(8, 5))
    assert "running" in fight["Ada"].conditions
    assert "running" not in hold_until(fight, "Ada")["Ada"].conditions


def test_too_slow_for_a_step_is_one_square_for_every_action():
    fight = Fight(soldier("Ada", 2, 5, mov=3), FAR, rows=ground(fill="%"))
    assert len(fight.stops()) == 8
    fight.do("move", to=(3, 5))
    assert (at(fight, "Ada"), fight["Ada"].actions) == ((3, 5), 0)


def test_slow_going_is_not_for_one_who_can_afford_some_step():
    fight = Fight(soldier("Ada", 2, 5, mov=3), FAR, rows=ground({(1, 5): "."}, fill="%"))
    assert set(fight.stops()) == {(1, 5)}
