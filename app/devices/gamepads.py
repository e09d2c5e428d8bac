"""Gamepads and arcade encoders, through GLFW. It notices them come and go while it handles the window's events."""

import time
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import glfw

from app.config.knob_ranges import clamp
from app.devices.evdev import input_devices
from hw_bridge.gamepads import GAMEPAD_BUTTONS, Gamepad, GamepadState
from hw_bridge.managers import DeviceStatus, TimedReading
from hw_bridge.readings import Reading

_BUTTONS_A_HAT = 4
"""GLFW lists each hat again after the buttons."""


@dataclass
class _Plugged:
    name: str
    player: int
    pad: Gamepad
    state: DeviceStatus
    controls: set[str]


class GamepadManager:
    """The connected gamepads.

    It has none until something else has started GLFW, and may be polled only on that thread.
    """

    kind = "gamepad"
    fault = ""

    def __init__(self, wanted: bool, buttons: Sequence[str]) -> None:
        self.wanted = wanted
        self._buttons = buttons
        self._plugged: dict[int, _Plugged] = {}
        self._passed_over: dict[int, str] = {}
        self.working = False

    @property
    def states(self) -> dict[str, DeviceStatus]:
        return {each.state.port: each.state for each in self._plugged.values()}

    @property
    def controls(self) -> set[str]:
        return {control for each in self._plugged.values() for control in each.controls}

    def poll(self) -> list[TimedReading]:
        if self.wanted and not self.working:
            with warnings.catch_warnings(action="ignore", category=glfw.GLFWError):
                self.working = bool(glfw.get_platform())
        now = time.perf_counter()
        slots = range(glfw.JOYSTICK_LAST + 1) if self.working else ()
        return [TimedReading(now, port, reading) for slot in slots for port, reading in self._read(slot, now)]

    def _read(self, slot: int, now: float) -> list[tuple[str, Reading]]:
        given: Any = glfw.get_joystick_name(slot)  # bytes or None, whatever its stub says
        present = given is not None
        name = (given or b"").decode(errors="replace").strip()
        readings = []
        known = self._plugged.get(slot)
        if known and not (present and known.name == name):
            readings = [(known.state.port, reading) for reading in self._plugged.pop(slot).pad.release()]
        if not present:
            self._passed_over.pop(slot, None)
            return readings
        if self._passed_over.get(slot) == name:
            return readings
        snapshot = _snapshot(slot, own_order=bool(self._buttons))
        if slot not in self._plugged:
            if not (snapshot.buttons and _is_joystick(name)):
                self._passed_over[slot] = name
                return readings
            self._plugged[slot] = self._plug(name, snapshot)
        plugged = self._plugged[slot]
        moves = plugged.pad.feed(snapshot, now)
        plugged.state.messages += len(moves)
        return readings + [(plugged.state.port, reading) for reading in moves]

    def _plug(self, name: str, snapshot: GamepadState) -> _Plugged:
        taken = {each.player for each in self._plugged.values()}
        player = min(set(range(1, len(taken) + 2)) - taken)
        pad = Gamepad(self._buttons or GAMEPAD_BUTTONS, second_player=player % 2 == 0)
        layout = "gamepad" if snapshot.triggers else "joystick"
        port = f"{name} #{player}" if player > 1 else name
        return _Plugged(name, player, pad, DeviceStatus(self.kind, port, True, profile=layout), pad.controls(snapshot))


def _is_joystick(name: str) -> bool:
    namesakes = [device.is_joystick for device in input_devices() if device.name == name]
    return any(namesakes) or not namesakes


def _snapshot(slot: int, own_order: bool) -> GamepadState:
    """Each of GLFW's lists is copied at once, since the next call frees it if the device has gone."""
    values, count = glfw.get_joystick_axes(slot)
    axes = [clamp(values[place], -1, 1) for place in range(count)] + [0.0, 0.0]
    hats, count = glfw.get_joystick_hats(slot)
    hat = hats[0] if count else 0
    hat_buttons = _BUTTONS_A_HAT * count
    pressed, count = glfw.get_joystick_buttons(slot)
    buttons = [bool(pressed[place]) for place in range(count - hat_buttons)]
    state = glfw.get_gamepad_state(slot)
    if not state:
        across = bool(hat & glfw.HAT_RIGHT) - bool(hat & glfw.HAT_LEFT)
        up = bool(hat & glfw.HAT_UP) - bool(hat & glfw.HAT_DOWN)
        return GamepadState(buttons, across or axes[0], up or -axes[1])
    down = state.buttons
    left_x, left_y, right_x, _, left_trigger, right_trigger = (clamp(axis, -1, 1) for axis in state.axes)
    return GamepadState(
        buttons if own_order else [bool(each) for each in down],
        down[glfw.GAMEPAD_BUTTON_DPAD_RIGHT] - down[glfw.GAMEPAD_BUTTON_DPAD_LEFT] or left_x,
        down[glfw.GAMEPAD_BUTTON_DPAD_UP] - down[glfw.GAMEPAD_BUTTON_DPAD_DOWN] or -left_y,
        right_x,
        None if own_order else ((left_trigger + 1) / 2, (right_trigger + 1) / 2),
    )
