"""Sound, reduced to a few levels and to claps. Nothing here does any I/O, or keeps more than 40 ms of it."""

from collections import deque

import numpy as np
from numpy.typing import ArrayLike, NDArray

from app.controls import LEVELS
from app.sound.mixer import Samples

_BANDS = dict(zip(LEVELS, [(20, 20_000), (20, 250), (250, 2000), (2000, 20_000)], strict=True))
"""In hertz."""
_HOPS_A_SECOND = 100
_HOPS_A_WINDOW = 4
_HOPS_A_REPORT = 2
_QUIET_DB = -55
_LOUD_DB = -12
_FALL_A_REPORT = 0.07
_REMEMBERED_REPORTS = 150
"""Three seconds: a bar of slow music."""
_STEADY_DB = (1.5, 4.5)
"""A sound that varies by less than the first is steady, and by more than the second is scaled to fill the range."""
_AUDIBLE_DB = (-52, -42)
"""Likewise for its peaks, so that a quiet room's noise is not scaled up."""
_WIDEST_DB = 24
_CLAP_HERTZ = 800
_SOFTEST_CLAP_DB = -40
_CLAP_RISE = 10
"""Times the power of anything in the tenth of a second before."""
_MOST_PURITY = 0.7
"""The share of its power that a clap may have within 250 Hz of one pitch. A whistle or a chime has more."""
_HOPS_BETWEEN_CLAPS = 12

Heard = list[tuple[str, float]]


def as_samples(counts: NDArray[np.int16]) -> Samples:
    return np.asarray(counts / 32768, np.float32)


def _decibels(power: ArrayLike) -> NDArray[np.float64]:
    return np.asarray(10 * np.log10(np.add(power, 1e-12)), np.float64)


def _share(value: ArrayLike, low: ArrayLike, high: ArrayLike) -> NDArray[np.float64]:
    return np.asarray(np.clip(np.subtract(value, low) / np.maximum(np.subtract(high, low), 1e-6), 0, 1), np.float64)


def _scaled(history: NDArray[np.float64]) -> NDArray[np.float64]:
    """The last of some `[report, band]` decibels, from 0 to 1. The first band is the whole sound.

    A sound that varies spans its own recent quiet and loud. One that is steady, or faint, is on a fixed scale.
    """
    quiet, loud = np.sort(history, axis=0)[[len(history) // 10, -1]]
    top = np.maximum(loud, loud[0] - _WIDEST_DB)  # or what leaks into an empty band would fill it
    relative = _share(history[-1], np.maximum(quiet, top - _WIDEST_DB), top)
    weight = _share(loud - quiet, *_STEADY_DB) * _share(loud[0], *_AUDIBLE_DB)
    return weight * relative + (1 - weight) * _share(history[-1], _QUIET_DB, _LOUD_DB)


def _spectrum(samples: Samples) -> Samples:
    """The power at each frequency. They add up to the mean square of the samples."""
    window = np.hanning(len(samples))
    amplitudes = np.abs(np.fft.rfft((samples - samples.mean()) * window))
    return np.asarray(2 * amplitudes**2 / (len(samples) * (window**2).sum()), np.float32)


class SoundAnalyser:
    """Finds levels and claps in a stream of samples."""

    def __init__(self, rate: int) -> None:
        self._hop = rate // _HOPS_A_SECOND
        self._window = np.zeros(_HOPS_A_WINDOW * self._hop, np.float32)
        self._waiting = self._window[:0]
        hertz = np.fft.rfftfreq(len(self._window), 1 / rate)
        self._bands = {name: (low <= hertz) & (hertz < high) for name, (low, high) in _BANDS.items()}
        self._levels = np.zeros(len(LEVELS))
        self._history = np.zeros((0, len(LEVELS)))
        self._hops = 0
        self._sharp: deque[float] = deque([0.0] * 2, 12)
        """The power in a clap's band, at each of the last hops."""
        self._clapped = -_HOPS_BETWEEN_CLAPS
        self._is_rising = False

    def feed(self, samples: Samples) -> Heard:
        """Each control of `HEARD` with a value from 0 to 1, the same however the samples are divided."""
        heard: Heard = []
        waiting = np.concatenate([self._waiting, samples])
        whole = len(waiting) - len(waiting) % self._hop
        for hop in waiting[:whole].reshape(-1, self._hop):
            self._window = np.concatenate([self._window[self._hop :], hop])
            self._hops += 1
            heard += self._clap()
            heard += self._follow_levels()
        self._waiting = waiting[whole:]
        return heard

    def _follow_levels(self) -> Heard:
        """They rise at once and fall within a third of a second."""
        if self._hops % _HOPS_A_REPORT or self._hops < _HOPS_A_WINDOW:
            return []
        spectrum = _spectrum(self._window)
        decibels = _decibels([spectrum[band].sum() for band in self._bands.values()])
        self._history = np.vstack([self._history[1 - _REMEMBERED_REPORTS :], decibels])
        self._levels = np.maximum(_scaled(self._history), self._levels - _FALL_A_REPORT)
        return [(name, round(float(level), 2)) for name, level in zip(LEVELS, self._levels, strict=True)]

    def _clap(self) -> Heard:
        """It is judged a hop after its rise, by when the window has it whole."""
        spectrum = _spectrum(self._window[-2 * self._hop :])[2 * _CLAP_HERTZ // _HOPS_A_SECOND :]
        power = float(spectrum.sum())
        *earlier, last = self._sharp
        self._sharp.append(power)
        if self._is_rising:
            self._is_rising = False
            peak = int(spectrum.argmax())
            if spectrum[max(peak - 5, 0) : peak + 6].sum() < _MOST_PURITY * power:
                self._clapped = self._hops
                return [("clap", round(float(_share(_decibels(max(power, last)), _SOFTEST_CLAP_DB, _LOUD_DB)), 2))]
        is_sudden = power > max(_CLAP_RISE * max(earlier), 10 ** (_SOFTEST_CLAP_DB / 10))
        self._is_rising = is_sudden and self._hops - self._clapped >= _HOPS_BETWEEN_CLAPS
        return []
