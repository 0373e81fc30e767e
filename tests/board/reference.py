"""The board's rules over again, slowly and plainly: sets of squares and edges, Dijkstra and exact fractions.

Only the plain data types come from the game. A place is anything that unpacks as x, y, width, height.
"""

import heapq
import math
from fractions import Fraction
from functools import cache
from itertools import product

from game.board.base import Base

SOLIDS = "#tr"
METRES = {":": 4, "~": 4, "o": 4, "%": 6}  # all other ground costs 2
HALF, QUARTER = Fraction(1, 2), Fraction(1, 4)
COMPASS = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)]


@cache
def squares(place):
    x, y, width, height = place
    return frozenset(product(range(x, x + width), range(y, y + height)))


def covered(places):
    return frozenset().union(*map(squares, places))


def moved(place, dx, dy):
    x, y, width, height = place
    return Base(x + dx, y + dy, width, height)


def corner_squares(place):
    x, y, width, height = place
    return [(x, y), (x + width - 1, y), (x, y + height - 1), (x + width - 1, y + height - 1)]


@cache
def pivots(place):
    """The places of the other lie that have the same square in the same corner."""
    x, y, width, height = place
    if width == height:
        return []
    turned = [Base(x + dx, y + dy, height, width) for dx in range(-2, 3) for dy in range(-2, 3)]
    return [to for to in turned if any(a == b for a, b in zip(corner_squares(place), corner_squares(to), strict=True))]


@cache
def neighbours(place):
    return [moved(place, dx, dy) for dx, dy in COMPASS] + pivots(place)


