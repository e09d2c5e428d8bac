"""Ascent: a tune in D minor, which opens in the deep and lifts to F major for its chorus."""

from collections.abc import Iterator, Sequence

import numpy as np

from art.easel import Field
from art.xm import CYCLE, KEY_OFF, SAMPLE_RATE, Instrument, Note, Pattern, module

TEMPO = 116
BAR = 16
FLUTE, ECHO, BELL, BASS, HARP, LOW_PAD, HIGH_PAD, KICK, SNARE, HAT = range(1, 11)
CHORDS = {
    "Dm": (38, 62, 65, 69),
    "Bb": (34, 62, 65, 70),
    "C": (36, 60, 64, 67),
    "F": (41, 60, 65, 69),
    "Gm": (43, 62, 67, 70),
    "Am": (33, 60, 64, 69),
    "A": (33, 61, 64, 69),
}
"""The bass note, then three voices."""

# Four bars each: the chords, and the melody as notes with their lengths in sixteenths.
DEEP = ("Dm Bb Dm A", "A5:8 D6:8 | F5:16 | A5:8 F5:4 D5:4 | E5:16")
QUESTION = (
    "Dm Bb F C",
    "A4:4 D5:3 E5:1 F5:6 E5:2 | D5:6 F5:2 Bb4:6 -:2 | A4:4 C5:3 D5:1 F5:4 A5:4 | G5:6 F5:2 E5:6 -:2",
)
ANSWER = (
    "Dm Bb Gm A",
    "A4:4 D5:3 E5:1 F5:6 A5:2 | Bb5:6 A5:2 F5:4 D5:4 | G5:4 Bb5:2 A5:2 G5:4 D5:4 | E5:6 C#5:2 A4:6 -:2",
)
CHORUS = (
    "Bb C F Dm",
    "F5:3 F5:3 G5:2 Bb5:6 A5:2 | G5:3 E5:3 G5:2 C6:6 Bb5:2 | A5:3 F5:3 A5:2 C6:4 A5:4 | D6:8 A5:6 -:2",
)
CADENCE = ("Bb C A Dm", "D6:3 C6:3 Bb5:2 F5:4 Bb5:4 | C6:3 Bb5:3 G5:2 E5:4 G5:4 | A5:6 G5:2 E5:4 C#5:4 | D5:12 -:4")
DRIFT = ("Gm Dm Bb Am", "D5:6 G5:6 Bb5:4 | A5:6 F5:6 D5:4 | F5:6 Bb5:6 D6:4 | C6:6 A5:6 E5:4")
RISE = ("Gm Bb C A", "G4:4 Bb4:4 D5:4 G5:4 | Bb4:4 D5:4 F5:4 Bb5:4 | C5:4 E5:4 G5:4 C6:4 | C#6:8 A5:4 E5:4")
FORM = (
    *[(DEEP, BELL, 0), (QUESTION, FLUTE, 1), (ANSWER, FLUTE, 1), (QUESTION, FLUTE, 2), (ANSWER, FLUTE, 2)],
    *[(CHORUS, FLUTE, 2), (CADENCE, FLUTE, 2), (DRIFT, BELL, 0), (RISE, BELL, 1), (CHORUS, FLUTE, 2)],
    (CADENCE, FLUTE, 2),
)
"""Each pattern's phrase, who plays it, and how busy the rhythm is."""

_BASS_LINES = ({0: 0, 10: 7}, {0: 0, 6: 0, 8: 7, 14: 12}, {0: 0, 3: 0, 6: 12, 8: 0, 11: 7, 14: 12})
_DRUMS = (
    ("K...............", "........h......."),
    ("K.......S.....K.", "..h...h...h...h."),
    ("K...S..KK.K.S...", "h.H.h.H.h.H.h.Hh"),
)
_FILL = "K...S..KS.SSK.SS"
_ARPEGGIO = (0, 1, 2, 3, 4, 3, 2, 1)


def _pitched(partials: Sequence[float], cycles: int, decay: float = 0, rise: float = 1) -> Field:
    """Higher partials die sooner. Times are in cycles."""
    time = np.arange(cycles * CYCLE) / CYCLE
    wave = sum(
        level * np.sin(2 * np.pi * order * time) * np.exp(-decay * time * order**0.7)
        for order, level in enumerate(partials, 1)
    )
    return np.asarray(wave * np.minimum(time / rise, 1) * (np.minimum((cycles - time) / 8, 1) if decay else 1), float)


