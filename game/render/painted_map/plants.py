"""Sketches grass, flowers, scrub, brambles, reeds and trees."""

import math

from game.render.painted_map.sketch import INK, WHITE, Colour, Point, Sketch, polar, shade

LEAVES: tuple[Colour, ...] = ((66, 108, 54), (80, 116, 52), (56, 102, 60), (96, 118, 50), (70, 104, 46))
NEEDLES: Colour = (50, 94, 68)
PETALS: tuple[Colour, ...] = ((244, 238, 214), (240, 208, 92), (186, 170, 226))
STRAW: Colour = (180, 178, 104)
BLADE_TILE = 3  # squares


def _blade_shape(foot: Point, length: float, angle: float, width: float) -> list[Point]:
    """Return the triangle of a blade of grass or a thorn."""
    return [polar(foot, width, angle - 1.57), polar(foot, length, angle), polar(foot, width, angle + 1.57)]


def blades() -> Sketch:
    """Sketch a repeating tile of grey grass blades, to shade the grass with."""
    sketch = Sketch("blades")
    size = BLADE_TILE
    sketch.fill([(-1, -1), (size + 1, -1), (size + 1, size + 1), (-1, size + 1)], (128, 128, 128))
    for grey in (108, 143, 114, 153):
        shapes = []
        for _ in range(95):
            x, y, lean = (sketch.uniform(0, size), sketch.uniform(0, size), sketch.uniform(-1.9, -1.1))
            fan = [(n * 0.025, sketch.uniform(0.07, 0.14), lean + n * 0.4) for n in (-1, 0, 1)]
            for left in (x, *([x - size] if x > size - 0.2 else [x + size] if x < 0.2 else [])):
                for top in (y, *([y - size] if y > size - 0.05 else [y + size] if y < 0.2 else [])):
                    shapes += [_blade_shape((left + dx, top), length, angle, 0.011) for dx, length, angle in fan]
        sketch.fills(shapes, (grey, grey, grey))
    return sketch


def _draw_tuft(sketch: Sketch, foot: Point, size: float, colour: Colour) -> None:
    """Draw a tuft of grass that fans upwards from `foot`."""
    for tone, count in ((0.5, 7), (0.85, 5), (1.15, 4)):
        angles = [-1.57 + 2.3 * ((n + sketch.uniform(0.2, 0.8)) / count - 0.5) for n in range(count)]
        fan = [_blade_shape(foot, size * sketch.uniform(0.7, 1.1), angle, size * 0.09) for angle in angles]
        sketch.fills(fan, shade(colour, tone))


def _draw_foliage(sketch: Sketch, centre: Point, radius: float, colour: Colour, leaves: int) -> None:
    """Draw a ball of leaves, dark underneath and flecked with light on the sunny side."""
    sketch.fill(sketch.lump(sketch.sunward(centre, -radius * 0.16), radius * 1.08, 14, 0.22), shade(colour, 0.5), 0.85)
    sketch.fill(sketch.lump(centre, radius, 14, 0.22), shade(colour, 0.86))
    for tone, reach, shift in ((1.04, 0.72, 0.14), (1.3, 0.48, 0.34)):
        middle = sketch.sunward(centre, radius * shift)
        spots = [
            polar(middle, radius * reach * sketch.random.random() ** 0.5, sketch.uniform(0, 7)) for _ in range(leaves)
        ]
        sketch.fills([sketch.lump(spot, radius * 0.21, 5) for spot in spots], shade(colour, tone))
        leaves = leaves * 2 // 3


