"""What Linux says of its input devices. GLFW offers anything with an axis as a joystick, touch screens included."""

import os
import struct
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

_CLASS = Path("/sys/class/input")
_WORD_BITS = 8 * struct.calcsize("L")
_JOYSTICK_KEYS = sum(1 << code for code in (*range(0x120, 0x140), *range(0x2C0, 0x2E8)))
"""The kernel's codes for joysticks' and gamepads' buttons, and for those of devices that have more."""


class InputDevice(NamedTuple):
    """One of Linux's input devices."""

    name: str
    is_joystick: bool
    node: str

    @property
    def is_forbidden(self) -> bool:
        return Path(self.node).exists() and not os.access(self.node, os.R_OK)


def input_devices() -> list[InputDevice]:
    """None on other systems."""
    found = []
    for folder in sorted(_CLASS.glob("event*")):
        with suppress(OSError, ValueError):  # it may be unplugged meanwhile
            name = (folder / "device/name").read_text("utf-8", "replace").strip()
            words = (folder / "device/capabilities/key").read_text("ascii").split()
            keys = sum(int(word, 16) << place * _WORD_BITS for place, word in enumerate(reversed(words)))
            found.append(InputDevice(name, bool(keys & _JOYSTICK_KEYS), f"/dev/input/{folder.name}"))
    return found
