"""Sketches flagstones, boards, bridge rails, stairs, slopes and ripples."""

import math
from itertools import pairwise

from game.render.painted_map.sketch import INK, WHITE, Colour, Sketch, box, polar, shade

FLAG: Colour = (174, 168, 154)
MORTAR: Colour = (106, 100, 90)
BOARD: Colour = (166, 126, 80)
# Each is a square cut into stones, in sixths. All have joints on the grid lines, so paving never hides the grid.
PAVINGS = (
    ((0, 0, 3, 3), (3, 0, 6, 3), (0, 3, 3, 6), (3, 3, 6, 6)),
    ((0, 0, 4, 3), (4, 0, 6, 3), (0, 3, 2, 6), (2, 3, 6, 6)),
    ((0, 0, 4, 4), (4, 0, 6, 4), (0, 4, 3, 6), (3, 4, 6, 6)),
    ((0, 0, 6, 3), (0, 3, 3, 6), (3, 3, 6, 6)),
    ((0, 0, 4, 2), (4, 0, 6, 4), (2, 4, 6, 6), (0, 2, 2, 6), (2, 2, 4, 4)),
)


def flagstones(variant: int) -> Sketch:
    """Sketch one square of flagstones."""
    sketch = Sketch("flagstones", variant, quarters=variant % 4)
    # The joints on the grid lines are the darker, so that squares can be counted.
    sketch.fill(box(0, 0, 1, 1), shade(MORTAR, 0.62))
    sketch.fill(box(0.02, 0.02, 0.98, 0.98), shade(MORTAR, 1.25))
    for stone in PAVINGS[variant % len(PAVINGS)]:
        left, top, right, bottom = (sixths / 6 for sixths in stone)
        red, green, blue = shade(FLAG, sketch.uniform(0.93, 1.06))
        warmth = sketch.uniform(-3, 4)
        sketch.block(
            left + 0.009, top + 0.009, right - 0.009, bottom - 0.009, (red + warmth, green, blue - warmth), 0.011
        )
        if sketch.random.random() < 0.14:
            crack = [(sketch.uniform(left + 0.1, right - 0.1), top + 0.01)]
            for _ in range(4):
                crack.append(polar(crack[-1], (bottom - top) / 4.5, math.pi / 2 + sketch.uniform(-0.7, 0.7)))
            sketch.line(crack, INK, 0.009, 0.4)
    return sketch


def boards(run_south: int, variant: int) -> Sketch:
    """Sketch one square of floorboards, which run east or south."""
    sketch = Sketch("boards", variant, quarters=run_south)
    sketch.fill(box(0, 0, 1, 1), shade(BOARD, 0.42))
    for row in range(5):
        top, bottom = row / 5 + 0.008, (row + 1) / 5 - 0.008
        # A board keeps its colour from one square to the next, and changes it at a joint.
        colour = shade(BOARD, (1.0, 0.92, 1.05, 0.96, 0.89)[row])
        sketch.fill(box(0, top, 1, bottom), colour)
        if (row + variant) % 2:
            joint = sketch.uniform(0.2, 0.8)
            fade = [(joint, top), (1, top), (1, top + 0.02), (joint + 0.1, bottom), (joint, bottom)]
            sketch.fill(fade, WHITE if row % 2 else INK, 0.06)
            sketch.line([(joint, top), (joint, bottom)], INK, 0.013, 0.6)
            for x in (joint - 0.04, joint + 0.04):
                for y in (top + 0.045, bottom - 0.045):
                    sketch.disc((x, y), 0.009, INK, 0.6)
        sketch.fill(box(0, top, 1, top + 0.014), WHITE, 0.16)
        for _ in range(4):
            x, y = sketch.uniform(0, 0.55), sketch.uniform(top + 0.03, bottom - 0.02)
            sketch.curve(
                (x, y), (x + 0.2, y + sketch.uniform(-0.025, 0.025)), (x + 0.45, y), shade(colour, 0.6), 0.007, 0.45
            )
    return sketch


