"""Height, water, light and flight."""

import pytest

from tests.grid.field.kit import CHEST, MISS, at, can_reach, dice, ground, plan, skill_of, soldier, stay, unhurt
from tests.table import Fight

FAR = soldier("Grub", 19, 11)


def cliff(level):
    return {"heights": ["0" * 6 + str(level) * 14] * 12}


def blow_skill(fight):
    return skill_of(fight.do("attack").do("stand").roll(attack=MISS), "Ada")


def test_one_level_is_climbed_at_a_crawl():
    fight = Fight(soldier("Ada", 5, 5), FAR, map=cliff(1))
    assert plan(fight, (6, 5)).gait == "crawl"
    assert plan(fight, (7, 5)).rule == "height"


def test_two_levels_are_not():
    assert not can_reach(Fight(soldier("Ada", 5, 5), FAR, map=cliff(2)), (6, 5))


def test_stairs_are_taken_at_any_pace():
    assert plan(Fight(soldier("Ada", 4, 5), FAR, map=cliff(1), rows=ground({(5, 5): "/"})), (10, 5)).gait == "run"


def test_a_climber_fights_at_no_more_than_athletics():
    fight = Fight(soldier("Ada", 5, 5, skills={"athletics": 35}), soldier("Grub", 7, 5), map=cliff(1))
    stay(fight.do("move", to=(6, 5)).do("stand")).do("attack").do("parry").roll(attack=MISS, parry=MISS)
    assert skill_of(fight, "Ada") == 35


def test_a_blow_crosses_one_level_and_the_lower_defends_worse():
    fight = Fight(soldier("Ada", 6, 5), soldier("Grub", 5, 5), map=cliff(1))
    assert skill_of(fight.do("attack").do("parry").roll(attack=MISS, parry=MISS), "Grub") == 40
    assert Fight(soldier("Ada", 6, 5), soldier("Grub", 5, 5), map=cliff(2)).refusal("attack").rule == "height"


def jump(level):
    return Fight(soldier("Ada", 6, 5, hide=3), FAR, map=cliff(level)).do("jump-down", at=(5, 5))


def test_a_drop_is_a_fall_that_armour_does_not_soften():
    fight = jump(2).roll(acrobatics=MISS, damage=3, location=CHEST)
    assert (fight.hit_points("Ada", "chest"), fight["Ada"].is_prone) == (4, True)


def test_a_longer_drop_and_a_good_landing():
    assert dice(jump(3).roll(acrobatics=MISS)) == (2, 6)
    assert unhurt(jump(1).roll(acrobatics=20), "Ada")


@pytest.mark.parametrize(("heights", "sees"), [("0010000", False), ("1010000", True), ("1020001", False)])
def test_ground_higher_than_both_stops_sight(heights, sees):
    ada = soldier("Ada", 0, 0, weapons=["short bow"])
    assert bool(Fight(ada, soldier("Grub", 6, 0), rows=["." * 7], map={"heights": [heights]}).offers("shoot")) == sees


RIVER = ["." * 6 + "w" * 4 + "." * 10] * 12


def test_deep_water_is_swum_at_a_crawl():
    fight = Fight(soldier("Ada", 5, 5), FAR, rows=RIVER)
    assert plan(fight, (6, 5)).gait == "crawl"
    assert plan(fight, (7, 5)).rule == "swimming"
    assert can_reach(Fight(soldier("Ada", 5, 5, traits=["swimmer"]), FAR, rows=RIVER), (10, 5))


def test_a_swimmer_tires_and_fights_at_no_more_than_swim():
    fight = Fight(soldier("Ada", 6, 5, skills={"swim": 45}), soldier("Grub", 5, 5), rows=RIVER)
    fight.roll(swim=46, initiative=[10, 1])
    assert (fight["Ada"].fatigue, blow_skill(fight)) == (1, 35)


@pytest.mark.parametrize(
    ("light", "traits", "skill"), [("dim", [], 40), ("dark", [], 20), ("dark", ["night sight"], 60)]
)
def test_poor_light(light, traits, skill):
    assert blow_skill(Fight(soldier("Ada", 5, 5, traits=traits), soldier("Grub", 6, 5), map={"light": light})) == skill


@pytest.mark.parametrize(("lamp", "skill"), [(8, 60), (3, 20)])
def test_it_is_the_light_on_the_target_that_counts(lamp, skill):
    map = {"light": "dark", "lights": [{"at": [lamp, 5], "radius": 4}]}
    assert blow_skill(Fight(soldier("Ada", 5, 5), soldier("Grub", 6, 5), map=map)) == skill


def test_a_flier_passes_over_ground_height_and_figures():
    fight = Fight(soldier("Ada", 0, 0, fly=12), soldier("Grub", 3, 0), rows=[".%w.%..."], map={"heights": ["00004440"]})
    assert plan(fight, (3, 0)).rule == "passing"
    assert plan(fight, (6, 0))[1:3] == (12, "hustle")
    assert at(fight.do("move", to=(6, 0)), "Ada") == (6, 0)
    assert "flying" not in fight["Ada"].conditions


def test_but_not_walls():
    assert not can_reach(Fight(soldier("Ada", 5, 5, fly=12), FAR, map={"walls": [[6, 0, 6, 12]]}), (6, 5))
