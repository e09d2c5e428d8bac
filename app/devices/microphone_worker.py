"""The microphone's worker. The sound never leaves this process: it reports only levels and claps."""

import os
import threading
import time
from contextlib import suppress

import numpy as np
import pyaudio

from app.sound.analysis import SoundAnalyser, as_samples
from hw_bridge import worker

_BLOCKS_A_SECOND = 100
_POLL_SECONDS = 0.25
_RETRY_SECONDS = 2.0


def _listen_until_lost() -> None:
    """Raises OSError if there is no microphone."""
    audio = pyaudio.PyAudio()  # a new one, because only that sees new devices
    try:
        device = audio.get_default_input_device_info()
        rate = int(device["defaultSampleRate"])
        hearing = SoundAnalyser(rate)

        def take(block: bytes | None, *_: object) -> tuple[None, int]:
            heard = hearing.feed(as_samples(np.frombuffer(block or b"", np.int16)))
            if heard:
                worker.report("heard", heard)
            return None, pyaudio.paContinue

        block = rate // _BLOCKS_A_SECOND
        stream = audio.open(rate, 1, pyaudio.paInt16, input=True, frames_per_buffer=block, stream_callback=take)
        worker.report("state", "")
        while stream.is_active():
            time.sleep(_POLL_SECONDS)
    finally:
        audio.terminate()


def _keep_listening() -> None:
    while True:
        with suppress(OSError):
            _listen_until_lost()
        worker.report("state", "There is no microphone. Plug one in, and make it the system's default input.")
        time.sleep(_RETRY_SECONDS)


if __name__ == "__main__":
    worker.begin()
    threading.Thread(target=_keep_listening, daemon=True).start()
    for _ in worker.requests():
        pass
    os._exit(0)  # at once, even if PortAudio is stuck
