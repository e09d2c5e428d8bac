"""A control system: liblo's own sender, and a socket for what that cannot send."""

import json
import socket
import struct
import subprocess

from app.osc.packets import OscMessage, unpack


def free_port():
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def liblo_packet(*words):
    """What `oscsend` makes of an address, types and values."""
    return subprocess.run(["oscsend", "-", *map(str, words)], capture_output=True, check=True).stdout


def bundle(*elements):
    return b"#bundle\0" + struct.pack(">Q", 1) + b"".join(struct.pack(">i", len(each)) + each for each in elements)


def tuio_frame(number, places, source="table"):
    """`places` are by cursor."""
    sets = [["set", cursor, float(x), float(y), 0.0, 0.0, 0.0] for cursor, (x, y) in places.items()]
    lines = [["source", source], ["alive", *places], *sets, ["fseq", number]]
    return bundle(*(OscMessage("/tuio/2Dcur", line).packed() for line in lines))


def blob_frame(number, ellipses, source="table"):
    """`ellipses` are by id: x, y, angle, width and height."""
    sets = [["set", blob, *map(float, figures), *[0.0] * 6] for blob, figures in ellipses.items()]
    lines = [["source", source], ["alive", *ellipses], *sets, ["fseq", number]]
    return bundle(*(OscMessage("/tuio/2Dblb", line).packed() for line in lines))


class ControlSystem:
    """Give its `port` to the Pegpond that it is to talk to."""

    def __init__(self):
        self.port = free_port()
        self._socket = socket.socket(type=socket.SOCK_DGRAM)
        self._socket.settimeout(30)

    def oscsend(self, *words):
        subprocess.run(["oscsend", "127.0.0.1", str(self.port), *map(str, words)], check=True)

    def send(self, datagram):
        self._socket.sendto(datagram, ("127.0.0.1", self.port))

    def say(self, address, *values):
        self.send(OscMessage(address, values).packed())

    def status(self):
        self.say("/pegpond/status")
        (reply,) = unpack(self._socket.recv(65_536), 65_536)
        assert reply.address == "/pegpond/status"
        (text,) = reply.values
        return json.loads(text)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._socket.close()