def _instruments() -> list[Instrument]:
    flute = _pitched([1, 0.35, 0.42, 0.1, 0.16, 0.04, 0.06], 20, rise=10)
    pad = _pitched([1, 0.5, 0.25, 0.16, 0.08, 0.05], 70, rise=64)
    time = np.arange(SAMPLE_RATE // 4) / SAMPLE_RATE
    hiss = np.random.RandomState(1).uniform(-1, 1, len(time))
    fade = 1 - time / time[-1]
    kick = np.sin(2 * np.pi * (48 * time + 2.6 * (1 - np.exp(-time * 38)))) * np.exp(-time * 11) * fade
    snare = (hiss * np.exp(-time * 22) + 0.7 * np.sin(2 * np.pi * 196 * time) * np.exp(-time * 34)) * fade
    return [
        Instrument("flute", flute, -0.1, 4 * CYCLE),
        Instrument("echo", flute, 0.7, 4 * CYCLE),
        Instrument("bell", _pitched([1, 0.1, 0.05, 0.5, 0, 0, 0.2], 700, 0.004), -0.2),
        Instrument("bass", _pitched([1, 0.7, 0.45, 0.3, 0.2, 0.14, 0.1, 0.07], 80, 0.028, 0.2)),
        Instrument("harp", _pitched([1, 0.5, 0.35, 0.15, 0.1], 160, 0.022, 0.5), 0.45),
        Instrument("low pad", pad, -0.7, 4 * CYCLE),
        Instrument("high pad", pad, 0.6, 4 * CYCLE),
        Instrument("kick", kick),
        Instrument("snare", snare, 0.1),
        Instrument("hat", (np.diff(hiss, prepend=0) * np.exp(-time * 70))[:3000], -0.4),
    ]


def notes(melody: str) -> Iterator[tuple[int, int, int]]:
    """Each as its row, key and length."""
    for bar, words in enumerate(melody.split("|")):
        row = bar * BAR
        for name, length in (word.split(":") for word in words.split()):
            if name == "-":
                key = KEY_OFF
            else:
                key = "C D EF G A B".index(name[0]) + name.count("#") - name.count("b") + 12 * (int(name[-1]) + 1)
            yield row, key, int(length)
            row += int(length)


def _pattern(phrase: tuple[str, str], soloist: int, drive: int) -> Pattern:
    parts: list[dict[int, Note | None]] = [{} for _ in range(10)]
    lead, echo, bass, harp, harp_again, low_pad, high_pad, drums, hats, double = parts
    for row, key, _ in notes(phrase[1]):
        rest = Note(KEY_OFF) if key == KEY_OFF else None
        lead[row] = rest or Note(key, soloist, 46)
        echo[min(row + 3, 4 * BAR - 1)] = rest or Note(key, ECHO if soloist == FLUTE else BELL, 13)
        if drive == 2 and not rest:
            double[row] = Note(key - 12, BELL, 20)
    for bar, chord in enumerate(phrase[0].split()):
        root, *voices = CHORDS[chord]
        start = bar * BAR
        low_pad[start] = Note(voices[1] - 12, LOW_PAD, 17)
        high_pad[start] = Note(voices[2] - 12, HIGH_PAD, 15)
        bass |= {start + row: Note(root + leap, BASS, 46 if leap else 58) for row, leap in _BASS_LINES[drive].items()}
        strings = [*voices, *(voice + 12 for voice in voices)]
        for place, row in enumerate(range(0, BAR, 1 if drive == 2 else 2)):
            pluck = Note(strings[_ARPEGGIO[place % len(_ARPEGGIO)]], HARP, 16 if row % 4 else 24)
            (harp_again if place % 2 else harp)[start + row] = pluck
        beat, shimmer = _DRUMS[drive]
        for row, (drum, hat) in enumerate(zip(_FILL if drive and bar == 3 else beat, shimmer, strict=True), start):
            drums[row] = {"K": Note(60, KICK, 58), "S": Note(60, SNARE, 42)}.get(drum)
            hats[row] = {"h": Note(60, HAT, 14), "H": Note(60, HAT, 26)}.get(hat)
    return [[part.get(row) for part in parts] for row in range(4 * BAR)]


def compose() -> bytes:
    return module("Ascent", TEMPO, _instruments(), [_pattern(*section) for section in FORM])
