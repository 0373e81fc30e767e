"""The events of rolls, attacks, wounds, conditions, gear and spells."""

from collections.abc import Iterable
from typing import Any, Self

from msgspec.structs import replace

from game.board.base import Square
from game.board.map import Wall
from game.engine.events import Event
from game.engine.questions import Answer
from game.engine.state import State
from game.rules.common.setters import SetsFigure, SetsState
from game.rules.d100.body import with_part_set
from game.rules.d100.skills import Modifier
from game.rules.ranks.model.gear import Armour, Item
from game.rules.ranks.model.state import (
    Condition,
    Enchantment,
    Grenade,
    ItemOnGround,
    RankState,
    StuckWeapon,
    Task,
)


class GroundItemsChanged(SetsState, frozen=True, tag="littered"):
    """The items on the ground change."""

    dropped: tuple[ItemOnGround, ...]


class GrenadesChanged(SetsState, frozen=True, tag="fused"):
    """The live grenades change."""

    grenades: tuple[Grenade, ...]


class GlassBroken(SetsState, frozen=True, tag="shattered"):
    broken_panes: tuple[Wall, ...]


class Engaged(SetsFigure, frozen=True, tag="engaged"):
    name_lists = ("foes", "closing", "closed")
    foes: tuple[str, ...]
    closing: tuple[str, ...] = ()
    closed: tuple[str, ...] = ()


class ConditionChanged(Event, frozen=True, tag="marked"):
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
        figure.has_shot_braced |= self.is_missile and "braced" in figure.conditions
        if self.manner != "cast":
            figure.done = (*figure.done, Task(state.rank, deed))


class GrenadeBurst(Event, frozen=True, tag="blasted"):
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


class BleedingChanged(SetsFigure, frozen=True, tag="bleeds"):
    bleeding: tuple[int, ...]


class Maimed(SetsFigure, frozen=True, tag="maimed"):
    maimed: dict[int, int]
    severed: tuple[int, ...]
    scarred: tuple[int, ...]


class Tended(SetsFigure, frozen=True, tag="tended"):
    """First aid has done what it can for these hit locations."""

    tended: tuple[int, ...]


class DyingChanged(SetsFigure, frozen=True, tag="doomed"):
    """A figure starts dying, or stops if `dies_at` is None."""

    dies_at: int | None


class Impaled(SetsFigure, frozen=True, tag="impaled"):
    stuck: tuple[StuckWeapon, ...]


class GearChanged(SetsFigure, frozen=True, tag="equipped"):
    gear: tuple[Item, ...]


class ArmourChanged(SetsFigure, frozen=True, tag="armoured"):
    worn: tuple[Armour, ...]


class ShieldMoved(SetsFigure, frozen=True, tag="shield-moved"):
    """A figure chooses the hit locations that its shield covers against missiles."""

    shielded: tuple[int, ...]


class RuneSpellCast(SetsFigure, frozen=True, tag="rune-cast"):
    """A figure uses up a rune spell."""

    runes_cast: tuple[str, ...]


class SpellsChanged(SetsFigure, frozen=True, tag="enchanted"):
    enchantments: tuple[Enchantment, ...]


class MagicPointsSet(SetsFigure, frozen=True, tag="drained"):
    magic_points: int


class FatigueChanged(SetsFigure, frozen=True, tag="tired"):
    tired: int
    rule: str = "tiring"


class ModifiersChanged(SetsFigure, frozen=True, tag="adjusted"):
    """The GM's modifiers on a figure change."""

    modifiers: dict[str, int]
