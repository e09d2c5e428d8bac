"""The water through time: its updates, the dippers that drive it, and the running average of its intensity.

Beaches let waves out but hold a level, so any net impulse stays in the water as a dome. The dippers therefore keep an
account: what they have given the water so far is always `_impulses(params, clock)`, which swings evenly about zero.
A change of parameters takes the old sum back and gives the new.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple

from pydantic import Field

from app.scenes.pond.params import PondParams, Source
from app.scenes.pond.turns import cosine, sine
from compute.pond.water import Water

AMPLITUDE = 0.1
"""Of a source of strength 1: a line's everywhere, and a point's five wavelengths away."""
# Pushes that come every few updates leave the kernel free between them. Their overtones are too fast for the grid to
# carry, or too short for a smooth dipper to launch.
_PUSH_EVERY, _AVERAGE_EVERY = 4, 8
_WHOLE = 1 << 32
_Share = Annotated[int, Field(ge=0, lt=_WHOLE)]
_Updates = Annotated[int, Field(ge=0, lt=2**63)]


@dataclass
class Clock:
    """Phase and travel are added up, so that a turn of a knob makes no jump."""

    updates: _Updates = 0
    phase: _Share = 0
    travel: _Share = 0
    """Of the moving sources, as a share of the width."""
    started: _Updates = 0
    """The update at which the dippers last started from rest."""

    @property
    def next_push(self) -> int:
        return self.updates + -self.updates % _PUSH_EVERY

    def moved(self, source: Source) -> float:
        """How far a source has come from its place, as a share of the width."""
        return (source.at[0] + self.travel / _WHOLE) % 1 - source.at[0] if source.moving else 0

    def restart(self) -> None:
        """The water holds nothing from the dippers, which start again gently."""
        self.started = self.next_push
        self.phase = 0


class Dipper(NamedTuple):
    start: tuple[float, float]
    end: tuple[float, float]
    strength: float
    lag: float
    """In turns."""


def dippers(params: PondParams, clock: Clock) -> Iterator[Dipper]:
    layout = params.layout
    width = layout.size[0]
    for source in params.sources if params.on_wall else ():
        x0, y0 = layout.place(source.at)
        x1, y1 = layout.place(source.to or source.at)
        for place in (number - (source.count - 1) / 2 for number in range(source.count)):
            shift = clock.moved(source) * width + place * params.spacing - 0.5
            start = (x0 + shift, y0 - 0.5)
            end = (x1 + shift, y1 - 0.5)
            yield Dipper(start, end, source.strength, place * params.phase / 360)


def run(water: Water, params: PondParams, clock: Clock, updates: int) -> None:
    if not params.averaged:
        water.update(updates)
        clock.updates += updates
        return
    every = _PUSH_EVERY if params.sources else _AVERAGE_EVERY
    while updates:
        if clock.updates % _AVERAGE_EVERY == 0:
            water.average(params.wavelength / params.speed / math.tau)
        if params.sources and clock.updates % _PUSH_EVERY == 0:
            _push(water, params, clock)
        stretch = min(updates, every - clock.updates % every)
        water.update(stretch)
        clock.updates += stretch
        updates -= stretch


def drive_key(params: PondParams) -> tuple[object, ...]:
    """All that the dippers' impulses follow from."""
    return params.sources, params.spacing, params.phase, params.speed, params.wavelength


def take_back(water: Water, params: PondParams, clock: Clock) -> None:
    """Before these parameters give way to others."""
    _give(water, params, clock, [-impulse for impulse in _impulses(params, clock)])


def give_again(water: Water, params: PondParams, clock: Clock) -> None:
    """After `take_back`, under the new parameters."""
    _give(water, params, clock, _impulses(params, clock))


def _push(water: Water, params: PondParams, clock: Clock) -> None:
    _give(water, params, clock, _pushes(params, clock))
    clock.phase = _next_phase(params, clock)
    cells = params.speed * _PUSH_EVERY
    clock.travel = (clock.travel + int(_WHOLE * cells * params.mach / params.size[0])) % _WHOLE


def _next_phase(params: PondParams, clock: Clock) -> int:
    return (clock.phase + int(_WHOLE * (params.speed * _PUSH_EVERY) / params.wavelength)) % _WHOLE


def _risen(params: PondParams, clock: Clock) -> float:
    """A sudden start would send out every wavelength at once, so the dippers rise over two periods."""
    return min((clock.next_push - clock.started) * params.speed / params.wavelength / 2, 1)


def _pushes(params: PondParams, clock: Clock) -> list[float]:
    """Each dipper's next push."""
    force = AMPLITUDE * _PUSH_EVERY * params.speed * params.speed * _risen(params, clock)
    return [
        dipper.strength * force * _spread(params, dipper) * cosine(clock.phase / _WHOLE - dipper.lag)
        for dipper in dippers(params, clock)
    ]


def _impulses(params: PondParams, clock: Clock) -> list[float]:
    """For each dipper, what its pushes so far must add up to for the sum to swing about zero once it has risen."""
    to_come = []
    while _risen(params, clock) < 1:
        to_come.append(_pushes(params, clock))
        clock = replace(clock, updates=clock.updates + _PUSH_EVERY, phase=_next_phase(params, clock))
    # The pushes are samples of a cosine, so their sum is a sine.
    half_push = params.speed * _PUSH_EVERY / params.wavelength / 2
    peak = AMPLITUDE * _PUSH_EVERY * params.speed * params.speed / (2 * sine(half_push))
    return [
        dipper.strength * peak * _spread(params, dipper) * sine(clock.phase / _WHOLE - dipper.lag - half_push)
        - math.fsum(pushes[number] for pushes in to_come)
        for number, dipper in enumerate(dippers(params, clock))
    ]


def _spread(params: PondParams, dipper: Dipper) -> float:
    radius = _radius(params)
    return 43 / (radius * radius) if dipper.start == dipper.end else 16.6 / (params.wavelength * radius)


def _give(water: Water, params: PondParams, clock: Clock, impulses: list[float]) -> None:
    for dipper, impulse in zip(dippers(params, clock), impulses, strict=True):
        water.push(dipper.start, dipper.end, impulse, _radius(params))


def _radius(params: PondParams) -> float:
    return max(params.wavelength / 3.5, 3)
