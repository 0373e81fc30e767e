"""How the GM gives, takes, mends and loads weapons under the grid rules."""

from typing import Any

from msgspec.structs import replace

from game.engine.procedure import Procedure
from game.rules.common.gm.gear import GIVE, MEND, SET_AMMUNITION, TAKE, GearChange, changing_gear
from game.rules.grid.model.events.combat import GearChanged
from game.rules.grid.model.state import Figure, GridState
from game.rules.grid.model.weapons import Item
from game.rules.grid.model.wielding import hand_for
from game.rules.grid.play.held_items import remove_from_hands, take_in_hand
from game.rules.grid.setup.keys import AMMUNITION


def highest_item_number(state: GridState) -> int:
    """Return the highest number of any item in the battle, so that new items can be numbered above it."""
    items = [one.item for one in state.dropped]
    for figure in state.figures.values():
        items += [*_carried_items(figure), *(one.item for one in figure.stuck if one.item)]
        items += [hold.missile for hold in figure.held if hold.missile]
    return max((item.number for item in items), default=0)


def _carried_items(figure: Figure) -> list[Item]:
    return [*figure.items, *figure.spare]


def _carried_weapon_names(state: GridState, figure: Figure) -> list[str]:
    return [item.name for item in _carried_items(figure)]


def _first_item_named(figure: Figure, name: str) -> Item:
    return next(item for item in _carried_items(figure) if item.name == name)


def _give_weapon(state: GridState, figure: Figure, name: str, shots: int) -> Procedure[None]:
    """Put a new weapon, with the usual ammunition, into a free hand or else among the spares."""
    weapon = state.weapons[name]
    item = Item(highest_item_number(state) + 1, name, weapon.hit_points, shots=AMMUNITION.default if weapon.load else 0)
    if hand_for(state, figure, weapon) is None:
        yield GearChanged(figure.name, figure.hands, (*figure.spare, item))
    else:
        yield from take_in_hand(state, figure, item)


def _take_weapon_away(state: GridState, figure: Figure, name: str, shots: int) -> Procedure[None]:
    """Remove one weapon of this name from the battle. One in the hand goes before a spare."""
    item = _first_item_named(figure, name)
    if not (yield from remove_from_hands(state, figure, item)):
        yield GearChanged(figure.name, figure.hands, tuple(one for one in figure.spare if one is not item))


def _change_items(figure: Figure, name: str, **changes: Any) -> Procedure[None]:
    """Set these fields on every item of this name that the figure carries."""
    right, left = (replace(item, **changes) if item and item.name == name else item for item in figure.hands)
    spare = tuple(replace(item, **changes) if item.name == name else item for item in figure.spare)
    yield GearChanged(figure.name, (right, left), spare)


GEAR = changing_gear(
    {
        GIVE: GearChange(
            lambda state, figure: sorted(name for name, weapon in state.weapons.items() if not weapon.limb),
            _give_weapon,
            lambda state, figure, name: "" if figure.profile.has_hands else f"{figure.name} has no hands.",
        ),
        TAKE: GearChange(_carried_weapon_names, _take_weapon_away),
        MEND: GearChange(
            _carried_weapon_names,
            lambda state, figure, name, _: _change_items(
                figure, name, hit_points=state.weapons[name].hit_points, loading=0
            ),
        ),
        SET_AMMUNITION: GearChange(
            lambda state, figure: [name for name in _carried_weapon_names(state, figure) if state.weapons[name].load],
            lambda state, figure, name, shots: _change_items(figure, name, shots=shots),
            shots=lambda state, figure, name: (_first_item_named(figure, name).shots, 0),
        ),
    }
)
