"""Rulings on a figure's sheet: hit points, actions, conditions, fatigue, modifiers and skill rolls."""

from game.engine.gm import announce
from game.engine.procedure import Procedure
from game.engine.questions import Refusal
from game.engine.rulings import Ruling, RulingField, RulingKind
from game.rules.common.gm.handler import RulingHandler, about_a_figure, figure_of, modifier_blank
from game.rules.common.gm.staging import felling
from game.rules.grid.gm.events import Modified
from game.rules.grid.model.events import Became, Hurt, Impaired, Spent, Tired
from game.rules.grid.model.sheet import FATIGUE, is_lamed
from game.rules.grid.model.skills import ALL_SKILLS, skill
from game.rules.grid.model.state import COUNTED, Condition, Figure, GridState, Impairment
from game.rules.grid.play.bookkeeping import end, test
from game.rules.grid.play.combat.wounds import fall_prone, hurt, take_out

_CONDITIONS: dict[str, Condition] = {
    name: name
    for name in (
        "prone",
        "bleeding",
        "stunned",
        "senseless",
        "blinded",
        "reeling",
        "overextended",
        "surprised",
        "unaware",
    )
}
_LEVELS = [level.name for level in FATIGUE]
_ON, _OFF = "begins", "ends"
_MOST_ACTIONS, _MOST_TURNS = 9, 20


def _hit_point_blanks(state: GridState, figure: Figure, draft: Ruling) -> list[RulingField]:
    names = [part.name for part in figure.profile.parts]
    part = names.index(draft.choice) if draft.choice in names else 0
    full, now = figure.profile.hit_points[part], figure.hit_points[part]
    return [
        RulingField("choice", "Location", names),
        RulingField("amount", "Hit points", (), now, min(-3 * full, now), full),
    ]


def _set_hit_points(state: GridState, ruling: Ruling) -> Procedure[None]:
    figure, left = figure_of(state, ruling), ruling.amount or 0
    part = figure.profile.part_named(ruling.choice)
    lost, lasting = figure.hit_points[part] - left, Impairment(part, "wound")
    yield announce(f"{figure.name}'s {ruling.choice} is set to {left} HP.", figure.name)
    if lost > 0:
        yield from hurt(state, figure, part, lost, None, "wounds")
    elif lost:
        yield Hurt(figure.name, ruling.choice or "", lost, left, "wounds")
    if left > 0 and lasting in figure.impaired:
        yield Impaired(figure.name, tuple(one for one in figure.impaired if one != lasting))


def _action_blanks(state: GridState, figure: Figure, draft: Ruling) -> list[RulingField]:
    return [RulingField("amount", "Actions left", (), figure.actions, 0, max(_MOST_ACTIONS, figure.actions))]


def _set_actions(state: GridState, ruling: Ruling) -> Procedure[None]:
    figure, number = figure_of(state, ruling), ruling.amount or 0
    yield announce(f"{figure.name} has {number} CA.", figure.name)
    yield Spent(figure.name, figure.actions - number, lost=True)


def _condition_blanks(state: GridState, figure: Figure, draft: Ruling) -> list[RulingField]:
    has_it = draft.choice in figure.conditions
    if draft.choice in COUNTED:
        change = RulingField("amount", "Turns (0 ends it)", (), int(not has_it), 0, _MOST_TURNS)
    else:
        change = RulingField("option", "Change", (_ON, _OFF), _OFF if has_it else _ON)
    return [RulingField("choice", "Condition", list(_CONDITIONS)), change]


def _cannot_have(state: GridState, ruling: Ruling) -> Refusal | None:
    figure = figure_of(state, ruling)
    if ruling.choice == "prone" and ruling.option == _OFF and is_lamed(figure):
        return Refusal("wounds", f"{figure.name} cannot stand on a useless leg.")
    if ruling.choice == "prone" and figure.profile.is_swarm:
        return Refusal("prone", "A swarm is never prone.")
    return None


