"""The wall clock: when the next step is due, and how well the frames keep up."""

import math
import time
from collections import deque
from collections.abc import Callable
from itertools import pairwise

from app.config.knob_ranges import clamp
from app.drawing.view import FrameTiming
from app.quality.frame_rate import MOST_STEPS_A_FRAME, frame_rate

_LAMP_SECONDS = 0.5
_FAST_FORWARD = 8
_LONGEST_HURRIED_FRAME = 0.1
_HELD_SECONDS = 0.001
_MOST_PULL = 0.02
_ASLEEP_SECONDS = 0.09
"""A display that holds a frame for this long is off, or the window is hidden."""
_MOST_ARREARS = 0.25
"""Seconds that are made up for. Nor does making up for them stretch a frame past this."""


class Pacer:
    """The frame clock of a window.

    Frames come at the scene's rate over the `stride`, or the display's if that is lower. Where it `catches_up`, the
    frames after a late one take more steps. Otherwise, and after a stall, time is dropped.

    Each frame calls `steps`, then `note_work`, then `wait`.
    """

    def __init__(
        self, clock: Callable[[], float] = time.perf_counter, sleep: Callable[[float], None] = time.sleep
    ) -> None:
        self.frames = 0
        self.late_frames = 0
        self.display_rate = 0.0
        """0 if the display does not say."""
        self.stride = 1
        self.catches_up = False
        """With vsync a frame that took more steps would miss its refresh too, and so would every one after it."""
        self.period = 1 / 60
        self.work = 0.0
        """Seconds that the last frame took, without its waiting."""
        self.elapsed = 0.0
        """Seconds that it took in all."""
        self.is_behind = False
        """Whether it ended after its time, if only by a little."""
        self._clock = clock
        self._sleep = sleep
        self._began = clock()
        self._due = self._began
        self._aside = 0.0
        self._owed = 0.0
        self._arrears = 0.0
        self._steps = 1
        self._dropped = 0.0
        self._second = 0.0
        self._speeds = deque([1.0], 2)
        self._hurry = 1
        self._fullest = True
        self._lamp_until = 0.0
        self._spare: deque[float] = deque([0.0], 30)
        self._ends: deque[float] = deque([self._began], 120)

    @property
    def fps(self) -> float:
        span = self._ends[-1] - self._ends[0]
        return (len(self._ends) - 1) / span if span else 0.0

    @property
    def longest(self) -> float:
        """Seconds of the longest of the frames that `fps` is taken over."""
        return max((later - earlier for earlier, later in pairwise(self._ends)), default=0.0)

    @property
    def speed(self) -> float:
        """Simulated time over real time, in the better of the last two seconds."""
        return max(self._speeds)

    @property
    def frame(self) -> FrameTiming:
        return FrameTiming(round(1e6 * sum(self._spare) / len(self._spare)), self._clock() < self._lamp_until)

    @property
    def load(self) -> float | None:
        """The share of its period that the last frame worked for, unless other frames take more steps than it did."""
        return self.work / self.period if self._fullest else None

    def steps(self, rate: int, fast_forward: bool = False) -> int:
        """How many steps this frame takes. Fast-forward takes only as many as leave the window responsive."""
        fps = frame_rate(rate // self.stride, self.display_rate)
        self.period = 1 / fps
        if not fast_forward:
            self._hurry = 1
        elif self.elapsed < _LONGEST_HURRIED_FRAME:
            self._hurry = min(self._hurry + 1, _FAST_FORWARD)
        else:
            self._hurry = max(self._hurry // 2, 1)
        usual = min(rate / fps, MOST_STEPS_A_FRAME)
        steps, self._owed = divmod(self._owed + usual, 1)
        self._fullest = steps == math.ceil(usual)
        affordable = min(self._steps * _MOST_ARREARS / max(self.elapsed, self.period), MOST_STEPS_A_FRAME)
        more = max(int(min(self._arrears * rate, affordable - steps)), 0)
        self._arrears -= more / rate
        self._steps = int(steps) + more
        return self._steps * self._hurry

    def start_afresh(self) -> None:
        """Whatever time has been lost so far does not matter."""
        self._arrears = self._dropped = self._second = 0
        self._speeds.append(1)

    def set_aside(self, seconds: float) -> None:
        """This much of the frame has gone on other work, which no governor should answer for."""
        self._aside += seconds

    def note_work(self) -> None:
        """The frame is ready, and only the wait for the display remains."""
        self.work = self._clock() - self._began - self._aside

    def wait(self, excused: bool = False) -> bool:
        """End the frame, and say whether it was late: whether the next cannot start near enough to its time."""
        period = self.period
        now = self._clock()
        self._due += period
        behind = now - self._due
        held = now - self._began - self._aside - self.work
        self._aside = 0.0
        slack = period / 2
        if self.display_rate > 1 / period + 1.5:
            slack += 1 / self.display_rate  # a frame may just miss a refresh, and the next will make up for it
        elif held > _HELD_SECONDS and abs(behind) < slack:
            # The display's own clock is pacing the frames. Follow it, or the two would beat against each other.
            self._due += clamp(behind, -_MOST_PULL * period, _MOST_PULL * period)
        if not excused:
            self._spare.append(period - self.work)
        late = behind > slack and not excused and held < _ASLEEP_SECONDS
        self.is_behind = behind > 0 and (self.work > period or held < _HELD_SECONDS)
        if late:
            self.late_frames += 1
            self._lamp_until = now + _LAMP_SECONDS
        if behind > slack:
            self._due = now
            self._fall_behind(behind)
        elif now < self._due:
            self._sleep(self._due - now)
        began = self._began
        self._began = self._clock()
        self.elapsed = self._began - began
        self._second += self.elapsed
        if self._second >= 1:
            self._speeds.append(max(1 - self._dropped / self._second, 0))
            self._dropped = self._second = 0
        if not self.frames:  # which is part of starting up
            self._ends.clear()
            self.start_afresh()
        self._ends.append(self._began)
        self.frames += 1
        return late

    def rest(self, seconds: float) -> None:
        """A slow frame on purpose, with no steps."""
        self.period = seconds
        self.note_work()
        self.wait(excused=True)
        self.start_afresh()

    def _fall_behind(self, seconds: float) -> None:
        arrears = min(self._arrears + seconds, _MOST_ARREARS) if self.catches_up and seconds < _MOST_ARREARS else 0
        self._dropped += self._arrears + seconds - arrears
        self._arrears = arrears
