"""The log: what one side has seen happen. A line opens into its rolls and its rule."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import pairwise, takewhile

import pygame

from game.engine.battle import Battle, HistoryEntry
from game.engine.display import Line
from game.render.scene import Scene
from game.ui import theme
from game.ui.battle.viewpoint import Eyes, is_known
from game.ui.briefing import paragraphs
from game.ui.canvas import Canvas, Column, Spot
from game.ui.widgets import Button, Scroll, chevron, explain


@dataclass
class Entry:
    line: Line
    record: HistoryEntry | None = None  # None: the briefing
    number: int = -1  # of the record
    is_open: bool = False
    height: int = 0  # kept, since a long battle has thousands of lines


class Log:
    def __init__(self, battle: Battle, open_book: Callable[[str], None] | None) -> None:
        self._battle, self._book, self._open_book = battle, battle.rules.book, open_book
        self.scroll = Scroll()
        opening = [Line(text, tone="quiet") for text in paragraphs(battle.scenario.briefing)]
        self._entries = [Entry(line) for line in (Line(battle.scenario.title, tone="heading"), *opening)]
        self._read = 0
        self._laid_out_for = 0, 0.0
        self._eyes: Eyes = ()
        self._sought: Entry | None = None  # to be scrolled to

    def known_to(self, eyes: Eyes) -> list[Entry]:
        """Less the heading of a rank that has passed with nothing to tell."""
        known = [entry for entry in self._entries if not entry.record or is_known(eyes, entry.record)]
        told = (one for one, after in pairwise(known) if not one.line.rank or after.line.tone != "heading")
        return [*told, known[-1]]

    def latest(self, eyes: Eyes) -> str:
        return self.known_to(eyes)[-1].line.text

    def open_earlier(self, eyes: Eyes) -> None:
        """For the keyboard: open the latest line, and then each one before it in turn."""
        entries = [entry for entry in self.known_to(eyes) if self._opens(entry.line)]
        now = next((number for number, entry in enumerate(entries) if entry.is_open), 0)
        self.close_all()
        if entries:
            self._sought = entries[now - 1]
            self._sought.is_open, self._sought.height = True, 0

    def close_all(self) -> bool:
        """False if none was open."""
        opened = [entry for entry in self._entries if entry.is_open]
        for entry in opened:
            entry.is_open, entry.height = False, 0
        return bool(opened)

    def draw(self, canvas: Canvas, rect: pygame.Rect, eyes: Eyes, shown: int, scene: Scene) -> None:
        """Of the battle's records, only the first `shown` have happened yet."""
        room = canvas.inside(rect)
        if eyes != self._eyes:
            self.close_all()
        is_following = (shown, eyes) != (self._read, self._eyes) or (self.scroll.is_at_end and not self.is_being_read)
        self._eyes = eyes
        self._catch_up(shown)
        if not rect.height:
            self._laid_out_for = 0, 0.0
            return
        entries = self.known_to(eyes)
        is_resized, self._laid_out_for = self._laid_out_for != (room.width, canvas.scale), (room.width, canvas.scale)
        for entry in self._entries:
            if is_resized or not entry.height:
                entry.height = canvas.height_of(partial(self._write, entry=entry, scene=scene), room.width)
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
                    self._draw_entry(canvas, row, entry, scene)

    @property
    def is_being_read(self) -> bool:
        """An open line stays where it was clicked."""
        return any(entry.is_open for entry in self._entries)

    def _catch_up(self, shown: int) -> None:
        history, entries = self._battle.history, self._entries
        # The history can be wound back, and then go another way.
        while entries[-1].record and (entries[-1].number >= shown or history[entries[-1].number] != entries[-1].record):
            entries.pop()
            self._read = entries[-1].number + 1
        for number in range(self._read, shown):
            if line := self._battle.rules.display.line(history[number].event):
                entries.append(Entry(line, history[number], number))
        self._read = shown

    def _opens(self, line: Line) -> bool:
        return line.tone != "heading" and (bool(line.detail) or line.rule in self._book)

    def _toggle(self, entry: Entry, row: pygame.Rect, window: pygame.Rect) -> None:
        entry.is_open, entry.height = not entry.is_open, 0
        if entry.is_open and row.top > window.top + window.height // 3:
            self.scroll.offset += row.top - window.top - window.height // 3

    def _draw_entry(self, canvas: Canvas, row: pygame.Rect, entry: Entry, scene: Scene) -> None:
        if self._opens(entry.line):
            if entry.is_open or canvas.is_pointed_at(row):
                canvas.plate(row, theme.RAISED if canvas.is_pointed_at(row) else theme.PANEL)
            arrow = chevron(canvas.px(9), 0 if entry.is_open else -90, theme.FAINT)
            canvas.stamp(arrow, (row.right - canvas.px(8), row.top + canvas.px(12)))
            canvas.add(Spot(row, entry.line.text, partial(self._toggle, entry, row, canvas.surface.get_clip())))
        self._write(Column(canvas, row), entry, scene)

    def _draw_link(self, column: Column, rule: str) -> None:
        if self._open_book:
            canvas, link = column.canvas, Button("Open the rule book", partial(self._open_book, rule))
            column.skip(4)
            link.draw(canvas, column.take(canvas.px(26)).move_to(width=link.width(canvas)))

    def _write(self, column: Column, entry: Entry, scene: Scene) -> None:
        canvas, line = column.canvas, entry.line
        if line.tone == "heading":
            column.skip(theme.GAP * (entry.record is not None))
            column.caption(line.text)
            return
        column.skip(2)
        with column.indented(canvas.px(10) * (entry.record is not None), canvas.px(16)):
            text = column.paragraph(line.text, theme.BODY, theme.TONES[line.tone])
            if entry.is_open:
                for detail in line.detail:
                    column.paragraph(detail, theme.SMALL, theme.QUIET)
                if line.rule in self._book:
                    column.skip(4)
                    explain(column, self._book[line.rule])
                    self._draw_link(column, line.rule)
                column.skip(4)
        if line.figure in (figures := self._battle.state.figures):
            stripe = pygame.Rect(
                column.left + canvas.px(1), text.top + canvas.px(3), canvas.px(3), text.height - canvas.px(5)
            )
            canvas.fill(stripe, theme.legible(scene.styles[figures[line.figure].side].colour))
        column.skip(2)
