"""Completing an answer on the map: a route, a template, or a shape painted square by square."""

import math
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

import pygame

from game.board.base import Base, Square
from game.engine.groping import too_far
from game.engine.questions import Aim, Answer, Moves, Plan, Refusal
from game.render import overlays
from game.render.camera import Camera
from game.render.shapes import Point
from game.ui.battle.choices import Choice, Choices
from game.ui.battle.intent import Intent


def square_of(point: Point) -> Square:
    return math.floor(point[0]), math.floor(point[1])


class Placing(ABC):
    def __init__(self, choices: Choices, choice: Choice) -> None:
        self.choices, self.choice = choices, choice

    @property
    @abstractmethod
    def help(self) -> str: ...

    @property
    @abstractmethod
    def keyboard_help(self) -> str: ...

    @abstractmethod
    def intent_at(self, point: Point) -> Intent | None: ...

    @abstractmethod
    def mark_ground(self, surface: pygame.Surface, camera: Camera, is_faint: bool = False) -> None: ...

    def mark(self, point: Point) -> None:  # noqa: B027
        """Set something down there, short of answering."""

    def take_back(self) -> bool:
        """Undo the last thing set down, if there is one."""
        return False


class Route(Placing):
    def __init__(self, choices: Choices, choice: Choice, moves: Moves, knows: Callable[[Square], bool]) -> None:
        super().__init__(choices, choice)
        self.moves, self._knows = moves, knows
        self.waypoints: list[Base] = []
        self._lie: tuple[int, int] | None = None  # the width and height that the player has asked for
        self._plans: dict[Answer, Plan | Refusal] = {}
        self._survey()

    def _survey(self) -> None:
        """Find where the move can end, and the band of each square, given the waypoints."""
        moves = self.moves
        self._stops = moves.stops_after(self.waypoints)
        self._covering: dict[Square, list[Base]] = defaultdict(list)
        self._bands: dict[Square, int] = {}
        bands = overlays.band_numbers(list(moves.gaits))
        for stop, metres in self._stops.items():
            if self.waypoints:
                gait = next((gait for gait, most in moves.gaits.items() if metres <= most), list(moves.gaits)[-1])
            else:
                gait = moves.gait_for(stop)
            for square in stop.squares() if self._is_known(stop) else ():
                self._covering[square].append(stop)
                self._bands[square] = min(bands[gait], self._bands.get(square, bands[gait]))
        self.gaits = {gait: band for gait, band in bands.items() if band in self._bands.values()}
        if self._bands and not self.waypoints:
            self._bands |= dict.fromkeys(moves.start.squares(), min(self.gaits.values()))

    @property
    def keyboard_help(self) -> str:
        return "Enter does it.  Comma: waypoint.  Full stop: list.  ] next figure."

    @property
    def help(self) -> str:
        turning = " Tab turns the base." if self.moves.start.is_oblong else ""
        if self.waypoints:
            return f"Click where to stop. Backspace takes back a waypoint.{turning}"
        waypoints = " Ctrl-click sets a waypoint." if any(self.moves.stops.values()) else ""
        return f"{self.choice.wording.label}: drag the figure, or click a square.{waypoints}{turning}"

    def intent_at(self, point: Point) -> Intent | None:
        to = self._place_at(point)
        if to is None:
            return None
        answer = self.choice.answer.moving(to, [place for place in self.waypoints if place != to])
        if not (self._knows(square_of(point)) and self._is_known(to)):
            return self._blind(answer, to)
        if answer not in self._plans:
            self._plans[answer] = self.moves.plan(to, answer.via)
        plan, label = self._plans[answer], self.choice.wording.label
        if isinstance(plan, Refusal):
            return Intent(self.choice, answer, label, plan._replace(square=plan.square or square_of(point)))
        title = f"{label}: {plan.gait}, {plan.metres} m" if plan.metres else label
        return Intent(self.choice, answer, title, None, self.choices.forecast(answer), self.moves.start, plan)

    def mark(self, point: Point) -> None:
        intent = self.intent_at(point)
        if intent and intent.plan and intent.answer.to:
            self.waypoints = [*intent.answer.via, intent.answer.to]
            self._survey()

    def turn(self, point: Point | None) -> None:
        now = (point and self._place_at(point)) or self.moves.start
        width, height = self._lie or (now.width, now.height)
        self._lie = (height, width) if now.is_oblong else None

    def take_back(self) -> bool:
        if self.waypoints:
            self.waypoints.pop()
            self._survey()
        elif self._lie:
            self._lie = None
        else:
            return False
        return True

    def mark_ground(self, surface: pygame.Surface, camera: Camera, is_faint: bool = False) -> None:
        if not is_faint:
            overlays.draw_bands(surface, camera, self._bands)
            return
        for number in sorted(self.gaits.values(), reverse=True):
            within = [square for square, band in self._bands.items() if band <= number]
            overlays.shade(surface, camera, within, overlays.Shading(overlays.band(number).colour, 0))

    def _blind(self, answer: Answer, to: Base) -> Intent:
        label = self.choice.wording.label
        if refusal := too_far(self.moves, to):
            return Intent(self.choice, answer, label, refusal)
        return Intent(self.choice, answer, f"{label}: into unseen ground, or as near as it can get", is_blind=True)

    def _is_known(self, place: Base) -> bool:
        return all(map(self._knows, place.squares()))

    def _place_at(self, point: Point) -> Base | None:
        """The cheapest stop that covers the point. Failing one, a place there, for the rules to refuse."""
        square, start = square_of(point), self.moves.start
        width, height = self._lie or (start.width, start.height)
        if start.covers(square) and width == start.width:
            return None
        stops = [stop for stop in self._covering.get(square, ()) if not self._lie or stop.width == width]
        centred = Base(round(point[0] - width / 2), round(point[1] - height / 2), width, height)
        return min(
            stops,
            key=lambda stop: (self._stops[stop], stop.width != width, math.dist(stop.centre, point)),
            default=centred if width * height > 1 else Base(*square),
        )


