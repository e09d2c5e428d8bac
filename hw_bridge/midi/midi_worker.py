"""The MIDI worker: lists ports, listens to those that it is told to, and sends to lamps and synthesisers.

mido chooses the system and parses the messages. The ports are RtMidi's own, because mido's always take a callback,
which can deadlock with closing a port, and make a new client for every listing.
"""

import faulthandler
import math
import os
import threading
import time
from collections import deque
from contextlib import suppress
from typing import Any

import mido
import rtmidi

from hw_bridge import worker
from hw_bridge.midi.jack import JackListener, Patchbay
from hw_bridge.midi.listeners import PortListener, SpareListener
from hw_bridge.midi.port_names import OWN_CLIENT
from hw_bridge.midi.rtmidi_ports import open_named, port_names

_POLL_SECONDS = 0.0007
_IDLE_SECONDS = 0.05
_FLUSH_SECONDS = 0.1
_HUNG_SECONDS = 15
_NO_SYSTEM = {
    rtmidi.API_UNIX_JACK: "MIDO_BACKEND asks for JACK, and no JACK server is running. Start one, or unset it.",
    rtmidi.API_UNSPECIFIED: "There is no ALSA sequencer. Run: sudo modprobe snd-seq. If /dev/snd/seq exists, "
    "join the audio group (sudo usermod -aG audio $USER) and log in again.",
}


class Ports:
    """The MIDI ports, in the worker."""

    def __init__(self, api: int, scan_seconds: float) -> None:
        self._inputs = rtmidi.MidiIn(api, OWN_CLIENT)
        self._api = self._inputs.get_current_api()
        self._outputs = rtmidi.MidiOut(self._api, OWN_CLIENT)
        self._scan_seconds = scan_seconds
        self._listed: tuple[list[str], ...] = ()
        self._listeners: dict[str, PortListener] = {}
        self._senders: dict[str, Any] = {}
        self._sounding: dict[tuple[str, int, int], float] = {}
        """When each note ends, by port, channel and number. Kept here, none hangs if the drawing process dies."""
        self._patchbay = Patchbay(self._outputs) if self._api == rtmidi.API_UNIX_JACK else None

    def serve(self, requests: deque[list[Any]]) -> None:
        """Returns if the system has stopped."""
        due = 0.0
        while not (self._patchbay and self._patchbay.server_stopped.is_set()):
            if time.perf_counter() >= due:
                faulthandler.dump_traceback_later(_HUNG_SECONDS, exit=True)
                self._scan()
                due = time.perf_counter() + self._scan_seconds
            for listener in self._listeners.values():
                listener.drain()
            self._end_notes(time.perf_counter())
            if requests:
                self._handle(*requests.popleft())
            else:
                time.sleep(
                    _POLL_SECONDS if self._listeners or self._senders else min(_IDLE_SECONDS, self._scan_seconds)
                )

    def _scan(self) -> None:
        listed = tuple(
            [name for name in port_names(client) if not name.startswith(OWN_CLIENT)]
            for client in (self._inputs, self._outputs)
        )
        if listed != self._listed:
            self._listed = listed
            for name in self._listeners.keys() - listed[0]:
                self._listeners[name].drain()
                self._listeners.pop(name).close()
            for name in self._senders.keys() - listed[1]:
                self._handle("reconnect", name)
            worker.report("ports", *listed)
        for listener in self._listeners.values():
            listener.tend()

    def _listen(self, name: str) -> PortListener:
        if self._patchbay:
            return JackListener(name, self._patchbay, worker.report)
        return SpareListener(name, self._api, 6 * self._scan_seconds, worker.report)

    def _end_notes(self, now: float) -> None:
        for name, channel, number in [note for note, end in self._sounding.items() if end <= now]:
            self._end_note(name, channel, number)

    def _end_note(self, name: str, channel: int, number: int) -> None:
        del self._sounding[name, channel, number]
        self._handle("send", name, [0x80 | channel - 1, number, 0])

    def _handle(self, verb: str, name: str, data: list[Any] | None = None) -> None:
        if verb == "note" and data:
            channel, number, velocity, seconds = data
            if (name, channel, number) in self._sounding:
                self._end_note(name, channel, number)
            self._sounding[name, channel, number] = time.perf_counter() + seconds
            self._handle("send", name, [0x90 | channel - 1, number, velocity])
        elif verb == "quit":  # a client that just vanishes holds up a JACK server, and all its other clients
            if self._sounding:
                self._end_notes(math.inf)
                time.sleep(_FLUSH_SECONDS)
            for listener in self._listeners.values():
                listener.close()
            if self._patchbay:
                self._patchbay.close()
            for client in (*self._senders.values(), self._inputs, self._outputs):
                client.delete()
            os._exit(0)
        elif verb == "listen" and name in self._listed[0] and name not in self._listeners:
            self._listeners[name] = self._listen(name)
        elif verb == "reconnect" and name in self._senders:
            sender = self._senders.pop(name)
            sender.close_port()
            sender.delete()
        elif verb == "send" and name in self._listed[1]:
            if name not in self._senders:
                self._senders[name] = rtmidi.MidiOut(self._api, OWN_CLIENT)
                open_named(self._senders[name], name)
            if data:  # without any, the port is only made ready
                with suppress(rtmidi.RtMidiError):
                    self._senders[name].send_message(data)


def _serve() -> None:
    scan_seconds = worker.begin()
    requests: deque[list[Any]] = deque()

    def queue_requests() -> None:
        for request in worker.requests():
            requests.append(request)
        requests.append(["quit", ""])

    listening = threading.Thread(target=queue_requests, daemon=True)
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
            ports.serve(requests)
            break
    os._exit(0)  # closing a client of a dead server can crash or hang


if __name__ == "__main__":
    _serve()
