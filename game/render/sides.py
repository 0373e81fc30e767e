"""Chooses the colour and the rim pattern that mark each side."""

import colorsys
import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

Colour = tuple[int, int, int]

# In the order they are handed out: neighbours in the list are easy to tell apart.
_COLOURS: dict[str, Colour] = {
    "blue": (48, 108, 208),
    "red": (200, 44, 40),
    "gold": (228, 174, 44),
    "green": (44, 152, 76),
    "purple": (136, 72, 188),
    "orange": (234, 120, 32),
    "teal": (28, 164, 168),
    "white": (230, 226, 214),
    "pink": (232, 116, 168),
    "black": (56, 54, 64),
    "brown": (136, 88, 48),
    "grey": (134, 138, 146),
    "yellow": (240, 220, 68),
    "crimson": (164, 24, 56),
    "azure": (72, 160, 236),
    "silver": (184, 192, 204),
}
_SYNONYMS = {"gray": "grey", "golden": "gold", "scarlet": "red", "violet": "purple", "emerald": "green", "cyan": "teal"}


@dataclass(frozen=True)
class SideStyle:
    colour: Colour
    pattern: int  # of the rim: 0 is plain, and each number looks different


def side_styles(sides: Sequence[str]) -> dict[str, SideStyle]:
    """Return a style for each side. Of two sides that are named after the same colour, the first gets it."""
    names = list(dict.fromkeys(sides))
    colours: dict[str, Colour] = {}
    for name in names:
        colour = _named_colour(name)
        if colour is not None and colour not in colours.values():
            colours[name] = colour
    spare = (colour for colour in _all_colours() if colour not in colours.values())
    for name in names:
        if name not in colours:
            colours[name] = next(spare)
    return {name: SideStyle(colours[name], pattern) for pattern, name in enumerate(names)}


def mixed(colour: Colour, other: Colour, share: float) -> Colour:
    """Return `colour` blended with a `share` of `other`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue


def contrasting(colour: Colour) -> Colour:
    """Return ivory or near black, whichever shows on `colour` in greyscale."""
    red, green, blue = colour
    return (40, 30, 28) if 0.3 * red + 0.59 * green + 0.11 * blue > 150 else (246, 238, 216)


def _named_colour(name: str) -> Colour | None:
    """Return the colour that a side's name mentions, or None."""
    # Whole words only, so that Mordred is not red; but "the Reds" are.
    for word in re.findall(r"[a-z]+", name.lower()):
        singular = word.removesuffix("s")
        if colour := _COLOURS.get(_SYNONYMS.get(singular, singular)):
            return colour
    return None


def _all_colours() -> Iterator[Colour]:
    """Yield the named colours, and then endless others."""
    yield from _COLOURS.values()
    for step in itertools.count():
        # Irrational steps never come back to the same place.
        red, green, blue = colorsys.hsv_to_rgb(step * 0.618034 % 1, 0.7, 0.6 + step * 0.414214 % 1 * 0.35)
        yield round(red * 255), round(green * 255), round(blue * 255)
