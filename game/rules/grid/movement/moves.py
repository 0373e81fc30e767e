"""Where a move can go, at what gait, and who would get a blow on the way."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from game.board.base import METRES_PER_SQUARE, Base
from game.board.map import DEEP_WATER, VERY_DIFFICULT
from game.board.paths import Crowd, Routes, step_among
from game.board.steps import Going, steps_from
from game.engine.questions import Moves, Plan, Refusal
from game.rules.grid.model.able import (
    can_pay,
    can_trample,
    cannot_attack,
    cannot_attack_target,
    is_engaged,
    takes_turns,
)
from game.rules.grid.model.arms import arms_reaching, melee_arms, reach
from game.rules.grid.model.sheet import gaits, hampered, mov
from game.rules.grid.model.skills import is_swimming
from game.rules.grid.model.state import Figure, GridState
from game.rules.grid.movement.room import SCRAMBLING, crowd, going, in_the_way, on_the_ground

SLOW_GOING = "slow going"
LONGEST_REACH = 9


class Way(NamedTuple):
    """One manner of getting about."""

    gaits: Mapping[str, int]  # slowest first
    going: Going
    within: Base | None = None
    ends: Callable[[Base], bool] | None = None

    @property
    def metres(self) -> int:
        return max(self.gaits.values())


def ways_to_move(
    state: GridState, mover: Figure, fastest: str = "run", used: int = 0, *, on_foot: bool = False
) -> list[Way]:
    """The gaits up to `fastest`, less the metres used already."""
    how = on_the_ground(mover) if on_foot else going(mover)
    stays_down = mover.profile.fly and (on_foot or fastest == "crawl")
    metres = hampered(state, mover, mover.profile.mov) if stays_down else mov(state, mover)
    upright, crawling = _ways(metres, fastest, used, how)
    if fastest == "crawl" or mover.is_prone or (not how.flies and is_swimming(state, mover)):
        return [crawling]
    board = state.board
    has_obstacles = board.map.heights or (
        board.has_any(DEEP_WATER) and board.has(DEEP_WATER, board.clipped(mover.base.grown(crawling.metres)))
    )
    return [upright, crawling] if has_obstacles and not how.flies else [upright]


@cache
def _ways(metres: int, fastest: str, used: int, how: Going) -> tuple[Way, Way]:
    left = {gait: most - used for gait, most in gaits(metres).items()}
    upright = {gait: left[gait] for gait in list(left)[1 : list(left).index(fastest) + 1]}
    return Way(upright, how), Way({"crawl": left["crawl"]}, SCRAMBLING)


def slow_going(state: GridState, mover: Figure, ways: Sequence[Way]) -> Way | None:
    """The one square allowed to a figure that can afford no step at all."""
    board, start = state.board, mover.base
    if ways[0].metres >= VERY_DIFFICULT:
        return None
    ground = Crowd(rough=crowd(state, mover, max(start[2:])).rough)
    steps = {to: step_among(board, start, to, ground, SCRAMBLING) for to in start.steps()}
    for way in ways:
        if any(0 < (step_among(board, start, to, ground, way.going) or 0) <= way.metres for to in steps):
            return None
    return Way({SLOW_GOING: VERY_DIFFICULT}, SCRAMBLING, ends=lambda to: bool(steps.get(to)))


def is_watching(state: GridState, enemy: Figure, mover: Figure) -> bool:
    """Whether it is in a state to strike at someone who passes."""
    return (
        (not is_engaged(state, enemy) or "attack prepared" in enemy.conditions)
        and takes_turns(enemy)
        and not mover.hidden
        and not cannot_attack(state, enemy, own_turn=False)
        and not cannot_attack_target(enemy, mover)
        and any(can_pay(enemy, arm, "attack prepared") for arm in melee_arms(state, enemy))
    )


def would_strike(state: GridState, watcher: Figure, place: Base) -> bool:
    return watcher.base.distance(place) <= reach(state, watcher) and any(
        can_pay(watcher, arm, "attack prepared") for arm in arms_reaching(state, watcher, place)
    )


class GridMoves(Moves):
    """`spared` are the enemies who get no passing blow."""

    def __init__(
        self,
        view: GridState,
        mover: Figure,
        ways: Sequence[Way],
        spared: Collection[str] = (),
        *,
        tramples: bool = False,
    ) -> None:
        self.view, self.mover, self.spared, self.tramples = view, mover, spared, tramples
        self.start, self.is_crawling = mover.base, mover.is_prone
        self.ways = [way for way in ways if way.metres >= METRES_PER_SQUARE]
        self._routes: dict[tuple[int, Base, int], Routes] = {}

    @cached_property
    def gaits(self) -> Mapping[str, int]:  # type: ignore[override]
        every = {gait: metres for way in self.ways for gait, metres in way.gaits.items()}
        return dict(sorted(every.items(), key=lambda gait: gait[1]))

    @cached_property
    def _span(self) -> int:
        """No figure further off than this can matter."""
        stride = max(1, abs(self.start.width - self.start.height))
        spans = (max(way.within[2:]) if way.within else way.metres // METRES_PER_SQUARE * stride for way in self.ways)
        return max(spans, default=0)

    @cached_property
    def watchers(self) -> list[Figure]:
        view, mover = self.view, self.mover
        return [
            enemy
            for enemy in view.enemies_near(mover, self._span + LONGEST_REACH)
            if enemy.name not in self.spared and is_watching(view, enemy, mover)
        ]

    @cached_property
    def _crowd(self) -> Crowd:
        flies = bool(self.ways) and self.ways[0].going.flies
        return crowd(self.view, self.mover, self._span, flies=flies, tramples=self.tramples)

    def is_possible(self) -> bool:
        """Cheaper than looking at every stop."""
        for way in self.ways:
            beside = crowd(self.view, self.mover, max(self.start[2:]), flies=way.going.flies, tramples=self.tramples)
            for to in steps_from(self.view.board, self.start, way.going):
                if beside.allows_stop(to) and (not way.ends or way.ends(to)):
                    metres = step_among(self.view.board, self.start, to, beside, way.going)
                    if metres and metres <= way.metres:
                        return True
        return bool(self.stops)

    @cached_property
    def _stops_by_way(self) -> list[dict[Base, int]]:
        found = []
        for number, way in enumerate(self.ways):
            stops = self._from(number, self.start, way.metres).stops
            found.append({to: metres for to, metres in stops.items() if way.ends(to)} if way.ends else stops)
        return found

    @cached_property
    def stops(self) -> Mapping[Base, int]:
        if len(self.ways) == 1:
            return self._stops_by_way[0]
        stops: dict[Base, int] = {}
        for found in reversed(self._stops_by_way):
            stops.update(found)
        return stops

    def gait_for(self, to: Base) -> str:
        return next(
            _gait(way, stops[to]) for way, stops in zip(self.ways, self._stops_by_way, strict=True) if to in stops
        )

    def plan(self, to: Base, via: Sequence[Base] = ()) -> Plan | Refusal:
        if (to != self.start or via) and self._crowd.allows_stop(to):
            for number, way in enumerate(self.ways):
                if (not way.ends or (way.ends(to) and not via)) and (found := self._route(number, (*via, to))):
                    steps, metres = found
                    return Plan(steps, metres, _gait(way, metres), self._dangers(steps, way))
        return self._why_not(to)

    def way_for(self, plan: Plan) -> Way:
        return next(way for way in self.ways if plan.gait in way.gaits)

    def _from(self, number: int, start: Base, metres: int) -> Routes:
        if (number, start, metres) not in self._routes:
            way = self.ways[number]
            shunned = [] if self.tramples else [one.base.grown(reach(self.view, one)) for one in self.watchers]
            others = self._crowd._replace(shunned=shunned)
            self._routes[number, start, metres] = Routes(self.view.board, start, metres, others, way.going, way.within)
        return self._routes[number, start, metres]

    def _route(self, number: int, places: Sequence[Base]) -> tuple[tuple[Base, ...], int] | None:
        steps: list[Base] = []
        used, allowance = 0, self.ways[number].metres
        for place in places:
            routes = self._from(number, steps[-1] if steps else self.start, allowance - used)
            metres = routes.metres_to(place)
            if metres is None:
                return None
            steps += routes.path_to(place)
            used += metres
        return (tuple(steps), used) if steps else None

    def _dangers(self, steps: Sequence[Base], way: Way) -> tuple[tuple[Base, str], ...]:
        dangers = []
        for watcher in self.watchers:
            if (
                self.tramples
                and can_trample(self.view, self.mover, watcher)
                and not all(map(watcher.base.distance, steps))
            ):
                continue  # it answers the trample instead
            places = [self.start, *steps] if "attack prepared" in watcher.conditions else [self.start, *steps[:-1]]
            in_reach = (
                place for place in places[: 1 if way.going.flies else None] if would_strike(self.view, watcher, place)
            )
            if place := next(in_reach, None):
                dangers.append((place, watcher.name))
        return tuple(dangers)

    def _why_not(self, to: Base) -> Refusal:
        board, name = self.view.board, self.mover.name
        if to == self.start:
            return Refusal("", f"{name} is there already.")
        if sorted(to[2:]) != sorted(self.start[2:]) or not board.holds(to):
            return Refusal("base-size", f"{name}'s base does not fit there.")
        if not board.fits(to):
            solid = next((at for at in to.squares() if not board.map.terrain(at).metres), to.corner)
            return Refusal("corners", "No base may overlap a wall or a solid square.", solid)
        if other := in_the_way(self.view, self.mover, to):
            return Refusal("passing", f"{other.name} stands there.", figure=other.name)
        if not self.ways:
            return Refusal("movement-rating", f"{name} has no movement left.")
        gait, metres = list(self.ways[0].gaits.items())[-1]
        if board.has(DEEP_WATER, to) and not self.ways[0].going.swims:
            return Refusal("swimming", "Deep water is swum at a crawl.", to.corner)
        if board.level(to) != board.level(self.start):
            return Refusal(
                "height", f"No stairs lead there within {metres} m, and a level is climbed at a crawl.", to.corner
            )
        return Refusal("terrain", f"No way there is within {name}'s {gait} of {metres} m.", to.corner)


def _gait(way: Way, metres: int) -> str:
    return next(gait for gait, most in way.gaits.items() if metres <= most)
