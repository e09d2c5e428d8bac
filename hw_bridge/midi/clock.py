"""MIDI clock, as `beat` and `tempo` readings. Nothing here does any I/O.

Beats are counted from the ticks and never from the time, so they cannot drift from the sequencer's.
"""

from collections import deque

from hw_bridge.midi.decoding import Message
from hw_bridge.readings import Reading

CLOCK_KINDS = ("clock", "start", "continue", "stop", "songpos", "quarter_frame")
"""As mido names them. Time code comes with the clock, and is passed over."""
_TICKS_A_BEAT = 24
_TICKS_A_SIXTEENTH = 6
_TICKS_A_BAR = 96
"""The tempo is told at each, for a session that has been reset."""
_FASTEST = 1000
_NEW_TEMPO = 0.01
"""The share by which the tempo must change to be told again."""
_LOST_SECONDS = 1.0
_EARLY_SECONDS = 0.009
"""Half a frame. A sixteenth that is due within this is given now, since the next frame would be further from it."""


class MidiClock:
    """The follower of a MIDI clock.

    Follows one port at a time: the last to say Start or Continue, or else the first that ticks.

    One that ticks with no Start is taken to be in mid-song.
    """

    def __init__(self) -> None:
        self._port: str | None = None
        self._stopped: set[str] = set()
        self._positions: dict[str, int] = {}
        """Each port's next tick."""
        self._times: deque[float] = deque(maxlen=2 * _TICKS_A_BEAT + 1)
        self._given = -1
        self._told = 0.0

    def feed(self, port: str, message: Message, now: float) -> list[Reading]:
        match message.kind:
            case "start" | "continue":
                self._follow(port)
                self._stopped.discard(port)
                if message.kind == "start":
                    self._positions[port] = 0
            case "stop":
                self._stopped.add(port)
                if port == self._port:
                    self._port = None
                    return [Reading("tempo", 0)]
            case "songpos":
                self._positions[port] = _TICKS_A_SIXTEENTH * message.value
                if port == self._port:
                    self._given = -1
            case "clock" if port not in self._stopped:
                return self._tick(port, now)
        return []

    def anticipate(self, now: float) -> list[Reading]:
        """Once a frame, after `feed`."""
        if self._port is None or len(self._times) < _TICKS_A_SIXTEENTH:
            return []
        due = self._times[-1] + self._tick_seconds
        return self._give(self._positions[self._port]) if abs(due - now) < _EARLY_SECONDS else []

    def remove(self, port: str) -> None:
        """A port that has gone has not said Stop, so its tempo stands."""
        self._stopped.discard(port)
        self._positions.pop(port, None)
        if port == self._port:
            self._port = None

    def retell(self) -> None:
        """The tempo is to go with the next beat, changed or not."""
        self._told = 0

    @property
    def _tick_seconds(self) -> float:
        return (self._times[-1] - self._times[0]) / (len(self._times) - 1)

    def _tick(self, port: str, now: float) -> list[Reading]:
        tick = self._positions.get(port, 0)
        self._positions[port] = tick + 1
        if self._port is None or (self._times and now - self._times[-1] > _LOST_SECONDS):
            self._follow(port)
        if port != self._port:
            return []
        self._times.append(now)
        return self._give(tick)

    def _give(self, tick: int) -> list[Reading]:
        if tick % _TICKS_A_SIXTEENTH or tick == self._given:
            return []
        self._given = tick
        beat = Reading("beat", tick / _TICKS_A_BEAT)
        if len(self._times) < _TICKS_A_SIXTEENTH:
            return [beat]
        tempo = round(60 / max(_TICKS_A_BEAT * self._tick_seconds, 60 / _FASTEST), 1)
        if abs(tempo - self._told) <= _NEW_TEMPO * tempo and tick % _TICKS_A_BAR:
            return [beat]
        self._told = tempo
        return [Reading("tempo", tempo), beat]

    def _follow(self, port: str) -> None:
        self._port = port
        self._times.clear()
        self._given = -1
        self.retell()
