import json
import os
import re
import tempfile
import tracemalloc
from contextlib import closing
from pathlib import Path

import psutil
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from app.errors import UserError
from app.export.render import Outputs, render, start
from app.session.recorder import Recorder
from app.session.recording import read_recording
from app.session.session import Session
from app.shows.presets import load_preset
from hw_bridge.controls import CONTROLS

GOOD = '{"step": 30, "control": "next", "value": 1}\n{"step": 5, "control": "touch", "value": [0.5, 1]}\n'


def read(tmp_path, text):
    (tmp_path / "events.jsonl").write_bytes(text.encode(errors="replace"))
    return read_recording(tmp_path / "events.jsonl")


@pytest.mark.parametrize("text", [GOOD, "\ufeff" + GOOD.replace("\n", "\r\n"), f"\n{GOOD}\n \n", GOOD.rstrip()])
def test_events_come_in_order_of_step(tmp_path, text):
    assert [event[:3] for event in read(tmp_path, text).events] == [(5, "touch", [0.5, 1]), (30, "next", 1)]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"step": 1, "control": "knob3", "value": 1}', "unknown control 'knob3'. Did you mean knob"),
        ('{"step": 1, "control": "knob1", "value": 127}', "knob1 takes a number from 0 to 1, not 127"),
        ('{"step": 1, "control": "knob1", "value": NaN}', "knob1 takes a number"),
        ('{"step": -1, "control": "mode", "value": 1}', "step: -1 is not a whole number from 0"),
        ('{"step": 1, "control": "mode"}', "value: is missing"),
        ('{"step": 1, "control": "mo\n', "is not one JSON object"),
        ('{"step": 1, control: "mode", "value": 1}', "is not one JSON object"),
        ("[" * 5000, "is not one JSON object"),
    ],
    ids=range(8),
)
def test_a_bad_line_is_named(tmp_path, line, message):
    with pytest.raises(UserError, match=rf"events\.jsonl, line 3: .*{re.escape(message)}"):
        read(tmp_path, GOOD + line)


@pytest.mark.sweep
def test_a_long_recording_plays_in_order_without_being_held(play, tmp_path):
    """Its lines go back and forth between four steps, and its last step's last line sets 0.25."""
    lines = [{"step": 3 - n % 4, "control": "set.p", "value": n / 8000} for n in range(2001)]
    lines += [{"step": n % 5, "control": "clock", "value": n} for n in range(50_000)]
    (tmp_path / "long.jsonl").write_text("\n".join(map(json.dumps, lines)))
    session = play("galton-ideal")
    render(session, 1, Outputs(), read(tmp_path, json.dumps(lines[3])))  # which compiles and imports
    tracemalloc.start()
    try:
        render(session, None, Outputs(), read_recording(tmp_path / "long.jsonl"))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert (session.step, session.scene.params.p) == (4, 0.25)
    assert peak < (tmp_path / "long.jsonl").stat().st_size


def test_a_long_recording_with_no_room_for_its_copy_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "gone"))
    assert read(tmp_path, GOOD).events
    with pytest.raises(UserError, match="copied to the temporary folder, and that failed: No such file"):
        read(tmp_path, GOOD * 15_000)


def test_a_pipe_can_be_gone_through_twice():
    reader, writer = os.pipe()
    with open(reader), open(writer, "w") as pipe:  # noqa: PTH123
        pipe.write(GOOD)
        pipe.close()
        recording = read_recording(Path(f"/dev/fd/{reader}"))
    assert [[event.step for event in recording.events] for _ in range(2)] == [[5, 30], [5, 30]]


@pytest.mark.parametrize("zeros", ["", "\0" * 300])
def test_a_file_cut_anywhere_plays_its_whole_lines_and_says_so_once(tmp_path, caplog, zeros):
    last = json.dumps({"step": 40, "control": "set.x", "value": [-0.5, 1e-07, True, None, "é🌊"]})
    for length in range(not zeros, len(last)):
        caplog.clear()
        assert [event.step for event in read(tmp_path, GOOD + last[:length] + zeros).events] == [5, 30]
        (said,) = caplog.messages
        assert "events.jsonl, line 3: the file is cut short" in said


