"""The picture that a save carries for the load list."""

from io import BytesIO

import pygame

from game.engine.battle import Battle
from game.render.scene import picture_of

_SIZE = (272, 184)


def save_picture(battle: Battle) -> bytes:
    """A PNG of what every side knows. It paints the whole map, so it is too slow for an autosave."""
    file = BytesIO()
    pygame.image.save(picture_of(battle.rules, battle.state, _SIZE), file, "picture.png")
    return file.getvalue()


def unpacked(picture: bytes, size: tuple[int, int]) -> pygame.Surface | None:
    try:
        image = pygame.image.load(BytesIO(picture), "picture.png")
        return pygame.transform.smoothscale(image.convert(32), size)
    except (pygame.error, ValueError):
        return None