class Template(Placing):
    def __init__(self, choices: Choices, choice: Choice, aim: Aim) -> None:
        super().__init__(choices, choice)
        self.aim = aim
        self._range = aim.squares

    @property
    def help(self) -> str:
        return f"{self.choice.wording.label}: click a square within the outline."

    @property
    def keyboard_help(self) -> str:
        return f"{self.choice.wording.label}: the arrows pick a square, and Enter does it."

    def intent_at(self, point: Point) -> Intent | None:
        return self._aimed(square_of(point))

    def mark_ground(self, surface: pygame.Surface, camera: Camera, is_faint: bool = False) -> None:
        overlays.shade(surface, camera, self._range, overlays.RANGE)

    def _aimed(self, *squares: Square) -> Intent:
        answer = self.choice.answer.aimed(*squares)
        intent = Intent.of(self.choice, self.choices.forecast(answer))
        return replace(intent, answer=answer, refusal=self.aim.refusal(answer))


class Painting(Template):
    def __init__(self, choices: Choices, choice: Choice, aim: Aim) -> None:
        super().__init__(choices, choice, aim)
        self.painted: list[Square] = []

    @property
    def help(self) -> str:
        count = f"{len(self.painted)} of {self.aim.most} squares"
        return f"{self.choice.wording.label}: {count}. Click or drag to paint; click again to rub out."

    @property
    def keyboard_help(self) -> str:
        return f"{len(self.painted)} of {self.aim.most} squares. Comma paints one, or rubs it out."

    @property
    def so_far(self) -> Intent | None:
        return self._aimed(*self.painted) if self.painted else None

    def intent_at(self, point: Point) -> Intent | None:
        square = square_of(point)
        if square in self.painted or len(self.painted) == self.aim.most:
            return self.so_far
        intent = self._aimed(*self.painted, square)
        return replace(intent, forecast=None) if intent.refusal else intent

    def paint(self, point: Point) -> None:
        square = square_of(point)
        is_wanted = square not in self.painted and len(self.painted) < self.aim.most
        if is_wanted and not self.aim.refusal(self.choice.answer.aimed(*self.painted, square)):
            self.painted.append(square)

    def mark(self, point: Point) -> None:
        if square_of(point) in self.painted:
            self.painted.remove(square_of(point))
        else:
            self.paint(point)

    def take_back(self) -> bool:
        return bool(self.painted and self.painted.pop())

    def mark_ground(self, surface: pygame.Surface, camera: Camera, is_faint: bool = False) -> None:
        super().mark_ground(surface, camera)
        overlays.shade(surface, camera, self.painted, overlays.AREA)


def placing_for(choices: Choices, choice: Choice, knows: Callable[[Square], bool]) -> Placing:
    how = choices.question.placing[choice.answer]
    if isinstance(how, Moves):
        return Route(choices, choice, how, knows)
    return Painting(choices, choice, how) if how.most > 1 else Template(choices, choice, how)
