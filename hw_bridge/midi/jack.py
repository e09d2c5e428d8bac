"""Listening through JACK, with input ports that are registered once and then only connected and disconnected.

JACK 2 hands a port's slot to the next port at once, but keeps the slot's connections until its next cycle. An input
that is registered just as a controller goes is therefore connected to the input that was listening to it, and
`jack_port_get_buffer` goes from one to the other until the stack overflows. RtMidi registers an input each time that it
opens one, so connections are made with libjack itself.
"""

import ctypes
import errno
import threading
import uuid
from ctypes import c_char_p, c_int, c_void_p
from typing import Any, NamedTuple

import rtmidi

from hw_bridge.midi.listeners import PortListener
from hw_bridge.midi.port_names import OWN_CLIENT
from hw_bridge.midi.rtmidi_ports import discard, new_input, port_names
from hw_bridge.worker import Report

_NO_START_SERVER = 1
_Callback = ctypes.CFUNCTYPE(None, c_void_p)
_SIGNATURES: dict[str, tuple[Any, list[Any]]] = {
    "jack_client_open": (c_void_p, [c_char_p, c_int, c_void_p]),
    "jack_client_close": (c_int, [c_void_p]),
    "jack_on_shutdown": (None, [c_void_p, _Callback, c_void_p]),
    "jack_port_by_name": (c_void_p, [c_void_p, c_char_p]),
    "jack_port_connected_to": (c_int, [c_void_p, c_char_p]),
    "jack_port_disconnect": (c_int, [c_void_p, c_void_p]),
    "jack_connect": (c_int, [c_void_p, c_char_p, c_char_p]),
}


class JackInput(NamedTuple):
    """One of JACK's input ports."""

    client: Any
    name: bytes
    port: int
    """libjack's handle."""


class Patchbay:
    """The connections to JACK's ports. `outputs` is a `MidiOut`, which lists the input ports."""

    def __init__(self, outputs: Any) -> None:
        self.server_stopped = threading.Event()
        """Nothing else shows it: a stopped server's ports are still listed."""
        self._outputs = outputs
        self._idle: list[JackInput] = []
        self._jack = ctypes.CDLL(rtmidi._rtmidi.__file__)  # reaches RtMidi's own libjack, which its wheel may bundle
        for call, signature in _SIGNATURES.items():
            function = getattr(self._jack, call)
            function.restype, function.argtypes = signature
        self._client = self._jack.jack_client_open(OWN_CLIENT.encode(), _NO_START_SERVER, None)
        if not self._client:
            raise rtmidi.SystemError("The JACK server has stopped.")
        self._on_shutdown = _Callback(lambda _: self.server_stopped.set())
        self._jack.jack_on_shutdown(self._client, self._on_shutdown, None)

    def take(self) -> JackInput:
        """A new input is registered only when there are more controllers at once than ever before."""
        if self._idle:
            discard(self._idle[0].client)
            return self._idle.pop(0)
        client = new_input(rtmidi.API_UNIX_JACK)
        label = f"input {uuid.uuid4().hex[:8]}"  # JACK renames the client, and RtMidi does not say to what
        client.open_virtual_port(label)
        name = next(name for name in port_names(self._outputs) if name.endswith(label)).encode()
        return JackInput(client, name, self._jack.jack_port_by_name(self._client, name))

    def give_back(self, ours: JackInput) -> None:
        self._jack.jack_port_disconnect(self._client, ours.port)
        self._idle.append(ours)

    def is_connected(self, source: str, ours: JackInput) -> bool:
        return bool(self._jack.jack_port_connected_to(ours.port, source.encode()))

    def connect(self, source: str, ours: JackInput) -> bool:
        """The connection takes effect with the server's next cycle."""
        return self._jack.jack_connect(self._client, source.encode(), ours.name) in (0, errno.EEXIST)

    def close(self) -> None:
        for ours in self._idle:
            ours.client.delete()
        self._jack.jack_client_close(self._client)


class JackListener(PortListener):
    """Listens to a port through JACK."""

    def __init__(self, name: str, patchbay: Patchbay, report: Report) -> None:
        self._patchbay = patchbay
        self._input = patchbay.take()
        self._refused = False
        super().__init__(name, self._input.client, report)

    def tend(self) -> None:
        if self._patchbay.is_connected(self._name, self._input):
            self._report_state(True)
            return
        self._renewed = self._connected is not None
        connecting = self._patchbay.connect(self._name, self._input)
        if not connecting and self._refused:  # once may only mean that it has been unplugged since the listing
            self._report_state(False)
        self._refused = not connecting

    def close(self) -> None:
        self._patchbay.give_back(self._input)
