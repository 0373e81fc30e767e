"""The events of these rules. Saves store them by tag and field name, so both are part of the file format."""

import sys
from collections.abc import Iterable
from typing import Any

from game.board.base import Base, Square
from game.engine.events import Event
from game.engine.state import State
from game.rules.common.setters import SetsFigure, events_in
from game.rules.d100.body import with_part_set
from game.rules.d100.skills import Skill
from game.rules.grid.model.state import (
    Casting,
    Condition,
    Dropped,
    Enchantment,
    GridState,
    Hold,
    Impairment,
    Stuck,
)
from game.rules.grid.model.weapons import Item

_STRIDES_KEPT = 6


def _set_precedence(state: GridState, name: str, precedence: tuple[int, ...]) -> None:
    """Set the numbers that settle a figure's ties. A mount that has rolled no initiative shares its rider's."""
    for figure in state.team(state.figures[name]):
        if figure.name == name or not figure.initiative:
            figure.precedence = precedence


class InitiativeRolled(Event, frozen=True, tag="initiative-rolled"):
    rule = "initiative"
    figure: str
    roll: int
    strike_rank: int

    def apply(self, state: GridState) -> None:
        """Record the figure's initiative roll, which also settles its other ties."""
        figure = state.figures[self.figure]
        figure.initiative, figure.tiebreak = self.roll, ()
        _set_precedence(state, self.figure, (self.roll + self.strike_rank, figure.profile.stats.DEX))


class TieBroken(Event, frozen=True, tag="tie-broken"):
    """A figure has rolled to break a tie for initiative."""

    figure: str
    roll: int

    def apply(self, state: GridState) -> None:
        """Add the roll to those that settle the figure's ties."""
        figure = state.figures[self.figure]
        figure.tiebreak += (self.roll,)
        _set_precedence(state, self.figure, (*figure.precedence, self.roll))


class OrderSet(Event, frozen=True, tag="order-set"):
    name_lists = ("order",)
    order: tuple[str, ...]

    def apply(self, state: GridState) -> None:
        """Set the initiative order, and start a pass down it."""
        state.order = state.to_act = self.order
        state.holding = frozenset()


class Refreshed(Event, frozen=True, tag="refreshed"):
    """A figure gets its actions for a new round."""

    figure: str
    actions: int
    style_action: int = 0
    rule: str = ""

    def apply(self, state: GridState) -> None:
        """Set the figure's actions, and forget who outmanoeuvred it."""
        figure = state.figures[self.figure]
        figure.actions, figure.style_action = self.actions, self.style_action
        figure.allowance, figure.outmanoeuvred_by = self.actions + self.style_action, ()


class TurnBegan(Event, frozen=True, tag="turn-began"):
    figure: str

    def apply(self, state: GridState) -> None:
        """Make the figure the one that is acting, and move on down the order."""
        line = state.to_act if self.figure in state.to_act else state.order
        state.acting, state.to_act = self.figure, line[line.index(self.figure) + 1 :]
        state.turn += 1


class TurnEnded(Event, frozen=True, tag="turn-ended"):
    figure: str
    held: bool = False

    def apply(self, state: GridState) -> None:
        """End the turn, and record whether the figure held or acted."""
        state.acting = None
        state.holding = state.holding | {self.figure} if self.held else frozenset()
        if not self.held:
            state.figures[self.figure].acted_on = state.turn

    def rules(self) -> Iterable[str]:
        """Return the rule for holding, if the figure held."""
        return ("hold",) if self.held else ()


class Delayed(Event, frozen=True, tag="delayed"):
    rule = "delay"
    figure: str
    target: str  # whom it waits for

    def apply(self, state: GridState) -> None:
        """End the figure's turn, and move it to just after its target in the order."""

        def moved(names: tuple[str, ...]) -> tuple[str, ...]:
            """Return the names with the delaying figure just after its target."""
            others = [name for name in names if name != self.figure]
            others.insert(others.index(self.target) + 1, self.figure)
            return tuple(others)

        state.acting, state.order, state.to_act = None, moved(state.order), moved(state.to_act)


class Spent(Event, frozen=True, tag="spent"):
    """A figure uses or loses some of its actions."""

    figure: str
    actions: int = 0
    style_action: int = 0
    rule: str = ""
    lost: bool = False  # rather than used, so it does not tire

    def apply(self, state: GridState) -> None:
        """Take away the actions, and count those that were used towards fatigue."""
        figure = state.figures[self.figure]
        figure.actions -= self.actions
        figure.style_action -= self.style_action
        if not self.lost:
            figure.exertion += self.actions + self.style_action


