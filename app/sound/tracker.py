"""Tracker music (MOD, S3M, XM, IT), played by libopenmpt."""

import ctypes
import logging
import sys
import weakref
from ctypes import c_char_p, c_double, c_int, c_int32, c_size_t, c_void_p
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from app.config.files import naming
from app.errors import UserError
from app.sound.mixer import RATE, Samples

LIBRARY = "libopenmpt.dll" if sys.platform == "win32" else "libopenmpt.so.0"
MOST_BYTES = 32 << 20
_FOR_EVER = -1
_SIGNATURES: dict[str, tuple[Any, list[Any]]] = {
    "create_from_memory2": (c_void_p, [c_char_p, c_size_t, *[c_void_p] * 7]),
    "destroy": (None, [c_void_p]),
    "get_duration_seconds": (c_double, [c_void_p]),
    "get_num_samples": (c_int32, [c_void_p]),
    "set_repeat_count": (c_int, [c_void_p, c_int32]),
    "read_interleaved_float_stereo": (c_size_t, [c_void_p, c_int32, c_size_t, c_void_p]),
}
log = logging.getLogger(__name__)


@cache
def _library(name: str) -> ctypes.CDLL | None:
    try:
        # Its calls are brief. If they let go of the GIL, the speaker's thread would wait for a frame to get it back.
        library = ctypes.PyDLL(name)
    except OSError:
        log.warning("No music, only effects: %s is not installed (on Debian and Ubuntu it is libopenmpt0).", name)
        return None
    for call, signature in _SIGNATURES.items():
        function = getattr(library, f"openmpt_module_{call}")
        function.restype, function.argtypes = signature
    return library


class Tune:
    """A module that repeats for ever, for `Mixer.music`. It is freed when the speaker's thread, too, has let it go."""

    def __init__(self, library: ctypes.CDLL, data: bytes, path: Path) -> None:
        self.gain = 1.0
        self._read = library.openmpt_module_read_interleaved_float_stereo
        quiet = ctypes.cast(library.openmpt_log_func_silent, c_void_p)
        self._module = library.openmpt_module_create_from_memory2(data, len(data), quiet, *[None] * 6)
        if not self._module:
            raise UserError(f"{path}: this is not a tracker module (MOD, S3M, XM or IT), or it is damaged.")
        # At exit the speaker may still be reading it.
        weakref.finalize(self, library.openmpt_module_destroy, self._module).atexit = False
        self.seconds: float = library.openmpt_module_get_duration_seconds(self._module)
        if not (self.seconds and library.openmpt_module_get_num_samples(self._module)):
            raise UserError(f"{path}: the module has no patterns or no samples to play. It may be cut short.")
        library.openmpt_module_set_repeat_count(self._module, _FOR_EVER)

    def __call__(self, frames: int) -> Samples:
        samples = np.zeros((frames, 2), np.float32)
        # One read stops short where the tune goes back to its start.
        done = self._read(self._module, RATE, frames, samples.ctypes.data)
        if done < frames:
            self._read(self._module, RATE, frames - done, samples[done:].ctypes.data)
        samples *= self.gain
        return samples


def open_tune(path: Path) -> Tune | None:
    """None if libopenmpt is not installed."""
    with naming(path), path.open("rb") as file:
        data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise UserError(f"{path}: the module is past the limit of {MOST_BYTES >> 20} MiB.")
    library = _library(LIBRARY)
    return Tune(library, data, path) if library else None
