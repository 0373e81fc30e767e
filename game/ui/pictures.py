"""Pictures of a battle for the menu, such as the one that a save carries."""

from io import BytesIO

import pygame

from game.engine.battle import Battle
from game.engine.ruleset import Scenario
from game.render.fog import Fog
from game.render.scene import picture_of

_SIZE = (272, 184)


def preview(subject: Battle | Scenario, size: tuple[int, int]) -> pygame.Surface:
    """Anyone may look at the menu, so under fog it has only the ground that every side has seen."""
    if isinstance(subject, Battle):
        start, state, history = subject.scenario.start, subject.state, subject.history
    else:
        start, state, history = subject.start, subject.start, []
    fogs = [Fog(start, side) for side in state.terms.sides] if state.terms.fog and not state.outcome else []
    for fog in fogs:
        fog.follow(history)
    return picture_of(subject.rules, state, size, fogs)


def save_picture(battle: Battle) -> bytes:
    """A PNG of what every side knows. It paints the whole map, so it is too slow for an autosave."""
    file = BytesIO()
    pygame.image.save(preview(battle, _SIZE), file, "picture.png")
    return file.getvalue()


def unpacked(picture: bytes, size: tuple[int, int]) -> pygame.Surface | None:
    try:
        image = pygame.image.load(BytesIO(picture), "picture.png")
        return pygame.transform.smoothscale(image.convert(32), size)
    except (pygame.error, ValueError):
        return None
