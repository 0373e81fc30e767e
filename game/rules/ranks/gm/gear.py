"""How the GM gives, takes, mends and loads weapons under the strike-rank rules."""

from game.engine.procedure import Procedure
from game.rules.common.gm.gear import GIVE, MEND, SET_AMMUNITION, TAKE, GearChange, changing_gear
from game.rules.ranks.model.events.combat import GearChanged
from game.rules.ranks.model.gear import Item
from game.rules.ranks.model.items import MOST_ITEMS, grips, new_item, usual_shots
from game.rules.ranks.model.state import Figure, RankState
from game.rules.ranks.model.wielding import free_hands
from game.rules.ranks.play.steps import change_item, remove_item


def _weapons_to_give(state: RankState, figure: Figure) -> list[str]:
    """Return the name of every weapon but the natural ones, each followed by its barbed and serrated forms."""
    names = (name for name, one in state.weapons.items() if one.kind != "natural")
    return sorted(names, key=lambda name: (state.weapons[name].name, len(name)))


def _carried_item_names(state: RankState, figure: Figure) -> list[str]:
    return [item.name for item in figure.gear if item.place != "natural"]


def _new_gift(state: RankState, figure: Figure, name: str) -> Item | None:
    """Return a new item for the figure, in a free hand if it has one, or None if it has too many of that sort."""
    weapon = state.weapons[name]
    return new_item(name, weapon, grips([weapon], free_hands(figure))[0], figure.gear)


def _why_not_give(state: RankState, figure: Figure, name: str) -> str:
    if not figure.profile.arms:
        return f"{figure.name} has no arms to hold it with."
    return "" if _new_gift(state, figure, name) else f"{figure.name} has {MOST_ITEMS} of those already."


def _give_weapon(state: RankState, figure: Figure, name: str, shots: int) -> Procedure[None]:
    if gift := _new_gift(state, figure, name):
        yield GearChanged(figure.name, tuple(sorted((*figure.gear, gift), key=lambda item: not item.is_held)))


def _mend_and_load(state: RankState, figure: Figure, name: str, shots: int) -> Procedure[None]:
    """Give the named item back its armour points, clear any jam, and load it."""
    if item := figure.item(name):
        yield from change_item(
            figure, name, armour=state.weapon(item).armour, loaded=state.weapon(item).load, jammed=False
        )


def _shots_now_and_fewest(state: RankState, figure: Figure, name: str) -> tuple[int, int]:
    """Return the shots carried for an item, and the fewest allowed: a thrown weapon counts itself."""
    item = figure.item(name)
    assert item
    return item.shots, int(state.weapon(item).is_thrown)


GEAR = changing_gear(
    {
        GIVE: GearChange(_weapons_to_give, _give_weapon, _why_not_give),
        TAKE: GearChange(_carried_item_names, lambda state, figure, name, _: remove_item(figure, name)),
        MEND: GearChange(_carried_item_names, _mend_and_load),
        SET_AMMUNITION: GearChange(
            lambda state, figure: [item.name for item in figure.gear if usual_shots(state.weapon(item))],
            lambda state, figure, name, shots: change_item(figure, name, shots=shots),
            shots=_shots_now_and_fewest,
        ),
    }
)
