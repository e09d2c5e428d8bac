"""What users stored with a released version opens whole. The files in `stored` are never rewritten."""

import csv
import hashlib
import json
import shutil
from datetime import datetime

import pytest

from app.checks.files import check_file
from app.config.scores import Scores
from app.exhibit.usage import Usage
from app.exhibit.usage_file import BY_HOUR, read_file
from app.export.render import Outputs, render, start
from app.shows.presets import load_preset
from app.shows.show import load_show
from app.staff.passwords import hash_path, stored_hash
from app.staff.state import StaffStore, staff_folder
from tests.rig.program import ROOT

STORED = ROOT / "tests" / "stored"
READOUTS = {
    f"{path.parent.name}/{name}": expected
    for path in sorted(STORED.glob("*/readouts.json"))
    for name, expected in json.loads(path.read_text()).items()
}
"""For each recording and snapshot: its preset, and 300 steps on its readout and any digests of its arrays."""
KINDS = {
    **{f"1/{kind}.toml": kind for kind in ("preset", "show", "settings", "profile")},
    **{f"0.2.0/{kind}.toml": kind for kind in ("settings", "profile")},
    "0.2.0/tank.toml": "preset",
    "0.2.0/instrument.toml": "preset",
    "0.2.0/level.txt": "level",
    **{f"0.3.0/{kind}.toml": kind for kind in ("settings", "show")},
}


@pytest.mark.parametrize(("name", "kind"), KINDS.items())
def test_a_file_that_users_write(name, kind):
    assert kind in check_file(STORED / name)


def test_a_show_with_a_theme_and_a_language_of_its_own():
    """`check` would ask for the translations that it lacks."""
    show = load_show(STORED / "0.2.0" / "show.toml")
    translator = show.translator(0)
    said = [translator.in_language(language).tr("Wavelength") for language in translator.languages]
    assert said == ["Largo de la ola", "Wave length", "Tonfedd"]
    assert translator.tr(show.presets[0].title) == "Mi cubeta"
    assert [preset.name for preset in show.presets] == ["tank", "instrument", "beads"]
    assert (show.theme.accent, show.theme.text_size, show.reach) == ((0x8A, 0x15, 0x38), 1.2, 0.6)


def test_scores(tmp_path):
    shutil.copy(STORED / "1" / "scores.toml", tmp_path)
    assert Scores(tmp_path / "scores.toml").top("snake") == [31, 12]


def test_usage_is_added_to(tmp_path):
    shutil.copy(STORED / "0.2.0" / "2027-01.csv", tmp_path)
    usage = Usage(tmp_path)
    usage.note({"visits": {"beads": 1}, "plays": {"beads": 2}}, datetime(2027, 1, 4, 10), 0)
    usage.close()
    (row,) = csv.DictReader((tmp_path / "2027-01.csv").read_text().splitlines())
    columns = ("visits", "interactions", "challenges", "language_es", "plays")
    assert [row[column] for column in columns] == ["3", "9", "1", "1", "2"]


def test_hourly_usage():
    assert read_file(STORED / "0.3.0/hourly/2027-01.csv", BY_HOUR)["2027-01-04", "10", "beads"]["plays"] == 2


def test_what_staff_have_set():
    for name, folder in (("pin.json", hash_path("pin").parent), ("staff.json", staff_folder())):
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copy(STORED / "0.3.0" / name, folder)
    assert stored_hash("pin").matches("2468")
    state = StaffStore(is_kept=True).state
    assert (state.volume, state.off, state.open_until) == (0.3, ("arcade",), datetime(2027, 1, 5, 21))


@pytest.mark.parametrize("name", READOUTS)
def test_a_recording_or_snapshot_goes_on_as_it_did(gpu, name):
    path = STORED / name
    preset, expected, *digests = READOUTS[name]
    session, recording = start(gpu, load_preset(preset), {}, **{"load" if path.suffix == ".npz" else "events": path})
    render(session, 300, Outputs(), recording)
    assert json.loads(json.dumps(session.report()["readout"])).items() >= expected.items()
    for array, digest in dict(*digests).items():
        assert hashlib.sha256(session.scene.save().arrays[array].tobytes()).hexdigest().startswith(digest)
