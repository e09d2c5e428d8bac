"""The real X server with an XInput 2 touch screen, which is its `inputtest` driver."""

import socket
import struct
import time

from tests.rig.desktop import Desktop, xorg
from tests.rig.waiting import eventually

_DEVICE = """
Section "InputDevice"
    Identifier "glass"
    Driver "inputtest"
    Option "DeviceType" "Touch"
    Option "TouchCount" "12"
    Option "SocketPath" "{path}"
EndSection
Section "ServerLayout"
    Identifier "layout"
    Screen "screen"
    InputDevice "glass"
EndSection
"""
_VERSION, _TOUCH = 0, 6
_PHASES = {"down": 18, "move": 19, "up": 20}


class TouchDesktop(Desktop):
    def __init__(self, folder, size=(1280, 720)):
        self.size = size
        self._path = folder / "glass"
        self._socket = socket.socket(socket.AF_UNIX)
        self._start(xorg(folder, size, size, _DEVICE.format(path=self._path)), self._connect)

    def _connect(self):
        """The server waits for this before it finishes starting."""
        eventually(lambda: self._socket.connect_ex(str(self._path)) == 0, "the touch screen's socket")
        self._socket.sendall(struct.pack("IIHH", 12, _VERSION, 1, 1))
        self._socket.recv(12)

    def touch(self, finger, phase, x, y):
        """In the screen's pixels."""
        axes = [x / self.size[0] * 65535, y / self.size[1] * 65535] + [0] * 126
        self._socket.sendall(struct.pack("IIIII8s4x128d", 1056, _TOUCH, finger, _PHASES[phase], 0, b"\x03", *axes))

    def tap(self, x, y, finger=11):
        self.touch(finger, "down", x, y)
        time.sleep(0.03)
        self.touch(finger, "up", x, y)

    def drag(self, *strokes, seconds=0.6, lift=True):
        """Each is a start and an end. They all move at once."""
        moves = round(seconds * 60)
        for move in range(moves + 1):
            for finger, (start, end) in enumerate(strokes, 1):
                x, y = (a + (b - a) * move / moves for a, b in zip(start, end, strict=True))
                self.touch(finger, "move" if move else "down", x, y)
            time.sleep(seconds / moves)
        time.sleep(0.3)  # or it would be a swipe
        for finger, (_, end) in enumerate(strokes if lift else (), 1):
            self.touch(finger, "up", *end)

    def __exit__(self, *more):
        super().__exit__(*more)
        self._socket.close()
