"""Draws the draft as the GM sees it: the mat, zones, every figure, and the secrets marked."""

from dataclasses import replace
from typing import Literal

import pygame

from game.board.base import Base
from game.board.board import Board
from game.board.map import OPEN_COST, SOLID, Wall
from game.engine.display import Zone
from game.render import overlays, shapes
from game.render.miniature_sprite import sprite_of
from game.render.scene import bearing, with_riders_facing_as_mounts
from game.render.text import TextStyle, outlined_text_image
from game.schema.reading import plain
from game.ui.canvas import Canvas, Spot
from game.ui.editor.context import EditorContext
from game.ui.editor.map_preview import draw_wall_line, draw_walls, shade_mask, visible_area
from game.ui.widgets import text_tip

_ZONES: dict[Literal["deploy", "hold", "exit"], str] = {"deploy": "deploys", "hold": "holds", "exit": "exit"}
_NOTE = (
    f'<path d="M-7-8H7V3L2 8H-7Z" fill="{shapes.svg_colour(overlays.IVORY)}" stroke="{shapes.svg_colour(shapes.INK)}" '
    f'stroke-width="1.5"/><path d="M-4-4H4M-4-1H4M-4 2H0" stroke="{shapes.svg_colour(shapes.INK)}" stroke-width="1.2"/>'
)
_SMALLEST_LETTERED = 14  # pixels a square
_SOLID = overlays.Shading(shapes.INK, 0.25, "hatch", is_edged=False)
_SLOW = overlays.Shading(overlays.GOLD, 0.12, "dots", is_edged=False)


def draw_draft(canvas: Canvas, context: EditorContext) -> None:
    """Draw the map with its zones, figures, notes and warnings."""
    surface, camera = canvas.surface, context.camera
    camera.density = canvas.density
    context.preview.draw(surface, camera)
    if "picture" in context.contents["map"]:
        _draw_walls_over_picture(surface, context)
    styles = {plain(side): style for side, style in context.styles.items()}
    for side in context.contents.get("sides", ()):
        for kind, label in _ZONES.items():
            if kind in side:
                zone = Zone(kind, Base(*side[kind]), side["name"], f"{side['name']} {label}")
                overlays.draw_zone(surface, camera, zone, styles[plain(side["name"])].colour)
    view = visible_area(camera).grown(2)
    for figure in context.placed:
        if not figure.base.distance(view):
            entry, rect = context.contents["figures"][figure.entry], camera.rect(figure.base)
            middle = context.map.width / 2, context.map.height / 2
            heading = round(bearing(figure.base.centre, middle) / 45) * 45 % 360
            for mini in with_riders_facing_as_mounts(figure.miniatures):
                place = rect.scale_by(0.5) if mini.look.small else rect
                placed = replace(mini, base=figure.base)
                budget = context.preview.mat.budget
                sprite, is_sharp = sprite_of(placed, styles[plain(entry["side"])], place.size, heading, budget)
                budget.has_put_off |= not is_sharp
                surface.blit(sprite.image, (place.x + sprite.x, place.y + sprite.y))
            if entry.get("hidden") or entry.get("arrives", 1) > 1:
                _draw_map_label(
                    surface, context, "hidden" if entry.get("hidden") else f"round {entry['arrives']}", rect.midbottom
                )
    _draw_gm_marks(canvas, context)


def _draw_walls_over_picture(surface: pygame.Surface, context: EditorContext) -> None:
    """Draw the walls and shade the solid and slow squares, which the rules go by but a background picture hides."""
    camera, battlefield = context.camera, context.map
    costs = Board(battlefield).costs
    for mask, shading in (costs == SOLID, _SOLID), (costs > OPEN_COST, _SLOW):
        shade_mask(surface, camera, mask, shading)
    draw_walls(surface, camera, battlefield)


def _draw_gm_marks(canvas: Canvas, context: EditorContext) -> None:
    """Mark secret and locked doors, notes, the selected figure and the places of warnings."""
    surface, camera = canvas.surface, context.camera
    for (x1, y1, x2, y2), state, _ in context.map.doors:
        if state == "secret":
            draw_wall_line(surface, camera, Wall(x1, y1, x2, y2), overlays.ARCANE)
        if state in ("secret", "locked"):
            _draw_map_label(surface, context, state, camera.to_screen((x1 + x2) / 2, (y1 + y2) / 2))
    for note in context.map.notes:
        rect = camera.rect(Base(*note.at))
        shapes.draw_centred(surface, shapes.icon(_NOTE, min(max(camera.scale * 2 // 3, 12), 40)), rect.center)
        canvas.add(Spot(rect, tip=text_tip(note.text)))
    if figure := context.selected_figure:
        overlays.draw_ring(surface, camera, camera.rect(figure.base), overlays.GOLD)
    for warning in context.last_check.concerns if context.last_check else ():
        if warning.at:
            overlays.draw_warning(surface, camera, camera.rect(warning.at).topright)


def _draw_map_label(surface: pygame.Surface, context: EditorContext, text: str, pixel: tuple[int, int]) -> None:
    """Draw a small outlined word on the map, unless the map is zoomed out too far."""
    if context.camera.scale >= _SMALLEST_LETTERED * context.camera.density:
        shapes.draw_centred(
            surface,
            outlined_text_image(text, TextStyle(context.camera.type_size(1 / 4, 11, 24), bold=True), overlays.IVORY),
            pixel,
        )
