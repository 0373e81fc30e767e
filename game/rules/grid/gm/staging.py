"""What these rules add to the common rulings on the board."""

from msgspec.structs import replace

from game.engine.procedure import Procedure
from game.engine.ruleset import FigureEntry
from game.rules.common.gm.handler import RulingHandler
from game.rules.common.gm.staging import DOOR, MOVE, adding, removing
from game.rules.grid.gm.events import Joined
from game.rules.grid.model.events import GearChanged, Refreshed, Spent
from game.rules.grid.model.state import Figure, GridState
from game.rules.grid.play.combat.wounds import lose_spell, unseat
from game.rules.grid.play.rounds import actions_for
from game.rules.grid.setup.figure_reader import Armoury, FigureReader
from game.rules.grid.setup.saving import derived_numbers, profile_fields
from game.schema.reading import Table


def on_the_board(armoury: Armoury) -> tuple[RulingHandler[GridState], ...]:
    def enrol(state: GridState, recruit: FigureEntry) -> Figure:
        return FigureReader(armoury, Table({}, [])).enrol(recruit)

    hint = "It can defend itself at once, and takes turns from the next round."
    return MOVE, adding(armoury.tables["figures"], enrol, _join, hint), removing(_let_go), DOOR


def _join(state: GridState, new: Figure) -> Procedure[None]:
    last = _last_item(state)
    right, left = (item and replace(item, number=last + item.number) for item in new.hands)
    profile = profile_fields(new.profile, derived_numbers(new.profile))
    yield Joined(new.name, new.side, new.base, profile, new.worn, new.hide)
    yield GearChanged(new.name, (right, left), tuple(replace(item, number=last + item.number) for item in new.spare))
    yield Refreshed(new.name, *actions_for(state, state.figures[new.name]))


def _last_item(state: GridState) -> int:
    items = [one.item for one in state.dropped]
    for figure in state.figures.values():
        items += [*figure.items, *figure.spare, *(one.item for one in figure.stuck if one.item)]
    return max((item.number for item in items), default=0)


def _let_go(state: GridState, figure: Figure) -> Procedure[None]:
    if figure.mount or figure.rider:
        yield from unseat(state, state.figures[figure.rider or figure.name])
    yield from lose_spell(figure)
    yield Spent(figure.name, figure.actions, figure.style_action, lost=True)
