"""The events of rounds, statements of intent and moves."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from game.board.base import Base, Square
from game.board.scale import Metres
from game.engine.events import Event
from game.engine.questions import Answer
from game.engine.state import State
from game.rules.common.setters import SetsFigure, SetsState
from game.rules.ranks.model.state import (
    Guard,
    Intent,
    RankState,
    Task,
)


class IntentsCalled(SetsState, frozen=True, tag="intents-called"):
    """A round's statements of intent begin."""

    rule = "statement-of-intent"
    name_lists = ("to_declare",)
    to_declare: tuple[str, ...]
    rank: int = 0
    to_reconsider: tuple[tuple[str, str], ...] = ()
    stops: tuple[tuple[str, int], ...] = ()


class RankBegan(SetsState, frozen=True, tag="rank-began"):
    rule = "strike-ranks"
    name_lists = ("to_move", "to_declare")
    rank: int
    to_move: tuple[str, ...] = ()
    to_declare: tuple[str, ...] = ()
    is_rank_over: bool = False


class RankEnded(SetsState, frozen=True, tag="rank-ended"):
    """A rank is over. It is recorded only when someone is then to be asked about a change of action."""

    is_rank_over: bool = True


class StopAsked(Event, frozen=True, tag="stop-asked"):
    """A side asks for the count to stop after a rank, so that it can change actions, or takes that back."""

    side: str
    after: int
    is_wanted: bool = True

    def apply(self, state: RankState) -> None:
        """Add the stop to this round's, or remove it."""
        stop = self.side, self.after
        state.stops = tuple(one for one in state.stops if one != stop) + (stop,) * self.is_wanted

    def is_seen_by(self, side: str, state: State[Any]) -> bool:
        return side == self.side


class ActionChangeOffered(Event, frozen=True, tag="prompted"):
    """A figure gets a chance to change its action, or has had it if `why` is empty."""

    figure: str
    why: str = ""
    is_first: bool = False  # ahead of those who are waiting for theirs

    def apply(self, state: RankState) -> None:
        """Add the figure to those who may change action, or take it off that list."""
        others = tuple(one for one in state.to_reconsider if one[0] != self.figure)
        state.figures[self.figure].draft = Intent()
        own = ((self.figure, self.why),) * bool(self.why)
        state.to_reconsider = own + others if self.is_first else others + own


class FigureReset(Event, frozen=True, tag="rested"):
    """A figure starts a new round, with only the tasks and opponents that carry over."""

    name_lists = ("foes", "closed")
    figure: str
    tasks: tuple[Task, ...] = ()
    foes: tuple[str, ...] = ()
    closed: tuple[str, ...] = ()

    def apply(self, state: RankState) -> None:
        """Clear what the figure declared and did in the last round."""
        figure = state.figures[self.figure]
        figure.last_intent = figure.intent if figure.intent.deed else figure.last_intent
        figure.intent, figure.tasks, figure.foes, figure.closed = Intent(), self.tasks, self.foes, self.closed
        figure.guards, figure.spent, figure.closing, figure.path = (), (), (), ()
        figure.sets_off = figure.strides = figure.banked = 0
        figure.done, figure.passers, figure.moved_with = (), (), ()
        figure.has_aimed = figure.has_shot_braced = False
        figure.draft = Intent()


class DraftChanged(SetsFigure, frozen=True, tag="drafted"):
    """A figure's half-made statement of intent changes."""

    draft: Intent
    habit: Guard | None


class Declared(Event, frozen=True, tag="declared"):
    """A figure states its intent, or on a rank above 0 changes it. `applied` are the rules that time and limit it."""

    figure: str
    intent: Intent
    tasks: tuple[Task, ...] = ()
    guards: tuple[Guard, ...] = ()
    sets_off: int = 0
    rank: int = 0
    applied: tuple[str, ...] = ()

    def apply(self, state: RankState) -> None:
        """Give the figure its intent, tasks, guards and route, and stop waiting for it."""
        figure = state.figures[self.figure]
        figure.intent, figure.tasks, figure.guards = self.intent, self.tasks, self.guards
        figure.sets_off, figure.path, figure.banked, figure.draft = self.sets_off, self.intent.route, 0, Intent()
        state.to_declare = tuple(name for name in state.to_declare if name != self.figure)
        state.to_move = tuple(name for name in state.to_move if name != self.figure)

    def is_seen_by(self, side: str, state: State[Any]) -> bool:
        """Say whether the side can see the figure and all its targets, whom the log would name."""
        return all(state.sees(side, name) for name in (self.figure, *self.intent.targets()))

    def rules(self) -> Iterable[str]:
        """Return the rules that set the intent's timing and limits."""
        return self.applied


