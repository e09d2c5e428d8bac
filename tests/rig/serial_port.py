"""The board's end of a serial port: a pty, under a name that lasts through unplugging."""

import os
import re
import select
import termios
import tty
from functools import reduce
from operator import xor

import psutil


def checksummed(line):
    return f"{line}*{reduce(xor, line.encode(), 0):02X}"


def misread(data, sent_at, read_at):
    """What a UART at one baud rate makes of bytes sent at another. A pty has a rate, and ignores it."""
    levels = [level for byte in data for level in (0, *(byte >> bit & 1 for bit in range(8)), 1)]
    bit = sent_at / read_at
    heard = bytearray()
    ready = 0.0
    for edge, level in enumerate(levels):
        if edge >= ready and not level and (not edge or levels[edge - 1]):
            places = (int(edge + (place + 1.5) * bit) for place in range(8))
            heard.append(sum((place >= len(levels) or levels[place]) << n for n, place in enumerate(places)))
            ready = edge + 9.5 * bit
    return bytes(heard)


class SerialPort:
    """Opening a port empties it, so wait for `connected` in the status before writing."""

    def __init__(self, path, baud=None):
        """With a `baud`, a host that has set another rate gets noise."""
        self.path = path
        self.baud = baud
        self.fd = None
        self.plug()

    def plug(self):
        self.fd, self._host_end = os.openpty()
        tty.setraw(self._host_end)
        self.device = os.ttyname(self._host_end)
        self.path.symlink_to(self.device)

    def unplug(self):
        if self.fd is not None:
            self.path.unlink()
            os.close(self.fd)
            os.close(self._host_end)
            self.fd = None

    @property
    def host_baud(self):
        speed = termios.tcgetattr(self._host_end)[4]
        return next(
            int(name[1:]) for name, code in vars(termios).items() if re.fullmatch(r"B\d+", name) and code == speed
        )

    def write(self, data):
        os.write(self.fd, misread(data, self.baud, self.host_baud) if self.baud else data)

    def say(self, *lines):
        self.write("".join(f"{line}\r\n" for line in lines).encode())

    def press(self, button):
        self.say(f"btn {button} 1", f"btn {button} 0")

    def read(self):
        """What the host has written since the last call."""
        return os.read(self.fd, 4096) if select.select([self.fd], [], [], 0)[0] else b""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.unplug()


def connected(status, kind=None):
    """The ports that work, in a status from `pegpond run`."""
    return [each["port"] for each in status["devices"] if each["connected"] and kind in (None, each["kind"])]


def worker_process(module):
    """The driver that this test's own devices have started."""
    children = [child for child in psutil.Process().children() if child.status() != psutil.STATUS_ZOMBIE]
    return next(child for child in children if module in child.cmdline())
