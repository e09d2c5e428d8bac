"""The smallest module of each tracker format: one looped sine, held for ever at middle C."""

import struct

import numpy as np

from art.xm import CYCLE, Instrument, Note, module

_PERIOD = 16
_SINE = np.rint(100 * np.sin(2 * np.pi * np.arange(32 * _PERIOD) / _PERIOD)).astype(np.int8).tobytes()
PITCH = 8363 / _PERIOD
"""In hertz. A MOD on a PAL Amiga's clock is 1% lower."""


def _mod():
    sample = struct.pack(">22sHBBHH", b"sine", len(_SINE) // 2, 0, 64, 0, len(_SINE) // 2)
    head = bytes(20) + sample + struct.pack(">28xH", 1) * 30 + struct.pack("BB128x4s", 1, 127, b"M.K.")
    return head + struct.pack(">HH1020x", 428, 1 << 12) + _SINE


def _s3m():
    channels = bytes([0] + [255] * 31)
    head = struct.pack("<28xBB2x6H4s6B10x32s", 0x1A, 16, 2, 1, 1, 0, 0x1320, 1, b"SCRM", 64, 6, 125, 48, 0, 0, channels)
    head += struct.pack("<BBHH10x", 0, 255, 7, 12)
    sample = struct.pack("<B13xH3IBxBBI40x4s", 1, 17, len(_SINE), 0, len(_SINE), 64, 0, 1, 8363, b"SCRS")
    return head + sample + struct.pack("<H3B75x", 69, 0x20, 0x40, 1) + _SINE


def _it():
    head = struct.pack("<4s28x8H4B12x", b"IMPM", 2, 0, 1, 1, 0x214, 0x200, 9, 0, 128, 48, 6, 125)
    head += bytes([32] * 64 + [64] * 64) + struct.pack("<BBII", 0, 255, 202, 282)
    sample = struct.pack("<4s13x3B26xBx4I8xI4x", b"IMPS", 64, 0x11, 64, 1, len(_SINE), 0, len(_SINE), 8363, 358)
    return head + sample + struct.pack("<HH4x4B64x", 68, 64, 0x81, 3, 60, 1) + _SINE


def _xm():
    sine = Instrument("sine", np.sin(2 * np.pi * np.arange(4 * CYCLE) / CYCLE), loop=4 * CYCLE)
    return module("sine", 125, [sine], [[[Note(72, 1, 64), None], *[[None, None]] * 63]])


MODULES = {"mod": _mod, "s3m": _s3m, "xm": _xm, "it": _it}


def write_module(folder, kind):
    path = folder / f"sine.{kind}"
    path.write_bytes(MODULES[kind]())
    return path
