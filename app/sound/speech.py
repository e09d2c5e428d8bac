"""Speech, from a show's recordings or the system's voices, and a tone that lets a probe be heard."""

import io
import logging
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Sequence
from pathlib import Path
from queue import Queue

import numpy as np
from numpy.typing import NDArray

from app.errors import UserError
from app.sound.file_input import decode
from app.sound.mixer import RATE, Samples
from app.sound.wav import read_wav

_WORDS_A_MINUTE = 160
_LONGEST_WAIT = 10
_MOST_SECONDS = 600
_PAUSE = np.zeros(RATE // 4, np.float32)
_TONE_HERTZ = 441
_TONE_LEVEL = 0.3
log = logging.getLogger(__name__)


def spoken(text: str, language: str) -> Samples:
    """By Windows's voices, or by espeak-ng. That gets the text on standard input, so none is taken for an option."""
    if sys.platform == "win32":
        from app.sound import sapi

        return sapi.spoken(text, language)
    command = ["espeak-ng", "--stdout", "--stdin", "-b", "1", "-s", str(_WORDS_A_MINUTE), "-v", language]
    try:
        made = subprocess.run(command, input=text.encode(), capture_output=True, check=True, timeout=_LONGEST_WAIT)
    except FileNotFoundError:
        raise UserError("Reading aloud needs the program espeak-ng. On Debian, install espeak-ng.") from None
    except (OSError, subprocess.SubprocessError):
        raise UserError(f"espeak-ng cannot read the language {language} aloud. Give the show recordings.") from None
    return _mono(read_wav(io.BytesIO(made.stdout), _MOST_SECONDS))


def recorded(path: Path) -> Samples:
    return _mono(decode(path))


def _mono(frames: NDArray[np.int16]) -> Samples:
    return np.asarray(frames.mean(axis=1) / 32768, np.float32)


class Voice:
    """Says things in turn. They are made on a thread of its own, and the mixer pulls them."""

    def __init__(self) -> None:
        self.tone = 0.0
        """The loudness of the tone, from 0 to 1."""
        self.problem = ""
        self._wanted: Queue[tuple[object, str | Path, str] | None] = Queue()
        self._turn = object()
        """What was asked for before the last interruption has another."""
        self._made: deque[Samples] = deque()
        self._lock = threading.Lock()
        self._tone_level = 0.0
        self._frames = 0
        threading.Thread(target=self._make, name="speech", daemon=True).start()

    @property
    def is_speaking(self) -> bool:
        return bool(self._made or self._wanted.unfinished_tasks)

    def say(self, parts: Sequence[str | Path], language: str, interrupt: bool = True) -> None:
        """Each part is words, or a recording."""
        if interrupt:
            with self._lock:
                self._turn = object()
                self._made.clear()
        for part in parts:
            self._wanted.put((self._turn, part, language))

    def pull(self, frames: int) -> Samples:
        level, self._tone_level = self._tone_level, self._tone_level + 0.3 * (self.tone - self._tone_level)
        phases = (self._frames + np.arange(frames)) * (2 * np.pi * _TONE_HERTZ / RATE)
        self._frames = (self._frames + frames) % RATE
        mix = np.sin(phases) * np.linspace(level, self._tone_level, frames) * _TONE_LEVEL
        with self._lock:
            done = 0
            while self._made and done < frames:
                first = self._made.popleft()
                part, rest = first[: frames - done], first[frames - done :]
                mix[done : done + len(part)] = mix[done : done + len(part)] / 3 + part
                done += len(part)
                self._made.extendleft([rest] if len(rest) else [])
        return np.repeat(mix.astype(np.float32)[:, None], 2, axis=1)

    def close(self) -> None:
        self._wanted.put(None)

    def _make(self) -> None:
        for turn, part, language in iter(self._wanted.get, None):
            try:
                if turn is self._turn:
                    samples = recorded(part) if isinstance(part, Path) else spoken(part, language)
                    self.problem = ""
                    with self._lock:
                        self._made += [samples, _PAUSE] if turn is self._turn else []
            except UserError as error:
                if str(error) != self.problem:
                    log.warning("%s", error)
                self.problem = str(error)
            self._wanted.task_done()
