"""Which spell to cast, at whom, and how strongly."""

from collections.abc import Iterator

from game.board.base import Square
from game.engine.questions import Advice, Aim, Answer, Question
from game.rules.common.arithmetic import half
from game.rules.common.flight import bystanders
from game.rules.grid.model.rolls import chance_of_success
from game.rules.grid.model.spells import Spell
from game.rules.grid.model.state import Figure, GridState
from game.rules.grid.model.wielding import melee_weapons
from game.rules.grid.play.magic.casting import spell_target
from game.rules.grid.play.magic.odds import spell_odds
from game.rules.grid.play.magic.targets import castable_magnitudes, casting_skill, figures_in_area, spell_area
from game.rules.grid.tactics.values import figure_value, shooting_arm

_MAGIC_POINT = 0.012
_FRIEND = 2.5  # harm to a friend counts this many times


def prefers_ranged_spells(figure: Figure) -> bool:
    """Say whether a figure's Common Magic is well above its Combat, and it can pay for a ranged damaging spell."""
    skills = figure.profile.skills
    return skills["common magic"] > skills["combat"] + 10 and any(
        spell.damage and spell.reach == "ranged" and figure.magic_points > spell.magnitude
        for spell in figure.profile.spells
    )


def casting_advice(view: GridState, caster: Figure, question: Question, enemies: list[Figure]) -> Iterator[Advice]:
    """Rate each spell and target on offer, at its best magnitude."""
    near = {enemy.name for enemy in enemies}
    for answer in question.answers:
        if answer.verb != "cast" or (
            answer.target and view.figures[answer.target].side != caster.side and answer.target not in near
        ):
            continue
        spell, aim = view.spells[answer.using or ""], question.placing.get(answer)
        if isinstance(aim, Aim) and not spell.affects_figures:
            continue
        aimed = (
            [answer.aimed(*_squares_to_aim_at(aim, answer, enemy, enemies)) for enemy in enemies[:3]]
            if isinstance(aim, Aim)
            else [answer]
        )
        strengths = [int(answer.choice)] if answer.choice else castable_magnitudes(caster, spell)[:4]
        for whole in aimed:
            if not (aim and aim.refusal(whole)):
                yield max(
                    (rate_spell(view, caster, whole, strength) for strength in strengths),
                    key=lambda one: one.score,
                )


def _squares_to_aim_at(aim: Aim, answer: Answer, first: Figure, enemies: list[Figure]) -> list[Square]:
    """Choose a spell's squares. A painted shape reaches from the first enemy towards the others."""
    squares = [first.base.corner]
    for enemy in sorted(enemies, key=lambda one: one.base.distance(first.base)) if aim.most > 1 else ():
        path, (x, y) = [], squares[-1]
        while (x, y) != enemy.base.corner:
            x, y = (
                (x + (1 if enemy.base.x > x else -1), y)
                if x != enemy.base.x
                else (x, y + (1 if enemy.base.y > y else -1))
            )
            path += [(x, y)] * ((x, y) not in squares)
        if not aim.refusal(answer.aimed(*squares, *path)):
            squares += path
    return squares


def rate_spell(view: GridState, caster: Figure, answer: Answer, magnitude: int) -> Advice:
    """Rate a casting by its effect on all whom it touches, less its magic points, for each action that it takes."""
    spell, target = view.spells[answer.using or ""], spell_target(view, caster, answer)
    subjects = (
        [target]
        if target
        else figures_in_area(view, caster, spell, spell_area(view, caster, spell, magnitude, answer.squares))
    )
    gain = sum(_score_spell_on(view, caster, spell, magnitude, subject) for subject in subjects)
    if target and spell.is_physical and any(one.side == caster.side for one in bystanders(view, caster, target)):
        gain = -gain
    cost = _MAGIC_POINT * magnitude + (0.5 if magnitude >= caster.magic_points else 0)
    names = ", ".join(subject.name for subject in subjects) or "nobody"
    return Advice(
        answer,
        (gain - cost) / half(magnitude),
        f"{spell.name.capitalize()} would do most for {caster.name}, cast on {names}.",
        gain,
    )


def _score_spell_on(view: GridState, caster: Figure, spell: Spell, magnitude: int, subject: Figure) -> float:
    """Score a spell's expected effect on one figure, above 0 if that helps the caster's side."""
    is_friend, times = subject.side == caster.side, spell.times(magnitude)
    chance = chance_of_success(casting_skill(view, caster, None).total)
    is_new = not any(
        view.spells[one.spell] is spell or (spell.weapons and view.spells[one.spell].weapons)
        for one in subject.enchantments
    )
    if spell.counters:
        ended = [view.spells[one.spell] for one in subject.enchantments if one.magnitude <= magnitude]
        return chance * sum(0.15 if one.is_hostile == is_friend else -0.15 for one in ended)
    if spell.is_hostile:
        works, harm = spell_odds(view, caster, spell, magnitude, subject)
        value = 0.4 * harm.major + 0.5 * harm.serious + 0.02 * harm.average * (2 if spell.strikes == "all" else 1)
        value += (
            works
            * is_new
            * (
                0.3
                if spell.mood
                else -0.03 * times * min(spell.bonus.get("damage", 0) + spell.bonus.get("mov", 0) / 2, 0)
            )
        )
        return value * figure_value(view, subject) * (-_FRIEND if is_friend else 1)
    value = 0.04 * min(spell.rests * times, subject.fatigue)
    if spell.heals:
        value += _score_healing(subject, spell.heals * times)
    if is_new and (spell.bonus or spell.mood) and _would_benefit(view, spell, subject):
        value += 0.03 * min(
            times * sum(1 for key in spell.bonus if key not in ("mov", "ward", "weapon_ap")), 4
        ) + 0.05 * bool(spell.mood)
    return chance * value * figure_value(view, subject) * (1 if is_friend else -1)


def _score_healing(subject: Figure, amount: int) -> float:
    """Score healing so many hit points of the figure's worst wound, as a share of the whole figure's value."""
    value = 0.2 * ("bleeding" in subject.conditions and not subject.out)
    left, full = min(zip(subject.hit_points, subject.profile.hit_points, strict=True))
    if any(
        hit_points <= -most for hit_points, most in zip(subject.hit_points, subject.profile.hit_points, strict=True)
    ):
        return 0
    if subject.out:
        return 0.7 if left <= 0 else 0
    return value + (0.35 if left <= 0 < left + amount else 0.03 * min(amount, full - left))


def _would_benefit(view: GridState, spell: Spell, subject: Figure) -> bool:
    """Say whether a figure could make use of a spell's bonus."""
    if "armour" in spell.bonus:
        return True
    weapons = [arm.weapon for arm in melee_weapons(view, subject)[:1]]
    fits = any(spell.weapons in ("", "edged" if weapon.is_edged else "blunt") for weapon in weapons)
    return fits and not (prefers_ranged_spells(subject) or shooting_arm(view, subject) or subject.is_steed)
