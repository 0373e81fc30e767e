"""Rulings on a figure's sheet: hit points, conditions, facing, fatigue, magic, modifiers and skill rolls."""

from typing import get_args

from game.engine.display import COMPASS
from game.engine.gm import announce
from game.engine.procedure import Procedure
from game.engine.questions import Refusal
from game.engine.rulings import Ruling, RulingField, RulingKind
from game.rules.common.gm.handler import RulingHandler, about_a_figure, figure_of, modifier_blank
from game.rules.common.gm.staging import felling
from game.rules.ranks.model.events import (
    Adjusted,
    Doomed,
    Drained,
    Enchanted,
    Faced,
    Healed,
    Maimed,
    Marked,
    Tired,
    Wounded,
)
from game.rules.ranks.model.profile import SKILLS, Stats
from game.rules.ranks.model.skills import characteristic, plain_skill
from game.rules.ranks.model.state import TIMED, Condition, Figure, RankState
from game.rules.ranks.play.combat.wounds import can_stand, fall, hurt, settle, staunch, take_out
from game.rules.ranks.play.steps import begin, end, test
from game.rules.ranks.setup.reading.wear import FEWEST_AWAKE, fewest_awake

TOTAL = "total"
_BY_CHOICE = ("disengaging", "running", "grabbing", "braced", "ducked", "covering")  # these follow from its own deeds
_CONDITIONS: dict[str, Condition] = {name: name for name in get_args(Condition) if name not in (*_BY_CHOICE, "felled")}
_UNCOUNTED = ("prone", "unaware", "lamed")
_ON, _OFF = "begins", "ends"
_MOST_ROUNDS = 50
_FIVEFOLD = {f"{name} x 5": name for name in Stats._fields}


def _hit_point_blanks(state: RankState, figure: Figure, draft: Ruling) -> list[RulingField]:
    names = [part.name for part in figure.profile.parts]
    where = RulingField("choice", "Location", [*names, TOTAL] if TOTAL not in names else names)
    if draft.choice not in names:
        return [
            where,
            RulingField("amount", "Hit points", (), max(figure.total, 1), 1, figure.profile.total_hit_points),
        ]
    part = names.index(draft.choice)
    full, now = figure.profile.hit_points[part], figure.hit_points[part]
    return [where, RulingField("amount", "Hit points", (), now, min(-full, now), full)]


def _cannot_hurt(state: RankState, ruling: Ruling) -> Refusal | None:
    figure = figure_of(state, ruling)
    return Refusal("", f"{figure.name} is {figure.out}. Revive it first.") if figure.is_destroyed else None


def _set_hit_points(state: RankState, ruling: Ruling) -> Procedure[None]:
    figure, left = figure_of(state, ruling), ruling.amount or 0
    names = [part.name for part in figure.profile.parts]
    yield announce(f"{figure.name}'s {ruling.choice} is set to {left} HP.", figure.name)
    if ruling.choice not in names:
        if left < figure.total:
            yield Wounded(figure.name, None, "", figure.total - left, 0, left, "hit-points")
        yield from _restore(figure, figure.hit_points, left)
    elif (gain := left - figure.hit_points[part := names.index(ruling.choice)]) < 0:
        yield from hurt(state, figure, part, -gain, "hit-points")
    else:
        hit_points = (*figure.hit_points[:part], left, *figure.hit_points[part + 1 :])
        yield from _restore(figure, hit_points, min(figure.total + gain, figure.profile.total_hit_points))
    yield from settle(state, figure)


def _restore(figure: Figure, hit_points: tuple[int, ...], total: int) -> Procedure[None]:
    """Unlike any healing in the rules, it can give back a lost limb."""
    mended = {part for part, left in enumerate(hit_points) if left > max(figure.hit_points[part], 0)}
    yield Healed(figure.name, hit_points, total)
    yield from staunch(figure, *mended)
    if not mended.isdisjoint((*figure.maimed, *figure.severed, *figure.scarred)):
        severed, scarred = (tuple(n for n in parts if n not in mended) for parts in (figure.severed, figure.scarred))
        yield Maimed(figure.name, {n: when for n, when in figure.maimed.items() if n not in mended}, severed, scarred)
    if total and figure.dies_at is not None:
        yield Doomed(figure.name, None)


