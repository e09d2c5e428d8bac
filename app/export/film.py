"""Sound and moving pictures, kept in time with the steps whatever each scene's rate."""

import wave
from contextlib import ExitStack, closing
from fractions import Fraction
from pathlib import Path

from app.errors import UserError
from app.export.camera import Camera
from app.export.video import VIDEO_KINDS, Video
from app.loop.session import Session
from app.sound.mixer import RATE

_LONGEST_WAV = (2**32 - 64) // 4 // RATE


class Film:
    def __init__(
        self,
        session: Session,
        steps: int,
        files: ExitStack,
        video: Path | None,
        wav: Path | None,
        camera: Camera | None,
    ) -> None:
        self._session = session
        self._seconds = Fraction()
        self._frames = 0
        self._video: Video | None = None
        self._wav: wave.Wave_write | None = None
        if video and camera:
            self._camera = camera
            camera.size = camera.size or camera.natural_size()
            kind = VIDEO_KINDS[video.suffix.lower()]
            self._video = files.enter_context(closing(kind(video, camera.size, session.scene.rate)))
        if wav:
            if steps / session.scene.rate > _LONGEST_WAV:
                raise UserError(
                    f"--wav: a WAV file holds at most {_LONGEST_WAV * session.scene.rate:,} of these steps."
                )
            self._wav = files.enter_context(wave.open(str(wav), "wb"))  # noqa: SIM115
            self._wav.setparams((2, 2, RATE, 0, "NONE", ""))

    def add_step(self) -> None:
        start = self._seconds
        self._seconds += Fraction(1, self._session.scene.rate)
        samples = self._session.mixer.pull(int(self._seconds * RATE) - int(start * RATE))
        if self._wav:
            self._wav.writeframesraw(samples.tobytes())
        if self._video:
            self._video.add_sound(samples)
            while self._frames < self._seconds * self._video.rate:
                self._video.add_picture(self._camera.shoot(1 / self._video.rate))
                self._frames += 1
