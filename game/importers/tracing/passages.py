"""Reopens the narrow passages that a person can take in the source, but that run between the squares' centres."""

import heapq
from collections.abc import Callable, Iterator
from itertools import pairwise

from game.board.base import Square
from game.importers.tracing.floor import Patch
from game.importers.tracing.grid_fit import GridFit, edge_between, edges_of

_DETOUR = 2  # steps that the grid may add to a passage before it counts as closed
_DEAD_END = 3  # patches: a nook that is shorter than this is only the uneven side of a room
_SMALLEST_ROOM = 3  # squares: a smaller area is only a corner of a room
_TRIES = 12  # courses that are tried for one passage
_COST_OF_A_SQUARE = 3  # taking a square from another room costs as much as this many steps

Route = list[Patch]
MayTake = Callable[[Patch, Patch], bool]  # whether one patch may take the square of another


def restore_passages(fit: GridFit) -> tuple[list[Square], list[Square]]:
    """Widen the narrow passages that the grid lost. Return the squares widened, and one for each that stays closed."""
    rooms, widened = _RoomRanks(fit), list[Square]()
    while True:  # opening one passage may lengthen another
        before, refused = (len(widened), len(fit.fixed)), []
        for route in sorted(_narrow_routes(fit), key=len):
            if _is_missing_from_grid(fit, route):
                opened = _open_route(fit, route, rooms.may_take)
                widened += opened
                refused += [] if opened else [route]
        areas, closed = _Areas(fit), []
        for route in refused:
            if not _is_missing_from_grid(fit, route):
                continue
            if areas.are_separated(route) and (opened := _open_route(fit, route, rooms.may_take_for_only_route)):
                widened += opened
                areas.merge(route)
            elif not (_reassign_cut_off_corner(fit, route[0]) or _reassign_cut_off_corner(fit, route[-1])):
                closed.append(route)
        if (len(widened), len(fit.fixed)) == before:
            return widened, list(_one_square_per_passage(fit, closed))


