"""Notes by their MIDI numbers: their names, scales of them, and the chime that plays them."""

import re
from functools import cache

import numpy as np

from app.controls import HIGHEST_NOTE
from app.sound.mixer import RATE, Sound

SCALES = {
    "pentatonic": (0, 2, 4, 7, 9),
    "minor-pentatonic": (0, 3, 5, 7, 10),
    "major": (0, 2, 4, 5, 7, 9, 11),
    "minor": (0, 2, 3, 5, 7, 8, 10),
    "dorian": (0, 2, 3, 5, 7, 9, 10),
    "blues": (0, 3, 5, 6, 7, 10),
    "whole-tone": (0, 2, 4, 6, 8, 10),
    "chromatic": tuple(range(12)),
}
"""Semitones above the root."""
_LETTERS = dict(zip("CDEFGAB", SCALES["major"], strict=True))
_CHIME_SECONDS = 1.2
_PARTIALS = ((1, 1.0, 3.5), (2, 0.3, 6), (4.07, 0.15, 14))
"""Of a struck bar: each one's frequency over the note's, its level, and how fast it dies."""


def note_number(name: str) -> int | None:
    """Middle C is C4, and 60."""
    found = re.fullmatch(r"([A-Ga-g])([#b]?)(-1|[0-9])", name.strip())
    if not found:
        return None
    return 12 * (int(found[3]) + 1) + _LETTERS[found[1].upper()] + {"#": 1, "b": -1, "": 0}[found[2]]


def notes_of(scale: str, root: int, octaves: int) -> list[int]:
    """From the root up to the root again."""
    notes = [root + 12 * octave + semitones for octave in range(octaves) for semitones in SCALES[scale]]
    return [note for note in (*notes, root + 12 * octaves) if note <= HIGHEST_NOTE]


@cache
def chime(note: int) -> Sound:
    time = np.arange(round(_CHIME_SECONDS * RATE), dtype=np.float32) / RATE
    hertz = 440 * 2 ** ((note - 69) / 12)
    audible = [partial for partial in _PARTIALS if partial[0] * hertz < RATE / 2]
    ring = sum(
        level * np.sin(2 * np.pi * ratio * hertz * time) * np.exp(-dying * time) for ratio, level, dying in audible
    )
    return Sound(np.asarray(0.2 * ring * np.interp(time, [0, 0.003, _CHIME_SECONDS], [0, 1, 0]), np.float32))
