"""The order of play: intents, the ranks counted through, and bookkeeping."""

from collections.abc import Iterator

from game.engine.events import RoundBegan
from game.engine.procedure import Procedure, choose
from game.engine.questions import Answer
from game.engine.state import STILL_IN, by_precedence
from game.rules.common.deployment import arrivals, deploy
from game.rules.common.ties import in_tie_order, roll_for_ties
from game.rules.common.victory import is_decided, judge, judge_round, troops
from game.rules.ranks.model.events import IntentsCalled, Prompted, RankBegan, RankEnded, Rested
from game.rules.ranks.model.sheet import declares, is_laid_low, takes_part
from game.rules.ranks.model.state import Figure, RankState
from game.rules.ranks.play.combat.grenades import burst
from game.rules.ranks.play.combat.impaling import held_by, lose_grips
from game.rules.ranks.play.combat.shot import is_in_view
from game.rules.ranks.play.combat.wounds import spoil_aim, take_out
from game.rules.ranks.play.intents.declaring import declare, meet_condition, triggered
from game.rules.ranks.play.intents.offers import CARRY_ON
from game.rules.ranks.play.movement.awareness import look_about
from game.rules.ranks.play.movement.melee import open_up, within_reach
from game.rules.ranks.play.movement.strides import moves_on, stride
from game.rules.ranks.play.steps import is_time_to_change, prompt
from game.rules.ranks.play.tasks import Due, call_off, carried_over, is_void, next_due, perform
from game.rules.ranks.play.upkeep import keep_books

PAUSE = "pause"


def next_procedure(state: RankState) -> Procedure[None]:
    if state.to_deploy:
        return deploy(state, state.figures[state.to_deploy[0]])
    if not state.round:
        return _new_round(state)
    for name in state.to_declare:
        if declares(state.figures[name]):
            return _then_tidy(state, declare(state, state.figures[name]))
    for name, why in state.to_reconsider:
        if declares(figure := state.figures[name]):
            return _pause(state, figure) if why == PAUSE else _then_tidy(state, declare(state, figure, why))
    if state.to_move:
        return _then_tidy(state, stride(state, state.figures[state.to_move[0]]))
    if state.rank and (due := next_due(state)):
        return _perform(state, due)
    if any(grenade.bursts_at <= state.clock for grenade in state.grenades):
        return _burst(state)
    return _next_rank(state)


def _then_tidy(state: RankState, procedure: Procedure[None]) -> Procedure[None]:
    yield from procedure
    yield from tidy(state)


def _perform(state: RankState, due: list[Due]) -> Procedure[None]:
    """Before the battle is judged to be over, the rest who act on this rank with this DEX act too: it is one moment."""
    dex = due[0][0].profile.stats.DEX
    while due and dex == due[0][0].profile.stats.DEX:
        yield from perform(state, due)
        yield from _clear_up(state)
        due = next_due(state) if is_decided(state) else []
    yield from judge(state)


def _burst(state: RankState) -> Procedure[None]:
    """One grenade, and if that would end the battle, the others that burst on this rank."""
    for grenade in [one for one in state.grenades if one.bursts_at <= state.clock]:
        yield from burst(state, grenade)
        yield from _clear_up(state)
        if not is_decided(state):
            break
    yield from judge(state)


def tidy(state: RankState) -> Procedure[None]:
    """After anything that may have moved a figure or taken one out of the fight."""
    yield from _clear_up(state)
    yield from judge(state)


def _clear_up(state: RankState) -> Procedure[None]:
    yield from lose_grips(state)
    for figure in by_precedence(state.figures.values()):
        for name in (*figure.closing, *figure.closed):
            if state.figures[name].base.distance(figure.base) > 1:
                yield from open_up(figure, state.figures[name])
        for task in figure.tasks:
            if task in figure.tasks and is_void(state, figure, task):
                yield from call_off(state, figure, task)
    for side in state.terms.sides:
        left = [one for one in troops(state, side) if one.out in STILL_IN]
        if all(not one.out and is_laid_low(one, "chest") for one in left):
            for figure in left:
                yield from take_out(state, figure, "incapacitated", "chest-wound")


def _pause(state: RankState, figure: Figure) -> Procedure[None]:
    """The side's chance to change the action of any figure that has not had its own on this rank."""
    paused = (state.figures[name] for name, why in state.to_reconsider if why == PAUSE)
    names = [one.name for one in paused if one.side == figure.side and declares(one)]
    answer = yield from choose(PAUSE, figure, [CARRY_ON, *(Answer("reconsider", name) for name in names)])
    if answer.target:
        yield Prompted(answer.target, "asked", is_first=True)
    else:
        for name in names:
            yield Prompted(name)


