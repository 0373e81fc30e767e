"""Shooting, the line of flight, cover and shots that go astray."""

import pytest

from tests.grid.field.kit import (
    CHEST,
    LEG,
    MISS,
    archer,
    dice,
    ground,
    hold_until,
    rider,
    skill_of,
    soldier,
    stay,
    unhurt,
)
from tests.table import Fight


def butts(*others, ada=None, grub=None, x=10, **keys):
    return Fight(archer("Ada", 2, 5, **ada or {}), soldier("Grub", x, 5, "Foes", **grub or {}), *others, **keys)


def shot_skill(fight):
    fight.do("shoot")
    if fight.waiting_for[1] == "defence":
        fight.do("stand")
    return skill_of(fight.roll(attack=MISS), "Ada")


@pytest.mark.parametrize(("squares", "skill"), [(5, 60), (6, 30), (10, 30)])
def test_skill_is_halved_past_the_range(squares, skill):
    assert shot_skill(butts(ada={"weapon": "dagger"}, x=2 + squares)) == skill


def test_nothing_flies_past_twice_the_range():
    assert butts(ada={"weapon": "dagger"}, x=13).refusal("shoot").rule == "missiles"


def test_the_halving_comes_before_other_modifiers():
    assert shot_skill(butts(ada={"weapon": "dagger"}, grub={"prone": True})) == 10


@pytest.mark.parametrize(
    ("keys", "skill"),
    [
        ({"options": {"wind": "light"}}, 55),
        ({"options": {"wind": "moderate"}}, 50),
        ({"options": {"wind": "strong"}}, 10),
        ({"grub": {"stats": {"SIZ": 3}}}, 40),
        ({"grub": {"stats": {"SIZ": 30}}}, 70),
        ({"grub": {"prone": True}}, 40),
        ({"ada": {"prone": True}}, 40),
        ({"map": {"light": "dark"}}, 20),
    ],
)
def test_modifiers(keys, skill):
    assert shot_skill(butts(**keys)) == skill


def test_no_shooting_in_a_gale():
    assert not butts(options={"wind": "gale"}).offers("shoot")


@pytest.mark.parametrize(("squares", "skill"), [(4, 40), (5, 30)])
def test_a_moving_target_in_poor_light(squares, skill):
    assert shot_skill(butts(map={"light": "dim"}).do("hold").do("move", to=(10 + squares, 5))) == skill


def test_a_sling_at_46_aimed_twice_is_56():
    fight = butts(ada={"weapon": "sling", "skills": {"combat": 46}})
    stay(hold_until(stay(fight.do("aim")), "Ada").do("aim"))
    assert shot_skill(hold_until(fight, "Ada", 2)) == 56


def test_a_rider_shoots_at_no_more_than_ride_and_not_with_a_long_bow():
    ada = rider("Ada", 2, 5, skills={"ride": 45}, weapons=["short bow"])
    assert shot_skill(Fight(ada, soldier("Grub", 10, 5))) == 45
    assert not Fight(ada | {"weapons": ["long bow"]}, soldier("Grub", 10, 5)).offers("shoot")


@pytest.mark.parametrize(("weapon", "load"), [("short bow", 1), ("light crossbow", 2), ("heavy crossbow", 3)])
def test_loading_takes_its_actions(weapon, load):
    fight = butts(ada={"weapon": weapon})
    shot_skill(fight)
    for _ in range(load):
        assert not hold_until(stay(fight), "Ada").offers("shoot")
        fight.do("reload")
    assert hold_until(stay(fight), "Ada").offers("shoot")


def test_ammunition_runs_out():
    fight = butts(ada={"ammunition": 1})
    shot_skill(fight)
    hold_until(stay(fight), "Ada")
    assert not fight.offers("shoot") + fight.offers("reload")


def test_a_thrown_weapon_lands_by_its_target():
    fight = butts(ada={"weapon": "javelin"})
    shot_skill(fight)
    assert not fight["Ada"].items
    assert [(one.at, one.item.name) for one in fight.state.dropped] == [((10, 5), "javelin")]


@pytest.mark.parametrize(("weapon", "next_roll"), [("short bow", "damage modifier"), ("light crossbow", "location")])
def test_an_undefended_hit_gains_a_manoeuvre_and_a_crossbow_no_strength(weapon, next_roll):
    fight = butts(ada={"weapon": weapon, "stats": {"STR": 16}}).do("shoot").do("stand").roll(attack=50)
    assert fight.do("forgo").roll(damage=2).waiting_for == ("Ada", next_roll)
    assert not fight["Ada"].engaged


@pytest.mark.parametrize(
    ("shield", "missile", "parries"),
    [("heater", "short bow", {"heater"}), ("buckler", "short bow", set()), ("heater", "bolas", set())],
)
def test_only_a_real_shield_parries(shield, missile, parries):
    fight = butts(ada={"weapon": missile}, grub={"weapons": ["war sword", shield]}).do("shoot")
    assert {answer.using for answer in fight.offers("parry")} == parries
    assert fight.offers("evade")


