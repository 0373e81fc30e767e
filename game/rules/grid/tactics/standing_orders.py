"""Standing orders, and the answers that they give."""

from collections.abc import Mapping
from typing import NamedTuple

from game.engine.questions import Answer, Question
from game.engine.standing_orders import ASK, GivenOrders, StandingOrder, order_for
from game.rules.grid.model.state import GridState
from game.rules.grid.play.combat.defence import Threat
from game.rules.grid.play.combat.opening import Opening
from game.rules.grid.tactics.advice import advise

BEST, IF_HIT, AT_A_TARGET = "best odds", "if it hits", "ask if there is a target"
_AGGRESSIVE = ("attack", "shoot", "cast", "keep-casting")


class _Order(NamedTuple):
    label: str
    topics: tuple[str, ...]
    brisk: str
    verbs: Mapping[str, tuple[str, ...]]  # by choice, the answers that it prefers; failing them, the best odds


_ORDERS = {
    "defence": _Order(
        "Defence",
        ("defence", "receive-charge", "evade-spell"),
        BEST,
        {
            "parry if hit": ("conditional-parry", "parry"),
            "parry": ("parry",),
            "evade": ("evade",),
            "none": ("stand",),
            BEST: (),
        },
    ),
    "evade-after-roll": _Order(
        "Evade after the roll", ("evade",), IF_HIT, {"always": ("roll-evade",), IF_HIT: (), BEST: ()}
    ),
    "passers-by": _Order(
        "Strike passers-by", ("out-of-turn-attack",), BEST, {"always": ("attack",), "never": ("let-pass",), BEST: ()}
    ),
    "change-range": _Order(
        "Oppose a change of range",
        ("oppose-change-range",),
        BEST,
        {"strike": ("attack",), "hold the distance": ("hold-distance",), "never": ("let-pass",), BEST: ()},
    ),
    "flee": _Order("Flee", ("flee",), "never", {"always": ("flee",), "never": ("stand",)}),
    "go-on": _Order("After a passing blow", ("abort",), "go on", {"go on": ("go-on",), "stop": ("stop",)}),
    "manoeuvres": _Order("My manoeuvres", ("disarmed", "change-range"), "choose for me", {"choose for me": ()}),
    "leave-in": _Order(
        "Leave a weapon in", ("impale",), "never", {"always": ("leave-in",), "never": ("draw-back",), BEST: ()}
    ),
    "with-a-walk": _Order(
        "Action with a walk", ("on-the-move",), AT_A_TARGET, {AT_A_TARGET: ("done",), "never": ("done",)}
    ),
    "move-on": _Order("Move on afterwards", ("move-on",), "never", {"never": ("done",)}),
}
_BY_TOPIC = {topic: name for name, order in _ORDERS.items() for topic in order.topics}
STANDING_ORDERS = tuple(
    StandingOrder(name, order.label, (ASK, *order.verbs), order.brisk) for name, order in _ORDERS.items()
)


def by_orders(view: GridState, question: Question, orders: GivenOrders) -> Answer | None:
    context = question.context
    name = _BY_TOPIC.get(question.topic, "manoeuvres" if isinstance(context, Opening) else "")
    choice = order_for(orders, question, name)
    if not name or choice not in _ORDERS[name].verbs:
        return None
    if choice == AT_A_TARGET and any(answer.verb in _AGGRESSIVE for answer in question.answers):
        return None
    verbs = _ORDERS[name].verbs[choice]
    if choice == IF_HIT and isinstance(context, Threat) and context.rolled:
        verbs = ("roll-evade" if context.rolled.succeeded else "abort-evade",)
    fleeing = order_for(orders, question, "flee") if question.topic == "receive-charge" else ASK
    for verb in ("flee", *verbs) if fleeing == "always" else verbs:
        # Of several weapons, the rules list the likeliest first.
        if found := next((answer for answer in question.answers if answer.verb == verb), None):
            return found
    advice = [one for one in advise(view, question) if one.answer.verb != "flee" or fleeing != "never"]
    return max(advice, key=lambda one: one.score).answer
