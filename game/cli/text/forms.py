"""Picking from a list, and giving standing orders. An empty line takes the usual value."""

from collections.abc import Sequence

from game.cli.text.terminal import MistypedError, tell, typed, whole_number
from game.engine.standing_orders import ASK, StandingOrder
from game.schema.reading import known
from game.view.requests import GetOrders, SetOrders
from game.view.seat import Seat


def pick(label: str, choices: Sequence[str], usual: str | None = None) -> str:
    """List the choices, and return the one that is typed by its number or its name."""
    if not choices:
        raise MistypedError(f"There is no {label.lower()} to choose.")
    tell(*(f"  {number}. {choice}" for number, choice in enumerate(choices, 1)))
    text = typed(label + f" [{usual}]" * bool(usual)) or usual
    if not text:
        raise MistypedError("Nothing is changed.")
    number = whole_number(text)
    return choices[number - 1] if number and 1 <= number <= len(choices) else match_name(text, choices, label.lower())


def match_name(text: str, names: Sequence[str], what: str) -> str:
    try:
        return known(text, names, what)
    except ValueError as error:
        raise MistypedError(f"That is an {error}.") from None


def give_orders(seat: Seat, orders: Sequence[StandingOrder], who: str, preset: str) -> None:
    """Set all of a side's or figure's standing orders to the preset "brisk" or "ask", or with none ask for one."""
    given = seat.send(GetOrders()).result().orders.get(who, {})
    if preset:
        given |= {order.name: ASK if preset == ASK else order.brisk for order in orders}
    else:
        by_label = {order.label: order for order in orders}
        order = by_label[pick("Order", list(by_label))]
        given[order.name] = pick(order.label, order.choices, given.get(order.name, ASK))
    seat.send(SetOrders({who: given})).result()
    tell(*(f"{who}, {order.label.lower()}: {given[order.name]}" for order in orders if order.name in given))
