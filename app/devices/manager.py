"""Every attached device, as one source of controls."""

import logging
import time
import weakref
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from app.config.device_settings import DeviceSettings
from app.controls import Input, control_named
from app.devices.audio_input import AudioInput
from app.devices.gamepads import GamepadManager
from app.devices.knobs import Knobs, target
from app.devices.profiles import Profiles
from app.scenes.base import Scene
from app.session.input_source import InputSource
from app.session.session import Session
from hw_bridge.controls import BUTTONS
from hw_bridge.managers import DeviceStatus, MidiManager, SerialManager, TimedReading

STALE_SECONDS = 10.0
"""Whoever pressed a button longer ago than this has stopped expecting anything of it."""
MOST_NOTES = 16
"""In a frame. Each is a strike, so a flood would slow the frames and then pile up further."""
_LAMP_SECONDS = 0.05
_CLOCK = ("beat", "tempo")
_LATE_BEAT_SECONDS = 0.25
"""After a stall, older beats are left out rather than played all at once."""
_REMAPPING_CONTROLS = ("next", "previous", "program", "mode", "menu")
"""After one of these, a knob may stand for something else."""
log = logging.getLogger(__name__)


class Devices(InputSource):
    """The serial boards, MIDI ports, gamepads and audio input."""

    def __init__(
        self, settings: DeviceSettings, serial: Sequence[str], midi: Sequence[str], midi_out: str = "", listen: str = ""
    ) -> None:
        self.audio_input = AudioInput(listen or ("" if settings.microphone else "off"))
        self.profiles = Profiles(settings.profiles)
        for fault in self.profiles.faults:
            log.warning("%s", fault)
        self.serial = SerialManager(
            serial or settings.serial, settings.serial_format, settings.tilt_axis, settings.serial_top
        )
        self.gamepads = GamepadManager(settings.gamepads, settings.gamepad_buttons)
        self.midi = MidiManager(midi or settings.midi, self.profiles.for_port, notes_to=midi_out or settings.midi_out)
        self._knobs = Knobs(settings.pickup)
        self._scene: weakref.ref[Scene[Any]] | None = None
        self._waiting: list[TimedReading] = []
        self._lamps_due = 0.0

    def join(self, session: Session) -> None:
        """Take its notes, and give it a sound file to play."""
        session.notes.send = self.midi.synth.play
        session.mixer.soundtrack = self.audio_input.soundtrack.pull if self.audio_input.soundtrack else None

    def poll(self, scene: Scene[Any]) -> list[Input]:
        """What has arrived since the last call. Never blocks."""
        switched = self._scene is not None and self._scene() is not scene
        self._scene = weakref.ref(scene)
        taken = scene.bindings.taken
        self.midi.keys = "note" in taken
        if switched:
            self.midi.clock.retell()
        events = [*self._waiting, *self._every_event()]
        self._waiting = []
        self._knobs.settle(scene, switched, {*self.midi.states, *self.gamepads.states})
        oldest = time.perf_counter() - STALE_SECONDS
        remapped = False
        batch = _Batch()
        clicks: defaultdict[tuple[str, str], float] = defaultdict(float)
        for event in events:
            control, value, kind = event.reading
            if event.time < oldest and not (control in BUTTONS and not value):
                continue
            if control in _CLOCK:
                is_late = control == "beat" and time.perf_counter() - event.time > _LATE_BEAT_SECONDS
                is_stop = control == "tempo" and not value
                if is_stop or ("beat" in taken and not is_late):
                    batch.add(control, value)
            elif kind == "plain":
                batch.add(control, value)
            elif remapped:
                self._waiting.append(event)
            elif kind == "clicks":
                clicks[event.port, control] += value
            else:
                name = target(scene, control)
                if name:
                    key = (event.port, control)
                    batch.add(name, value if kind == "pot" else self._knobs.moved(scene, key, name, value))
            if control in _REMAPPING_CONTROLS and (value or control == "program"):
                remapped = True
        return self._turns(scene, clicks) + batch.inputs + self.audio_input.poll(scene)

    def events(self) -> list[TimedReading]:
        """As `poll`, before any scene has given them a meaning, and without the clock."""
        return [event for event in self._every_event() if event.reading.control not in _CLOCK]

    def _every_event(self) -> list[TimedReading]:
        return [*self.serial.poll(), *self.midi.poll(), *self.gamepads.poll()]

    def _turns(self, scene: Scene[Any], clicks: dict[tuple[str, str], float]) -> list[Input]:
        """Where each endless knob's clicks, counted by port and control, take its parameter."""
        turns = []
        for (port, control), count in clicks.items():
            name = target(scene, control)
            if count and name:
                turns.append(Input(name, self._knobs.clicked(scene, (port, control), name, count)))
        return turns

    def update_leds(self, scene: Scene[Any], missed: bool) -> None:
        """Once a frame: show the scene's state on lamps and rings."""
        self.serial.light(missed)
        if time.perf_counter() >= self._lamps_due:
            self._lamps_due = time.perf_counter() + _LAMP_SECONDS
            self.midi.light(lambda control: _level(scene, control))

    @property
    def controls(self) -> set[str]:
        """Those that are connected, for hints to picture."""
        return self.serial.controls | self.midi.controls | self.gamepads.controls

    def status(self, scene: Scene[Any]) -> dict[str, Any]:
        return {"microphone": self.audio_input.microphone_is_open, "devices": self.states()}

    def states(self) -> list[dict[str, Any]]:
        hubs = (self.serial, self.midi, self.gamepads)
        states = [state for hub in hubs for state in hub.states.values()] + self.audio_input.states
        synth = self.midi.synth
        if synth.words:
            port = synth.port or synth.words
            states.append(DeviceStatus("midi out", port, bool(synth.port), synth.fault, messages=synth.sent))
        return [
            asdict(state)
            for state in states + [DeviceStatus(hub.kind, "", fault=hub.fault) for hub in hubs if hub.fault]
        ]

    def close(self) -> None:
        self.audio_input.close()
        self.serial.close()
        self.midi.close()


class _Batch:
    """One frame's inputs. Between two presses only a knob's last position matters, and the sum of the clicks."""

    def __init__(self) -> None:
        self.inputs: list[Input] = []
        self._places: dict[str, int] = {}
        self._notes = 0

    def add(self, control: str, value: float | None) -> None:
        is_note = control.startswith("note.")
        self._notes += is_note
        if value is None or (is_note and self._notes > MOST_NOTES):
            return
        merging = control_named(control).merging
        if merging == "never":
            self._places.clear()
        elif control in self._places:
            place = self._places[control]
            total = value + self.inputs[place].value if merging == "sum" else value
            self.inputs[place] = Input(control, max(min(total, 10**6), -(10**6)))
            return
        else:
            self._places[control] = len(self.inputs)
        self.inputs.append(Input(control, value))


def _level(scene: Scene[Any], control: str) -> float | None:
    """A ring shows its parameter, and a button is lit while it does something."""
    if control == "encoder":
        control = "knob1"
    name = target(scene, control)
    position = scene.position(name) if name else None
    if position is not None:
        return position
    if control in ("next", "previous", "program") or control in scene.hints or control in scene.bindings.dials:
        return 1.0
    return None