def rails(sides: int) -> Sketch:
    """Sketch the edge beams and posts of a bridge, on each side whose bit is set."""
    sketch = Sketch("rails", height=0.08)
    beams = (box(0, -0.04, 1, 0.07), box(0.93, 0, 1.04, 1), box(0, 0.93, 1, 1.04), box(-0.04, 0, 0.07, 1))
    for side, beam in enumerate(beams):
        if sides >> side & 1:
            sketch.slab(beam, shade(BOARD, 0.78), 0.02, 0.02)
            (left, top), _, (right, bottom), _ = beam
            for along in (0.25, 0.75):
                x, y = ((left + right) / 2, along) if side % 2 else (along, (top + bottom) / 2)
                sketch.slab(sketch.lump((x, y), 0.085, 10, 0.04), shade(BOARD, 1.02), 0.022, 0.024)
    return sketch


def stairs(uphill: int, wooden: int) -> Sketch:
    """Sketch stairs that climb towards the side `uphill`. They lighten as they climb, and an arrowhead points up."""
    sketch = Sketch("stairs", quarters=uphill)
    colour = BOARD if wooden else FLAG
    sketch.fill(box(0, 0, 1, 1), shade(colour, 0.32))
    for step in range(5):
        top = step / 5
        sketch.fill(box(0.01, top, 0.99, top + 0.172), shade(colour, 1.16 - 0.05 * step))
        sketch.fill(box(0.01, top, 0.99, top + 0.045), INK, 0.26)
        sketch.fill(box(0.01, top + 0.148, 0.99, top + 0.172), WHITE, 0.4)
    arrow = [(0.33, 0.58), (0.5, 0.38), (0.67, 0.58)]
    sketch.line(arrow, INK, 0.085, 0.55)
    sketch.line(arrow, WHITE, 0.04, 0.85)
    return sketch


def slope(uphill: int, variant: int) -> Sketch:
    """Sketch a slope as worn terraces, each bent into an arrowhead that points towards the side `uphill`."""
    sketch = Sketch("slope", variant, quarters=uphill)
    for step in range(3):
        y = 0.07 + step * 0.31
        edge = [
            (x, y + abs(x - 0.5) * 0.5 + sketch.uniform(-0.012, 0.012)) for x in (0.07, 0.2, 0.35, 0.5, 0.65, 0.8, 0.93)
        ]
        for depth, colour, alpha in (
            (0.24, (168, 138, 96), 0.55),
            (0.15, (92, 68, 44), 0.55),
            (0.08, (48, 34, 24), 0.55),
        ):
            below = [
                (x, y + depth * (1.05 - abs(x - 0.5) * 1.4) * sketch.uniform(0.85, 1.15)) for x, y in reversed(edge)
            ]
            sketch.fill(edge + below, colour, alpha)
        for (x1, y1), (x2, y2) in pairwise(edge):
            stone = sketch.lump(((x1 + x2) / 2, (y1 + y2) / 2), 0.078, 7, 0.14)
            flat = [(x, y / 2 + (y1 + y2) / 4 + (x - (x1 + x2) / 2) * (y2 - y1) / (x2 - x1)) for x, y in stone]
            sketch.slab(flat, shade((186, 174, 146), sketch.uniform(0.9, 1.1)), 0.012, 0.012)
    return sketch


def ripples(variant: int, deep: int) -> Sketch:
    """Sketch waves for deep water, or stones under the surface for shallows."""
    sketch = Sketch("ripples", variant)
    for x, y in sketch.scatter(2, 0.16)[:2]:
        if deep:
            for left in (x - 0.14, x):
                sketch.curve((left, y), (left + 0.07, y + 0.06), (left + 0.14, y), (150, 196, 214), 0.016, 0.42)
        else:
            sketch.fill(sketch.lump((x, y), sketch.uniform(0.035, 0.06)), (58, 92, 88), 0.35)
            sketch.fill(sketch.lump((x + 0.09, y + 0.05), 0.028), (196, 206, 176), 0.4)
    return sketch
