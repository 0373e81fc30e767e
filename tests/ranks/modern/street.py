"""Gunfights with scripted dice. Under `modern` a `fighter` has 13 hit points: 5 in a leg, 6 in the chest."""

from functools import partial

from tests.ranks.table import Bout, fighter, says

Street = partial(Bout, rules="modern")
SHOOT = says("shoot", "Bo", choice=None)
LEG, BELLY, CHEST, RIGHT_ARM, LEFT_ARM, HEAD = 1, 10, 12, 14, 17, 20  # on the D20 of a blow
ROAD = ["." * 150] * 5


def gunman(weapon="medium pistol", x=1, y=1, name="Ada", **keys):
    """50% with it, and DEX rank 3."""
    return fighter(name, x, y, weapons=[weapon], **keys)


def mark(x=6, y=1, name="Bo", **keys):
    """Unarmed, and 10 m from the gunman."""
    return fighter(name, x, y, **{"weapons": [], "side": "marks"} | keys)


def ground(**squares):
    """Open but for these, such as o=[(2, 1)]; `rock` is solid."""
    rows = [["."] * 20 for _ in range(12)]
    for symbol, places in squares.items():
        for x, y in places:
            rows[y][x] = "#" if symbol == "rock" else symbol
    return ["".join(row) for row in rows]


def chance(bout, name="Ada", purpose="attack"):
    """Of the figure's next such roll, which is made and fails."""
    bout.until(name, purpose).roll(**{purpose: 94})
    test = bout.last_test(name)
    return test.base + sum(modifier.amount for modifier in test.modifiers)


def through(bout, last_round=1):
    """Play on until this round is over. In any new one, everybody carries on or defends."""
    while bout.asked and bout.state.round <= last_round:
        is_new = not bout.rank
        bout.declare() if is_new else bout.finish_round()
    return bout


def shots(bout, name="Ada", last_round=1):
    """The ranks of its attacks, once that round is over."""
    return through(bout, last_round).ranks_of("Attacked", name)


def lost(bout, name="Bo"):
    return bout[name].profile.total_hit_points - bout[name].total