def test_older_recordings_survive_under_any_name(tmp_path, caplog):
    (tmp_path / "old.jsonl").write_text(GOOD)
    (tmp_path / "r.jsonl").symlink_to("old.jsonl")
    (tmp_path / "r-2.jsonl").hardlink_to(tmp_path / "old.jsonl")
    for seed in (3, 4):
        Recorder(tmp_path / "r.jsonl", load_preset("snake"), seed).close()
        assert f"r-{seed}.jsonl" in caplog.messages[-1]
    assert (tmp_path / "old.jsonl").read_text() == GOOD
    assert [read_recording(tmp_path / f"r-{seed}.jsonl").header.seed for seed in (3, 4)] == [3, 4]


def test_a_written_header_may_name_a_preset_and_only_its_changes(gpu, tmp_path):
    recording = read(tmp_path, '{"preset": "galton-ideal", "seed": 6, "params": {"rows": 3}}')
    session, _ = start(gpu, load_preset("galton"), {}, events=recording.path)
    assert (session.seed, session.scene.params.rule, session.scene.params.rows) == (6, "ideal", 3)


JSON = st.recursive(st.none() | st.booleans() | st.floats() | st.integers() | st.text(), st.lists, max_leaves=4)
LINES = st.fixed_dictionaries(
    {
        "step": st.integers(0, 3) | JSON,
        "control": st.sampled_from(
            [*CONTROLS, "param.rows", "set.rows", "program", "command", "attract", "fit", "preset"]
        ),
        "value": JSON,
    }
)


@pytest.mark.sweep
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=200)
@given(st.text() | LINES.map(json.dumps))
def test_any_line_plays_or_gets_a_message(play, tmp_path, text):
    session = play("galton")
    try:
        render(session, 4, Outputs(), read(tmp_path, text))
    except UserError as error:
        assert "events.jsonl, line" in str(error)
    else:
        assert session.step == 4


def test_a_recording_replays_without_the_show_or_the_presets_that_made_it(gpu, tmp_path):
    first = load_preset("galton").with_values({"rows": 4}, "")
    played = Session(gpu, first, 77, [first, load_preset("galton-ideal").with_values({"p": 0.2}, "")])
    with closing(Recorder(tmp_path / "played.jsonl", first, 77)) as played.recorder:
        for control, value in [("knob2", 0.6), ("next", 1), ("next", 0), ("command", "rows=6"), ("fit", 900)]:
            played.advance(50, shown=True)
            played.apply(control, value)
        played.advance(300, shown=True)
    replayed, recording = start(gpu, load_preset("galton"), {}, events=tmp_path / "played.jsonl")
    render(replayed, played.step, Outputs(), recording)
    assert replayed.report() == played.report()
    assert replayed.report()["readout"]["landed"] > 500


def test_a_full_disk_ends_the_recording_and_not_the_run(gpu, tmp_path, caplog):
    session = Session(gpu, load_preset("galton-ideal"))
    session.recorder = Recorder(tmp_path / "take.jsonl", session.preset, 0)
    session.apply("param.p", 0.2)
    (opened,) = (file for file in psutil.Process().open_files() if file.path == str(tmp_path / "take.jsonl"))
    with Path("/dev/full").open("w") as full:
        os.dup2(full.fileno(), opened.fd)
    for position in (0.4, 0.6):
        session.apply("param.p", position)
    session.recorder.end(0, 0)
    assert session.scene.params.p == pytest.approx(0.6)
    assert caplog.text.count("The recording stops here") == 1
    assert [event.value for event in read_recording(tmp_path / "take.jsonl").events] == [0.2]
    with pytest.raises(UserError, match=r"take\.jsonl"):
        session.recorder.close()
