"""Standing orders, and the answers that they give."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from game.engine.questions import Advice, Answer, Question
from game.engine.standing_orders import ASK, GivenOrders, StandingOrder, order_for
from game.rules.ranks.model.state import RankState
from game.rules.ranks.play.intents.deeds import ATTACKS
from game.rules.ranks.play.intents.offers import AGAIN, CARRY_ON

Adviser = Callable[[RankState, Question], list[Advice]]
BEST, FOR_ME, IF_IDLE, WHILE_ATTACKING = "best odds", "choose for me", "ask if it is idle", "while it attacks"


class _Order(NamedTuple):
    label: str
    topics: tuple[str, ...]
    brisk: str
    verbs: Mapping[str, tuple[str, ...]]  # by choice, the answers that it prefers; failing them, the best advice


_ORDERS = {
    "defence": _Order("Defence", ("defence",), BEST, {"parry": ("parry",), "dodge": ("dodge",), BEST: ()}),
    "passers-by": _Order(
        "Strike passers-by", ("opportunity",), BEST, {"always": ("opportunity",), "never": ("let-pass",), BEST: ()}
    ),
    "changes": _Order(
        "Change action", ("change", "pause"), FOR_ME, {"never": ("carry-on",), IF_IDLE: ("carry-on",), FOR_ME: ()}
    ),
    "footwork": _Order(
        "Fend, press, follow",
        ("fend", "press", "follow", "leap"),
        FOR_ME,
        {"always": ("fend", "press", "follow", "jump-back"), "never": ("stand-fast", "stop"), FOR_ME: ()},
    ),
    "stuck": _Order(
        "A stuck weapon", ("stuck",), FOR_ME, {"pull": ("pull", "hold-on"), "let go": ("let-go",), FOR_ME: ()}
    ),
    "heroism": _Order(
        "Heroism", ("heroism",), FOR_ME, {"fight on": ("heroic",), "stop the bleeding": ("staunch",), FOR_ME: ()}
    ),
    "openings": _Order("Whips, martial arts", ("whip", "chain"), FOR_ME, {FOR_ME: ()}),
    "repeat": _Order("Repeat last intent", ("intent",), ASK, {WHILE_ATTACKING: ("again",)}),
}
_BY_TOPIC = {topic: name for name, order in _ORDERS.items() for topic in order.topics}
STANDING_ORDERS = tuple(
    StandingOrder(name, order.label, (ASK, *order.verbs), order.brisk) for name, order in _ORDERS.items()
)


def by_orders(view: RankState, question: Question, orders: GivenOrders, advise: Adviser) -> Answer | None:
    name, figure = _BY_TOPIC.get(question.topic, ""), view.figures[question.figure]
    if question.topic == "change" and not view.rank:
        name = "repeat"  # a long action is carried over, and this is the statement of intent
    choice = order_for(orders, question, name)
    if not name or choice not in _ORDERS[name].verbs:
        return None
    if name == "repeat":
        return None if figure.draft.settled else _repeat(question)
    if name == "changes" and question.topic == "change":
        is_idle = not figure.tasks and not figure.path
        if question.context.why == "asked" or (choice == IF_IDLE and (is_idle or figure.draft.settled)):
            return None
    if question.topic == "pause":
        return CARRY_ON
    for verb in _ORDERS[name].verbs[choice]:
        # Of several parries, the rules list the likeliest first.
        if found := next((answer for answer in question.answers if answer.verb == verb), None):
            return found
    return max(advise(view, question), key=lambda one: one.score).answer


def _repeat(question: Question) -> Answer | None:
    """Only an attack is repeated, so that two figures cannot wait for each other to the end of the battle."""
    if question.topic == "change":
        return CARRY_ON
    again = question.context.again
    return AGAIN if again and again.deed.verb in ATTACKS else None
