"""Keeps painted pieces of the mat, and improvises those that are not painted yet."""

from collections import OrderedDict
from collections.abc import Iterator
from typing import NamedTuple

import pygame

from game.render.budget import Budget
from game.render.mat.painter import Painter

SIZE = 256  # pixels
KEPT = 320  # 80 MB; more only if the window is so large that two screenfuls need it


class Key(NamedTuple):
    scale: int
    column: int
    row: int


class Chunks:
    def __init__(self, painter: Painter) -> None:
        self._painter = painter
        self._rough = painter.rough()
        self._painted: OrderedDict[Key, pygame.Surface] = OrderedDict()  # the longest unseen first
        self._drafts: dict[Key, pygame.Surface] = {}
        self._begun: tuple[Key, Iterator[None]] | None = None

    def __contains__(self, key: Key) -> bool:
        return key in self._painted

    def area(self, key: Key) -> pygame.Rect:
        extent = self._painter.extent(key.scale)
        return extent.clip(extent.left + key.column * SIZE, extent.top + key.row * SIZE, SIZE, SIZE)

    def covering(self, area: pygame.Rect, scale: int) -> list[Key]:
        extent = self._painter.extent(scale)
        part = area.clip(extent).move(-extent.left, -extent.top)
        if not part:
            return []
        return [
            Key(scale, column, row)
            for row in range(part.top // SIZE, (part.bottom - 1) // SIZE + 1)
            for column in range(part.left // SIZE, (part.right - 1) // SIZE + 1)
        ]

    def paint(self, key: Key) -> None:
        self._painted[key] = self._painter.paint(self.area(key), key.scale)

    def work_on(self, keys: list[Key], budget: Budget) -> None:
        """Paint these in order, for as long as the budget lasts. One that was left half done is finished first."""
        if self._begun and self._begun[0] in keys:
            keys = [self._begun[0], *keys]
        for key in keys:
            while key not in self._painted:
                if budget.is_spent:
                    return
                if not self._begun or self._begun[0] != key:
                    self._begun = key, self._stages(key)
                with budget.spending():
                    next(self._begun[1], None)

    def _stages(self, key: Key) -> Iterator[None]:
        area = self.area(key)
        surface = pygame.Surface(area.size, 0, 32)
        yield from self._painter.stages(surface, area, key.scale)
        self._painted[key], self._begun = surface, None

    def picture(self, key: Key, from_scale: int) -> pygame.Surface:
        """The chunk, or a draft of it stretched from what was painted at another scale."""
        if key in self._painted:
            self._painted.move_to_end(key)
            return self._painted[key]
        if key not in self._drafts:
            self._drafts[key] = self._draft(key, from_scale)
        return self._drafts[key]

    def forget(self, squares: pygame.Rect) -> None:
        """Drop what shows these squares, at every scale."""
        self._drafts.clear()
        self._begun = None
        for scale in {key.scale for key in self._painted}:
            for key in self.covering(pygame.Rect([part * scale for part in squares]), scale):
                self._painted.pop(key, None)

    def trim(self, in_view: list[Key]) -> None:
        for key in [key for key in self._drafts if key in self._painted or key not in in_view]:
            del self._drafts[key]
        while len(self._painted) > max(KEPT, 2 * len(in_view)):
            self._painted.popitem(last=False)

    def _draft(self, key: Key, from_scale: int) -> pygame.Surface:
        area = self.area(key)
        # Fresh memory costs as much as the stretching, so a draft from before the zoom is painted over.
        stale = next((old for old in self._drafts if old.scale != key.scale), None)
        draft = self._drafts.pop(stale) if stale else None
        if draft is None or draft.size != area.size:
            draft = pygame.Surface(area.size, 0, 32)
        others = self.covering(_rescaled(area, from_scale / key.scale).inflate(2, 2), from_scale)
        if not all(other in self._painted for other in others):
            _stretch(self._rough, self._rough.get_rect(), key.scale, draft, area)
        for other in others:
            if other in self._painted:
                _stretch(self._painted[other], self.area(other), key.scale / from_scale, draft, area)
        return draft


def _rescaled(area: pygame.Rect, by: float) -> pygame.Rect:
    left, top = round(area.left * by), round(area.top * by)
    return pygame.Rect(left, top, round(area.right * by) - left, round(area.bottom * by) - top)


def _stretch(source: pygame.Surface, shows: pygame.Rect, by: float, target: pygame.Surface, area: pygame.Rect) -> None:
    """Enlarge only the part of `source` that lands on `target`, and straight onto it, to the nearest source pixel."""
    lands = _rescaled(shows, by).clip(area)
    if lands:
        part = _rescaled(lands, 1 / by)
        part = part.move_to(size=(max(1, part.width), max(1, part.height))).clamp(shows).clip(shows)
        onto = target.subsurface(lands.move(-area.left, -area.top))
        pygame.transform.scale(source.subsurface(part.move(-shows.left, -shows.top)), lands.size, onto)
