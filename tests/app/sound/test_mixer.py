import numpy as np
import pytest

from app.scenes.galton.scene import THUNK
from app.sound.mixer import RATE, Mixer, Sound
from tests.rig.sound_server import pitch


def test_the_thunk_is_ten_milliseconds_of_800_hertz_and_never_overlaps_itself():
    mixer = Mixer()
    mixer.play(THUNK)
    start = mixer.pull(100)
    mixer.play(THUNK)
    heard = np.concatenate([start, mixer.pull(RATE - 100)])[:, 0]
    np.testing.assert_allclose(heard[:441] / 32767, THUNK.samples, atol=1e-4)
    assert not heard[441:].any()
    assert pitch(heard, RATE) == pytest.approx(800, abs=5)
    assert np.abs(heard).argmax() / RATE == pytest.approx(0.001, abs=0.0007)


def test_effects_pan_over_music_and_the_volume_caps_them():
    mixer = Mixer()
    mixer.music = lambda frames: np.full((frames, 2), 0.25, np.float32)
    mixer.volume = 0.5
    for _ in range(100):
        mixer.play(Sound(np.ones(1, np.float32)), pan=1)
    assert mixer.pull(2).tolist() == [[4095, 16383], [4095, 4095]]
