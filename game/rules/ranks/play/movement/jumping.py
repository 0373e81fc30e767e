"""Jumping over ground that cannot be walked on: deep water, or a pit."""

from collections.abc import Sequence

from game.board.base import DIRECTIONS, Base, Square
from game.board.map import DEEP_WATER
from game.board.steps import FLYING, step_metres
from game.engine.events import Moved
from game.engine.procedure import Procedure
from game.engine.questions import Aim, Answer, Refusal
from game.rules.common.room import in_the_way
from game.rules.common.stepping import reveal
from game.rules.ranks.model.current_numbers import metres_per_rank, way_of_moving
from game.rules.ranks.model.events.rounds import HalfStepTaken
from game.rules.ranks.model.rolls import FUMBLE
from game.rules.ranks.model.skills import modified_skill
from game.rules.ranks.model.state import Figure, RankState
from game.rules.ranks.play.combat.wounds import fall_prone
from game.rules.ranks.play.movement.awareness import wake_on_sight
from game.rules.ranks.play.movement.facing import face_towards
from game.rules.ranks.play.movement.melee import is_engaged
from game.rules.ranks.play.steps import note, roll_skill

LONGEST_JUMP = 2  # the metres of gap that a jump clears


class Jump(Aim):
    """The choice of a jump, made by picking the square to land on."""

    def __init__(self, view: RankState, figure: Figure) -> None:
        is_able = figure.base[2:] == (1, 1) and _map_may_have_gaps(view) and not (figure.mount or figure.is_prone)
        is_able = is_able and metres_per_rank(view, figure) > 0 and not is_engaged(view, figure)
        self._squares = [to.corner for way in DIRECTIONS if is_able and (to := _landing_place(view, figure, way))]

    @property
    def squares(self) -> Sequence[Square]:
        return self._squares

    def refusal(self, answer: Answer) -> Refusal | None:
        if len(answer.squares) == 1 and answer.squares[0] in self._squares:
            return None
        return Refusal("jumping", f"A jump clears {LONGEST_JUMP} m of deep water or a pit, to free and level ground.")


def _map_may_have_gaps(state: RankState) -> bool:
    return state.board.has_any(DEEP_WATER) or bool(state.board.map.heights)


def _landing_place(state: RankState, figure: Figure, way: Square) -> Base | None:
    """Return where a jump in this direction would land, if there is a gap to jump and free ground beyond it."""
    board, here, there = state.board, figure.base, figure.base
    for crossed in range(max(board.squares_within(LONGEST_JUMP), 1) + 1):
        before, there = there, there.shifted(*way)
        if there.corner not in board.map or not step_metres(board, before, there, FLYING):
            return None
        if not crossed and step_metres(board, here, there, way_of_moving(figure)):
            return None
        if board.level(there) > board.level(here):
            return None
        if crossed and board.level(there) == board.level(here) and board.map.symbol(there.corner) != DEEP_WATER:
            return None if in_the_way(state, figure, there) else there
    return None


def jump(state: RankState, figure: Figure, deed: Answer) -> Procedure[None]:
    """Roll Jump to cross a gap, if the declared jump is still possible."""
    if Jump(state, figure).refusal(deed):
        yield note("jumping", figure, "cannot make the jump now.", "quiet")
        return
    there = Base(*deed.squares[0])
    yield from reveal(state, figure)
    yield from face_towards(figure, there)
    rolled = yield from roll_skill(state, figure, modified_skill(state, figure, "jump"), "jump", "jumping")
    if rolled.succeeded:
        yield note("jumping", figure, "jumps across.", "good")
        yield HalfStepTaken(figure.name, None)
        yield Moved(figure.name, there)
        yield from wake_on_sight(state)
    else:
        yield note("jumping", figure, "pulls up at the edge.", "bad")
        if rolled.grade == FUMBLE:
            yield from fall_prone(state, figure, "jumping")
