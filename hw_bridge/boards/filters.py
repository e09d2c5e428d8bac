"""From noisy samples to what a hand did. A sensor that nobody touches gives nothing."""

import heapq
import math
from collections import deque
from itertools import pairwise

POT_TOP = 4095
_POT_BAND = 64
_POT_END = 32
"""A pot at its stop reads within this of 0 or of the top."""
_POT_MARGIN = _POT_BAND + _POT_END
_REST_SECONDS = 0.5
_MOST_CLICKS = 100_000
_FAR_FROM_ZERO = 16

FLICK_G = 1.9
_CALM_G = 1.4
_CALM_SAMPLES = 50
_FULL_TILT_G = 0.7


class HysteresisFilter:
    """A filter that ignores small reversals.

    Follows a moving signal one way at a time. To start or to turn back, the signal must move by over `band`.

    Noise within the band therefore never shows, and a real movement shows in the sample that makes it.
    """

    def __init__(self, band: float, drift: float = 0) -> None:
        self.value: float | None = None
        self.band = band
        self._drift = drift
        """How much of the way a resting value creeps toward each sample, unreported."""
        self._smooth = 0.0
        self._mark = 0.0
        self._direction = 0
        self._moved_at = 0.0

    def moved(self, sample: float, now: float, exact: bool = False) -> bool:
        if self.value is None:
            self.value = sample
            self._smooth = sample
            return False
        if now - self._moved_at > _REST_SECONDS:
            self._direction = 0
        gap = sample - self._smooth
        self._smooth += gap * (1 if exact else min(max(abs(gap) / self.band, 0.25), 1))
        if abs(sample - self.value) > self.band:
            self._direction = 1 if sample > self.value else -1
            self.value = sample
            self._smooth = sample
            self._mark = sample
            self._moved_at = now
            return True
        if (self._smooth - self.value) * self._direction > self.band / 16:
            self.value = self._smooth
            if abs(self.value - self._mark) > self.band / 4:
                self._mark = self.value
                self._moved_at = now
            return True
        if not self._direction:
            self.value += (sample - self.value) * self._drift
        return False


class PotFilter:
    """Turns a pot's noisy samples into positions."""

    def __init__(self) -> None:
        self._steady = HysteresisFilter(_POT_BAND)
        self._position: float | None = None
        self._last = POT_TOP // 2
        self._wraps = deque([-math.inf] * 4, 4)

    def feed(self, raw: int, now: float, noise: float = 0) -> float | None:
        """The new position from 0 to 1, if there is one. The first sample only says where the pot rests."""
        if abs(raw - self._last) > POT_TOP - _POT_BAND:
            self._wraps.append(now)
        self._last = raw
        from_end = min(raw, POT_TOP - raw)
        if from_end <= _POT_BAND and now - self._wraps[0] < 5:
            self._steady = HysteresisFilter(_POT_BAND)  # an endless pot left on its seam flickers between the two ends
            self._steady.moved(raw, now)
        self._steady.band = max(_POT_BAND, noise)
        moved = self._steady.moved(raw, now, exact=from_end <= _POT_END)
        assert self._steady.value is not None
        position = round(min(max((self._steady.value - _POT_MARGIN) / (POT_TOP - 2 * _POT_MARGIN), 0), 1), 4)
        before = self._position
        self._position = position
        return float(position) if moved and position != before else None


class NoiseEstimate:
    """An estimate of a signal's noise.

    How far a signal strays by itself. No hand turns back at every sample, so that is what is measured.
    """

    def __init__(self) -> None:
        self._last: deque[float] = deque(maxlen=4)
        self._zigzags: deque[float] = deque(maxlen=128)

    def feed(self, sample: float) -> float:
        """A width that holds the noise. Until there are samples enough to tell, a generous one."""
        self._last.append(sample)
        steps = [after - before for before, after in pairwise(self._last)]
        is_zigzag = len(steps) == 3 and steps[0] * steps[1] < 0 and steps[1] * steps[2] < 0
        self._zigzags.append(min(map(abs, steps)) if is_zigzag else 0)
        if len(self._zigzags) < 24:
            return max(4 * _POT_BAND, 4 * max(self._zigzags))
        return 4 * heapq.nlargest(2, self._zigzags)[1]


class EncoderFilter:
    """An encoder's running count, as clicks. The first only says where it stands."""

    def __init__(self) -> None:
        self.greeted = False
        """No count has come since the last hello."""
        self._count: int | None = None

    def feed(self, count: int) -> int:
        before = self._count
        greeted = self.greeted
        self._count = count
        self.greeted = False
        if before is None or abs(count - before) > _MOST_CLICKS:
            return 0
        # Not every board says `boot`. No hand leaps to zero, so a count that does has started again.
        restarted = (greeted and count == 0 and abs(before) > 1) or (abs(count) <= 1 and abs(before) > _FAR_FROM_ZERO)
        return 0 if restarted else count - before


class TiltFilter:
    """Turns accelerations into a tilt."""

    def __init__(self) -> None:
        self._steady = HysteresisFilter(0.04, drift=1 / 2000)
        self._smooth: float | None = None
        self._tilt: float | None = None

    def feed(self, along: float, total: float, now: float) -> float | None:
        """The new tilt from -1 to 1, if there is one. Both figures are in g."""
        if abs(total - 1) > _CALM_G - 1:
            return None  # shaken, so this is not the direction of gravity
        sample = along / _FULL_TILT_G
        self._smooth = sample if self._smooth is None else self._smooth + (sample - self._smooth) / 4
        if not self._steady.moved(self._smooth, now):
            return None
        before = self._tilt
        self._tilt = round(min(max(self._steady.value or 0.0, -1.0), 1.0), 3)
        return self._tilt if self._tilt != before else None


class FlickDetector:
    """Finds flicks in accelerations.

    A snap has a peak as it starts, another as it stops, and rings afterwards. Only the first counts.

    Its time is counted in samples, since they reach the host in bursts.
    """

    def __init__(self) -> None:
        self._peak = 0.0
        self._calm = _CALM_SAMPLES
        self._loud_at = 0.0

    def feed(self, total: float, now: float) -> float | None:
        """The peak in g, in the sample after it."""
        if self._peak:
            if total > self._peak:
                self._peak = total
                return None
            peak = self._peak
            self._peak = 0.0
            self._calm = 0
            self._loud_at = now
            return round(peak, 2)
        if self._calm >= _CALM_SAMPLES or (self._calm and now - self._loud_at > 1):
            self._peak = total if total > FLICK_G else 0.0
        elif total > _CALM_G:
            self._calm = 0
            self._loud_at = now
        else:
            self._calm += 1
        return None