class Tested(Event, frozen=True, tag="tested"):
    """A figure has rolled against a skill."""

    figure: str
    purpose: str
    skill: Skill
    roll: int
    grade: int
    rule: str
    target: str | None = None

    def rules(self) -> Iterable[str]:
        """Return the rule that called for the roll, and the rule behind each modifier."""
        return (self.rule, *(modifier.rule for modifier in self.skill.modifiers))


class Became(Event, frozen=True, tag="became"):
    """A condition begins or changes, or ends if the amount is 0. The log tells of it only if it has a rule."""

    figure: str
    condition: Condition
    amount: int
    rule: str = ""

    def apply(self, state: GridState) -> None:
        """Set or remove the figure's condition."""
        figure = state.figures[self.figure]
        figure.conditions = figure.conditions | {self.condition: self.amount}
        if not self.amount:
            del figure.conditions[self.condition]


class MoveBegan(Event, frozen=True, tag="move-began"):
    figure: str
    gait: str
    applied: tuple[str, ...] = ()

    def rules(self) -> Iterable[str]:
        """Return the rules that shape the move."""
        return self.applied


class MoveEnded(Event, frozen=True, tag="move-ended"):
    figure: str
    gait: str
    metres: int
    rule: str

    def apply(self, state: GridState) -> None:
        """Add the move to the recent moves of the figure and of its rider or mount."""
        for figure in state.team(state.figures[self.figure]):
            figure.strides = (*figure.strides[1 - _STRIDES_KEPT :], (state.turn, self.metres))

    def rules(self) -> Iterable[str]:
        """Return no rules, since the start of the move has given them."""
        return ()


class Attacked(Event, frozen=True, tag="attacked"):
    figure: str
    target: str
    weapon: str
    kind: str
    applied: tuple[str, ...]

    def rules(self) -> Iterable[str]:
        """Return the rules that shape the attack."""
        return self.applied


class Engaged(Event, frozen=True, tag="engaged"):
    figure: str
    target: str
    engaged: bool = True

    def apply(self, state: GridState) -> None:
        """Engage the two figures with each other, or disengage them."""
        for one, other in ((self.figure, self.target), (self.target, self.figure)):
            figure = state.figures[one]
            figure.engaged = tuple(name for name in figure.engaged if name != other) + (other,) * self.engaged

    def rules(self) -> Iterable[str]:
        """Return the rule for engagement, unless the figures are parting."""
        return ("engagement",) if self.engaged else ()


class Outmanoeuvred(Event, frozen=True, tag="outmanoeuvred"):
    figure: str
    target: str  # who cannot attack it this round

    def apply(self, state: GridState) -> None:
        """Record that the target cannot attack the figure this round."""
        state.figures[self.target].outmanoeuvred_by += (self.figure,)


class Hurt(Event, frozen=True, tag="hurt"):
    """Damage reaches a part, perhaps to no effect. A negative amount heals."""

    figure: str
    part: str
    amount: int
    left: int
    rule: str
    working: tuple[str, ...] = ()  # how the amount came about

    def apply(self, state: GridState) -> None:
        """Set the hit points that are left in the location."""
        figure = state.figures[self.figure]
        figure.hit_points = with_part_set(figure.hit_points, figure.profile.part_named(self.part), self.left)

    def rules(self) -> Iterable[str]:
        """Return the rule that dealt the damage, and the rule for armour if none got through."""
        return (self.rule,) if self.amount else (self.rule, "armour")

    def wounds(self) -> str | None:
        """Return the name of the figure if it lost hit points."""
        return self.figure if self.amount > 0 else None


class ArmourChanged(Event, frozen=True, tag="armour-changed"):
    figure: str
    part: int
    worn: int
    hide: int

    def apply(self, state: GridState) -> None:
        """Set the worn and natural armour of one hit location."""
        figure = state.figures[self.figure]
        figure.worn = with_part_set(figure.worn, self.part, self.worn)
        figure.hide = with_part_set(figure.hide, self.part, self.hide)


class Impaired(SetsFigure, frozen=True, tag="impaired"):
    """The set of a figure's hit locations that are out of use changes."""

    sets = {"impaired": "now"}
    now: tuple[Impairment, ...]


