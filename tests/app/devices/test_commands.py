"""`doctor`, `learn` and `check`."""

import subprocess
import sys
import threading
from contextlib import contextmanager

import pytest
import serial

from app.checks.files import check_file
from app.devices.midi_learn import learn
from app.devices.profiles import Profiles, load_profile, profiles_folder
from app.errors import UserError
from hw_bridge import PROFILES
from tests.rig.midi import bank_select, mpe_press, nrpn
from tests.rig.program import ROOT, Dialogue, pegpond, refusal
from tests.rig.serial_port import SerialPort


@contextmanager
def repeating(port, data):
    def repeat():
        while not done.wait(0.1):
            port.write(data)

    done, thread = threading.Event(), threading.Thread(target=repeat)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


@pytest.mark.sweep
def test_learn_asks_for_each_control_and_keeps_the_old_profile(plug):
    old = profiles_folder() / "my-knobs.toml"
    old.parent.mkdir(parents=True)
    old.write_text(text := 'ports = "My Knobs"\nbindings = []\n')
    knobs = plug("My Knobs", "MIDI 1")
    with Dialogue("learn") as learn:
        learn.expect("knob1")
        knobs.send(0xF8)
        knobs.cc(20, *range(0, 128, 9))
        learn.expect("knob2")
        knobs.cc(20, 5)
        learn.expect("knob1 already")
        for value in range(0, 16_000, 999):
            knobs.cc(2, value >> 7)
            knobs.cc(34, value & 127)
        learn.expect("14-bit")
        learn.type("y")
        learn.expect("encoder")
        knobs.cc(9, *[65] * 5, *[63] * 5, channel=3)
        learn.expect("tilt")
        learn.type()
        learn.expect("next")
        knobs.press(40)
        learn.expect("previous")
        learn.type("done")
        assert "my-knobs-2.toml" in learn.expect("Saved")
    assert old.read_text() == text
    (profile,) = Profiles(()).for_port("My Knobs:My Knobs _ CTRL 24:0")
    assert [(each.control, each.numbers, each.channel, each.encoding) for each in profile.bindings] == [
        ("knob1", (20,), 1, "absolute"),
        ("knob2", (2,), 1, "14-bit"),
        ("encoder", (9,), 3, "offset"),
        ("next", (40,), 1, "absolute"),
    ]
    assert "never replaces" in refusal("learn", "--output", old)
    assert "Inputs: My Knobs:MIDI 1" in refusal("learn", "--midi", "Other")
    assert "Nothing was learned" in refusal("learn", stdin=subprocess.DEVNULL)


@pytest.mark.sweep
def test_learn_asks_for_the_faders_and_they_reach_a_presets_bindings(plug, loop, tmp_path):
    desk = plug("Desk")
    with Dialogue("learn") as learn:
        learn.expect("faders")
        for control in ("knob1", "knob2", "encoder", "tilt", "next", "previous", "mode", "action", "menu", "flick"):
            learn.expect(f"{control} (")
            learn.type()
        for number in (1, 2):
            learn.expect(f"fader{number} (")
            desk.cc(20 + number, *range(0, 128, 9))
        learn.expect("fader3 (")
        learn.type()
        learn.expect("Saved")
    (tmp_path / "a.toml").write_text('scene = "galton"\ninstrument.bindings = [{ control = "fader2", turn = "rows" }]')
    app = loop(tmp_path / "a.toml")
    app.connect()
    desk.cc(22, 0)
    app.until(lambda: app.params.rows == 1)


