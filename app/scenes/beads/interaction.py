"""What visitors do to a machine: lean it, shake it, stir its beads and drag its pegs."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated

import numpy as np
from pydantic import Field

from app.config.knob_ranges import clamp
from app.events import Place
from app.scenes.beads.scaled_geometry import ScaledGeometry
from app.scenes.common.trig import sine
from app.scenes.fingers import Finger
from app.scenes.snapshot_data import Count
from compute.beads.forces import FASTEST, MOST_FINGERS, Stirrer
from compute.fix15 import ONE

POKE_STEPS = 15
TAP_G = 1
_GRAVITIES_A_G = 1.6
_MOST_LEAN = 20 / 360
_EASING = 0.07
_LEAST_LEANING = 2e-5
_MOST_SHAKE = 7.0
_SHAKE_KEPT = 0.955
_SHAKES_A_STEP = (0.047, 0.066)
_PEG_A_STEP = 0.85
"""In diameters. A faster peg would ride over beads."""

_Share = Annotated[float, Field(ge=0, le=1)]
_Signed = Annotated[float, Field(ge=-1, le=1)]


def towards(value: float, target: float, most: float) -> float:
    return clamp(target, value - most, value + most)


def _eased(value: float, target: float) -> float:
    return towards(value, target, _EASING * abs(target - value) + _LEAST_LEANING)


@dataclass
class Interaction:
    """What visitors are doing to a bean machine."""

    tilt: _Signed = 0
    leaning_to: _Signed = 0
    lean: _Signed = 0
    """In turns. It follows `tilt` by way of `leaning_to`, so that waggling the control hardly moves it."""
    shake: Annotated[float, Field(ge=0, le=_MOST_SHAKE)] = 0
    """In gravities."""
    pokes: Annotated[list[tuple[_Share, _Share, Count]], Field(max_length=MOST_FINGERS)] = field(default_factory=list)
    """Taps, each with the step at which it ends."""
    gate_shuts: Count | None = None
    """Once a clock has the gate: the step until which the last beat holds it open."""

    @property
    def shaken(self) -> bool:
        """Harder than the machine taps itself."""
        return self.shake > TAP_G * _GRAVITIES_A_G

    @property
    def leaning(self) -> float:
        """About how fast, in turns a step. It stays above 0 where the lean swings back."""
        return _EASING * max(abs(self.leaning_to - self.lean), 0.3 * abs(self.tilt * _MOST_LEAN - self.lean))

    def flick(self, peak_g: float) -> None:
        self.shake = max(self.shake, min(_GRAVITIES_A_G * peak_g, _MOST_SHAKE))

    def poke(self, at: Place, step: int, strength: float = 0.5) -> None:
        self.pokes = [*self.pokes, (*at, step + math.ceil(2 * strength * POKE_STEPS))][-MOST_FINGERS:]

    def tick(self, step: int) -> None:
        self.leaning_to = _eased(self.leaning_to, self.tilt * _MOST_LEAN)
        self.lean = _eased(self.lean, self.leaning_to)
        self.shake = self.shake * _SHAKE_KEPT if self.shake > 0.2 else 0
        self.pokes = [poke for poke in self.pokes if poke[2] > step]

    def holds_gate(self, step: int) -> bool:
        return self.gate_shuts is not None and step >= self.gate_shuts

    def jolt(self, step: int) -> Place:
        """The shake's pull on the beads, in gravities."""
        across, down = (self.shake * sine(step * rate) for rate in _SHAKES_A_STEP)
        return 0.7 * across, down

    def stirrers(
        self, machine: ScaledGeometry, fingers: Iterable[Finger], step: int, pace: float
    ) -> tuple[Stirrer, ...]:
        moving = [(finger.at, finger.velocity(step)) for finger in fingers if not finger.holding]
        width, height = (side * ONE for side in machine.size)
        return tuple(
            Stirrer(
                round(x * width),
                round(y * height),
                round(clamp(across * width / pace, -FASTEST, FASTEST)),
                round(clamp(down * height / pace, -FASTEST, FASTEST)),
            )
            for (x, y), (across, down) in [*moving, *(((x, y), (0, 0)) for x, y, _ in self.pokes)]
        )


class Pegs:
    """The places of the pegs. Each glides to its target. Both are in fix15."""

    def __init__(self, machine: ScaledGeometry) -> None:
        self._machine = machine
        self.places = machine.pegs.copy()
        self.targets = machine.pegs.copy()

    @property
    def moved(self) -> bool:
        return not np.array_equal(self.places, self._machine.pegs)

    @property
    def sent_away(self) -> list[int]:
        return [int(number) for number in np.flatnonzero((self.targets != self._machine.pegs).any(axis=1))]

    def go_home(self, which: int | slice = slice(None)) -> None:
        self.targets[which] = self._machine.pegs[which]

    def take(self, finger: Finger) -> None:
        """The peg under a finger that has just come down, if there is one."""
        offsets = self.places / ONE - np.multiply(finger.at, self._machine.size)
        apart = (offsets * offsets).sum(axis=1)
        if len(apart) and math.sqrt(apart.min()) < 0.45 * self._machine.pitch:
            nearest = int(apart.argmin())
            finger.holding = str(nearest)
            finger.grip = (float(offsets[nearest, 0]), float(offsets[nearest, 1]))

    def drag(self, finger: Finger) -> None:
        """A peg stays between the gate and the bins, and is not set down in a wall or on another."""
        machine = self._machine
        blueprint = machine.blueprint
        if not finger.holding.isdecimal() or int(finger.holding) >= len(self.places):
            return
        held = int(finger.holding)
        x, y = np.multiply(finger.at, machine.size) + finger.grip
        x = clamp(x, machine.peg_radius, machine.width - machine.peg_radius)
        y = clamp(y, machine.pegs[:, 1].min() / ONE, machine.bins_y)
        target = np.array([round(x * ONE), round(y * ONE)])
        apart = np.abs(np.delete(self.targets, held, axis=0) - target).max(axis=1)
        if blueprint.hollow[int(y / machine.cell), int(x / machine.cell)] and (apart > machine.peg_radius * ONE).all():
            self.targets[held] = target

    def glide(self) -> bool:
        """Says whether any moved."""
        gaps = self.targets - self.places
        if not gaps.any():
            return False
        most = max(_PEG_A_STEP, self._machine.peg_radius / 3) * ONE
        lengths = np.sqrt((gaps * gaps).sum(axis=1, keepdims=True))
        self.places = self.places + np.rint(gaps * (most / np.maximum(lengths, most))).astype(np.int64)
        return True
