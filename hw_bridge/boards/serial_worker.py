"""The serial worker: finds boards, keeps each one open in a thread, and reports what they say."""

import errno
import os
import re
import sys
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import serial
from serial.tools.list_ports import comports

from hw_bridge import worker
from hw_bridge.boards.baud import RateSearch, is_text, port_and_baud
from hw_bridge.boards.protocols import FORMATS, Format, explain_gibberish
from hw_bridge.readings import Reading
from hw_bridge.worker import Report

if sys.platform == "win32":
    PORT_ERRORS: tuple[type[Exception], ...] = (OSError, ValueError)
else:
    import termios

    PORT_ERRORS = (OSError, ValueError, termios.error)

MICROPYTHON_USB_ID = (0x2E8A, 0x0005)
SILENCE_SECONDS = 3.0
SCAN_SECONDS = 0.5
_NOT_A_PANEL_SECONDS = 15.0
"""A Pico that runs something else is left alone for this long between tries."""
_COUNTS_SECONDS = 0.25
_NOT_A_PANEL = "This Pico does not say hello. Name it with --serial, or to make it a panel, run: pegpond firmware"
_SILENT = "The board has fallen silent. Unplug it and plug it in again."


def is_pico(port: Any) -> bool:
    """Whether one of pyserial's listed ports is a Pico that runs MicroPython."""
    return (port.vid, port.pid) == MICROPYTHON_USB_ID


def explain(error: Exception, path: str) -> str:
    """A port's fault, and how to mend it."""
    code = getattr(error, "errno", None)
    if code == errno.EACCES:
        return "Permission denied. Join the dialout group (sudo usermod -aG dialout $USER), then log in again."
    if "PermissionError" in str(error):  # as pyserial words it on Windows
        return "The port is busy. Close the other Pegpond, Thonny, Arduino's monitor or terminal that has it."
    if code in (errno.EBUSY, errno.EAGAIN):
        return (
            f"The port is busy. Close the other Pegpond, Thonny or terminal that has it (fuser -v {path} names it). "
            "If that is ModemManager, install the rule that `pegpond firmware --udev` prints."
        )
    if code in (errno.ENOENT, errno.EIO) or re.search("FileNotFoundError|device disconnected", str(error)):
        return "There is no such port. Plug the board in with a cable that carries data, and check the port's name."
    return f"The port failed ({error}). Check that it is a serial port, and its cable."


class SerialPort:
    """One serial port.

    Unless it was `named`, it counts for nothing, and is never written to, until it says hello.
    """

    def __init__(
        self, path: str, baud: int | None, named: bool, make_format: Callable[[], Format], report: Report
    ) -> None:
        self.name = path
        self.path = path
        self.named = named
        self.usb_serial: str | None = None
        self.lamp = False
        self.stop = threading.Event()
        self._make_format = make_format
        usual = make_format().rates
        self._rates = (baud,) if baud else usual[: None if named else 1]
        self._search = RateSearch(self._rates)
        self._report = report
        self._reported: tuple[object, ...] = ()
        self._reported_at = 0.0
        self._gibberish = ""
        self.thread = threading.Thread(target=self._keep_open, name=path, daemon=True)
        self.thread.start()

    def _keep_open(self) -> None:
        while not self.stop.is_set():
            parser = self._make_format()
            pause = SCAN_SECONDS
            self._search = RateSearch(self._rates)
            if self.named:  # another board may have taken its place
                self._gibberish = ""
            try:
                with serial.Serial(self.path, self._rates[0], timeout=0.1, write_timeout=0.05, exclusive=True) as port:
                    self._listen(port, parser)
                fault = f"{self._gibberish_fault(parser)} {_NOT_A_PANEL}".lstrip()
                pause = _NOT_A_PANEL_SECONDS
            except PORT_ERRORS as error:
                fault = explain(error, self.path)
            self._report_readings(parser.forget(), parser)
            if not self.stop.is_set():
                self._report_state(parser, fault)
            self.stop.wait(pause)
        self._report("gone", self.name)

    def _listen(self, port: serial.Serial, parser: Format) -> None:
        """Returns if this is not a panel."""
        opened = time.perf_counter()
        heard = opened
        looked = opened
        silent = False
        lit = None
        while not self.stop.is_set():
            data = port.read(port.in_waiting or 1)
            data += port.read(port.in_waiting)
            now = time.perf_counter()
            messages = parser.messages
            if now - looked > SILENCE_SECONDS:  # it was the host that stopped, and what has piled up is stale
                port.reset_input_buffer()
                self._report_readings(parser.forget(), parser)
                data = b""
                opened = now
                heard = now
            looked = now
            self._report_readings(parser.feed(data, now), parser)
            if not parser.messages and self._search.feed(data, now):
                port.baudrate = self._search.baud
                port.reset_input_buffer()
                parser.restart()
            if parser.messages != messages:
                heard = now
                silent = False
            elif parser.heartbeat and not silent and now - heard > SILENCE_SECONDS:
                self._report_readings(parser.forget(), parser)
                silent = True
                lit = None
            if parser.heartbeat and not silent and lit != self.lamp:
                lit = self.lamp
                with suppress(serial.SerialTimeoutException):  # a board need not read
                    port.write(b"\nled %d\n" % lit)
            if self.named or parser.heartbeat:
                self._report_state(parser, _SILENT if silent else parser.fault or self._gibberish_fault(parser))
            elif now - opened > SILENCE_SECONDS:
                return

    def _gibberish_fault(self, parser: Format) -> str:
        """The first sample is kept, since each change of fault is logged."""
        search = self._search
        sample = parser.gibberish
        if parser.messages:
            self._gibberish = ""
        elif sample and not self._gibberish and (is_text(sample) or not search.under_way):
            self._gibberish = explain_gibberish(sample, search.baud, search.rates)
        return self._gibberish

    def _report_readings(self, readings: Iterable[Reading], parser: Format) -> None:
        if self.named or parser.heartbeat:
            for control, value, _ in readings:
                self._report("reading", self.name, control, value)

    def _report_state(self, parser: Format, fault: str) -> None:
        """Report a change of state at once, and a change in the counts now and then."""
        summary = f"{parser.summary} at {self._search.baud:,} baud" if parser.summary else None
        state = (fault, parser.messages, parser.skipped, summary, parser.controls)
        now = time.perf_counter()
        if state[:1] != self._reported[:1] or (state != self._reported and now - self._reported_at > _COUNTS_SECONDS):
            self._reported = state
            self._reported_at = now
            self._report("state", self.name, *state)


