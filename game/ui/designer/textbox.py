"""A line being typed."""

import pygame

from game.render.lettering import printable
from game.ui import theme
from game.ui.canvas import Canvas

_LONGEST = 2000


class TextBox:
    """It starts wholly selected, so that typing replaces it."""

    def __init__(self, text: str = "", letters: str = "") -> None:
        self.text, self._letters = text, letters
        self._caret, self._is_selected = len(text), bool(text)
        pygame.key.set_repeat(400, 35)

    def type(self, typed: str) -> None:
        typed = "".join(letter for letter in printable(typed) if not self._letters or letter in self._letters)
        if typed:
            self._replace(self._caret, self._caret, typed)

    def on_key(self, key: str) -> bool:
        """Says whether the key was its own."""
        places = {"Left": self._caret - 1, "Right": self._caret + 1, "Home": 0, "End": len(self.text)}
        if key in places:
            self._caret, self._is_selected = min(max(places[key], 0), len(self.text)), False
        elif key == "Backspace":
            self._replace(max(self._caret - 1, 0), self._caret, "")
        elif key == "Delete":
            self._replace(self._caret, self._caret + 1, "")
        elif key == "Ctrl+A":
            self._is_selected = True
        elif key == "Ctrl+V":
            self.type(clipboard())
        else:
            return len(key) <= 1 or key == "Space"  # the letter follows as text
        return True

    def draw(self, canvas: Canvas, room: pygame.Rect, is_centred: bool = False) -> None:
        width, before = canvas.width_of(self.text), canvas.width_of(self.text[: self._caret])
        left = room.left + (max(0, room.width - width) // 2 if is_centred else 0) - max(0, before + 2 - room.width)
        words = pygame.Rect(left, room.top, width + 2, room.height)
        mark = pygame.Rect(left + before, room.centery - canvas.px(9), canvas.px(1), canvas.px(18))
        with canvas.clipped(room):
            if self._is_selected:
                canvas.fill(mark.move_to(left=left - 1, width=width + 2), theme.EDGE)
            canvas.text(self.text, words)
            canvas.fill(mark, theme.GOLD)

    def _replace(self, start: int, end: int, typed: str) -> None:
        start, end = (0, len(self.text)) if self._is_selected else (start, end)
        self.text = (self.text[:start] + typed + self.text[end:])[:_LONGEST]
        self._caret, self._is_selected = min(start + len(typed), len(self.text)), False


def clipboard() -> str:
    try:
        return pygame.scrap.get_text()
    except (pygame.error, UnicodeError):
        return ""
