"""Every device of one kind, as the program sees them. No call but `close` waits."""

import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from time import perf_counter
from typing import Any, NamedTuple

from hw_bridge.controls import BUTTONS
from hw_bridge.midi import port_names
from hw_bridge.midi.auto_map import AutoMap
from hw_bridge.midi.clock import CLOCK_KINDS, MidiClock
from hw_bridge.midi.controller import Controller, Level
from hw_bridge.midi.decoding import Message
from hw_bridge.midi.output import MidiOutput
from hw_bridge.midi.profile import Profile
from hw_bridge.readings import ButtonStates, Reading
from hw_bridge.worker import Worker

log = logging.getLogger(__name__)


class TimedReading(NamedTuple):
    """A reading, with its port and time."""

    time: float
    """When it joined the queue, by `time.perf_counter`."""
    port: str
    reading: Reading


@dataclass
class DeviceStatus:
    """One device's entry in the status."""

    kind: str
    port: str
    connected: bool = False
    fault: str = ""
    """What is wrong, and how to mend it."""
    profile: str | None = None
    messages: int = 0
    skipped: int = 0


class DeviceManager:
    """The base class for all devices of one kind."""

    kind: str

    def __init__(self, module: str, options: object) -> None:
        self.states: dict[str, DeviceStatus] = {}
        self.fault = ""
        """What keeps every device of this kind from working."""
        self._worker = Worker(module, options)

    def poll(self) -> list[TimedReading]:
        events = []
        for time, topic, *facts in self._worker.reports():
            if topic == "crashed":
                fault = f"The {self.kind} driver failed, and is started again: {facts[0]}"
                if fault != self.fault:
                    log.warning("%s", fault)
                self.fault = fault
            elif topic == "ended":
                events += [
                    TimedReading(time, port, reading) for port in list(self.states) for reading in self._remove(port)
                ]
            else:
                events += [TimedReading(time, port, reading) for port, reading in self._hear(time, topic, facts)]
        return events

    def close(self) -> None:
        self._worker.close()

    def _hear(self, time: float, topic: str, facts: list[Any]) -> Iterator[tuple[str, Reading]]:
        raise NotImplementedError

    def _remove(self, port: str) -> list[Reading]:
        """Forget a device. Returns the releases of its buttons."""
        raise NotImplementedError

    def _set_state(self, port: str, fault: str) -> DeviceStatus:
        state = self.states.setdefault(port, DeviceStatus(self.kind, port))
        if fault and fault != state.fault:
            log.warning("%s: %s", port, fault)
        elif not fault and state.fault:
            log.info("%s is back.", port)
        state.connected = not fault
        state.fault = fault
        return state


class SerialManager(DeviceManager):
    """The connected serial boards."""

    kind = "serial"

    def __init__(
        self, named: Sequence[str], format: str = "lines", tilt_axis: str = "y", top: float | None = None
    ) -> None:
        options = {"named": list(named), "format": format, "tilt_axis": tilt_axis, "top": top}
        super().__init__("hw_bridge.boards.serial_worker", options)
        self._buttons: dict[str, ButtonStates] = {}
        self._usual: dict[str, list[str]] = {}
        self._heard: dict[str, set[str]] = {}
        self._lamp = False

    @property
    def controls(self) -> set[str]:
        """A board does not say what is wired to it, so this is what is usual and whatever else has been heard."""
        ports = [port for port, state in self.states.items() if state.connected]
        return {control for port in ports for control in (*self._usual[port], *self._heard.get(port, ()))}

    def light(self, lamp: bool) -> None:
        if lamp != self._lamp and self.states:
            self._lamp = lamp
            self._worker.request("lamp", lamp)

    def _hear(self, time: float, topic: str, facts: list[Any]) -> Iterator[tuple[str, Reading]]:
        port, *rest = facts
        if topic == "reading":
            self._heard.setdefault(port, set()).add(rest[0])
            if rest[0] in BUTTONS:
                self._buttons.setdefault(port, ButtonStates()).set(rest[0], bool(rest[1]))
            yield port, Reading(rest[0], rest[1], "pot" if "." in rest[0] else "plain")
        elif topic == "state":
            self.fault = ""
            state = self._set_state(port, rest[0])
            state.messages, state.skipped, state.profile, self._usual[port] = rest[1:]
        else:
            self._remove(port)

    def _remove(self, port: str) -> list[Reading]:
        self.states.pop(port, None)
        self._heard.pop(port, None)
        self._usual.pop(port, None)
        return self._buttons.pop(port, ButtonStates()).release()


