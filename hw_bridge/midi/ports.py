"""The MIDI worker: lists ports, listens to those that it is told to, and sends to lamps.

mido chooses the system and parses the messages. The ports are RtMidi's own, because mido's always take a callback,
which can deadlock with closing a port, and make a new client for every listing.
"""

import faulthandler
import os
import threading
import time
from collections import deque
from contextlib import suppress
from typing import Any

import mido
import rtmidi

from hw_bridge import worker
from hw_bridge.midi.names import OWN_CLIENT, numbered

_POLL_SECONDS, _IDLE_SECONDS = 0.0007, 0.05
_QUEUE = 1 << 15
_HUNG_SECONDS = 15
_NO_SYSTEM = {
    rtmidi.API_UNIX_JACK: "MIDO_BACKEND asks for JACK, and no JACK server is running. Start one, or unset it.",
    rtmidi.API_UNSPECIFIED: "There is no ALSA sequencer. Run: sudo modprobe snd-seq. If /dev/snd/seq exists, "
    "join the audio group (sudo usermod -aG audio $USER) and log in again.",
}


def _names(client: Any) -> list[str]:
    while True:
        with suppress(rtmidi.InvalidPortError):  # one went as they were listed
            return numbered(client.get_ports())


def _open(client: Any, name: str) -> bool:
    """Ports open by their place in the list. If that shifts meanwhile, this may be another device's."""
    for _ in range(3):
        with suppress(ValueError, rtmidi.RtMidiError):
            client.open_port(place := _names(client).index(name))
            if _names(client)[place : place + 1] == [name]:
                return True
        client.close_port()
        _discard(client)
    return False


def _discard(client: Any) -> None:
    while isinstance(client, rtmidi.MidiIn) and client.get_message():
        pass


class Listener:
    """A port that is replugged between two scans keeps its name and goes deaf, with no sign of it.

    So while it is quiet a spare connection is made now and then. If the old one has still heard nothing by the next
    scan, the spare takes its place with whatever it has heard. No message is lost, and none comes twice.
    """

    def __init__(self, name: str, api: int, quiet_seconds: float) -> None:
        self._name = name
        self._quiet_seconds = quiet_seconds
        self._ear, self._spare = (rtmidi.MidiIn(api, OWN_CLIENT, _QUEUE) for _ in range(2))
        self._due = 0.0
        self._renewed = False
        self._heard = False
        """Since the spare was opened."""
        self._state: bool | None = None

    def drain(self) -> None:
        while event := self._ear.get_message():
            self._due, self._heard = time.monotonic() + self._quiet_seconds, True
            if self._renewed:
                self._renewed = False
                worker.report("awake", self._name)
            worker.report("message", self._name, *reduce(event[0]))

    def tend(self) -> None:
        self.drain()
        now = time.monotonic()
        if self._spare.is_port_open():
            if not self._heard:
                self._ear, self._spare = self._spare, self._ear
                self._due, self._renewed = now + self._quiet_seconds, True
            self._spare.close_port()
        elif now >= self._due:
            _discard(self._spare)
            self._heard = False
            if self._ear.is_port_open():
                if not _open(self._spare, self._name):  # Windows gives a working port to one listener only
                    self._due = now + self._quiet_seconds
            else:
                self._due = now + self._quiet_seconds
                _open(self._ear, self._name)
        elif self._state is not (state := self._ear.is_port_open()):
            self._state = state
            worker.report("state", self._name, state)

    def close(self) -> None:
        for client in (self._ear, self._spare):
            client.close_port()
            client.delete()


def reduce(data: list[int]) -> tuple[str, int, int, int]:
    """Kind, channel from 1, number and value."""
    try:
        message = mido.Message.from_bytes(data)
    except (ValueError, IndexError, KeyError):
        return "other", 0, 0, 0
    match message.type:
        case "control_change":
            return "cc", message.channel + 1, message.control, message.value
        case "note_on" | "note_off":
            return "note", message.channel + 1, message.note, message.velocity * (message.type == "note_on")
        case "pitchwheel":
            return "bend", message.channel + 1, 0, message.pitch - mido.MIN_PITCHWHEEL
        case "program_change":
            return "program", message.channel + 1, 0, message.program
    return "other", 0, 0, 0


