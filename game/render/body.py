"""The body diagram: hit points and armour by location. A part finds its shape by its name."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import pygame

from game.engine.display import BodyPart
from game.render.lettering import Type, lettered, shortened
from game.render.shapes import INK, Point, icon, paint, picture, stamp
from game.render.sides import Colour, contrasting

WIDTH, _HEIGHT = 180, 196  # the units that shapes are drawn in, with x = 0 down the spine
_TILE = 26  # the height of a row for a part that has no shape
_WOUNDS: dict[str, Colour] = {
    "none": (206, 196, 168),
    "minor": (226, 154, 70),
    "serious": (184, 52, 40),
    "major": (62, 22, 22),
}
_LIT: Colour = (255, 214, 110)
_SHIELD = f'<path d="M0-9.3 8.4-7V1Q8 7 0 9.4Q-8 7-8.4 1V-7Z" fill="#44586c" stroke="{paint(INK)}" stroke-width="1.2"/>'


class Shape(NamedTuple):
    path: str
    box: tuple[int, int, int, int]  # what the pointer can pick
    hit_points: Point
    armour: Point
    is_mirrored: bool = False

    def mirrored(self) -> "Shape":
        left, top, width, height = self.box
        points = ((-x, y) for x, y in (self.hit_points, self.armour))
        return Shape(self.path, (-left - width, top, width, height), next(points), next(points), is_mirrored=True)


def _tile(top: int) -> Shape:
    middle = top + _TILE / 2
    path = f"M-82 {top + 2}H82q5 0 5 5v{_TILE - 14}q0 5-5 5H-82q-5 0-5-5v{14 - _TILE}q0-5 5-5Z"
    return Shape(path, (-87, top, 174, _TILE), (44, middle), (75, middle))


def _head(path: str) -> Shape:
    return Shape(path, (-24, 22, 48, 37), (0, 41), (25, 26))


# Paired parts are drawn on the viewer's right.
_UPRIGHT = {
    "head": Shape("M0 2C23 2 21 26 14 34Q0 45-14 34C-21 26-23 2 0 2Z", (-19, 2, 38, 38), (0, 20), (26, 14)),
    "chest": Shape("M-12 41Q0 46 12 41L30 47 31 66 26 86H-26L-31 66-30 47Z", (-30, 42, 60, 44), (0, 56), (0, 74)),
    "abdomen": Shape("M-26 89H26L30 116 5 126H-5L-30 116Z", (-28, 88, 56, 33), (-8, 104), (16, 105)),
    "arm": Shape("M33 47Q52 45 59 63L72 106Q78 124 66 127Q55 129 51 114L34 74Z", (32, 47, 44, 80), (48, 72), (56, 93)),
    "leg": Shape(
        "M3 129 31 119 34 152 31 180 41 188Q44 194 36 194H11Q7 194 8 186L5 156Z", (2, 122, 36, 72), (19, 143), (19, 164)
    ),
    "wing": Shape("M34 43Q42 8 88 3Q80 18 88 34Q76 38 78 54L62 56Q54 42 34 43Z", (40, 3, 48, 42), (62, 28), (79, 46)),
    "tail": Shape("M37 132Q74 134 86 192Q66 170 38 166Z", (39, 132, 46, 50), (54, 151), (72, 172)),
}
_FOUR_FOOTED = {
    "head": _head("M0 12Q12 12 15 26Q28 20 25 34L21 40Q22 58 0 58Q-22 58-21 40L-25 34Q-28 20-15 26Q-12 12 0 12Z"),
    "forequarters": Shape(
        "M-15 58Q0 64 15 58Q30 64 29 84L26 105H-26L-29 84Q-30 64-15 58Z", (-28, 60, 56, 46), (0, 75), (0, 93)
    ),
    "hindquarters": Shape("M-26 108H26Q33 146 14 153H-14Q-33 146-26 108Z", (-28, 107, 56, 46), (0, 121), (0, 139)),
    "front leg": Shape("M27 63 42 52 45 24Q57 12 70 24L71 56Q69 65 60 70L32 82Z", (36, 16, 38, 56), (57, 36), (56, 56)),
    "hind leg": Shape(
        "M31 118 60 131Q71 137 71 147L70 180Q57 191 45 180L42 154 28 146Z", (31, 128, 42, 58), (55, 147), (57, 168)
    ),
    "wing": Shape(
        "M32 85 64 72 89 62Q81 80 89 98Q77 104 80 126Q67 116 58 126Q48 114 30 114Z",
        (31, 74, 57, 50),
        (52, 98),
        (75, 93),
    ),
    "tail": Shape("M-15 156H15Q16 184 38 194Q-14 200-15 156Z", (-17, 155, 44, 40), (0, 167), (9, 185)),
    "trunk": Shape("M-9 23Q-14 1 8 1H34Q42 9 34 18H14Q9 18 9 23Z", (-12, 0, 50, 22), (14, 9), (-21, 10)),
}
_HEADS = {
    "horse": _head("M0 2Q10 2 11 14L17 38 26 52 16 52Q13 59 0 59Q-13 59-16 52L-26 52-17 38-11 14Q-10 2 0 2Z"),
    "wolf": _head("M0 4Q7 4 9 18L19 32 29 54 17 51Q12 59 0 59Q-12 59-17 51L-29 54-19 32-9 18Q-7 4 0 4Z"),
    "tailed": _head("M0 2Q11 2 11 14L20 44Q22 58 0 58Q-22 58-20 44L-11 14Q-11 2 0 2Z"),
    "winged": _head("M0 4Q9 4 11 18L20 36 30 57 17 50Q13 59 0 59Q-13 59-17 50L-30 57-20 36-11 18Q-9 4 0 4Z"),
    "elephant": _head("M-12 26H12L20 30Q42 18 39 42Q34 58 19 52Q0 64-19 52Q-34 58-39 42Q-42 18-20 30Z"),
}
_CREATURES = "".join(
    f"M{x} {y}c9-13 25-6 27 0c-2 6-18 13-27 0l-9 3v-2Z"
    for x, y in (
        (-46, 32),
        (-6, 22),
        (32, 38),
        (-72, 66),
        (54, 74),
        (-74, 112),
        (56, 116),
        (-48, 152),
        (30, 154),
        (-8, 170),
    )
)
_SWARM = Shape(f"M0 52C58 52 58 138 0 138S-58 52 0 52Z{_CREATURES}", (-80, 14, 160, 166), (0, 88), (0, 110))
_ALIASES = {"fore leg": "front leg", "foreleg": "front leg", "rear leg": "hind leg", "body": "chest", "torso": "chest"}


class Diagram:
    """One body, laid out `width` pixels wide. Upright bodies face the viewer; the others are seen from above."""

    def __init__(self, body: str, parts: Sequence[BodyPart], width: int) -> None:
        self.parts, self._scale = parts, width / WIDTH
        self._shapes = _shapes_for(body, [part.name for part in parts])
        self._shapeless = [part.name for part in parts if part.name not in self._shapes]
        top = _HEIGHT if self._shapes else 0
        self._shapes |= {name: _tile(top + row * _TILE) for row, name in enumerate(self._shapeless)}
        self.size = width, round((top + len(self._shapeless) * _TILE) * self._scale)

    def rect_of(self, part: BodyPart, corner: tuple[int, int]) -> pygame.Rect:
        left, top, width, height = self._shapes[part.name].box
        return pygame.Rect(self._pixel((left, top), corner), (width * self._scale, height * self._scale))

    def draw(
        self, surface: pygame.Surface, corner: tuple[int, int], lit: Collection[str] = (), bright: str = ""
    ) -> None:
        """The `lit` parts are ringed, and the `bright` one filled."""
        fills = {part.name: _LIT if part.name == bright else _WOUNDS[part.wound] for part in self.parts}
        markup = "".join(_markup(self._shapes[name], fill, name in lit) for name, fill in fills.items())
        placed = f'<g transform="scale({self._scale}) translate({WIDTH / 2} 0)">{markup}</g>'
        surface.blit(picture(placed, self.size), corner)
        for part in self.parts:
            self._label(surface, corner, part, contrasting(fills[part.name]))

    def _label(self, surface: pygame.Surface, corner: tuple[int, int], part: BodyPart, ink: Colour) -> None:
        shape = self._shapes[part.name]
        text = str(part.full) if part.hit_points == part.full else f"{part.hit_points}/{part.full}"
        type = Type(round(self._scale * (14 if len(text) < 3 else 12 if len(text) < 4 else 10)), bold=True)
        stamp(surface, lettered(text, type, ink), self._pixel(shape.hit_points, corner))
        if part.armour:
            draw_armour(surface, self._pixel(shape.armour, corner), str(part.armour), self._scale)
        if part.name in self._shapeless:
            type = Type(round(12 * self._scale))
            name = lettered(shortened(part.name, type, round(104 * self._scale)), type, ink)
            surface.blit(name, name.get_rect(midleft=self._pixel((-80, shape.armour[1]), corner)))

    def _pixel(self, point: Point, corner: tuple[int, int]) -> Point:
        return corner[0] + (point[0] + WIDTH / 2) * self._scale, corner[1] + point[1] * self._scale


def draw_armour(surface: pygame.Surface, centre: Point, points: str, scale: float) -> None:
    stamp(surface, icon(_SHIELD, round(18 * scale)), centre)
    stamp(
        surface, lettered(points, Type(round(10.5 * scale), bold=True), (244, 246, 250)), (centre[0], centre[1] - scale)
    )


def _shapes_for(body: str, names: Sequence[str]) -> dict[str, Shape]:
    if len(names) == 1:
        return {names[0]: _SWARM} if body == "swarm" else {}
    kinds = {name: _kind(name) for name in names}
    is_upright = sum(kind in _UPRIGHT for kind in kinds.values()) >= sum(k in _FOUR_FOOTED for k in kinds.values())
    outline = _UPRIGHT if is_upright else _FOUR_FOOTED | {"head": _HEADS.get(body, _FOUR_FOOTED["head"])}
    shapes: dict[str, Shape] = {}
    for name, kind in kinds.items():
        if kind in outline:
            is_on_viewers_left = ("right" if is_upright else "left") in name.lower().split()
            shape = outline[kind].mirrored() if is_on_viewers_left else outline[kind]
            if shape not in shapes.values():
                shapes[name] = shape
    return shapes


def _kind(name: str) -> str:
    kind = " ".join(word for word in name.lower().split() if word not in ("left", "right"))
    return _ALIASES.get(kind, kind)


def _markup(shape: Shape, fill: Colour, is_lit: bool) -> str:
    path = f'<path d="{shape.path}" transform="scale({-1 if shape.is_mirrored else 1} 1)"'
    edge = _LIT if is_lit else _WOUNDS["serious"] if fill == _WOUNDS["major"] else INK
    return f'{path} fill="{paint(fill)}" stroke="{paint(edge)}" stroke-width="{2.4 if is_lit else 1.4}"/>'
