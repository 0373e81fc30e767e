"""The squares that an area effect covers. Walls stop it."""

from collections.abc import Iterable, Sequence

from game.board.base import Base, Square
from game.board.board import Board
from game.board.scale import Metres
from game.board.sight import in_sight


def circle(board: Board, centre: Square, metres: Metres) -> list[Square]:
    """Return the squares in sight of the centre square whose centres lie within `metres` of its own."""
    x, y = centre
    near = Base(x, y).grown(board.squares_within(metres)).squares()
    inside = (s for s in near if ((s[0] - x) ** 2 + (s[1] - y) ** 2) * board.square**2 <= metres**2)
    return _squares_in_sight_of(board, Base(x, y), inside)


def lamplit_squares(board: Board) -> frozenset[Square]:
    """Return the squares that the map's lamps light, and any that the board's side has seen lit."""
    return board.seen_lit.union(*(circle(board, lamp.at, lamp.metres) for lamp in board.map.lamps))


def block(board: Board, centre: Square, side: int) -> list[Square]:
    """Return the squares in sight of `centre` in a block `side` squares wide; an even one extends south and east."""
    back = (side - 1) // 2
    return _squares_in_sight_of(board, Base(*centre), Base(centre[0] - back, centre[1] - back, side, side).squares())


def cone(board: Board, source: Base, towards: Square, metres: Metres, width: Metres) -> list[Square]:
    """Return the squares in sight in a cone from a base's edge, `metres` long and `width` metres across at its end."""
    mouth = (
        min(max(towards[0], source.x), source.x + source.width - 1),
        min(max(towards[1], source.y), source.y + source.height - 1),
    )
    dx, dy = towards[0] - mouth[0], towards[1] - mouth[1]

    def inside(square: Square) -> bool:
        """Say whether a square lies in the cone."""
        x, y = square[0] - mouth[0], square[1] - mouth[1]
        along, aside = x * dx + y * dy, abs(x * dy - y * dx)
        if along <= 0 or (x * x + y * y) * board.square**2 > metres**2 or source.covers(square):
            return False
        # However narrow it is, the cone takes the squares that its middle line crosses.
        return 2 * aside * metres <= along * width or 2 * aside < abs(dx) + abs(dy)

    return _squares_in_sight_of(
        board, Base(*mouth), filter(inside, Base(*mouth).grown(board.squares_within(metres)).squares())
    )


def is_joined(board: Board, squares: Sequence[Square]) -> bool:
    """Say whether the squares are all connected by their sides, with no wall between."""
    left, edge = set(squares[1:]), list(squares[:1])
    while edge:
        x, y = edge.pop()
        for beside in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if beside in left and not board.stops_eyes[y + beside[1] + 1, x + beside[0] + 1]:
                left.remove(beside)
                edge.append(beside)
    return not left


def _squares_in_sight_of(board: Board, source: Base, squares: Iterable[Square]) -> list[Square]:
    return [square for square in squares if square in board.map and in_sight(board, source, Base(*square))]
