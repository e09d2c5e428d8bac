"""Writes a FastTracker 2 module: one 16-bit sample to an instrument, linear pitch, sixteenth notes."""

import struct
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

CYCLE = 128
"""Samples in one period of a pitched instrument."""
SAMPLE_RATE = 4 * 8363
"""At middle C."""
KEY_OFF = 108


@dataclass(frozen=True)
class Instrument:
    name: str
    wave: NDArray[np.float64]
    pan: float = 0
    loop: int = 0
    """How many samples at its end repeat while the note is held."""


class Note(NamedTuple):
    key: int
    """As in MIDI, where 60 is middle C."""
    instrument: int = 0
    """From 1."""
    volume: int = 0
    """Up to 64."""


Pattern = Sequence[Sequence[Note | None]]
"""As `[row][channel]`."""


def module(title: str, tempo: int, instruments: Sequence[Instrument], patterns: Sequence[Pattern]) -> bytes:
    head = struct.pack("<17s20sB20sH", b"Extended Module: ", title.encode(), 0x1A, b"Pegpond", 0x104)
    counts = (len(patterns), 0, len(patterns[0][0]), len(patterns), len(instruments))
    head += struct.pack("<I8H256s", 276, *counts, 1, 6, tempo, bytes(range(len(patterns))))
    return head + b"".join(map(_pattern, patterns)) + b"".join(map(_instrument, instruments))


def _cell(note: Note | None) -> bytes:
    if not note:
        return bytes([0x80])
    volume = 0x10 + note.volume if note.instrument else 0
    return bytes([0x87, note.key - 11, note.instrument, volume])


def _pattern(rows: Pattern) -> bytes:
    cells = b"".join(_cell(note) for row in rows for note in row)
    return struct.pack("<IBHH", 9, 0, len(rows), len(cells)) + cells


def _instrument(instrument: Instrument) -> bytes:
    """Its envelope holds until key off and then dies away, and a looped one has a little vibrato."""
    levels = np.rint(instrument.wave / np.abs(instrument.wave).max() * 32000).astype(np.int16)
    data = np.diff(levels, prepend=np.int16(0)).astype("<i2").tobytes()
    name = instrument.name.encode()
    loop = instrument.loop
    envelope = struct.pack("<6H", 0, 64, 1, 64, 14, 0)
    vibrato = (0, 40, 5, 26) if loop else (0, 0, 0, 0)
    head = struct.pack("<I22sBHI96s48s48s", 263, name, 0, 1, 40, b"", envelope, b"")
    head += struct.pack("<14BH22x", 3, 0, 1, 0, 0, 0, 0, 0, 3, 0, *vibrato, 0)
    pan = round(128 + 127 * instrument.pan)
    looping = (len(data) - 2 * loop, 2 * loop)
    return (
        head + struct.pack("<3IBbBBbx22s", len(data), *looping, 64, 3, 0x10 | bool(loop), pan, 24, name) + bytes(data)
    )
