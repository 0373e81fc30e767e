"""A spell's range, area and targets, and the caster's skill."""

from collections.abc import Sequence
from functools import cached_property

from game.board import areas
from game.board.base import Base, Square
from game.board.scale import metres_text
from game.board.sight import in_sight
from game.engine.questions import Aim, Answer, Refusal
from game.rules.common.arithmetic import divide
from game.rules.common.cover import covered_parts
from game.rules.common.reach import can_touch
from game.rules.d100.skills import Modifier, Skill
from game.rules.grid.model.current_numbers import has_mood
from game.rules.grid.model.light import poor_light_modifiers
from game.rules.grid.model.restrictions import cannot_move_while_held
from game.rules.grid.model.skills import skill, with_modifiers
from game.rules.grid.model.spells import Spell
from game.rules.grid.model.state import Figure, GridState


def range_in_squares(state: GridState, caster: Figure, spell: Spell) -> int:
    """Return how many squares a ranged spell carries: a cone's length, or else 5 m for each point of POW."""
    return state.board.squares_within(spell.length if spell.shape == "cone" else caster.profile.stats.POW * 5)


def block_side(state: GridState, area: int) -> int:
    """Return the squares along one side of a block of this Area, which is as wide as a circle of that radius."""
    return state.board.squares_to_cover(2 * area)


def castable_magnitudes(caster: Figure, spell: Spell) -> range:
    """Return the magnitudes at which the caster's INT and magic points let it cast the spell."""
    highest = min(divide(caster.profile.stats.INT, 3), caster.magic_points)
    return range(spell.magnitude, (highest if spell.grows else min(highest, spell.magnitude)) + 1)


def cannot_cast(state: GridState, caster: Figure, spell: Spell) -> Refusal | None:
    """Say why the caster cannot cast the spell now, or return None."""
    name = caster.name
    if not castable_magnitudes(caster, spell):
        lack = "magic points" if caster.magic_points < spell.magnitude else "INT"
        return Refusal("casting", f"{name} has not the {lack} for Magnitude {spell.magnitude}.")
    if "blinded" in caster.conditions:
        return Refusal("casting", f"{name} is blinded.")
    if spell.outdoors and state.options.indoors:
        return Refusal("casting", "This spell needs the open sky.")
    for feeling in ("befuddled", "fanatical", *(("demoralised",) if spell.is_hostile and not spell.counters else ())):
        if has_mood(state, caster, feeling):
            return Refusal("casting", f"{name} is {feeling}.")
    return None


def out_of_spell_range(
    state: GridState, caster: Figure, spell: Spell, place: Base, name: str | None = None
) -> Refusal | None:
    """Say why the spell cannot reach a place, or return None. `name` is the figure that stands there, if any."""
    what, square = name or "That square", None if name else place.corner
    if spell.reach != "ranged":
        touches = can_touch(state, caster.base, place, caster.profile.reach)
        return None if touches else Refusal("casting", f"{what} is too far to touch.", square, name)
    if not in_sight(state.board, caster.base, place):
        return Refusal("sight", f"{what} is out of sight.", square, name)
    if caster.base.distance(place) > (most := range_in_squares(state, caster, spell)):
        return Refusal("casting", f"{what} is beyond {metres_text(state.board.metres_across(most))}.", square, name)
    return None


def casting_skill(state: GridState, caster: Figure, target: Figure | None) -> Skill:
    """Return the caster's Common Magic skill, with modifiers for its posture and for seeing the target."""
    modifiers = []
    if caster.is_prone:
        modifiers.append(Modifier("prone", -20, "prone"))
    if cannot_move_while_held(state, caster):
        modifiers.append(Modifier("restrained", -30, "casting"))
    if target and target is not caster:
        partly_hidden = [Modifier("target in cover", -20, "cover")] * bool(covered_parts(state, caster, target))
        modifiers += poor_light_modifiers(state, caster, target.base) or partly_hidden
    return with_modifiers(skill(state, caster, "common magic"), modifiers)


def spell_area(
    state: GridState, caster: Figure, spell: Spell, magnitude: int, picked: Sequence[Square]
) -> list[Square]:
    """Return the squares that an area spell covers when it is aimed at the `picked` squares."""
    board, size = state.board, spell.area * spell.times(magnitude)
    if spell.shape == "map":
        return Base(0, 0, board.width, board.height).squares()
    if spell.shape == "painted" or not picked:
        return list(picked)
    if state.options.areas == "squares":
        return areas.block(board, picked[0], block_side(state, size))
    if spell.shape == "cone":
        return areas.cone(board, caster.base, picked[0], spell.length, size)
    return areas.circle(board, picked[0], size)


def figures_in_area(state: GridState, caster: Figure, spell: Spell, squares: Sequence[Square]) -> list[Figure]:
    """Return the figures in the spell's squares. Only a cone or a whole-map spell spares its caster and mount."""
    inside = set(squares)
    spared = state.team(caster) if spell.shape in ("cone", "map") else ()
    return [one for one in state.fighters() if one not in spared and not inside.isdisjoint(one.base.squares())]


class SpellAim(Aim):
    """Picks the squares at which an area spell is aimed."""

    def __init__(self, view: GridState, caster: Figure, spell: Spell, magnitude: int) -> None:
        self._view, self._caster, self._spell = view, caster, spell
        self.most = block_side(view, spell.area * spell.times(magnitude)) ** 2 if spell.shape == "painted" else 1

    @cached_property
    def squares(self) -> Sequence[Square]:
        """Return the squares that the spell may be aimed at."""
        near = self._view.board.clipped(
            self._caster.base.grown(range_in_squares(self._view, self._caster, self._spell))
        )
        return [square for square in near.squares() if not self._cannot_aim_at(square)]

    def is_possible(self) -> bool:
        """Say whether there is anywhere to aim the spell, by checking only the squares beside the caster."""
        return not all(map(self._cannot_aim_at, self._caster.base.grown(1).squares()))

    def refusal(self, answer: Answer) -> Refusal | None:
        """Say why the answer's squares are no legal aim for the spell, or return None."""
        picked = answer.squares
        if not 1 <= len(picked) <= self.most or len(set(picked)) < len(picked):
            return Refusal("area", f"Pick {'one square' if self.most == 1 else f'1 to {self.most} squares'}.")
        if refusal := next(filter(None, map(self._cannot_aim_at, picked)), None):
            return refusal
        if not areas.is_joined(self._view.board, picked):
            return Refusal("area", "The squares must join by their sides, with no wall between.", picked[-1])
        return None

    def _cannot_aim_at(self, square: Square) -> Refusal | None:
        if square not in self._view.board.map or self._view.board.map.terrain(square).is_solid:
            return Refusal("area", "There is no ground there.", square)
        if not self._view.has_explored(self._caster.side, [square]):
            return Refusal("sight", "That square is out of sight.", square)
        if self._spell.shape == "cone" and self._caster.base.covers(square):
            return Refusal("area", "Aim away from the caster.", square)
        return out_of_spell_range(self._view, self._caster, self._spell, Base(*square))
