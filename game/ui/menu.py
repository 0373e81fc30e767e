"""The menu: the shipped scenarios and the player's saved battles."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property, partial
from pathlib import Path

import pygame

from game.engine.battle import Battle
from game.engine.ruleset import Scenario
from game.files.errors import FileError
from game.files.folders import saves_folder
from game.files.saves import SUFFIX, open_file
from game.files.scenarios import shipped
from game.render.mat import thumbnail
from game.render.scene import picture_of
from game.ui import theme
from game.ui.briefing import counted, draw_briefing
from game.ui.canvas import Canvas, Column, Spot, cut_bottom, cut_left, cut_right, cut_top
from game.ui.dialogs import list_faults, show_keys
from game.ui.screen import Host, Screen
from game.ui.widgets import Button, Scroll, buttons_from_right, press

SCENARIOS, SAVES = "Scenarios", "Saved battles"
_WIDEST = 1500


@dataclass
class Entry:
    """A file in the list. It is read when it is first seen."""

    path: Path
    saved: datetime | None = None
    pictures: dict[tuple[int, int], pygame.Surface] = field(default_factory=dict)

    @cached_property
    def opened(self) -> Battle | Scenario | FileError:
        try:
            return open_file(self.path)
        except FileError as error:
            return error

    @property
    def scenario(self) -> Scenario | None:
        opened = self.opened
        return opened.scenario if isinstance(opened, Battle) else opened if isinstance(opened, Scenario) else None

    @property
    def title(self) -> str:
        return self.scenario.title if self.scenario else self.path.stem

    @property
    def note(self) -> str:
        if isinstance(self.opened, FileError):
            return "Cannot be read"
        if isinstance(self.opened, Battle):
            stage = "Over" if self.opened.outcome else f"Round {max(1, self.opened.state.round)}"
            return f"{stage}  ·  {self.saved:%d %b %Y, %H:%M}" if self.saved else stage
        start = self.opened.start
        size = f"{start.board.width} × {start.board.height} squares"  # noqa: RUF001
        return f"{counted(len(start.figures), 'figure')}  ·  {size}"


class Menu(Screen):
    def __init__(self, host: Host) -> None:
        self._host = host
        self._lists = {SCENARIOS: [Entry(path) for path in shipped().values()], SAVES: _saves()}
        self._tab, self._chosen = SCENARIOS, 0
        self._list, self._details = Scroll(), Scroll()
        self._rows: list[pygame.Rect] = []
        self._window = pygame.Rect()
        self._may_paint, self._is_unfinished = True, False

    @property
    def is_moving(self) -> bool:
        return self._is_unfinished

    def on_key(self, key: str) -> None:
        if key in ("Up", "Down") and self._rows:
            self._choose((self._chosen + (1 if key == "Down" else -1)) % len(self._rows))
            self._list.reveal(self._rows[self._chosen], self._window)
        elif key in ("Tab", "Left", "Right"):
            self._switch(SAVES if self._tab == SCENARIOS else SCENARIOS)
        else:
            press([self._play_button()], key)

    def draw(self, canvas: Canvas) -> None:
        # Maps are slow to paint, so one is done each frame and the menu is up at once.
        self._may_paint, self._is_unfinished = True, False
        canvas.fill(canvas.rect, theme.BACKDROP)
        room = canvas.rect.inflate(min(-canvas.px(56), canvas.px(_WIDEST) - canvas.rect.width), -canvas.px(44))
        self._draw_heading(canvas, cut_top(room, canvas.px(56)))
        cut_top(room, canvas.px(16))
        left = cut_left(room, canvas.px(360))
        cut_left(room, canvas.px(16))
        for panel in left, room:
            canvas.plate(panel, theme.PANEL, theme.RAISED)
        if entry := self._entry:
            self._draw_details(canvas, room.inflate(-canvas.px(36), -canvas.px(36)), entry)
        else:
            canvas.text("Nothing here yet. Ctrl+S saves a battle.", room, theme.BODY, theme.QUIET, "center")
        self._draw_list(canvas, canvas.inside(left))

    @property
    def _entry(self) -> Entry | None:
        entries = self._lists[self._tab]
        return entries[self._chosen] if entries else None

    def _switch(self, tab: str) -> None:
        self._tab, self._list = tab, Scroll()
        self._choose(0)

    def _choose(self, index: int) -> None:
        self._chosen, self._details = index, Scroll()

    def _play_button(self) -> Button:
        entry = self._entry
        play = partial(self._host.open, entry.path) if entry and entry.scenario else None
        return Button("Play" if self._tab == SCENARIOS else "Resume", play, "Enter", is_main=True)

    def _draw_heading(self, canvas: Canvas, row: pygame.Rect) -> None:
        host = self._host
        buttons = [
            Button("Open a file", host.browse, "Ctrl+O"),
            Button("Keys", partial(show_keys, host), "?"),
            Button("Quit", host.quit),
        ]
        buttons_from_right(canvas, row.inflate(0, canvas.px(theme.BUTTON) - row.height), buttons)
        name = cut_left(row, canvas.width_of("Spearpoint", theme.DISPLAY) + canvas.px(18))
        canvas.text("Spearpoint", name, theme.DISPLAY, theme.GOLD)
        canvas.text("Skirmishes with miniatures, by the rules", row.move(0, canvas.px(9)), colour=theme.QUIET)

    def _draw_list(self, canvas: Canvas, room: pygame.Rect) -> None:
        tabs = cut_top(room, canvas.px(theme.BUTTON))
        width = (tabs.width - canvas.gap) // 2
        for tab, rect in (SCENARIOS, cut_left(tabs, width)), (SAVES, cut_right(tabs, width)):
            Button(tab, partial(self._switch, tab), is_on=tab == self._tab).draw(canvas, rect)
        cut_top(room, canvas.pad)
        self._window = room
        with self._list.column(canvas, room) as column:
            self._rows = [column.take(canvas.px(58)) for _ in self._lists[self._tab]]
            for index, row in enumerate(self._rows):
                if canvas.shows(row):
                    self._draw_row(canvas, row.copy(), index)

    def _draw_row(self, canvas: Canvas, row: pygame.Rect, index: int) -> None:
        entry, is_chosen = self._lists[self._tab][index], index == self._chosen
        if is_chosen or canvas.is_pointed_at(row):
            canvas.plate(row, theme.RAISED, theme.GOLD if is_chosen else None)
        canvas.add(Spot(row, entry.title, partial(self._choose, index)))
        room = row.inflate(-2 * canvas.gap, -2 * canvas.gap)
        self._draw_picture(canvas, cut_left(room, canvas.px(68)), entry, is_large=False)
        cut_left(room, canvas.pad)
        room.inflate_ip(0, -canvas.gap)
        canvas.text(entry.title, cut_top(room, room.height // 2), theme.STRONG)
        canvas.text(entry.note, room, theme.SMALL, theme.QUIET)

    def _draw_details(self, canvas: Canvas, room: pygame.Rect, entry: Entry) -> None:
        head = cut_top(room, canvas.px(40))
        self._play_button().draw(canvas, cut_right(head, canvas.px(150)))
        canvas.text(entry.title, head, theme.TITLE)
        cut_top(room, canvas.pad)
        if isinstance(entry.opened, FileError):
            list_faults(Column(canvas, room), entry.opened)
        elif entry.scenario:
            content = partial(draw_briefing, scenario=entry.scenario)
            words = cut_bottom(room, min(canvas.height_of(content, room.width), room.height * 11 // 20))
            cut_bottom(room, canvas.pad)
            self._draw_picture(canvas, room, entry, is_large=True)
            with self._details.column(canvas, words) as column:
                content(column)

    def _draw_picture(self, canvas: Canvas, rect: pygame.Rect, entry: Entry, is_large: bool) -> None:
        if entry.scenario and rect.size not in entry.pictures:
            if self._may_paint:
                rules, opened = entry.scenario.rules, entry.opened
                state = opened.state if isinstance(opened, Battle) else entry.scenario.start
                picture = picture_of(rules, state, rect.size) if is_large else thumbnail(state.board.map, rect.size)
                entry.pictures = dict([*list(entry.pictures.items())[-2:], (rect.size, picture)])
            self._may_paint, self._is_unfinished = False, True
        if rect.size in entry.pictures:
            canvas.surface.blit(entry.pictures[rect.size], rect)
        else:
            canvas.fill(rect, theme.BACKDROP)


def _saves() -> list[Entry]:
    """The newest first."""
    found = []
    with suppress(OSError):
        for path in saves_folder().glob(f"*{SUFFIX}"):
            with suppress(OSError):
                found.append((path.stat().st_mtime, path))
    return [Entry(path, datetime.fromtimestamp(when)) for when, path in sorted(found, reverse=True)]
