"""Draws declared actions on the map, and the icon for each kind of action."""

from collections.abc import Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

import pygame
from pygame import Vector2

from game.board.base import Base, Square
from game.engine.display import ActionKind, DeclaredAction
from game.render import overlays
from game.render.camera import Camera
from game.render.scene import Scene, bearing
from game.render.shapes import INK, draw_centred, draw_thick_line, icon, polygon, svg_colour
from game.render.sides import Colour, mixed
from game.render.text import TextStyle, outlined_text_image

ACTION_COLOURS: dict[ActionKind, Colour] = {
    "move": (150, 200, 236),
    "strike": (246, 128, 100),
    "shoot": (244, 200, 96),
    "spell": overlays.ARCANE,
    "busy": (186, 176, 158),
    "guard": (150, 204, 160),
}
_ICONS: dict[ActionKind, str] = {
    "move": '<path d="M-7-6-1 0-7 6M1-6 7 0 1 6" fill="none" stroke-width="3" stroke-linecap="round"/>',
    "strike": '<path d="M0-11 2.4-8V3H5.5V5.6H1.4V10H-1.4V5.6H-5.5V3H-2.4V-8Z" transform="rotate(45)" stroke="none"/>',
    "shoot": '<circle r="5.4" fill="none" stroke-width="2"/><path d="M0-9V-3M0 9V3M-9 0H-3M9 0H3" stroke-width="2"/>',
    "spell": '<path d="M0-9.5 2.6-2.6 9.5 0 2.6 2.6 0 9.5-2.6 2.6-9.5 0-2.6-2.6Z" stroke="none"/>',
    "busy": '<path d="M-5.5-7.5H5.5L-5.5 7.5H5.5Z" stroke-width="1.4"/>',
    "guard": '<path d="M0-8.5 7-6V0Q7 6 0 9-7 6-7 0V-6Z" stroke="none"/>',
}
_RANGED = ("shoot", "spell")
_ASIDE = 0.24  # squares: two figures that go for each other keep to their own right
_AREA = overlays.Shading(overlays.ARCANE, 0.12, "dots")


def action_icon(kind: ActionKind, size: int, colour: Colour = INK) -> pygame.Surface:
    """Return the icon for a kind of action."""
    return icon(f'<g fill="{svg_colour(colour)}" stroke="{svg_colour(colour)}">{_ICONS[kind]}</g>', size)


def action_badge(kind: ActionKind, size: int) -> pygame.Surface:
    """Return the icon for a kind of action on a coloured disc."""
    disc = f'<circle r="9" fill="{svg_colour(ACTION_COLOURS[kind])}" stroke="{svg_colour(INK)}" stroke-width="1.8"/>'
    return icon(
        f'{disc}<g fill="{svg_colour(INK)}" stroke="{svg_colour(INK)}" transform="scale(.72)">{_ICONS[kind]}</g>', size
    )


class _ActionLines(NamedTuple):
    """The lines that show a declared action, in squares."""

    route: list[Vector2]
    blow: list[Vector2]
    area: list[Square]
    colour: Colour


def draw_action_lines(surface: pygame.Surface, camera: Camera, scene: Scene) -> None:
    """Draw each declared action's thin arrows, area and destination ghost, and coming blasts, under the figures."""
    for thing in scene.position.dropped_items:
        if thing.blast:
            overlays.shade(surface, camera, list(filter(scene.knows, thing.blast)), overlays.BARRED)
    for action in _visible_actions(scene):
        route, blow, area, colour = _lines_of(scene, action)
        overlays.shade(surface, camera, area, _AREA)
        if end := _certain_destination(scene, action):
            scene.draw_ghost(
                surface, camera, action.figure, end, bearing(scene.places[action.figure].center, end.centre)
            )
        for points, is_dashed in (route, False), (blow, action.kind in _RANGED):
            _draw_arrow(
                surface,
                camera,
                points,
                [(mixed(colour, INK, 0.6), 0.6), (colour, 0)],
                1.3 + camera.scale / 70,
                is_dashed,
            )