def _fell(state: RankState, figure: Figure, fate: str) -> Procedure[None]:
    """Without the mark it would come round as soon as its hit points allowed."""
    if figure.profile.is_vehicle:
        fate = "wrecked"
    elif fate == "unconscious":
        yield from begin(figure, "felled")
    yield from take_out(state, figure, fate, "")


def _mend(state: RankState, figure: Figure) -> Procedure[None]:
    """Just enough to keep it awake."""
    profile = figure.profile
    hit_points = tuple(
        max(left, fewest_awake(part, full))
        for part, left, full in zip(profile.parts, figure.hit_points, profile.hit_points, strict=True)
    )
    yield from _restore(figure, hit_points, max(figure.total, FEWEST_AWAKE))
    yield from staunch(figure, *figure.bleeding)
    yield from end(figure, "felled")
    if figure.tired:
        yield Tired(figure.name, 0)
    if not profile.is_vehicle:
        yield from begin(figure, "prone")


def _condition_blanks(state: RankState, figure: Figure, draft: Ruling) -> list[RulingField]:
    which, has_it = RulingField("choice", "Condition", sorted(_CONDITIONS), "prone"), draft.choice in figure.conditions
    if draft.choice in _UNCOUNTED:
        return [which, RulingField("option", "Change", (_ON, _OFF), _OFF if has_it else _ON)]
    label = "Rounds (0 ends it)" if draft.choice in TIMED else "Rounds out of melee"
    return [which, RulingField("amount", label, (), int(not has_it), 0, _MOST_ROUNDS)]


def _cannot_have(state: RankState, ruling: Ruling) -> Refusal | None:
    figure = figure_of(state, ruling)
    if ruling.choice == "prone" and figure.profile.is_vehicle:
        return Refusal("", "A vehicle is never prone.")
    if ruling.choice == "prone" and ruling.option == _OFF and not can_stand(figure):
        return Refusal("hit-points", f"{figure.name} is too badly hurt to stand.")
    return None


def _set_condition(state: RankState, ruling: Ruling) -> Procedure[None]:
    figure, condition = figure_of(state, ruling), _CONDITIONS[ruling.choice or ""]
    is_counted = condition not in _UNCOUNTED
    count = (ruling.amount or 0) if is_counted else int(ruling.option == _ON)
    change = "ends" if not count else f"lasts {count} round{'s' * (count > 1)}" if is_counted else "begins"
    yield announce(f'for {figure.name}, "{condition}" {change}.', figure.name)
    if condition == "prone" and count:
        yield from fall(state, figure, "")
    else:
        yield Marked(figure.name, condition, count)
        yield from settle(state, figure)


def _set_facing(state: RankState, ruling: Ruling) -> Procedure[None]:
    name = figure_of(state, ruling).name
    yield announce(f"{name} faces {ruling.choice}.", name)
    yield Faced(name, COMPASS.index(ruling.choice or ""))


def _magic_blanks(state: RankState, figure: Figure, draft: Ruling) -> list[RulingField]:
    return [RulingField("amount", "Magic points", (), figure.magic_points, 0, figure.profile.stats.POW)]


def _set_magic_points(state: RankState, ruling: Ruling) -> Procedure[None]:
    name, points = figure_of(state, ruling).name, ruling.amount or 0
    yield announce(f"{name} has {points} magic point{'s' * (points != 1)}.", name)
    yield Drained(name, points)


def _fatigue_blanks(state: RankState, figure: Figure, draft: Ruling) -> list[RulingField]:
    most = max(2 * figure.profile.stamina, figure.tired)
    return [RulingField("amount", "Fatigue points spent", (), figure.tired, 0, most)]


def _set_fatigue(state: RankState, ruling: Ruling) -> Procedure[None]:
    figure, points = figure_of(state, ruling), ruling.amount or 0
    yield announce(f"{figure.name} has spent {points} fatigue point{'s' * (points != 1)}.", figure.name)
    yield Tired(figure.name, points)
    yield from settle(state, figure)


def _spell_blanks(state: RankState, figure: Figure, draft: Ruling) -> list[RulingField]:
    spells = [one.spell for one in figure.enchantments]
    return [RulingField("choice", "Spell", spells)] if spells else []


