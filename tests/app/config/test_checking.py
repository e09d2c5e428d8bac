"""`check` takes each file for what it is, and refuses what running would."""

import json
import shutil
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image

from app.checks import dry_run
from app.checks.files import check_file
from app.config.settings import load_settings
from app.errors import UserError
from app.scenes.dive.params import LEVELS, TUNE
from app.shows.show import load_show
from hw_bridge import FIRMWARE
from tests.rig.program import ROOT, pegpond, refusal

STORED = ROOT / "tests" / "stored" / "1"
POND_PLACE = [preset.scene for preset in load_show().presets].index("pond")
LEVEL = "name: Cave\n" + "rrrr........rrrr\n" * 2


@pytest.fixture(autouse=True)
def _in_a_folder_with_the_tests_own_context(gpu, tmp_path, monkeypatch):
    """A second OpenGL context would displace the one that the other tests share."""
    monkeypatch.setattr(dry_run, "SelectedGpu", lambda: SimpleNamespace(gpu=gpu))
    monkeypatch.chdir(tmp_path)


def events(*pairs, header=None):
    lines = [{"step": 10**9 * step, "control": control, "value": value} for step, (control, value) in enumerate(pairs)]
    return "".join(f"{json.dumps(line)}\n" for line in [header] * bool(header) + lines)


@pytest.mark.parametrize(
    ("path", "kind"),
    [
        (STORED / "recording.jsonl", "recording"),
        (STORED / "scores.toml", "scores file"),
        *((path, "snapshot") for path in sorted(STORED.glob("*.npz"))),
        (LEVELS, "folder of levels"),
        (LEVELS.with_name("sprites"), "folder of sprites"),
        (TUNE, "tracker module"),
        (FIRMWARE / "pins.py", "pins file"),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_the_projects_own_files_are_valid(path, kind):
    assert check_file(path) == kind


@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("cave.txt", LEVEL, "level"),
        ("cave.level", LEVEL, "level"),
        ("CAVE.TXT", "name = Cave\n$$$$$$$$$$$$$$$$ ; gold", "level"),
        ("mine.toml.txt", 'extends = "galton"', "preset"),
        ("mine", 'extends = "galton"\ntitle = "Où? Ωμέγα"', "preset"),
        ("settings.toml", "# nothing yet", "settings file"),
        ("events.txt", events(("mode", 1)), "event file"),
        ("e.jsonl", events(("set.gravity", 1), ("command", "rows 8")), "event file"),
        ("e.jsonl", events(("param.rain", 0.5), ("command", "strike 5 5")), "event file"),
        ("e.jsonl", events(("preset", {"name": "a", "scene": "pond"}), ("set.fish", 2)), "event file"),
        ("e.jsonl", events(("set.gravity", 1), *[("next", 1)] * POND_PLACE, ("set.fish", 2)), "event file"),
        ("e.jsonl", events(("set.fish", 2), header={"preset": "pond-fish"}), "recording"),
    ],
)
def test_a_file_is_known_under_any_name_and_as_windows_saves_it(tmp_path, name, text, kind):
    (tmp_path / name).write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert check_file(tmp_path / name) == kind


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("p.toml", 'extends = "galton"\ntitle = "Waves 🌊"', "title: the built-in font cannot draw 🌊"),
        ("p.toml", 'extends = "galton"\ncaption = "球と釘"', "caption: the built-in font cannot draw 球 と 釘"),
        ("show.toml", "idle = 30", "presets: is missing"),
        ("scores.toml", '[best]\nsnake = ["many"]', r"best.snake\[1\]"),
        ("cave.txt", LEVEL + "rrr\n", "line 4: the row has 3 letters"),
        ("cave.txt", "#" * 16, "seals off the top"),
        ("mask.png", "not a picture", "not an image"),
        ("s.npz", "not an archive", "not a whole .npz"),
        ("tune.xm", "not a tune", "not a tracker module"),
        ("face.ttf", "not a font", "not a TrueType"),
        ("e.jsonl", "", "no events"),
        ("e.jsonl", events(("knob1", 2)), "line 1: knob1 takes a number from 0 to 1"),
        ("e.jsonl", events(("mode", 1), ("set.graviti", 1)), "line 2: .*Did you mean gravity"),
        ("e.jsonl", events(("set.wavelength", 1)), "line 1: .*a number from 6 to 400"),
        ("e.jsonl", events(("param.glare", 1)), "line 1: unknown parameter 'glare'"),
        ("e.jsonl", events(("command", "flaten")), "line 1: .*Did you mean flatten"),
        ("e.jsonl", events(("set.gravity", 1), ("set.fish", 2)), "no other built-in preset plays it"),
        ("e.jsonl", events(("set.fish", 2), header={"preset": "galton"}), "line 2: .*unknown key 'fish'"),
        ("e.jsonl", events(("command", "strike 5"), header={"preset": "pond-fish"}), "line 2: .*strike X Y"),
        ("e.jsonl", events(("set.mask", "gone.png"), header={"preset": "pond-fish"}), "gone.png"),
        ("e.jsonl", events(header={"preset": "galton", "params": {"rows": 0}}), "rows: 0 is not"),
    ],
)
def test_a_fault_is_named_and_the_file_is_left_as_it_is(tmp_path, name, text, cause):
    path = tmp_path / name
    path.write_text(text, encoding="utf-8")
    with pytest.raises(UserError, match=cause) as fault:
        check_file(path)
    assert name in str(fault.value)
    assert [each.read_text(encoding="utf-8") for each in tmp_path.iterdir()] == [text]


