"""All the rulings of the grid rules, and what those rules add to the common ones on the board."""

from collections.abc import Collection

from msgspec.structs import replace

from game.engine.procedure import Procedure
from game.engine.ruleset import Setup
from game.rules.common.gm import board
from game.rules.common.gm.rulings import GmRulings
from game.rules.grid.gm.events import Joined
from game.rules.grid.gm.figures import FIGURE_RULINGS
from game.rules.grid.gm.gear import GEAR, highest_item_number
from game.rules.grid.model.events.combat import Engaged, GearChanged, HoldChanged, Impaired
from game.rules.grid.model.events.turns import ActionsRefreshed, ActionsSpent
from game.rules.grid.model.state import Figure, GridState
from game.rules.grid.play.combat.wounds import lose_spell, take_out, unseat
from game.rules.grid.play.movement.engagement import release_broken_engagements
from game.rules.grid.play.rounds import actions_for
from game.rules.grid.play.steps import remove_condition
from game.rules.grid.setup.saving import derived_numbers, profile_fields


class GridRulings(GmRulings[GridState]):
    """When an action is broken off, the figure whose turn it is keeps the turn. What it paid stays spent."""

    always_broken_off = ("dismount", "outmanoeuvre", "magnitude", "counter-spell", "evade-spell", "spell-location")
    break_off_rule = "abort"

    def __init__(self, setup: Setup) -> None:
        super().__init__(
            board.adding(setup, _join_battle, "It can defend itself at once, and takes turns from the next round."),
            board.removing(_release_before_removal),
            board.hiding(_end_engagements_and_holds),
            board.felling(
                lambda state, figure, fate: take_out(state, figure, fate, ""),
                _revive,
                "A revived figure keeps its wounds, and has actions from the next round.",
            ),
            *FIGURE_RULINGS,
            GEAR,
        )

    def tidy_up(self, state: GridState) -> Procedure[None]:
        """End the engagements and holds that the ruling has broken."""
        for figure in state.figures.values():
            if "moving" not in figure.conditions:
                yield from release_broken_engagements(state, figure)

    def stop_moving(self, state: GridState, figure: Figure) -> Procedure[None]:
        """End the figure's move, flight or charge where it stands."""
        yield from remove_condition(figure, "moving")
        yield from remove_condition(figure, "flying")
        yield from remove_condition(figure, "couched")
        yield from release_broken_engagements(state, figure)

    def locked_with(self, figure: Figure) -> Collection[str]:
        """Return the names of those that the figure is engaged with."""
        return figure.engaged

    def is_at_rest(self, state: GridState, figure: Figure) -> bool:
        """Say whether the figure is neither moving nor taking its turn."""
        return "moving" not in figure.conditions and super().is_at_rest(state, figure)


def _join_battle(state: GridState, new: Figure) -> Procedure[None]:
    """Add a new figure to the battle, with its items renumbered and its actions for this round."""
    last = highest_item_number(state)
    right, left = (item and replace(item, number=last + item.number) for item in new.hands)
    profile = profile_fields(new.profile, derived_numbers(new.profile))
    yield Joined(new.name, new.side, new.base, profile, new.worn, new.hide)
    yield GearChanged(new.name, (right, left), tuple(replace(item, number=last + item.number) for item in new.spare))
    yield ActionsRefreshed(new.name, *actions_for(state, state.figures[new.name]))


def _release_before_removal(state: GridState, figure: Figure) -> Procedure[None]:
    """Part the figure from its rider or mount, and cancel its spell and its actions."""
    if figure.mount or figure.rider:
        yield from unseat(state, state.figures[figure.rider or figure.name])
    yield from lose_spell(figure)
    yield ActionsSpent(figure.name, figure.actions, figure.style_action, lost=True)


def _end_engagements_and_holds(state: GridState, figure: Figure) -> Procedure[None]:
    for name in figure.engaged:
        yield Engaged(figure.name, name, engaged=False)
    for hold in (*figure.held, *figure.holding):
        if hold.holder:
            yield HoldChanged(hold, ended=True)


def _revive(state: GridState, figure: Figure) -> Procedure[None]:
    """Stop the figure dying, and put its vital locations back in use."""
    yield from remove_condition(figure, "dying")
    yield Impaired(figure.name, tuple(one for one in figure.impaired if not figure.profile.parts[one.part].is_vital))
