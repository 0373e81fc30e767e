"""A figure with its base and markers as one sprite, so that a crowd costs one blit each."""

from collections import OrderedDict
from typing import NamedTuple

import pygame

from game.board.base import Base
from game.engine.display import Look, Miniature, Token
from game.render.budget import Budget
from game.render.miniature import HEADING_STEP, draw_miniature, severity
from game.render.sides import SideStyle
from game.render.sprites import Sprite, SpriteCache

Size = tuple[int, int]

_HEALTH = (1, 0.75, 0.25, 0)  # one for each severity
_LATEST_KEPT = 600
_LARGEST_SMOOTHED = 64  # pixels: smoothing a crowd of larger ones would take longer than a frame


class Appearance(NamedTuple):
    """All that tells one figure's picture from another's, but for its size."""

    look: Look
    style: SideStyle
    squares: Size
    tokens: tuple[Token, ...]
    severity: int
    is_riding: bool
    heading: int
    facing: int | None


_whole = SpriteCache(12_000_000)
_latest: OrderedDict[Appearance, Size] = OrderedDict()  # at which each was last drawn sharp


def sprite_of(mini: Miniature, style: SideStyle, size: Size, heading: float, budget: Budget) -> tuple[Sprite, bool]:
    """The sprite, placed from the top left of a base of `size`, and whether it is sharp.

    Once the budget is spent, a figure that has been painted at another size is stretched from that.
    """
    turn = round(heading / HEADING_STEP) * HEADING_STEP % 360 if mini.facing is None else 0
    appearance = Appearance(
        mini.look, style, mini.base[2:], mini.tokens, severity(mini.health), mini.mount is not None, turn, mini.facing
    )
    old = _latest.get(appearance)
    if old and budget.is_spent and not _whole.has(_paint, appearance, size) and _is_stretchable(appearance, old, size):
        return _from_corner(_stretch(appearance, old, size), size), False
    with budget.spending():
        sprite = _whole.get(_paint, appearance, size)
    _latest[appearance] = size
    _latest.move_to_end(appearance)
    if len(_latest) > _LATEST_KEPT:
        _latest.popitem(last=False)
    return _from_corner(sprite, size), True


def _is_stretchable(appearance: Appearance, old: Size, size: Size) -> bool:
    return old[0] * size[1] == old[1] * size[0] and _whole.has(_paint, appearance, old)


def _stretch(appearance: Appearance, old: Size, size: Size) -> Sprite:
    image, x, y = _whole.get(_paint, appearance, old)
    by = size[0] / old[0]
    scale_by = pygame.transform.smoothscale_by if max(*old, *size) <= _LARGEST_SMOOTHED else pygame.transform.scale_by
    return Sprite(scale_by(image, by), round(x * by), round(y * by))


def _from_corner(sprite: Sprite, size: Size) -> Sprite:
    return Sprite(sprite.image, sprite.x + size[0] // 2, sprite.y + size[1] // 2)


def _paint(appearance: Appearance, size: Size) -> pygame.Surface:
    look, style, squares, tokens, wounded, is_riding, heading, facing = appearance
    mini = Miniature(
        "", "", Base(0, 0, *squares), look, tokens, _HEALTH[wounded], "" if is_riding else None, facing=facing
    )
    picture = pygame.Surface((3 * max(size),) * 2, pygame.SRCALPHA)
    draw_miniature(picture, pygame.Rect((0, 0), size).move_to(center=picture.get_rect().center), mini, style, heading)
    return picture
