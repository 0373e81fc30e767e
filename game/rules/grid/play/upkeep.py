"""What wears off, wears down or wears on as turns and rounds go by."""

from msgspec.structs import replace

from game.engine.events import Noted
from game.engine.procedure import Procedure
from game.engine.state import by_precedence
from game.rules.grid.model.events import Became, Impaired, Tired
from game.rules.grid.model.sheet import DEBILITATED, EXHAUSTED
from game.rules.grid.model.skills import is_swimming, skill
from game.rules.grid.model.state import COUNTED, FOR_A_ROUND, FOR_A_TURN, Figure, GridState
from game.rules.grid.play.bookkeeping import end, passes
from game.rules.grid.play.combat.wounds import ROUNDS_A_MINUTE, take_out, tire
from game.rules.grid.play.magic.effects import strip
from game.rules.grid.play.magic.touch import keep_in_touch
from game.rules.grid.play.movement.engagement import loosen


def lapse(figure: Figure) -> Procedure[None]:
    """As its turn begins."""
    for condition in figure.conditions:
        if condition in FOR_A_TURN:
            yield Became(figure.name, condition, 0)


def thaw(state: GridState, figure: Figure) -> Procedure[None]:
    """Each turn, a numb limb may come back to life."""
    for limb in figure.impaired:
        if limb.cause == "numb" and (yield from passes(figure, skill(state, figure, "resilience"), "fumbles")):
            yield Impaired(figure.name, tuple(one for one in figure.impaired if one is not limb))
            yield Noted(
                "fumbles", figure.name, f"{figure.name} can feel the {figure.profile.parts[limb.part].name} again."
            )


def count_down(figure: Figure) -> Procedure[None]:
    """As its turn ends."""
    for condition, turns in figure.conditions.items():
        if condition in COUNTED:
            yield Became(figure.name, condition, turns - 1)
    if any(limb.turns for limb in figure.impaired):
        left = (
            replace(limb, turns=limb.turns - 1) if limb.turns else limb for limb in figure.impaired if limb.turns != 1
        )
        yield Impaired(figure.name, tuple(left))


def after_action(state: GridState) -> Procedure[None]:
    """Anyone may have spent actions during it, and any fight may have come apart."""
    for figure in by_precedence(state.figures.values()):
        if figure.exertion >= figure.profile.stats.CON and not figure.out:
            yield Tired(figure.name, figure.fatigue, figure.exertion % figure.profile.stats.CON)
            if "undead" not in figure.profile.traits and not (
                yield from passes(figure, skill(state, figure, "athletics"), "fatigue")
            ):
                yield from tire(state, figure, "fatigue")
        if figure.casting:
            yield from keep_in_touch(state, [figure])
        if figure.engaged or figure.held:
            yield from loosen(state, figure)


def between_rounds(state: GridState) -> Procedure[None]:
    """As a round begins."""
    for figure in (None, *state.figures.values()):
        if figure is None or figure.enchantments:
            yield from strip(state, figure, lambda one: one.last_round < state.round, "wears off", "casting")
    for figure in by_precedence(state.figures.values()):
        if figure.on_board and figure.out != "dead":
            if figure.conditions.get("dying", state.round) < state.round:
                yield from take_out(state, figure, "dead", "wounds")
            if not figure.out:
                yield from _endure(state, figure)


def _endure(state: GridState, figure: Figure) -> Procedure[None]:
    if state.round > 1:
        for condition in FOR_A_ROUND:
            yield from end(figure, condition)
    if figure.is_steed and not figure.rider and "war mount" not in figure.profile.traits:
        yield from lapse(figure)  # it has no turns to go by
        yield from count_down(figure)
    if "bleeding" in figure.conditions:
        yield from tire(state, figure, "bleed")
    swims = not figure.out and not figure.mount and is_swimming(state, figure)
    if swims and not (yield from passes(figure, skill(state, figure, "swim"), "swimming")):
        yield from tire(state, figure, "swimming")
    is_due = figure.fatigue == DEBILITATED or (figure.fatigue == EXHAUSTED and state.round % ROUNDS_A_MINUTE == 0)
    if is_due and not figure.out:
        will = skill(state, figure, "persistence").plus(
            "on the point of collapse", -20 * (figure.fatigue == DEBILITATED), "fatigue"
        )
        if not (yield from passes(figure, will, "fatigue")):
            yield from take_out(state, figure, "unconscious", "fatigue")