def test_a_shield_stops_half_of_a_larger_missile():
    fight = butts(ada={"weapon": "javelin"}, grub={"weapons": ["war sword", "heater"]}).do("shoot").do("parry")
    assert fight.roll(attack=50, parry=50, damage=6, location=CHEST).hit_points("Grub", "chest") == 4


def test_a_tree_stops_sight_but_a_figure_or_a_low_wall_does_not():
    assert butts(rows=ground({(6, 5): "t"})).refusal("shoot").rule == "sight"
    assert butts(soldier("Bo", 5, 5, "Ada"), rows=ground({(6, 5): "o"})).offers("shoot")


@pytest.mark.parametrize(("x", "location", "saved"), [(9, LEG, True), (9, CHEST, False), (8, LEG, False)])
def test_cover_beside_the_target_takes_the_low_hits(x, location, saved):
    fight = butts(rows=ground({(x, 5): "o"})).do("shoot").do("stand").roll(attack=50).do("forgo")
    assert unhurt(fight.roll(damage=3, location=location), "Grub") == saved
    assert skill_of(fight, "Ada") == 60


def test_choosing_a_location_gets_round_cover():
    fight = butts(rows=ground({(9, 5): "o"})).do("shoot").do("stand").roll(attack=50)
    assert fight.manoeuvre("choose-location", "head").roll(damage=3).hit_points("Grub", "head") == 2


def into_a_crowd(*places, roll, **keys):
    crowd = (soldier(f"Extra {n}", *place, "Foes") for n, place in enumerate(places, 1))
    return butts(*crowd, **keys).do("shoot", target="Grub").do("stand").roll(attack=roll)


@pytest.mark.parametrize(("place", "at_risk"), [((6, 5), True), ((11, 6), True), ((6, 6), False), ((12, 5), False)])
def test_those_on_the_line_or_beside_the_target_are_at_risk(place, at_risk):
    assert into_a_crowd(place, roll=22).waiting_for == (("Extra 1", "defence") if at_risk else ("Ada", "manoeuvres"))


def test_only_a_double_goes_astray():
    assert into_a_crowd((6, 5), roll=23).waiting_for == ("Ada", "manoeuvres")


@pytest.mark.parametrize("roll", [22, 77])
def test_a_stray_hits_whether_or_not_it_would_have_and_gains_no_manoeuvre(roll):
    fight = into_a_crowd((6, 5), roll=roll).do("stand").roll(damage=3, location=CHEST)
    assert fight.hit_points("Extra 1", "chest") == 4
    assert unhurt(fight, "Grub")


def test_four_bystanders_are_settled_by_a_d4():
    fight = into_a_crowd((6, 5), (10, 4), (10, 6), (11, 5), roll=33)
    assert dice(fight) == (1, 4)
    assert fight.roll(bystander=3).waiting_for == ("Extra 3", "defence")


@pytest.mark.parametrize(("attack", "evade", "escapes"), [(88, 12, True), (88, 51, False), (44, 12, False)])
def test_a_plain_success_evades_a_stray_that_missed(attack, evade, escapes):
    fight = into_a_crowd((6, 5), roll=attack, ada={"skills": {"combat": 63}}).do("evade").roll(evade=evade)
    assert (fight.waiting_for != ("Ada", "damage")) == escapes


def test_a_fumble_is_settled_before_the_stray():
    assert into_a_crowd((6, 5), roll=99).roll(fumble=1).waiting_for == ("Extra 1", "defence")


def test_hitting_an_ally_takes_the_place_of_the_stray():
    fight = butts(soldier("Snag", 6, 5, "Foes"), soldier("Bo", 2, 6, "Ada")).do("shoot", target="Grub").do("stand")
    stay(fight.roll(attack=100, fumble=15, damage=3, location=CHEST))
    assert (fight.hit_points("Bo", "chest"), fight.waiting_for) == (4, ("Grub", "turn"))


def test_a_javelin_that_pins_a_shield_does_not_wound_and_stays_there_until_it_is_cleared():
    fight = butts(ada={"weapon": "javelin"}, grub={"weapons": ["war sword", "heater"]})
    fight.do("shoot").do("stand").roll(attack=1).manoeuvre("pin-weapon").do("done")
    assert unhurt(fight, "Grub")
    assert (fight["Ada"].items, fight.state.dropped) == ([], ())
    fight.do("break-free")
    assert [(one.at, one.item.name) for one in fight.state.dropped] == [((10, 5), "javelin")]


@pytest.mark.parametrize(("row", "strays"), [(15, False), (17, True)])
def test_only_a_fumble_that_hits_an_ally_cancels_a_double(row, strays):
    fight = butts(soldier("Bo", 5, 5, "Ada")).do("shoot").do("stand")
    fight.roll(attack=99, fumble=row, damage=1, location=CHEST)
    assert (fight.waiting_for == ("Bo", "defence")) == strays
