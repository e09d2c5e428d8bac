"""Gamepads through the real GLFW, in the running program and in `doctor`."""

import json
import time

import pytest

from app.devices.gamepads import GamepadManager
from hw_bridge.controls import CONTROLS
from hw_bridge.gamepads import GAMEPAD_BUTTONS, Gamepad, GamepadState
from hw_bridge.managers import TimedReading
from tests.rig import gamepads as pad
from tests.rig.program import Dialogue
from tests.rig.serial_port import connected


@pytest.fixture
def usb(desktop, monkeypatch):
    with pad.InputDevices() as devices:
        for name, value in devices.env.items():
            monkeypatch.setenv(name, value)
        yield devices


@pytest.mark.sweep
def test_a_gamepad_and_an_arcade_encoder_play_as_they_come_and_go(usb, run, tmp_path):
    screen = usb.plug(**pad.TOUCH_SCREEN)
    app = run("galton", "--size", "320x240", "--set", "balls=100", "--record", tmp_path / "played.jsonl")
    screen.key(pad.TOUCH, 1)
    screen.axis(pad.LEFT_X, 4095)
    xbox = usb.plug(**pad.XBOX)
    status = app.until(lambda status: connected(status, "gamepad"))
    assert connected(status, "gamepad") == ["Microsoft X-Box 360 pad"]
    assert {"knob2", "tilt", "action"} <= set(status["hinted"])
    xbox.axis(pad.RIGHT_X, 32_767)
    app.until(lambda status: status["params"]["gravity"] == 2)
    xbox.key(pad.B, 1)
    xbox.axis(pad.RIGHT_X, 0)
    app.until(lambda _: ["mode", 1] in recorded(tmp_path))
    arcade = usb.plug(**pad.ARCADE)
    app.until(lambda status: "Arcade Encoder #2" in connected(status))
    xbox.unplug()
    app.until(lambda status: connected(status, "gamepad") == ["Arcade Encoder #2"])
    arcade.axis(pad.LEFT_X, 0)
    app.until(lambda status: status["params"]["gravity"] == 0.05)
    assert app.stop() == 0
    assert [event for event in recorded(tmp_path) if event[0] in CONTROLS.keys() - {"knob2"}] == [
        ["mode", 1],
        ["mode", 0],
    ]


def recorded(folder):
    lines = (folder / "played.jsonl").read_text().split("\n")[1:-1]
    return [[event["control"], event["value"]] for event in map(json.loads, lines) if "control" in event]


@pytest.mark.sweep
def test_doctor_lists_gamepads_and_shows_their_controls(usb):
    xbox = usb.plug(**pad.XBOX)
    with Dialogue("doctor", "--seconds", 300) as doctor:
        assert "X-Box 360 pad: a gamepad" in doctor.expect("Gamepad ok")
        doctor.expect("Work each control")
        for act, code, value, shown in (
            (xbox.key, pad.RIGHT_BUMPER, 1, "next down"),
            (xbox.key, pad.X, 1, "flick 2.5 g"),
            (xbox.axis, pad.LEFT_TRIGGER, 255, "] -1.000"),
            (xbox.axis, pad.HAT_Y, -1, "encoder +1"),
            (xbox.axis, pad.LEFT_X, -32_768, "knob1 -1.3"),
        ):
            act(code, value)
            doctor.expect(shown)
        xbox.unplug()
        doctor.expect("No gamepad")
        arcade = usb.plug(**pad.ARCADE)
        assert "Arcade Encoder: a joystick" in doctor.expect("Gamepad ok")
        for act, code, value, shown in (
            (arcade.key, pad.FIRST_BUTTON, 1, "action down"),
            (arcade.axis, pad.LEFT_Y, 255, "encoder -1"),
            (arcade.axis, pad.HAT_X, 1, "knob1 +1.3"),
        ):
            act(code, value)
            doctor.expect(f"Arcade Encoder: {shown}")


@pytest.mark.parametrize("frames", [1, 8])
def test_each_nudge_of_the_stick_is_one_turn_of_the_snake(loop, monkeypatch, frames):
    app = loop("snake")
    stick = Gamepad(GAMEPAD_BUTTONS, second_player=False)
    readings = []
    monkeypatch.setattr(
        GamepadManager, "poll", lambda _: [TimedReading(time.perf_counter(), "pad", each) for each in readings]
    )
    pushes = [across for way in (1, -1) for across in [0] * 5 + [way] * frames]
    for frame, across in enumerate(pushes, 1):
        readings[:] = stick.feed(GamepadState([], across, 0), frame / 60)
        app.frame()
        app.session.advance(1, shown=False)
    assert app.session.scene.game.state.turns == [1, -1]
