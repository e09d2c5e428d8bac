"""Sound, reduced to a few levels and to claps. Nothing here does any I/O, or keeps more than 40 ms of it."""

from collections import deque

import numpy as np
from numpy.typing import NDArray

from app.controls import LEVELS
from app.sound.mixer import Samples

_BANDS = dict(zip(LEVELS, [(20, 20_000), (20, 250), (250, 2000), (2000, 20_000)], strict=True))
"""In hertz."""
_HOPS_A_SECOND = 100
_HOPS_A_WINDOW = 4
_HOPS_A_REPORT = 3
_QUIET_DB = -55
_LOUD_DB = -12
_FALL_A_HOP = 0.02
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


def _share(power: float, quiet_db: float) -> float:
    decibels = 10 * np.log10(power + 1e-12)
    return float(np.clip((decibels - quiet_db) / (_LOUD_DB - quiet_db), 0, 1))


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
        self._levels = dict.fromkeys(LEVELS, 0.0)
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
        """They rise at once and fall over half a second."""
        spectrum = _spectrum(self._window)
        for name, band in self._bands.items():
            self._levels[name] = max(_share(spectrum[band].sum(), _QUIET_DB), self._levels[name] - _FALL_A_HOP)
        if self._hops % _HOPS_A_REPORT:
            return []
        return [(name, round(level, 2)) for name, level in self._levels.items()]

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
                return [("clap", round(_share(max(power, last), _SOFTEST_CLAP_DB), 2))]
        is_sudden = power > max(_CLAP_RISE * max(earlier), 10 ** (_SOFTEST_CLAP_DB / 10))
        self._is_rising = is_sudden and self._hops - self._clapped >= _HOPS_BETWEEN_CLAPS
        return []