def _one_square_per_passage(fit: GridFit, routes: list[Route]) -> Iterator[Square]:
    """Yield one square for each passage, though several of the routes may run side by side in it."""
    seen: set[Patch] = set()
    for route in sorted(routes, key=len, reverse=True):
        middle = route[len(route) // 2]
        if seen.isdisjoint(route[1:-1]):
            yield middle.square
        seen.update(route[1:-1], *map(fit.floor.neighbours, route[1:-1]))


def _narrow_routes(fit: GridFit) -> Iterator[Route]:
    """Yield each route through patches of floor assigned to no square, from one square to another or a dead end.

    Each such patch belongs to its nearest square. A route crosses each border between two squares' patches.
    """
    floor = fit.floor
    left_over = [one for square in floor.near_walls for one in floor.patches(square) if fit.patch(square) != one]
    bordering = (one for patch in left_over for one in floor.neighbours(patch))
    starts = [*filter(None, map(fit.patch, floor.near_walls)), *bordering]
    came_from: dict[Patch, Patch | None] = {patch: None for patch in starts if fit.patch(patch.square) == patch}
    waiting, unshared = list(came_from), set(left_over)
    for patch in waiting:
        for other in floor.neighbours(patch):
            if other in unshared and other not in came_from:
                came_from[other] = patch
                waiting.append(other)

    def route_to(patch: Patch) -> Route:
        """Return the patches that lead to `patch` from the nearest one that is assigned to a square."""
        route = [patch]
        while before := came_from.get(route[-1]):
            route.append(before)
        return route[::-1]

    on_the_way: set[Patch | None] = set(came_from.values())
    for patch in waiting:
        for other in floor.neighbours(patch):
            if patch < other and came_from.get(other) != patch and came_from[patch] != other:
                if not came_from[patch] and not came_from.get(other) and not fit.is_barred(patch.square, other.square):
                    continue  # an ordinary step, as most are
                there, back = route_to(patch), route_to(other)
                if there[0] != back[0]:
                    on_the_way.update((patch, other))
                    yield there + back[::-1]
    for patch in waiting:
        if patch not in on_the_way and len(route := route_to(patch)) > _DEAD_END:
            yield route


def _is_missing_from_grid(fit: GridFit, route: Route) -> bool:
    """Say whether the grid lacks this route of the source's, and has no short detour in its place."""
    start, goal = route[0], route[-1]
    if fit.patch(start.square) != start:
        return False  # its square has just been given away, and the next round finds the new route
    if fit.patch(goal.square) == goal:
        return not fit.can_reach(start.square, goal.square, len(route) - 1 + _DETOUR)
    return all(fit.patch(patch.square) != patch for patch in fit.floor.steps_to_patches(goal, _DEAD_END - 1))


def _reassign_cut_off_corner(fit: GridFit, patch: Patch) -> bool:
    """If the patch is a cut-off corner, give its square to the room next door instead. Say whether that was done."""
    square = patch.square
    if fit.patch(square) != patch or square in fit.fixed or any(fit.steps_from(square)):
        return False
    for other in fit.floor.patches(square):
        if other != patch and any(fit.patch(one.square) == one for one in fit.floor.neighbours(other)):
            fit.assign(square, other)
            return True
    return False


def _open_route(fit: GridFit, route: Route, may_take: MayTake) -> list[Square]:
    """Reassign squares so that the route can be walked, and return those squares, or [] if there is no room."""
    barred: set[Patch] = set()
    for _ in range(_TRIES):
        if not (course := _cheapest_course(fit, route, barred, may_take)):
            break
        taken = [patch.square for patch in course if fit.patch(patch.square) != patch]
        if refused := fit.assign_all(course):
            barred.add(refused)
            continue
        edges = [edge_between(one.square, other.square) for one, other in pairwise(course)]
        shut = [edge for edge in edges if not fit.is_open(edge)]
        fit.crossed.difference_update(shut)
        return taken + [edge.sides()[1] for edge in shut]
    return []


def _cheapest_course(fit: GridFit, route: Route, barred: set[Patch], may_take: MayTake) -> Route:
    """Return the path of patches between the route's ends that takes the fewest squares from other rooms, or []."""
    start, goal = route[0], route[-1]
    came_from: dict[Patch, Patch] = {}
    waiting = [(0, 0, start, start)]
    while waiting and goal not in came_from:
        cost, steps, patch, before = heapq.heappop(waiting)
        if patch in came_from:
            continue
        came_from[patch] = before
        for other in fit.floor.neighbours(patch) if steps < len(route) - 1 + _DETOUR else ():
            if other in came_from or other in barred or edge_between(patch.square, other.square) in fit.openings:
                continue
            if (present := fit.patch(other.square)) == other:
                price = 1 if fit.is_open(edge_between(patch.square, other.square)) else 2
            elif other.square not in fit.fixed and (not present or may_take(other, present)):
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

    def __init__(self, fit: GridFit) -> None:
        self._fit = fit
        self._by_square: dict[Square, set[Square]] = {}

    def are_separated(self, route: Route) -> bool:
        """Say whether the route's ends lie in two unconnected areas, each large enough to be a room."""
        if self._fit.patch(route[-1].square) != route[-1]:
            return False
        one, other = self._area_of(route[0].square), self._area_of(route[-1].square)
        return route[-1].square not in one and min(len(one), len(other)) >= _SMALLEST_ROOM

    def merge(self, route: Route) -> None:
        """Record that the areas at the route's two ends are now one."""
        smaller, larger = sorted((self._area_of(route[0].square), self._area_of(route[-1].square)), key=len)
        larger |= smaller
        self._by_square.update(dict.fromkeys(smaller, larger))

    def _area_of(self, square: Square) -> set[Square]:
        """Return the squares that can be reached from this one, with every door shut."""
        if square not in self._by_square:
            area = self._fit.reachable_from(square)
            self._by_square.update(dict.fromkeys(area, area))
        return self._by_square[square]


class _RoomRanks:
    """Decides which room may take a square from which.

    The source does not say what is floor, so the rock between two caves looks like a narrow passage too, and it must
    not take squares from the caves. A room ranks higher if it has a door or window, and then if it is walled all round.
    No room takes a square from one that ranks higher.
    """

    def __init__(self, fit: GridFit) -> None:
        self._fit = fit
        self._ranks: dict[Patch, tuple[bool, bool]] = {}
        beside = {square for edge in fit.openings for square in edge.sides()}
        self._at_portals = set(map(fit.patch, beside))

    def may_take(self, taker: Patch, giver: Patch) -> bool:
        """Say whether patch `taker` may have `giver`'s square: whether its room ranks at least as high."""
        return self._rank(taker) >= self._rank(giver)

    def may_take_for_only_route(self, taker: Patch, giver: Patch) -> bool:
        """Say whether `taker` may have `giver`'s square: always, unless only the giver's room has a door or window.

        A room that is walled all round and has neither may be just a boulder.
        """
        return self._rank(taker)[0] >= self._rank(giver)[0]

    def _rank(self, patch: Patch) -> tuple[bool, bool]:
        """Return the rank of the patch's room: (it has a door or window, it is walled all round)."""
        if patch not in self._ranks:
            room = self._fit.floor.steps_to_patches(patch)
            rank = not self._at_portals.isdisjoint(room), not any(map(self._is_at_open_border, room))
            self._ranks.update(dict.fromkeys(room, rank))
        return self._ranks[patch]

    def _is_at_open_border(self, patch: Patch) -> bool:
        """Say whether the patch lies on the map's border with no wall between it and the outside."""
        fit, (x, y) = self._fit, patch.square
        if (0 < x < fit.floor.width - 1 and 0 < y < fit.floor.height - 1) or fit.patch((x, y)) != patch:
            return False
        return any(
            edge not in fit.crossed and not all(map(fit.floor.is_on_map, edge.sides())) for edge in edges_of((x, y))
        )
