"""A list of answers that opens from a button or from the map. Its selected row is previewed on the map."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import pygame

from game.ui import theme
from game.ui.battle.decision import Decision
from game.ui.canvas import Canvas, Column, Spot, cut_left, cut_right
from game.ui.widgets import Scroll, draw_key_cap, draw_popup_background
from game.view.question import Choice

Sections = Mapping[str, Sequence[Choice]]

_WIDTH = 330
_SHORT = 9  # answers, which need no subheadings


def sections_by_target(heading: str, choices: Sequence[Choice]) -> dict[str, list[Choice]]:
    return _sort_into_sections(
        heading, choices, lambda choice: choice.answer.target and f"{heading}: {choice.answer.target}"
    )


def sections_by_group(heading: str, choices: Sequence[Choice]) -> dict[str, list[Choice]]:
    return _sort_into_sections(heading, choices, lambda choice: "Not now" if choice.refusal else choice.wording.group)


def _sort_into_sections(
    heading: str, choices: Sequence[Choice], own_heading: Callable[[Choice], str | None]
) -> dict[str, list[Choice]]:
    """Put the answers under one heading, or in a long list under their own headings where several share one."""
    is_long = sum(not choice.refusal for choice in choices) > _SHORT
    headings = [own_heading(choice) for choice in choices]
    sections: dict[str, list[Choice]] = {}
    for choice, own in zip(choices, headings, strict=True):
        has_own = is_long and (choice.refusal or headings.count(own) > 1)
        sections.setdefault((has_own and own) or heading, []).append(choice)
    return sections


class AnswerList:
    def __init__(self, decision: Decision, sections: Sections, anchor: pygame.Rect, close: Callable[[], None]) -> None:
        self._decision, self._anchor, self._close = decision, anchor, close
        self._sections = {heading: choices for heading, choices in sections.items() if choices}
        self._choices = [choice for choices in self._sections.values() for choice in choices]
        legal = [choice for choice in self._choices if not choice.refusal]
        self._keys = dict(zip(legal, "123456789", strict=False))
        self.selected = next(iter(self._choices), None)
        self.rect = pygame.Rect()
        self._scroll, self._window = Scroll(), pygame.Rect()
        self._rows: dict[Choice, pygame.Rect] = {}

    def on_key(self, key: str) -> None:
        if key in ("Up", "Down", "Tab") and self.selected:
            step = -1 if key == "Up" else 1
            self.selected = self._choices[(self._choices.index(self.selected) + step) % len(self._choices)]
            self._scroll.reveal(self._rows[self.selected], self._window)
        elif key == "Enter" and self.selected:
            self._choose(self.selected)
        elif key in ("Esc", "0"):
            self._close()
        elif choice := next((choice for choice, its in self._keys.items() if its == key), None):
            self._choose(choice)

    def draw(self, canvas: Canvas, within: pygame.Rect, avoiding: Sequence[pygame.Rect]) -> None:
        within, width, anchor = canvas.inside(within), canvas.px(_WIDTH), self._anchor
        height = canvas.height_of(self._write_sections, width - 2 * canvas.pad) + 2 * canvas.pad
        box = pygame.Rect(0, 0, width, min(height, within.height))
        if anchor.top >= within.bottom:
            box.bottomleft = anchor.topleft
        elif anchor.right + canvas.pad + width <= within.right:
            box.midleft = anchor.right + canvas.pad, anchor.centery
        else:
            box.midright = anchor.left - canvas.pad, anchor.centery
        box.clamp_ip(within)
        for other in box.collideobjectsall(list(avoiding)):
            box.left = other.right + canvas.gap
        self.rect = box.clamp(within)
        self._window = canvas.inside(self.rect)
        canvas.add(Spot(canvas.rect, click=self._close, covers=True))
        canvas.add(Spot(self.rect, click=lambda: None, covers=True))
        draw_popup_background(canvas, self.rect)
        with self._scroll.column(canvas, self._window) as column:
            self._write_sections(column)

    def _write_sections(self, column: Column) -> None:
        if not self._choices:
            column.paragraph("There is nothing more to do.", colour=theme.QUIET)
        for number, (heading, choices) in enumerate(self._sections.items()):
            column.skip(theme.GAP * bool(number))
            column.caption(heading)
            for choice in choices:
                self._draw_row(column, choice)

    def _draw_row(self, column: Column, choice: Choice) -> None:
        canvas, content = column.canvas, partial(self._write_row, choice=choice)
        width = column.width - canvas.px(32) - (canvas.gap if choice.refusal else canvas.px(48))
        row = self._rows[choice] = column.take(canvas.height_of(content, width) + canvas.px(8))
        if not canvas.shows(row):
            return
        if choice == self.selected:
            canvas.plate(row, theme.RAISED, theme.EDGE if choice.refusal else theme.GOLD)
        canvas.add(Spot(row, choice.wording.label, partial(self._choose, choice), hover=partial(self._select, choice)))
        room = row.inflate(-2 * canvas.gap, -canvas.px(8)).move_to(height=canvas.type(theme.BODY).line)
        cap = cut_left(room, canvas.px(32) - canvas.gap)
        if choice in self._keys:
            draw_key_cap(canvas, cap, self._keys[choice])
        chance = cut_right(room, room.width - width)
        canvas.text(self._decision.choices.headline(choice)[0], chance, theme.STRONG, theme.GOLD, "midright")
        content(Column(canvas, room))

    @staticmethod
    def _write_row(column: Column, choice: Choice) -> None:
        column.paragraph(choice.wording.label, colour=theme.FAINT if choice.refusal else theme.TEXT)
        if choice.refusal:
            column.paragraph(choice.refusal.reason, theme.SMALL, theme.QUIET)

    def _select(self, choice: Choice) -> None:
        self.selected = choice

    def _choose(self, choice: Choice) -> None:
        if not choice.refusal:
            self._close()
            self._decision.choose(choice)