@pytest.mark.parametrize("name", ["mask.png", "mask.TIF", "mask.jpg"])
def test_a_mask_is_decoded(tmp_path, name):
    path = tmp_path / name
    Image.linear_gradient("L").save(path)
    assert check_file(path) == "mask image"
    path.write_bytes(path.read_bytes()[:200])
    with pytest.raises(UserError, match="not an image"):
        check_file(path)


def test_a_snapshot_is_loaded_into_its_scene(tmp_path):
    path = tmp_path / "s.npz"
    with np.load(STORED / "galton.npz") as stored:
        np.savez(path, **dict(stored) | {"balls": np.zeros((3, 3), int)})
    with pytest.raises(UserError, match="balls must have the shape"):
        check_file(path)
    np.savez(path, balls=np.array([[321, 60, 0, 0]]) * 32768)
    assert check_file(shutil.copy(path, tmp_path / "no-suffix")) == "snapshot"
    np.savez(path, balls=np.zeros((1, 4)))
    with pytest.raises(UserError, match="no built-in one loads"):
        check_file(path)
    with pytest.raises(UserError, match="must hold raw integers"):
        check_file(path, "galton")


def test_events_are_tried_on_the_preset_that_the_command_names(tmp_path):
    (tmp_path / "e.jsonl").write_text(events(("set.gravity", 1)))
    assert pegpond("check", "e.jsonl", "--preset", "galton").stdout == "e.jsonl: a valid event file.\n"
    assert "line 1: set.gravity: unknown key 'gravity'" in refusal("check", "e.jsonl", "--preset", "snake")
    with pytest.raises(UserError, match="--preset is for events and snapshots"):
        check_file(STORED / "show.toml", "galton")
    with pytest.raises(UserError, match="a recording of galton, and cannot play on snake"):
        check_file(STORED / "recording.jsonl", "snake")


def test_a_rotation_may_stand_between_quotes(tmp_path):
    (tmp_path / "settings.toml").write_text('[display]\nrotation = "90"')
    assert load_settings(tmp_path / "settings.toml").display.rotation == 90


def test_a_preset_that_is_printed_into_a_file_opens_in_any_locale(tmp_path, monkeypatch):
    (tmp_path / "mine.toml").write_text('extends = "galton"\ntitle = "Łódź"', "utf-8")
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    assert 'title = "Łódź"' in pegpond("presets", tmp_path / "mine.toml", encoding="utf-8").stdout
