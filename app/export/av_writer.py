"""Sound and moving pictures, kept in time with the steps whatever each scene's rate, or with a recording's clock."""

import math
import wave
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from app.config.files import os_errors_as_user_errors
from app.errors import UserError
from app.export.encoders import VIDEO_KINDS, Video
from app.export.offscreen import OffscreenRenderer
from app.session.recording_clock import Timeline, Timestamp
from app.session.session import Session
from app.sound.mixer import RATE

_LONGEST_WAV = (2**32 - 64) // 4 // RATE
_LONGEST_STRIDE = Fraction(1, 20)
"""Of a pause, at a time."""
_PREROLL_SECONDS = 3
"""Pictures are drawn for this long before a part begins, so that trails, fades and the flash limiter are under way."""


class Part(NamedTuple):
    """`--from` and `--to`, in seconds since the start of the take."""

    start: float | None = None
    stop: float | None = None


WHOLE = Part()


class AvWriter:
    """Writes a session's video and sound. Call `hold` before each change to the session, and once after the last."""

    def __init__(self, session: Session, files: ExitStack, marks: Iterable[Timestamp], part: Part = WHOLE) -> None:
        self.is_over = False
        """Whether the end of the `part` has come."""
        self._session = session
        self._files = files
        self._timeline = Timeline(marks, session.step, session.scene.rate, session.seconds)
        self._rounding = Fraction(1, 2) if marks else Fraction()
        """A time from the wall clock goes to the nearest frame."""
        self._part = part
        self._origin: Fraction | None = None
        """When the session's first change came in the take. The times below count from there."""
        self._start = Fraction()
        self._seconds = Fraction()
        self._frames = 0
        self._has_picture = False
        self._video: Video | None = None
        self._wav: wave.Wave_write | None = None

    def add_video(self, path: Path, camera: OffscreenRenderer, rate: int) -> None:
        self._camera = camera
        self._video_path = path
        assert camera.size
        kind = VIDEO_KINDS[path.suffix.lower()]
        self._files.enter_context(os_errors_as_user_errors(path))
        self._video = video = kind(path, camera.size, rate)

        def close(_kind: object, failure: BaseException | None, _traceback: object) -> None:
            """An encoder that has failed fails again in another way, which would hide the cause."""
            with suppress(*[Exception] if failure else ()):
                video.close()

        self._files.push(close)

    def add_wav(self, path: Path, steps: int) -> None:
        rate = self._session.scene.rate
        if steps / rate > _LONGEST_WAV and self._part == WHOLE:
            raise UserError(f"--wav: a WAV file holds at most {_LONGEST_WAV * rate:,} of these steps.")
        self._wav_path = path
        self._files.enter_context(os_errors_as_user_errors(path))
        self._wav = self._files.enter_context(wave.open(str(path), "wb"))  # noqa: SIM115
        self._wav.setparams((2, 2, RATE, 0, "NONE", ""))

    def hold(self, line: float = math.inf) -> None:
        """Film the session as it is, until the time of the recording's `line`, or else of the coming step."""
        until = self._timeline.of_change(self._session.step, self._session.scene.rate, line)
        if self._origin is None:
            self._origin = self._begin_at(until)
        if self._part.stop is not None and until >= _exact(self._part.stop):
            until = _exact(self._part.stop)
            self.is_over = True
        until -= self._origin
        if self._wav and until - self._start > _LONGEST_WAV:
            raise UserError(f"--wav: a WAV file holds at most {_LONGEST_WAV:,} seconds. Add --steady, or --to.")
        while self._seconds < until:
            self._go_on(min(until, self._seconds + _LONGEST_STRIDE))

    def check_not_empty(self) -> None:
        """Call it at the end."""
        if self._part.start and (self._seconds <= self._start or (self._video and not self._has_picture)):
            length = float((self._origin or 0) + self._seconds)
            raise UserError(f"--from {self._part.start:g}: there is nothing to film, since it ends at {length:.2f} s.")

    def _begin_at(self, origin: Fraction) -> Fraction:
        start, stop = self._part
        for option, is_early in (("--from", start is not None and start < origin), ("--to", stop and stop <= origin)):
            if is_early and self._session.step:
                raise UserError(f"{option}: give a time after the snapshot's, which is {float(origin):.2f} s.")
        self._start = max(_exact(start or 0) - origin, Fraction())
        return origin

    def _go_on(self, until: Fraction) -> None:
        mixer, output = self._session.mixer, self._session.output
        mixer.volume = output.volume * output.brightness
        done = int(self._seconds * RATE)
        samples = mixer.pull(int(until * RATE) - done)[max(int(self._start * RATE) - done, 0) :]
        self._seconds = until
        if self._wav:
            with os_errors_as_user_errors(self._wav_path):
                self._wav.writeframesraw(samples.tobytes())
        if self._video:
            with os_errors_as_user_errors(self._video_path):
                self._video.add_sound(samples)
                self._add_pictures(self._video)

    def _add_pictures(self, video: Video) -> None:
        first = round(self._start * video.rate)
        while self._frames + self._rounding < self._seconds * video.rate or not self._frames:
            if self._frames >= first:
                video.add_picture(self._camera.film(1 / video.rate))
                self._has_picture = True
            elif self._frames >= first - _PREROLL_SECONDS * video.rate:
                self._camera.film(1 / video.rate)
            self._frames += 1


def _exact(seconds: float) -> Fraction:
    return Fraction(str(seconds))
