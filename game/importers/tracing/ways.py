"""Opens again the narrow ways that a person can take in the source, but that pass between the squares' centres."""

import heapq
from collections.abc import Callable, Iterator
from itertools import pairwise

from game.board.base import Square
from game.importers.tracing.floor import Patch
from game.importers.tracing.layout import Layout, between, sides_of

_DETOUR = 2  # steps that the grid may add to a way before it counts as closed
_DEAD_END = 3  # patches: a nook that is shorter than this is only the uneven side of a room
_SMALLEST_ROOM = 3  # squares: fewer are only a corner of one
_TRIES = 12  # courses for one way
_COST_OF_A_SQUARE = 3  # of taking one from another room, in steps

Route = list[Patch]
MayTake = Callable[[Patch, Patch], bool]  # whether one patch may take the square of another


def restore_ways(layout: Layout) -> tuple[list[Square], list[Square]]:
    """The places of the ways that were widened, and of those that stay closed."""
    rooms, widened = _Rooms(layout), list[Square]()
    while True:  # opening one way may lengthen another
        before, refused = (len(widened), len(layout.fixed)), []
        for route in sorted(_routes(layout), key=len):
            if _is_closed(layout, route):
                opened = _open(layout, route, rooms.may_take)
                widened += opened
                refused += [] if opened else [route]
        areas, closed = _Areas(layout), []
        for route in refused:
            if not _is_closed(layout, route):
                continue
            if areas.are_parted(route) and (opened := _open(layout, route, rooms.may_take_in_need)):
                widened += opened
                areas.join(route)
            elif not (_give_up(layout, route[0]) or _give_up(layout, route[-1])):
                closed.append(route)
        if (len(widened), len(layout.fixed)) == before:
            return widened, list(_places(layout, closed))


