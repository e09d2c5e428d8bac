"""Boards through the worker, from plain sketches to a host that falters."""

import time

import psutil
import pytest

from app.config.device_settings import DeviceSettings
from app.devices import manager
from app.errors import UserError
from hw_bridge.boards.serial_worker import SILENCE_SECONDS
from tests.rig.program import refusal
from tests.rig.serial_port import SerialPort, worker_process
from tests.rig.waiting import eventually


@pytest.mark.sweep
def test_what_piled_up_while_the_host_was_stopped_is_dropped(loop, tmp_path):
    with SerialPort(tmp_path / "tty") as port:
        app = loop(serial=[port])
        app.connect()
        port.say("enc 9", "btn mode 1")
        app.read(2)
        worker = worker_process("hw_bridge.boards.serial_worker")
        worker.suspend()
        # A signal takes a moment to reach each thread, and until then the reader would take these lines as fresh.
        threads = [psutil.Process(thread.id) for thread in worker.threads()]
        eventually(lambda: all(thread.status() == psutil.STATUS_STOPPED for thread in threads), "the worker to stop")
        port.say("btn action 1", "btn action 0", "enc 12", "enc 3")
        time.sleep(SILENCE_SECONDS + 0.2)
        worker.resume()
        app.until(lambda: ("mode", 0) in app.inputs)
        port.say("enc 4", "enc 5")
        app.until(lambda: len(app.inputs) > 2)
        assert app.inputs == [("mode", 1), ("mode", 0), ("encoder", 1)]


def test_presses_that_a_stalled_loop_finds_are_dropped(loop, tmp_path, monkeypatch):
    with SerialPort(tmp_path / "tty") as port:
        app = loop(serial=[port])
        app.connect()
        monkeypatch.setattr(manager, "STALE_SECONDS", -1)
        port.press("next")
        app.read(2)
        assert app.inputs == [("next", 0)]


def test_a_driver_that_dies_releases_its_buttons_and_is_started_again(loop, tmp_path):
    with SerialPort(tmp_path / "a") as first, SerialPort(tmp_path / "b") as second:
        app = loop(serial=[first, second], serial_format="one-byte")
        app.connect(2)
        first.write(b"\xbf")
        app.until(lambda: app.inputs == [("tilt", 1), ("action", 1)])
        worker_process("hw_bridge.boards.serial_worker").kill()
        app.until(lambda: ("action", 0) in app.inputs)
        app.connect(2)
        second.write(b"\x1f")
        app.until(lambda: ("tilt", -1) in app.inputs)


@pytest.mark.parametrize(("baud", "given"), [(9600, ""), (4800, "@4800")])
def test_an_arduino_that_prints_columns_turns_knobs_and_the_bank(loop, tmp_path, baud, given):
    with SerialPort(tmp_path / "tty", baud) as port:
        app = loop(serial=[f"{port.path}{given}"])
        app.connect()
        app.until(lambda: port.say("512,300,0") or app.devices.states()[0]["profile"])
        assert app.devices.states()[0]["profile"] == f"3 values from 0 to 1023 at {baud:,} baud"
        assert (app.inputs, app.devices.controls) == ([], {"knob1", "knob2", "bank.0"})
        for value, gravity in ((1023, 2), (0, 0.05)):
            app.until(lambda value=value, gravity=gravity: port.say(f"512,{value},0") or app.params.gravity == gravity)
        first = next(iter(app.session.scene.bindings.dials))
        app.until(lambda: port.say("512,0,100") or app.inputs[-1][0] == f"param.{first}")


def test_a_rate_that_is_not_one_is_refused():
    assert "--serial 'COM3@fast': write PORT or PORT@BAUD" in refusal("run", "--serial", "COM3@fast")
    with pytest.raises(UserError, match=r"devices\.serial: 'COM3@96'"):
        DeviceSettings.parse({"serial": "COM3@96"}, "settings.toml", within="devices")
