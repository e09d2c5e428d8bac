"""Arduino's own builder and core, and an Uno simulated by simavr, instruction by instruction."""

import ctypes
import struct
import subprocess
from collections import deque
from ctypes import c_char_p, c_uint32, c_void_p
from itertools import repeat

_Hook = ctypes.CFUNCTYPE(None, c_void_p, c_uint32, c_void_p)
_SIGNATURES = {
    "avr_make_mcu_by_name": (c_void_p, [c_char_p]),
    "avr_init": (None, [c_void_p]),
    "avr_loadcode": (None, [c_void_p, c_char_p, c_uint32, c_uint32]),
    "avr_ioctl": (None, [c_void_p, c_uint32, c_void_p]),
    "avr_io_getirq": (c_void_p, [c_void_p, c_uint32, c_uint32]),
    "avr_irq_register_notify": (None, [c_void_p, _Hook, c_void_p]),
    "avr_raise_irq": (None, [c_void_p, c_uint32]),
}
_START, _ACK, _WRITE, _READ = 1, 8, 16, 32
_REFERENCE_MILLIVOLTS = 3300
"""simavr's, where nothing says otherwise."""


def build(sketch, board, folder):
    """Returns the flash's contents, and the compiler's complaints about the sketch."""
    places = [
        "-hardware",
        "/usr/share/arduino/hardware",
        "-hardware",
        "/usr/share/arduino-builder",
        "-tools",
        "/usr/bin",
    ]
    command = ["arduino-builder", *places, "-fqbn", f"arduino:avr:{board}", "-warnings", "more", "-build-path", folder]
    mend = "compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__"  # Debian 12's core needs what its compiler lacks
    built = subprocess.run([*command, "-prefs", mend, sketch], capture_output=True, text=True, timeout=300)
    assert built.returncode == 0, built.stdout + built.stderr
    subprocess.run(["avr-objcopy", "-Iihex", "-Obinary", f"{sketch.name}.hex", "flash"], cwd=folder, check=True)
    return (folder / "flash").read_bytes(), [line for line in built.stderr.splitlines() if f"{sketch.name}:" in line]


class Uno:
    """`sensor` is an MPU6050's registers, or None while there is none on the bus."""

    def __init__(self, flash):
        self.said = bytearray()
        self.led = False
        self.sensor = None
        self._register = None
        self._hooks = []
        self._sim = ctypes.PyDLL("libsimavr.so.2")
        for call, signature in _SIGNATURES.items():
            function = getattr(self._sim, call)
            function.restype, function.argtypes = signature
        self._avr = c_void_p(self._sim.avr_make_mcu_by_name(b"atmega328p"))
        self._sim.avr_init(self._avr)
        self._sim.avr_loadcode(self._avr, flash, len(flash), 0)
        self._sim.avr_ioctl(self._avr, int.from_bytes(b"uas0"), ctypes.byref(c_uint32(0)))  # no echo and no sleeping
        self._watch(b"uar0", 1, self.said.append)
        self._watch(b"iogB", 5, lambda level: setattr(self, "led", bool(level & 1)))
        self._watch(b"twi\0", 1, self._answer)

    def run(self, instructions=20_000):
        """About 11,000 take a millisecond."""
        deque(map(self._sim.avr_run, repeat(self._avr, instructions)), 0)

    def until(self, check):
        for _ in range(200):
            if check():
                return
            self.run()
        raise AssertionError(bytes(self.said[-300:]))

    def pin(self, number, level):
        self._raise(b"iogD" if number < 8 else b"iogB", number % 8, level)

    def pot(self, channel, share):
        self._raise(b"adc ", channel, round(share * _REFERENCE_MILLIVOLTS))

    def write(self, data):
        for byte in data:
            self._raise(b"uar0", 0, byte)

    def feel(self, *counts):
        self.sensor[0x3B:0x49] = struct.pack(">7h", *counts)

    def _irq(self, part, line):
        irq = self._sim.avr_io_getirq(self._avr, int.from_bytes(part), line)
        assert irq, f"simavr has no {part}"
        return irq

    def _raise(self, part, line, value):
        self._sim.avr_raise_irq(self._irq(part, line), value)

    def _watch(self, part, line, hear):
        self._hooks.append(_Hook(lambda _irq, value, _param: hear(value)))
        self._sim.avr_irq_register_notify(self._irq(part, line), self._hooks[-1], None)

    def _answer(self, word):
        _, condition, address, data = word.to_bytes(4, "little")
        if self.sensor is None or address >> 1 != 0x68:
            return
        reply = _ACK, 1
        if condition & _START:
            self._register = self._register if address & 1 else None
        elif condition & _WRITE and self._register is None:
            self._register = data
        elif condition & _WRITE:
            self.sensor[self._register] = data
        elif condition & _READ:
            reply = _READ, self.sensor[self._register]
            self._register += 1
        else:
            return
        self._raise(b"twi\0", 0, int.from_bytes([0, reply[0], address, reply[1]], "little"))
