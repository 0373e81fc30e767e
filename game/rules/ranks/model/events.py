"""The events of these rules. Saves store them by tag and field name, so both are part of the file format."""

import sys
from collections.abc import Iterable
from typing import Any, Self

from msgspec.structs import replace

from game.board.base import Base, Square
from game.board.map import Wall
from game.engine.events import Event
from game.engine.questions import Answer
from game.engine.state import State
from game.rules.common.setters import SetsFigure, SetsState, events_in
from game.rules.d100.body import with_part_set
from game.rules.d100.skills import Modifier
from game.rules.ranks.model.gear import Armour, Item
from game.rules.ranks.model.state import (
    Condition,
    Dropped,
    Enchantment,
    Grenade,
    Guard,
    Intent,
    RankState,
    Stuck,
    Task,
)


class IntentsCalled(SetsState, frozen=True, tag="intents-called"):
    """A round's statements of intent begin."""

    rule = "statement-of-intent"
    name_lists = ("to_declare",)
    to_declare: tuple[str, ...]
    rank: int = 0
    to_reconsider: tuple[tuple[str, str], ...] = ()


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


class Littered(SetsState, frozen=True, tag="littered"):
    """The items on the ground change."""

    dropped: tuple[Dropped, ...]


class Fused(SetsState, frozen=True, tag="fused"):
    """The live grenades change."""

    grenades: tuple[Grenade, ...]


class Shattered(SetsState, frozen=True, tag="shattered"):
    broken_panes: tuple[Wall, ...]


class Prompted(Event, frozen=True, tag="prompted"):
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


class Rested(Event, frozen=True, tag="rested"):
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
        figure.done, figure.passers = (), ()
        figure.draft = Intent()


class Drafted(SetsFigure, frozen=True, tag="drafted"):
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
        """Say whether the side can see both the figure and its target, whom the log would name."""
        target = self.intent.deed and self.intent.deed.target
        return state.sees(side, self.figure) and state.sees(side, target or self.figure)

    def rules(self) -> Iterable[str]:
        """Return the rules that set the intent's timing and limits."""
        return self.applied


class Scheduled(SetsFigure, frozen=True, tag="scheduled"):
    tasks: tuple[Task, ...]


class Guarded(SetsFigure, frozen=True, tag="guarded"):
    guards: tuple[Guard, ...]


class Acted(SetsFigure, frozen=True, tag="acted"):
    """A figure uses up one of its actions for the round."""

    spent: tuple[str, ...]


class Strode(Event, frozen=True, tag="strode"):
    """A figure has had its movement for this rank. Its steps are events of their own."""

    figure: str
    path: tuple[Base, ...] = ()
    banked: int = 0
    has_moved: bool = False

    def apply(self, state: RankState) -> None:
        """Record what is left of the figure's route, and that it has had this rank's movement."""
        figure = state.figures[self.figure]
        figure.path, figure.banked = self.path, self.banked
        state.to_move = tuple(name for name in state.to_move if name != self.figure)
        if self.has_moved:
            figure.strides, figure.done = figure.strides + 1, (*figure.done, Task(state.rank, Answer("move")))
            for one in state.team(figure):
                one.moved_at, one.lean = state.clock, None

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

    def apply(self, state: RankState) -> None:
        """Turn the figure, and its rider or mount, to the new facing."""
        for one in state.team(state.figures[self.figure]):
            one.facing = self.facing


class Leant(Event, frozen=True, tag="leant"):
    """A figure steps one metre, which is half a square, or steps back."""

    figure: str
    lean: Square | None

    def apply(self, state: RankState) -> None:
        """Record which way the figure has stepped, and in which round."""
        figure = state.figures[self.figure]
        figure.lean, figure.stepped_in = self.lean, state.round


class PoppedUp(SetsFigure, frozen=True, tag="popped-up"):
    """A figure rises from cover for a snap shot."""

    shown_until: int


class Engaged(SetsFigure, frozen=True, tag="engaged"):
    name_lists = ("foes", "closing", "closed")
    foes: tuple[str, ...]
    closing: tuple[str, ...] = ()
    closed: tuple[str, ...] = ()


class Marked(Event, frozen=True, tag="marked"):
    """A condition begins, or with a count of 0 ends."""

    figure: str
    condition: Condition
    count: int
    rule: str = ""

    def apply(self, state: RankState) -> None:
        """Set or remove the figure's condition."""
        figure = state.figures[self.figure]
        others = {name: count for name, count in figure.conditions.items() if name != self.condition}
        figure.conditions = others | {self.condition: self.count} if self.count else others


