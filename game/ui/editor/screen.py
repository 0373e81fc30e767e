"""The editor's screen: a bar of commands, a panel of tools, and the map."""

import gc
import math
from functools import partial

import pygame

from game.disk.errors import FileError
from game.render.shapes import Point
from game.ui import theme
from game.ui.briefing import counted
from game.ui.canvas import Action, Canvas, Pixel, Spot, cut_bottom, cut_left, cut_right, cut_top
from game.ui.dialogs import Dialog, list_keys
from game.ui.editor import playtest
from game.ui.editor.balance import BalancePanel
from game.ui.editor.context import EditorContext
from game.ui.editor.figures import FiguresPanel
from game.ui.editor.filing import Filing
from game.ui.editor.layout import LayoutPanel
from game.ui.editor.panel import Panel
from game.ui.editor.selection import SelectionPanel
from game.ui.editor.sides import SidesPanel
from game.ui.editor.story import StoryPanel
from game.ui.editor.table import draw_table
from game.ui.editor.terrain import TerrainPanel
from game.ui.editor.trial import TrialPanel
from game.ui.editor.walls import WallsPanel
from game.ui.screen import Host, Screen
from game.ui.widgets import Button, buttons_from_right, press, text_tip

_ARROWS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}
_DOUBLE_CLICK = 4  # pixels that the pointer may stray between its two clicks
_PAN = 80  # pixels a key press
_KEYS = (
    ("1-9", "Choose a tab; each tool's key is on its button"),
    ("Right-drag Ctrl+Arrows", "Pan"),
    ("Wheel + -", "Zoom"),
    ("Home", "Show the whole map"),
    ("Arrows", "Move the pointer by half a square"),
    ("Enter", "Click"),
    ("Space", "Hold the mouse button down, or let it go"),
    ("Ctrl+Z Ctrl+Y", "Undo and redo"),
    ("Ctrl+N Ctrl+O", "Start a new map; open or import"),
    ("Ctrl+S Ctrl+E", "Save; export"),
    ("F9", "Playtest, and come back"),
    ("Esc", "Put down the tool; leave"),
)


