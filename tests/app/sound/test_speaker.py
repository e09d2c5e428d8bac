"""Sound for a device whose rate is not the mixer's."""

import numpy as np
import pytest

from app.sound.mixer import RATE, Mixer, Sound
from app.sound.speaker import Resampler


@pytest.mark.parametrize("rate", [22_050, 48_000, 96_000])
def test_a_tone_keeps_its_pitch_with_no_click_between_blocks(rate):
    mixer = Mixer()
    mixer.play(Sound(np.sin(2 * np.pi * 800 * np.arange(RATE) / RATE).astype(np.float32)))
    resampler = Resampler(mixer, rate)
    heard = np.concatenate([resampler.pull(frames) for frames in (1024, 1, 333, 4096)])[:, 0] / 32767
    expected = np.sin(2 * np.pi * 800 * (np.arange(len(heard)) / rate - 1 / RATE))
    assert np.abs(heard - expected)[3:].max() < 0.005