@pytest.mark.sweep
def test_learn_takes_nrpn_knobs_and_an_mpe_pad_and_passes_over_bank_select(plug):
    synth = plug("Synth")
    with Dialogue("learn") as learn:
        for control, number, top in (("knob1", 300, 16_383), ("knob2", 301, 255)):
            learn.expect(f"{control} (")
            synth.play(packet for value in range(0, top, top // 9) for packet in nrpn(number, value))
        for control in ("encoder", "tilt"):
            learn.expect(control)
            learn.type()
        learn.expect("next")
        synth.play(bank_select(127, 0, 3) + mpe_press(60, 2))
        learn.expect("previous")
        synth.play(mpe_press(60, 3))
        learn.expect("next already")
        learn.type("done")
        learn.expect("Saved")
    (profile,) = Profiles(()).for_port("Synth")
    assert [each.model_dump(exclude_defaults=True) for each in profile.bindings] == [
        {"control": "knob1", "nrpn": (300,), "channel": 1},
        {"control": "knob2", "nrpn": (301,), "channel": 1, "top": 255},
        {"control": "next", "note": (60,)},
    ]


@pytest.mark.sweep
def test_doctor_shows_every_control_live(desktop, sound_server, plug, tmp_path):
    lpd = plug("LPD8")
    with (
        SerialPort(tmp_path / "tty") as port,
        repeating(port, b"btn mode 0\n"),
        Dialogue("doctor", "--serial", port.path, "--seconds", 300) as doctor,
    ):
        for finding in ("OpenGL 4", "Display ok", "Sound   ok", "Akai LPD8", "Serial  ok", "Work each control"):
            doctor.expect(finding)
        port.say("pot 1 0", "pot 1 4095")
        assert "1.000" in doctor.expect("knob1")
        lpd.press(37)
        assert "down" in doctor.expect("next")


@pytest.mark.sweep
def test_doctor_says_how_to_mend_each_fault(tmp_path, monkeypatch):
    monkeypatch.setenv("MIDO_BACKEND", "mido.backends.rtmidi/UNIX_JACK")
    monkeypatch.setenv("JACK_DEFAULT_SERVER", tmp_path.name)
    with SerialPort(tmp_path / "tty") as port, serial.Serial(str(port.path), exclusive=True):
        said = pegpond("doctor", "--serial", port.path, "--serial", tmp_path / "gone", code=1).stdout
    for advice in ("set DISPLAY", "no JACK server", "The port is busy", "no such port"):
        assert advice in said


@pytest.mark.parametrize(
    ("bindings", "message"),
    [
        ('{ control = "nob1", cc = 1 }', "bindings[1].control: unknown control 'nob1'. Allowed: knob1"),
        ('{ control = "knob1", cc = 128 }', "bindings[1].cc[1]: 128 is not a whole number from 0 to 127"),
        ('{ control = "knob1", cc = 1, chanel = 2 }', "bindings[1]: unknown key 'chanel'. Allowed: control"),
        ('{ control = "knob1", cc = 1, encoding = "relative" }', "bindings[1].encoding: should be 'absolute'"),
        ('{ control = "knob1", note = 1 }', "bindings[1]: note: knob1 is turned"),
        ('{ control = "next" }', "bindings[1]: give one of cc, note and bend"),
        ('{ control = "next", cc = 1, lamp = { index = 1 } }', "bindings[1].lamp.index: the profile needs a sysex"),
        ('{ control = "next", cc = 1 }, { control = "mode", cc = 1 }', "bindings[2].cc: 1 is bound already"),
    ],
)
def test_a_broken_profile_names_the_file_and_key(bindings, message):
    path = profiles_folder() / "mine.toml"
    path.parent.mkdir(parents=True)
    path.write_text(f'ports = ["LPD8"]\nbindings = [{bindings}]\n')
    with pytest.raises(UserError) as fault:
        check_file(path)
    assert f"{path}: {message}" in str(fault.value)
    profiles = Profiles(())
    assert (profiles.faults, profiles.for_port("LPD8")[0].channel) == ([str(fault.value)], (1,))


def test_a_profile_as_windows_saves_it_and_settings_that_name_profiles(tmp_path):
    copy, settings = tmp_path / "lpd8.toml", tmp_path / "settings.toml"
    copy.write_text((PROFILES / "lpd8.toml").read_text(), encoding="utf-8-sig", newline="\r\n")
    assert load_profile(copy) == load_profile(PROFILES / "lpd8.toml")
    assert "a valid MIDI profile" in pegpond("check", copy).stdout
    settings.write_text('[devices]\nprofiles = ["lpd8.toml", "beatstep-relative"]\n')
    assert check_file(settings) == "settings file"
    settings.write_text('[devices]\nprofiles = "beatstep-rel"\n')
    assert "devices.profiles: unknown profile 'beatstep-rel'. Did you mean" in refusal("check", settings)


@pytest.mark.sweep
def test_each_dead_binding_is_named_and_the_others_still_run(tmp_path):
    path = profiles_folder() / "mine.toml"
    path.parent.mkdir(parents=True)
    path.write_text("""ports = ["Knobs"]
        bindings = [
            { control = "param.graviti", cc = 1 },
            { control = "param.gain", cc = 2 },
            { control = "param.rain", cc = 3 },
            { control = "encoder", cc = 4, top = 16383 },
            { control = "knob1", cc = 5, top = 1023, encoding = "14-bit" },
        ]""")
    (tmp_path / "settings.toml").write_text(f'[devices]\nprofiles = "{path}"')
    causes = [
        "bindings[1].control: unknown parameter 'graviti'. Did you mean gravity?",
        "bindings[2].control: no knob can turn gain.",
        "bindings[4].top: one cc never reaches 16383.",
    ]
    for profiles in (Profiles(()), Profiles([path])):
        assert all(f"{path}: {cause}" in fault for cause, fault in zip(causes, profiles.faults, strict=True))
        assert len(profiles.for_port("Knobs")[0].bindings) == 5
    for file in (path, tmp_path / "settings.toml"):
        with pytest.raises(UserError) as fault:
            check_file(file)
        assert str(fault.value).splitlines() == profiles.faults
    said = pegpond("doctor", code=1).stdout
    assert all(f"Profile fault {fault}" in said for fault in profiles.faults)


def test_no_built_in_profile_has_a_dead_binding():
    assert {check_file(path) for path in PROFILES.glob("*.toml")} == {"MIDI profile"}


def test_learn_refuses_before_the_lesson_what_it_could_not_use_or_save(tmp_path):
    mine, link = tmp_path / "mine.toml", tmp_path / "link.toml"
    mine.write_text("mine")
    link.symlink_to(tmp_path / "unplugged" / "profile.toml")
    for output, parameters, cause in [
        (None, ["gravity", "graviti"], "--param: unknown parameter 'graviti'"),
        (None, ["gain"], "--param: no knob can turn gain"),
        (mine, [], "never replaces"),
        (link, [], "never replaces"),
        (mine / "new.toml", [], "mine.toml/new.toml: File exists"),
        (tmp_path / ("long" * 99), [], "name too long"),
    ]:
        with pytest.raises(UserError, match=cause):
            learn((), output, parameters)
    assert mine.read_text() == "mine"


@pytest.mark.sweep
def test_doctor_shows_what_a_board_says_if_none_of_it_is_understood(tmp_path):
    with (
        SerialPort(tmp_path / "text") as text,
        SerialPort(tmp_path / "noise") as noise,
        SerialPort(tmp_path / "good") as good,
        SerialPort(tmp_path / "plain", 9600) as plain,
        repeating(plain, b"knob1:512,knob2:300\r\n"),
        repeating(text, b"Sensor = 512\r\n"),
        repeating(noise, b"\x00\xf8\x80\x1b"),
        repeating(good, b"Starting...\nhello pegpond 1\n"),
    ):
        ports = [word for port in (text, noise, good, plain) for word in ("--serial", port.path)]
        said = pegpond("doctor", *ports, code=1).stdout
    found = {port: next(line for line in said.splitlines() if f"{port.path}:" in line) for port in (text, noise, good)}
    for words in ("Serial  fault", "'Sensor = 512'", "115,200 baud", "pot 1 2048", "one-byte"):
        assert words in found[text]
    for words in ("Serial  fault", r"\xf8\x80\x1b", "baud rate is probably another", "115,200 baud"):
        assert words in found[noise]
    assert found[good].startswith("Serial  ok")
    assert f"Serial  ok    {plain.path}: 2 values from 0 to 1023 at 9,600 baud" in said


_ONLY_48_KHZ = """pcm.!default {
    type lfloat
    slave.format FLOAT_LE
    slave.pcm { type jack playback_ports { 0 system:playback_1 1 system:playback_2 } }
}"""
_TRY_THE_DEVICE = """
import pyaudio, pytest
from app.sound.mixer import Mixer
from app.sound.speaker import Speaker
from tests.rig.waiting import eventually

audio = pyaudio.PyAudio()
with pytest.raises(OSError, match="Invalid sample rate"):
    audio.open(44_100, 2, pyaudio.paInt16, output=True)
audio.terminate()
speaker = Speaker(Mixer())
eventually(lambda: speaker.playing is not None)
assert speaker.playing
speaker.close()
"""


@pytest.mark.sweep
def test_doctor_and_the_speaker_both_open_a_device_that_only_takes_48_khz(midi_server, home):
    """ALSA's JACK plug-in has the server's rate and no other."""
    (home / ".asoundrc").write_text(_ONLY_48_KHZ)
    subprocess.run([sys.executable, "-c", _TRY_THE_DEVICE], cwd=ROOT, check=True)
    assert "Sound   ok    default, at 48,000 Hz" in pegpond("doctor").stdout