def _has_no_spell(state: RankState, ruling: Ruling) -> Refusal | None:
    figure = figure_of(state, ruling)
    return None if figure.enchantments else Refusal("", f"There is no spell on {figure.name}.")


def _end_spell(state: RankState, ruling: Ruling) -> Procedure[None]:
    figure = figure_of(state, ruling)
    yield announce(f"{figure.name}'s {ruling.choice} ends.", figure.name)
    yield Enchanted(figure.name, tuple(one for one in figure.enchantments if one.spell != ruling.choice))


def _modifier_blanks(state: RankState, figure: Figure, draft: Ruling) -> list[RulingField]:
    rolls = RulingField("choice", "Rolls", ("all", "attack", "parry", "dodge"))
    return [rolls, modifier_blank(figure.modifiers.get(draft.choice or "", 0))]


def _set_modifier(state: RankState, ruling: Ruling) -> Procedure[None]:
    figure, kind, amount = figure_of(state, ruling), ruling.choice or "", ruling.amount or 0
    yield announce(f"{figure.name} has {f'{amount:+}' if amount else 'no modifier'} to {kind} rolls.", figure.name)
    yield Adjusted(figure.name, {name: one for name, one in (figure.modifiers | {kind: amount}).items() if one})


def _roll_blanks(state: RankState, figure: Figure, draft: Ruling) -> list[RulingField]:
    return [RulingField("choice", "Skill", [*sorted(SKILLS), *_FIVEFOLD], "perception"), modifier_blank(0)]


def _call_for_roll(state: RankState, ruling: Ruling) -> Procedure[None]:
    figure, name = figure_of(state, ruling), ruling.choice or ""
    skill = characteristic(figure, _FIVEFOLD[name], 5) if name in _FIVEFOLD else plain_skill(state, figure, name)
    yield announce(f"{figure.name} must roll {name if name in _FIVEFOLD else name.title()}.", figure.name)
    yield from test(state, figure, skill.plus("for this roll", ruling.amount or 0, "gm-judgment"), name, "gm-judgment")


ON_SHEETS: tuple[RulingHandler[RankState], ...] = (
    RulingHandler(
        RulingKind("hit-points", "Hit points", "A location takes the total with it. Wounds have their usual effects."),
        "figure",
        about_a_figure(_hit_point_blanks, fallen_too=True),
        _set_hit_points,
        _cannot_hurt,
    ),
    RulingHandler(
        RulingKind("condition", "Condition", "It has its usual effects, and ends in the usual way."),
        "figure",
        about_a_figure(_condition_blanks),
        _set_condition,
        _cannot_have,
    ),
    RulingHandler(
        RulingKind("facing", "Facing", "A rider and its mount turn together."),
        "figure",
        about_a_figure(lambda state, figure, draft: [RulingField("choice", "Faces", COMPASS, COMPASS[figure.facing])]),
        _set_facing,
    ),
    RulingHandler(
        RulingKind("magic-points", "Magic points", "No more than its POW."),
        "figure",
        about_a_figure(_magic_blanks),
        _set_magic_points,
    ),
    RulingHandler(
        RulingKind("end-spell", "End a spell", "Its magic points stay spent."),
        "figure",
        about_a_figure(_spell_blanks, fallen_too=True),
        _end_spell,
        _has_no_spell,
    ),
    RulingHandler(
        RulingKind("fatigue", "Fatigue", "Spent points raise the ENC rank, as a load does. 0 is fresh."),
        "figure",
        about_a_figure(_fatigue_blanks, fallen_too=True),
        _set_fatigue,
    ),
    felling(
        _fell,
        _mend,
        "A revived figure lies prone with just enough hit points, and declares from the next round.",
    ),
    RulingHandler(
        RulingKind("modifier", "Modifier", "The GM's judgment. It lasts until it is set to 0."),
        "rolls",
        about_a_figure(_modifier_blanks),
        _set_modifier,
    ),
    RulingHandler(
        RulingKind("skill-roll", "Skill roll", "The result goes into the log. What comes of it is up to you."),
        "rolls",
        about_a_figure(_roll_blanks, fallen_too=True),
        _call_for_roll,
    ),
)
