"""Standing orders, and the answers that they give."""

from collections.abc import Callable

from game.engine.questions import Advice, Answer, Question
from game.engine.standing_orders import ASK, GivenOrders, order_for
from game.rules.common.standing_orders import (
    BEST,
    OrderRule,
    as_standing_orders,
    order_names_by_topic,
    preferred_answer,
)
from game.rules.ranks.model.state import RankState
from game.rules.ranks.play.intents.question import AGAIN, CARRY_ON
from game.rules.ranks.play.intents.verbs import ATTACKS

Adviser = Callable[[RankState, Question], list[Advice]]
FOR_ME, IF_IDLE, WHILE_ATTACKING = "choose for me", "ask if it is idle", "while it attacks"


_ORDERS = {
    "defence": OrderRule("Defence", ("defence",), BEST, {"parry": ("parry",), "dodge": ("dodge",), BEST: ()}),
    "passers-by": OrderRule(
        "Strike passers-by", ("opportunity",), BEST, {"always": ("opportunity",), "never": ("let-pass",), BEST: ()}
    ),
    "changes": OrderRule(
        "Change action", ("change", "pause"), FOR_ME, {"never": ("carry-on",), IF_IDLE: ("carry-on",), FOR_ME: ()}
    ),
    "footwork": OrderRule(
        "Fend, press, follow",
        ("fend", "press", "follow", "leap"),
        FOR_ME,
        {"always": ("fend", "press", "follow", "jump-back"), "never": ("stand-fast", "stop"), FOR_ME: ()},
    ),
    "stuck": OrderRule(
        "A stuck weapon", ("stuck",), FOR_ME, {"pull": ("pull", "hold-on"), "let go": ("let-go",), FOR_ME: ()}
    ),
    "heroism": OrderRule(
        "Heroism", ("heroism",), FOR_ME, {"fight on": ("heroic",), "stop the bleeding": ("staunch",), FOR_ME: ()}
    ),
    "openings": OrderRule("Whips, martial arts", ("whip", "chain"), FOR_ME, {FOR_ME: ()}),
    "repeat": OrderRule("Repeat last intent", ("intent",), ASK, {WHILE_ATTACKING: ("again",)}),
}
_BY_TOPIC = order_names_by_topic(_ORDERS)
STANDING_ORDERS = as_standing_orders(_ORDERS)


def by_orders(view: RankState, question: Question, orders: GivenOrders, advise: Adviser) -> Answer | None:
    """Return the answer that the standing orders give to a question, or None if the player must be asked."""
    name, figure = _BY_TOPIC.get(question.topic, ""), view.figures[question.figure]
    if question.topic == "change" and not view.rank:
        name = "repeat"  # a long action is carried over, and this is the statement of intent
    choice = order_for(orders, question, name)
    if not name or choice not in _ORDERS[name].verbs:
        return None
    if name == "repeat":
        return None if figure.draft.settled else _repeat_last_attack(question)
    if name == "changes" and question.topic == "change":
        is_idle = not figure.tasks and not figure.path
        if question.context.why == "asked" or (choice == IF_IDLE and (is_idle or figure.draft.settled)):
            return None
    if question.topic == "pause":
        return CARRY_ON
    return preferred_answer(question, _ORDERS[name].verbs[choice], lambda: advise(view, question))


def _repeat_last_attack(question: Question) -> Answer | None:
    """Return the answer that carries on a long action or repeats last round's attack, or None if there is neither."""
    if question.topic == "change":
        return CARRY_ON
    again = question.context.again
    return AGAIN if again and again.deed.verb in ATTACKS else None