def _set_condition(state: GridState, ruling: Ruling) -> Procedure[None]:
    figure, condition = figure_of(state, ruling), _CONDITIONS[ruling.choice or ""]
    amount = (ruling.amount or 0) if condition in COUNTED else int(ruling.option == _ON)
    lasts = f" for {amount} turn{'s' * (amount > 1)}" if amount and condition in COUNTED else ""
    yield announce(f"{figure.name} is {'' if amount else 'no longer '}{condition}{lasts}.", figure.name)
    if condition == "prone" and amount:
        yield from fall_prone(state, figure, "")
    else:
        yield Became(figure.name, condition, amount)


def _fatigue_blanks(state: GridState, figure: Figure, draft: Ruling) -> list[RulingField]:
    return [RulingField("choice", "Level", _LEVELS, _LEVELS[figure.fatigue])]


def _set_fatigue(state: GridState, ruling: Ruling) -> Procedure[None]:
    figure = figure_of(state, ruling)
    yield announce(f"{figure.name} is {ruling.choice}.", figure.name)
    yield Tired(figure.name, _LEVELS.index(ruling.choice or ""), figure.exertion)


def _mend(state: GridState, figure: Figure) -> Procedure[None]:
    yield from end(figure, "dying")
    yield Impaired(figure.name, tuple(one for one in figure.impaired if not figure.profile.parts[one.part].is_vital))


def _skills(state: GridState, figure: Figure) -> list[str]:
    return sorted(figure.profile.skills)


def _modifier_blanks(state: GridState, figure: Figure, draft: Ruling) -> list[RulingField]:
    # Every attack and parry takes the modifiers of "combat", whichever skill it is made with.
    names = [name for name in _skills(state, figure) if name not in state.weapons and name != "ranged"]
    now = figure.modifiers.get(draft.choice or "", 0)
    return [RulingField("choice", "Skill", [ALL_SKILLS, *names]), modifier_blank(now)]


def _set_modifier(state: GridState, ruling: Ruling) -> Procedure[None]:
    name, amount = figure_of(state, ruling).name, ruling.amount or 0
    yield announce(f"{name} has {f'{amount:+}' if amount else 'no modifier'} to {ruling.choice}.", name)
    yield Modified(name, ruling.choice or "", amount)


def _roll_blanks(state: GridState, figure: Figure, draft: Ruling) -> list[RulingField]:
    return [RulingField("choice", "Skill", _skills(state, figure), "perception"), modifier_blank(0)]


def _call_for_roll(state: GridState, ruling: Ruling) -> Procedure[None]:
    figure, name = figure_of(state, ruling), ruling.choice or ""
    yield announce(f"{figure.name} must roll {name.title()}.", figure.name)
    yield from test(
        figure, skill(state, figure, name).plus("for this roll", ruling.amount or 0, "skill-tests"), name, "skill-tests"
    )


ON_SHEETS: tuple[RulingHandler[GridState], ...] = (
    RulingHandler(
        RulingKind("hit-points", "Hit points", "A serious or major wound has its usual effects."),
        "figure",
        about_a_figure(_hit_point_blanks, fallen_too=True),
        _set_hit_points,
    ),
    RulingHandler(
        RulingKind("actions", "Combat Actions", "For this round, besides a style's bonus."),
        "figure",
        about_a_figure(_action_blanks),
        _set_actions,
    ),
    RulingHandler(
        RulingKind("condition", "Condition", "It has its usual effects, and ends in the usual way."),
        "figure",
        about_a_figure(_condition_blanks),
        _set_condition,
        _cannot_have,
    ),
    RulingHandler(
        RulingKind("fatigue", "Fatigue", "Each level takes 10 more off every skill."),
        "figure",
        about_a_figure(_fatigue_blanks),
        _set_fatigue,
    ),
    felling(
        lambda state, figure, fate: take_out(state, figure, fate, ""),
        _mend,
        "A revived figure keeps its wounds, and has actions from the next round.",
    ),
    RulingHandler(
        RulingKind("modifier", "Modifier", "It lasts until it is set to 0. Combat covers every attack and parry."),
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
