"""Levels and claps, from made-up sounds."""

import av
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.errors import UserError
from app.sound.analysis import SoundAnalyser
from app.sound.file_input import Soundtrack
from app.sound.mixer import RATE as MIXER_RATE
from app.sound.scales import chime, note_number, notes_of
from tests.rig.sound_server import pitch
from tests.rig.sounds import RATE, claps, hum, write_wav


def clap_times(samples, rate=RATE):
    hearing = SoundAnalyser(rate)
    blocks = enumerate(np.array_split(samples.astype(np.float32), round(100 * len(samples) / rate)), 1)
    return {number / 100: value for number, block in blocks for name, value in hearing.feed(block) if name == "clap"}


@pytest.mark.parametrize("rate", [16_000, 44_100, 48_000])
def test_each_clap_is_heard_once_within_40_ms_even_over_a_bass_note(rate):
    times = [0.303, 0.8, 1.047, 1.5]
    heard = clap_times(claps(times, 2, rate=rate) + hum(90, 2, rate=rate), rate)
    assert len(heard) == len(times)
    assert all(0 < at - time <= 0.04 for at, time in zip(heard, times, strict=True))


def test_a_harder_clap_is_stronger():
    (soft,), (hard,) = (clap_times(claps([0.3], 1, level)).values() for level in (0.1, 0.9))
    assert 0 < soft < hard - 0.4


@pytest.mark.parametrize("hertz", [100, 1000, 3000])
def test_a_tone_is_no_clap(hertz):
    assert not clap_times(claps([], 2) + np.pad(hum(hertz, 1, 0.5), RATE // 2))


def test_swelling_noise_and_the_chime_are_no_claps():
    assert not clap_times(np.random.default_rng(2).uniform(-1, 1, 2 * RATE) * np.geomspace(0.001, 0.5, 2 * RATE))
    assert not clap_times(np.pad(chime(84).samples, MIXER_RATE // 2), MIXER_RATE)


@pytest.mark.parametrize(("hertz", "band"), [(80, "bass"), (700, "middle"), (5000, "treble")])
def test_a_tone_raises_its_own_band_and_silence_lets_it_fall(hertz, band):
    hearing = SoundAnalyser(RATE)
    levels = dict(hearing.feed(hum(hertz, 2, 0.05)[:RATE].astype(np.float32)))
    decibels = 20 * np.log10(0.05 / np.sqrt(2))
    assert levels.pop(band) == levels.pop("loudness") == pytest.approx((decibels + 55) / 43, abs=0.02)
    assert set(levels.values()) == {0}
    assert set(dict(hearing.feed(np.zeros(RATE, np.float32))[-4:]).values()) == {0}


def music(decibels):
    """A held bass note, with a kick on each beat and a hi-hat between, at 120 beats a minute."""
    time = np.arange(6 * RATE) / RATE
    bass = np.sin(2 * np.pi * 70 * time) * (1 + 1.5 * np.exp(-(time % 0.5) / 0.08))
    mixed = bass + hum(600, 6, 0.5) + claps(np.arange(0.25, 6, 0.5), 6, 2)
    return (mixed / mixed.std() * 10 ** (decibels / 20)).astype(np.float32)


@pytest.mark.parametrize("decibels", [-6, -11, -25, -40])
def test_levels_follow_music_at_any_loudness(decibels):
    heard = SoundAnalyser(RATE).feed(music(decibels))
    for band in ("loudness", "bass", "treble"):
        beats = np.array([level for name, level in heard if name == band][-250:]).reshape(10, -1)
        assert beats.max(axis=1).min() > 0.8 and beats.min(axis=1).max() < 0.2, band


def test_a_quiet_rooms_noise_is_not_scaled_up():
    noise = np.random.default_rng(1).normal(0, 10 ** (-54 / 20), 4 * RATE).astype(np.float32)
    assert max(level for _, level in SoundAnalyser(RATE).feed(noise)) < 0.1


@given(st.lists(st.integers(0, RATE // 2), max_size=6))
def test_it_hears_the_same_however_the_sound_is_divided(cuts):
    samples = claps([0.2], 0.5).astype(np.float32)
    hearing = SoundAnalyser(RATE)
    heard = [each for part in np.split(samples, sorted(cuts)) for each in hearing.feed(part)]
    assert heard == SoundAnalyser(RATE).feed(samples)


def test_a_file_is_heard_and_played_round_and_round(tmp_path):
    track = Soundtrack(write_wav(tmp_path / "a.wav", claps([0.2], 0.5) + hum(440, 0.5)))
    assert not track.pull(100).any(), "it is silent until the listening begins"
    track.hear(0)
    assert pitch(track.pull(MIXER_RATE // 8)[:, 0], MIXER_RATE) == pytest.approx(440, abs=10)
    steps = [step for step in range(90) for name, _ in track.hear(1 / 60) if name == "clap"]
    assert steps == [13, 43, 73]


def encoded_claps(path, codec, rate=RATE, layout="mono", times=(0.2, 0.6)):
    frame = av.AudioFrame.from_ndarray(claps(times, 1, rate=rate).astype(np.float32)[None], "flt", "mono")
    frame.sample_rate = rate
    with av.open(path, "w") as file:
        file.metadata["title"] = "Cafe"
        stream = file.add_stream(codec, rate, layout=layout)
        file.mux(stream.encode(frame) + stream.encode(None))
    return path.read_bytes()


def claps_in(path, tenths):
    track = Soundtrack(path)
    return [tenth for tenth in range(tenths) for name, _ in track.hear(0.1) if name == "clap"]


@pytest.mark.parametrize(("suffix", "codec"), [("flac", "flac"), ("ogg", "libopus"), ("mp3", "libmp3lame")])
def test_compressed_files_are_heard_even_if_they_are_cut_short_or_badly_tagged(tmp_path, suffix, codec):
    path = tmp_path / f"a.{suffix}"
    whole = encoded_claps(path, codec)
    assert claps_in(path, 9) == [2, 6]
    if suffix != "ogg":  # whose one page has a checksum
        path.write_bytes(whole.replace(b"Cafe", b"Caf\xe9")[:-301])
        assert claps_in(path, 9) == [2, 6]


@pytest.mark.parametrize(
    ("suffix", "codec", "between"),
    [("mp3", "libmp3lame", b""), ("mp3", "libmp3lame", bytes(range(256)) * 4), ("ogg", "libopus", b"")],
    ids=["mp3", "mp3 with junk", "ogg"],
)
def test_joined_files_are_heard_whole_though_their_rates_and_channels_differ(tmp_path, suffix, codec, between):
    path = tmp_path / f"a.{suffix}"
    path.write_bytes(encoded_claps(path, codec) + between + encoded_claps(path, codec, 24_000, "stereo", times=[0.4]))
    assert claps_in(path, 19) == pytest.approx([2, 6, 14], abs=1)


@pytest.mark.parametrize("content", [None, b"", b"RIFF....WAVE", b"#EXTM3U\n#EXTINF:1,\nother.wav\n"])
def test_a_file_with_no_sound_is_refused_by_name(tmp_path, content):
    path = tmp_path / "tune.wav"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(UserError, match=r"tune\.wav"):
        Soundtrack(path)


def test_notes_have_their_usual_names_and_pitches():
    assert [note_number(name) for name in ("C4", "a4", "F#3", "Bb-1", "H2")] == [60, 69, 54, 10, None]
    assert notes_of("major", 60, 1) == [60, 62, 64, 65, 67, 69, 71, 72]
    assert pitch(chime(69).samples, MIXER_RATE, smoothing=2) == pytest.approx(440, abs=2)
