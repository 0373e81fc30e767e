import pytest

from game.engine.questions import RefusedError
from game.rules.grid.model.light import light_at
from tests.grid.field.kit import CHEST, MISS, cast, ground, hold_until, mage, soldier, stay, unhurt
from tests.table import Fight

FAR = soldier("Grub", 19, 11, "Foes")


def loose(spell, squares=(), *others, magnitude=None, **keys):
    fight = cast(Fight(mage("Ada", 2, 5, spell), *others, FAR, **keys), spell, magnitude, squares=squares)
    while fight["Ada"].casting:
        hold_until(stay(fight), "Ada").do("keep-casting")
    return fight.roll(casting=50)


def covered(fight):
    return next(set(record.event.squares) for record in fight.battle.history if type(record.event).__name__ == "Cast")


def block(left, top, side):
    return {(x, y) for x in range(left, left + side) for y in range(top, top + side)}


def test_a_template_has_its_radius_in_metres():
    assert covered(loose("darkwall", [(10, 5)])) == {(10, 5), (9, 5), (11, 5), (10, 4), (10, 6)}
    assert covered(loose("fireburst", [(10, 5)])) == block(9, 4, 3)


def test_area_2_as_a_square_is_two_by_two():
    assert covered(loose("darkwall", [(10, 5)], options={"areas": "squares"})) == block(10, 5, 2)


def test_a_wall_stops_an_area():
    assert covered(loose("fireburst", [(10, 5)], map={"walls": [[11, 0, 11, 12]]})) == {
        square for square in block(9, 4, 3) if square[0] < 11
    }


def test_a_cone_widens_from_the_caster_to_its_length():
    squares = covered(loose("searing breath", [(6, 5)]))
    assert {(x, 5) for x in range(3, 9)} | {(7, 4), (7, 6)} <= squares
    assert not squares & {(2, 5), (1, 5), (9, 5), (3, 4), (7, 3)}


def test_each_figure_in_a_blast_answers_for_itself_friend_or_foe():
    fight = loose("fireburst", [(10, 5)], soldier("Bo", 9, 5, "Ada"), soldier("Snag", 11, 6, "Foes"))
    fight.do("stand").roll(damage=1, location=CHEST).do("evade").roll(evade=5)
    assert (fight.hit_points("Bo", "chest"), unhurt(fight, "Snag"), fight["Ada"].magic_points) == (4, True, 8)


def test_a_big_figure_is_caught_once_by_any_of_its_squares():
    fight = loose("fireburst", [(10, 5)], soldier("Troll", 11, 5, "Foes", base=[2, 2]))
    assert fight.do("stand").roll(damage=1, location=CHEST).waiting_for == ("Ada", "move-on")


def test_a_shape_is_painted_square_by_square():
    shape = [(8, 5), (9, 5), (10, 5), (10, 6)]
    fight = loose("creeping frost", shape, soldier("Snag", 10, 6, "Foes"), soldier("Bo", 9, 6, "Ada"))
    fight.roll(resilience=MISS, damage=3, location=CHEST)
    assert (covered(fight), fight.hit_points("Snag", "chest"), unhurt(fight, "Bo")) == (set(shape), 4, True)


@pytest.mark.parametrize("shape", [[(x, 5) for x in range(6, 11)], [(8, 5), (9, 6)], [(8, 5), (8, 5)]])
def test_a_painted_shape_is_at_most_area_squared_and_joined_by_its_sides(shape):
    with pytest.raises(RefusedError, match="area"):
        loose("creeping frost", shape)


def test_an_area_is_aimed_at_a_square_in_sight():
    with pytest.raises(RefusedError, match="sight"):
        loose("fireburst", [(10, 5)], rows=ground({(6, 5): "t"}))


def test_a_storm_covers_the_map():
    fight = loose("hailstorm", (), soldier("Bo", 0, 0, "Ada"))
    fight.roll(resilience=5).roll(resilience=MISS, damage=3, location=CHEST)
    assert (unhurt(fight, "Bo"), fight.hit_points("Grub", "chest")) == (True, 4)


def test_darkwall_and_light_change_the_light():
    dark = loose("darkwall", [(10, 5)]).state
    assert [light_at(dark, (x, 5)) for x in (11, 12)] == ["dark", "lit"]
    lit = loose("light", [(10, 5)], magnitude=4, map={"light": "dark"}).state
    assert [light_at(lit, (x, 5)) for x in (12, 13)] == ["lit", "dark"]


@pytest.mark.parametrize(("magnitude", "most"), [(1, 1), (2, 4), (3, 9)])
def test_a_growing_painted_spell_covers_the_area_of_the_magnitude_chosen_first(magnitude, most):
    briars = {"briars": {"shape": "painted", "area": 1, "magnitude": 1, "grows": True, "damage": "1D2"}}
    fight = Fight(mage("Ada", 2, 5, "briars"), FAR, spells=briars)
    row = [(5 + x, 5) for x in range(most + 1)]
    with pytest.raises(RefusedError):
        fight.do("cast", choice=str(magnitude), squares=row)
    fight.do("cast", choice=str(magnitude), squares=row[:-1])
    while fight["Ada"].casting:
        hold_until(stay(fight), "Ada").do("keep-casting")
    assert covered(fight) == set(row[:-1])
