"""A side that routs or yields leaves the field."""

from game.rules.common.victory import judge, withdraw
from tests.table import entry, scenario


def test_a_driven_car_leaves_with_its_side_and_a_parked_one_stays():
    driver = entry("Ada", 0, 0, "Red", mount={"like": "car", "name": "Getaway"})
    state = scenario(driver, entry("Parked", 8, 0, "Red", like="car"), entry("Grub", 15, 9), rules="modern").start
    for event in withdraw(state, "Red", "routed"):
        event.apply(state)
    assert [state.figures[name].out for name in ("Ada", "Getaway", "Parked")] == ["routed", "routed", ""]
    assert [event.winner for event in judge(state)] == ["Grub"]
