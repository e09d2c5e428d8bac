"""Plays the mixer on the default device, whenever there is one."""

import ctypes
import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

import numpy as np
import pyaudio
from numpy.typing import NDArray

from app.sound.mixer import RATE, Mixer

_BLOCK = 1024
_POLL_SECONDS = 0.25
_RETRY_SECONDS = 2.0
_DISCARD = ctypes.CFUNCTYPE(None)(lambda: None)
log = logging.getLogger(__name__)


def _hush_sound_libraries() -> None:
    """ALSA and JACK print a hundred lines about every device that is not there."""
    for library, setter in (
        ("libasound.so.2", "snd_lib_error_set_handler"),
        ("libjack.so.0", "jack_set_error_function"),
    ):
        with suppress(OSError):
            getattr(ctypes.CDLL(library), setter)(_DISCARD)


class OutputDevice(NamedTuple):
    """An open audio output."""

    name: str
    rate: int
    stream: "pyaudio.Stream"
    """Not yet started."""


@contextmanager
def default_output(fill: Callable[..., tuple[bytes, int]] | None = None) -> Iterator[OutputDevice]:
    """The default device, open at its own rate. `fill` is PortAudio's callback. Raises OSError if there is none."""
    _hush_sound_libraries()
    audio = pyaudio.PyAudio()  # a new one, because only that sees new devices
    try:
        device = audio.get_default_output_device_info()
        rate = int(device["defaultSampleRate"])
        stream = audio.open(
            rate, 2, pyaudio.paInt16, output=True, frames_per_buffer=_BLOCK, start=False, stream_callback=fill
        )
        yield OutputDevice(str(device["name"]), rate, stream)
    finally:
        audio.terminate()


class Resampler:
    """A resampler of the mix.

    HDMI, JACK and many USB devices take nothing but 48 kHz.
    """

    def __init__(self, mixer: Mixer, rate: int) -> None:
        self._mixer = mixer
        self._rate = rate
        self._kept = np.zeros((1, 2), np.int16)
        self._phase = 0
        """How far into `_kept` the next frame lies, in `rate`ths of a frame."""

    def pull(self, frames: int) -> NDArray[np.int16]:
        if self._rate == RATE:
            return self._mixer.pull(frames)
        whole, part = np.divmod(self._phase + RATE * np.arange(frames + 1), self._rate)
        mix = np.concatenate([self._kept, self._mixer.pull(int(whole[-1]) + 2 - len(self._kept))])
        self._kept = mix[whole[-1] :]
        self._phase = int(part[-1])
        share = part[:-1, None] / self._rate
        return np.asarray(mix[whole[:-1]] * (1 - share) + mix[whole[:-1] + 1] * share, np.int16)


class Speaker:
    """The audio output. PortAudio can block for seconds, so only this class's thread calls it."""

    def __init__(self, mixer: Mixer) -> None:
        self.playing: bool | None = None
        """None until the first try."""
        self.underruns = 0
        self._mixer = mixer
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._keep_playing, name="speaker", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._stop.set()
        self._thread.join(1)

    def _keep_playing(self) -> None:
        while not self._stop.is_set():
            with suppress(OSError):
                self._play_until_lost()
            if self.playing is not False and not self._stop.is_set():
                log.warning("No sound device: running silent until one appears.")
            self.playing = False
            self._stop.wait(_RETRY_SECONDS)

    def _play_until_lost(self) -> None:
        with default_output(self._fill) as output:
            self._mixer.drop_effects()
            self._source = Resampler(self._mixer, output.rate)
            output.stream.start_stream()
            if self.playing is False:
                log.info("Sound is back.")
            self.playing = True
            while output.stream.is_active() and not self._stop.wait(_POLL_SECONDS):
                pass

    def _fill(self, _recorded: bytes | None, frames: int, _times: object, flags: int) -> tuple[bytes, int]:
        if flags & pyaudio.paOutputUnderflow:
            self.underruns += 1
        return self._source.pull(frames).tobytes(), pyaudio.paContinue
