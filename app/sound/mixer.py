"""Effects over music, in 16-bit stereo."""

import threading
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

RATE = 44_100
_MOST_VOICES = 16
_UNDER_NARRATION = 0.25

Samples = NDArray[np.float32]
Music = Callable[[int], Samples]
"""Gives the next so many frames, as `[frame, channel]`. It is called on the speaker's thread."""


@dataclass(frozen=True, eq=False)
class Sound:
    """A sound effect."""

    samples: Samples
    """Mono, from -1 to 1."""
    exclusive: bool = False
    """Playing it again while it sounds does nothing."""


@dataclass
class _Voice:
    sound: Sound
    gains: Samples
    played: int = 0


class Mixer:
    """The mixer of effects and music."""

    def __init__(self) -> None:
        self.volume = 1.0
        self.music: Music | None = None
        self.soundtrack: Music | None = None
        """Unlike a scene's music, it goes on when the preset changes."""
        self.narration: Music | None = None
        """While there is one, all else is quieter."""
        self._voices: list[_Voice] = []
        self._lock = threading.Lock()

    def play(self, sound: Sound, gain: float = 1.0, pan: float = 0.0) -> None:
        """`pan` runs from -1, left, to 1."""
        gains = np.array([min(1 - pan, 1), min(1 + pan, 1)], np.float32) * np.float32(gain)
        with self._lock:
            if not (sound.exclusive and any(voice.sound is sound for voice in self._voices)):
                self._voices = [*self._voices, _Voice(sound, gains)][-_MOST_VOICES:]

    def drop_effects(self) -> None:
        with self._lock:
            self._voices = []

    def pull(self, frames: int) -> NDArray[np.int16]:
        """The next `frames` of the mix, as `[frame, channel]`."""
        mix = np.zeros((frames, 2), np.float32)
        for music in filter(None, (self.music, self.soundtrack)):  # read once, since another thread may change them
            mix += music(frames)
        with self._lock:
            for voice in self._voices:
                part = voice.sound.samples[voice.played : voice.played + frames]
                mix[: len(part)] += part[:, None] * voice.gains
                voice.played += frames
            self._voices = [voice for voice in self._voices if voice.played < len(voice.sound.samples)]
        if narration := self.narration:
            mix = mix * np.float32(_UNDER_NARRATION) + narration(frames)
        # Clipping comes first, so that the volume is a true cap.
        return np.asarray(mix.clip(-1, 1) * (32767 * self.volume), np.int16)
