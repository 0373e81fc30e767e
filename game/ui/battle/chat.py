"""Chat: the latest messages, which show over the map for a while, and the box that lists them all and sends one."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame

from game.ui import theme
from game.ui.battle.client import SeatClient
from game.ui.canvas import Canvas, Column, cut_bottom, cut_right, cut_top
from game.ui.screen import Host, Screen
from game.ui.textbox import TextBox
from game.ui.widgets import Button, Scroll, draw_buttons_from_right, draw_popup_background, press_button_for_key
from game.view.requests import SendChat
from game.view.updates import Chat

SHOWN_SECONDS = 12
_MOST_SHOWN, _LONGEST, _WIDTH, _LIST_HEIGHT = 4, 500, 440, 240


class RecentChat:
    """The messages that have come in the last few seconds."""

    def __init__(self, earlier: Sequence[Chat]) -> None:
        """The `earlier` messages, from before the screen opened, are not shown."""
        self._counted = len(earlier)
        self._shown: list[tuple[Chat, float]] = []  # each with its age in seconds

    def update(self, chat: Sequence[Chat], seconds: float) -> bool:
        """Let time pass, take up any new messages at the end of `chat`, and say whether what is shown has changed."""
        kept = [(message, age + seconds) for message, age in self._shown if age + seconds < SHOWN_SECONDS]
        new = [(message, 0.0) for message in chat[self._counted :]]
        has_changed = bool(new) or len(kept) < len(self._shown)
        self._shown, self._counted = [*kept, *new][-_MOST_SHOWN:], len(chat)
        return has_changed

    def draw(self, canvas: Canvas, room: pygame.Rect) -> None:
        """Draw the messages at the bottom left of `room`, leaving out the oldest if they would fill half of it."""
        room = canvas.inside(room)
        width, top = min(canvas.px(_WIDTH), room.width), room.centery
        for number, (message, _) in enumerate(reversed(self._shown)):
            write = partial(_write_message, message=message)
            box = cut_bottom(room, canvas.height_of(write, width - 2 * canvas.gap) + canvas.gap)
            if number and box.top < top:
                break
            widths = canvas.width_of(f"{message.name}:", theme.STRONG), canvas.width_of(message.text)
            canvas.plate(box.move_to(width=min(sum(widths) + 3 * canvas.gap, width)), theme.PANEL, theme.EDGE)
            write(Column(canvas, box.move_to(width=width).inflate(-2 * canvas.gap, -canvas.gap)))
            cut_bottom(room, canvas.px(3))


class ChatBox(Screen):
    """Lies over a corner of the map, whose rectangle `map_rect` gives, and leaves the battle going on behind it."""

    def __init__(self, host: Host, client: SeatClient, map_rect: Callable[[], pygame.Rect]) -> None:
        self._host, self._client, self._map_rect = host, client, map_rect
        self._box, self._scroll = TextBox(longest=_LONGEST), Scroll()
        close = partial(host.dismiss, self)
        self._buttons = [Button("Close", close, "Esc"), Button("Send", self._send, "Enter", is_main=True)]

    def on_key(self, key: str) -> None:
        if key in ("Up", "Down", "PgUp", "PgDn"):
            self._scroll.move({"Up": -40, "Down": 40, "PgUp": -200, "PgDn": 200}[key])
        elif not self._box.on_key(key):
            press_button_for_key(self._buttons, key)

    def on_event(self, event: pygame.Event) -> None:
        if event.type == pygame.TEXTINPUT:
            self._box.type(event.text)

    def draw(self, canvas: Canvas) -> None:
        within = canvas.inside(self._map_rect())
        width = min(canvas.px(_WIDTH + 140), within.width)
        list_height = canvas.height_of(self._write_messages, width - 2 * canvas.pad)
        height = min(list_height, canvas.px(_LIST_HEIGHT)) + canvas.px(theme.BUTTON) + 3 * canvas.pad
        box = pygame.Rect(0, 0, width, height).move_to(bottomleft=within.bottomleft)
        draw_popup_background(canvas, box)
        room = canvas.inside(box)
        line = cut_bottom(room, canvas.px(theme.BUTTON))
        draw_buttons_from_right(canvas, line, self._buttons)
        cut_right(line, canvas.gap)
        canvas.plate(line, theme.BACKDROP, theme.GOLD)
        self._box.draw(canvas, line.inflate(-2 * canvas.gap, -canvas.gap))
        room = cut_top(room, room.height - canvas.pad)
        if self._scroll.is_at_end:
            self._scroll.offset = max(list_height - room.height, 0)
        with self._scroll.column(canvas, room) as column:
            self._write_messages(column)

    def _write_messages(self, column: Column) -> None:
        for message in self._client.playback.chat:
            _write_message(column, message)
        if not self._client.playback.chat:
            column.paragraph("Nobody has said anything yet. Everyone at the table reads this.", colour=theme.QUIET)

    def _send(self) -> None:
        """Send what has been typed and close the box. With no connection, stay open so that the text is not lost."""
        if self._box.text.strip():
            if self._client.is_disconnected:
                self._host.tell("The message has not been sent, because there is no connection to the host.")
                return
            self._client.request(SendChat(self._box.text), "Your message may not have been sent. {}")
        self._host.dismiss(self)


def _write_message(column: Column, message: Chat) -> None:
    """Draw the sender's name, and the message beside it."""
    canvas, name = column.canvas, f"{message.name}:"
    width = min(canvas.width_of(name, theme.STRONG), column.width // 3)
    canvas.text(name, pygame.Rect(column.left, column.y, width, canvas.type(theme.BODY).line), theme.STRONG, theme.GOLD)
    with column.indented(width + canvas.gap):
        column.paragraph(message.text)