class Tired(SetsFigure, frozen=True, tag="tired"):
    sets = {"fatigue": "level", "exertion": "exertion"}
    level: int
    exertion: int
    rule: str = ""  # none if the level stays as it was


class GearChanged(SetsFigure, frozen=True, tag="gear-changed"):
    hands: tuple[Item | None, Item | None]
    spare: tuple[Item, ...]


class Impaled(SetsFigure, frozen=True, tag="impaled"):
    """The set of weapons that are stuck in a figure changes."""

    sets = {"stuck": "now"}
    now: tuple[Stuck, ...]


class Fell(Event, frozen=True, tag="fell"):
    """An item lands on the ground, or is taken up from it."""

    at: Square
    item: Item
    taken: bool = False

    def apply(self, state: GridState) -> None:
        """Put the item on the ground, or take it off."""
        others = tuple(one for one in state.dropped if one.item.number != self.item.number)
        state.dropped = others if self.taken else (*others, Dropped(self.at, self.item))

    def is_seen_by(self, side: str, state: State[Any]) -> bool:
        """Say whether the side can see the item's square."""
        return state.watches(side, Base(*self.at))


class Gripped(Event, frozen=True, tag="gripped"):
    """A hold begins or ends."""

    hold: Hold
    ended: bool = False

    def apply(self, state: GridState) -> None:
        """Add the hold to its victim and its holder, or remove it from them."""

        def changed(holds: tuple[Hold, ...]) -> tuple[Hold, ...]:
            """Return the holds with this one added or removed."""
            return tuple(hold for hold in holds if hold != self.hold) + (self.hold,) * (not self.ended)

        victim = state.figures[self.hold.victim]
        victim.held = changed(victim.held)
        if self.hold.holder:
            holder = state.figures[self.hold.holder]
            holder.holding = changed(holder.holding)

    def is_seen_by(self, side: str, state: State[Any]) -> bool:
        """Say whether the side can see both the victim and the holder."""
        return _sees_all(state, side, self.hold.victim, self.hold.holder)


class Aimed(Event, frozen=True, tag="aimed"):
    figure: str
    target: str | None = None
    actions: int = 0

    def apply(self, state: GridState) -> None:
        """Set the figure's aim, or clear it if there is no target."""
        state.figures[self.figure].aim = (self.target, self.actions) if self.target else None


class DoorDamaged(Event, frozen=True, tag="door-damaged"):
    figure: str
    door: int
    damage: int  # in all

    def apply(self, state: GridState) -> None:
        """Record the damage that the door has taken in all."""
        state.door_damage = state.door_damage | {self.door: self.damage}


class Chanted(SetsFigure, frozen=True, tag="chanted"):
    """A figure begins or goes on with a spell, or stops if `casting` is None."""

    casting: Casting | None

    def is_seen_by(self, side: str, state: State[Any]) -> bool:
        """Say whether the side can see both the caster and the spell's target."""
        return _sees_all(state, side, self.figure, self.casting.spell.target if self.casting else None)


class Cast(Event, frozen=True, tag="cast"):
    figure: str
    spell: str
    magnitude: int
    target: str | None = None
    squares: tuple[Square, ...] = ()
    applied: tuple[str, ...] = ()

    def rules(self) -> Iterable[str]:
        """Return the rules that shape the spell."""
        return self.applied


class MagicSpent(SetsFigure, frozen=True, tag="magic-spent"):
    sets = {"magic_points": "left"}
    points: int
    left: int


class Enchanted(Event, frozen=True, tag="enchanted"):
    """The lasting spells on a figure change, or those on the ground if there is no figure."""

    figure: str | None
    now: tuple[Enchantment, ...]

    def apply(self, state: GridState) -> None:
        """Replace the lasting spells on the figure or on the ground."""
        if self.figure:
            state.figures[self.figure].enchantments = self.now
        else:
            state.enchanted_ground = self.now

    def is_seen_by(self, side: str, state: Any) -> bool:
        """Say whether the side can see where the spells are and who cast them."""
        is_in_view = self.figure or all(state.knows_of(side, one) for one in self.now)
        return bool(is_in_view) and _sees_all(state, side, self.figure, *(one.caster for one in self.now))


def _sees_all(state: State[Any], side: str, *names: str | None) -> bool:
    """Say whether the side can see every figure that is named. None is ignored."""
    return all(state.sees(side, name) for name in names if name)


GRID_EVENTS: tuple[type[Event], ...] = events_in(sys.modules[__name__])
