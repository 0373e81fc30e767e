"""The events of these rules. Saves store them by tag and field name, so both are part of the file format."""

from collections.abc import Iterable
from typing import Any

from game.board.base import Base, Square
from game.engine.events import Event
from game.engine.fog import watches
from game.engine.state import State
from game.rules.d100.percentile import Skill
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


class GridEvent(Event, frozen=True):
    pass


def _set_precedence(state: GridState, name: str, precedence: tuple[int, ...]) -> None:
    """Initiative settles every other tie too. A mount that rolls none shares its rider's."""
    for figure in state.team(state.figures[name]):
        if figure.name == name or not figure.initiative:
            figure.precedence = precedence


class InitiativeRolled(GridEvent, frozen=True, tag="initiative-rolled"):
    figure: str
    roll: int
    strike_rank: int

    def apply(self, state: GridState) -> None:
        figure = state.figures[self.figure]
        figure.initiative, figure.tiebreak = self.roll, ()
        _set_precedence(state, self.figure, (self.roll + self.strike_rank, figure.profile.stats.DEX))

    def rules(self) -> Iterable[str]:
        return ("initiative",)


class TieBroken(GridEvent, frozen=True, tag="tie-broken"):
    figure: str
    roll: int

    def apply(self, state: GridState) -> None:
        figure = state.figures[self.figure]
        figure.tiebreak += (self.roll,)
        _set_precedence(state, self.figure, (*figure.precedence, self.roll))


class OrderSet(GridEvent, frozen=True, tag="order-set"):
    order: tuple[str, ...]

    def apply(self, state: GridState) -> None:
        state.order = state.to_act = self.order
        state.holding = frozenset()

    def is_seen_by(self, side: str, state: State[Any]) -> bool:
        return all(state.sees(side, name) for name in self.order)


class Refreshed(GridEvent, frozen=True, tag="refreshed"):
    """A figure's actions for a new round."""

    figure: str
    actions: int
    style_action: int = 0
    rule: str = ""

    def apply(self, state: GridState) -> None:
        figure = state.figures[self.figure]
        figure.actions, figure.style_action = self.actions, self.style_action
        figure.allowance, figure.outmanoeuvred_by = self.actions + self.style_action, ()


class TurnBegan(GridEvent, frozen=True, tag="turn-began"):
    figure: str

    def apply(self, state: GridState) -> None:
        line = state.to_act if self.figure in state.to_act else state.order
        state.acting, state.to_act = self.figure, line[line.index(self.figure) + 1 :]
        state.turn += 1


class TurnEnded(GridEvent, frozen=True, tag="turn-ended"):
    figure: str
    held: bool = False

    def apply(self, state: GridState) -> None:
        state.acting = None
        state.holding = state.holding | {self.figure} if self.held else frozenset()
        if not self.held:
            state.figures[self.figure].acted_on = state.turn

    def rules(self) -> Iterable[str]:
        return ("hold",) if self.held else ()


class Delayed(GridEvent, frozen=True, tag="delayed"):
    figure: str
    target: str  # whom it waits for

    def apply(self, state: GridState) -> None:
        def moved(names: tuple[str, ...]) -> tuple[str, ...]:
            others = [name for name in names if name != self.figure]
            others.insert(others.index(self.target) + 1, self.figure)
            return tuple(others)

        state.acting, state.order, state.to_act = None, moved(state.order), moved(state.to_act)

    def rules(self) -> Iterable[str]:
        return ("delay",)


class Spent(GridEvent, frozen=True, tag="spent"):
    figure: str
    actions: int = 0
    style_action: int = 0
    rule: str = ""
    lost: bool = False  # rather than used, so it does not tire

    def apply(self, state: GridState) -> None:
        figure = state.figures[self.figure]
        figure.actions -= self.actions
        figure.style_action -= self.style_action
        if not self.lost:
            figure.exertion += self.actions + self.style_action


