"""Sketches crates, barrels and braziers."""

import math

from game.render.painted_map.masonry import IRON
from game.render.painted_map.sketch import INK, WHITE, Colour, Point, Sketch, box, polar, shade, turned

PINE: Colour = (192, 148, 90)
OAK: Colour = (154, 104, 60)


def _draw_crate(sketch: Sketch, centre: Point, half: float) -> None:
    x, y = centre
    angle, colour = sketch.uniform(-0.2, 0.2), shade(PINE, sketch.uniform(0.92, 1.08))
    inner = half * 0.72

    def placed(points: list[Point]) -> list[Point]:
        """Move the points to the crate's centre, and turn them by its angle."""
        return turned([(x + dx, y + dy) for dx, dy in points], angle, centre)

    sketch.slab(placed(box(-half, -half, half, half)), colour, 0.02, 0.036)
    sketch.fill(placed(box(-inner, -inner, inner, inner)), shade(colour, 0.72), outline=0.014)
    for share in (-0.5, 0, 0.5):
        sketch.line(placed([(-inner, inner * share), (inner, inner * share)]), INK, 0.01, 0.5)
    w = half * 0.2
    brace = [
        (-inner, inner),
        (-inner, inner - w),
        (inner - w, -inner),
        (inner, -inner),
        (inner, w - inner),
        (w - inner, inner),
    ]
    sketch.fill(placed(brace), colour, outline=0.012)
    for nail in placed(box(-half * 0.85, -half * 0.85, half * 0.85, half * 0.85)):
        sketch.disc(nail, 0.012, INK, 0.7)


def _draw_barrel(sketch: Sketch, centre: Point, radius: float) -> None:
    colour = shade(OAK, sketch.uniform(0.95, 1.15))
    sketch.disc(centre, radius + 0.018, INK)
    sketch.disc(centre, radius, shade(colour, 0.8))
    for n in range(14):
        sketch.line([centre, polar(centre, radius, n * math.tau / 14)], INK, 0.008, 0.55)
    sketch.disc(centre, radius * 0.88, shade(IRON, 0.7))
    sketch.disc(sketch.sunward(centre, 0.008), radius * 0.84, shade(IRON, 1.7))
    sketch.disc(centre, radius * 0.76, shade(colour, 0.45))
    sketch.disc(sketch.sunward(centre, -0.012), radius * 0.68, shade(colour, 1.12))
    angle = sketch.uniform(0, math.pi)
    for turn in (1.0, 1.57, 2.14):
        sketch.line(
            [polar(centre, radius * 0.7, angle + turn), polar(centre, radius * 0.7, angle - turn)], INK, 0.009, 0.5
        )
    sketch.disc(polar(centre, radius * 0.2, angle), radius * 0.09, INK, 0.7)


def stores(variant: int) -> Sketch:
    """Sketch crates or barrels, for a low obstacle."""
    sketch = Sketch("stores", variant, height=0.12, quarters=variant)
    if variant % 3 == 0:
        _draw_crate(sketch, (0.5, 0.5), 0.33)
    elif variant % 3 == 1:
        for centre in ((0.29, 0.32), (0.72, 0.34), (0.48, 0.71)):
            _draw_barrel(sketch, centre, 0.2)
    else:
        _draw_crate(sketch, (0.33, 0.34), 0.23)
        _draw_barrel(sketch, (0.7, 0.7), 0.21)
        _draw_crate(sketch, (0.27, 0.76), 0.14)
    return sketch


def brazier() -> Sketch:
    """Sketch a burning brazier, for a lamp."""
    sketch = Sketch("brazier")
    centre = (0.5, 0.5)
    for n in range(3):
        foot = polar(centre, 0.29, n * math.tau / 3 - math.pi / 2)
        sketch.line([centre, foot], INK, 0.06)
        sketch.disc(foot, 0.042, INK)
        sketch.disc(foot, 0.022, (150, 106, 70))
    sketch.disc(centre, 0.235, INK)
    sketch.disc(centre, 0.212, (146, 104, 70))
    sketch.disc(centre, 0.18, (92, 28, 16))
    for n in range(9):
        sketch.fill(sketch.lump(polar(centre, 0.135, n * 0.7), 0.04, 5), (214, 72, 24), outline=0.012)
    for reach in (0.42, 0.35, 0.29, 0.24):
        sketch.disc(centre, reach, (255, 170, 70), 0.06)
    for radius, colour in ((0.19, (248, 124, 30)), (0.14, (255, 190, 58)), (0.085, (255, 240, 170))):
        tongues = [
            polar(
                centre,
                radius * (sketch.uniform(0.85, 1.1) if n % 2 else 0.58),
                n * math.tau / 14 + radius * 9 + 0.2 * (n % 2),
            )
            for n in range(14)
        ]
        sketch.fill(tongues, colour)
    sketch.disc(centre, 0.03, WHITE)
    return sketch
