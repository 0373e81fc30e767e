"""The players' window on the desktop: which display it is on, which table it watches, and when it is drawn."""

from time import perf_counter

import pygame

from game.files.settings import Settings
from game.render import sound
from game.render.shapes import Point
from game.table.seat import TableSeat
from game.table.table import Table
from game.ui.battle import BattleScreen
from game.ui.canvas import Canvas
from game.ui.keys import key_name, standardised
from game.ui.native import SecondWindow, app_icon, with_positions_in_pixels
from game.ui.players_window.screen import PlayersScreen, draw_between_battles, draw_measuring_line
from game.ui.players_window.sides import describe_view, remember_sides, sides_shown
from game.ui.players_window.true_scale import square_pixels
from game.ui.result import ResultScreen
from game.ui.screen import Host, Screen
from game.view.updates import Role

TITLE = "Spearpoint: the players' window"
_SMALLEST = (640, 400)
_TEXT_ZOOM = 1.2  # it is read from across a room
_TAKING_FOCUS = 2.0  # seconds after it opens in which a new window may take the keyboard
_CATCHING_UP = 3  # times the usual speed
# When the two windows do not fit in one frame, this one is drawn less often.
_LONGEST_WAIT, _LONGEST_COUNTED = 0.045, 0.05  # seconds; the second keeps one slow frame from delaying the next
_GMS_SHARE = 3  # times as long as drawing this one takes
_MOUSE_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL)


def chosen_display(settings: Settings) -> int | None:
    """Return the number of the display for the players' window, from 0, or None if it is not connected."""
    count = pygame.display.get_num_displays()
    number = count - 1 if settings.players_display is None else settings.players_display
    return number if number < count else None


def set_full_screen(host: Host, is_on: bool) -> None:
    """Switch full screen for the players' window. The display is remembered too, so that it never fills another."""
    host.change(players_full_screen=is_on, players_display=chosen_display(host.settings) or 0)


def current_window() -> "PlayersWindow | None":
    """Return the players' window, or None if it is not open."""
    return SecondWindow.current if isinstance(SecondWindow.current, PlayersWindow) else None