def kings_moves(one, other):
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def squared_length(one, other):
    return (one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2


def nearness(pair):
    return kings_moves(*pair), squared_length(*pair)


def distance(one, other):
    return min(kings_moves(*pair) for pair in product(squares(one), squares(other)))


def edges_of(walls):
    """Each edge is a pair of corners, the north or west one first."""
    edges = set()
    for x1, y1, x2, y2 in walls:
        corners = list(product(range(min(x1, x2), max(x1, x2) + 1), range(min(y1, y2), max(y1, y2) + 1)))
        edges |= {(corners[n], corners[n + 1]) for n in range(len(corners) - 1)}
    return edges


@cache
def edge_between(one, other):
    x, y = max(one, other)
    return ((x, y), (x, y + 1)) if one[1] == other[1] else ((x, y), (x + 1, y))


def beside(square):
    x, y = square
    return [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]


def outlines(blocks):
    return {edge_between(square, other) for square in blocks for other in beside(square)}


class Ground:
    """A map with its doors as they start."""

    def __init__(self, map):
        self.symbol = {(x, y): symbol for y, row in enumerate(map.rows) for x, symbol in enumerate(row)}
        self.height = {(x, y): int(map.heights[y][x]) if map.heights else 0 for x, y in self.symbol}
        self.solid = {square for square, symbol in self.symbol.items() if symbol in SOLIDS}
        self.free = set(self.symbol) - self.solid
        shut = [door.wall for door in map.doors if door.starts in ("shut", "locked", "secret")]
        self.opaque = edges_of([*map.walls, *shut]) | outlines(self.solid)
        self.barred = self.opaque | edges_of(map.windows)
        self.fits, self.slides = cache(self.fits), cache(self.slides)
        self.level, self.in_the_way = cache(self.level), cache(self.in_the_way)

    def fits(self, place):
        under = squares(place)
        return under <= self.free and not any(
            edge_between(square, other) in self.barred for square in under for other in beside(square) if other in under
        )

    def level(self, place):
        return max(self.height[square] for square in squares(place))

    def is_hemmed_in(self, place):
        under = squares(place)

        def walled(dx, dy):
            side = [(x, y) for x, y in under if (x + dx, y + dy) not in under]
            return all(edge_between((x, y), (x + dx, y + dy)) in self.barred for x, y in side)

        return (walled(1, 0) and walled(-1, 0)) or (walled(0, 1) and walled(0, -1))

    def slides(self, start, dx, dy):
        """Whether walls and solid squares allow the step."""
        if dx and dy:
            return all(
                self.slides(start, *first) and self.slides(moved(start, *first), *second)
                for first, second in (((dx, 0), (0, dy)), ((0, dy), (dx, 0)))
            )
        return self.fits(moved(start, dx, dy)) and not any(
            edge_between((x, y), (x + dx, y + dy)) in self.barred for x, y in squares(start)
        )

    def step(self, start, end, going, crowd):
        """The metres that one step costs, or None."""
        if not self.fits(end) or end not in neighbours(start) or squares(end) & covered(crowd.blocking):
            return None
        if end[2:] == start[2:] and not self.slides(start, end[0] - start[0], end[1] - start[1]):
            return None
        if going.flies:
            return 2
        new = squares(end) - squares(start)
        if not going.swims and any(self.symbol[square] == "w" for square in new):
            return None
        rise = abs(self.level(end) - self.level(start))
        stairs = any(self.symbol[square] == "/" for square in squares(start) | squares(end))
        if rise > 1 or (rise == 1 and not stairs and not going.climbs):
            return None
        return max(4 if new & covered(crowd.rough) else 2, *(METRES.get(self.symbol[square], 2) for square in new))

    def routes(self, start, allowance, going, crowd, allowed=lambda place: True):
        """For each place within the allowance, the least (metres, shunned steps, diagonal steps)."""
        best, waiting, shunned = {}, [((0, 0, 0), start)], covered(crowd.shunned)
        while waiting:
            cost, here = heapq.heappop(waiting)
            if here in best:
                continue
            best[here] = cost
            for there in neighbours(here):
                metres = there not in best and allowed(there) and self.step(here, there, going, crowd)
                if metres and cost[0] + metres <= allowance:
                    further = cost[0] + metres, cost[1] + bool(squares(there) & shunned)
                    heapq.heappush(waiting, ((*further, cost[2] + is_diagonal(here, there)), there))
        return best

    def in_the_way(self, level):
        return self.opaque | outlines(square for square, height in self.height.items() if height > level)

    def squares_see(self, one, other, level):
        if any(square in self.solid or self.height[square] > level for square in (one, other)):
            return False
        return one == other or is_clear(one, other, self.in_the_way(level))

    def seeing_pairs(self, one, other):
        level = max(self.level(one), self.level(other))
        return (pair for pair in product(squares(one), squares(other)) if self.squares_see(*pair, level))

    def sees(self, one, other):
        return any(self.seeing_pairs(one, other))

    def reached(self, source, shape):
        return {square for square in shape if self.sees(Base(*source), Base(*square))}

    def circle(self, centre, metres):
        return self.reached(centre, (at for at in self.free if 2 * math.dist(at, centre) <= metres))

    def block(self, centre, side):
        """An even side has its spare row to the south and east."""
        near = [at for at in self.free if all(-side < 2 * (a - b) <= side for a, b in zip(at, centre, strict=True))]
        return self.reached(centre, near)

    def cone(self, source, towards, metres, width):
        """From the square of the base nearest to `towards`; it always takes what its middle line crosses."""
        mouth = min(squares(source), key=lambda square: squared_length(square, towards))
        dx, dy = towards[0] - mouth[0], towards[1] - mouth[1]
        if not (dx or dy):
            return set()
        far = mouth[0] + dx * metres, mouth[1] + dy * metres

        def inside(square):
            x, y = square[0] - mouth[0], square[1] - mouth[1]
            ahead = x * dx + y * dy
            if ahead <= 0 or 2 * math.hypot(x, y) > metres:
                return False
            tangent = Fraction(abs(x * dy - y * dx), ahead)
            return tangent <= Fraction(width, 2) / metres or enters(mouth, far, square) is not None

        return self.reached(mouth, filter(inside, self.free - squares(source)))

    def is_joined(self, shape):
        joined = set(shape[:1])
        for _ in shape:
            joined |= {b for a in joined for b in beside(a) if b in shape and edge_between(a, b) not in self.opaque}
        return joined == set(shape)


def is_diagonal(start, end):
    """Whether the top left square changes both row and column."""
    return start[0] != end[0] and start[1] != end[1]


def is_clear(one, other, edges):
    """Whether the line between two centres misses every edge.

    A wall has some thickness: the line must pass each of its corners by a quarter of a square, measured along the grid
    line that it crosses more squarely. It may graze at just that distance on one hand, but not on both.
    """
    if abs(other[0] - one[0]) < abs(other[1] - one[1]):
        return is_clear(one[::-1], other[::-1], [(a[::-1], b[::-1]) for a, b in edges])
    (x1, y1), (x2, y2) = sorted((one, other))
    line = {x: y1 + HALF + (x - x1 - HALF) * Fraction(y2 - y1, x2 - x1) for x in range(x1 + 1, x2 + 1)}
    near = [
        (a, b) for a, b in edges if min(y1, y2) <= b[1] and a[1] <= max(y1, y2) + 1 and x1 <= b[0] and a[0] <= x2 + 1
    ]
    gaps = {y - line[x] for edge in near for x, y in edge if x in line}
    if any(abs(gap) < QUARTER for gap in gaps) or {QUARTER, -QUARTER} <= gaps:
        return False
    return not any(touches(one, other, edge) for edge in near)


def touches(one, other, edge):
    """Whether the line between two centres meets an edge, be it only at a corner."""
    (x1, y1), (x2, y2) = edge
    along, across = (0, 1) if x1 == x2 else (1, 0)
    if not min(one[along], other[along]) < (x1, y1)[along] <= max(one[along], other[along]):
        return False
    part = ((x1, y1)[along] - one[along] - HALF) / (other[along] - one[along])
    return (x1, y1)[across] <= one[across] + HALF + part * (other[across] - one[across]) <= (x2, y2)[across]


def enters(one, other, square):
    """How far along the line between two centres it enters the inside of a square; None if it never does."""
    first, last = Fraction(0), Fraction(1)
    for start, end, middle in zip(one, other, square, strict=True):
        if start != end:
            low, high = sorted((middle + side - start) / (end - start) for side in (-HALF, HALF))
            first, last = max(first, low), min(last, high)
        elif start != middle:
            return None
    return first if first < last else None


def crossed(one, other):
    box = product(*(range(min(a, b), max(a, b) + 1) for a, b in zip(one, other, strict=True)))
    entries = {square: enters(one, other, square) for square in box if square not in (one, other)}
    return sorted((square for square in entries if entries[square] is not None), key=entries.get)


def sweep(base, target):
    """For each step short of the target, the places that lie nearest to the line between the nearest squares."""
    here, there = min(product(squares(base), squares(target)), key=nearness)
    length = kings_moves(here, there)

    def nearest(exact):
        return {whole for whole in (math.floor(exact), math.ceil(exact)) if abs(whole - exact) <= HALF}

    return [
        {
            moved(base, dx, dy)
            for dx in nearest(Fraction(step, length) * (there[0] - here[0]))
            for dy in nearest(Fraction(step, length) * (there[1] - here[1]))
        }
        for step in range(1, length)
    ]


def away_from(one, other):
    dx, dy = (one[n] + one[n + 2] / 2 - other[n] - other[n + 2] / 2 for n in (0, 1))
    return COMPASS[round(math.degrees(math.atan2(dy, dx)) / 45) % 8] if dx or dy else (0, 0)