def _places(layout: Layout, routes: list[Route]) -> Iterator[Square]:
    """One square for each way, though several routes may run side by side in it."""
    seen: set[Patch] = set()
    for route in sorted(routes, key=len, reverse=True):
        middle = route[len(route) // 2]
        if seen.isdisjoint(route[1:-1]):
            yield middle.square
        seen.update(route[1:-1], *map(layout.floor.neighbours, route[1:-1]))


def _routes(layout: Layout) -> Iterator[Route]:
    """Every way in the source from one square's patch to another's, or to a dead end, through patches with no square.

    Those patches are shared out to the nearest squares, and a route leads across each border between two shares.
    """
    floor = layout.floor
    left_over = [one for square in floor.near_walls for one in floor.patches(square) if layout.patch(square) != one]
    bordering = (one for patch in left_over for one in floor.neighbours(patch))
    starts = [*filter(None, map(layout.patch, floor.near_walls)), *bordering]
    came_from: dict[Patch, Patch | None] = {patch: None for patch in starts if layout.patch(patch.square) == patch}
    waiting, unshared = list(came_from), set(left_over)
    for patch in waiting:
        for other in floor.neighbours(patch):
            if other in unshared and other not in came_from:
                came_from[other] = patch
                waiting.append(other)

    def route_to(patch: Patch) -> Route:
        route = [patch]
        while before := came_from.get(route[-1]):
            route.append(before)
        return route[::-1]

    on_the_way: set[Patch | None] = set(came_from.values())
    for patch in waiting:
        for other in floor.neighbours(patch):
            if patch < other and came_from.get(other) != patch and came_from[patch] != other:
                if (
                    not came_from[patch]
                    and not came_from.get(other)
                    and not layout.is_barred(patch.square, other.square)
                ):
                    continue  # an ordinary step, as most are
                there, back = route_to(patch), route_to(other)
                if there[0] != back[0]:
                    on_the_way.update((patch, other))
                    yield there + back[::-1]
    for patch in waiting:
        if patch not in on_the_way and len(route := route_to(patch)) > _DEAD_END:
            yield route


def _is_closed(layout: Layout, route: Route) -> bool:
    start, goal = route[0], route[-1]
    if layout.patch(start.square) != start:
        return False  # its square has just been given away, and the next round finds the new route
    if layout.patch(goal.square) == goal:
        return not layout.leads(start.square, goal.square, len(route) - 1 + _DETOUR)
    return all(layout.patch(patch.square) != patch for patch in layout.floor.around(goal, _DEAD_END - 1))


def _give_up(layout: Layout, patch: Patch) -> bool:
    """Hand a square that stands for only a cut-off corner of its room to the room next door."""
    square = patch.square
    if layout.patch(square) != patch or square in layout.fixed or any(layout.steps_from(square)):
        return False
    for other in layout.floor.patches(square):
        if other != patch and any(layout.patch(one.square) == one for one in layout.floor.neighbours(other)):
            layout.assign(square, other)
            return True
    return False


def _open(layout: Layout, route: Route, may_take: MayTake) -> list[Square]:
    """The squares that were changed to let the way through; none if there is no room for it."""
    barred: set[Patch] = set()
    for _ in range(_TRIES):
        if not (course := _course(layout, route, barred, may_take)):
            break
        taken = [patch.square for patch in course if layout.patch(patch.square) != patch]
        if refused := layout.assign_all(course):
            barred.add(refused)
            continue
        edges = [between(one.square, other.square) for one, other in pairwise(course)]
        shut = [edge for edge in edges if not layout.is_open(edge)]
        layout.crossed.difference_update(shut)
        return taken + [edge.sides()[1] for edge in shut]
    return []


def _course(layout: Layout, route: Route, barred: set[Patch], may_take: MayTake) -> Route:
    """The patches from one end of the route to the other that take the fewest squares from other rooms."""
    start, goal = route[0], route[-1]
    came_from: dict[Patch, Patch] = {}
    waiting = [(0, 0, start, start)]
    while waiting and goal not in came_from:
        cost, steps, patch, before = heapq.heappop(waiting)
        if patch in came_from:
            continue
        came_from[patch] = before
        for other in layout.floor.neighbours(patch) if steps < len(route) - 1 + _DETOUR else ():
            if other in came_from or other in barred or between(patch.square, other.square) in layout.openings:
                continue
            if (present := layout.patch(other.square)) == other:
                price = 1 if layout.is_open(between(patch.square, other.square)) else 2
            elif other.square not in layout.fixed and (not present or may_take(other, present)):
                price = _COST_OF_A_SQUARE
            else:
                continue
            heapq.heappush(waiting, (cost + price, steps + 1, other, patch))
    course = [goal] if goal in came_from else []
    while course and course[-1] != start:
        course.append(came_from[course[-1]])
    return course[::-1] if len({patch.square for patch in course}) == len(course) else []


class _Areas:
    """The parts of the grid within which one can walk, with every door shut."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._by_square: dict[Square, set[Square]] = {}

    def are_parted(self, route: Route) -> bool:
        if self._layout.patch(route[-1].square) != route[-1]:
            return False
        one, other = self._area(route[0].square), self._area(route[-1].square)
        return route[-1].square not in one and min(len(one), len(other)) >= _SMALLEST_ROOM

    def join(self, route: Route) -> None:
        smaller, larger = sorted((self._area(route[0].square), self._area(route[-1].square)), key=len)
        larger |= smaller
        self._by_square.update(dict.fromkeys(smaller, larger))

    def _area(self, square: Square) -> set[Square]:
        if square not in self._by_square:
            area = self._layout.walk(square)
            self._by_square.update(dict.fromkeys(area, area))
        return self._by_square[square]


class _Rooms:
    """The format does not say what is floor, so the rock between two caves looks like a narrow way too.

    It must not take squares from the caves. A room counts for more if it has a door or window, and then if it is walled
    all round, and no room takes a square from one that counts for more.
    """

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._ranks: dict[Patch, tuple[bool, bool]] = {}
        beside = {square for edge in layout.openings for square in edge.sides()}
        self._at_portals = set(map(layout.patch, beside))

    def may_take(self, taker: Patch, giver: Patch) -> bool:
        return self._rank(taker) >= self._rank(giver)

    def may_take_in_need(self, taker: Patch, giver: Patch) -> bool:
        """For the only way between two places. What is walled all round may then be a boulder, unless it has a door."""
        return self._rank(taker)[0] >= self._rank(giver)[0]

    def _rank(self, patch: Patch) -> tuple[bool, bool]:
        if patch not in self._ranks:
            room = self._layout.floor.around(patch)
            rank = not self._at_portals.isdisjoint(room), not any(map(self._is_at_open_border, room))
            self._ranks.update(dict.fromkeys(room, rank))
        return self._ranks[patch]

    def _is_at_open_border(self, patch: Patch) -> bool:
        layout, (x, y) = self._layout, patch.square
        if (0 < x < layout.floor.width - 1 and 0 < y < layout.floor.height - 1) or layout.patch((x, y)) != patch:
            return False
        return any(
            edge not in layout.crossed and not all(map(layout.floor.holds, edge.sides())) for edge in sides_of((x, y))
        )
