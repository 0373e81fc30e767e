"""The rule book: its chapters down the left, one rule on the right, and a search that narrows them as you type."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

import pygame

from game.engine.display import Rule
from game.render.text import TextStyle
from game.schema.reading import one_line
from game.ui import theme
from game.ui.canvas import Canvas, Column, Spot, cut_bottom, cut_left, cut_right, cut_top
from game.ui.screen import Host, Screen
from game.ui.widgets import Button, Scroll, draw_buttons_across, draw_popup_background
from game.view.words import counted, paragraphs

_READING = TextStyle(16)
_LONGEST_SEARCH = 40


Rules = Mapping[str, Rule]


def show_book(host: Host, ruleset: str, rules: Rules, rule: str | None = None) -> None:
    """Open the rule book of one ruleset, at `rule` if it is given."""
    host.ask(RuleBook(host, [ruleset], lambda _: rules, ruleset, rule))


def search(rules: Iterable[Rule], text: str) -> list[Rule]:
    """Return the rules that contain every word of the text, beginning with those whose titles do."""
    words = text.casefold().split()

    def has_all(*parts: str) -> bool:
        return all(word in " ".join(parts).casefold() for word in words)

    found = [rule for rule in rules if has_all(*rule)]
    return sorted(found, key=lambda rule: (rule.title.casefold().split() != words, not has_all(rule.title)))


class RuleBook(Screen):
    def __init__(
        self,
        host: Host,
        rulesets: Sequence[str],
        book_of: Callable[[str], Rules],
        ruleset: str,
        rule: str | None = None,
    ) -> None:
        """Open the book at one rule of one ruleset. The reader may turn to the other `rulesets`."""
        self._close, self._book_of = partial(host.dismiss, self), book_of
        self._name, self._shelf = ruleset, rulesets if len(rulesets) > 1 else ()
        self._all = self._found = list(book_of(ruleset).values())
        self._search = ""
        self._list = Scroll()
        self._show_rule(next((number for number, one in enumerate(self._all) if one.name == rule), 0))
        pygame.key.set_repeat(350, 45)

    @property
    def is_moving(self) -> bool:
        """Say whether another frame is needed, to scroll the list to the chosen rule."""
        return self._must_reveal

    def on_key(self, key: str) -> None:
        if key in ("Esc", "Enter"):
            self._close()
        elif key == "Backspace":
            self._set_search(self._search[:-1])
        elif key in ("Up", "Down") and self._found:
            self._show_rule((self._chosen + (1 if key == "Down" else -1)) % len(self._found))
        elif key == "Tab" and self._shelf:
            self._show_ruleset(self._shelf[(self._shelf.index(self._name) + 1) % len(self._shelf)])
        elif key in ("PgUp", "PgDn"):
            self._page.move(-200 if key == "PgUp" else 200)

    def on_event(self, event: pygame.Event) -> None:
        if event.type == pygame.TEXTINPUT:
            self._set_search((self._search + one_line(event.text)).lstrip()[:_LONGEST_SEARCH])

    def draw(self, canvas: Canvas) -> None:
        margin = canvas.px(20)
        box = pygame.Rect(0, 0, canvas.px(920), canvas.px(640)).move_to(center=canvas.rect.center)
        box = box.clip(canvas.rect.inflate(-2 * margin, -2 * margin))
        canvas.dim()
        draw_popup_background(canvas, box)
        room = box.inflate(-2 * margin, -2 * margin)
        left = cut_left(room, canvas.px(270))
        cut_left(room, canvas.px(32))
        title = cut_top(cut_top(left, canvas.px(36)), canvas.px(24))
        canvas.text("Rule book", title, theme.HEADING, theme.GOLD)
        canvas.text(f"the {self._name} rules", title, theme.SMALL, theme.QUIET, "midright")
        if self._shelf:
            books = [
                Button(name.capitalize(), partial(self._show_ruleset, name), is_on=name == self._name, is_small=True)
                for name in self._shelf
            ]
            draw_buttons_across(canvas, cut_top(cut_top(left, canvas.px(32)), canvas.px(24)), books)
        self._draw_search_box(canvas, cut_top(left, canvas.px(theme.BUTTON)))
        cut_top(left, canvas.pad)
        self._draw_rule_list(canvas, left)
        foot = cut_bottom(cut_bottom(room, canvas.px(theme.BUTTON + 12)), canvas.px(theme.BUTTON))
        close = Button("Close", self._close, "Esc", is_main=True)
        close.draw(canvas, cut_right(foot, close.width(canvas)))
        canvas.text(
            "Up and Down turn the pages." + " Tab: other rules." * bool(self._shelf), foot, theme.SMALL, theme.QUIET
        )
        with self._page.column(canvas, room) as column:
            if self._found:
                _draw_rule_page(column, self._found[self._chosen])
            else:
                column.paragraph(f'No rule mentions "{self._search}".', _READING, theme.QUIET)

    def _show_ruleset(self, name: str) -> None:
        self._name, self._all = name, list(self._book_of(name).values())
        self._set_search(self._search)

    def _set_search(self, text: str) -> None:
        self._search, self._found = text, search(self._all, text)
        self._show_rule(0)

    def _show_rule(self, number: int) -> None:
        self._chosen, self._page = number, Scroll()
        self._must_reveal = True  # until the list has been scrolled to it

    def _draw_search_box(self, canvas: Canvas, rect: pygame.Rect) -> None:
        canvas.plate(rect, theme.BACKDROP, theme.GOLD)
        room = rect.inflate(-canvas.px(18), -canvas.px(14))
        if self._search:
            canvas.text(str(len(self._found)), cut_right(room, canvas.px(28)), theme.SMALL, theme.QUIET, "midright")
            canvas.text(self._search, cut_left(room, canvas.width_of(self._search)))
        canvas.fill(cut_left(room, canvas.px(1)), theme.GOLD)
        if not self._search:
            canvas.text(f" Type to search {counted(len(self._all), 'rule')}", room, colour=theme.FAINT)

    def _draw_rule_list(self, canvas: Canvas, room: pygame.Rect) -> None:
        chapter, chosen = "", room
        with self._list.column(canvas, room) as column:
            for number, rule in enumerate(self._found):
                if rule.chapter != chapter and not self._search:
                    column.skip(theme.GAP * bool(chapter))
                    column.caption(chapter := rule.chapter)
                row = column.take(canvas.px(26))
                is_chosen = number == self._chosen
                chosen = row if is_chosen else chosen
                if is_chosen or canvas.is_pointed_at(row):
                    canvas.plate(row, theme.RAISED, theme.GOLD if is_chosen else None)
                canvas.text(rule.title, row.inflate(-canvas.px(18), 0))
                canvas.add(Spot(row, rule.title, partial(self._show_rule, number)))
        if self._must_reveal:
            before = self._list.offset
            self._list.reveal(chosen.inflate(0, canvas.px(60)) if self._found else room, room)
            self._must_reveal = self._list.offset != before


def _draw_rule_page(column: Column, rule: Rule) -> None:
    column.paragraph(rule.chapter.upper(), theme.LABEL, theme.QUIET)
    column.paragraph(rule.title, theme.TITLE)
    for paragraph in paragraphs(rule.text):
        column.skip(theme.PAD)
        column.paragraph(paragraph, _READING)
    if rule.ruling:
        column.skip(20)
        column.caption("Our ruling")
        column.paragraph(rule.ruling, _READING, theme.QUIET)
