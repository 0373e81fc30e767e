"""Standing orders under the strike-rank rules."""

import pytest

from game.engine.questions import Answer, Question
from game.engine.seating import Seating
from tests.ranks.table import Bout, fighter, says


def ordered(bout, **orders):
    """What these orders, by side or figure, would answer now."""
    return Seating(orders=orders).answer_by_orders(bout.battle)


@pytest.mark.parametrize(("dodge", "best"), [(10, "parry"), (95, "dodge")])
def test_a_defence_is_the_one_ordered_or_the_one_with_the_best_odds(dodge, best):
    bout = Bout(fighter("Ada", 1, 1), fighter("Bo", 2, 1, "Blue", skills={"dodge": dodge}))
    bout.declare(Ada=says("attack", "Bo"), Bo=says("defend", choice="parry and dodge")).until("Bo", "defence")
    assert ordered(bout) is None
    assert ordered(bout, Blue={"defence": "best odds"}).verb == best
    assert ordered(bout, Blue={"defence": "parry"}).verb == "parry"
    assert ordered(bout, Blue={"defence": "parry"}, Bo={"defence": "dodge"}).verb == "dodge"


def test_passers_by_are_struck_or_let_go():
    bout = Bout(fighter("Ada", 1, 0), fighter("Bo", 4, 1), rows=["." * 9, "####.####"])
    bout.declare(Ada=says("move", to=(8, 0))).until("Bo", "opportunity")
    assert ordered(bout, Bo={"passers-by": "always"}).verb == "opportunity"
    assert ordered(bout, Bo={"passers-by": "never"}).verb == "let-pass"


def test_only_an_attack_is_repeated():
    bout = Bout(fighter("Ada", 1, 1, INT=8), fighter("Bo", 2, 1))
    repeat = {"repeat": "while it attacks"}
    assert ordered(bout, Ada=repeat) is None
    bout.declare(Ada=says("attack", "Bo")).finish_round()
    assert ordered(bout, Ada=repeat) == Answer("again")
    bout.do("again")
    assert bout.waiting_for == ("Bo", "intent") and ordered(bout, Bo=repeat) is None


def test_brisk_orders_leave_only_the_intents_to_the_player():
    figures = fighter("Ada", 1, 1, like="monk"), fighter("Bo", 4, 1, like="duellist"), fighter("Cai", 3, 3)
    bout = Bout(*figures)
    brisk = {order.name: order.brisk for order in bout.battle.rules.tactics.standing_orders}
    orders = dict.fromkeys(bout.state.terms.sides, brisk)
    answered = set()
    while bout.asked and bout.state.round < 3:
        if not isinstance(bout.asked, Question):
            bout.battle.answer(45 if bout.asked.sides == 100 else bout.asked.dice)
        elif answer := ordered(bout, **orders):
            answered.add(bout.asked.topic)
            bout.battle.answer(answer)
        else:
            assert not bout.rank
            bout.battle.answer((bout.offers("attack") or bout.asked.answers)[0])
    assert answered
