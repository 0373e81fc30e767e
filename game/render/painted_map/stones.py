"""Sketches loose stone, from pebbles to boulders."""

import math

from game.render.painted_map.sketch import INK, WHITE, Colour, Sketch, box, polar, shade, turned

ROCK: Colour = (150, 146, 138)
RUBBLE: Colour = (160, 152, 138)
MOSS: Colour = (96, 122, 58)


def pebbles(variant: int) -> Sketch:
    """Sketch a few pebbles, slight enough that the square still looks open."""
    sketch = Sketch("pebbles", variant)
    for _ in range(2 + variant % 3):
        spot, size = sketch.spot(0.2), sketch.uniform(0.022, 0.05)
        sketch.disc(sketch.sunward(spot, -0.013), size, INK, 0.3)
        sketch.slab(sketch.lump(spot, size, 6), shade((168, 152, 126), sketch.uniform(0.85, 1.1)), 0.01)
    return sketch


def rubble(variant: int) -> Sketch:
    """Sketch scattered stones, for difficult ground."""
    sketch = Sketch("rubble", variant, height=0.045)
    for spot in sketch.scatter(4, 0.04, 0.5):
        sketch.fill(sketch.lump(spot, sketch.uniform(0.016, 0.034), 5), shade(RUBBLE, sketch.uniform(0.6, 1.15)))
    for n, spot in enumerate(sketch.scatter(3, 0.06)[:8]):
        size = sketch.uniform(0.1, 0.135) if n < 3 else sketch.uniform(0.055, 0.085)
        sketch.boulder(spot, size, shade(RUBBLE, sketch.uniform(0.85, 1.12)), 5)
    return sketch


def debris(variant: int) -> Sketch:
    """Sketch fallen blocks and beams that cover the whole square, for very difficult ground."""
    sketch = Sketch("debris", variant, height=0.1)
    sketch.fill(sketch.lump((0.5, 0.5), 0.52, 12, 0.12), (48, 43, 40))
    for spot in sketch.scatter(4, 0.0):
        sketch.boulder(spot, sketch.uniform(0.1, 0.145), shade(RUBBLE, sketch.uniform(0.52, 0.8)), 5)
    angle = sketch.uniform(0, math.pi)
    for n, spot in enumerate(sketch.scatter(2, 0.18)):
        sketch.boulder(spot, sketch.uniform(0.13, 0.18), shade(RUBBLE, sketch.uniform(0.82, 1.08)), 5)
        if n % 2:
            x, y = sketch.spot(0.38)
            beam = [*box(x - 0.38, y - 0.045, x + 0.36, y + 0.045), (x - 0.32, y)]
            sketch.fill(turned(beam, angle + n * 0.55, (x, y)), (116, 80, 48), outline=0.022)
            sketch.line(
                turned([(x - 0.28, y - 0.018), (x + 0.33, y - 0.018)], angle + n * 0.55, (x, y)), WHITE, 0.014, 0.25
            )
    return sketch


def rock(variant: int, mossy: int) -> Sketch:
    """Sketch a boulder that fills the square."""
    sketch = Sketch("rock", variant, height=0.2)
    colour = shade(ROCK, sketch.uniform(0.92, 1.05))
    sketch.boulder((0.5, 0.5), 0.49, shade(colour, 0.92), 10)
    sketch.boulder(sketch.sunward(sketch.spot(0.45), 0.05), 0.29, shade(colour, 1.12), 6)
    angle = sketch.uniform(0, math.tau)
    crack = [polar((0.5, 0.5), reach, angle + sketch.uniform(-0.25, 0.25)) for reach in (0.08, 0.19, 0.3, 0.39)]
    sketch.line(crack, INK, 0.013, 0.55)
    if mossy:
        bed = polar((0.5, 0.5), 0.25, angle + 2)
        for _ in range(14):
            spot = polar(bed, sketch.uniform(0, 0.13), sketch.uniform(0, math.tau))
            sketch.fill(sketch.lump(spot, sketch.uniform(0.02, 0.05)), shade(MOSS, sketch.uniform(0.8, 1.25)), 0.75)
    for turn in (1.0, 3.6, 4.1):
        sketch.boulder(polar((0.5, 0.5), 0.43, angle + turn), sketch.uniform(0.06, 0.12), colour, 6)
    return sketch


def dry_wall(joins: int, variant: int) -> Sketch:
    """Sketch a low wall of field stones, which reaches to each side whose bit is set in `joins`."""
    sketch = Sketch("dry wall", joins, variant, height=0.11)
    sides = [side for side in range(4) if joins >> side & 1]
    arms = [(side, 0.5) for side in sides] + ([(sides[0] + 2, 0.34)] if len(sides) == 1 else [])
    stones, caps = [], [(0.5, 0.5)]
    for side, length in arms:
        angle = side * math.pi / 2
        sketch.fill(turned(box(0.34, 0.5 - length, 0.66, 0.62), angle, (0.5, 0.5)), (54, 50, 44))
        reaches = [reach for reach in (0.085, 0.25, 0.42) if reach < length]
        stones += turned([(x, 0.5 - reach) for reach in reaches for x in (0.39, 0.61)], angle, (0.5, 0.5))
        caps += turned([(0.5, 0.5 - reach) for reach in (0.2, 0.4) if reach < length], angle, (0.5, 0.5))
    for spots, size, tone in ((stones, 0.105, 0.84), (caps, 0.125, 1.1)):
        for spot in spots:
            colour = shade((170, 162, 144), tone * sketch.uniform(0.88, 1.1))
            sketch.slab(sketch.lump(spot, size * sketch.uniform(0.92, 1.12)), colour, 0.024, 0.02)
    return sketch
