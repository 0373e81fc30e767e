"""How the GM gives and takes weapons under the arc rules, which count neither damage to them nor ammunition."""

from game.engine.procedure import Procedure
from game.rules.arc.model.events import Acted, GearChanged
from game.rules.arc.model.state import ArcState, Figure
from game.rules.arc.play.blows import ATTACKS
from game.rules.arc.setup.keys import FREE_LOAD
from game.rules.common.gm.gear import GIVE, TAKE, GearChange, changing_gear


def _why_not_give(state: ArcState, figure: Figure, name: str) -> str:
    if not figure.has_hands:
        return f"{figure.name} has no hands."
    load, most = len(figure.held + figure.spare) + bool(figure.sheet.armour), FREE_LOAD + figure.sheet.stats["BU"]
    return f"{figure.name} can carry no more than {most} items, armour among them." if load >= most else ""


def _give_weapon(state: ArcState, figure: Figure, name: str, shots: int) -> Procedure[None]:
    """Put a new weapon into the figure's hands if they have room, or else among its spares."""
    if sum(state.weapons[one].hands for one in (*figure.held, name)) <= 2:
        yield GearChanged(figure.name, (*figure.held, name), figure.spare, "")
    else:
        yield GearChanged(figure.name, figure.held, (*figure.spare, name), "")


def _take_weapon_away(state: ArcState, figure: Figure, name: str, shots: int) -> Procedure[None]:
    """Remove one weapon of this name, a held one before a spare. An attack that was declared with it is lost."""
    held, spare, action = list(figure.held), list(figure.spare), figure.turn.action
    (held if name in held else spare).remove(name)
    yield GearChanged(figure.name, tuple(held), tuple(spare), "")
    if action and action.verb in ATTACKS and action.using == name and name not in held:
        yield Acted(figure.name)


GEAR = changing_gear(
    {
        GIVE: GearChange(
            lambda state, figure: sorted(name for name, weapon in state.weapons.items() if weapon.hands),
            _give_weapon,
            _why_not_give,
        ),
        TAKE: GearChange(lambda state, figure: figure.held + figure.spare, _take_weapon_away),
    }
)
