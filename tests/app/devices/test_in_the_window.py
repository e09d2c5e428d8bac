"""The running program, played from the firmware and from MIDI ports."""

import json
import time

import pytest

from tests.rig.panel import Panel
from tests.rig.serial_port import connected

pytestmark = pytest.mark.sweep


@pytest.fixture
def options(tmp_path):
    """The balls get a range in which every detent counts."""
    galton = '{ preset = "galton", visitors = { gravity = true, balls = [1, 200_000] } }'
    (tmp_path / "show.toml").write_text(f'presets = [{galton}, "pond-rp2040"]\n')
    return (
        "--show",
        tmp_path / "show.toml",
        "--size",
        "320x240",
        "--set",
        "balls=100",
        "--record",
        tmp_path / "played.jsonl",
    )


def recorded(tmp_path, control):
    events = map(json.loads, (tmp_path / "played.jsonl").read_text().splitlines()[1:])
    return [event["value"] for event in events if event["control"] == control]


def play_through(app, tmp_path, *, turn_pot, mode, detents, next_preset, snap, previous_preset):
    turn_pot()
    app.until(lambda status: status["params"]["gravity"] == 2)
    mode()
    detents()
    app.until(lambda status: status["params"]["balls"] == 100 + 100 * 1000)
    next_preset()
    app.until(lambda status: status["preset"] == "pond-rp2040")
    snap()
    thrown = app.until(lambda status: status["readout"]["throws"])
    assert app.until(lambda status: status["step"] > thrown["step"] + 20)["readout"]["throws"] == 1
    previous_preset()
    app.until(lambda status: status["preset"] == "galton")
    assert app.stop() == 0
    assert (sum(recorded(tmp_path, "encoder")), len(recorded(tmp_path, "flick"))) == (1000, 1)


def test_the_firmware_plays_the_show(run, options, tmp_path):
    with Panel(tmp_path) as panel:
        app = run(*options, "--serial", panel.port.path)
        app.until(connected)
        panel.do("wait(1500)")
        assert app.status["params"]["gravity"] == 0.37
        play_through(
            app,
            tmp_path,
            turn_pot=lambda: panel.do("turn(27, 4095)"),
            mode=lambda: panel.do("press(12)"),
            detents=lambda: panel.do("quarters(4000)"),
            next_preset=lambda: panel.do("press(14)"),
            snap=lambda: panel.do("snap(3.5)"),
            previous_preset=lambda: panel.do("press(15)"),
        )
    assert recorded(tmp_path, "knob1") == []


def test_a_midi_controller_plays_the_show(plug, run, options, tmp_path):
    app, touch = run(*options), plug("X-TOUCH MINI")
    app.until(connected)

    def detents():
        for _ in range(50):
            touch.cc(23, *[1] * 20)
            time.sleep(0.01)

    play_through(
        app,
        tmp_path,
        turn_pot=lambda: touch.cc(17, *[3] * 20),
        mode=lambda: touch.press(87),
        detents=detents,
        next_preset=lambda: touch.press(92),
        snap=lambda: touch.press(88),
        previous_preset=lambda: touch.send(0xC0, 0),
    )