class Tested(Event, frozen=True, tag="tested"):
    """A figure has rolled against a skill."""

    figure: str
    purpose: str
    skill: str
    base: int
    modifiers: tuple[Modifier, ...]
    roll: int
    grade: int
    rule: str
    earns_tick: bool = False

    def apply(self, state: RankState) -> None:
        """Record the experience check, if the roll earned one."""
        figure = state.figures[self.figure]
        if self.earns_tick:
            figure.ticks = (*figure.ticks, self.skill)

    def rules(self) -> Iterable[str]:
        """Return the rule that called for the roll, those behind its modifiers, and that for experience."""
        return (self.rule, *(modifier.rule for modifier in self.modifiers), *("experience",) * self.earns_tick)


class Attacked(Event, frozen=True, tag="attacked"):
    """A blow, shot or spell is on its way. `manner` is the deed's verb."""

    figure: str
    target: str | None
    using: str
    manner: str
    rule: str
    is_missile: bool = False
    at: Square | None = None
    is_gunfire: bool = False

    def apply(self, state: RankState) -> None:
        """Record when the figure attacked, and add the attack to what it has done this round."""
        figure, deed = state.figures[self.figure], Answer(self.manner, self.target, self.using)
        figure.attacked_at = state.clock
        if self.manner != "cast":
            figure.done = (*figure.done, Task(state.rank, deed))


class Performed(Event, frozen=True, tag="performed"):
    """A task that is not an attack is carried out."""

    figure: str
    deed: Answer

    def apply(self, state: RankState) -> None:
        """Add the task to what the figure has done this round."""
        figure = state.figures[self.figure]
        figure.done = (*figure.done, Task(state.rank, self.deed))


class Blasted(Event, frozen=True, tag="blasted"):
    """A grenade bursts."""

    weapon: str
    squares: tuple[Square, ...]
    rule: str = "grenades"

    def told_to(self, state: State[Any], *sides: str) -> Self:
        """Return the burst with only the squares that all these sides can see."""
        return replace(self, squares=tuple(at for at in self.squares if state.outcome or state.all_watch(sides, at)))


class Wounded(Event, frozen=True, tag="wounded"):
    """A figure takes damage. `steps` are the amounts that add up to it. With no `part`, only the total falls."""

    figure: str
    part: int | None
    where: str
    damage: int
    left: int  # in the part
    total: int
    rule: str
    steps: tuple[Modifier, ...] = ()

    def apply(self, state: RankState) -> None:
        """Set the figure's total hit points, and those of the location."""
        figure = state.figures[self.figure]
        figure.total = self.total
        if self.part is not None:
            figure.hit_points = with_part_set(figure.hit_points, self.part, self.left)

    def rules(self) -> Iterable[str]:
        """Return the rule that dealt the damage, and the rule behind each amount in its sum."""
        return (self.rule, *(step.rule for step in self.steps if step.rule))

    def wounds(self) -> str | None:
        """Return the name of the figure if its hit points changed."""
        return self.figure if self.damage else None


class Healed(SetsFigure, frozen=True, tag="healed"):
    hit_points: tuple[int, ...]
    total: int


class Bleeds(SetsFigure, frozen=True, tag="bleeds"):
    bleeding: tuple[int, ...]


class Maimed(SetsFigure, frozen=True, tag="maimed"):
    maimed: dict[int, int]
    severed: tuple[int, ...]
    scarred: tuple[int, ...]


class Tended(SetsFigure, frozen=True, tag="tended"):
    """First aid has done what it can for these hit locations."""

    tended: tuple[int, ...]


class Doomed(SetsFigure, frozen=True, tag="doomed"):
    """A figure starts dying, or stops if `dies_at` is None."""

    dies_at: int | None


class Impaled(SetsFigure, frozen=True, tag="impaled"):
    stuck: tuple[Stuck, ...]


class Equipped(SetsFigure, frozen=True, tag="equipped"):
    gear: tuple[Item, ...]


class Armoured(SetsFigure, frozen=True, tag="armoured"):
    worn: tuple[Armour, ...]


class Enchanted(SetsFigure, frozen=True, tag="enchanted"):
    enchantments: tuple[Enchantment, ...]


class Drained(SetsFigure, frozen=True, tag="drained"):
    magic_points: int


class Tired(SetsFigure, frozen=True, tag="tired"):
    tired: int
    rule: str = "tiring"


class Adjusted(SetsFigure, frozen=True, tag="adjusted"):
    """The GM's modifiers on a figure change."""

    modifiers: dict[str, int]


RANK_EVENTS: tuple[type[Event], ...] = events_in(sys.modules[__name__])
