"""A keyboard, a sequencer and a synthesiser on JACK's ports, and a microphone on PulseAudio."""

import json
import time
import wave

import numpy as np
import pytest

from app.devices.manager import MOST_NOTES
from app.sound.mixer import RATE
from tests.rig.midi import START, STOP, TICK, wait_for_a_jack_cycle
from tests.rig.program import refusal, render
from tests.rig.sounds import claps, hum, write_wav
from tests.rig.waiting import eventually

INSTRUMENT = """
extends = "beads"
params = { beads = 20 }
[instrument]
notes = { of = "strike", scale = "major", channel = 2, seconds = SECONDS }
bindings = [
    { control = "note", strike = [[0.1, 0.5], [0.9, 0.5]] },
    { control = "beat", toggle = "curve" },
    { control = "fader1", turn = "friction", range = [0.1, 0.2] },
]
"""


def instrument(tmp_path, seconds=0.05):
    (tmp_path / "keys.toml").write_text(INSTRUMENT.replace("SECONDS", str(seconds)))
    return tmp_path / "keys.toml"


def listener(tmp_path):
    (tmp_path / "a.toml").write_text('scene = "galton"\ninstrument.bindings = [{ control = "bass", turn = "rows" }]')
    return tmp_path / "a.toml"


def test_keys_a_clock_and_a_fader_reach_a_preset_that_binds_them(plug, loop, tmp_path):
    keys, app = plug("Keys"), loop(instrument(tmp_path))
    app.connect()
    keys.press(60, velocity=127)
    keys.cc(20, 10)
    keys.cc(21, 10)
    keys.cc(22, 126)
    app.until(lambda: app.params.friction > 0.199)
    assert [control for control, _ in app.inputs] == ["note.60", "knob1", "knob2", "fader1"]
    app.inputs.clear()
    keys.play([START, *[TICK] * 50, STOP, *[TICK] * 30])
    keys.press(61)
    app.until(lambda: any(control == "note.61" for control, _ in app.inputs))
    assert [count for control, count in app.inputs if control == "beat"] == [n / 4 for n in range(9)]
    assert (app.params.curve, app.session.control_mapper.tempo) == (False, 0)


def test_a_sequencers_drums_and_pedal_switch_nothing_and_its_beat_outlasts_its_cable(plug, loop, tmp_path):
    path = tmp_path / "beat.toml"
    path.write_text('extends = "galton-ideal"\ninstrument.bindings = [{ control = "beat", drive = "drops" }]')
    band, app = plug("Band"), loop(path)
    app.connect()
    band.play([START, [0x90, 60, 99], [0x99, 36, 99], [0xB0, 64, 127], [0xB0, 20, 127], [0xC1, 0], *[TICK] * 30])
    app.until(lambda: ("beat", 1) in app.inputs)
    band.unplug()
    app.connect(0)
    assert {control for control, _ in app.inputs} == {"beat", "tempo"}
    assert app.session.control_mapper.tempo > 0


def test_a_flood_of_notes_is_cut_down_to_what_a_frame_can_take(plug, loop, tmp_path):
    keys, app = plug("Keys"), loop(instrument(tmp_path))
    app.connect()
    keys.play([0x90, note, 100] for note in range(100))
    frames = []

    def counted():
        frames.append(len(app.inputs) - sum(frames))
        time.sleep(0.1)
        return app.devices.states()[0]["messages"] == 100

    app.until(counted)
    assert max(frames) == MOST_NOTES


def test_notes_go_to_the_named_port_and_end_and_their_echo_is_not_played(plug, loop, tmp_path):
    keys, synth = plug("Keys"), plug("Synth", lamps=True)
    app = loop(instrument(tmp_path), midi_out="Synth")
    app.devices.join(app.session)
    app.connect(3)
    wait_for_a_jack_cycle()
    keys.press(64, velocity=127)
    app.until(lambda: app.session.advance(1, shown=False) or synth.heard())
    synth.send(*synth.heard()[0])
    app.until(lambda: len(synth.heard()) == 2)
    synth.send(0x90, 50, 127)
    app.until(lambda: len(app.inputs) > 1)
    assert synth.heard() == [[0x91, 64, 127], [0x81, 64, 0]]
    assert app.inputs == [("note.64", 1), ("note.50", 1)]


