"""Reading 16-bit WAV files, with no library."""

import wave
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from app.sound.mixer import RATE


def read_wav(file: BinaryIO, most_seconds: int) -> NDArray[np.int16]:
    """As `[frame, channel]`, in stereo at `RATE`. Raises `ValueError` for any other kind of file."""
    try:
        with wave.open(file) as sound:
            channels, width, rate, *_ = sound.getparams()
            data = sound.readframes(most_seconds * rate)
    except (wave.Error, EOFError, RuntimeError) as error:
        raise ValueError from error
    if width != 2 or not rate:
        raise ValueError
    frames = np.frombuffer(data, "<i2").reshape(-1, channels)
    places, known = np.arange(0, len(frames), rate / RATE), np.arange(len(frames))
    sides = (frames[:, 0], frames[:, min(1, channels - 1)])
    return np.stack([np.interp(places, known, side).astype(np.int16) for side in sides], axis=1)
