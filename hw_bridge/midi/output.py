"""The MIDI output that notes go to, which may come and go."""

import time
from collections import deque
from collections.abc import Callable, Sequence

from hw_bridge.midi.decoding import Message
from hw_bridge.midi.port_names import select

_ECHO_SECONDS = 0.25


class MidiOutput:
    """The MIDI output for notes. `words` name it, and `request` reaches the MIDI worker."""

    def __init__(self, words: str, request: Callable[..., None]) -> None:
        self.words = words
        self.port: str | None = None
        self.sent = 0
        self._request = request
        self._recent: deque[tuple[float, Message]] = deque(maxlen=64)

    @property
    def fault(self) -> str:
        return "" if self.port else "No MIDI output has this name, so the chime plays the notes."

    def choose(self, outputs: Sequence[str]) -> None:
        """It is opened at once, since a connection takes a moment and the first note would be lost."""
        self.port = next(iter(select(outputs, self.words)), None) if self.words else None
        if self.port:
            self._request("send", self.port)

    def play(self, channel: int, note: int, velocity: int, seconds: float) -> bool:
        if self.port:
            self.sent += 1
            self._recent.append((time.perf_counter(), Message("note", channel, note, velocity)))
            self._request("note", self.port, [channel, note, velocity, seconds])
        return bool(self.port)

    def is_echo(self, message: Message, now: float) -> bool:
        """A thru port gives each note back, which would strike again without end, or be guessed to be a button."""
        return any(sent == message and now - then < _ECHO_SECONDS for then, sent in self._recent)
