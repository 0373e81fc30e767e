from tests.table import figure, scenario


def test_a_crowd_sees_through_the_gap_in_a_wall_and_nowhere_else():
    reds = [figure(f"Red {x}", x, 5, "Red") for x in range(20)]
    blues = [figure(f"Blue {x} {y}", x, y, "Blue") for x in (24, 25) for y in (0, 1, 2, 5, 8, 9, 10)]
    wall = {"walls": [[22, 0, 22, 5], [22, 6, 22, 11]]}
    start = scenario(*reds, *blues, rows=["." * 26] * 11, map=wall, fog=True).start
    assert {name for name in start.known_to("Red").figures if "Blue" in name} == {"Blue 24 5", "Blue 25 5"}
