"""The dialog in the GM's window that opens and controls the players' window."""

from functools import partial
from typing import Any

import pygame

from game.table.table import Table
from game.ui import theme
from game.ui.canvas import Canvas, Column, cut_left, cut_right
from game.ui.controls import draw_buttons, draw_heading, draw_remark
from game.ui.dialogs import Dialog
from game.ui.option_rows import OptionRow, RowsDialog
from game.ui.players_window import measurements
from game.ui.players_window.sides import describe_view, sides_shown
from game.ui.players_window.true_scale import LARGEST_SQUARE, MM_PER_INCH, SMALLEST_SQUARE, square_pixels
from game.ui.players_window.window import PlayersWindow, choose_sides, chosen_display, current_window, set_full_screen
from game.ui.screen import Host
from game.ui.widgets import Button, press_button_for_key

_OFF_AND_ON = {"Off": False, "On": True}
_SQUARES = {"1 inch": MM_PER_INCH, "25 mm": 25.0, "30 mm": 30.0, "40 mm": 40.0}
_MAP_KEYS = {"A": "Left", "W": "Up", "S": "Down", "D": "Right"}
_PREVIEW, _LABELS = 330, 130


def open_players_window(host: Host, table: Table) -> None:
    """Open the players' window on this table's battle, or show its options if it is open already."""
    if (window := current_window()) and window.table is table:
        show_players_window_options(host, table)
        return
    try:
        PlayersWindow(host, table)
    except pygame.error as error:
        host.tell(f"The players' window could not be opened: {error}")


def show_players_window_options(host: Host, table: Table) -> None:
    """Show the dialog that controls the players' window, which need not be open yet."""
    host.ask(PlayersWindowDialog(host, table))