class SerialPorts:
    """The serial ports that are in use.

    The named ports, or else every MicroPython Pico. No other port is ever opened.
    """

    def __init__(
        self,
        named: Sequence[str],
        format: str,
        tilt_axis: str,
        report: Report,
        listing: Callable[[], Any] = comports,
        top: float | None = None,
    ) -> None:
        self._named = bool(named)
        self._listing = listing
        self._make_format = partial(FORMATS[format if named else "lines"], tilt_axis, top)
        self._report = report
        self._boards = {path: self._make(path, baud) for path, baud in dict(map(port_and_baud, named)).items()}
        self._lamp = False

    def scan(self) -> None:
        ports = self._listing()
        if self._named:
            for board in self._boards.values():
                self._follow(board, {port.device: port.serial_number for port in ports})
            return
        picos = {port.device for port in ports if is_pico(port)}
        for path in self._boards.keys() - picos:
            self._drop(path)
        self._boards = self._boards | {path: self._make(path) for path in picos - self._boards.keys()}
        self.light(self._lamp)

    def light(self, lamp: bool) -> None:
        self._lamp = lamp
        for board in list(self._boards.values()):
            board.lamp = lamp

    def close(self) -> None:
        for path in list(self._boards):
            self._drop(path)

    def _make(self, path: str, baud: int | None = None) -> SerialPort:
        return SerialPort(path, baud, self._named, self._make_format, self._report)

    def _drop(self, path: str) -> None:
        board = self._boards.pop(path)
        board.stop.set()
        board.thread.join()

    @staticmethod
    def _follow(board: SerialPort, usb_serials: dict[str, str | None]) -> None:
        """A board that comes back as ttyACM1 is still the one that was named as ttyACM0."""
        moved = [path for path, number in usb_serials.items() if number and number == board.usb_serial]
        here = board.name if board.name in usb_serials else os.path.realpath(board.name)
        board.path = moved[0] if moved and here not in moved else board.name
        if not moved:
            board.usb_serial = usb_serials.get(here) or board.usb_serial


def _serve() -> None:
    boards = SerialPorts(**worker.begin(), report=worker.report)

    def keep_scanning() -> None:
        while True:
            with suppress(OSError, TypeError, ValueError):  # pyserial trips over a device that goes as it is listed
                boards.scan()
            time.sleep(2 * SCAN_SECONDS)

    threading.Thread(target=keep_scanning, daemon=True).start()
    for _, lamp in worker.requests():
        boards.light(lamp)
    os._exit(0)


if __name__ == "__main__":
    _serve()