class Tested(GridEvent, frozen=True, tag="tested"):
    figure: str
    purpose: str
    skill: Skill
    roll: int
    grade: int
    rule: str
    target: str | None = None

    def rules(self) -> Iterable[str]:
        return (self.rule, *(modifier.rule for modifier in self.skill.modifiers))


class Became(GridEvent, frozen=True, tag="became"):
    """A condition begins, changes, or with no amount ends. One with a rule is told in the log."""

    figure: str
    condition: Condition
    amount: int
    rule: str = ""

    def apply(self, state: GridState) -> None:
        figure = state.figures[self.figure]
        figure.conditions = figure.conditions | {self.condition: self.amount}
        if not self.amount:
            del figure.conditions[self.condition]
        if self.condition == "prone":
            figure.memo = {}


class MoveBegan(GridEvent, frozen=True, tag="move-began"):
    figure: str
    gait: str
    applied: tuple[str, ...] = ()

    def rules(self) -> Iterable[str]:
        return self.applied


class MoveEnded(GridEvent, frozen=True, tag="move-ended"):
    figure: str
    gait: str
    metres: int
    rule: str

    def apply(self, state: GridState) -> None:
        for figure in state.team(state.figures[self.figure]):
            figure.strides = (*figure.strides[1 - _STRIDES_KEPT :], (state.turn, self.metres))

    def rules(self) -> Iterable[str]:
        return ()


class Attacked(GridEvent, frozen=True, tag="attacked"):
    figure: str
    target: str
    weapon: str
    kind: str
    applied: tuple[str, ...]

    def rules(self) -> Iterable[str]:
        return self.applied


class Engaged(GridEvent, frozen=True, tag="engaged"):
    figure: str
    target: str
    engaged: bool = True

    def apply(self, state: GridState) -> None:
        for one, other in ((self.figure, self.target), (self.target, self.figure)):
            figure = state.figures[one]
            figure.engaged = tuple(name for name in figure.engaged if name != other) + (other,) * self.engaged

    def rules(self) -> Iterable[str]:
        return ("engagement",) if self.engaged else ()


class Outmanoeuvred(GridEvent, frozen=True, tag="outmanoeuvred"):
    figure: str
    target: str  # who cannot attack it this round

    def apply(self, state: GridState) -> None:
        state.figures[self.target].outmanoeuvred_by += (self.figure,)


class Hurt(GridEvent, frozen=True, tag="hurt"):
    """Damage reaches a part, perhaps to no effect. A negative amount heals."""

    figure: str
    part: str
    amount: int
    left: int
    rule: str
    working: tuple[str, ...] = ()  # how the amount came about

    def apply(self, state: GridState) -> None:
        figure = state.figures[self.figure]
        figure.hit_points = _with(figure.hit_points, figure.profile.part_named(self.part), self.left)

    def rules(self) -> Iterable[str]:
        return (self.rule,) if self.amount else (self.rule, "armour")

    def wounds(self) -> str | None:
        return self.figure if self.amount > 0 else None


class ArmourChanged(GridEvent, frozen=True, tag="armour-changed"):
    figure: str
    part: int
    worn: int
    hide: int

    def apply(self, state: GridState) -> None:
        figure = state.figures[self.figure]
        figure.worn, figure.hide = _with(figure.worn, self.part, self.worn), _with(figure.hide, self.part, self.hide)
        figure.memo = {}


class Impaired(GridEvent, frozen=True, tag="impaired"):
    figure: str
    now: tuple[Impairment, ...]

    def apply(self, state: GridState) -> None:
        figure = state.figures[self.figure]
        figure.impaired, figure.memo = self.now, {}


class Tired(GridEvent, frozen=True, tag="tired"):
    figure: str
    level: int
    exertion: int
    rule: str = ""  # none if the level stays as it was

    def apply(self, state: GridState) -> None:
        figure = state.figures[self.figure]
        figure.fatigue, figure.exertion, figure.memo = self.level, self.exertion, {}


class GearChanged(GridEvent, frozen=True, tag="gear-changed"):
    figure: str
    hands: tuple[Item | None, Item | None]
    spare: tuple[Item, ...]

    def apply(self, state: GridState) -> None:
        figure = state.figures[self.figure]
        figure.hands, figure.spare, figure.memo = self.hands, self.spare, {}


