"""Draws what only the GM's map shows: notes, secret doors, hidden figures and waiting reinforcements."""

from collections import defaultdict
from collections.abc import Sequence

import pygame

from game.board.base import Base
from game.render import overlays
from game.render.camera import Camera
from game.render.scene import Scene
from game.render.shapes import INK, icon, svg_colour
from game.render.sides import Colour
from game.render.text import outlined_text_image
from game.ui import theme
from game.ui.canvas import Canvas, Column, Spot
from game.view.gm import GmMarks, Reinforcement

_SECRET: Colour = (206, 166, 255)
_PAGE = (
    f'<path d="M-7-9H3L7-5V9H-7Z" fill="{svg_colour(theme.TEXT)}" stroke="{svg_colour(INK)}" stroke-width="1.5"/>'
    f'<path d="M-4-3H4M-4 1H4M-4 5H1" stroke="{svg_colour(INK)}" stroke-width="1.3"/>'
)
_LETTER_S = (
    f'<circle r="9" fill="{svg_colour(_SECRET)}" stroke="{svg_colour(INK)}" stroke-width="1.5"/>'
    f'<path d="M3.2-3.6C1.5-6-3.5-5.6-3.2-2.4S3.4-.6 3.3 2.5-2 6-3.5 3.5" fill="none" '
    f'stroke="{svg_colour(INK)}" stroke-width="2" stroke-linecap="round"/>'
)


def draw_gm_marks(canvas: Canvas, camera: Camera, scene: Scene) -> None:
    """Mark the GM's secrets on the map, each with a tooltip. A player's position has none, so nothing is drawn."""
    if marks := scene.position.gm_marks:
        with canvas.clipped(camera.viewport):
            _mark_reinforcements(canvas, camera, scene, marks.reinforcements)
            for name in filter(scene.places.__contains__, marks.hidden_figures):
                _draw_labelled_ring(canvas, camera, scene.rect(camera, name), _SECRET, "hidden")
            _mark_doors_and_notes(canvas, camera, scene, marks)


def _mark_reinforcements(canvas: Canvas, camera: Camera, scene: Scene, waiting: Sequence[Reinforcement]) -> None:
    """Ring each place where figures will arrive, and label it with the first round in which any does."""
    by_place: dict[Base, list[Reinforcement]] = defaultdict(list)
    for one in sorted(waiting, key=lambda one: one.round):
        by_place[one.base].append(one)
    for place, group in by_place.items():
        rect, first = camera.rect(place), group[0]
        colour = theme.legible(scene.styles[first.side].colour)
        _draw_labelled_ring(canvas, camera, rect, colour, f"round {first.round}")
        lines = [f"{one.name} ({one.side}) arrives in round {one.round}." for one in group]
        _add_tooltip(canvas, rect, "Reinforcements", lines)


def _mark_doors_and_notes(canvas: Canvas, camera: Camera, scene: Scene, marks: GmMarks) -> None:
    size = min(max(camera.scale // 2, canvas.px(14)), canvas.px(30))
    for door, sides in marks.secret_doors.items():
        if rect := scene.rect_of(camera, door):
            canvas.stamp(icon(_LETTER_S, size), rect.center)
            badge = pygame.Rect(0, 0, size, size).move_to(center=rect.center)
            _add_tooltip(canvas, rect.union(badge), "Secret door", [f"It looks like a wall to {', '.join(sides)}."])
    by_square = defaultdict(list)
    for note in marks.notes:
        by_square[note.at].append(note.text)
    for square, texts in by_square.items():
        rect = camera.rect(Base(*square))
        page = pygame.Rect(0, 0, size, size).move_to(topright=rect.topright)  # a figure may stand on the square
        canvas.stamp(icon(_PAGE, size), page.center)
        _add_tooltip(canvas, page if scene.figures_at(Base(*square).centre) else rect.union(page), "GM's note", texts)


def _draw_labelled_ring(canvas: Canvas, camera: Camera, rect: pygame.Rect, colour: Colour, label: str) -> None:
    """Draw a dashed ring, with a label beneath it unless the map is zoomed too far out."""
    if canvas.shows(rect):
        overlays.draw_ring(canvas.surface, camera, rect, colour, dashed=True)
        image = outlined_text_image(label, canvas.type(theme.LABEL), overlays.IVORY)
        if image.width <= 3 * rect.width:
            canvas.stamp(image, (rect.centerx, rect.bottom + canvas.px(4)))


def _add_tooltip(canvas: Canvas, rect: pygame.Rect, title: str, paragraphs: Sequence[str]) -> None:
    def draw_tooltip(column: Column) -> None:
        column.paragraph(title, theme.LABEL, theme.GOLD)
        for paragraph in paragraphs:
            column.paragraph(paragraph)

    canvas.add(Spot(rect, tip=draw_tooltip))
