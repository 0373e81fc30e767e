import pytest

from game.engine.fog import known_doors
from tests.grid.field.kit import at, can_reach, hold_until, soldier, stay
from tests.table import Fight

WALL = [[6, 0, 6, 12]]


def house(x=5, ada=None, **door):
    map = {"walls": WALL, "doors": [{"at": [6, 5, 6, 6]} | door]}
    return Fight(soldier("Ada", x, 5, **ada or {}), soldier("Grub", 15, 5), map=map)


def test_a_shut_door_stops_feet_and_eyes():
    fight = house(ada={"weapons": ["short bow"]})
    assert not can_reach(fight, (6, 5))
    assert fight.refusal("shoot").rule == "sight"


def test_a_door_is_opened_in_the_course_of_a_walk():
    fight = house(4).do("move", to=(5, 5)).do("use-door", choice="open").do("move-on", to=(6, 5))
    assert (at(fight, "Ada"), fight["Ada"].actions) == ((6, 5), 1)


def test_and_shut_behind():
    fight = house(state="open").do("move", to=(6, 5)).do("use-door", choice="shut")
    assert fight.state.board.doors == ("shut",)


def test_a_door_is_used_from_beside_it():
    assert not house(4).offers("use-door")


def test_a_locked_door_does_not_open():
    assert house(state="locked").refusal("use-door").rule == "doors"


@pytest.mark.parametrize(("kind", "armour", "hit_points"), [("wooden", 4, 25), ("reinforced", 6, 30), ("iron", 12, 75)])
def test_a_door_is_broken_down(kind, armour, hit_points):
    club = {"weapons": ["great sword"], "stats": {"STR": 13, "SIZ": 12, "CON": 40}}
    fight = house(ada=club, state="locked", kind=kind)
    for _ in range(hit_points - 1):
        hold_until(fight, "Ada").do("break-door").roll(damage=armour + 1)
        if fight.waiting_for == ("Ada", "athletics"):
            fight.roll(athletics=10)
    assert fight.state.board.doors == ("locked",)
    hold_until(fight, "Ada").do("break-door").roll(damage=armour + 1)
    assert can_reach(hold_until(fight, "Ada"), (6, 5))
    assert not fight.offers("use-door")


@pytest.mark.parametrize(("x", "roll", "found"), [(5, 24, True), (5, 25, False), (4, 10, False)])
def test_a_secret_door_is_found_by_perception_from_beside_it(x, roll, found):
    fight = house(x, state="secret")
    assert not fight.offers("use-door") + fight.offers("break-door")
    hold_until(stay(fight.do("search").roll(perception=roll)), "Ada")
    assert known_doors(fight.view) == [0] * found
    assert known_doors(fight.battle.view("Grub")) == []


def test_a_window_stops_feet_only():
    ada = soldier("Ada", 5, 5, weapons=["short bow"])
    fight = Fight(ada, soldier("Grub", 15, 5), map={"walls": WALL, "windows": [[6, 5, 6, 6]]})
    assert fight.offers("shoot")
    assert not can_reach(fight, (6, 5))
