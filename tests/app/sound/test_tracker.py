import os
from pathlib import Path

import numpy as np
import psutil
import pytest

from app.checks import doctor_checks
from app.errors import UserError
from app.scenes.dive.params import TUNE
from app.sound import mod_player, openmpt
from app.sound.mixer import RATE
from app.sound.mod_player import open_tune
from app.sound.plain_xm import PlainXmPlayer
from tests.rig.modules import MODULES, PITCH, write_module
from tests.rig.sound_server import pitch
from tests.rig.waiting import eventually


@pytest.mark.parametrize("kind", MODULES)
def test_each_format_plays_at_its_pitch_and_repeats_without_a_gap(tmp_path, kind):
    tune = open_tune(write_module(tmp_path, kind))
    blocks = np.array([tune(1024)[:, 0] for _ in range(round(2.5 * tune.seconds * RATE / 1024))])
    assert pitch(blocks[-40:].ravel(), RATE) == pytest.approx(PITCH, rel=0.012)
    assert blocks.reshape(-1, 128).std(axis=1).min() > 0.01


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a tracker module"),
        (b"ID3" + bytes(5000), "not a tracker module"),
        (MODULES["xm"]()[:340], "cut short"),
        (None, "No such file"),
    ],
    ids=["empty", "mp3", "cut", "missing"],
)
def test_a_bad_module_is_named_with_the_cause(tmp_path, capfd, data, cause):
    if data is not None:
        (tmp_path / "bad.xm").write_bytes(data)
    with pytest.raises(UserError, match=rf"bad\.xm: .*{cause}"):
        open_tune(tmp_path / "bad.xm")
    assert capfd.readouterr().err == ""


def test_a_huge_file_is_refused(tmp_path):
    with (tmp_path / "film.it").open("wb") as file:
        file.truncate(mod_player.MOST_BYTES + 1)
    with pytest.raises(UserError, match=r"film\.it: .*32 MiB"):
        open_tune(tmp_path / "film.it")


@pytest.fixture
def uninstalled(monkeypatch):
    """The system's library goes by no name that is sought. Gives its path."""
    openmpt.load_library()
    installed = next(Path(each.path) for each in psutil.Process().memory_maps() if "/libopenmpt.so" in each.path)
    monkeypatch.setattr(openmpt, "NAMES", [name for name in openmpt.NAMES if name.endswith(".dll")])
    openmpt.load_library.cache_clear()
    yield installed
    openmpt.load_library.cache_clear()


@pytest.mark.parametrize("name", ["libopenmpt.dll", "libopenmpt-0.dll", "openmpt.dll"])
def test_each_of_its_windows_names_is_found_on_path_after_a_broken_copy(uninstalled, tmp_path, monkeypatch, name):
    broken, good = tmp_path / "32-bit", tmp_path / "64-bit"
    broken.mkdir()
    good.mkdir()
    (broken / name).write_bytes(b"MZ")
    (good / name).symlink_to(uninstalled)
    monkeypatch.setenv("PATH", os.pathsep.join(map(str, (broken, good))))
    assert open_tune(write_module(tmp_path, "xm"))(1024).any()


def test_doctor_promises_music_exactly_when_the_player_has_it(uninstalled, sound_server, tmp_path, monkeypatch):
    module = write_module(tmp_path, "xm")
    assert (open_tune(module), doctor_checks.sound().verdict) == (None, "note")
    (tmp_path / "libopenmpt.dll").symlink_to(uninstalled)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    openmpt.load_library.cache_clear()
    assert open_tune(module)
    assert doctor_checks.sound().verdict == "ok"


def test_without_the_library_the_built_in_tune_plays_and_stands_in(play, uninstalled, tmp_path, caplog):
    usual = play("treasure-dive").mixer.pull(4410)
    assert (usual.std() > 500, caplog.messages) == (True, [])
    assert np.array_equal(play("treasure-dive", music=write_module(tmp_path, "it")).mixer.pull(4410), usual)
    assert "needs libopenmpt, so the built-in tune plays" in caplog.text


@pytest.mark.parametrize("start", [0, 43, 88])
def test_the_built_in_tune_sounds_much_the_same_without_the_library(start):
    """Notes of one pitch add up in other phases, so it is judged against the tune a sixteenth late.

    The last start runs over the tune's end.
    """

    def spectra(tune, start):
        tune.skipped = start
        blocks = np.array([tune(2048) for _ in range(100)])
        return np.abs(np.fft.rfft(blocks * np.hanning(2048)[:, None], axis=1))

    true, late = (spectra(open_tune(TUNE), start + delay) for delay in (0, 0.13))
    plain = spectra(PlainXmPlayer(TUNE), start)
    assert np.linalg.norm(plain) == pytest.approx(np.linalg.norm(true), rel=0.05)
    assert np.linalg.norm(plain - true) < 0.6 * np.linalg.norm(late - true)


def test_effects_sound_over_the_music_which_ends_with_the_scene(play):
    quiet, busy = play("treasure-dive"), play("treasure-dive")
    alone = play("treasure-dive", music_volume=0)
    for session in (busy, alone):
        session.apply("action", 1)
    music, both, effect = (session.mixer.pull(RATE // 2).astype(int) for session in (quiet, busy, alone))
    assert min(music.std(), effect.std()) > 500
    assert np.abs(both - music - effect).max() <= 2
    quiet.start(play("galton").preset)
    assert not quiet.mixer.pull(4410).any()


@pytest.mark.sweep
def test_music_from_a_real_sound_server_has_the_modules_pitch(sound_server, run, tmp_path):
    game = run("treasure-dive", "--set", f"music={write_module(tmp_path, 'it')}")
    game.until(lambda status: status["sound"]["playing"])
    heard = eventually(lambda: (samples := sound_server.record(1)).std() > 0.01 and [samples], "the music")[0]
    assert pitch(heard) == pytest.approx(PITCH, rel=0.005)