class PlayersWindow(SecondWindow):
    """Making one opens it, in place of any other."""

    def __init__(self, host: Host, table: Table) -> None:
        self.host, self._settings = host, host.settings
        self.table: Table | None = None
        self.screen: PlayersScreen | None = None  # None between battles
        self.gm_view_centre: Point | None = None  # the map position in the middle of the GM's window
        self._shows_measuring_line = False
        self.is_stale = True
        self.frames_drawn = 0
        self._seconds_undrawn = self._drawing_took = 0.0
        self._seated_gm_at: Table | None = None  # the last table whose GM was seated for this window
        self._placement = self._wanted_placement()
        self._gives_keyboard_back_until = 0.0
        self.native = self._open_native()
        self.canvas = self._new_canvas()
        self._drawn_with = repr(self._settings)
        if other := current_window():
            other.close()
        SecondWindow.current = self
        self.watch(table)

    @property
    def resolution(self) -> tuple[int, int]:
        """The size in pixels of the display that the window is on."""
        display, is_full_screen = self._placement
        if is_full_screen:
            return self.canvas.rect.size
        sizes = pygame.display.get_desktop_sizes()
        width, height = sizes[min(display, len(sizes) - 1)]
        return round(width * self.canvas.density), round(height * self.canvas.density)

    def close(self) -> None:
        """Close the window. If opening it seated the GM, the main window is for sharing again."""
        SecondWindow.current, self.host.is_muted = None, False
        self.native.destroy()
        if self.table and self.table is self._seated_gm_at and not self.table.guests:
            self.table.seat_gm(False)

    def watch(self, table: Table | None) -> None:
        """Show this table's battle and give the main window the GM's view of it, or with None show no battle."""
        self.table, self.screen = table, None
        self.host.is_muted = table is not None  # the GM's sounds would tell the room of unseen fights
        self.show_measuring_line(False)
        if table:
            if not table.is_gm_at_screen:
                table.seat_gm(True)
                self._seated_gm_at = table
            self.show_view_of(table, sides := sides_shown(table))
            news = f"The players' window shows {describe_view(table, sides)}. This window shows everything."
            if chosen_display(self._settings) is None:
                news += " The display that was chosen for the players is not connected."
            self.host.tell(news)

    def show_view_of(self, table: Table, sides: tuple[str, ...]) -> None:
        """Show what all of these sides know. There must be at least one, since a seat with none sees everything."""
        assert sides
        seat = TableSeat(table, Role(sees=sides), player="watcher")
        earlier_map = self.screen.map if self.screen else None
        self.screen = PlayersScreen(seat, self._settings, earlier_map)
        self.is_stale = True

    def show_measuring_line(self, is_shown: bool) -> None:
        """Show or hide the line that the GM measures with a real ruler."""
        self._shows_measuring_line, self.is_stale = is_shown, True

    def take_own_events(self, events: list[pygame.Event]) -> list[pygame.Event]:
        for_main = []
        for event in events:
            source = getattr(event, "window", None)
            if source is self.native:
                if SecondWindow.current is self:  # an earlier event may have closed it
                    self._handle(event)
            elif source and event.type == pygame.WINDOWCLOSE:
                for_main.append(pygame.Event(pygame.QUIT))  # SDL sends that only when the last window is closed
            else:
                for_main.append(event)
                if source and event.type == pygame.WINDOWFOCUSLOST and perf_counter() < self._gives_keyboard_back_until:
                    self._gives_keyboard_back_until = 0
                    source.focus()
        return for_main

    def run_frame(self, main_screen: Screen, last_table: Table | None, seconds: float, ends_at: float) -> None:
        try:
            table, is_behind = _table_in_play(main_screen, last_table), False
            if self.host.coach and table is not self.table:
                table = None  # a lesson or a playtest is not for the players, unless the window was opened on it
            if table is not self.table:
                self.watch(table)
            if isinstance(main_screen, BattleScreen):
                camera, is_behind = main_screen.map_view.camera, not main_screen.playback.is_animating
                self.gm_view_centre = camera.to_map(camera.viewport.center)
            self._update(seconds, is_behind)
            self._draw_if_there_is_time(ends_at - perf_counter())
        except Exception:
            self.close()  # or it would fail again in every frame
            raise

    def _handle(self, event: pygame.Event) -> None:
        self.is_stale |= event.type != pygame.MOUSEMOTION or any(event.buttons)
        if event.type == pygame.WINDOWCLOSE:
            self.close()
        elif event.type == pygame.KEYDOWN:
            self.on_key(key_name(standardised(event)))
        elif event.type in _MOUSE_EVENTS and self.screen:
            self.screen.on_mouse(with_positions_in_pixels(event, self.canvas.density))

    def _update(self, seconds: float, is_behind: bool) -> None:
        """Follow the settings and let time pass. Animations hurry if they are behind those in the GM's window."""
        settings = self._settings
        self._seconds_undrawn += seconds
        if self._drawn_with != (now := repr(settings)):
            self._drawn_with, self.is_stale = now, True
            self._follow_placement()
        if self.screen:
            is_hurried = is_behind and self.screen.playback.is_animating
            self.is_stale |= self.screen.update(seconds, settings.speed * (_CATCHING_UP if is_hurried else 1))
            for name in self.screen.playback.take_sounds():
                if settings.sound:
                    sound.play(name)

    def _draw_if_there_is_time(self, seconds_to_spare: float) -> None:
        """Draw whatever has changed, if the GM's window has left time for that or it cannot be put off longer."""
        is_overdue = self._seconds_undrawn >= max(_LONGEST_WAIT, _GMS_SHARE * self._drawing_took)
        if self.is_stale and (self._drawing_took <= seconds_to_spare or is_overdue):
            began = perf_counter()
            self._draw()
            self._seconds_undrawn, self._drawing_took = 0, min(perf_counter() - began, _LONGEST_COUNTED)

    def _draw(self) -> None:
        canvas = self.canvas = self._new_canvas()
        if self.screen:
            self.screen.draw(canvas, square_pixels(self._settings, self.resolution))
        else:
            draw_between_battles(canvas)
        if self._shows_measuring_line:
            draw_measuring_line(canvas)
        self.native.flip()
        self.is_stale, self.frames_drawn = False, self.frames_drawn + 1

    def on_key(self, key: str) -> None:
        """Switch full screen, pan or zoom, if the key is for one of those."""
        self.is_stale = True
        _, is_full_screen = self._placement
        if key == "F11" or (key == "Esc" and is_full_screen):
            set_full_screen(self.host, not is_full_screen)
        elif self.screen:
            self.screen.on_key(key)

    def _wanted_placement(self) -> tuple[int, bool]:
        """Return the display to be on, and whether to fill it. Without its own display, it must not hide the GM's."""
        display = chosen_display(self._settings)
        return (0, False) if display is None else (display, self._settings.players_full_screen)

    def _follow_placement(self) -> None:
        """Move to the display and mode in the settings. Some desktops place only new windows, so it makes one."""
        if self._placement != (wanted := self._wanted_placement()):
            self._placement, old = wanted, self.native
            self.native = self._open_native(keeps_keyboard=old.focused)
            self.canvas = self._new_canvas()
            old.destroy()

    def _open_native(self, *, keeps_keyboard: bool = False) -> pygame.Window:
        """Open the system's window. On a display of its own, it leaves the keyboard with the GM's window."""
        display, is_full_screen = self._placement
        if display and not keeps_keyboard:
            self._gives_keyboard_back_until = perf_counter() + _TAKING_FOCUS
        width, height = pygame.display.get_desktop_sizes()[display]
        size = (width, height) if is_full_screen else (width * 2 // 3, height * 2 // 3)
        centred = pygame.WINDOWPOS_CENTERED | display  # SDL's way to say "in the middle of this display"
        native = pygame.Window(
            TITLE, size, (centred, centred), resizable=True, allow_high_dpi=True, fullscreen_desktop=is_full_screen
        )
        native.minimum_size = _SMALLEST
        native.set_icon(app_icon())
        return native

    def _new_canvas(self) -> Canvas:
        surface = self.native.get_surface()
        return Canvas(surface, zoom=_TEXT_ZOOM, density=surface.width / self.native.size[0])


def _table_in_play(main_screen: Screen, last_table: Table | None) -> Table | None:
    """Return the table on this computer whose battle or result the main window is showing, if there is one."""
    if isinstance(main_screen, BattleScreen) and isinstance(seat := main_screen.client.seat, TableSeat):
        return seat.table
    return last_table if isinstance(main_screen, ResultScreen) else None


def choose_sides(table: Table, sides: tuple[str, ...]) -> None:
    """Have the players' window show what all of these sides know, now or when it opens."""
    remember_sides(table, sides)
    if (window := current_window()) and window.table is table:
        window.show_view_of(table, sides)
