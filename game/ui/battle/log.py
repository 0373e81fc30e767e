"""The log: what one side has seen happen. A line opens into its rolls and its rule."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import pairwise, takewhile

import pygame

from game.engine.display import Line
from game.render.scene import Scene
from game.ui import theme
from game.ui.battle.playback import Playback
from game.ui.canvas import Canvas, Column, Spot
from game.ui.widgets import Button, Scroll, chevron, draw_rule
from game.view.words import paragraphs


@dataclass
class LogRow:
    line: Line
    side: str | None = None
    is_briefing: bool = False
    is_open: bool = False
    height: int = 0  # kept, since a long battle has thousands of lines


class Log:
    def __init__(self, playback: Playback, open_book: Callable[[str], None] | None) -> None:
        self._playback, self._book, self._open_book = playback, playback.welcome.book, open_book
        self.scroll = Scroll()
        briefing = playback.welcome.briefing
        opening = (
            Line(briefing.title, tone="heading"),
            *(Line(text, tone="quiet") for text in paragraphs(briefing.text)),
        )
        self._briefing = [LogRow(line, is_briefing=True) for line in opening]
        self._rows: list[LogRow] = []
        self._lines = playback.log  # the list from which the rows were made
        self._laid_out_for = 0, 0.0
        self._sought: LogRow | None = None  # to be scrolled to

    def visible_rows(self) -> list[LogRow]:
        """Return the briefing and the log's lines, without the headings of ranks that have no lines."""
        rows = [*self._briefing, *self._rows]
        return [*(one for one, after in pairwise(rows) if not one.line.rank or after.line.tone != "heading"), rows[-1]]

    def open_earlier(self) -> None:
        """For the keyboard: open the latest line, and then each one before it in turn."""
        rows = [row for row in self.visible_rows() if self._can_open(row.line)]
        now = next((number for number, row in enumerate(rows) if row.is_open), 0)
        self.close_all()
        if rows:
            self._sought = rows[now - 1]
            self._sought.is_open, self._sought.height = True, 0

    def close_all(self) -> bool:
        """Close every open line, and say whether there was one."""
        opened = [entry for entry in self._rows if entry.is_open]
        for entry in opened:
            entry.is_open, entry.height = False, 0
        return bool(opened)

    def draw(self, canvas: Canvas, rect: pygame.Rect) -> None:
        room, scene = canvas.inside(rect), self._playback.scene
        is_following = self._follow_playback() or (self.scroll.is_at_end and not self.is_being_read)
        if not rect.height:
            self._laid_out_for = 0, 0.0
            return
        entries = self.visible_rows()
        is_resized, self._laid_out_for = self._laid_out_for != (room.width, canvas.scale), (room.width, canvas.scale)
        for entry in (*self._briefing, *self._rows):
            if is_resized or not entry.height:
                entry.height = canvas.height_of(partial(self._write_row, entry=entry, scene=scene), room.width)
        if self._sought:
            above = takewhile(lambda entry: entry is not self._sought, entries)
            top = sum(entry.height for entry in above) - canvas.px(18)
            most = max(0, sum(entry.height for entry in entries) - room.height)
            self.scroll.offset, self._sought = min(max(0, top), most), None
        elif is_following or (is_resized and not self.is_being_read):
            self.scroll.offset = max(0, sum(entry.height for entry in entries) - room.height)
        with self.scroll.column(canvas, room, theme.BACKDROP) as column:
            for entry in entries:
                row = column.take(entry.height)
                if canvas.shows(row):
                    self._draw_row(canvas, row, entry, scene)

    @property
    def is_being_read(self) -> bool:
        """Whether a line is open, in which case the log does not scroll away from it."""
        return any(entry.is_open for entry in self._rows)

    def _follow_playback(self) -> bool:
        """Make the rows match the lines that have been shown, and say whether anything changed."""
        lines, rows, before = self._playback.log, self._rows, len(self._rows)
        if lines is not self._lines:  # the log has been replaced, most often by one that begins in the same way
            same = takewhile(lambda pair: pair[0].line == pair[1].line, zip(rows, lines, strict=False))
            rows[:], self._lines, before = [row for row, _ in same], lines, -1
            self.close_all()
        rows += [LogRow(*line) for line in lines[len(rows) :]]
        return len(rows) != before

    def _can_open(self, line: Line) -> bool:
        """Say whether a line has details or a rule to open into."""
        return line.tone != "heading" and (bool(line.detail) or line.rule in self._book)

    def _open_or_close(self, entry: LogRow, row: pygame.Rect, window: pygame.Rect) -> None:
        entry.is_open, entry.height = not entry.is_open, 0
        if entry.is_open and row.top > window.top + window.height // 3:
            self.scroll.offset += row.top - window.top - window.height // 3

    def _draw_row(self, canvas: Canvas, row: pygame.Rect, entry: LogRow, scene: Scene) -> None:
        if self._can_open(entry.line):
            if entry.is_open or canvas.is_pointed_at(row):
                canvas.plate(row, theme.RAISED if canvas.is_pointed_at(row) else theme.PANEL)
            arrow = chevron(canvas.px(9), 0 if entry.is_open else -90, theme.FAINT)
            canvas.stamp(arrow, (row.right - canvas.px(8), row.top + canvas.px(12)))
            canvas.add(Spot(row, entry.line.text, partial(self._open_or_close, entry, row, canvas.surface.get_clip())))
        self._write_row(Column(canvas, row), entry, scene)

    def _draw_book_link(self, column: Column, rule: str) -> None:
        if self._open_book:
            canvas, link = column.canvas, Button("Open the rule book", partial(self._open_book, rule))
            column.skip(4)
            link.draw(canvas, column.take(canvas.px(26)).move_to(width=link.width(canvas)))

    def _write_row(self, column: Column, entry: LogRow, scene: Scene) -> None:
        canvas, line = column.canvas, entry.line
        if line.tone == "heading":
            column.skip(theme.GAP * (not entry.is_briefing))
            column.caption(line.text)
            return
        column.skip(2)
        with column.indented(canvas.px(10) * (not entry.is_briefing), canvas.px(16)):
            text = column.paragraph(line.text, theme.BODY, theme.TONES[line.tone])
            if entry.is_open:
                for detail in line.detail:
                    column.paragraph(detail, theme.SMALL, theme.QUIET)
                if line.rule in self._book:
                    column.skip(4)
                    draw_rule(column, self._book[line.rule])
                    self._draw_book_link(column, line.rule)
                column.skip(4)
        if entry.side:
            stripe = pygame.Rect(
                column.left + canvas.px(1), text.top + canvas.px(3), canvas.px(3), text.height - canvas.px(5)
            )
            canvas.fill(stripe, theme.legible(scene.styles[entry.side].colour))
        column.skip(2)
