"""The sound of the collisions that a census has counted."""

import math
from functools import cache

import numpy as np

from app.sound.mixer import RATE, Mixer, Samples, Sound
from compute.beads.stats import BeadStats
from compute.hashing import mix

_CLICK_SECONDS = 0.03
_MOST_CLICKS = 8
_VOICES = 8
_LOUDEST = 0.3


@cache
def _click(is_fullscreen: bool, voice: int) -> Samples:
    """A bead rings high and briefly on another, and lower and longer on a peg."""
    time = np.arange(round(_CLICK_SECONDS * RATE)) / RATE
    lowest, decay = (1250, 190) if is_fullscreen else (3100, 420)
    hertz = lowest * 2 ** (voice / _VOICES * 0.7)
    ring = np.sin(2 * np.pi * hertz * time) + 0.45 * np.sin(2 * np.pi * 2.32 * hertz * time) * np.exp(-decay * time)
    return np.asarray(ring * np.exp(-decay * time) * (1 - time / _CLICK_SECONDS) / 1.45, np.float32)


def rattle(mixer: Mixer, counts: BeadStats, seconds: float, key: int) -> None:
    """A few knocks get a click each, spread over `seconds`. Many share the clicks, which grow slowly louder."""
    knocks = counts.wall_knocks + counts.bead_knocks
    if not knocks:
        return
    clicks = min(knocks, _MOST_CLICKS)
    span = round(seconds * RATE)
    samples = np.zeros(span + len(_click(False, 0)), np.float32)
    for click in range(clicks):
        dice = mix(key, click)
        sound = _click(click * knocks < counts.wall_knocks * clicks, dice % _VOICES)
        start = (dice >> 8) % span
        samples[start : start + len(sound)] += sound * (0.4 + (dice >> 24) / 425)
    hardness = math.sqrt(counts.loudness / knocks / 15)
    gain = min(0.16 * hardness * (knocks / clicks) ** 0.2, _LOUDEST)
    side = (counts.sides / counts.loudness - 7.5) / 8
    mixer.play(Sound(samples.clip(-1, 1)), gain, side)