class Editor(Screen):
    def __init__(self, host: Host) -> None:
        self._host = host
        self.context = context = EditorContext(host)
        self.filing = Filing(context, self._on_taken_up)
        self.balance, self._trial, self._selection = BalancePanel(context), TrialPanel(context), SelectionPanel(context)
        self._layout = LayoutPanel(context)
        self._panels: list[Panel] = [self._layout, TerrainPanel(context), WallsPanel(context), self._selection]
        self._figures = FiguresPanel(context)
        self._panels += [self._figures, SidesPanel(context), StoryPanel(context), self._trial, self.balance]
        self._panel = self._panels[1]
        self._point: Point | None = None  # of the pointer, in squares
        self._start: Point | None = None  # of the stroke in hand
        self._panning: Pixel | None = None
        self._is_pointing_by_key = False
        self._spent_click: Pixel | None = None  # one that a dialog took, and that may be half of a double click
        gc.freeze()  # a full collection of all that is loaded by now would drop a frame in mid-stroke

    def leave(self, then: Action) -> None:
        def go() -> None:
            self.balance.forget()
            gc.unfreeze()
            then()

        self._drop_stroke()
        self.filing.leave(go)

    def rescue(self) -> str:
        """After an unexpected error. Says what has become of the work."""
        self._panning = None
        self._start_afresh()
        self.context.keep_typing()
        try:
            self.context.make_safe()
        except FileError as error:
            return f"Your map is still open, but no spare copy could be written, so leaving would lose it. {error}"
        is_unsaved = self.context.draft.is_unsaved
        return "Your map is safe, and will be offered back if you leave now." if is_unsaved else ""

    def add_creatures(self, text: str) -> None:
        self._drop_stroke()
        self._switch(self._figures)
        self._figures.add_creatures(text)

    @property
    def is_moving(self) -> bool:
        return self.context.is_moving or self.balance.is_running

    def update(self, seconds: float) -> None:
        self.context.update(seconds, is_resting=self._start is None)
        if self.balance.batch:
            self.balance.batch.update()

    def on_key(self, key: str) -> None:
        camera = self.context.camera
        if key in ("Enter", "Space") and self._point:
            if not self._start:
                self._press(self._point)
                if key == "Space":
                    return
            self._release()
        elif key in ("+", "=", "-"):
            camera.zoom(-2 if key == "-" else 2, camera.viewport.center)
        elif key in ("PgUp", "PgDn"):
            self._panel.scroll.move(-200 if key == "PgUp" else 200)
        elif key == "Home":
            camera.fit()
        elif self._start:
            if key == "Esc":
                self._drop_stroke()
        elif key == "?":
            self._host.ask(
                Dialog(self._host, "The editor's keys", partial(list_keys, keys=_KEYS, width=190), width=600)
            )
        elif not (key == "Esc" and self._panel.cancel()):
            if key in ("Ctrl+V", "Ctrl+A"):
                self._switch(self._selection)
            shown = [*self._files(), *self._commands()]
            keys = {"New": "Ctrl+N", "Save": "Ctrl+S", "Export": "Ctrl+E", "Undo": "Ctrl+Z", "Redo": "Ctrl+Y"}
            unshown = [Button(one.label, one.action, keys.get(one.label, "")) for one in shown]
            press([*self._panel.keys(), *self._tabs(), *shown, *unshown], key)

    def on_event(self, event: pygame.Event) -> None:
        camera = self.context.camera
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self._follow(event.pos)
            if self._spent_click and math.dist(event.pos, self._spent_click) > _DOUBLE_CLICK:
                self._spent_click = None
        if event.type == pygame.MOUSEBUTTONDOWN and self._point:
            if event.button == pygame.BUTTON_LEFT and not self._spent_click:
                self._press(self._point)
            elif event.button in (pygame.BUTTON_RIGHT, pygame.BUTTON_MIDDLE):
                self._panning = event.pos
        elif event.type == pygame.MOUSEBUTTONUP:
            if event.button == pygame.BUTTON_LEFT:
                self._spent_click = None if self._start or self._spent_click else event.pos
                self._release()
            else:
                self._panning = None
        elif event.type == pygame.MOUSEWHEEL and self._point:
            camera.zoom(event.y, camera.to_screen(*self._point))
        elif event.type == pygame.KEYDOWN and event.key in _ARROWS:
            dx, dy = _ARROWS[event.key]
            if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_ALT):
                camera.pan(-dx * _PAN, -dy * _PAN)
            else:
                self._nudge(dx, dy)

    def _follow(self, pixel: Pixel) -> None:
        camera, self._is_pointing_by_key = self.context.camera, False
        if self._panning:
            camera.pan(pixel[0] - self._panning[0], pixel[1] - self._panning[1])
            self._panning = pixel
        self._point_at(camera.to_map(pixel) if self._start or camera.viewport.collidepoint(pixel) else None)

    def _nudge(self, dx: int, dy: int) -> None:
        """Half squares reach edges and corners too."""
        camera = self.context.camera
        x, y = self._point or camera.to_map(camera.viewport.center)
        x, y = (
            min(max((round(2 * at) + by) / 2, 0), end)
            for at, by, end in ((x, dx, camera.columns), (y, dy, camera.rows))
        )
        self._is_pointing_by_key = True
        self._point_at((x, y))
        if not camera.viewport.collidepoint(camera.to_screen(x, y)):
            camera.centre_on(x, y)

    def _point_at(self, point: Point | None) -> None:
        self._point = point
        if self._start and point:
            self._panel.drag(self._start, point)

    def _press(self, point: Point) -> None:
        self._start = point
        self._panel.drag(point, point)

    def _release(self) -> None:
        start, self._start = self._start, None
        if start and self._point:
            self._panel.release(start, self._point)

    def _drop_stroke(self) -> None:
        if self._start:
            self._start = None
            self._panel.cancel()

    def _switch(self, panel: Panel) -> None:
        self._panel = panel

    def _start_afresh(self) -> None:
        self._start = None
        self.balance.forget()
        for panel in self._panels:
            panel.cancel()

    def _on_taken_up(self) -> None:
        self._start_afresh()
        if self._layout.is_picture_guessed:
            self._switch(self._layout)
            self._layout.line_up()

    def _tabs(self) -> list[Button]:
        return [
            Button(panel.name, partial(self._switch, panel), str(number), is_on=panel is self._panel)
            for number, panel in enumerate(self._panels, 1)
        ]

    def _files(self) -> list[Button]:
        return [
            Button("Menu", partial(self.leave, self._host.menu), "Esc"),
            Button("New", self.filing.new, tip=text_tip("A blank map. Ctrl+N")),
            Button("Open or import", self.filing.browse, tip=text_tip("A scenario, or another program's map. Ctrl+O")),
            Button("Save", self.filing.save, tip=text_tip("Your comments in the file are kept. Ctrl+S")),
            Button("Save as", self.filing.save_as),
            Button("Export", self.filing.export, tip=text_tip("A picture, a PDF to print, or a map for a VTT. Ctrl+E")),
        ]

    def _commands(self) -> list[Button]:
        context = self.context
        about = text_tip(f"You play {context.side}, and the computer plays the rest.")
        return [
            Button("Undo", context.undo if context.draft.can_undo else None, tip=text_tip("Ctrl+Z")),
            Button("Redo", context.redo if context.draft.can_redo else None, tip=text_tip("Ctrl+Y")),
            Button("Playtest", partial(playtest.playtest, context), playtest.KEY, tip=about, is_main=True),
        ]

    def draw(self, canvas: Canvas) -> None:
        room = canvas.rect.copy()
        bar, panel = cut_top(room, canvas.px(48)), cut_left(room, canvas.px(304))
        foot = cut_bottom(room, canvas.px(30))
        self._draw_map(canvas, room)
        for rect in bar, panel, foot:
            canvas.fill(rect, theme.PANEL)
        canvas.fill(pygame.Rect(bar.left, bar.bottom - 1, bar.width, 1), theme.LIT)
        canvas.fill(pygame.Rect(panel.right - 1, panel.top, 1, panel.height), theme.LIT)
        self._draw_bar(canvas, bar.inflate(-2 * canvas.pad, canvas.px(theme.BUTTON) - bar.height))
        self._draw_panel(canvas, canvas.inside(panel))
        self._draw_foot(canvas, foot.inflate(-2 * canvas.pad, 0))

    def _draw_map(self, canvas: Canvas, room: pygame.Rect) -> None:
        camera = self.context.camera
        if camera.viewport != room:
            camera.viewport = room
            camera.fit()
        point = self._point if canvas.pointer or self._is_pointing_by_key else None
        with canvas.clipped(room):
            draw_table(canvas, self.context)
            self._panel.draw_over(canvas.surface, self._start, point)
            if point and self._is_pointing_by_key:
                for colour, radius in (theme.BACKDROP, 6), (theme.GOLD, 4):
                    pygame.draw.circle(canvas.surface, colour, camera.to_screen(*point), canvas.px(radius))

    def _draw_bar(self, canvas: Canvas, row: pygame.Rect) -> None:
        for button in self._files():
            button.draw(canvas, cut_left(row, button.width(canvas)))
            cut_left(row, canvas.gap)
        buttons_from_right(canvas, row, self._commands())
        draft = self.context.draft
        row.inflate_ip(-2 * canvas.pad, 0)
        mark = "unsaved" * draft.is_unsaved
        width = min(canvas.width_of(draft.title, theme.HEADING), row.width - canvas.width_of(mark) - canvas.gap)
        canvas.text(draft.title, cut_left(row, width), theme.HEADING, theme.GOLD)
        canvas.text(mark, row.move(canvas.px(8), canvas.px(1)), theme.SMALL, theme.QUIET)

    def _draw_panel(self, canvas: Canvas, room: pygame.Rect) -> None:
        tabs, gap = self._tabs(), canvas.px(3)
        for first in range(0, len(tabs), 3):
            row = cut_top(room, canvas.px(28))
            for tab in tabs[first : first + 3]:
                rect = cut_left(row, (room.width + gap) // 3)
                self._draw_tab(canvas, rect.move_to(size=(rect.width - gap, rect.height - gap)), tab)
        cut_top(room, canvas.px(4))
        canvas.fill(cut_top(room, 1), theme.LIT)
        cut_top(room, canvas.px(9))
        with self._panel.scroll.column(canvas, room) as column:
            self._panel.draw(column)

    def _draw_tab(self, canvas: Canvas, rect: pygame.Rect, tab: Button) -> None:
        fill = theme.GOLD if tab.is_on else theme.RAISED if canvas.is_pointed_at(rect) else theme.BACKDROP
        canvas.plate(rect, fill)
        canvas.add(Spot(rect, f"{tab.label} tab", tab.action))
        words = rect.inflate(-canvas.px(16), 0)
        canvas.text(tab.key, cut_left(words, canvas.px(14)), theme.LABEL, theme.RAISED if tab.is_on else theme.FAINT)
        canvas.text(tab.label, words, theme.STRONG, theme.BACKDROP if tab.is_on else theme.TEXT)

    def _draw_foot(self, canvas: Canvas, row: pygame.Rect) -> None:
        context = self.context
        if concerns := context.review.concerns if context.review else []:
            text = counted(len(concerns), "warning")
            rect = cut_right(row, canvas.width_of(text, theme.LABEL) + canvas.pad)
            canvas.text(text, rect, theme.LABEL, theme.BAD, "midright")
            canvas.add(Spot(rect, "Warnings", partial(self._switch, self._trial), text_tip(concerns[0].text)))
        if self._point and self._panel.is_on_map(self._point):
            square = self._panel.square(self._point)
            stand = context.stand_at(square)
            text = f"{stand.name if stand else context.map.terrain(square).name}  {list(square)}"
            canvas.text(
                text, cut_right(row, canvas.width_of(text, theme.SMALL) + canvas.pad), theme.SMALL, align="midright"
            )
        canvas.text(self._panel.hint, row, theme.SMALL, theme.QUIET)
