import wave

import numpy as np
import pytest

from app.errors import UserError
from app.shows.show import load_show
from app.sound.mixer import RATE
from app.sound.speech import Voice, spoken
from tests.rig.sound_server import pitch
from tests.rig.waiting import eventually


def write_tone(path, hertz):
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, 22_050, 0, "NONE", ""))
        file.writeframes((9000 * np.sin(np.arange(11_025) * 2 * np.pi * hertz / 22_050)).astype("<i2").tobytes())


def heard(voice):
    return eventually(lambda: (part := voice.pull(RATE // 4)[:, 0]).any() and [part], "speech")[0]


def test_words_are_spoken_and_never_taken_for_options(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    short, long = spoken("Bolas", "es"), spoken("-w said.wav", "en")
    assert 0.2 * RATE < len(short) < len(long)
    assert np.abs(short).max() > 0.2
    assert not list(tmp_path.iterdir())


def test_a_new_thing_to_say_cuts_the_last_short(tmp_path):
    for hertz in (300, 900):
        write_tone(tmp_path / f"{hertz}.wav", hertz)
    voice = Voice()
    for hertz in (300, 900):
        voice.say([tmp_path / f"{hertz}.wav"] * 3, "en")
        assert pitch(heard(voice), RATE) == pytest.approx(hertz, abs=10)
    voice.close()


def test_a_missing_voice_is_a_problem_and_no_crash(monkeypatch):
    monkeypatch.setenv("PATH", "")
    voice = Voice()
    voice.say(["Hello"], "en")
    assert "install espeak-ng" in eventually(lambda: voice.problem, "the problem")
    voice.close()


def test_a_shows_recordings_stand_for_its_words_in_their_own_language(tmp_path):
    write_tone(tmp_path / "a.wav", 300)
    entry = 'languages = ["en", "es"]\n[[presets]]\npreset = "beads"\nrecordings = '
    (tmp_path / "show.toml").write_text(entry + '{ title = "a.wav", guide = { es = "a.wav" } }')
    show = load_show(tmp_path / "show.toml")
    assert show.recordings(0, "en") == {"The bean machine": tmp_path / "a.wav"}
    assert list(show.recordings(0, "es")) == [show.languages[1].catalogue[show.presets[0].guide.text]]
    (tmp_path / "show.toml").write_text(entry + '{ title = "show.toml" }')
    with pytest.raises(UserError, match=r"presets\[1\]\.recordings\.title: .*no sound"):
        load_show(tmp_path / "show.toml")
