"""Tracker music (MOD, S3M, XM, IT), played by libopenmpt."""

import ctypes
import logging
import weakref
from ctypes import c_void_p
from pathlib import Path

import numpy as np

from app.config.files import os_errors_as_user_errors
from app.errors import UserError
from app.sound.mixer import RATE, Samples
from app.sound.openmpt import ADVICE, load_library
from app.sound.plain_xm import PlainXmPlayer

MOST_BYTES = 32 << 20
_FOR_EVER = -1
log = logging.getLogger(__name__)


class ModPlayer:
    """A module that repeats for ever, for `Mixer.music`. It is freed when the speaker's thread, too, has let it go."""

    def __init__(self, library: ctypes.CDLL, data: bytes, path: Path) -> None:
        self.gain = 1.0
        self.skipped = 0.0
        """Seconds to pass over before the next that are played."""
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
        skipped, self.skipped = round(self.skipped % self.seconds * RATE), 0
        for done in range(0, skipped, RATE):
            self(min(skipped - done, RATE))
        samples = np.zeros((frames, 2), np.float32)
        # One read stops short where the tune goes back to its start.
        done = self._read(self._module, RATE, frames, samples.ctypes.data)
        if done < frames:
            self._read(self._module, RATE, frames - done, samples[done:].ctypes.data)
        samples *= self.gain
        return samples


def open_tune(path: Path) -> ModPlayer | None:
    """None if libopenmpt is not installed."""
    with os_errors_as_user_errors(path), path.open("rb") as file:
        data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise UserError(f"{path}: the module is past the limit of {MOST_BYTES >> 20} MiB.")
    library = load_library()
    return ModPlayer(library, data, path) if library else None


def open_music(own: Path | None, built_in: Path) -> ModPlayer | PlainXmPlayer:
    tune = open_tune(own or built_in)
    if own and not tune:
        log.warning("%s needs libopenmpt, so the built-in tune plays. %s", own, ADVICE)
    return tune or PlainXmPlayer(built_in)
