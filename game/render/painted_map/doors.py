"""Sketches doors. A door has one leaf for each square that it spans."""

from typing import get_args

from game.board.map import DoorState
from game.render.painted_map.masonry import ASHLAR, IRON
from game.render.painted_map.sketch import INK, WHITE, Colour, Point, Sketch, box, shade, turned

STATES: tuple[DoorState, ...] = get_args(DoorState)
KINDS = ("wooden", "reinforced", "iron")
HINGE_FIRST, HINGE_LAST, NO_HINGE = range(3)
FACES: tuple[Colour, ...] = ((196, 134, 68), (146, 90, 50), (122, 138, 156))
BRASS: Colour = (244, 200, 84)
HALF = 0.085  # of a leaf's thickness


def door(south: int, kind: int, state: int, hinge: int) -> Sketch:
    """Sketch one leaf of a door, which runs east or south. `kind` and `state` are indexes into KINDS and STATES."""
    sketch = Sketch("door", kind, height=0.09, quarters=south, about=(0, 0))

    def swing_leaf(points: list[Point], swing: float) -> list[Point]:
        """Turn the points by `swing` radians about the hinge."""
        swung = turned(points, swing, (0.14, 0))
        return [(1 - x, y) for x, y in swung] if hinge == HINGE_LAST else swung

    def draw_leaf(end: float, swing: float, jagged: bool = False) -> None:
        """Draw the leaf from the hinge to `end`, swung open by `swing` radians. A broken leaf has a jagged end."""
        tip = [(end - 0.08, -0.03), (end + 0.04, 0.01), (end - 0.1, 0.04)] if jagged else []
        outline = swing_leaf([(0.06, -HALF), (end, -HALF), *tip, (end, HALF), (0.06, HALF)], swing)
        sketch.fill(outline, INK, outline=0.036)
        sketch.fill(outline, FACES[kind])
        sketch.line(swing_leaf([(0.08, -HALF + 0.014), (end - 0.03, -HALF + 0.014)], swing), WHITE, 0.016, 0.35)
        if KINDS[kind] != "iron":
            for y in (-0.028, 0.028):
                sketch.line(swing_leaf([(0.08, y), (end - 0.08 * jagged, y)], swing), INK, 0.011, 0.5)
        for x in (x for x in (0.25, 0.42, 0.58, 0.75) if x < end - 0.06):
            if KINDS[kind] == "reinforced":
                sketch.fill(swing_leaf(box(x - 0.032, -HALF, x + 0.032, HALF), swing), shade(IRON, 1.7), outline=0.012)
            if KINDS[kind] != "wooden":
                for spot in swing_leaf([(x, -0.04), (x, 0.04)], swing):
                    sketch.disc(spot, 0.015, INK, 0.8)

    name = STATES[state]
    if name in ("open", "broken"):
        for x in (0.2, 0.35, 0.5, 0.65, 0.8):
            sketch.fill(box(x - 0.035, -0.012, x + 0.035, 0.012), shade(ASHLAR, 1.6), 0.5)
    if name == "open":
        if hinge != NO_HINGE:
            draw_leaf(0.82, 1.3)
    elif name == "broken":
        draw_leaf(0.42, 0.75, jagged=True)
        for x, y, length, angle in (
            (0.66, 0.22, 0.16, -0.5),
            (0.55, -0.2, 0.13, 0.4),
            (0.8, -0.08, 0.07, 1.9),
            (0.5, 0.42, 0.07, 0.2),
        ):
            shard = [
                (x - length, y - 0.03),
                (x + length, y - 0.03),
                (x + length * 0.6, y + 0.03),
                (x - length * 0.8, y + 0.035),
            ]
            sketch.fill(swing_leaf(turned(shard, angle, (x, y)), 0), FACES[kind], outline=0.02)
    else:
        draw_leaf(1.0, 0)
        if name == "locked":
            _draw_padlock(sketch, south)
        else:
            for spot in swing_leaf([(0.7, -0.115), (0.7, 0.115)], 0):
                sketch.disc(spot, 0.042, INK)
                sketch.disc(spot, 0.026, BRASS)
    return sketch


def _draw_padlock(sketch: Sketch, south: int) -> None:
    def upright(points: list[Point]) -> list[Point]:
        """Place the points in the middle of the door, the right way up whichever way the door runs."""
        return [(0.5 + y, -x) if south else (0.5 + x, y) for x, y in points]

    shackle = upright([(-0.07, -0.03), (-0.07, -0.12), (-0.035, -0.165), (0.035, -0.165), (0.07, -0.12), (0.07, -0.03)])
    sketch.line(shackle, INK, 0.075)
    sketch.line(shackle, (222, 224, 228), 0.036)
    sketch.slab(upright(box(-0.125, -0.055, 0.125, 0.14)), BRASS, 0.018, 0.036)
    sketch.disc(upright([(0, 0.02)])[0], 0.03, INK)
    sketch.line(upright([(0, 0.02), (0, 0.09)]), INK, 0.026)
