"""The window's colours, text styles and sizes. Sizes are for a 1280x720 window, and grow with it."""

from game.engine.display import Tone
from game.render.sides import Colour, mixed
from game.render.text import TextStyle

BACKDROP: Colour = (24, 20, 18)
PANEL: Colour = (37, 31, 27)
RAISED: Colour = (56, 47, 40)
LIT: Colour = (78, 65, 53)
EDGE: Colour = (88, 73, 59)

TEXT: Colour = (238, 227, 206)
QUIET: Colour = (172, 157, 136)
FAINT: Colour = (132, 119, 103)
GOLD: Colour = (236, 188, 92)
GOOD: Colour = (156, 208, 128)
BAD: Colour = (242, 158, 104)
GRAVE: Colour = (252, 116, 104)

TONES: dict[Tone, Colour] = {"plain": TEXT, "quiet": QUIET, "heading": GOLD, "good": GOOD, "bad": BAD, "grave": GRAVE}

SMALL = TextStyle(12)
LABEL = TextStyle(12, bold=True)
BODY = TextStyle(14)
STRONG = TextStyle(14, bold=True)
HEADING = TextStyle(17, bold=True)
TITLE = TextStyle(24, bold=True)
DISPLAY = TextStyle(38, bold=True)

GAP, PAD, BUTTON, RADIUS = 6, 12, 32, 6
SMALLEST_WINDOW = (1024, 640)


def scale_for(size: tuple[float, float], zoom: float = 1) -> float:
    """Return the interface's scale for a window size: 1 at 1280x720, 1.25 at 1920x1080 and 2.5 at 4K."""
    usual = max(1.0, round(8 * min(size[0] / 1536, size[1] / 864)) / 8)
    roomiest = max(1.0, min(size[0] / SMALLEST_WINDOW[0], size[1] / SMALLEST_WINDOW[1]))
    return min(usual * zoom, roomiest)


def legible(colour: Colour) -> Colour:
    """Return a side's colour, lightened until it can be read on a panel."""
    red, green, blue = colour
    brightness = 0.3 * red + 0.59 * green + 0.11 * blue
    return mixed(colour, (255, 255, 255), max(0.0, (150 - brightness) / (256 - brightness)))
