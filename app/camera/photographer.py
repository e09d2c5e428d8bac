"""Shows patterns, and photographs each once the camera has caught up with it."""

import time
from collections.abc import Callable

import cv2
import numpy as np

from app.camera.arrays import Frame, Grid, Size, cell_centres, grid_size, shrunk
from app.camera.capture import Arrival, LiveCapture
from app.errors import UserError

_LEAST_HOLD = 0.55
"""In seconds. So there is less than one flash a second, where WCAG 2.3.1 allows three."""
_FIRST_HOLD = 1.3
_LONGEST_HOLD = 3.0
_SETTLING_SECONDS = 0.12
_OPENING_SECONDS = 20.0
_SILENT_SECONDS = 5.0
_LONGEST_DELAY = 0.8
_AVERAGED = 3
_ALTERNATIONS = 5
_CHANGE = 10
"""In the camera's levels."""
_LEAST_SEEN = 0.01
_SMALL = (160, 120)


def chequers(size: Size, is_inverse: bool) -> Frame:
    squares = (cell_centres(size) * grid_size(size[0] / size[1], 1) / 2).astype(int).sum(axis=-1)
    return as_pattern((squares + is_inverse) % 2)


def as_pattern(is_white: Grid) -> Frame:
    return cv2.cvtColor(is_white.astype(np.uint8) * np.uint8(255), cv2.COLOR_GRAY2BGR)


class Photographer:
    """`show` puts a pattern on the display, and `waiting` is called for each of the camera's frames.

    Every pattern should be half light, so that the camera's own exposure has nothing to follow.
    """

    def __init__(
        self, capture: LiveCapture, show: Callable[[Frame], None], waiting: Callable[[], None] = lambda: None
    ) -> None:
        self.delay = 0.0
        """From showing a picture to the arrival of a frame of it, in seconds. `measure_delay` sets it."""
        self._capture = capture
        self._show = show
        self._waiting = waiting
        self._before = shrunk(capture.take(_OPENING_SECONDS).frame, _SMALL)
        self._least_change = 0.0

    def measure_delay(self, size: Size) -> None:
        """Call it before the first photograph of a display, or of another part of one."""
        delays, changes = [], []
        for turn in range(_ALTERNATIONS + 1):
            self._show(chequers(size, turn % 2 == 1))
            shown = time.perf_counter()
            smalls: list[Arrival] = []
            while not smalls or smalls[-1].time < shown + _FIRST_HOLD:
                arrival = self._next()
                smalls.append(Arrival(arrival.time, shrunk(arrival.frame, _SMALL)))
            final = smalls[-1].frame
            whole = cv2.norm(final, self._before)
            delays.append(next(each.time for each in smalls if cv2.norm(each.frame, final) <= whole / 2) - shown)
            changes.append(self._changed(final))
            self._before = final
        change = float(np.median(changes[1:]))
        self.delay, self._least_change = max(float(np.median(delays[1:])), 0), 0.3 * change
        if change < _LEAST_SEEN:
            raise UserError(
                "The camera does not see the picture. Point it at the projection, move it closer, or dim the room."
            )
        if self.delay > _LONGEST_DELAY:
            raise UserError(
                f"The camera does not see the picture change within {_LONGEST_DELAY} s. Point it at the projection, "
                "and keep everyone out of its view. Set a network camera to Motion JPEG at 640x360."
            )

    def photograph(self, pattern: Frame) -> Frame:
        """The mean of a few frames."""
        self._show(pattern)
        shown, frames = time.perf_counter(), []
        while True:
            arrived, frame = self._next()
            held = arrived - shown
            is_new = self._changed(shrunk(frame, _SMALL)) > self._least_change
            if (is_new and held > self.delay + _SETTLING_SECONDS) or held > _LONGEST_HOLD:
                frames.append(frame)
            if len(frames) > _AVERAGED and held > _LEAST_HOLD:
                break
        mean = np.asarray(np.mean(frames[-_AVERAGED:], axis=0, dtype=np.float32).round(), np.uint8)
        self._before = shrunk(mean, _SMALL)
        return mean

    def _next(self) -> Arrival:
        self._waiting()
        return self._capture.take(_SILENT_SECONDS)

    def _changed(self, small: Frame) -> float:
        """The share of it that differs from the last photograph."""
        return float(np.mean(cv2.absdiff(small, self._before) > _CHANGE))
