"""Pictures of a battle for the menu, such as the one that a save carries."""

from io import BytesIO

import pygame

from game.engine.battle import Battle
from game.engine.ruleset import Scenario
from game.render.scene import picture_of
from game.table.position import still_position_of

_SIZE = (272, 184)


def preview(subject: Battle | Scenario, size: tuple[int, int]) -> pygame.Surface:
    """Return a picture of the map and figures that shows only what every side knows, for the menu."""
    state = subject.state if isinstance(subject, Battle) else subject.start
    return picture_of(still_position_of(subject.rules, state, list(state.terms.sides)), size)


def save_picture(battle: Battle) -> bytes:
    """Return a PNG of what every side knows of the battle, to go into a save. It is too slow for an autosave."""
    file = BytesIO()
    pygame.image.save(preview(battle, _SIZE), file, "picture.png")
    return file.getvalue()


def load_scaled(picture: bytes, size: tuple[int, int]) -> pygame.Surface | None:
    """Return a PNG as a surface of this size, or None if it is damaged."""
    try:
        image = pygame.image.load(BytesIO(picture), "picture.png")
        return pygame.transform.smoothscale(image.convert(32), size)
    except (pygame.error, ValueError):
        return None
