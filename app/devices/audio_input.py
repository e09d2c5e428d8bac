"""Sound in, as controls: from the microphone while something asks for it, or from a file."""

import logging
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from app.controls import HEARD, LEVELS, Input
from app.scenes.base import Scene
from app.session.session import Session
from app.sound.analysis import Heard
from app.sound.file_input import Soundtrack
from hw_bridge.managers import DeviceManager, DeviceStatus
from hw_bridge.readings import Reading

_STALE_SECONDS = 0.5
_MOST_SECONDS_AGAIN = 600
_PORT = "Microphone"
log = logging.getLogger(__name__)


class _LevelFilter:
    """Passes what the scene has bound: claps, and each level whenever it changes."""

    def __init__(self) -> None:
        self._taken: object = None
        self._levels: dict[str, float] = {}

    def inputs(self, heard: Heard, scene: Scene[Any]) -> list[Input]:
        taken = scene.bindings.taken
        if taken is not self._taken:
            self._taken = taken
            self._levels = {}
        latest = {name: level for name, level in heard if name in LEVELS and name in taken}
        changed = [Input(name, level) for name, level in latest.items() if level != self._levels.get(name)]
        self._levels |= latest
        return changed + [Input(name, strength) for name, strength in heard if name == "clap" and name in taken]


def attach_sound_file(session: Session, path: Path, heard: bool = True, start: float = 0) -> None:
    """For `render`: the file keeps time with the steps. One not `heard` is only mixed in, in the film's time.

    It goes on from `start` seconds. What came before is heard again, since levels depend on it.
    """
    soundtrack = Soundtrack(path)
    sieve = _LevelFilter()
    session.mixer.soundtrack = soundtrack.pull if heard else soundtrack.play

    def inputs(seconds: float, scene: Scene[Any]) -> list[Input]:
        return sieve.inputs(soundtrack.hear(seconds), scene)

    session.input_source = inputs if heard else None
    rate = session.scene.rate
    steps = round(min(start, _MOST_SECONDS_AGAIN) * rate) if heard else 0
    soundtrack.seek(start - steps / rate, start)
    for _ in range(steps):
        inputs(1 / rate, session.scene)


class _MicrophoneHub(DeviceManager):
    kind = "microphone"

    def __init__(self) -> None:
        super().__init__("app.devices.microphone_worker", None)

    def _hear(self, time: float, topic: str, facts: list[Any]) -> Iterator[tuple[str, Reading]]:
        if topic == "heard":
            yield from ((_PORT, Reading(*each)) for each in facts[0])
            return
        self.fault = ""
        if self._set_state(_PORT, facts[0]).connected:
            log.info("The microphone is open. No sound is stored.")
        else:
            yield from ((_PORT, reading) for reading in self._silence)

    def _remove(self, port: str) -> list[Reading]:
        del self.states[port]
        return self._silence

    @property
    def _silence(self) -> list[Reading]:
        return [Reading(level, 0) for level in LEVELS]


class AudioInput:
    """The microphone or a sound file, as a source of levels and claps.

    `listen` is "mic" for always, "off" for never, a file's path, or empty for while the preset binds a sound.
    """

    def __init__(self, listen: str) -> None:
        self.soundtrack = None if listen in ("", "mic", "off") else Soundtrack(Path(listen))
        self.resting = False
        """Keeps the microphone shut, as while an exhibit is closed."""
        self._listen = listen
        self._microphone: _MicrophoneHub | None = None
        self._level_filter = _LevelFilter()
        self._polled: float | None = None

    @property
    def states(self) -> list[DeviceStatus]:
        hub = self._microphone
        if self.soundtrack:
            return [DeviceStatus("sound file", self._listen, connected=True)]
        return (list(hub.states.values()) or [DeviceStatus(hub.kind, _PORT, fault=hub.fault)]) if hub else []

    @property
    def microphone_is_open(self) -> bool:
        """From the moment that it is asked for, unless there proves to be none."""
        return bool(self._microphone) and not any(state.fault for state in self.states)

    def poll(self, scene: Scene[Any]) -> list[Input]:
        now = time.perf_counter()
        seconds = now - (self._polled or now)
        self._polled = now
        if self.soundtrack:
            return self._level_filter.inputs(self.soundtrack.hear(seconds), scene)
        is_asked = any(control in scene.bindings.taken for control in HEARD)
        if self.resting or not (self._listen == "mic" or (is_asked and not self._listen)):
            self.close()
            return []
        self._microphone = self._microphone or _MicrophoneHub()
        fresh = [event.reading for event in self._microphone.poll() if now - event.time < _STALE_SECONDS]
        return self._level_filter.inputs([(reading.control, reading.value) for reading in fresh], scene)

    def close(self) -> None:
        """No frame waits for the worker to end."""
        if self._microphone:
            threading.Thread(target=self._microphone.close, name="closing the microphone").start()
            self._microphone = None
