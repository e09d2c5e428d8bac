"""The parts that scenes make their effects from."""

from typing import Literal

import numpy as np

from app.sound.mixer import RATE, Samples

Wave = Literal["sine", "square", "triangle", "noise"]


def tone(
    hertz: float, seconds: float, wave: Wave = "sine", to: float | None = None, rise: float = 0.001, level: float = 0.4
) -> Samples:
    """A note that glides from `hertz` to `to`, with a linear rise and fall. Noise takes a new value every cycle."""
    time = np.arange(round(seconds * RATE)) / RATE
    cycles = time * (hertz + ((to or hertz) - hertz) * time / (2 * seconds))
    sine = np.sin(2 * np.pi * cycles)
    match wave:
        case "sine":
            signal = sine
        case "square":
            signal = np.sign(sine)
        case "triangle":
            signal = np.arcsin(sine) * 2 / np.pi
        case "noise":
            values = np.random.default_rng(0).uniform(-1, 1, int(cycles[-1]) + 2)
            signal = np.interp(cycles, np.arange(len(values)), values)
    return np.asarray(level * signal * np.interp(time, [0, rise, seconds], [0, 1, 0]), np.float32)


def melody(notes: list[float], seconds: float, wave: Wave = "square", level: float = 0.2) -> Samples:
    """Notes in hertz, `seconds` each."""
    return np.concatenate([tone(note, seconds, wave, level=level) for note in notes])


def chord(*parts: Samples) -> Samples:
    """Parts of any length, sounding together."""
    together = np.zeros(max(map(len, parts)), np.float32)
    for part in parts:
        together[: len(part)] += part
    return together
