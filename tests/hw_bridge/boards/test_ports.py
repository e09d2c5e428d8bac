"""Finding and keeping ports. A pty is not on USB, so the test supplies the listing."""

import errno
import threading
from contextlib import ExitStack, closing
from types import SimpleNamespace

import psutil
import pytest
import serial

from hw_bridge.boards import serial_worker
from hw_bridge.boards.serial_worker import SerialPorts, explain
from tests.rig.serial_port import SerialPort
from tests.rig.waiting import eventually


class Usb:
    def __init__(self, folder, stack):
        self.folder, self.stack, self.listing, self.reports = folder, stack, [], []

    def plug(self, name, usb_id=(0x2E8A, 0x0005), number=None):
        port = self.stack.enter_context(SerialPort(self.folder / name))
        self.listing.append(SimpleNamespace(device=str(port.path), vid=usb_id[0], pid=usb_id[1], serial_number=number))
        return port

    def unplug(self, port):
        port.unplug()
        self.listing[:] = [each for each in self.listing if each.device != str(port.path)]

    def start(self, *named):
        boards = SerialPorts([str(port.path) for port in named], "lines", "y", self._report, lambda: self.listing)
        self.boards = self.stack.enter_context(closing(boards))

    def _report(self, *words):
        self.reports.append(words)

    def readings(self):
        return [report[2:] for report in self.reports if report[0] == "reading"]

    def fault(self, port):
        return next((each[2] for each in reversed(self.reports) if each[:2] == ("state", str(port.path))), None)

    def greet(self, port):
        """Says hello until the host answers."""
        eventually(lambda: self.boards.scan() or port.say("hello pegpond 1") or b"led" in port.read())


@pytest.fixture
def usb(tmp_path):
    with ExitStack() as stack:
        yield Usb(tmp_path, stack)


@pytest.mark.sweep
def test_picos_are_found_by_usb_id_and_hello_and_nothing_else_is_touched(usb, monkeypatch):
    monkeypatch.setattr(serial_worker, "SILENCE_SECONDS", 2)
    first, second, stranger, modem = usb.plug("a"), usb.plug("b"), usb.plug("c"), usb.plug("d", (0x1199, 0x9071))
    usb.start()
    for port, button in ((first, "next"), (second, "mode")):
        usb.greet(port)
        port.say(f"btn {button} 1")
        eventually(lambda button=button: (button, 1) in usb.readings())
    eventually(lambda: stranger.say("btn menu 1") or "pegpond firmware" in (usb.fault(stranger) or ""))
    assert ("menu", 1) not in usb.readings()
    assert stranger.read() == b""
    assert str(modem.path) not in [thread.name for thread in threading.enumerate()]
    serial.Serial(str(stranger.path), exclusive=True).close()


@pytest.mark.sweep
def test_a_pico_that_runs_something_else_is_quoted(usb):
    port = usb.plug("a")
    usb.start()
    fault = eventually(lambda: usb.boards.scan() or port.say("21.5 C") or usb.fault(port))
    assert all(words in fault for words in ("'21.5 C'", "115,200 baud", "pegpond firmware"))


@pytest.mark.parametrize("named", [False, True])
def test_a_port_dies_mid_line_with_a_button_held_and_returns_under_another_name(usb, named):
    port = usb.plug("ttyACM0", number="e66")
    usb.start(*[port] * named)
    usb.greet(port)
    port.write(b"btn action 1\nbtn ne")
    eventually(usb.readings)
    handles = psutil.Process().num_fds()
    usb.unplug(port)
    eventually(lambda: ("action", 0) in usb.readings())
    port = usb.plug("ttyACM1", number="e66")
    eventually(lambda: usb.boards.scan() or port.say("xt 1", "hello pegpond 1") or port.read())
    port.say("btn mode 1")
    eventually(lambda: usb.readings() == [("action", 1), ("action", 0), ("mode", 1)], usb.readings)
    assert psutil.Process().num_fds() <= handles


def test_a_port_that_is_busy_for_many_tries_is_taken_once_it_is_free(usb, monkeypatch):
    monkeypatch.setattr(serial_worker, "SCAN_SECONDS", 0.005)
    port, tries = usb.plug("ttyACM0"), []
    monkeypatch.setattr(serial_worker, "explain", lambda *facts: tries.append(1) or explain(*facts))
    with serial.Serial(str(port.path), exclusive=True):
        usb.start(port)
        eventually(lambda: len(tries) > 60)  # twice as many as in 15 s
        assert "busy" in usb.fault(port)
        assert len(usb.reports) == 1
    usb.greet(port)
    eventually(lambda: usb.fault(port) == "")


@pytest.mark.sweep
def test_handles_and_threads_stay_flat_over_hundreds_of_reconnects(usb, monkeypatch):
    monkeypatch.setattr(serial_worker, "SCAN_SECONDS", 0.001)
    port = usb.plug("ttyACM0")
    usb.start(port)
    counts = []
    for _ in range(200):
        eventually(lambda: usb.fault(port) == "")
        counts.append((psutil.Process().num_fds(), threading.active_count()))
        port.unplug()
        eventually(lambda: usb.fault(port))
        port.plug()
    assert counts[-1] <= counts[0]


def test_silence_is_noticed_and_releases_the_buttons(usb, monkeypatch):
    monkeypatch.setattr(serial_worker, "SILENCE_SECONDS", 1)
    port = usb.plug("ttyACM0")
    usb.start(port)
    usb.greet(port)
    port.say("enc 7", "btn action 1")
    eventually(lambda: "silent" in (usb.fault(port) or ""))
    port.say("enc 3", "enc 4")
    eventually(lambda: usb.readings() == [("action", 1), ("action", 0), ("encoder", 1)], usb.readings)
    eventually(lambda: usb.fault(port) == "")


def test_a_refused_port_names_the_dialout_group():
    assert "usermod -aG dialout" in explain(serial.SerialException(errno.EACCES, "could not open port"), "/dev/ttyACM0")
