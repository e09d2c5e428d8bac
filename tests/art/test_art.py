"""The shipped files are what their sources make, but for the last bit of a float, which differs between machines."""

import numpy as np
import pytest
from PIL import Image

from app.scenes.dive.colours import swatches
from app.scenes.dive.params import TUNE
from app.scenes.dive.sprites import BUILT_IN, SHEETS
from app.sound.mixer import RATE
from app.sound.mod_player import open_tune
from art.sheets import paint_all
from art.tune import BAR, CHORDS, FORM, TEMPO, compose, notes
from art.xm import KEY_OFF

ROW = RATE * 15 / TEMPO


@pytest.fixture(scope="module")
def music():
    tune = open_tune(TUNE)
    return tune(round(tune.seconds * RATE))


def key_levels(music, row, rows):
    """The spectrum's peak within a quarter of a semitone of each MIDI key."""
    tick = RATE * 5 // (2 * TEMPO)
    part = music[row * 6 * tick : (row + rows) * 6 * tick].mean(axis=1)
    spectrum = np.abs(np.fft.rfft(part * np.hanning(len(part)), 1 << 17))
    edges = 440 * 2 ** ((np.arange(120)[:, None] + [-0.25, 0.25] - 69) / 12) * (1 << 17) / RATE
    return np.array([spectrum[low : high + 1].max() for low, high in edges.astype(int)])


@pytest.mark.sweep
def test_the_sprites_are_what_the_painters_make():
    painted = paint_all()
    assert painted.keys() == SHEETS.keys() == {path.stem for path in BUILT_IN.iterdir()}
    for name, indices in painted.items():
        with Image.open(BUILT_IN / f"{name}.png") as image:
            assert (image.mode, image.size) == ("P", SHEETS[name].size)
            assert bytes(image.getpalette()) == swatches().tobytes()
            assert (np.asarray(image) != indices).mean() < 0.01, name


def test_the_tune_is_what_the_score_makes():
    made, shipped = (np.frombuffer(data, np.uint8) for data in (compose(), TUNE.read_bytes()))
    assert len(made) == len(shipped)
    assert (made != shipped).sum() < 40


def test_the_tune_is_in_stereo_never_silent_and_leaves_room_for_effects(music):
    assert len(music) == pytest.approx(len(FORM) * 4 * BAR * ROW, rel=0.002)
    assert 0.4 < np.abs(music).max() < 0.95
    assert music[: len(music) // RATE * RATE].reshape(-1, RATE).std(axis=1).min() > 0.01
    assert 0.5 < np.corrcoef(music.T)[0, 1] < 0.98


@pytest.mark.sweep
def test_the_melody_is_in_tune_and_on_top_of_its_chords(music):
    for place, ((chords, melody), *_) in enumerate(FORM):
        played = list(notes(melody))
        assert [sum(length for row, _, length in played if row // BAR == bar) for bar in range(4)] == [BAR] * 4
        for row, key, length in played:
            if key != KEY_OFF and length > 1:
                assert 66 + key_levels(music, 4 * BAR * place + row, min(length, 4))[66:].argmax() == key, (place, row)
        for bar, chord in enumerate(chords.split()):
            levels = key_levels(music, (4 * place + bar) * BAR, BAR)
            assert levels[:45].argmax() % 12 in {key % 12 for key in CHORDS[chord]}, (place, bar)
            chroma = (levels[36:] ** 2).reshape(-1, 12).sum(axis=0)
            assert chroma[[key % 12 for key in CHORDS[chord][1:]]].sum() > 0.6 * chroma.sum(), (place, bar)
