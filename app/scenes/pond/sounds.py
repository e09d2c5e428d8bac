"""What a stone sounds like. Most of a splash is the note of a bubble, which rises as it nears the surface."""

from functools import cache

import numpy as np

from app.sound.mixer import RATE, Samples, Sound
from app.sound.synth import chord, tone


def _dying(samples: Samples, delay: float = 0) -> Samples:
    fall = np.linspace(1, 0, len(samples), dtype=np.float32) ** 2
    return np.pad(samples * fall, (round(delay * RATE), 0))


@cache
def sound_of(what: str) -> Sound:
    match what:
        case "skips":
            parts = [_dying(tone(7000, 0.16, "noise", to=2500, rise=0.004)), _dying(tone(620, 0.09, to=1250), 0.01)]
        case "sinks":
            parts = [
                _dying(tone(4500, 0.35, "noise", to=900, rise=0.006, level=0.3)),
                _dying(tone(210, 0.22, to=560, rise=0.008, level=0.6), 0.03),
                _dying(tone(700, 0.08, to=1300, level=0.2), 0.2),
            ]
        case "grounds":
            parts = [_dying(tone(1700, 0.03, "triangle")), _dying(tone(3000, 0.04, "noise"))]
        case _:
            parts = [_dying(tone(800, 0.12, to=1500, rise=0.004, level=0.25))]
    return Sound(chord(*parts), exclusive=what == "touch")
