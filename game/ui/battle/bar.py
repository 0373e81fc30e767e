"""The question bar: who must answer what, and the buttons to answer with."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import pygame

from game.board.scale import metres_text
from game.render import overlays
from game.render.sides import Colour
from game.ui import theme
from game.ui.battle.answer_list import Sections, sections_by_group, sections_by_target
from game.ui.battle.decision import Decision
from game.ui.battle.placing import Painting, Route
from game.ui.canvas import Canvas, Spot, cut_bottom, cut_left, cut_right, cut_top
from game.ui.widgets import Button, draw_rule, draw_side_tag, press_button_for_key
from game.view.question import Choice
from game.view.words import capital

HEIGHT = 136
_ROWS = 2
_SMALL_GAP = 2  # three rows of small buttons take the room of two
_BOUNDLESS = 100  # metres: a gait with so many is limited by where it may go, and not by distance

Entry = tuple[Button, list[Choice]]  # a button, and the answers behind it

# What the buttons give up, in turn, until they all fit.
_TIGHTER: tuple[Callable[[Button], Button], ...] = (
    lambda button: replace(button, gloss=""),
    lambda button: replace(button, gloss="", is_small=True),
)


def draw_prompt(canvas: Canvas, rect: pygame.Rect, side: str, colour: Colour, prompt: str) -> tuple[pygame.Rect, ...]:
    """Draw the side and the prompt. Return the room left for a line of help, and the room for the buttons."""
    canvas.fill(rect, theme.PANEL)
    room = rect.copy()
    canvas.fill(cut_top(room, canvas.px(3)), colour)
    room.inflate_ip(-2 * canvas.pad, -2 * canvas.px(7))
    buttons = cut_bottom(room, _ROWS * canvas.px(theme.BUTTON) + canvas.gap)
    cut_bottom(room, canvas.px(3))
    line = cut_top(room, canvas.px(25))
    if side:
        draw_side_tag(canvas, line, side, colour)
    if canvas.width_of(prompt, theme.HEADING) <= line.width:
        canvas.text(prompt, line, theme.HEADING)
        return room, buttons
    first, *rest = canvas.wrapped(prompt, theme.STRONG, line.width)
    canvas.text(first, line, theme.STRONG)
    canvas.text(" ".join(rest), room.move_to(left=line.left, width=line.width), theme.STRONG)
    return room.move_to(width=0) if rest else room, buttons


class QuestionBar:
    def __init__(
        self, decision: Decision, open_list: Callable[[Sections, pygame.Rect], None], open_book: Callable[[str], None]
    ) -> None:
        self._open_book = open_book
        self._decision, self._choices, self._open_list = decision, decision.choices, open_list
        self._places: dict[str, pygame.Rect] = {}  # of the buttons, by label
        self._crowded_out: list[Choice] = []
        self._entries = self._with_digit_keys([self._button_for(group) for group in self._choices.buttons])
        self._more = Button("More", self._open_more, "0", opens=True)

    def on_key(self, key: str) -> bool:
        return press_button_for_key(
            [*self._placing_buttons(), *(button for button, _ in self._entries), self._more], key
        )

    def draw(
        self, canvas: Canvas, rect: pygame.Rect, colour: Colour, instead: str
    ) -> tuple[Choice, pygame.Rect] | None:
        """Draw the bar, and return the answer under the pointer with its button. `instead` replaces the help."""
        help, room = draw_prompt(canvas, rect, self._decision.question.side, colour, self._choices.question.text)
        placed, legend = self._place_buttons(canvas, room, self._entries), ""
        for tighter in _TIGHTER:
            if self._crowded_out:
                entries = [(tighter(button), choices) for button, choices in self._entries]
                placed = self._place_buttons(canvas, room, entries)
                legend = _chances_legend([button for button, _ in self._entries])
        self._draw_help(canvas, help, legend, instead)
        pointed, placing = None, self._decision.placing
        for (button, choices), place in placed:
            self._places[button.label] = place
            replace(button, is_on=placing is not None and placing.choice in choices).draw(canvas, place)
            if canvas.is_pointed_at(place) and choices and (button.note or not button.opens):
                pointed = choices[0], place
        return pointed

    def _place_buttons(
        self, canvas: Canvas, room: pygame.Rect, entries: list[Entry]
    ) -> list[tuple[Entry, pygame.Rect]]:
        """Place the buttons. The default is always in the corner, above More, which takes what does not fit."""
        room, height = room.copy(), canvas.px(theme.BUTTON)
        passing = [entry for entry in entries if entry[0].key == "Space"]
        is_small = any(button.is_small for button, _ in entries)
        width = max([canvas.px(136), *(button.width(canvas) for button, _ in passing)])
        corner = cut_right(room, min(width, room.width // 4 if is_small else room.width * 2 // 5))
        cut_right(room, canvas.pad)
        flowing: list[Entry] = [(replace(button, is_small=is_small), []) for button in self._placing_buttons()]
        flowing += [entry for entry in entries if entry not in passing]
        rects = flow_buttons(canvas, room, [button for button, _ in flowing])
        self._crowded_out = [choice for _, choices in flowing[len(rects) :] for choice in choices]
        more = replace(self._more, note=f"+{len(self._crowded_out)}" if self._crowded_out else "")
        return [
            *zip(flowing, rects, strict=False),
            *((entry, cut_top(corner, height)) for entry in passing),
            ((more, []), cut_bottom(corner, height)),
        ]

    def _button_for(self, group: list[Choice]) -> Entry:
        first = group[0]
        key, label = capital(first.wording.key), first.wording.group
        if len(group) == 1:
            choose = partial(self._decision.choose, first)
            return Button(first.wording.label, choose, key, *self._choices.headline(first)), group
        # The best one's chance speaks for a group only if the next is another way of doing the same thing.
        is_alike = (first.subject, first.wording.hint) == (group[1].subject, group[1].wording.hint)
        note, gloss = self._choices.headline(first) if is_alike else ("", "")
        return Button(
            label, partial(self._open_group, label, sections_by_target(label, group)), key, note, gloss, opens=True
        ), group

    @staticmethod
    def _with_digit_keys(entries: list[Entry]) -> list[Entry]:
        """Return the buttons with a digit for each that has no key, or whose key is taken."""
        claimed = {button.key for button, _ in entries}
        digits = (digit for digit in "123456789" if digit not in claimed)
        taken, keyed = {""}, []
        for button, choices in entries:
            key = next(digits, "") if button.key in taken else button.key
            taken.add(key)
            keyed.append((replace(button, key=key), choices))
        return keyed

    def _placing_buttons(self) -> list[Button]:
        """Return the buttons that finish or cancel placing an answer on the map, or that take a hint."""
        decision, buttons = self._decision, []
        if decision.hint:
            buttons.append(Button("Take the hint", partial(decision.carry_out, decision.hint), "Enter", is_main=True))
        elif isinstance(decision.placing, Painting):
            proposal = decision.placing.so_far
            confirm = partial(decision.carry_out, proposal) if proposal and not proposal.refusal else None
            buttons.append(Button("Confirm", confirm, "Enter", is_main=True))
        if decision.is_placing_other:
            buttons.append(Button("Back", decision.go_back, "Esc"))
        return buttons

    def _open_group(self, label: str, sections: Sections) -> None:
        self._open_list(sections, self._places.get(label) or self._places.get("More", pygame.Rect()))

    def _open_more(self) -> None:
        keyless = [choice for button, choices in self._entries if not button.key for choice in choices]
        sections = sections_by_group("More answers", list(dict.fromkeys((*keyless, *self._crowded_out))))
        for choice in self._choices.asides:
            sections.setdefault(choice.wording.group or "At any time", []).append(choice)
        sections["Not now"] = [
            choice for choice in self._choices.question.refused if not self._choices.is_on_map(choice)
        ]
        self._open_group("More", sections)

    def _draw_help(self, canvas: Canvas, row: pygame.Rect, legend: str, instead: str) -> None:
        placing, choices = self._decision.placing, self._choices
        if not row.width:
            return
        if isinstance(placing, Route):
            for gait, band in placing.gaits.items():
                if metres := placing.area.gaits[gait]:
                    self._draw_gait_legend(
                        canvas, row, gait, band, capital(gait) + f" {metres_text(metres)}" * (metres < _BOUNDLESS)
                    )
        hints = [placing.help] if placing else []
        if choices.body_in_question:
            hints.append("Pick a location here or on the body diagram.")
        elif any(choice.answer.target for choice in choices.on_map) and not self._decision.is_placing_other:
            hints.append("Marked figures can be clicked.")
        hints = [instead] if instead else hints + [legend] * bool(legend)
        while len(hints) > 1 and canvas.width_of(" ".join(hints), theme.SMALL) > row.width:
            hints.pop()
        canvas.text(" ".join(hints), row, theme.SMALL, theme.QUIET)

    def _draw_gait_legend(self, canvas: Canvas, row: pygame.Rect, gait: str, band: int, text: str) -> None:
        size, shading = canvas.px(14), overlays.band(band)
        room = cut_left(row, size + canvas.gap + canvas.width_of(text, theme.LABEL) + canvas.pad)
        if rule := self._choices.book.get(gait):
            canvas.add(Spot(room, gait, partial(self._open_book, gait), partial(draw_rule, rule=rule)))
        swatch = pygame.Rect(cut_left(room, size + canvas.gap).left, row.centery - size // 2, size, size)
        canvas.surface.blit(overlays.tile(shading, size), swatch)
        pygame.draw.rect(canvas.surface, shading.colour, swatch, 1)
        canvas.text(text, room, theme.LABEL, shading.colour)


def _chances_legend(buttons: Sequence[Button]) -> str:
    """Return a sentence that says what the buttons' chances are of, for when they have no room to say."""
    labels: dict[str, list[str]] = {}
    for button in buttons:
        if button.gloss:
            labels.setdefault(button.gloss, []).append(button.key or button.label)
    if len(labels) > 1:
        return "Chances shown: " + "; ".join(f"{gloss} ({', '.join(keys)})" for gloss, keys in labels.items()) + "."
    return "".join(f"Chances shown: {gloss}." for gloss in labels)


def flow_buttons(canvas: Canvas, room: pygame.Rect, buttons: Sequence[Button]) -> list[pygame.Rect]:
    """Return places, row by row, for as many of the buttons as fit."""
    rects: list[pygame.Rect] = []
    is_small = any(button.is_small for button in buttons)
    x, y, gap = room.left, room.top, canvas.px(_SMALL_GAP) if is_small else canvas.gap
    height = (room.height - 2 * gap) // 3 if is_small else canvas.px(theme.BUTTON)
    for button in buttons:
        width = min(button.width(canvas), room.width)
        if x + width > room.right:
            x, y = room.left, y + height + gap
        if y + height > room.bottom:
            break
        rects.append(pygame.Rect(x, y, width, height))
        x += width + (2 * gap if is_small else gap)
    return rects
