"""RtMidi's clients, whose ports are known only by their places in a list that can shift at any moment."""

from contextlib import suppress
from typing import Any

import rtmidi

from hw_bridge.midi.port_names import OWN_CLIENT, numbered

_QUEUE = 1 << 15


def new_input(api: int) -> Any:
    client = rtmidi.MidiIn(api, OWN_CLIENT, _QUEUE)
    client.ignore_types(timing=False)
    return client


def port_names(client: Any) -> list[str]:
    """A port that comes or goes during a listing can hide another, so only two listings that agree are believed."""
    while True:
        with suppress(rtmidi.InvalidPortError):
            names = client.get_ports()
            if names == client.get_ports():
                return numbered(names)


def open_named(client: Any, name: str) -> bool:
    """If the list shifts meanwhile, the port that opens may be another device's."""
    for _ in range(3):
        with suppress(ValueError, rtmidi.RtMidiError):
            place = port_names(client).index(name)
            client.open_port(place)
            if port_names(client)[place : place + 1] == [name]:
                return True
        client.close_port()
        discard(client)
    return False


def discard(client: Any) -> None:
    while isinstance(client, rtmidi.MidiIn) and client.get_message():
        pass
