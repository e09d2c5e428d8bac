"""Made-up claps and tones, for what listens."""

import wave

import numpy as np

RATE = 48_000


def hum(hertz, seconds, level=0.2, rate=RATE):
    """It starts and ends within 10 ms."""
    time = np.arange(round(seconds * rate)) / rate
    return level * np.sin(2 * np.pi * hertz * time) * np.interp(time, [0, 0.01, seconds - 0.01, seconds], [0, 1, 1, 0])


def claps(times, seconds, level=0.5, rate=RATE):
    """Bursts of noise with a room's echo, over a quiet hiss."""
    dice = np.random.default_rng(1)
    time = np.arange(round(seconds * rate)) / rate
    since = time[:, None] - np.array(times)
    dying = np.where(since < 0, 0, np.exp(-since.clip(0) / 0.008) + 0.1 * np.exp(-since.clip(0) / 0.08))
    return dice.uniform(-1, 1, len(time)) * (0.002 + level * dying.sum(axis=1))


def write_wav(path, samples, rate=RATE):
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes((32767 * samples.clip(-1, 1)).astype("<i2").tobytes())
    return path
