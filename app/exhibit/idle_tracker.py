"""Whether anyone is at the exhibit, and what it does when nobody is."""

from collections import Counter
from collections.abc import Sequence

from app.controls import Input, control_named
from app.exhibit.plays import Plays

_GESTURE_SECONDS = 1.0


def _is_release(unused: Input) -> bool:
    """Of an input that is no sign of a visitor. The others are sound levels and clocks."""
    return unused.control == "pointer" or control_named(unused.control).is_press


class IdleTracker:
    """Starts and stops attract mode, and counts visits.

    Turns a frame's inputs into the events to apply. It begins by playing itself.
    """

    def __init__(self, now: float) -> None:
        self.active = True
        self.visits: Counter[str] = Counter()
        """For each preset, how often a visitor took over from attract mode."""
        self.interactions: Counter[str] = Counter()
        """For each preset, presses and gestures. One turn of a knob is one, however many messages it sends."""
        self.plays = Plays()
        self._since = now
        self._place = 0
        self._taken_up = now
        self._moved: dict[str, float] = {}

    def events(self, inputs: Sequence[Input], preset: str, now: float, idle: float, dwell: float) -> list[Input]:
        used = [control for control, value in inputs if control_named(control).is_use(value)]
        if used:
            for control in used:
                pressed = control_named(control).is_press
                new_gesture = now - self._moved.get(control, -1e9) > _GESTURE_SECONDS
                self.interactions[preset] += 1 if pressed or new_gesture else 0
                self._moved[control] = now
            self.visits[preset] += 1 if self.active else 0
            self.plays.note(used, preset, now)
            handing_over = self.active
            self.active = False
            self._since = now
            return [Input("attract", 0), *inputs] if handing_over else list(inputs)
        if not self.active and now - self._since >= idle:
            return [*inputs, *self.begin(now)]
        if self.active and now - self._since >= dwell:
            self._since = now
            return [Input("next", 1)]
        return [each for each in inputs if not (self.active and _is_release(each))]

    def moving_on(self, place: int, now: float, longest: float) -> list[Input]:
        """The press that ends an entry of the show once it has been in use for its `longest`."""
        if self.active or place != self._place:
            self._place, self._taken_up = place, now
        if now - self._taken_up < longest:
            return []
        self._taken_up = now
        return [Input("next", 1)]

    def seconds_idle(self, now: float) -> float:
        return now - self._since

    def start_dwell(self, now: float) -> None:
        """A preset that was cued has its whole time."""
        self._since = now

    def begin(self, now: float) -> list[Input]:
        """A button that is stuck down is let go, so that it cannot hold up the demonstration."""
        self.active = True
        self._since = now
        self.plays.end()
        return [*(Input(button, 0) for button in ("mode", "action", "menu")), Input("attract", 1)]
