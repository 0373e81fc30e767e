import os
import subprocess
import sys
from typing import get_args

import numpy as np
import pytest

from game.render import sound
from game.render.synthesis import RATE, RECIPES
from game.view.updates import Sound


@pytest.mark.parametrize("name", sound.NAMES)
def test_each_sound_is_short_and_quiet_and_does_not_click(name):
    wave = RECIPES[name]()
    assert 0.05 < len(wave) / RATE < 1
    assert 0.1 < np.abs(wave).max() <= 0.5
    assert wave[0] == wave[-1] == 0


def test_an_unknown_sound_is_refused():
    with pytest.raises(ValueError, match="trumpet"):
        sound.play("trumpet")


@pytest.mark.parametrize(("driver", "heard"), [("dummy", "True"), ("missing", "False")])
def test_sounds_play_if_they_can_and_nothing_is_printed(driver, heard):
    program = (
        "import pygame; from game.render import sound\n"
        "sound.set_volume(0); sound.play('spell'); assert not pygame.mixer.get_init()\n"
        "sound.set_volume(1); sound.play('spell'); print(bool(pygame.mixer.get_init()))"
    )
    settings = os.environ | {"SDL_AUDIODRIVER": driver, "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    run = subprocess.run([sys.executable, "-c", program], env=settings, capture_output=True, text=True, check=True)
    assert (run.stdout.strip(), run.stderr) == (heard, "")


def test_every_sound_that_a_seat_can_be_sent_can_be_played():
    assert set(get_args(Sound)) == set(sound.NAMES)
