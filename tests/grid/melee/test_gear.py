"""Dropping, picking up and readying."""

from tests.grid.melee.duel import duel, fighter, holds, lying, miss, next_round
from tests.table import Fight


def apart(**ada):
    return Fight(fighter("Ada", 5, 5, **ada), fighter("Bo", 15, 5))


def test_dropping_is_free_and_keeps_the_turn():
    fight = duel().do("drop")
    assert (fight.waiting_for, fight["Ada"].actions, lying(fight)) == (("Ada", "turn"), 2, [("war sword", (5, 5))])
    assert {answer.using for answer in fight.offers("attack")} == {"unarmed"}


def test_drawing_takes_an_action_and_may_go_with_a_walk():
    fight = apart(spare=["dagger"]).do("draw").do("move-on", to=(7, 5))
    assert (holds(fight, "Ada"), fight["Ada"].actions) == (["war sword", "dagger"], 1)


def test_drawing_needs_the_hands():
    fight = duel({"spare": ["great axe"]})
    assert fight.refusal("draw").rule == "ready-weapon"
    assert holds(fight.do("drop").do("draw"), "Ada") == ["great axe"]


def test_putting_away_takes_an_action():
    fight = apart().do("put-away").do("done")
    assert (holds(fight, "Ada"), lying(fight), fight["Ada"].actions) == ([], [], 1)
    assert fight.do("hold").offers("draw", using="war sword")


def test_picking_up_and_readying_take_an_action_each():
    fight = apart().do("drop").do("pick-up").do("done")
    assert (holds(fight, "Ada"), lying(fight)) == ([], [])
    fight.do("hold").do("draw")
    assert (holds(fight, "Ada"), fight["Ada"].actions) == (["war sword"], 0)


def test_only_what_lies_within_a_square_can_be_picked_up():
    fight = apart().do("drop").do("move", to=(6, 5))
    assert fight.offers("pick-up")
    fight.do("done").do("hold").do("move", to=(7, 5)).do("done")
    assert not next_round(fight).offers("pick-up")


def test_an_enemy_may_take_it_but_a_beast_cannot():
    assert miss(duel().do("drop")).offers("pick-up", using="war sword")
    assert not miss(duel(bo={"shape": "long", "weapons": ["bite"]}).do("drop")).offers("pick-up")
