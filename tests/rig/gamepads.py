"""Linux input devices, as umockdev stands in for them. GLFW itself is real, and finds them in its /dev/input."""

import ctypes
import os
import struct
from ctypes import c_char_p, c_int, c_void_p
from pathlib import Path

A, B, X, Y, LEFT_BUMPER, RIGHT_BUMPER, BACK, START = 0x130, 0x131, 0x133, 0x134, 0x136, 0x137, 0x13A, 0x13B
LEFT_X, LEFT_Y, LEFT_TRIGGER, RIGHT_X, RIGHT_Y, RIGHT_TRIGGER, HAT_X, HAT_Y = 0, 1, 2, 3, 4, 5, 16, 17
FIRST_BUTTON, TOUCH = 0x120, 0x14A
_KEY, _ABS = 1, 3
_STICK, _TRIGGER, _HAT = (0, -32_768, 32_767), (0, 0, 255), (0, -1, 1)
"""Each is a resting value, and the two ends."""

XBOX = {
    "name": "Microsoft X-Box 360 pad",
    "usb": (0x045E, 0x028E, 0x0114),
    "keys": (A, B, X, Y, LEFT_BUMPER, RIGHT_BUMPER, BACK, START, 0x13C, 0x13D, 0x13E),
    "axes": dict(enumerate((_STICK, _STICK, _TRIGGER) * 2)) | {HAT_X: _HAT, HAT_Y: _HAT},
}
ARCADE = {
    "name": "Arcade Encoder",
    "usb": (0x1209, 0x0001, 0x0100),
    "keys": range(FIRST_BUTTON, FIRST_BUTTON + 6),
    "axes": {LEFT_X: (127, 0, 255), LEFT_Y: (127, 0, 255), HAT_X: _HAT, HAT_Y: _HAT},
}
TOUCH_SCREEN = {
    "name": "Touch Screen",
    "usb": (0x1209, 0x0002, 0x0100),
    "keys": (TOUCH,),
    "axes": {LEFT_X: (2048, 0, 4095), LEFT_Y: (2048, 0, 4095)},
}


def _bits(codes, size):
    return sum(1 << code for code in codes).to_bytes(size, "little")


class InputDevices:
    """Only processes that are started with `env` see them."""

    def __init__(self):
        self._mock = ctypes.CDLL("libumockdev.so.0")
        self._mock.umockdev_testbed_new.restype = c_void_p
        self._mock.umockdev_testbed_get_root_dir.restype = c_char_p
        self._mock.umockdev_testbed_get_dev_fd.restype = c_int
        self._bed = c_void_p(self._mock.umockdev_testbed_new())
        self.root = Path(os.fsdecode(self._call("get_root_dir")))
        (self.root / "dev/input").mkdir(parents=True)
        (self.root / "ioctl/_default").unlink()  # or each sound card that ALSA fails to open fills one of its 50 slots
        self.env = {"LD_PRELOAD": "libumockdev-preload.so.0", "UMOCKDEV_DIR": str(self.root)}
        self._count = 0

    def plug(self, name, usb, keys, axes):
        self._count += 1
        event = f"event{self._count}"
        node = f"/dev/input/{event}"
        words = " ".join(f"{word:x}" for word in reversed(struct.unpack("12Q", _bits(keys, 96))))
        answers = {
            "EVIOCGBIT(0)": _bits((0, _KEY, _ABS), 4),
            "EVIOCGBIT(1)": _bits(keys, 96),
            "EVIOCGBIT(3)": _bits(axes, 8),
            "EVIOCGID": struct.pack("4H", 3, *usb),
            "EVIOCGNAME(0)": name.encode().ljust(256, b"\0"),
        } | {f"EVIOCGABS({code})": struct.pack("6i", *limits, 0, 0, 0) for code, limits in axes.items()}
        record = self.root / f"{event}.ioctl"
        record.write_text("".join(f"{call} 0 {data.hex().upper()}\n" for call, data in answers.items()))
        assert self._call("load_ioctl", node.encode(), bytes(record), None)
        description = (
            f"P: /devices/{event}\nN: input/{event}\nE: SUBSYSTEM=input\nE: DEVNAME={node}\nA: dev=13:{self._count}\n"
            f"A: device/name={name}\nA: device/capabilities/key={words}\n"
        )
        assert self._call("add_from_string", description.encode(), None)
        return InputDevice(self.root / node[1:], self._call("get_dev_fd", node.encode()))

    def _call(self, name, *args):
        return getattr(self._mock, f"umockdev_testbed_{name}")(self._bed, *args)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._mock.g_object_unref(self._bed)


class InputDevice:
    def __init__(self, node, fd):
        self._node = node
        self._fd = fd

    def key(self, code, down):
        self._send(_KEY, code, down)

    def axis(self, code, value):
        self._send(_ABS, code, value)

    def unplug(self):
        self._node.unlink()

    def _send(self, kind, code, value):
        """With no SYN_REPORT, at which GLFW would ask again where the axes are, and get the answers on record."""
        os.write(self._fd, struct.pack("llHHi", 0, 0, kind, code, value))
