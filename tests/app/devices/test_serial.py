"""Boards through the worker, when the host is the one that falters."""

import time

from app.devices import panel
from hw_bridge.boards.ports import SILENCE_SECONDS
from tests.rig.serial_port import SerialPort, worker_process


def test_what_piled_up_while_the_host_was_stopped_is_dropped(loop, tmp_path):
    with SerialPort(tmp_path / "tty") as port:
        app = loop(serial=[port])
        app.connect()
        port.say("enc 9", "btn mode 1")
        app.read(2)
        worker = worker_process("hw_bridge.boards.ports")
        worker.suspend()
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
        monkeypatch.setattr(panel, "STALE_SECONDS", -1)
        port.press("next")
        app.read(2)
        assert app.inputs == [("next", 0)]


def test_a_driver_that_dies_releases_its_buttons_and_is_started_again(loop, tmp_path):
    with SerialPort(tmp_path / "a") as first, SerialPort(tmp_path / "b") as second:
        app = loop(serial=[first, second], serial_format="one-byte")
        app.connect(2)
        first.write(b"\xbf")
        app.until(lambda: app.inputs == [("tilt", 1), ("action", 1)])
        worker_process("hw_bridge.boards.ports").kill()
        app.until(lambda: ("action", 0) in app.inputs)
        app.connect(2)
        second.write(b"\x1f")
        app.until(lambda: ("tilt", -1) in app.inputs)