def test_no_note_hangs_when_the_program_ends(plug, loop, tmp_path):
    synth = plug("Synth", lamps=True)
    app = loop(instrument(tmp_path, seconds=10), midi_out="Synth")
    app.devices.join(app.session)
    app.connect(2)
    wait_for_a_jack_cycle()
    app.session.apply("note.60", 1)
    app.until(lambda: app.session.advance(1, shown=False) or synth.heard())
    app.devices.close()
    eventually(lambda: [0x81, 60, 0] in synth.heard(), seconds=5)


@pytest.mark.sweep
def test_a_window_listens_only_while_its_preset_asks_and_keeps_changes(sound_server, desktop, run, tmp_path):
    listening = 'instrument.bindings = [{ control = "bass", turn = "cursor", range = [0, 80] }]'
    (tmp_path / "show.toml").write_text(f'presets = ["galton-ideal", {{ preset = "pond-rp2040", {listening} }}]')
    app = run("--show", tmp_path / "show.toml", "--size", "320x240", "--record", tmp_path / "take.jsonl")
    app.type("p=0.75")
    assert not app.until(lambda status: status["params"]["p"] == 0.75)["microphone"]
    assert not sound_server.listeners

    desktop.keys("n")
    status = app.until(
        lambda status: any(each["kind"] == "microphone" and each["connected"] for each in status["devices"])
    )
    assert status["microphone"]
    app.until(lambda status: status["params"]["cursor"] == 0)
    sound_server.play(write_wav(tmp_path / "room.wav", claps([1, 1.6], 2.2) + hum(80, 2.2, 0.1)))

    desktop.keys("b")
    status = app.until(lambda status: not status["microphone"])
    assert (status["preset"], status["params"]["p"]) == ("galton-ideal", 0.75)
    eventually(lambda: not sound_server.listeners)
    app.stop()
    events = [json.loads(line) for line in (tmp_path / "take.jsonl").read_text().splitlines()[1:]]
    assert [event["control"] for event in events].count("clap") == 0, "they are not bound"
    assert max(event["value"] for event in events if event["control"] == "bass") > 0.9


@pytest.mark.parametrize(("allowed", "resting"), [(True, False), (False, False), (True, True)])
def test_the_settings_or_closing_time_keep_the_microphone_shut(sound_server, loop, tmp_path, allowed, resting):
    app = loop(listener(tmp_path), microphone=allowed)
    app.devices.audio_input.resting = resting
    app.frame()
    assert (
        bool(app.devices.audio_input.states) == app.devices.audio_input.microphone_is_open == (allowed and not resting)
    )


def test_a_missing_microphone_is_reported(loop, tmp_path):
    app = loop(listener(tmp_path))
    app.until(lambda: any("There is no microphone" in each["fault"] for each in app.devices.states()))
    assert not app.devices.audio_input.microphone_is_open


def test_a_file_that_cannot_be_heard_is_refused_before_anything_starts(tmp_path):
    assert "missing.wav" in refusal("run", "--listen", tmp_path / "missing.wav")


@pytest.mark.sweep
def test_a_files_claps_strike_where_they_are_bound_in_a_window_and_in_a_render(run, tmp_path):
    """Each strike rings the chime, which is far louder than the hiss between the claps."""
    sound = write_wav(tmp_path / "room.wav", claps([0.5], 1))
    clapped = tmp_path / "clapped.toml"
    clapped.write_text(instrument(tmp_path).read_text().replace('"note"', '"clap"'))
    app = run(clapped, "--listen", sound, "--size", "320x240", "--record", tmp_path / "take.jsonl")
    eventually(lambda: '"clap"' in (tmp_path / "take.jsonl").read_text())
    assert not app.status["microphone"]
    app.stop()
    for preset, rings in ((clapped, True), (instrument(tmp_path), False)):
        render(preset, "--steps", 60, "--listen", sound, "--wav", tmp_path / "out.wav")
        with wave.open(str(tmp_path / "out.wav")) as file:
            left = np.frombuffer(file.readframes(RATE), np.int16)[::2] / 32768
        before, after = (left[round(start * RATE) :][: RATE // 10].std() for start in (0.05, 0.8))
        assert (0 < 5 * before < after) == rings
