"""The water through time: its updates, the dippers that drive it, and the running average of its intensity."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from pydantic import Field

from app.scenes.pond.params import PondParams
from app.scenes.pond.turns import cosine
from compute.pond.water import Water

AMPLITUDE = 0.1
"""Of a source of strength 1: a line's everywhere, and a point's five wavelengths away."""
# Pushes that come every few updates leave the kernel free between them. Their overtones are too fast for the grid to
# carry, or too short for a smooth dipper to launch.
_PUSH_EVERY, _AVERAGE_EVERY = 4, 8
_WHOLE = 1 << 32
_Share = Annotated[int, Field(ge=0, lt=_WHOLE)]


@dataclass
class Clock:
    """Phase and travel are added up, so that a turn of a knob makes no jump."""

    updates: Annotated[int, Field(ge=0, lt=2**63)] = 0
    phase: _Share = 0
    travel: _Share = 0
    """Of the moving sources, as a share of the width."""


class Dipper(NamedTuple):
    start: tuple[float, float]
    end: tuple[float, float]
    strength: float
    lag: float
    """In turns."""


def dippers(params: PondParams, clock: Clock) -> Iterator[Dipper]:
    width, height = params.size
    for source in params.sources if params.rule == "stable" else ():
        (x0, y0), (x1, y1) = source.at, source.to or source.at
        moved = (x0 + clock.travel / _WHOLE) % 1 - x0 if source.moving else 0
        for place in (number - (source.count - 1) / 2 for number in range(source.count)):
            shift = moved * width + place * params.spacing - 0.5
            start, end = (x0 * width + shift, y0 * height - 0.5), (x1 * width + shift, y1 * height - 0.5)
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


def _push(water: Water, params: PondParams, clock: Clock) -> None:
    speed, wavelength = params.speed, params.wavelength
    radius, cells = max(wavelength / 3.5, 3), speed * _PUSH_EVERY
    # A sudden start would send out every wavelength at once.
    force = AMPLITUDE * _PUSH_EVERY * speed * speed * min(clock.updates * speed / wavelength / 2, 1)
    for start, end, strength, lag in dippers(params, clock):
        spread = 43 / (radius * radius) if start == end else 16.6 / (wavelength * radius)
        water.push(start, end, strength * force * spread * cosine(clock.phase / _WHOLE - lag), radius)
    clock.phase = (clock.phase + int(_WHOLE * cells / wavelength)) % _WHOLE
    clock.travel = (clock.travel + int(_WHOLE * cells * params.mach / params.size[0])) % _WHOLE
