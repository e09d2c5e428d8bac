"""Lines to and from the host."""

import select
import sys

_LONGEST_ORDER = 16


def _poller(stream, event):
    poller = select.poll()
    poller.register(stream, event)
    return poller


class Link:
    """The serial link to the host."""

    def __init__(self):
        self._readable = _poller(sys.stdin, select.POLLIN)
        self._writable = _poller(sys.stdout, select.POLLOUT)
        self._order = b""

    def say(self, *words):
        """Returns whether it was sent. If the host is not reading it is dropped: a write would wait half a second."""
        if not self._writable.poll(0):
            return False
        text = " ".join([str(word) for word in words])
        checksum = 0
        for byte in text.encode():
            checksum ^= byte
        sys.stdout.write(f"{text}*{checksum:02X}\n")
        return True

    def hear(self):
        """A whole line, if one has come. A flood is taken a little at a time."""
        for _ in range(_LONGEST_ORDER):
            if not self._readable.poll(0):
                break
            byte = sys.stdin.buffer.read(1)
            if byte in (b"\r", b"\n"):
                order, self._order = self._order, b""
                return order
            self._order = (self._order + byte)[:_LONGEST_ORDER]
        return None
