"""Plays the game's few sounds. Without an audio device it does nothing, and says nothing."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache

import numpy as np
import pygame

from game.render.synthesis import RATE, RECIPES

NAMES = tuple(RECIPES)

_volume = 0.5


def set_volume(volume: float) -> None:
    """Set the volume, from 0 to 1. At 0 the audio device is never opened."""
    global _volume
    _volume = min(max(volume, 0.0), 1.0)


def play(name: str) -> None:
    """Start one of the sounds in NAMES without waiting for it, or do nothing if muted or there is no audio device."""
    if name not in RECIPES:
        raise ValueError(f"There is no sound called {name!r}.")
    if _volume and _open_audio_once() and pygame.mixer.get_init():
        sound = _make_sound(name)
        sound.stop()  # skipped animations would otherwise pile up into one loud noise
        sound.set_volume(_volume)
        sound.play()


@cache
def _open_audio_once() -> bool:
    """Open the audio device, and say whether that worked."""
    # NotImplementedError: a pygame built without its mixer.
    with _stderr_silenced(), suppress(pygame.error, NotImplementedError):
        pygame.mixer.quit()
        pygame.mixer.init(RATE, -16, 1, 512, allowedchanges=0)
        return True
    return False


@cache
def _make_sound(name: str) -> "pygame.mixer.Sound":
    """Synthesise the sound with this name."""
    return pygame.mixer.Sound(buffer=(RECIPES[name]() * 32767).astype(np.int16).tobytes())


@contextmanager
def _stderr_silenced() -> Iterator[None]:
    """Discard what is written to file descriptor 2 meanwhile, which is where ALSA complains on Linux."""
    if sys.platform != "linux" or sys.__stderr__ is None:
        yield
        return
    kept, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    try:
        os.dup2(nowhere, 2)
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)
        os.close(nowhere)
