"""A sound file that is listened to in place of a microphone, and played. It goes round and round."""

from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from app.config.files import os_errors_as_user_errors
from app.errors import UserError
from app.sound.analysis import Heard, SoundAnalyser, as_samples
from app.sound.mixer import RATE, Samples
from app.sound.wav import read_wav

_MOST_MINUTES = 20
_MOST_SECONDS_AT_ONCE = 0.25
_MOST_LAG = RATE // 5


def _parts(file: BinaryIO) -> Iterable[NDArray[np.int16]]:
    try:
        from app.sound.av_reader import decoded_parts
    except ImportError:
        try:
            return [read_wav(file, _MOST_MINUTES * 60 + 1)]
        except ValueError:
            raise UserError(f"{file.name}: without PyAV, only a 16-bit WAV file can be read. Save it as one.") from None
    return decoded_parts(file)


def decode(path: Path) -> NDArray[np.int16]:
    """As `[frame, channel]`."""
    parts = []
    frames = 0
    with os_errors_as_user_errors(path), path.open("rb") as file:
        for part in _parts(file):
            parts.append(part)
            frames += len(part)
            if frames > _MOST_MINUTES * 60 * RATE:
                raise UserError(f"{path}: it is longer than the limit of {_MOST_MINUTES} minutes.")
    if not parts:
        raise UserError(f"{path}: there is no sound in it that can be read. Give a WAV, FLAC, Ogg or MP3 file.")
    return np.concatenate(parts)


class Soundtrack:
    """A sound file that is analysed and played."""

    def __init__(self, path: Path) -> None:
        self._frames = decode(path)
        self._hearing = SoundAnalyser(RATE)
        self._seconds = 0.0
        self._heard = 0
        self._played = 0
        self._has_begun = False

    def seek(self, heard: float, played: float) -> None:
        """Listening and playing go on from so many seconds."""
        self._seconds = heard
        self._heard = round(heard * RATE)
        self._played = round(played * RATE)

    def hear(self, seconds: float) -> Heard:
        """What the next so many seconds hold. After a stall, only their end is listened to."""
        self._has_begun = True
        self._seconds += seconds
        end = round(self._seconds * RATE)
        start = max(self._heard, end - round(_MOST_SECONDS_AT_ONCE * RATE))
        self._heard = end
        return self._hearing.feed(self._between(start, end).mean(axis=1))

    def pull(self, frames: int) -> Samples:
        """For the mixer. A speaker that starts late joins in where the listening has got to."""
        if not self._has_begun:
            return np.zeros((frames, 2), np.float32)
        if abs(self._played - self._heard) > _MOST_LAG:
            self._played = self._heard
        return self.play(frames)

    def play(self, frames: int) -> Samples:
        """For a mixer, where nothing listens: straight on, whatever the steps do."""
        self._played += frames
        return self._between(self._played - frames, self._played)

    def _between(self, start: int, end: int) -> Samples:
        return as_samples(self._frames[np.arange(start, end) % len(self._frames)])
