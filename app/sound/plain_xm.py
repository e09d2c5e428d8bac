"""Plays the built-in tune where there is no libopenmpt. It reads only what `art/xm.py` writes, and has no vibrato."""

import io
import struct
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from app.sound.mixer import RATE, Samples

_KEY_OFF = 97
_HELD_TICKS, _RELEASE_TICKS = 1, 14
_CUT_FRAMES = 64
_LEVEL = 0.375
"""That at which libopenmpt plays it."""


class _Instrument(NamedTuple):
    wave: Samples
    loop: int
    """How many samples at its end repeat."""
    semitones: float
    stereo: Samples


class _Note(NamedTuple):
    instrument: _Instrument
    key: int
    volume: float
    times: list[int]
    """The frames at which it starts, begins to fade, and is silent."""

    def at(self, frames: NDArray[np.int64]) -> Samples:
        wave, loop, semitones, stereo = self.instrument
        places = (frames - self.times[0]).clip(0) * (8363 / RATE * 2 ** ((self.key - 49 + semitones) / 12))
        last = len(wave) - 2
        places = np.minimum(places, last - loop + 1 + (places - last - 1) % loop) if loop else places.clip(max=last)
        whole = places.astype(int)
        samples = wave[whole] + (wave[whole + 1] - wave[whole]) * (places - whole)
        return np.outer(samples * np.interp(frames, self.times, [self.volume, self.volume, 0], left=0), stereo)


def _instrument(file: io.BytesIO) -> _Instrument:
    size, loop, fine, pan, semitones = struct.unpack("<263xI4xIxbxBb23x", file.read(303))
    wave = np.frombuffer(file.read(size), "<i2").cumsum(dtype=np.int16) / np.float32(32768)
    after_last = wave[-loop // 2] if loop else np.float32(0)
    stereo = np.array([256 - pan, pan], np.float32) * (_LEVEL / 256)
    return _Instrument(np.append(wave, after_last), loop // 2, semitones + fine / 128, stereo)


@cache
def _score(path: Path) -> tuple[list[_Note], int]:
    """The notes, and the tune's length in frames."""
    file = io.BytesIO(path.read_bytes())
    channels, patterns, count, speed, tempo = struct.unpack("<68x3H2x2H256x", file.read(336))
    cells = []
    for _ in range(patterns):
        rows, _size = struct.unpack("<5x2H", file.read(9))
        cells += [file.read(3) if file.read(1) != b"\x80" else b"" for _ in range(rows * channels)]
    instruments = [_instrument(file) for _ in range(count)]
    tick = RATE * 5 // (2 * tempo)
    length = len(cells) // channels * speed * tick
    notes = []
    for channel in range(channels):
        ending = [length, length + _CUT_FRAMES]
        for row, cell in reversed(list(enumerate(cells[channel::channels]))):
            now = row * speed * tick
            if cell and cell[0] == _KEY_OFF:
                ending = [now + _HELD_TICKS * tick, min(now + _RELEASE_TICKS * tick, ending[1])]
            elif cell:
                notes.append(_Note(instruments[cell[1] - 1], cell[0], (cell[2] - 16) / 64, [now, *ending]))
                ending = [now, now + _CUT_FRAMES]
    return notes, length


class PlainXmPlayer:
    """A tune that repeats for ever, with the members of a `ModPlayer`."""

    def __init__(self, path: Path) -> None:
        self.gain = 1.0
        self.skipped = 0.0
        self._notes, self._length = _score(path)
        self._starts, _, self._ends = np.array([note.times for note in self._notes]).T
        self._played = 0

    def __call__(self, frames: int) -> Samples:
        first, self.skipped = self._played + round(self.skipped * RATE), 0
        self._played = first + frames
        wanted = np.arange(first, self._played) % self._length
        samples = np.zeros((frames, 2), np.float32)
        for part in np.split(np.arange(frames), np.flatnonzero(wanted == 0)):
            if len(part):
                for place in np.flatnonzero((self._starts <= wanted[part[-1]]) & (self._ends > wanted[part[0]])):
                    samples[part[0] : part[-1] + 1] += self._notes[place].at(wanted[part])
        samples *= self.gain
        return samples
