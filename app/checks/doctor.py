"""`pegpond doctor`: the findings, and then every control as it moves."""

import logging
import math
import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import closing, nullcontext, suppress

import glfw
from rich.console import Console, Group
from rich.live import Live
from rich.table import Table
from rich.text import Text

from app.camera.source import CameraSource
from app.checks import doctor_checks
from app.checks.doctor_camera import CameraCheck, cameras_plugged_in
from app.checks.doctor_checks import Finding
from app.config.settings import Settings
from app.devices.manager import Devices
from app.gpu_setup import glfw_init
from hw_bridge.controls import BUTTONS, CONTROLS
from hw_bridge.managers import TimedReading
from hw_bridge.midi.decoding import Message

_COLOURS = {"ok": "green", "note": "yellow", "fault": "bold red"}
_BAR = 24
_PATIENCE_SECONDS = 15
_FIRST_WORDS_SECONDS = 4
"""Opening its port resets an Arduino, which then takes two seconds to start."""


def examine(
    all_settings: Settings,
    serial: Sequence[str],
    midi: Sequence[str],
    seconds: float | None,
    source: CameraSource | None = None,
) -> bool:
    """Returns whether nothing is at fault. With no `seconds`, a terminal is watched until Ctrl-C."""
    logging.disable(logging.WARNING)  # the findings say the same
    console = Console(markup=False, highlight=False)
    if seconds is None:
        seconds = math.inf if console.is_terminal else 0
    settings = all_settings.devices
    with (
        closing(Devices(settings, serial, midi)) as devices,
        closing(CameraCheck(source, all_settings.camera)) if source else nullcontext() as camera,
    ):
        findings = [*doctor_checks.machine(), *cameras_plugged_in()]
        if settings.gamepads:
            glfw_init.has_display()  # starts GLFW
        _wait_for_devices(devices, doctor_checks.boards_expected(serial or settings.serial))
        watch = _Watch(console, devices, midi or settings.midi, camera)
        watch.say(findings)
        with suppress(KeyboardInterrupt):
            watch.run(seconds)
    return all(finding.verdict != "fault" for finding in (*findings, *watch.findings))


def _wait_for_devices(devices: Devices, boards: int) -> None:
    """Until each has opened, and each board has been understood, has failed, or has had time to speak."""
    states = devices.serial.states
    deadline = time.perf_counter() + _PATIENCE_SECONDS
    _events(devices)
    while not (devices.midi.settled and len(states) >= boards) and time.perf_counter() < deadline:
        _events(devices)
    silence_ends = time.perf_counter() + _FIRST_WORDS_SECONDS
    while time.perf_counter() < deadline:
        undecided = [state for state in states.values() if not (state.messages or state.fault)]
        if not any(state.skipped or time.perf_counter() < silence_ends for state in undecided):
            return
        _events(devices)


def _events(devices: Devices) -> list[TimedReading]:
    time.sleep(0.02)
    if devices.gamepads.working:
        glfw.poll_events()
    return devices.events()


class _Watch:
    """On a terminal, gauges. Into a pipe or a file, a line for each event."""

    def __init__(self, console: Console, devices: Devices, midi: Sequence[str], camera: CameraCheck | None) -> None:
        self._camera = camera
        self.findings: list[Finding] = []
        self._console = console
        self._devices = devices
        self._midi = midi
        self._gauges = {name: Text("-", "dim") for name in CONTROLS if name != "touch"}
        self._totals: defaultdict[str, float] = defaultdict(float)
        self._last_midi = ""
        devices.midi.on_raw_message = self._overhear

    def say(self, findings: Iterable[Finding]) -> None:
        for part, verdict, text in findings:
            if self._console.is_terminal:
                row = Table.grid(padding=(0, 1))
                row.add_row(f"{part:7}", Text(f"{verdict:5}", _COLOURS[verdict]), Text(text, overflow="fold"))
                self._console.print(row)
            else:
                print(f"{part:7} {verdict:5} {text}", flush=True)

    def run(self, seconds: float) -> None:
        self._review()
        if not seconds:
            return
        print("\nWork each control. A panel's missed-frame lamp blinks. Ctrl-C ends this.", flush=True)
        reviewed = time.perf_counter()
        deadline = reviewed + seconds
        with Live(console=self._console, auto_refresh=False, redirect_stdout=False) as live:
            while time.perf_counter() < deadline:
                now = time.perf_counter()
                for event in _events(self._devices):
                    self._show(event)
                self._devices.serial.light(now % 2 < 1)
                if now - reviewed > 0.1:
                    reviewed = now
                    self._review()
                    if self._console.is_terminal:
                        live.update(self._table(), refresh=True)

    def _review(self) -> None:
        findings = list(doctor_checks.devices(self._devices, self._midi))
        findings += self._camera.findings() if self._camera else []
        self.say(finding for finding in findings if finding not in self.findings)
        self.findings = findings
        if self._camera and (people := Text(self._camera.people())) != self._gauges.get("camera"):
            self._gauges["camera"] = people
            if not self._console.is_terminal:
                print(f"camera: {people.plain}", flush=True)

    def _overhear(self, _port: str, message: Message, _time: float) -> None:
        if message.kind != "other":
            self._last_midi = str(message)

    def _show(self, event: TimedReading) -> None:
        control, value, kind = event.reading
        if control.startswith("bank."):
            control = f"bank {int(control.removeprefix('bank.')) + 1}"
        if control in BUTTONS:
            self._totals[control] += value
            gauge = Text(
                f"{'down' if value else 'up':4} ({self._totals[control]:.0f} so far)", "reverse" if value else ""
            )
        elif control == "encoder" or kind == "clicks":
            self._totals[control] += value
            gauge = Text(f"{value:+g} ({self._totals[control]:.0f} in all)")
        elif control in ("flick", "program"):
            gauge = Text(f"{value} g" if control == "flick" else f"preset {value + 1}")
        else:
            filled = round(_BAR * ((value + 1) / 2 if control == "tilt" else value))
            gauge = Text(f"[{'#' * filled:.<{_BAR}}] {value:.3f}")
        self._gauges[control] = gauge
        if not self._console.is_terminal:
            print(f"{event.port}: {control} {gauge.plain}", flush=True)

    def _table(self) -> Group:
        table = Table.grid(padding=(0, 2))
        for control, gauge in self._gauges.items():
            table.add_row(Text(control), gauge)
        states = self._devices.states()
        lines = [
            f"{each['port']}: {each['messages']:,} read, {each['skipped']:,} skipped" for each in states if each["port"]
        ]
        if self._last_midi:
            lines.append(f"Last MIDI: {self._last_midi}")
        return Group(table, Text("\n".join(lines), "dim"))