class PlayersWindowDialog(RowsDialog):
    def __init__(self, host: Host, table: Table) -> None:
        super().__init__(host, "The players' window", self._draw_content, width=980)
        self._table, self._options = table, self._rows
        self._done = Button("Done", self._close, "Enter", is_main=True)
        self._preview_of, self._preview = (0, 0), pygame.Surface((0, 0))  # for the frame and the width

    @property
    def _window(self) -> PlayersWindow | None:
        window = current_window()
        return window if window and window.table is self._table else None

    @property
    def is_moving(self) -> bool:
        """Whether the picture of the players' window is out of date."""
        return self._preview_of[0] != (self._window.frames_drawn if self._window else 0)

    def draw(self, canvas: Canvas) -> None:
        self.buttons = [self._open_or_close_button(), self._done]
        super().draw(canvas)

    def on_key(self, key: str) -> None:
        buttons = [self._view_button(), *self._calibration_buttons(), *self._pan_buttons(), *self._zoom_buttons()]
        if not press_button_for_key(buttons, "+" if key == "=" else key):
            super().on_key(key)

    def _open_or_close_button(self) -> Button:
        if window := self._window:
            return Button("Close the players' window", window.close, "O")
        return Button("Open the players' window", partial(open_players_window, self.host, self._table), "O")

    def _rows(self) -> list[OptionRow]:
        host, settings = self.host, self.host.settings

        def row_for_setting(label: str, name: str, values: dict[str, Any]) -> OptionRow:
            return OptionRow(label, values, getattr(settings, name), lambda value: host.change(**{name: value}))

        sizes = pygame.display.get_desktop_sizes()
        displays = {f"{number + 1}: {width}x{height}": number for number, (width, height) in enumerate(sizes)}
        mm = settings.players_square_mm
        return [
            OptionRow("Display", displays, chosen_display(settings), lambda one: host.change(players_display=one)),
            OptionRow("Full screen", _OFF_AND_ON, settings.players_full_screen, partial(set_full_screen, host)),
            row_for_setting("The view", "players_follow", {"Stays put": False, "Follows the action": True}),
            row_for_setting("Panels", "players_panels", {"Hidden": False, "Shown": True}),
            row_for_setting("Miniatures", "players_miniatures", {"None": "none", "Enemies": "enemies", "All": "all"}),
            OptionRow("True scale", _OFF_AND_ON, settings.players_true_scale, self._set_true_scale),
            row_for_setting(
                "A square", "players_square_mm", _SQUARES | ({} if mm in _SQUARES.values() else {f"{mm:g} mm": mm})
            ),
        ]

    def _set_true_scale(self, is_on: bool) -> None:
        if not is_on:
            self.host.change(players_true_scale=False)
        elif self.host.settings.players_diagonal:
            measurements.turn_true_scale_on(self.host)
        else:
            measurements.ask_for_diagonal(self.host)

    def _view_button(self) -> Button:
        return Button("Choose whose view", lambda: self.host.ask(ViewDialog(self.host, self._table)), "V")

    def _calibration_buttons(self) -> list[Button]:
        host, window = self.host, self._window
        measure = (lambda: host.ask(measurements.RulerDialog(host, window))) if window else None
        return [
            Button("Display's size", partial(measurements.ask_for_diagonal, host), "I"),
            Button("Measure with a ruler", measure, "R"),
            Button("Another square", partial(measurements.ask_for_square_size, host), "Q"),
        ]

    def _pan_buttons(self) -> list[Button]:
        return [self._map_button(way, key, way) for key, way in _MAP_KEYS.items()]

    def _zoom_buttons(self) -> list[Button]:
        window = self._window
        can_zoom = not (window and window.screen and window.screen.map.true_scale)
        return [
            self._map_button("Zoom in", "+", "+") if can_zoom else Button("Zoom in", None, "+"),
            self._map_button("Zoom out", "-", "-") if can_zoom else Button("Zoom out", None, "-"),
            self._map_button("Whole map" if can_zoom else "Middle", "Home", "Home"),
            Button("Look where I do", self._look_where_gm_does if window else None, "L"),
        ]

    def _map_button(self, label: str, key: str, players_key: str) -> Button:
        """Return a button that does what pressing `players_key` in the players' window would."""
        return Button(label, partial(self._window.on_key, players_key) if self._window else None, key)

    def _look_where_gm_does(self) -> None:
        if (window := self._window) and window.screen and window.gm_view_centre:
            window.screen.map.look_at(window.gm_view_centre)
            window.is_stale = True

    def _draw_content(self, column: Column) -> None:
        canvas = column.canvas
        left = pygame.Rect(column.left, column.y, column.width, 0)
        right = cut_right(left, canvas.px(_PREVIEW))
        cut_right(left, canvas.px(20))
        settings, controls = Column(canvas, left), Column(canvas, right)
        self._draw_settings(settings)
        self._draw_preview(controls)
        draw_heading(controls, "Move their view")
        draw_buttons(controls, *self._pan_buttons())
        draw_buttons(controls, *self._zoom_buttons())
        column.y = max(settings.y, controls.y)

    def _draw_settings(self, column: Column) -> None:
        canvas, button = column.canvas, self._view_button()
        row = column.take(canvas.px(theme.BUTTON))
        button.draw(canvas, cut_right(row, button.width(canvas)))
        canvas.text(f"It shows {describe_view(self._table, sides_shown(self._table))}.", row, theme.STRONG)
        column.skip()
        for number, option in enumerate(self._rows()):
            row = column.take(canvas.px(theme.BUTTON + 6))
            if number == self._row:
                canvas.plate(row, theme.BACKDROP, theme.EDGE)
            row.inflate_ip(-canvas.px(12), -canvas.px(8))
            colour = theme.GOLD if number == self._row else theme.TEXT
            canvas.text(option.label, cut_left(row, canvas.px(_LABELS)), theme.STRONG, colour)
            option.draw_values(canvas, row)
        column.skip()
        draw_buttons(column, *self._calibration_buttons())
        draw_remark(column, f"{self._describe_scale()} The arrow keys go through the rows and change them.")

    def _describe_scale(self) -> str:
        """Return a sentence or two on the display's size, and on what true scale comes to."""
        settings, window = self.host.settings, self._window
        if not settings.players_diagonal:
            return "True scale needs the display's size, or a line on it measured with a ruler."
        text = f"The display is taken to be {settings.players_diagonal:.1f} inches from corner to corner."
        if not (window and settings.players_true_scale):
            return text
        if pixels := square_pixels(settings, window.resolution):
            return f"{text} At {window.resolution[0]}x{window.resolution[1]}, a square is {pixels:.2f} pixels."
        return f"{text} True scale is not in use, since a square must be {SMALLEST_SQUARE} to {LARGEST_SQUARE} pixels."

    def _draw_preview(self, column: Column) -> None:
        """Draw a small picture of the players' window, which may be facing away from the GM."""
        canvas, window = column.canvas, self._window
        rect = column.take(column.width * 9 // 16)
        canvas.fill(rect, theme.BACKDROP)
        if not window:
            self._preview_of = 0, 0
            canvas.text("The players' window is closed.", rect, theme.BODY, theme.QUIET, "center")
            return
        place = window.canvas.rect.fit(rect)
        if self._preview_of != (window.frames_drawn, place.width):
            self._preview_of = window.frames_drawn, place.width
            rough = pygame.transform.scale(window.native.get_surface(), (2 * place.width, 2 * place.height))
            self._preview = pygame.transform.smoothscale(rough, place.size)
        canvas.surface.blit(self._preview, place)


class ViewDialog(Dialog):
    """Asks whose view the players' window shows. Nothing changes until it is confirmed, so a slip shows no secret."""

    def __init__(self, host: Host, table: Table) -> None:
        super().__init__(host, "Whose view do the players see?", self._draw_content, width=560)
        self._table, self._ticked = table, set(sides_shown(table))

    def draw(self, canvas: Canvas) -> None:
        sides = tuple(side for side in self._table.sides if side in self._ticked)
        show = partial(self._close, partial(choose_sides, self._table, sides)) if sides else None
        self.buttons = [Button("Cancel", self._close, "Esc"), Button("Show it", show, "Enter", is_main=True)]
        super().draw(canvas)

    def on_key(self, key: str) -> None:
        if not press_button_for_key(self._side_buttons(), key):
            super().on_key(key)

    def _side_buttons(self) -> list[Button]:
        return [
            Button(
                side,
                partial(self._ticked.symmetric_difference_update, [side]),
                str(number) if number < 10 else "",
                is_on=side in self._ticked,
            )
            for number, side in enumerate(self._table.sides, 1)
        ]

    def _draw_content(self, column: Column) -> None:
        column.paragraph("Choose the players' side. With several, they see only what all of those know.")
        column.skip(theme.PAD)
        draw_buttons(column, *self._side_buttons())
        column.skip()
        sides = [side for side in self._table.sides if side in self._ticked]
        outcome = f"They will see {describe_view(self._table, sides)}." if sides else "Choose at least one side."
        column.paragraph(outcome, theme.STRONG, theme.GOLD)
