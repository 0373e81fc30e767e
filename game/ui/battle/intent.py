"""What a click would do: its note beside the pointer, and its marks on the map."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import pygame

from game.board.base import Base
from game.engine.display import Forecast, Rule
from game.engine.questions import Answer, Plan, Refusal
from game.render import overlays
from game.render.camera import Camera
from game.render.scene import Scene, bearing
from game.ui import theme
from game.ui.battle.choices import Choice, capital, percent
from game.ui.canvas import Column, cut_right
from game.ui.widgets import meter


@dataclass(frozen=True)
class Intent:
    choice: Choice
    answer: Answer  # the choice's, as far as it has been placed
    title: str
    refusal: Refusal | None = None
    forecast: Forecast | None = None
    start: Base | None = None  # of the plan
    plan: Plan | None = None
    hint: str = ""
    handling: str = ""  # what else the mouse and keys can do here

    @classmethod
    def of(cls, choice: Choice, forecast: Forecast | None) -> "Intent":
        return cls(choice, choice.answer, choice.wording.label, choice.refusal, forecast, hint=choice.wording.hint)

    def handled(self, handling: str) -> "Intent":
        return replace(self, handling=handling)

    @property
    def is_brief(self) -> bool:
        return not (self.refusal or self.hint or (self.forecast and (self.forecast.chances or self.forecast.facts)))

    @property
    def is_dangerous(self) -> bool:
        return bool(self.plan and self.plan.dangers)

    @property
    def hides_bands(self) -> bool:
        """Its own marks would be lost among them."""
        forecast = self.forecast
        return bool(forecast and (forecast.lane or forecast.flight) and not self.plan and not self.answer.squares)

    def write(self, column: Column, book: Mapping[str, Rule]) -> None:
        column.paragraph(self.title, theme.STRONG, theme.QUIET if self.refusal else theme.TEXT)
        if self.refusal:
            column.paragraph(self.refusal.reason, colour=theme.GRAVE)
            if self.refusal.rule in book:
                column.paragraph(f"Rule: {book[self.refusal.rule].title}", theme.SMALL, theme.QUIET)
        else:
            column.paragraph(self.hint, theme.SMALL, theme.QUIET)
        if self.forecast:
            _write_forecast(column, self.forecast)
        if self.plan and self.plan.dangers:
            foes = dict.fromkeys(foe for _, foe in self.plan.dangers)
            column.paragraph(f"{', '.join(foes)} may strike on the way.", theme.SMALL, theme.GRAVE)
        if self.handling:
            column.skip(4)
            column.paragraph(self.handling, theme.SMALL, theme.FAINT)

    def mark_ground(self, surface: pygame.Surface, camera: Camera) -> None:
        if self.forecast:
            lane = {square for base in self.forecast.lane for square in base.squares()}
            overlays.shade(surface, camera, lane, overlays.BARRED if self.refusal else overlays.LANE)
            overlays.shade(surface, camera, self.forecast.area, overlays.BARRED if self.refusal else overlays.AREA)

    def mark_figures(self, surface: pygame.Surface, camera: Camera, scene: Scene, actor: str) -> None:
        colour = overlays.DANGER if self.refusal else overlays.IVORY
        forecast, refusal = self.forecast or Forecast(), self.refusal
        route = [self.start, *self.plan.steps] if self.plan and self.start else list(forecast.lane)
        if forecast.lane and not self.plan and actor in scene.miniatures:
            route = list(dict.fromkeys((scene.miniatures[actor].base, *route)))
        if len(route) > 1:
            if not refusal:
                scene.draw_ghost(surface, camera, actor, route[-1], bearing(route[-2].centre, route[-1].centre))
            overlays.draw_route(surface, camera, route, colour)
        if forecast.flight:
            overlays.draw_flight(surface, camera, *forecast.flight, colour)
        subject = self.choice.subject
        if subject is not None and subject != actor and (rect := scene.rect_of(camera, subject)):
            overlays.draw_ring(surface, camera, rect, colour)
        dangers = self.plan.dangers if self.plan else ()
        for name in scene.places.keys() & {*forecast.at_risk, *(foe for _, foe in dangers)}:
            overlays.draw_ring(surface, camera, scene.outline(camera, name), overlays.DANGER, dashed=True)
        for name in scene.places.keys() & forecast.at_risk:
            overlays.draw_warning(surface, camera, scene.outline(camera, name).midtop)
        for place, _ in dangers:
            overlays.draw_warning(surface, camera, camera.rect(place).center)
        if refusal and refusal.figure in scene.places:
            overlays.draw_cross(surface, camera, scene.outline(camera, refusal.figure).center)
        elif refusal and refusal.square:
            overlays.draw_cross(surface, camera, camera.rect(Base(*refusal.square)).center)

    def covers(self, camera: Camera, scene: Scene) -> list[pygame.Rect]:
        """The parts of the map that the note should not hide."""
        forecast = self.forecast or Forecast()
        bases = [*forecast.lane, *(Base(*square) for square in forecast.area), *(self.plan.steps if self.plan else ())]
        if forecast.flight:
            start, end = (pygame.Vector2(square) for square in forecast.flight)
            bases += [Base(*map(round, start.lerp(end, step / 8))) for step in range(9)]
        figures = scene.places.keys() & {self.answer.target, *forecast.at_risk}
        return [*map(camera.rect, bases), *(scene.rect(camera, name) for name in figures if name)]


def _write_forecast(column: Column, forecast: Forecast) -> None:
    canvas = column.canvas
    for number, (label, chance) in enumerate(forecast.chances):
        column.skip(3)
        if number == 0:
            row = column.line(theme.HEADING)
            canvas.text(percent(chance), cut_right(row, canvas.px(56)), theme.HEADING, theme.GOLD, "midright")
            canvas.text(capital(label), row)
        else:
            column.pair(capital(label), percent(chance), theme.SMALL)
        meter(canvas, column.take(canvas.px(2 if number else 4)), chance, theme.QUIET if number else theme.GOLD)
    if forecast.facts:
        column.skip()
    for fact in forecast.facts:
        column.pair(capital(fact.label), fact.value, theme.SMALL, theme.TONES[fact.tone])
    if forecast.at_risk:
        column.skip(3)
        column.paragraph(f"At risk: {', '.join(forecast.at_risk)}", theme.SMALL, theme.GRAVE)
