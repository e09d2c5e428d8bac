"""Finding libopenmpt."""

import ctypes
import os
import sys
from contextlib import suppress
from ctypes import c_char_p, c_double, c_int, c_int32, c_size_t, c_void_p
from functools import cache
from pathlib import Path
from typing import Any

NAMES = ("libopenmpt.so.0", "libopenmpt.dll", "libopenmpt-0.dll", "openmpt.dll", "libopenmpt.0.dylib")
"""On Linux; on Windows from its makers, from MSYS2 and from vcpkg; and on macOS."""
ADVICE = (
    "Put the folder that holds libopenmpt.dll on PATH."
    if sys.platform == "win32"
    else "On Debian and Ubuntu, install libopenmpt0."
)
_SIGNATURES: dict[str, tuple[Any, list[Any]]] = {
    "create_from_memory2": (c_void_p, [c_char_p, c_size_t, *[c_void_p] * 7]),
    "destroy": (None, [c_void_p]),
    "get_duration_seconds": (c_double, [c_void_p]),
    "get_num_samples": (c_int32, [c_void_p]),
    "set_repeat_count": (c_int, [c_void_p, c_int32]),
    "read_interleaved_float_stereo": (c_size_t, [c_void_p, c_int32, c_size_t, c_void_p]),
}


@cache
def load_library() -> ctypes.CDLL | None:
    """Python does not seek a bare name on PATH. Given a whole path, it also finds the decoders that lie beside it."""
    folders = [Path(folder) for folder in os.get_exec_path() if Path(folder).is_absolute()]
    on_path = [str(folder / name) for folder in folders for name in NAMES]
    for name in (*NAMES, *on_path):
        with suppress(OSError, AttributeError):  # absent, for another processor, or too old
            return _load(name)
    return None


def _load(name: str) -> ctypes.CDLL:
    # Its calls are brief. If they let go of the GIL, the speaker's thread would wait for a frame to get it back.
    library = ctypes.PyDLL(name)
    for call, signature in _SIGNATURES.items():
        function = getattr(library, f"openmpt_module_{call}")
        function.restype, function.argtypes = signature
    return library
