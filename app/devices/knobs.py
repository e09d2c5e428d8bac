"""MIDI knobs and sticks against the scene: which parameter each stands for, pickup, and clicks as positions."""

from dataclasses import dataclass
from typing import Any

from app.config.knob_ranges import clamp
from app.scenes.base import Scene

_NEAR = 3 / 128
_CLICK = 1 / 64


def target(scene: Scene[Any], control: str) -> str | None:
    """The control as this scene knows it, if it does."""
    kind, _, name = control.partition(".")
    if kind not in ("bank", "param"):
        return control
    if kind == "bank":
        fader = f"fader{int(name) + 1}"
        if fader in scene.bindings.taken:
            return fader
        name = next(iter(list(scene.bindings.dials)[int(name) :]), "")
    return f"param.{name}" if name in scene.bindings.dials else None


def _adjusts(scene: Scene[Any], control: str) -> bool:
    """Whether it stands for a parameter. A game's paddle should follow a knob at once."""
    position = scene.bindings.position(control, scene.params)
    return position is not None and position == scene.position(control)


@dataclass
class _Knob:
    at: float | None = None
    left_at: float | None = None
    """Where its parameter stood after it last acted. If that has changed, something else has moved it."""
    holding: bool = False


class Knobs:
    """The state of every connected knob, for pickup and for endless encoders."""

    def __init__(self, pickup: bool) -> None:
        self._pickup = pickup
        self._knobs: dict[tuple[str, str], _Knob] = {}
        self._fresh: dict[str, bool] = {}
        """For each port, whether it was plugged in since the preset last changed."""
        self._acted: dict[str, _Knob] = {}
        self._positions: dict[str, float | None] = {}

    def settle(self, scene: Scene[Any], switched: bool, ports: set[str]) -> None:
        """Before each batch: note what the last one did, and what has come and gone."""
        for control, knob in self._acted.items():
            knob.left_at = scene.position(control)
        self._acted.clear()
        self._positions.clear()
        if ports != self._fresh.keys():
            self._fresh = {port: self._fresh.get(port, True) for port in ports}
            self._knobs = {key: knob for key, knob in self._knobs.items() if key[0] in ports}
        if switched:
            self._fresh = dict.fromkeys(ports, False)
            for knob in self._knobs.values():
                knob.holding = False

    def moved(self, scene: Scene[Any], key: tuple[str, str], control: str, position: float) -> float | None:
        """The position, unless the knob has yet to come near its parameter or cross it."""
        knob, current = self._knob(scene, key, control)
        before = position if knob.at is None else knob.at
        knob.at = position
        reached = current is None or min(before, position) - _NEAR <= current <= max(before, position) + _NEAR
        # While the exhibit plays by itself, whoever turns a knob is a visitor, and must get an answer.
        if self._pickup and not (knob.holding or reached or scene.attract) and _adjusts(scene, control):
            return None
        self._hold(knob, control, current)
        return position

    def clicked(self, scene: Scene[Any], key: tuple[str, str], control: str, clicks: float) -> float:
        knob, current = self._knob(scene, key, control)
        name = control.removeprefix("param.")
        dial = scene.bindings.dials.get(name)
        if dial:
            return dial.position_of(dial.clicked(getattr(scene.params, name), round(clicks)))
        start = knob.at if knob.at is not None and (knob.holding or current is None) else current
        turned = (0.5 if start is None else start) + clicks * _CLICK
        wraps = scene.endless and control != "tilt" and not _adjusts(scene, control)
        knob.at = round(turned % 1 if wraps else clamp(turned, 0, 1), 5)
        self._hold(knob, control, current)
        return 2 * knob.at - 1 if control == "tilt" else knob.at

    def _knob(self, scene: Scene[Any], key: tuple[str, str], control: str) -> tuple[_Knob, float | None]:
        if control not in self._positions:
            self._positions[control] = scene.position(control)
        current = self._positions[control]
        if key not in self._knobs:
            self._knobs[key] = _Knob(left_at=current, holding=self._fresh.get(key[0], True))
        knob = self._knobs[key]
        if knob.left_at != current:
            knob.holding = False
        return knob, current

    def _hold(self, knob: _Knob, control: str, current: float | None) -> None:
        knob.holding = True
        knob.left_at = current
        self._acted[control] = knob