def draw_action_icons(surface: pygame.Surface, camera: Camera, scene: Scene, lit: str | None) -> None:
    """Draw an icon for each declared attack, bold arrows for those by or against the `lit` figure, and warnings."""
    labels = []
    for action in sorted(_visible_actions(scene), key=lambda one: lit in (one.figure, one.target)):
        route, blow, area, colour = _lines_of(scene, action)
        is_lit = lit is not None and lit in (action.figure, action.target)
        if is_lit:
            overlays.shade(surface, camera, area, overlays.AREA)
            if action.figure == lit and action.target in scene.places:
                overlays.draw_ring(surface, camera, scene.outline(camera, action.target), ACTION_COLOURS[action.kind])
            for points, is_dashed in (route, False), (blow, action.kind in _RANGED):
                _draw_arrow(surface, camera, points, [(INK, 1.3), (colour, 0)], 2 + camera.scale / 28, is_dashed)
        if blow and action.kind != "move":
            draw_centred(
                surface, action_badge(action.kind, 8 + camera.scale // (5 if is_lit else 7)), camera.to_screen(*blow[0])
            )
        labels += [action.label] * (action.figure == lit)
    if lit and (label := ", ".join(filter(None, dict.fromkeys(labels)))):
        _draw_caption(surface, camera, scene.rect(camera, lit), label)
    for thing in scene.position.dropped_items:
        if thing.warning and (rect := camera.rect(Base(*thing.at))).colliderect(camera.viewport):
            overlays.draw_ring(surface, camera, rect, overlays.DANGER)
            _draw_caption(surface, camera, rect, thing.warning)


def _draw_caption(surface: pygame.Surface, camera: Camera, rect: pygame.Rect, text: str) -> None:
    """Draw a line of text under a rectangle, kept inside the viewport."""
    words = outlined_text_image(text, TextStyle(camera.type_size(1 / 4, 12, 30), bold=True), overlays.IVORY)
    under = rect.inflate(0, camera.scale // 4).midbottom
    surface.blit(words, words.get_rect(midtop=under).clamp(camera.viewport))


def _visible_actions(scene: Scene) -> list[DeclaredAction]:
    """Return the declared actions of the figures that are on the map."""
    return [action for action in scene.position.declared if action.figure in scene.places]


def _certain_destination(scene: Scene, action: DeclaredAction) -> Base | None:
    """Return where a declared move ends, or None unless it comes before any attack and ends on explored ground."""
    end = action.route[-1] if action.is_settled and action.route else None
    return end if end and any(map(scene.knows, end.squares())) else None


def _lines_of(scene: Scene, action: DeclaredAction) -> _ActionLines:
    """Return the route, the line of attack and the area of a declared action, leaving out unexplored ground."""
    place, area = scene.places[action.figure], list(filter(scene.knows, action.area))
    colour = mixed(scene.styles[scene.miniatures[action.figure].side].colour, overlays.IVORY, 0.55)
    route, rim = [Vector2(place.center)], min(place.size) / 2
    for step in takewhile(lambda step: any(map(scene.knows, step.squares())), action.route):
        route += [Vector2(step.centre)] * (Vector2(step.centre) != route[-1])
    start = route[-1]
    if len(route) > 1:
        route[0], rim = route[0].move_towards(route[1], rim), 0.3
    if action.target in scene.places:
        ends = (_certain_destination(scene, one) for one in scene.position.declared if one.figure == action.target)
        target = next((pygame.FRect(end) for end in ends if end), scene.places[action.target])
    else:
        squares = [pygame.FRect(Base(*square)) for square in area]
        target = pygame.FRect(squares[0].unionall(squares).center if squares else start, (0, 0))
    if (line := target.center - start).length() < 0.4:
        return _ActionLines(route, [], area, colour)
    along = line.normalize()
    aside, short = along.rotate(90) * _ASIDE, min(target.size) * (0.5 if line.length() > 1.5 else 0.1)
    return _ActionLines(route, [start + aside + along * 0.7 * rim, target.center + aside - along * short], area, colour)


def _draw_arrow(
    surface: pygame.Surface,
    camera: Camera,
    points: list[Vector2],
    strokes: Sequence[tuple[Colour, float]],
    width: float,
    is_dashed: bool,
) -> None:
    """Draw an arrow through map positions, once for each of `strokes`, which is a colour and an extra width."""
    *pixels, tip = [Vector2(camera.to_screen(*point)) for point in points] or [Vector2()]
    if not pixels or tip == pixels[-1]:
        return
    along, head = (tip - pixels[-1]).normalize(), 5 + 2 * width
    neck = tip - along * head
    lines = list(pairwise([*pixels, neck]))
    if is_dashed:
        count = max(1, round(3 * pixels[0].distance_to(neck) / max(camera.scale, 36)))
        lines = [(pixels[0].lerp(neck, n / count), pixels[0].lerp(neck, (n + 0.55) / count)) for n in range(count)]
    clip = surface.get_clip().inflate(20, 20)
    lines = [line for line in lines if clip.clipline(*line)]
    for ink, extra in strokes:
        for start, end in lines:
            draw_thick_line(surface, [(start.x, start.y), (end.x, end.y)], ink, width + 2 * extra)
        barb, back = along.rotate(90) * (0.55 * head + 1.7 * extra), neck - along * extra
        polygon(surface, [tip + along * 2 * extra, back + barb, back - barb], ink)