class ConditionSettled(Event, frozen=True, tag="condition-settled"):
    """The condition that a figure named is met, or else is given up."""

    figure: str
    is_met: bool

    def apply(self, state: RankState) -> None:
        """Mark the figure's condition as met, or remove it with its response."""
        figure = state.figures[self.figure]
        intent = replace(figure.intent, is_condition_met=self.is_met)
        figure.intent = intent if self.is_met else replace(intent, condition=None, response=None)

    def is_seen_by(self, side: str, state: State[Any]) -> bool:
        return bool(side == state.figures[self.figure].side)


class MovedOn(Event, frozen=True, tag="moved-on"):
    """A figure that declared that it would act and then move is given its route. With none, it stays."""

    figure: str
    route: tuple[Base, ...] = ()
    sets_off: int = 0

    def apply(self, state: RankState) -> None:
        """Give the figure its route, and the rank from which it moves."""
        figure = state.figures[self.figure]
        figure.intent = replace(figure.intent, route=self.route, then_moves=False)
        figure.path, figure.sets_off, figure.banked = self.route, self.sets_off, 0


class MissileReadying(SetsFigure, frozen=True, tag="missile-readying"):
    """A figure begins to ready a weapon's next missile, or is delayed in that."""

    readying: str
    ready_at: int


class Coasted(Event, frozen=True, tag="coasted"):
    """A driverless vehicle begins to coast, or has rolled for this rank. Its steps are events of their own."""

    rule = "vehicles"
    figure: str
    coasting: int
    banked: Metres = 0

    def apply(self, state: RankState) -> None:
        """Record the vehicle's speed for the next rank, and that it has had this rank's movement."""
        vehicle = state.figures[self.figure]
        vehicle.coasting, vehicle.banked = self.coasting, self.banked
        state.to_move = tuple(name for name in state.to_move if name != self.figure)


class TasksChanged(SetsFigure, frozen=True, tag="scheduled"):
    tasks: tuple[Task, ...]

    def apply(self, state: State[Any]) -> None:
        """Give the figure its tasks, and record for the rest of the round whether it has aimed one."""
        figure = state.figures[self.figure]
        figure.tasks = self.tasks
        figure.has_aimed |= any(task.aimed for task in self.tasks)


class GuardsChanged(SetsFigure, frozen=True, tag="guarded"):
    guards: tuple[Guard, ...]


class Acted(SetsFigure, frozen=True, tag="acted"):
    """A figure uses up one of its actions for the round."""

    spent: tuple[str, ...]


class MovementTaken(Event, frozen=True, tag="strode"):
    """A figure has had its movement for this rank. Its steps are events of their own."""

    figure: str
    path: tuple[Base, ...] = ()
    banked: Metres = 0
    has_moved: bool = False

    def apply(self, state: RankState) -> None:
        """Record what is left of the figure's route, and that it has had this rank's movement."""
        figure = state.figures[self.figure]
        figure.path, figure.banked = self.path, self.banked
        state.to_move = tuple(name for name in state.to_move if name != self.figure)
        if self.has_moved:
            figure.strides, figure.done = figure.strides + 1, (*figure.done, Task(state.rank, Answer("move")))
            for one in state.team(figure):
                one.moved_at, one.lean, one.lean_metres = state.clock, None, 0
                one.record_move_while_impaled()

    def rules(self) -> Iterable[str]:
        """Return the rule for movement, if the figure moved."""
        return ("movement",) * self.has_moved


class PassedBy(SetsFigure, frozen=True, tag="passed-by"):
    """A figure has had its chance to strike at those who passed it."""

    name_lists = ("passers",)
    passers: tuple[str, ...]


class Halted(SetsFigure, frozen=True, tag="halted"):
    sets_off: int = 0
    path: tuple[Base, ...] = ()
    banked: int = 0


class Faced(Event, frozen=True, tag="faced"):
    rule = "facing"
    figure: str
    facing: int
    melee_turns: int = 0

    def apply(self, state: RankState) -> None:
        """Turn the figure, and its rider or mount, to the new facing."""
        for one in state.team(state.figures[self.figure]):
            one.facing, one.melee_turns = self.facing, self.melee_turns


class HalfStepTaken(Event, frozen=True, tag="leant"):
    """A figure steps or is knocked back, and ends `metres` from the middle of its square in the direction `lean`."""

    figure: str
    lean: Square | None
    metres: Metres = 1
    forced: bool = False  # pushed, not on its own feet

    def apply(self, state: RankState) -> None:
        """Record how far the figure is from the middle of its square, and in which round it last stepped."""
        figure = state.figures[self.figure]
        figure.lean, figure.lean_metres = self.lean, self.metres if self.lean else 0
        if not self.forced:
            figure.stepped_in = state.round
            figure.record_move_while_impaled()


class PoppedUp(SetsFigure, frozen=True, tag="popped-up"):
    """A figure rises from cover for a snap shot."""

    shown_until: int


class Performed(Event, frozen=True, tag="performed"):
    """A task that is not an attack is carried out."""

    figure: str
    deed: Answer

    def apply(self, state: RankState) -> None:
        """Add the task to what the figure has done this round."""
        figure = state.figures[self.figure]
        figure.done = (*figure.done, Task(state.rank, self.deed))
