import pytest

from tests.grid.field.kit import at, can_reach, ground, plan, soldier
from tests.table import Fight

FAR = soldier("Grub", 19, 11)


def field(marks=None, map=None, **keys):
    return Fight(soldier("Ada", 5, 5, **keys), FAR, rows=ground(marks), map=map)


@pytest.mark.parametrize(("symbol", "metres"), [(".", 2), (":", 4), ("~", 4), ("o", 4), ("%", 6)])
def test_a_step_costs_the_same_straight_or_diagonal(symbol, metres):
    stops = field({(6, 5): symbol, (6, 6): symbol}).stops()
    assert stops[6, 5] == stops[6, 6] == metres


def test_a_big_base_pays_for_the_worst_square_newly_covered():
    fight = field({(7, 5): ":", (7, 6): "%", (5, 5): "%"}, base=[2, 2])
    assert plan(fight, (6, 5)).metres == 6
    assert plan(fight, (5, 4)).metres == 2


def test_no_cutting_the_corner_of_a_solid_square():
    assert plan(field({(6, 5): "#"}), (6, 6)).metres == 4


def test_no_cutting_the_end_of_a_wall():
    assert plan(field(map={"walls": [[6, 5, 6, 6]]}), (6, 6)).metres == 4


def test_figures_do_not_close_a_diagonal():
    fight = Fight(soldier("Ada", 5, 5), soldier("Grub", 6, 5, "Foes"), soldier("Snag", 5, 6, "Foes"))
    assert plan(fight, (6, 6)).metres == 2


def test_a_base_never_lies_across_a_wall():
    assert plan(field(map={"walls": [[8, 5, 8, 6]]}, base=[2, 2]), (7, 5)).rule == "corners"


@pytest.mark.parametrize(
    ("shape", "sizes", "base"),
    [
        ("upright", (5, 30), (1, 1)),
        ("upright", (31, 60), (2, 2)),
        ("upright", (61, 90), (3, 3)),
        ("upright", (91, 200), (4, 4)),
        ("long", (5, 20), (1, 1)),
        ("long", (21, 40), (2, 1)),
        ("long", (41, 70), (3, 2)),
        ("long", (71, 100), (4, 3)),
        ("long", (101, 200), (5, 4)),
    ],
)
def test_siz_gives_the_base(shape, sizes, base):
    assert {field(shape=shape, stats={"SIZ": siz})["Ada"].base[2:] for siz in sizes} == {base}


def test_the_species_sets_the_base_of_its_largest_member():
    assert field(stats={"SIZ": 34}, species_siz=28)["Ada"].base[2:] == (1, 1)


def test_a_pivot_is_a_step_about_one_corner():
    fight = field(base=[3, 2])
    assert {plan(fight, (x, y, 2, 3)).metres for x in (5, 6) for y in (4, 5)} == {2}
    assert plan(fight, (7, 5, 2, 3)).metres == 4
    assert fight.do("move", to=(5, 5, 2, 3))["Ada"].base == (5, 5, 2, 3)


def test_a_pivot_pays_for_its_ground():
    assert plan(field({(5, 6): ":"}, base=[2, 1]), (5, 5, 1, 2)).metres == 4


def test_a_scenario_may_turn_a_base():
    assert field(base=[2, 1], turned=True)["Ada"].base[2:] == (1, 2)


def small(name, x, y, side="Vermin", siz=3):
    return soldier(name, x, y, side, stats={"SIZ": siz}, weapons=["nip"])


@pytest.mark.parametrize(("there", "has_room"), [(3, True), (4, False)])
def test_tiny_friends_go_four_to_a_square(there, has_room):
    fight = Fight(small("Rat", 5, 5), *(small(f"Mouse {n}", 6, 5) for n in range(there)), FAR)
    assert can_reach(fight, (6, 5)) == has_room


def test_a_tiny_figure_shares_with_no_enemy_and_no_bigger_friend():
    fight = Fight(small("Rat", 5, 5), small("Stoat", 6, 5, "Stoats"), soldier("Piper", 4, 5, "Vermin"))
    assert plan(fight, (6, 5)).rule == plan(fight, (4, 5)).rule == "passing"


def test_a_swarm_fills_its_square_and_has_one_location():
    fight = Fight(small("Ants", 5, 5, siz=0.5), small("Bees", 6, 5, siz=0.5), small("Rat", 4, 5), FAR)
    assert not can_reach(fight, (6, 5))
    assert not can_reach(fight, (4, 5))
    assert len(fight["Ants"].hit_points) == 1
    assert at(fight.do("move", to=(5, 6)), "Ants") == (5, 6)
