"""Listening to one port, in the worker.

A port that is replugged between two scans keeps its name and goes deaf, so a listener must renew its connection.
"""

import time
from abc import ABC, abstractmethod
from typing import Any

import mido

from hw_bridge.midi.clock import CLOCK_KINDS
from hw_bridge.midi.rtmidi_ports import discard, new_input, open_named
from hw_bridge.worker import Report


class PortListener(ABC):
    """The protocol of what listens to a MIDI port."""

    def __init__(self, name: str, client: Any, report: Report) -> None:
        self._name = name
        self._client = client
        self._report = report
        self._renewed = False
        self._connected: bool | None = None

    def drain(self) -> bool:
        """Report what has been heard. Returns whether there was anything."""
        heard = False
        while event := self._client.get_message():
            heard = True
            if self._renewed:
                self._renewed = False
                self._report("awake", self._name)
            self._report("message", self._name, *parse_message(event[0]))
        return heard

    @abstractmethod
    def tend(self) -> None:
        """At each scan: make the connection, or renew it."""

    @abstractmethod
    def close(self) -> None: ...

    def _report_state(self, connected: bool) -> None:
        if connected != self._connected:
            self._connected = connected
            self._report("state", self._name, connected)


class SpareListener(PortListener):
    """Listens to a port, and keeps a spare connection to it.

    For ALSA and Windows, where RtMidi gives no sign that a connection has gone.

    While the port is quiet a spare connection is made now and then. If the old one has still heard nothing by the next
    scan, the spare takes its place with whatever it has heard. No message is lost, and none comes twice.
    """

    def __init__(self, name: str, api: int, quiet_seconds: float, report: Report) -> None:
        super().__init__(name, new_input(api), report)
        self._spare = new_input(api)
        self._quiet_seconds = quiet_seconds
        self._due = 0.0
        self._heard = False
        """Since the spare was opened."""

    def drain(self) -> bool:
        heard = super().drain()
        if heard:
            self._heard = True
            self._due = time.perf_counter() + self._quiet_seconds
        return heard

    def tend(self) -> None:
        self.drain()
        now = time.perf_counter()
        if self._spare.is_port_open():
            if not self._heard:
                self._client, self._spare = self._spare, self._client
                self._renewed = True
                self._due = now + self._quiet_seconds
            self._spare.close_port()
        elif now >= self._due:
            discard(self._spare)
            self._heard = False
            if self._client.is_port_open():
                if not open_named(self._spare, self._name):  # Windows gives a working port to one listener only
                    self._due = now + self._quiet_seconds
            else:
                self._due = now + self._quiet_seconds
                open_named(self._client, self._name)
        else:
            self._report_state(self._client.is_port_open())

    def close(self) -> None:
        for client in (self._client, self._spare):
            client.close_port()
            client.delete()


def parse_message(data: list[int]) -> tuple[str, int, int, int]:
    """Kind, channel from 1, number and value."""
    try:
        message = mido.Message.from_bytes(data)
    except (ValueError, IndexError, KeyError):
        return "other", 0, 0, 0
    match message.type:
        case "control_change":
            return "cc", message.channel + 1, message.control, message.value
        case "note_on":
            return "note", message.channel + 1, message.note, message.velocity
        case "note_off":
            return "note", message.channel + 1, message.note, 0
        case "pitchwheel":
            return "bend", message.channel + 1, 0, message.pitch - mido.MIN_PITCHWHEEL
        case "program_change":
            return "program", message.channel + 1, 0, message.program
        case "songpos":
            return "songpos", 0, 0, message.pos
    return message.type if message.type in CLOCK_KINDS else "other", 0, 0, 0
