"""Sketches walls, thick and thin. A thin one runs east or south from its square's top left corner."""

import math
from itertools import pairwise

from game.render.painted_map.sketch import INK, Colour, Sketch, box, polar, shade

ASHLAR: Colour = (128, 124, 116)
JOINT: Colour = (34, 31, 31)
IRON: Colour = (84, 90, 100)
COURSE = 0.31  # how deep the facing stones of a thick wall are
THIN = 0.1  # half the thickness of a thin wall
THIN_HEIGHT = 0.2


def _stone_spans(sketch: Sketch, start: float, end: float, length: float) -> list[tuple[float, float]]:
    """Divide a stretch of wall into stones of about this length, and return the start and end of each."""
    count = max(1, round((end - start) / length))
    step = (end - start) / count
    inner = [start + step * (n + sketch.uniform(-0.2, 0.2)) for n in range(1, count)]
    return list(pairwise([start, *inner, end]))


def _draw_stone(sketch: Sketch, left: float, top: float, right: float, bottom: float, tone: float = 1.0) -> None:
    colour = shade(ASHLAR, tone * sketch.uniform(0.86, 1.12))
    sketch.block(left + 0.009, top + 0.009, right - 0.009, bottom - 0.009, colour, 0.026)


def _draw_rubble_core(sketch: Sketch) -> None:
    """Draw rough stones between the faces of a wall one square thick, which would otherwise look like a trench."""
    sketch.fill(box(0, 0, 1, 1), shade(JOINT, 1.6))
    arms = [spot for far in (0.09, 0.25, 0.75, 0.91) for near in (0.41, 0.59) for spot in ((far, near), (near, far))]
    for spot in arms + box(0.41, 0.41, 0.59, 0.59):
        sketch.slab(sketch.lump(spot, 0.098, 6), shade(ASHLAR, sketch.uniform(0.6, 0.8)), 0.018)


def pillar(variant: int) -> Sketch:
    """Sketch a round pillar, for a solid square that stands alone."""
    sketch = Sketch("pillar", variant)
    centre = (0.5, 0.5)
    sketch.fill(box(0, 0, 1, 1), JOINT)
    sketch.block(0.03, 0.03, 0.97, 0.97, shade(ASHLAR, 0.78), 0.04)
    sketch.disc(sketch.sunward(centre, -0.045), 0.42, INK, 0.5)
    sketch.disc(centre, 0.41, JOINT)
    for n in range(16):
        spot = polar(centre, 0.32, n * math.tau / 16)
        sunny = (0.5 - spot[0]) * 0.6 + (0.5 - spot[1]) * 0.8
        sketch.disc(spot, 0.066, shade(ASHLAR, 0.95 + sunny))
    sketch.slab(sketch.lump(centre, 0.3, 24, 0.015), shade(ASHLAR, 1.1), 0.035, 0.024)
    return sketch


def kerb(sides: int) -> Sketch:
    """Sketch the edge of paving against water, on each side whose bit is set."""
    sketch = Sketch("kerb", sides)
    for start, end in ((0.0, 0.5), (0.5, 1.0)):
        places = (
            (start, -0.05, end, 0.11),
            (0.89, start, 1.05, end),
            (start, 0.89, end, 1.05),
            (-0.05, start, 0.11, end),
        )
        for side, place in enumerate(places):
            if sides >> side & 1:
                sketch.fill(box(*place), JOINT, 0.8)
                _draw_stone(sketch, *place, tone=1.34)
    return sketch


def facing(exposed: int, narrow: int, variant: int) -> Sketch:
    """Sketch the stones that line the open sides of a solid square, round a rubble core if the wall is `narrow`.

    Bits 0 to 3 of `exposed` mark its open sides, and bits 4 to 7 the corners that are open only diagonally.
    """
    sketch = Sketch("facing", exposed, variant)
    north, east, south, west, *corners = (exposed >> bit & 1 for bit in range(8))
    rim, far = 0.022, 1 - COURSE
    backs, stones = [], []
    for is_open, top, bottom in ((north, 0, COURSE), (south, far, 1)):
        if is_open:
            backs.append(box(0, top, 1, bottom))
            cuts = _stone_spans(sketch, rim * west, 1 - rim * east, 0.5 if (variant + (top > 0)) % 2 else 0.34)
            stones += [(start, max(top, rim), end, min(bottom, 1 - rim)) for start, end in cuts]
    for is_open, left, right in ((west, 0, COURSE), (east, far, 1)):
        if is_open:
            backs.append(box(left, 0, right, 1))
            cuts = _stone_spans(sketch, COURSE * north, 1 - COURSE * south, 0.5 if (variant + (left > 0)) % 2 else 0.34)
            stones += [(max(left, rim), start, min(right, 1 - rim), end) for start, end in cuts]
    for is_open, (left, top) in zip(corners, ((far, 0), (far, far), (0, far), (0, 0)), strict=True):
        if is_open:
            backs.append(box(left, top, left + COURSE, top + COURSE))
            stones.append((left, top, left + COURSE, top + COURSE))
    if narrow:
        _draw_rubble_core(sketch)
    for back in backs:
        sketch.fill(back, JOINT)
    for stone in stones:
        _draw_stone(sketch, *stone)
    return sketch


def thin_wall(south: int, variant: int) -> Sketch:
    """Sketch one square's length of thin wall, which runs east or south."""
    sketch = Sketch("thin wall", variant, height=THIN_HEIGHT, quarters=south, about=(0, 0))
    sketch.fill(box(0, -THIN - 0.03, 1, THIN + 0.03), JOINT)
    for start, end in _stone_spans(sketch, 0, 1, 0.34):
        _draw_stone(sketch, start, -THIN, end, THIN)
    return sketch


def pier() -> Sketch:
    """Sketch the post where thin walls end or meet, and on each side of a door or window."""
    sketch = Sketch("pier", height=THIN_HEIGHT)
    half = THIN + 0.036
    sketch.fill(box(-half - 0.018, -half - 0.018, half + 0.018, half + 0.018), JOINT)
    sketch.block(-half + 0.008, -half + 0.008, half - 0.008, half - 0.008, shade(ASHLAR, 1.1), 0.03)
    return sketch


def bars(south: int) -> Sketch:
    """Sketch a window as a row of bars, with the ground showing through."""
    sketch = Sketch("bars", height=0.07, quarters=south, about=(0, 0))
    sketch.fill(box(0, -0.075, 1, 0.075), (214, 236, 248), 0.2)
    for y in (-0.075, 0.075):
        sketch.line([(0, y), (1, y)], INK, 0.02, 0.85)
    for n in range(6):
        spot = (n / 5, 0.0)
        sketch.disc(spot, 0.044, INK)
        sketch.disc(sketch.sunward(spot, 0.008), 0.024, shade(IRON, 2.0))
    return sketch