def meadow(variant: int) -> Sketch:
    """Sketch a tuft or a few flowers, slight enough that the square still looks open."""
    sketch = Sketch("meadow", variant)
    centre = sketch.spot(0.3)
    if variant % 2:
        _draw_tuft(sketch, centre, 0.13, (128, 156, 76))
        return sketch
    for _ in range(5):
        head = polar(centre, sketch.uniform(0.03, 0.17), sketch.uniform(0, math.tau))
        sketch.disc(sketch.sunward(head, -0.014), 0.02, (48, 76, 36), 0.6)
        sketch.disc(head, 0.017, PETALS[variant // 2 % len(PETALS)], 0.9)
    return sketch


def scrub(variant: int, dry: int) -> Sketch:
    """Sketch low bushes and long grass, for difficult ground."""
    sketch = Sketch("scrub", variant, height=0.05)
    green: Colour = (118, 116, 62) if dry else (74, 108, 50)
    for n, spot in enumerate(sorted(sketch.scatter(3, 0.05, 0.3), key=lambda point: point[1])):
        if (n + variant) % 9 in (0, 4, 7):
            _draw_foliage(sketch, spot, sketch.uniform(0.11, 0.15), shade(green, sketch.uniform(0.9, 1.15)), 7)
        else:
            _draw_tuft(
                sketch, (spot[0], spot[1] + 0.08), sketch.uniform(0.17, 0.23), shade(STRAW, sketch.uniform(0.8, 1))
            )
    return sketch


def thicket(variant: int) -> Sketch:
    """Sketch brambles from edge to edge. They are dark and tangled, so that they do not look like a tree."""
    sketch = Sketch("thicket", variant, height=0.08)
    sketch.fill(sketch.lump((0.5, 0.5), 0.52, 14, 0.15), (26, 34, 24))
    for spot in sketch.scatter(3, 0.02, 0.25):
        _draw_foliage(sketch, spot, sketch.uniform(0.17, 0.21), shade((54, 76, 44), sketch.uniform(0.8, 1.15)), 6)
    for spot in sketch.scatter(3, 0.1):
        angle = sketch.uniform(0, math.tau)
        start, end = polar(spot, 0.22, angle), polar(spot, -0.22, angle)
        pull = polar(spot, 0.26, angle + 1.57)
        cane = shade((128, 108, 74), sketch.uniform(0.8, 1.15))
        sketch.curve(start, pull, end, INK, 0.04, 0.75)
        sketch.curve(start, pull, end, cane, 0.018)
        thorns = []
        for n, t in enumerate((0.15, 0.33, 0.5, 0.67, 0.85)):
            x, y = ((1 - t) ** 2 * start[i] + 2 * t * (1 - t) * pull[i] + t * t * end[i] for i in (0, 1))
            thorns.append(_blade_shape((x, y), 0.055, angle + (1.3 if n % 2 else -1.3), 0.012))
        sketch.fills(thorns, shade(cane, 1.15))
    for _ in range(4):
        sketch.disc(sketch.spot(0.12), 0.018, (176, 52, 58))
    return sketch


def reeds(variant: int, dense: int) -> Sketch:
    """Sketch reeds, for difficult ground in water."""
    sketch = Sketch("reeds", variant, height=0.05)
    for x, y in sorted(sketch.scatter(4 if dense else 2, 0.06), key=lambda point: point[1]):
        _draw_tuft(sketch, (x, y + 0.1), 0.28, (84, 110, 56) if dense else (132, 152, 76))
        sketch.line([(x + 0.02, y - 0.1), (x + 0.03, y - 0.16)], (86, 56, 34), 0.03)
    return sketch


def tree(variant: int) -> Sketch:
    """Sketch a tree from above. The last variant is a fir."""
    sketch = Sketch("tree", variant, height=0.3)
    centre = (sketch.uniform(0.47, 0.53), sketch.uniform(0.47, 0.53))
    if variant >= len(LEAVES):
        _draw_fir(sketch, centre)
        return sketch
    colour = LEAVES[variant]
    start = sketch.uniform(0, math.tau)
    rings = [
        [
            (
                polar(centre, reach * sketch.uniform(0.82, 1.08), start + math.tau * n / count),
                size * sketch.uniform(0.88, 1.12),
            )
            for n in range(count)
        ]
        for count, reach, size in ((9, 0.41, 0.185), (6, 0.23, 0.19), (1, 0.03, 0.19))
    ]
    sketch.fills([sketch.lump(spot, size + 0.03, 12, 0.12) for spot, size in rings[0]], shade(colour, 0.3))
    sketch.disc(centre, 0.42, shade(colour, 0.4))
    for tier, ring in enumerate(rings):
        for spot, size in sorted(ring, key=lambda clump: -clump[0][0] - clump[0][1]):
            sunny = (centre[0] - spot[0]) * 0.6 + (centre[1] - spot[1]) * 0.8
            _draw_foliage(sketch, spot, size, shade(colour, 0.95 + 0.17 * tier + 0.62 * sunny), 13)
    return sketch


def _draw_fir(sketch: Sketch, centre: Point) -> None:
    sketch.disc(centre, 0.42, shade(NEEDLES, 0.35))
    for tier, (radius, boughs) in enumerate(((0.6, 17), (0.48, 14), (0.35, 11), (0.22, 8), (0.11, 6))):
        start, half = sketch.uniform(0, math.tau), math.pi / boughs
        for n in range(boughs):
            angle = start + 2 * half * n
            tip = polar(centre, radius * sketch.uniform(0.88, 1.03), angle)
            left, right = (polar(centre, radius * 0.68, angle + side * half * 1.15) for side in (-1, 1))
            sunny = -0.6 * math.cos(angle) - 0.8 * math.sin(angle)
            colour = shade(NEEDLES, 0.8 + 0.15 * tier + 0.24 * sunny)
            sketch.fill([centre, left, tip, right], colour, outline=0.012)
            sketch.fill([centre, left, tip], WHITE, 0.09)