class MidiManager(DeviceManager):
    """The connected MIDI controllers.

    Opens every input, or those that `only` selects. `profiles_for` gives a port's profiles.
    """

    kind = "midi"

    def __init__(
        self,
        only: Sequence[str],
        profiles_for: Callable[[str], Sequence[Profile]],
        scan_seconds: float = 0.125,
        notes_to: str = "",
    ) -> None:
        super().__init__("hw_bridge.midi.midi_worker", scan_seconds)
        self.inputs: list[str] | None = None
        """Every input that there is, once that is known."""
        self.on_raw_message: Callable[[str, Message, float], None] | None = None
        self.keys = False
        """Whether notes are played as notes."""
        self.clock = MidiClock()
        self.synth = MidiOutput(notes_to, self._worker.request)
        self._only = only
        self._profiles_for = profiles_for
        self._guesses = lru_cache(32)(lambda device: AutoMap())  # by device, so that they outlast a replug
        self._controllers: dict[str, Controller] = {}
        self._outputs: dict[str, str] = {}

    @property
    def settled(self) -> bool:
        """Whether the first listing is in, and each port has opened or failed to."""
        tried = all(state.connected or state.fault for state in self.states.values())
        return bool(self.fault) or (self.inputs is not None and tried)

    @property
    def controls(self) -> set[str]:
        """Those that the connected controllers have."""
        connected = [each for port, each in self._controllers.items() if self.states[port].connected]
        return {control for controller in connected for control in controller.controls}

    def poll(self) -> list[TimedReading]:
        events = super().poll()
        now = perf_counter()
        return events + [TimedReading(now, "", reading) for reading in self.clock.anticipate(now)]

    def light(self, level: Level) -> None:
        for port, output in self._outputs.items():
            for message in self._controllers[port].lamps(level):
                self._worker.request("send", output, message)

    def _hear(self, time: float, topic: str, facts: list[Any]) -> Iterator[tuple[str, Reading]]:
        if topic == "absent":
            self.inputs = []
            self.fault = facts[0]
        elif topic == "ports":
            yield from self._list(*facts)
        elif facts[0] in self._controllers:
            port = facts[0]
            controller = self._controllers[port]
            state = self.states[port]
            if topic == "message" and facts[1] in CLOCK_KINDS:
                readings = controller.note_clock(time) + self.clock.feed(port, Message(*facts[1:]), time)
                yield from ((port, reading) for reading in readings)
            elif topic == "message":
                message = Message(*facts[1:])
                if self.synth.is_echo(message, time):
                    return
                yield from ((port, reading) for reading in controller.feed(message, time, self.keys))
                if self.on_raw_message and controller.last:
                    self.on_raw_message(port, controller.last, time)
                state.messages = controller.messages
                state.skipped = controller.skipped
                state.profile = controller.title
            elif topic == "state":
                self._set_state(port, "" if facts[1] else "The port is busy. Close the program that has it.")
            elif port in self._outputs:  # awake after a quiet spell, in which it may have been replugged
                self._worker.request("reconnect", self._outputs[port])
                controller.darken()

    def _list(self, inputs: list[str], outputs: list[str]) -> Iterator[tuple[str, Reading]]:
        self.inputs = inputs
        self.fault = ""
        self.synth.choose(outputs)
        wanted = [port for words in self._only for port in port_names.select(inputs, words)] if self._only else inputs
        for port in self._controllers.keys() - inputs:
            yield from ((port, reading) for reading in self._remove(port))
        for port in wanted:
            if port not in self._controllers:
                controller = Controller(self._profiles_for(port), self._guesses(port_names.device(port)))
                self._controllers[port] = controller
                self.states[port] = DeviceStatus(self.kind, port, profile=controller.title)
                self._worker.request("listen", port)
        before = self._outputs
        partners = {port: port_names.partner(port, inputs, outputs) for port in self._controllers}
        self._outputs = {port: output for port, output in partners.items() if output}
        for port, _ in self._outputs.items() - before.items():
            self._controllers[port].darken()

    def _remove(self, port: str) -> list[Reading]:
        del self.states[port]
        self._outputs.pop(port, None)
        self.clock.remove(port)
        return self._controllers.pop(port).release()
