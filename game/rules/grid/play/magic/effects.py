"""What a spell does to each figure that it reaches."""

from collections.abc import Callable
from typing import NamedTuple

from game.engine.dice import Dice
from game.engine.events import Moved, Noted, TakenOut
from game.engine.procedure import Procedure, choose, roll
from game.engine.questions import Answer
from game.rules.common.arithmetic import half
from game.rules.common.cover import covered_parts
from game.rules.common.room import nearest_room
from game.rules.common.stepping import reveal
from game.rules.d100.skills import Skill
from game.rules.grid.model.current_numbers import armour_on, spell_bonus, spells_on, wound_severity
from game.rules.grid.model.events.combat import FatigueChanged, Hurt, Impaired
from game.rules.grid.model.events.magic import SpellsChanged
from game.rules.grid.model.restrictions import can_pay_action, cannot_defend
from game.rules.grid.model.rolls import Test
from game.rules.grid.model.skills import evade_skill, skill
from game.rules.grid.model.spells import Spell
from game.rules.grid.model.state import Enchantment, Figure, GridState
from game.rules.grid.play.combat.parry_and_evade import EVADE, STAND, defender_of
from game.rules.grid.play.combat.wounds import hurt, lose_spell, roll_location
from game.rules.grid.play.movement.awareness import wake
from game.rules.grid.play.movement.room import has_room
from game.rules.grid.play.steps import add_timed_condition, fails_to_resist, pay_action, remove_condition

_OPPOSITE_MOODS = {"demoralised": "fanatical", "fanatical": "demoralised"}


class CastSpell(NamedTuple):
    """A spell that has been cast."""

    caster: Figure
    spell: Spell
    magnitude: int
    roll: Test | None  # none if it went astray on a roll that failed

    @property
    def damage(self) -> Dice:
        """Return the spell's damage dice at the magnitude cast."""
        return (self.spell.damage or Dice()).times(self.spell.times(self.magnitude))


def apply_spell(state: GridState, cast: CastSpell, target: Figure) -> Procedure[None]:
    """Apply a cast spell to one target: wards and resistance first, then damage, healing and lasting effects."""
    spell = cast.spell
    if spell.is_hostile and not spell.counters:
        yield from reveal(state, target)
        got_through = (yield from _gets_past_ward(state, cast, target)) and (
            yield from _overcomes_resistance(state, cast, target)
        )
        yield from wake(state, target)
        if not got_through:
            return
    if spell.counters:
        yield from end_spells(
            state, target, lambda one: one.magnitude <= cast.magnitude, "is cancelled", "counter-spell"
        )
    if spell.damage:
        yield from _apply_spell_damage(state, cast, target)
    if spell.heals:
        yield from _heal(state, cast, target)
    if spell.rests and target.fatigue:
        yield FatigueChanged(
            target.name, max(target.fatigue - spell.rests * spell.times(cast.magnitude), 0), 0, "casting"
        )
    if (spell.bonus or spell.mood) and not target.out:
        yield from _enchant(state, cast, target)


def end_spells(
    state: GridState, figure: Figure | None, ends: Callable[[Enchantment], bool], how: str, rule: str
) -> Procedure[None]:
    """End the lasting spells that `ends` picks, on a figure or (for None) on the ground. `how` is the log's wording."""
    lasting = figure.enchantments if figure else state.enchanted_ground
    name = figure.name if figure else None
    if ended := [one for one in lasting if ends(one)]:
        yield SpellsChanged(name, tuple(one for one in lasting if one not in ended))
    for one in ended:
        yield Noted(rule, name, f"{one.spell.capitalize()}{f' on {name}' if name else ''} {how}.", tone="quiet")


def can_evade_spell(state: GridState, target: Figure) -> bool:
    """Say whether the target, or its rider, is able to evade a spell and can pay for it."""
    dodger = defender_of(state, target)
    is_able = not (target.is_prone or "running" in dodger.conditions or cannot_defend(state, dodger))
    return is_able and can_pay_action(dodger) and has_room(state, target)


def spell_resistance_skill(state: GridState, spell: Spell, target: Figure) -> Skill:
    """Return the skill with which the target resists the spell, or evades it if it is physical."""
    if not spell.is_physical:
        return skill(state, target, spell.resist)
    dodger = defender_of(state, target)
    return skill(state, dodger, "ride") if dodger.mount else evade_skill(state, dodger)


def spell_armour(state: GridState, spell: Spell, target: Figure, part: int) -> int:
    """Return the armour points that protect a hit location from the spell: all, only magical ones, or none."""
    return {"all": armour_on(state, target, part), "magic": max(spell_bonus(state, target, "armour"), 0), "none": 0}[
        spell.armour
    ]


def _gets_past_ward(state: GridState, cast: CastSpell, target: Figure) -> Procedure[bool]:
    """Return whether the spell is stronger than the target's ward, and use up a ward that is not the stronger."""
    ward = spell_bonus(state, target, "ward")
    if ward >= cast.magnitude:
        yield Noted("counter-spell", target.name, f"{target.name}'s ward stops the spell.", tone="good", shout="Warded")
    if 0 < ward <= cast.magnitude:
        yield from end_spells(
            state, target, lambda one: "ward" in state.spells[one.spell].bonus, "is spent", "counter-spell"
        )
    return ward < cast.magnitude


