"""The dialogs that ask for the lengths that true scale needs: the display's size, and a square's."""

import re
from collections.abc import Callable

from game.files.settings import DIAGONALS, SQUARE_SIZES
from game.ui import theme
from game.ui.canvas import Action
from game.ui.input_dialogs import InputDialog
from game.ui.players_window.screen import measuring_line
from game.ui.players_window.true_scale import MM_PER_INCH, diagonal_from_ruler, pixels_per_mm
from game.ui.players_window.window import PlayersWindow
from game.ui.screen import Host
from game.ui.textbox import TextBox

_INCH_NAMES = ("in", "inch", "inches", '"', "\N{RIGHT DOUBLE QUOTATION MARK}", "\N{DOUBLE PRIME}")
_MM_PER_UNIT = {"mm": 1.0, "cm": 10.0, "m": 1000.0} | dict.fromkeys(_INCH_NAMES, MM_PER_INCH)
_LENGTH = re.compile(r"(?:(\d*[.,]?\d+)|(?:(\d+)\s+)?(\d+)/([1-9]\d*))\s*(\D*)")


def parse_length(text: str, usual_unit: str) -> float:
    """Return in millimetres a typed length such as "25,4", "3 cm" or "7 1/2 in". Raises ValueError with the reason."""
    match = _LENGTH.fullmatch(text.strip().lower())
    if not match or (match[5] and match[5] not in _MM_PER_UNIT):
        raise ValueError("Type a length, such as 254 mm, 25.4 cm or 10 in.")
    decimal, whole, above, below, unit = match.groups()
    if not (unit or usual_unit):
        raise ValueError("Add the unit: mm, cm or in.")
    number = float(decimal.replace(",", ".")) if decimal else int(whole or 0) + int(above) / int(below)
    return number * _MM_PER_UNIT[unit or usual_unit]


class LengthDialog(InputDialog):
    """Asks for a length, and hands it to `accept` in millimetres. That raises ValueError to refuse it."""

    def __init__(self, host: Host, title: str, note: str, usual_unit: str, accept: Callable[[float], None]) -> None:
        super().__init__(host, title, note, "Done", (480, theme.BUTTON), TextBox(longest=20))
        self._usual_unit, self._accept = usual_unit, accept

    def submit(self) -> None:
        try:
            self._accept(parse_length(self.field.text, self._usual_unit))
        except ValueError as error:
            self.host.tell(str(error))
        else:
            self._close()


class RulerDialog(LengthDialog):
    """Asks for the length of a line, which the players' window shows for as long as this dialog is open."""

    def __init__(self, host: Host, window: PlayersWindow) -> None:
        note = "Hold a ruler to the line in the players' window, and type its length with the unit: mm, cm or in."
        if diagonal := host.settings.players_diagonal:
            mm = measuring_line(window.canvas).width / pixels_per_mm(window.resolution, diagonal)
            note += f" If the present setting is right, it is {mm:.1f} mm, or {mm / MM_PER_INCH:.2f} in."
        super().__init__(host, "Measure with a ruler", note, "", self._calibrate)
        self._window = window
        window.show_measuring_line(True)

    def _close(self, then: Action | None = None) -> None:
        self._window.show_measuring_line(False)
        super()._close(then)

    def _calibrate(self, line_mm: float) -> None:
        window = self._window
        _set_diagonal(self.host, diagonal_from_ruler(window.resolution, measuring_line(window.canvas).width, line_mm))


def ask_for_diagonal(host: Host) -> None:
    """Ask for the size of the players' display, and turn true scale on."""
    note = "Type the size of the players' display from corner to corner, as it is sold: 43 for a 43-inch TV, or 108 cm."
    host.ask(LengthDialog(host, "The display's size", note, "in", lambda mm: _set_diagonal(host, mm / MM_PER_INCH)))


def ask_for_square_size(host: Host) -> None:
    """Ask how large a square should be at true scale."""

    def set_size(mm: float) -> None:
        if not SQUARE_SIZES[0] <= mm <= SQUARE_SIZES[1]:
            raise ValueError(f"A square can be from {SQUARE_SIZES[0]} to {SQUARE_SIZES[1]} mm, not {mm:g} mm.")
        host.change(players_square_mm=mm)

    host.ask(LengthDialog(host, "A square's size", "Type the side of a square in mm, or as 1.5 in.", "mm", set_size))


def turn_true_scale_on(host: Host) -> None:
    """Turn true scale on, and stop following the action, since the map must keep still under real miniatures."""
    if not host.settings.players_true_scale:
        host.change(players_true_scale=True, players_follow=False)


def _set_diagonal(host: Host, inches: float) -> None:
    """Remember the display's size and turn true scale on. Raises ValueError if no display is of that size."""
    if not DIAGONALS[0] <= inches <= DIAGONALS[1]:
        raise ValueError(
            f"That makes the display {inches:.1f} inches from corner to corner. "
            f"It can be from {DIAGONALS[0]} to {DIAGONALS[1]}."
        )
    host.change(players_diagonal=inches)
    turn_true_scale_on(host)
