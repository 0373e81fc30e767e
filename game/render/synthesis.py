"""Makes each sound from sine waves and noise. Samples run from -1 to 1."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Wave = NDArray[np.float64]

RATE = 44_100


def _sample_times(seconds: float) -> Wave:
    """Return the time in seconds of each sample of a sound of this length."""
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def _fade_out(wave: Wave) -> Wave:
    return wave * np.exp(np.linspace(0, -6, len(wave)))


def _fade_in_out(wave: Wave) -> Wave:
    return np.asarray(wave * np.sin(np.linspace(0, np.pi, len(wave))) ** 2)


def _tone(pitch: float, seconds: float, bend: float = 1) -> Wave:
    """Return a sine wave that fades out, and glides to `bend` times its first pitch."""
    pitches = pitch * bend ** (_sample_times(seconds) / seconds)
    return _fade_out(np.sin(2 * np.pi * np.cumsum(pitches) / RATE))


def _noise(pitch: float, seconds: float) -> Wave:
    """Return noise that lies within about an octave of the pitch."""
    count = round(seconds * RATE)
    spectrum = np.fft.rfft(np.random.default_rng(round(pitch)).standard_normal(count))
    octaves = np.log2((np.fft.rfftfreq(count, 1 / RATE) + 1) / pitch)
    wave: Wave = np.fft.irfft(spectrum * np.exp(-(octaves**2)), count)
    return wave / float(np.abs(wave).max())


def _knock(pitch: float, seconds: float) -> Wave:
    """Return the sound of a knock: a falling tone with a burst of noise."""
    return _tone(pitch, seconds, 0.6) + 0.7 * _fade_out(_noise(4 * pitch, seconds))


def _mix(peak: float, *parts: tuple[float, Wave]) -> Wave:
    """Add up waves, each starting at its own time in seconds, and scale the result to this peak."""
    whole = np.zeros(max(round(start * RATE) + len(wave) for start, wave in parts))
    for start, wave in parts:
        ends = np.minimum(np.arange(len(wave)), np.arange(len(wave))[::-1])
        whole[round(start * RATE) :][: len(wave)] += wave * np.minimum(1, ends / 60)  # eased, or it would click
    return whole * (peak / float(np.abs(whole).max()))


def _step_sound() -> Wave:
    return _mix(0.14, (0, _knock(150, 0.08)), (0.01, 0.25 * _fade_out(_noise(2200, 0.06))))


def _blow_sound() -> Wave:
    return _mix(0.5, (0, _knock(140, 0.24)), (0, 0.6 * _fade_out(_noise(1700, 0.08))))


def _parry_sound() -> Wave:
    # A struck bar's overtones are not multiples of its note.
    rings = [(0.0, _tone(880 * ratio, 0.6 / ratio**0.5) / ratio**0.6) for ratio in (1, 1.51, 2.76, 4.07, 5.4)]
    return _mix(0.34, (0, _fade_out(_noise(4200, 0.04))), *rings)


def _miss_sound() -> Wave:
    return _mix(0.2, (0, _fade_in_out(_noise(1500, 0.14))), (0.06, _fade_in_out(_noise(700, 0.18))))


def _bowshot_sound() -> Wave:
    string = [(0.0, _tone(196 * overtone, 0.2, 0.92) / overtone) for overtone in (1, 2, 3, 4)]
    return _mix(0.3, *string, (0.03, 0.45 * _fade_in_out(_noise(3200, 0.22))))


def _gunshot_sound() -> Wave:
    return _mix(
        0.44, (0, _fade_out(_noise(2600, 0.07))), (0, _knock(110, 0.16)), (0.02, 0.3 * _fade_out(_noise(500, 0.4)))
    )


def _spell_sound() -> Wave:
    notes = [(0.06 * number, _tone(pitch, 0.6, 1.02)) for number, pitch in enumerate((587, 784, 880, 1175, 1568))]
    return _mix(0.24, *notes, (0, 0.2 * _fade_in_out(_noise(6000, 0.6))))


def _fall_sound() -> Wave:
    return _mix(0.46, (0, _knock(100, 0.3)), (0.14, 0.6 * _knock(80, 0.3)), (0.16, 0.2 * _fade_out(_noise(3600, 0.2))))


def _door_sound() -> Wave:
    creak = [(0.24 * (tick / 22) ** 0.8, 0.22 * _tone(520 + 9 * tick, 0.02)) for tick in range(22)]
    return _mix(0.34, *creak, (0.28, _knock(120, 0.2)))


def _dice_sound() -> Wave:
    bounces = (0, 900), (0.05, 1250), (0.13, 1000), (0.18, 1350), (0.24, 950), (0.28, 1200), (0.31, 1100)
    return _mix(0.24, *((start, (1 - 2.4 * start) * _knock(pitch, 0.03)) for start, pitch in bounces))


RECIPES: dict[str, Callable[[], Wave]] = {
    "step": _step_sound,
    "blow": _blow_sound,
    "parry": _parry_sound,
    "miss": _miss_sound,
    "shot": _bowshot_sound,
    "gunshot": _gunshot_sound,
    "spell": _spell_sound,
    "fall": _fall_sound,
    "door": _door_sound,
    "dice": _dice_sound,
}
