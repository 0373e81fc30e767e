"""Conditions that name a figure, a door, a square or a rank: choosing one, and telling when it is met."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from game.board.base import Base, Square
from game.engine.questions import Aim, Answer, Question, Refusal
from game.rules.ranks.model.current_numbers import acts_for_itself
from game.rules.ranks.model.state import Figure, RankState

NAME_A_CONDITION, NO_CONDITION = Answer("if", choice="named"), Answer("no-condition")
WHOEVER = Answer("attack-whoever")  # a response: attack the enemy who is nearest to what the condition names
ON_SQUARE = Answer("if-square")
_OPEN_DOORS = ("open", "broken")


class WatchedSquare(Aim):
    """Picks the square that a condition watches, from those that the side has explored."""

    def __init__(self, view: RankState, figure: Figure) -> None:
        self._view, self._side = view, figure.side

    @cached_property
    def squares(self) -> Sequence[Square]:
        board = self._view.board.map
        return [at for at in Base(0, 0, board.width, board.height).squares() if self._is_known_ground(at)]

    def refusal(self, answer: Answer) -> Refusal | None:
        if len(answer.squares) == 1 and self._is_known_ground(answer.squares[0]):
            return None
        return Refusal("conditions", "Pick one square that a figure could stand on, and that you have seen.")

    def _is_known_ground(self, at: Square) -> bool:
        view = self._view
        return at in view.board.map and view.has_explored(self._side, [at]) and view.board.fits(Base(*at))


def condition_question(view: RankState, figure: Figure) -> Question:
    """Build the question of which figure, door, square or rank the figure's condition names."""
    ranks = (Answer("if-rank", choice=str(rank)) for rank in range(1, view.edition.ranks))
    answers = [NO_CONDITION, *_figure_conditions(view, figure), *_door_conditions(view, figure), ON_SQUARE, *ranks]
    return Question("condition", figure.side, figure.name, answers, placing={ON_SQUARE: WatchedSquare(view, figure)})


def _figure_conditions(view: RankState, figure: Figure) -> Iterator[Answer]:
    """Yield the conditions that another figure moves, attacks or falls, for the enemies first and the nearest first."""
    others = (one for one in view.figures.values() if acts_for_itself(one) and one.name != figure.name)
    for other in sorted(others, key=lambda one: (one.side == figure.side, one.base.distance(figure.base))):
        yield from (Answer("if-figure", other.name, choice=choice) for choice in ("moves", "attacks", "falls"))


def _door_conditions(view: RankState, figure: Figure) -> Iterator[Answer]:
    """Yield the condition that a door opens or shuts, for each door that the figure's side knows of."""
    for door, now in enumerate(view.board.doors):
        beside = (at for at in view.board.map.doors[door].wall.sides() if at in view.board.map)
        known = [at for at in beside if view.has_explored(figure.side, [at])]
        if known and now not in ("secret", "broken"):
            yield Answer("if-door", choice="shuts" if now == "open" else "opens", at=known[0], door=door)


def is_condition_met(view: RankState, figure: Figure) -> bool:
    """Say whether the condition that the figure named has come true, as far as its side can see."""
    condition = figure.intent.condition
    if not condition or figure.intent.is_condition_met:
        return bool(condition)
    if condition.door is not None:
        return (view.board.doors[condition.door] in _OPEN_DOORS) == (condition.choice == "opens")
    if condition.verb == "if-rank":
        return view.rank >= int(condition.choice or 0)
    if not (other := view.figures.get(condition.target or "")):
        return False  # a square's condition is marked as met by the step on to it
    if condition.choice == "falls":
        return bool(other.out)
    return view.clock == (other.moved_at if condition.choice == "moves" else other.attacked_at)


def watched_place(view: RankState, figure: Figure) -> Base:
    """Return the place that the figure's condition names, or the figure's own if it names none."""
    condition = figure.intent.condition
    assert condition
    at = condition.squares[0] if condition.squares else condition.at
    return Base(*at) if at else view.figures.get(condition.target or "", figure).base
