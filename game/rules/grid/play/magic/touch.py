"""A touch spell needs contact for the whole of its casting."""

from collections.abc import Iterable

from game.engine.events import Noted
from game.engine.procedure import Procedure
from game.rules.grid.model.events.magic import CastingChanged
from game.rules.grid.model.state import Figure, GridState
from game.rules.grid.play.magic.targets import out_of_spell_range


def end_broken_touch_spells(state: GridState, casters: Iterable[Figure]) -> Procedure[None]:
    """End each touch spell being cast whose target is no longer within its caster's reach."""
    for caster in casters:
        if not caster.casting or not caster.casting.spell.target:
            continue
        spell, target = state.spells[caster.casting.spell.using or ""], state.figures[caster.casting.spell.target]
        if spell.reach == "touch" and out_of_spell_range(state, caster, spell, target.base):
            yield Noted("casting", caster.name, f"The touch is broken, and {caster.name} loses the spell.", tone="bad")
            yield CastingChanged(caster.name, None)
