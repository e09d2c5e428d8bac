"""What users stored with a released version opens whole. The files in `stored` are never rewritten."""

import json

import pytest

from app.checks.files import check_file
from app.config.scores import Scores
from app.export.render import Outputs, render, start
from app.shows.presets import load_preset
from tests.rig.program import ROOT

STORED = ROOT / "tests" / "stored" / "1"
READOUTS = json.loads((STORED / "readouts.json").read_text())
"""For each recording and snapshot: its preset, and the readout 300 steps on."""


@pytest.mark.parametrize("kind", ["preset", "show", "settings", "profile"])
def test_a_file_that_users_write(kind):
    assert kind in check_file(STORED / f"{kind}.toml")


def test_scores(tmp_path):
    (tmp_path / "scores.toml").write_bytes((STORED / "scores.toml").read_bytes())
    assert Scores(tmp_path / "scores.toml").top("snake") == [31, 12]


@pytest.mark.parametrize("name", READOUTS)
def test_a_recording_or_snapshot_goes_on_as_it_did(gpu, name):
    path, (preset, expected) = STORED / name, READOUTS[name]
    session, recording = start(gpu, load_preset(preset), {}, **{"load" if path.suffix == ".npz" else "events": path})
    render(session, 300, Outputs(), recording)
    assert json.loads(json.dumps(session.report()["readout"])).items() >= expected.items()
