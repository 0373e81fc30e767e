"""The exact odds of a spell, leaving counter-spells aside."""

from functools import lru_cache

from game.engine.dice import Dice, chances
from game.rules.common.cover import covered_parts
from game.rules.common.flight import bystanders
from game.rules.d100.percentile import FUMBLE, is_double
from game.rules.grid.model.sheet import bonus
from game.rules.grid.model.spells import Spell
from game.rules.grid.model.state import Figure, GridState
from game.rules.grid.play.combat.odds import (
    NO_PARRY,
    DamageRoll,
    Harm,
    blended,
    harm_from,
    parts_struck,
    resists,
    rolls,
)
from game.rules.grid.play.magic.effects import Working, can_dodge, resistance, spell_armour
from game.rules.grid.play.magic.targets import casting_skill


def spell_odds(state: GridState, caster: Figure, spell: Spell, magnitude: int, target: Figure) -> tuple[float, Harm]:
    """The chance that a hostile spell works on a target that resists as best it can, and the harm to expect."""
    if bonus(state, target, "ward") >= magnitude:
        return 0, Harm()
    is_resisted = spell.resist and (not spell.is_physical or can_dodge(state, target))
    works = _works(
        casting_skill(state, caster, None if spell.shape else target).total,
        resistance(state, spell, target).total if is_resisted else None,
        spell.is_physical and not spell.shape and bool(bystanders(state, caster, target)),
    )
    harm = _harm(state, Working(caster, spell, magnitude, None), target) if spell.damage else Harm()
    return works, blended([(works, harm)])


def stray_chance(skill: int) -> float:
    return sum(is_double(test.roll) and test.grade != FUMBLE for test in rolls(skill)) / 100


@lru_cache(maxsize=5_000)
def _works(casting: int, resisting: int | None, strays: bool) -> float:
    sound = (test for test in rolls(casting) if test.succeeded and not (strays and is_double(test.roll)))
    return sum(1 if resisting is None else 1 - resists(resisting, test) for test in sound) / 100


def _harm(state: GridState, working: Working, target: Figure) -> Harm:
    spell, profile = working.spell, target.profile
    covered = covered_parts(state, working.caster, target) if spell.is_physical and not spell.shape else ()
    parts = [part for part in range(len(profile.parts)) if part not in covered]

    def at(part: int, dice: Dice) -> Harm:
        armour = spell_armour(state, spell, target, part)
        return harm_from(DamageRoll(dice), NO_PARRY, armour, target.hit_points[part], profile.hit_points[part])

    if spell.strikes == "chosen":
        return max((at(part, working.damage) for part in parts), key=lambda harm: (harm.serious, harm.wound))
    if spell.strikes == "random":
        spread = [
            (chance, at(part, working.damage))
            for part, chance in parts_struck(profile, Dice(1, 20)).items()
            if part in parts
        ]
    else:  # one roll, on every part
        spread = [
            (chance, Harm(*map(max, zip(*(at(part, Dice(plus=damage)) for part in parts), strict=True))))
            for damage, chance in chances(working.damage).items()
        ]
    return blended(spread)
