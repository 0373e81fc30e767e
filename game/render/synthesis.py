"""Makes each sound from sine waves and noise. Samples run from -1 to 1."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Wave = NDArray[np.float64]

RATE = 44_100


def _times(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def _dying(wave: Wave) -> Wave:
    return wave * np.exp(np.linspace(0, -6, len(wave)))


def _swelling(wave: Wave) -> Wave:
    return np.asarray(wave * np.sin(np.linspace(0, np.pi, len(wave))) ** 2)


def _tone(pitch: float, seconds: float, bend: float = 1) -> Wave:
    """It ends at `bend` times its first pitch."""
    pitches = pitch * bend ** (_times(seconds) / seconds)
    return _dying(np.sin(2 * np.pi * np.cumsum(pitches) / RATE))


def _hiss(pitch: float, seconds: float) -> Wave:
    """Noise within about an octave of the pitch."""
    count = round(seconds * RATE)
    spectrum = np.fft.rfft(np.random.default_rng(round(pitch)).standard_normal(count))
    octaves = np.log2((np.fft.rfftfreq(count, 1 / RATE) + 1) / pitch)
    wave: Wave = np.fft.irfft(spectrum * np.exp(-(octaves**2)), count)
    return wave / float(np.abs(wave).max())


def _knock(pitch: float, seconds: float) -> Wave:
    return _tone(pitch, seconds, 0.6) + 0.7 * _dying(_hiss(4 * pitch, seconds))


def _mixed(peak: float, *parts: tuple[float, Wave]) -> Wave:
    """Each part starts at its own time."""
    whole = np.zeros(max(round(start * RATE) + len(wave) for start, wave in parts))
    for start, wave in parts:
        ends = np.minimum(np.arange(len(wave)), np.arange(len(wave))[::-1])
        whole[round(start * RATE) :][: len(wave)] += wave * np.minimum(1, ends / 60)  # eased, or it would click
    return whole * (peak / float(np.abs(whole).max()))


def _step() -> Wave:
    return _mixed(0.14, (0, _knock(150, 0.08)), (0.01, 0.25 * _dying(_hiss(2200, 0.06))))


def _blow() -> Wave:
    return _mixed(0.5, (0, _knock(140, 0.24)), (0, 0.6 * _dying(_hiss(1700, 0.08))))


def _parry() -> Wave:
    # A struck bar's overtones are not multiples of its note.
    rings = [(0.0, _tone(880 * ratio, 0.6 / ratio**0.5) / ratio**0.6) for ratio in (1, 1.51, 2.76, 4.07, 5.4)]
    return _mixed(0.34, (0, _dying(_hiss(4200, 0.04))), *rings)


def _miss() -> Wave:
    return _mixed(0.2, (0, _swelling(_hiss(1500, 0.14))), (0.06, _swelling(_hiss(700, 0.18))))


def _shot() -> Wave:
    string = [(0.0, _tone(196 * overtone, 0.2, 0.92) / overtone) for overtone in (1, 2, 3, 4)]
    return _mixed(0.3, *string, (0.03, 0.45 * _swelling(_hiss(3200, 0.22))))


def _gunshot() -> Wave:
    return _mixed(0.44, (0, _dying(_hiss(2600, 0.07))), (0, _knock(110, 0.16)), (0.02, 0.3 * _dying(_hiss(500, 0.4))))


def _spell() -> Wave:
    notes = [(0.06 * number, _tone(pitch, 0.6, 1.02)) for number, pitch in enumerate((587, 784, 880, 1175, 1568))]
    return _mixed(0.24, *notes, (0, 0.2 * _swelling(_hiss(6000, 0.6))))


def _fall() -> Wave:
    return _mixed(0.46, (0, _knock(100, 0.3)), (0.14, 0.6 * _knock(80, 0.3)), (0.16, 0.2 * _dying(_hiss(3600, 0.2))))


def _door() -> Wave:
    creak = [(0.24 * (tick / 22) ** 0.8, 0.22 * _tone(520 + 9 * tick, 0.02)) for tick in range(22)]
    return _mixed(0.34, *creak, (0.28, _knock(120, 0.2)))


def _dice() -> Wave:
    bounces = (0, 900), (0.05, 1250), (0.13, 1000), (0.18, 1350), (0.24, 950), (0.28, 1200), (0.31, 1100)
    return _mixed(0.24, *((start, (1 - 2.4 * start) * _knock(pitch, 0.03)) for start, pitch in bounces))


RECIPES: dict[str, Callable[[], Wave]] = {
    "step": _step,
    "blow": _blow,
    "parry": _parry,
    "miss": _miss,
    "shot": _shot,
    "gunshot": _gunshot,
    "spell": _spell,
    "fall": _fall,
    "door": _door,
    "dice": _dice,
}