def _overcomes_resistance(state: GridState, cast: CastSpell, target: Figure) -> Procedure[bool]:
    """Let the target resist or evade the spell, and return whether it takes effect."""
    spell, resister = cast.spell, target
    if not spell.resist:
        return True
    if spell.is_physical:
        resister = defender_of(state, target)
        answers = (EVADE, STAND) if can_evade_spell(state, target) else (STAND,)
        caster = cast.caster if state.sees(resister.side, cast.caster.name) else None
        if (yield from choose("evade-spell", resister, answers, caster, (cast, target))) == STAND:
            return True
        yield from pay_action(resister)
        yield from add_timed_condition(state, resister, "evaded", 1, "")
    if (yield from fails_to_resist(resister, spell_resistance_skill(state, spell, target), cast.roll, "casting")):
        return True
    yield Noted("casting", target.name, f"{target.name} escapes the spell.", tone="good", shout="Resisted")
    return False


def _ask_for_location(cast: CastSpell, target: Figure, parts: list[int]) -> Procedure[int]:
    """Ask the caster which of these hit locations of the target the spell works on, and return its number."""
    answers = [Answer("pick", choice=target.profile.parts[part].name) for part in parts]
    answer = yield from choose("spell-location", cast.caster, answers, target, cast)
    return target.profile.part_named(answer.choice)


def _apply_spell_damage(state: GridState, cast: CastSpell, target: Figure) -> Procedure[None]:
    """Roll the spell's damage, and deal it to a chosen location, a random one or all of them."""
    spell = cast.spell
    covered = covered_parts(state, cast.caster, target) if spell.is_physical and not spell.shape else ()
    parts = list(range(len(target.profile.parts)))
    if spell.strikes == "chosen":
        parts = [(yield from _ask_for_location(cast, target, [part for part in parts if part not in covered]))]
    damage = yield from roll("damage", cast.caster, cast.damage)
    if spell.strikes == "random":
        parts = [(yield from roll_location(target))]
    for part in parts:
        if part in covered:
            yield Noted("cover", target.name, "The spell strikes the cover.", tone="good", shout="Cover")
        elif target.out != "dead":
            armour = spell_armour(state, spell, target, part)
            sums = [f"{spell.name.capitalize()} {cast.damage} gives {damage}, less {armour} for armour"]
            yield from hurt(state, target, part, damage - armour, cast.roll, "casting", sums)


def hurt_parts(figure: Figure) -> list[int]:
    """Return the figure's wounded hit locations, the one with the fewest hit points first."""
    parts = [part for part, full in enumerate(figure.profile.hit_points) if figure.hit_points[part] < full]
    return sorted(parts, key=lambda part: figure.hit_points[part])


def _heal(state: GridState, cast: CastSpell, target: Figure) -> Procedure[None]:
    """Stop the target's bleeding, and heal a location that the caster picks. A major wound only stops being fatal."""
    yield from remove_condition(target, "bleeding", "casting")
    if not (parts := hurt_parts(target)) or target.out == "dead":
        return
    part = yield from _ask_for_location(cast, target, parts)
    profile, before = target.profile, target.hit_points[part]
    amount = cast.spell.heals * cast.spell.times(cast.magnitude)
    amount = amount if profile.species == cast.caster.profile.species else half(amount)
    if wound_severity(before, profile.hit_points[part]) == "major":
        yield Noted("casting", target.name, f"The spell cannot mend a maiming, but {target.name} will not die of it.")
        yield from remove_condition(target, "dying")
        return
    left = min(before + amount, profile.hit_points[part])
    yield Hurt(target.name, profile.parts[part].name, before - left, left, "casting")
    is_vital = profile.parts[part].is_vital
    mended = [one for one in target.impaired if (one.part, one.cause) == (part, "wound") and (is_vital or left > 0)]
    if mended:
        yield Impaired(target.name, tuple(one for one in target.impaired if one not in mended))
    if mended and is_vital:
        yield from _revive(state, target)


def _revive(state: GridState, figure: Figure) -> Procedure[None]:
    """Wake an unconscious figure if no wound still keeps it down and there is room for it."""
    profile = figure.profile
    is_maimed = any(
        wound_severity(*pair) == "major" for pair in zip(figure.hit_points, profile.hit_points, strict=True)
    )
    is_felled = any(profile.parts[one.part].is_vital and one.cause == "wound" for one in figure.impaired)
    if (
        figure.out == "unconscious"
        and not (is_maimed or is_felled)
        and (place := nearest_room(state, figure, figure.base))
    ):
        if place != figure.base:
            yield Moved(figure.name, place)
        yield TakenOut(figure.name, "", "casting")


def _enchant(state: GridState, cast: CastSpell, target: Figure) -> Procedure[None]:
    """Put a lasting spell on the target, replacing any of its name or kind of weapon. Opposite moods cancel out."""
    spell = cast.spell
    opposite = [
        one for other, one in spells_on(state, target) if other.mood and other.mood == _OPPOSITE_MOODS.get(spell.mood)
    ]
    if opposite:
        yield from end_spells(state, target, lambda one: one in opposite, "is cancelled", "casting")
        return
    kept = [
        one
        for other, one in spells_on(state, target)
        if other is not spell and not (spell.weapons and other.weapons == spell.weapons)
    ]
    yield SpellsChanged(
        target.name,
        (*kept, Enchantment(spell.name, cast.magnitude, cast.caster.name, state.round + spell.rounds)),
    )
    yield Noted(
        "casting", target.name, f"{spell.name.capitalize()} takes hold of {target.name}.", shout=spell.name.capitalize()
    )
    yield from remove_condition(target, "provoked")
    if spell.mood in ("befuddled", "fanatical"):
        yield from lose_spell(target)