class Impaled(GridEvent, frozen=True, tag="impaled"):
    figure: str
    now: tuple[Stuck, ...]

    def apply(self, state: GridState) -> None:
        state.figures[self.figure].stuck = self.now


class Fell(GridEvent, frozen=True, tag="fell"):
    """An item lands on the ground, or is taken up from it."""

    at: Square
    item: Item
    taken: bool = False

    def apply(self, state: GridState) -> None:
        others = tuple(one for one in state.dropped if one.item.number != self.item.number)
        state.dropped = others if self.taken else (*others, Dropped(self.at, self.item))

    def is_seen_by(self, side: str, state: State[Any]) -> bool:
        return watches(state, side, Base(*self.at))


class Gripped(GridEvent, frozen=True, tag="gripped"):
    hold: Hold
    ended: bool = False

    def apply(self, state: GridState) -> None:
        def changed(holds: tuple[Hold, ...]) -> tuple[Hold, ...]:
            return tuple(hold for hold in holds if hold != self.hold) + (self.hold,) * (not self.ended)

        victim = state.figures[self.hold.victim]
        victim.held, victim.memo = changed(victim.held), {}
        if self.hold.holder:
            holder = state.figures[self.hold.holder]
            holder.holding, holder.memo = changed(holder.holding), {}

    def is_seen_by(self, side: str, state: State[Any]) -> bool:
        return _sees_all(state, side, self.hold.victim, self.hold.holder)


class Aimed(GridEvent, frozen=True, tag="aimed"):
    figure: str
    target: str | None = None
    actions: int = 0

    def apply(self, state: GridState) -> None:
        state.figures[self.figure].aim = (self.target, self.actions) if self.target else None


class DoorDamaged(GridEvent, frozen=True, tag="door-damaged"):
    figure: str
    door: int
    damage: int  # in all

    def apply(self, state: GridState) -> None:
        state.door_damage = state.door_damage | {self.door: self.damage}


class Chanted(GridEvent, frozen=True, tag="chanted"):
    """How far a figure has got with a spell."""

    figure: str
    casting: Casting | None

    def apply(self, state: GridState) -> None:
        state.figures[self.figure].casting = self.casting

    def is_seen_by(self, side: str, state: State[Any]) -> bool:
        return _sees_all(state, side, self.figure, self.casting.spell.target if self.casting else None)


class Cast(GridEvent, frozen=True, tag="cast"):
    figure: str
    spell: str
    magnitude: int
    target: str | None = None
    squares: tuple[Square, ...] = ()
    applied: tuple[str, ...] = ()

    def rules(self) -> Iterable[str]:
        return self.applied


class MagicSpent(GridEvent, frozen=True, tag="magic-spent"):
    figure: str
    points: int
    left: int

    def apply(self, state: GridState) -> None:
        state.figures[self.figure].magic_points = self.left


class Enchanted(GridEvent, frozen=True, tag="enchanted"):
    """The lasting spells now on a figure, or with no figure on the ground."""

    figure: str | None
    now: tuple[Enchantment, ...]

    def apply(self, state: GridState) -> None:
        if self.figure:
            figure = state.figures[self.figure]
            figure.enchantments, figure.memo = self.now, {}
        else:
            state.enchanted_ground = self.now

    def is_seen_by(self, side: str, state: Any) -> bool:
        is_in_view = self.figure or all(state.knows_of(side, one) for one in self.now)
        return bool(is_in_view) and _sees_all(state, side, self.figure, *(one.caster for one in self.now))


def _sees_all(state: State[Any], side: str, *names: str | None) -> bool:
    return all(state.sees(side, name) for name in names if name)


def _with(values: tuple[int, ...], index: int, value: int) -> tuple[int, ...]:
    return (*values[:index], value, *values[index + 1 :])


GRID_EVENTS: tuple[type[Event], ...] = tuple(GridEvent.__subclasses__())
