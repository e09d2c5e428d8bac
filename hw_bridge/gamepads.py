"""A gamepad's or an arcade encoder's sticks and buttons, as readings. Nothing here does any I/O."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from hw_bridge.boards.filters import HysteresisFilter
from hw_bridge.readings import ButtonStates, Reading

GAMEPAD_BUTTONS = ("action", "mode", "flick", "look", "previous", "next", "menu", "action")
"""A, B, X, Y, the two bumpers, Back and Start. A device with no known layout has them in its own order."""

_PUSHED = 0.35
_FIRMLY = 0.6
_CENTRED = 0.2
_STUCK_SECONDS = 15.0
_CLICKS_A_SECOND = 51
"""A knob's whole travel is 64 clicks, so this is as fast as an arrow key."""
_FIRST_CLICKS = 1.3
"""As a key's tap, which is one turn of the snake."""
_LONGEST_FRAME_SECONDS = 0.1
_DELAY_SECONDS = 0.4
_REPEAT_SECONDS = 0.1
_TRIGGER_BAND = 0.1
_FLICK_G = 2.5


class GamepadState(NamedTuple):
    """A gamepad's sticks and buttons at one moment.

    Each stick is from -1 to 1, to the right or upward, and each trigger from 0 to 1.
    """

    buttons: Sequence[bool]
    across: float
    up: float
    second_across: float = 0.0
    triggers: tuple[float, float] | None = None


class _Axis:
    """It counts only once it has been at its centre, so one that is worn, wedged or not wired up falls silent."""

    def __init__(self, threshold: float) -> None:
        self.pushed_at: float | None = None
        self._threshold = threshold
        self._live = False
        self._way = 0.0

    def push(self, value: float, now: float) -> float:
        if abs(value) < _CENTRED:
            self._live = True
            self.pushed_at = None
        elif self.pushed_at is not None and now - self.pushed_at > _STUCK_SECONDS:
            self._live = False
        elif self._live and abs(value) > self._threshold and (self.pushed_at is None or value * self._way < 0):
            self.pushed_at = now
            self._way = value
        return value if self._live and abs(value) > self._threshold else 0.0


class Gamepad:
    """Turns a gamepad's states into readings.

    A stick springs back, so it turns a knob for as long as it is pushed. The second player's turns `knob2`.
    """

    def __init__(self, buttons: Sequence[str], second_player: bool) -> None:
        self._names = buttons
        self._second_player = second_player
        self._knobs = {"knob1": _Axis(_PUSHED), "knob2": _Axis(_PUSHED)}
        self._encoder = _Axis(_FIRMLY)
        self._click_due = 0.0
        self._tilt = HysteresisFilter(_TRIGGER_BAND)
        self._tilted = 0.0
        self._seen_up: set[int] = set()
        self._buttons = ButtonStates()
        self._read_at = 0.0

    def controls(self, snapshot: GamepadState) -> set[str]:
        turned = {"knob2"} if self._second_player else {"knob1", "encoder"}
        if snapshot.triggers and not self._second_player:
            turned |= {"knob2", "tilt"}
        return turned | set(self._names[: len(snapshot.buttons)]) - {"none"}

    def feed(self, snapshot: GamepadState, now: float) -> list[Reading]:
        seconds = min(now - self._read_at, _LONGEST_FRAME_SECONDS)
        self._read_at = now
        readings = self._presses(snapshot.buttons)
        if self._second_player:
            return readings + self._turn("knob2", snapshot.across, now, seconds)
        readings += self._turn("knob1", snapshot.across, now, seconds)
        readings += self._turn("knob2", snapshot.second_across, now, seconds)
        return readings + self._clicks(snapshot.up, now) + self._lean(snapshot.triggers, now)

    def release(self) -> list[Reading]:
        return [reading for reading in self._buttons.release() if reading.control != "flick"]

    def _presses(self, buttons: Sequence[bool]) -> list[Reading]:
        """One that is down when the device is plugged in was not pressed."""
        self._seen_up |= {place for place, down in enumerate(buttons) if not down}
        held = {
            name for place, name in enumerate(self._names[: len(buttons)]) if buttons[place] and place in self._seen_up
        }
        readings = []
        for name in dict.fromkeys(self._names):
            changes = [] if name == "none" else self._buttons.set(name, name in held)
            readings += [Reading(name, _FLICK_G) for change in changes if change.value] if name == "flick" else changes
        return readings

    def _turn(self, control: str, value: float, now: float, seconds: float) -> list[Reading]:
        axis = self._knobs[control]
        push = axis.push(value, now)
        if not push:
            return []
        speed = _CLICKS_A_SECOND * (abs(push) - _CENTRED) / (1 - _CENTRED)
        clicks = _FIRST_CLICKS if axis.pushed_at == now else speed * seconds
        return [Reading(control, round(math.copysign(clicks, push), 3), "clicks")]

    def _clicks(self, value: float, now: float) -> list[Reading]:
        push = self._encoder.push(value, now)
        is_first = self._encoder.pushed_at == now
        if not push or not (is_first or now >= self._click_due):
            return []
        self._click_due = now + (_DELAY_SECONDS if is_first else _REPEAT_SECONDS)
        return [Reading("encoder", 1 if push > 0 else -1)]

    def _lean(self, triggers: tuple[float, float] | None, now: float) -> list[Reading]:
        if not triggers or not self._tilt.moved(triggers[1] - triggers[0], now, exact=True):
            return []
        before = self._tilted
        lean = triggers[1] - triggers[0]
        travel = (abs(lean) - _TRIGGER_BAND) / (1 - 2 * _TRIGGER_BAND)
        self._tilted = round(math.copysign(min(max(travel, 0), 1), lean), 3)
        return [Reading("tilt", self._tilted)] if self._tilted != before else []
