"""The effects, in the tune's key of D minor."""

from functools import cache

from app.sound.mixer import Sound
from app.sound.synth import chord, melody, tone

_SCALE = (587.3, 698.5, 784.0, 880.0, 1046.5, 1174.7, 1396.9)


@cache
def effects() -> dict[str, Sound]:
    """By the name of what happened."""
    made = {
        "launch": tone(220, 0.16, to=880, level=0.3),
        "paddle": chord(tone(147, 0.11, "triangle", to=294, level=0.35), tone(900, 0.02, "noise", level=0.1)),
        "edge": tone(110, 0.08, "triangle", level=0.3),
        "wall": tone(294, 0.05, to=220, level=0.2),
        "solid": chord(tone(98, 0.09, "triangle", level=0.3), tone(1500, 0.03, "noise", level=0.12)),
        "dent": chord(tone(1175, 0.09, level=0.15), tone(1661, 0.06, level=0.1), tone(5000, 0.03, "noise", level=0.1)),
        "treasure": melody([1174.7, 1396.9, 1760, 2349.3], 0.06, "triangle", 0.3),
        "air": melody([440, 587.3, 880, 587.3, 880, 1174.7], 0.06, "sine", 0.3),
        "lost": chord(tone(440, 0.7, "triangle", to=55, level=0.3), tone(500, 0.5, "noise", to=100, level=0.15)),
        "climbing": melody([293.7, 349.2, 440, 587.3, 698.5, 880, 1174.7], 0.09, "square", 0.12),
        "victory": melody([587.3, 587.3, 587.3, 880, 784, 880, 1174.7, 1174.7], 0.16, "square", 0.14),
        "defeat": melody([440, 392, 349.2, 329.6, 293.7, 146.8], 0.26, "triangle", 0.35),
        "page": melody([587.3, 880], 0.06, "triangle", 0.25),
    }
    return {name: Sound(samples, exclusive=name == "page") for name, samples in made.items()}


@cache
def shatter(row: int) -> Sound:
    """Higher bricks ring higher."""
    note = _SCALE[max(len(_SCALE) - 1 - row // 2, 0)]
    return Sound(chord(tone(note, 0.14, "triangle", level=0.25), tone(4000, 0.09, "noise", to=800, level=0.14)))
