"""Decoding sound files with PyAV."""

from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from itertools import chain, groupby
from typing import BinaryIO

import av
import numpy as np
from numpy.typing import NDArray

from app.sound.mixer import RATE

_MOST_TRACKS = 100
_OGG_TRACK = b"OggS\0\2"


def _frames(file: BinaryIO) -> Iterator[av.AudioFrame]:
    """A packet that is damaged, or is a tag between two joined files, loses only itself.

    A playlist can name addresses, so no protocol is allowed.
    """
    for _ in range(_MOST_TRACKS):
        with av.open(file, "r", options={"protocol_whitelist": "none"}) as media:
            reached = 0
            with suppress(av.FFmpegError):
                for packet in media.demux(audio=0) if media.streams.audio else ():
                    reached = packet.pos or reached
                    with suppress(av.FFmpegError):
                        yield from packet.decode()
                return
            if media.format.name != "ogg":
                return
        # FFmpeg stops at a track of a chained Ogg file whose channels or codec differ.
        file.seek(reached + 1)
        _, start, rest = file.read().partition(_OGG_TRACK)
        file = BytesIO(start + rest)


def _resampled(frames: Iterator[av.AudioFrame]) -> Iterator[av.AudioFrame]:
    """Joined files may differ in rate and channels."""
    for _, run in groupby(frames, lambda frame: (frame.format.name, frame.layout.name, frame.sample_rate)):
        resampler = av.AudioResampler("s16", "stereo", RATE)
        for frame in chain(run, [None]):
            with suppress(av.FFmpegError):
                yield from resampler.resample(frame)


def decoded_parts(file: BinaryIO) -> Iterator[NDArray[np.int16]]:
    """As `[frame, channel]`, up to where it can no longer be read."""
    with suppress(av.FFmpegError, ValueError):
        for part in _resampled(_frames(file)):
            yield part.to_ndarray().reshape(-1, 2).astype(np.int16, copy=False)
