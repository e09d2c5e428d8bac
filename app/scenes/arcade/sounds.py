"""The arcade's effects, each made when it first plays."""

from collections.abc import Callable
from functools import cache

from app.sound.mixer import Samples, Sound
from app.sound.synth import chord, melody, tone

_PENTATONIC = (523, 587, 659, 784, 880, 1047, 1175, 1319)
_EFFECTS: dict[str, Callable[[float], Samples]] = {
    "tick": lambda note: tone(note, 0.03, "triangle", level=0.2),
    "start": lambda _: melody([392, 523, 784], 0.06, level=0.12),
    "wall": lambda _: tone(196, 0.04, "triangle", level=0.3),
    "paddle": lambda note: tone(note / 2, 0.07, "square", level=0.14),
    "score": lambda note: melody([note, note * 1.5], 0.05, "triangle", 0.35),
    "miss": lambda _: tone(330, 0.35, "square", to=90, level=0.14),
    "over": lambda _: chord(melody([392, 330, 262, 196], 0.16, level=0.13), tone(2000, 0.25, "noise", level=0.2)),
    "won": lambda _: melody([523, 659, 784, 1047, 784, 1047, 1319], 0.1, level=0.13),
    "scratch": lambda _: tone(5000, 0.09, "noise", rise=0.03, level=0.05),
    "swish": lambda _: tone(600, 0.4, "noise", to=4000, rise=0.15, level=0.18),
}


@cache
def sound(name: str, pitch: int = 0) -> Sound:
    """`pitch` climbs a pentatonic scale, so that any run of notes is in tune."""
    return Sound(_EFFECTS[name](_PENTATONIC[pitch]), exclusive=name in ("scratch", "swish", "start"))
