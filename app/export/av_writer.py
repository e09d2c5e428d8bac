"""Sound and moving pictures, kept in time with the steps whatever each scene's rate, or with a recording's clock."""

import math
import wave
from collections.abc import Sequence
from contextlib import ExitStack, closing
from fractions import Fraction
from pathlib import Path

from app.errors import UserError
from app.export.encoders import VIDEO_KINDS, Video
from app.export.offscreen import OffscreenRenderer
from app.session.recording_clock import Timeline, Timestamp
from app.session.session import Session
from app.sound.mixer import RATE

_LONGEST_WAV = (2**32 - 64) // 4 // RATE
_LONGEST_STRIDE = Fraction(1, 20)
"""Of a pause, at a time."""


class AvWriter:
    """Writes a session's video and sound. Call `hold` before each change to the session, and once after the last."""

    def __init__(self, session: Session, files: ExitStack, marks: Sequence[Timestamp]) -> None:
        self._session = session
        self._files = files
        self._timeline = Timeline(marks, session.step, session.scene.rate)
        self._rounding = Fraction(1, 2) if marks else Fraction()
        """A time from the wall clock goes to the nearest frame."""
        self._seconds = Fraction()
        self._frames = 0
        self._video: Video | None = None
        self._wav: wave.Wave_write | None = None

    def add_video(self, path: Path, camera: OffscreenRenderer, rate: int) -> None:
        self._camera = camera
        assert camera.size
        kind = VIDEO_KINDS[path.suffix.lower()]
        self._video = self._files.enter_context(closing(kind(path, camera.size, rate)))

    def add_wav(self, path: Path, steps: int) -> None:
        rate = self._session.scene.rate
        if steps / rate > _LONGEST_WAV:
            raise UserError(f"--wav: a WAV file holds at most {_LONGEST_WAV * rate:,} of these steps.")
        self._wav = self._files.enter_context(wave.open(str(path), "wb"))  # noqa: SIM115
        self._wav.setparams((2, 2, RATE, 0, "NONE", ""))

    def hold(self, line: float = math.inf) -> None:
        """Film the session as it is, until the time of the recording's `line`, or else of the coming step."""
        until = self._timeline.of_change(self._session.step, self._session.scene.rate, line)
        if self._wav and until > _LONGEST_WAV:
            raise UserError(f"--wav: a WAV file holds at most {_LONGEST_WAV:,} seconds. Add --steady, or --steps.")
        while self._seconds < until:
            self._go_on(min(until, self._seconds + _LONGEST_STRIDE))

    def _go_on(self, until: Fraction) -> None:
        samples = self._session.mixer.pull(int(until * RATE) - int(self._seconds * RATE))
        self._seconds = until
        if self._wav:
            self._wav.writeframesraw(samples.tobytes())
        if self._video:
            self._video.add_sound(samples)
            while self._frames + self._rounding < until * self._video.rate or not self._frames:
                self._video.add_picture(self._camera.film(1 / self._video.rate))
                self._frames += 1