def _next_rank(state: RankState) -> Procedure[None]:
    """A rank on which nothing would happen is passed over."""
    figures = in_tie_order(state, filter(takes_part, state.figures.values()))
    if state.rank:
        yield from _watch(state, figures)
        if not state.is_rank_over and (calls := list(_calls_for_changes(state, figures))):
            yield RankEnded()
            for figure, why in calls:
                yield from prompt(state, figure, why)
            return
    by_dex = sorted(figures, key=lambda figure: -figure.profile.stats.DEX)
    for rank in range(state.rank + 1, state.edition.ranks + 1):
        movers = tuple(figure.name for figure in by_dex if moves_on(state, figure, rank))
        is_fused = any(grenade.bursts_at == state.clock + rank - state.rank for grenade in state.grenades)
        is_paused = state.options.every_rank and is_time_to_change(state, rank)
        if movers or is_fused or is_paused or any(task.rank == rank for figure in figures for task in figure.tasks):
            yield RankBegan(rank, movers)
            return
    if state.rank < state.edition.ranks:
        yield RankBegan(state.edition.ranks)
    for figure in in_tie_order(state, state.figures.values()):
        yield from keep_books(state, figure)
    yield from _clear_up(state)
    yield from judge_round(state)
    if not state.outcome:
        yield from _new_round(state)


def _watch(state: RankState, figures: list[Figure]) -> Procedure[None]:
    """As a rank ends: conditions that have come true, and aims that have lost their mark."""
    for figure in figures:
        if figure.intent.trigger and declares(figure) and (deed := triggered(state.known_to(figure.side), figure)):
            yield from meet_condition(state, figure, deed)
        for task in figure.tasks:
            target = state.figures.get(task.deed.target or "")
            if task.aimed and target and not is_in_view(state, figure, target):
                yield from spoil_aim(figure)


def _has_news(state: RankState, figure: Figure) -> bool:
    """Whether it is awaiting, and an enemy that it can see has just stirred."""
    if not figure.intent.deed or figure.intent.deed.verb != "wait":
        return False
    enemies = state.known_to(figure.side).enemies_of(figure)
    return any(state.clock in (enemy.moved_at, enemy.attacked_at) for enemy in enemies)


def _calls_for_changes(state: RankState, figures: list[Figure]) -> Iterator[tuple[Figure, str]]:
    if not is_time_to_change(state, state.rank):
        return
    stirred = [figure for figure in figures if _has_news(state, figure)]
    yield from ((figure, "awaiting") for figure in stirred)
    if state.options.every_rank:
        yield from ((figure, PAUSE) for figure in figures if declares(figure) and figure not in stirred)


def _new_round(state: RankState) -> Procedure[None]:
    carried = {}
    for figure in state.figures.values():
        carried[figure.name] = (yield from carried_over(state, figure)) if figure.tasks else ()
    yield RoundBegan(state.round + 1)
    yield IntentsCalled(())
    yield from arrivals(state)
    yield from roll_for_ties(state.fighters())
    yield from look_about(state)
    for figure in state.figures.values():
        if figure.on_board and figure.out != "dead":
            foes = [foe.name for foe in within_reach(state, figure)]
            closed = tuple(name for name in foes if name in (*figure.closing, *figure.closed))
            foes += dict.fromkeys(victim.name for victim, _ in held_by(state, figure) if victim.name not in foes)
            yield Rested(figure.name, carried.get(figure.name, ()), tuple(foes), closed)
    yield IntentsCalled(tuple(figure.name for figure in _declaring_order(state)))
    yield from tidy(state)


def _declaring_order(state: RankState) -> list[Figure]:
    """Under fog a side keeps the screen for as long as the order of INT would tell neither side anything."""
    declaring = by_precedence(filter(declares, state.figures.values()))
    waiting = sorted(in_tie_order(state, declaring), key=_wits)
    if not state.terms.fog or not waiting:
        return waiting
    in_odd_rounds = _side_by_side(state, sorted(declaring, key=_wits), min(declaring, key=_wits).side)
    # Sides out of each other's sight take turns to begin, so whoever ended the last round still has the screen.
    return in_odd_rounds if state.round % 2 else _side_by_side(state, waiting, in_odd_rounds[-1].side)


def _wits(figure: Figure) -> tuple[int, int]:
    return figure.profile.stats.INT, figure.profile.stats.DEX


def _side_by_side(state: RankState, by_int: list[Figure], first: str) -> list[Figure]:
    waiting = list(by_int)
    order: list[Figure] = []
    while waiting:
        side = order[-1].side if order else first
        place = next((n for n, one in enumerate(waiting) if one.side == side), 0)
        figure = waiting[place]
        is_heard = (state.sees(figure.side, one.name) or state.sees(one.side, figure.name) for one in waiting[:place])
        order.append(waiting.pop(0 if any(is_heard) else place))
    return order
