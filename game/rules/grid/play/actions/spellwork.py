"""Beginning, continuing and dismissing spells."""

from collections.abc import Iterator

from game.engine.procedure import Procedure
from game.engine.questions import Answer, Refusal
from game.rules.grid.model.spells import Spell
from game.rules.grid.model.state import Figure, GridState
from game.rules.grid.play.actions.action import Action, ActionTaken, Offer, only_if
from game.rules.grid.play.magic.casting import begin_spell, keep_casting
from game.rules.grid.play.magic.effects import end_spells, hurt_parts
from game.rules.grid.play.magic.targets import SpellAim, cannot_cast, castable_magnitudes, out_of_spell_range


def _cast_offers(view: GridState, caster: Figure, explain: bool) -> Iterator[Offer]:
    """Yield an offer for each of the caster's spells on each possible target or area, with any refusal."""
    for spell in caster.profile.spells:
        plain = Answer("cast", using=spell.name)
        if refusal := cannot_cast(view, caster, spell):
            yield plain, refusal
        elif spell.shape:
            yield from _area_spell_offers(view, caster, spell)
        else:
            for target in _possible_targets(view, caster, spell):
                if target is caster:
                    yield plain, None
                else:
                    yield (
                        Answer("cast", target.name, spell.name),
                        out_of_spell_range(view, caster, spell, target.base, target.name),
                    )


def _area_spell_offers(view: GridState, caster: Figure, spell: Spell) -> Iterator[Offer]:
    """Yield the offer of an area spell, or one for each magnitude if that sets how many squares may be painted."""
    if spell.shape == "map":
        yield Answer("cast", using=spell.name), None
        return
    is_sized = spell.shape == "painted" and spell.grows
    for magnitude in castable_magnitudes(caster, spell) if is_sized else [spell.magnitude]:
        aim = SpellAim(view, caster, spell, magnitude)
        answer = Answer("cast", using=spell.name, choice=str(magnitude) if is_sized else None)
        yield answer, aim if aim.is_possible() else Refusal("area", "There is nowhere to aim it.")


def _possible_targets(view: GridState, caster: Figure, spell: Spell) -> list[Figure]:
    """Return the figures that the spell could affect, whether or not they are in range."""
    if spell.reach == "self":
        return [caster]
    if spell.counters:
        return [one for one in view.fighters() if one.enchantments]
    if spell.is_hostile:
        return view.enemies_of(caster)
    friends = [one for one in view.figures.values() if one.side == caster.side and one.on_board and one.out != "dead"]
    if spell.heals:
        return [one for one in friends if hurt_parts(one) or "bleeding" in one.conditions]
    return [one for one in friends if not one.out and (one.fatigue or not spell.rests)]


def _dismiss_offers(view: GridState, caster: Figure, explain: bool) -> Iterator[Offer]:
    """Yield an offer to end each lasting spell that the caster has cast."""
    if caster.profile.spells:
        lasting = (*view.enchanted_ground, *(one for figure in view.figures.values() for one in figure.enchantments))
        for name in dict.fromkeys(one.spell for one in lasting if one.caster == caster.name):
            yield Answer("dismiss", using=name), None


def _perform_dismiss(act: ActionTaken) -> Procedure[None]:
    """End each of the figure's own castings of the named spell, on figures and on the ground."""
    its_own = act.answer.using, act.figure.name
    for figure in (None, *act.state.figures.values()):
        yield from end_spells(
            act.state, figure, lambda one: (one.spell, one.caster) == its_own, "is dismissed", "casting"
        )


SPELLWORK = only_if(
    lambda state, figure: figure.profile.spells,
    Action(
        "keep-casting",
        lambda view, caster, explain: [(Answer("keep-casting"), None)] if caster.casting else [],
        lambda act: keep_casting(act.state, act.figure),
        with_walk=True,
    ),
    Action("cast", _cast_offers, lambda act: begin_spell(act.state, act.figure, act.answer), with_walk=True),
    Action("dismiss", _dismiss_offers, _perform_dismiss, with_walk=True, is_aside=True),
)