class Ports:
    def __init__(self, api: int, scan_seconds: float) -> None:
        self._inputs = rtmidi.MidiIn(api, OWN_CLIENT)
        self._api = self._inputs.get_current_api()
        self._outputs = rtmidi.MidiOut(self._api, OWN_CLIENT)
        self._scan_seconds = scan_seconds
        self._listed: tuple[list[str], ...] = ()
        self._listeners: dict[str, Listener] = {}
        self._senders: dict[str, Any] = {}
        if self._api == rtmidi.API_UNIX_JACK:
            self._outputs.open_virtual_port("witness")

    def serve(self, orders: deque[list[Any]]) -> None:
        """Returns if the system has stopped."""
        due = checked = 0.0
        while True:
            if time.monotonic() >= due:
                faulthandler.dump_traceback_later(_HUNG_SECONDS, exit=True)
                if self._api == rtmidi.API_UNIX_JACK and due >= checked + 1:
                    # A stopped server goes on listing its ports. Only opening one shows that it has gone.
                    if not any(_open(self._inputs, name) for name in _names(self._inputs) if OWN_CLIENT in name):
                        return
                    self._inputs.close_port()
                    checked = due
                self._scan()
                due = time.monotonic() + self._scan_seconds
            for listener in self._listeners.values():
                listener.drain()
            if orders:
                self._obey(*orders.popleft())
            else:
                time.sleep(_POLL_SECONDS if self._listeners else min(_IDLE_SECONDS, self._scan_seconds))

    def _scan(self) -> None:
        listed = tuple(
            [name for name in _names(client) if not name.startswith(OWN_CLIENT)]
            for client in (self._inputs, self._outputs)
        )
        if listed != self._listed:
            self._listed = listed
            for name in self._listeners.keys() - listed[0]:
                self._listeners[name].drain()
                self._listeners.pop(name).close()
            for name in self._senders.keys() - listed[1]:
                self._obey("reconnect", name)
            worker.report("ports", *listed)
        for listener in self._listeners.values():
            listener.tend()

    def _obey(self, verb: str, name: str, data: list[int] | None = None) -> None:
        if verb == "quit":  # a client that just vanishes holds up a JACK server, and all its other clients
            for listener in self._listeners.values():
                listener.close()
            for client in (*self._senders.values(), self._inputs, self._outputs):
                client.delete()
            os._exit(0)
        elif verb == "listen" and name in self._listed[0] and name not in self._listeners:
            self._listeners[name] = Listener(name, self._api, 6 * self._scan_seconds)
        elif verb == "reconnect" and (sender := self._senders.pop(name, None)):
            sender.close_port()
            sender.delete()
        elif verb == "send" and name in self._listed[1]:
            if name not in self._senders:
                self._senders[name] = rtmidi.MidiOut(self._api, OWN_CLIENT)
                _open(self._senders[name], name)
            with suppress(rtmidi.RtMidiError):
                self._senders[name].send_message(data)


def _serve() -> None:
    scan_seconds = worker.begin()
    orders: deque[list[Any]] = deque()

    def take_orders() -> None:
        for order in worker.orders():
            orders.append(order)
        orders.append(["quit", ""])

    listening = threading.Thread(target=take_orders, daemon=True)
    listening.start()
    api = getattr(rtmidi, f"API_{mido.backend.api or 'UNSPECIFIED'}")
    for attempt in range(1000):  # each failure can leak a little, so a new worker takes over in time
        try:
            ports = Ports(api, scan_seconds)
        except rtmidi.RtMidiError as error:
            if not attempt:
                worker.report("absent", _NO_SYSTEM.get(api, str(error)) if os.name == "posix" else str(error))
            listening.join(1)
            if not listening.is_alive():
                break
        else:
            ports.serve(orders)
            break
    os._exit(0)  # closing a client of a dead server can crash or hang


if __name__ == "__main__":
    _serve()
