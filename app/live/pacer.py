"""The wall clock: when the next step is due, and how well the frames keep up."""

import time
from collections import deque
from collections.abc import Callable

from app.scenes.base import Frame

_LAMP_SECONDS = 0.5
_MOST_STEPS_A_FRAME = 4


class Pacer:
    """Frames come at the scene's rate, or the display's if that is lower. After a stall, time is dropped."""

    def __init__(
        self, clock: Callable[[], float] = time.perf_counter, sleep: Callable[[float], None] = time.sleep
    ) -> None:
        self.frames = 0
        self.late_frames = 0
        self._clock = clock
        self._sleep = sleep
        self._began = self._due = clock()
        self._owed = 0.0
        self._lamp_until = 0.0
        self._spare: deque[float] = deque([0.0], 30)
        self._ends: deque[float] = deque([self._began], 120)

    @property
    def fps(self) -> float:
        span = self._ends[-1] - self._ends[0]
        return (len(self._ends) - 1) / span if span else 0.0

    @property
    def frame(self) -> Frame:
        return Frame(round(1e6 * sum(self._spare) / len(self._spare)), self._clock() < self._lamp_until)

    def steps(self, rate: int, display_rate: float) -> int:
        """How many steps this frame takes."""
        self._owed += min(rate / self._frame_rate(rate, display_rate), _MOST_STEPS_A_FRAME)
        steps, self._owed = divmod(self._owed, 1)
        return int(steps)

    def note_work(self, rate: int, display_rate: float) -> None:
        """The frame is ready, and only the wait for the display remains."""
        self._spare.append(1 / self._frame_rate(rate, display_rate) - (self._clock() - self._began))

    def wait(self, rate: int, display_rate: float, excused: bool = False) -> None:
        """End the frame. It is late if the next one cannot start within half a frame of its time."""
        period, now = 1 / self._frame_rate(rate, display_rate), self._clock()
        self._due += period
        if now > self._due + period / 2:
            self._due = now
            if not excused:
                self.late_frames += 1
                self._lamp_until = now + _LAMP_SECONDS
        elif now < self._due:
            self._sleep(self._due - now)
        self._began = self._clock()
        self._ends.append(self._began)
        self.frames += 1

    @staticmethod
    def _frame_rate(rate: int, display_rate: float) -> float:
        """A display that does not know its rate gives 0, and one of 59.94 Hz gives 59."""
        return display_rate if 0 < display_rate < rate - 1 else rate
