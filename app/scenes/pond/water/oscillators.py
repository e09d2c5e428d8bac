"""The water through time: its updates, the oscillators that drive it, and the running average of its intensity.

Beaches let waves out but hold a level, so any net impulse stays in the water as a dome. So the oscillators keep an
account: what they have given the water so far is always their `_impulse`, which swings evenly about zero.
A change of parameters takes the old sum back and gives the new.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple

from pydantic import Field

from app.scenes.common.grid_layout import Cell
from app.scenes.common.trig import cosine, sine, turned
from app.scenes.pond.params import PondParams
from app.scenes.pond.sources import Source
from app.scenes.pond.units import STEPS_A_SECOND
from compute.pond.water import Water

AMPLITUDE = 0.1
"""Of a source of strength 1: a line's everywhere, and a point's five wavelengths away."""
# Pushes that come every few updates leave the kernel free between them. Their overtones are too fast for the grid to
# carry, or too short for a smooth oscillator to launch.
_PUSH_EVERY, _AVERAGE_EVERY = 4, 8
_WHOLE = 1 << 32
_CELL = 1 << 24
_Share = Annotated[int, Field(ge=0, lt=_WHOLE)]
_Updates = Annotated[int, Field(ge=0, lt=2**63)]


@dataclass
class UpdateCounter:
    """The count of grid updates, and the sources' phase.

    Phase and travel are added up, so that a turn of a knob makes no jump.
    """

    updates: _Updates = 0
    phase: _Share = 0
    travel: _Share = 0
    """Of the moving sources, as a share of the width."""
    started: _Updates = 0
    """The update at which the oscillators last started from rest."""
    distance: _Updates = 0
    """That a wave has gone since then, in `_CELL`s. It gives the phase of a source with its own wavelength."""
    slip: _Share = 0
    """What the detuned sources have gained."""
    fired: _Updates = 0
    """The update at which pulses and packets were last sent by hand or by a beat."""
    inverted: bool = False

    @property
    def next_push(self) -> int:
        return self.updates + -self.updates % _PUSH_EVERY

    def moved(self, source: Source) -> float:
        """How far a source has come from its place, as a share of the width."""
        return (source.at[0] + self.travel / _WHOLE) % 1 - source.at[0] if source.moving else 0

    def restart(self) -> None:
        """The water holds nothing from the oscillators, which start again gently."""
        self.started = self.next_push
        self.phase = 0
        self.distance = 0
        self.slip = 0
        self.inverted = False


class Oscillator(NamedTuple):
    """One point or line that pushes the water."""

    start: Cell
    end: Cell
    strength: float
    lag: float
    """In turns."""
    source: Source
    wavelength: float
    shown: bool = True
    stroke: float = 0
    """For the picture: `stroke_of` it."""


def wavelength_of(source: Source, params: PondParams) -> float:
    own = source.wavelength or params.wavelength
    return 1 / (1 / own + params.detune / 100 / params.wavelength) if source.detunes else own


def hertz(wavelength: float, params: PondParams) -> float:
    return STEPS_A_SECOND * params.updates * params.speed / wavelength


def ends_of(source: Source, params: PondParams) -> tuple[Cell, Cell]:
    """Where the knobs have put it."""
    layout = params.layout
    start, end = layout.place(source.at), layout.place(source.to or source.at)
    if not (source.turns or any(source.moves)):
        return start, end
    pivot = layout.place(source.pivot) if source.pivot else ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
    across, down = (rate * params.distance for rate in source.moves)
    (x0, y0), (x1, y1) = (turned(cell, pivot, source.turns * params.turn) for cell in (start, end))
    return (x0 + across, y0 + down), (x1 + across, y1 + down)


def oscillators_of(params: PondParams, clock: UpdateCounter) -> Iterator[Oscillator]:
    width = params.size[0]
    for source in params.sources if params.is_fullscreen else ():
        (x0, y0), (x1, y1) = ends_of(source, params)
        wavelength = wavelength_of(source, params)
        strength = -source.strength if clock.inverted else source.strength
        for place in (number - (source.count - 1) / 2 for number in range(source.count)):
            shift = clock.moved(source) * width + place * params.spacing - 0.5
            lag = place * params.phase / 360 + source.phase / 360
            oscillator = Oscillator((x0 + shift, y0 - 0.5), (x1 + shift, y1 - 0.5), strength, lag, source, wavelength)
            yield from _one_way(oscillator) if source.beam else [oscillator]


def _one_way(oscillator: Oscillator) -> list[Oscillator]:
    """A second oscillator, a quarter of a wave behind, cancels what the first sends backwards."""
    (x0, y0), (x1, y1) = oscillator.start, oscillator.end
    share = oscillator.wavelength / 4 / max(math.sqrt((x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0)), 1)
    x, y = (y1 - y0) * share, (x0 - x1) * share
    behind = oscillator._replace(start=(x0 + x, y0 + y), end=(x1 + x, y1 + y), lag=oscillator.lag + 0.25, shown=False)
    return [oscillator._replace(strength=oscillator.strength / 2), behind._replace(strength=-oscillator.strength / 2)]


def run(water: Water, params: PondParams, clock: UpdateCounter, updates: int) -> None:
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
    """All that the oscillators' impulses follow from."""
    own = [(ends_of(source, params), wavelength_of(source, params)) for source in params.sources]
    bursts = params.updates * any(source.signal != "steady" for source in params.sources)
    return params.sources, params.spacing, params.phase, params.speed, params.wavelength, own, bursts


def take_back(water: Water, params: PondParams, clock: UpdateCounter) -> None:
    """Before these parameters give way to others."""
    for oscillator in oscillators_of(params, clock):
        _give(water, oscillator, -_impulse(params, clock, oscillator))


def give_again(water: Water, params: PondParams, clock: UpdateCounter) -> None:
    """After `take_back`, under the new parameters."""
    for oscillator in oscillators_of(params, clock):
        _give(water, oscillator, _impulse(params, clock, oscillator))


def fire(water: Water, params: PondParams, clock: UpdateCounter) -> list[Oscillator]:
    """Start every pulse and packet now, and return their oscillators."""
    bursts = [oscillator for oscillator in oscillators_of(params, clock) if oscillator.source.signal != "steady"]
    for oscillator in bursts:
        _give(water, oscillator, -_impulse(params, clock, oscillator))
    clock.fired = clock.next_push
    return bursts


def _push(water: Water, params: PondParams, clock: UpdateCounter) -> None:
    for oscillator in oscillators_of(params, clock):
        _give(water, oscillator, _next_push(params, clock, oscillator))
    _swing(params, clock)
    cells = params.speed * _PUSH_EVERY
    clock.travel = (clock.travel + int(_WHOLE * cells * params.mach / params.size[0])) % _WHOLE


def _swing(params: PondParams, clock: UpdateCounter) -> None:
    """Move the phases on by one push."""
    cells = params.speed * _PUSH_EVERY
    clock.phase = (clock.phase + int(_WHOLE * cells / params.wavelength)) % _WHOLE
    clock.distance += int(_CELL * cells)
    clock.slip = (clock.slip + int(_WHOLE * cells / params.wavelength * params.detune / 100)) % _WHOLE


def _phase(clock: UpdateCounter, oscillator: Oscillator) -> float:
    """In turns."""
    source = oscillator.source
    turns = clock.distance / _CELL / source.wavelength if source.wavelength else clock.phase / _WHOLE
    return turns + clock.slip / _WHOLE * source.detunes - oscillator.lag


def stroke_of(params: PondParams, clock: UpdateCounter, oscillator: Oscillator) -> float:
    """How far it has swung, from -1 to 1."""
    is_steady = oscillator.source.signal == "steady"
    return sine(_phase(clock, oscillator)) if is_steady else _burst(params, clock, oscillator)


def _risen(params: PondParams, clock: UpdateCounter, oscillator: Oscillator) -> float:
    """A sudden start would send out every wavelength at once, so the oscillators rise over two periods."""
    return min((clock.next_push - clock.started) * params.speed / oscillator.wavelength / 2, 1)


def _next_push(params: PondParams, clock: UpdateCounter, oscillator: Oscillator) -> float:
    if oscillator.source.signal != "steady":
        return _impulse(params, replace(clock, updates=clock.updates + _PUSH_EVERY), oscillator) - _impulse(
            params, clock, oscillator
        )
    force = AMPLITUDE * _PUSH_EVERY * params.speed * params.speed * _risen(params, clock, oscillator)
    return oscillator.strength * force * _spread(oscillator) * cosine(_phase(clock, oscillator))


def _impulse(params: PondParams, clock: UpdateCounter, oscillator: Oscillator) -> float:
    """What its pushes so far must add up to, for the sum to swing about zero once it has risen."""
    half_push = params.speed * _PUSH_EVERY / oscillator.wavelength / 2
    peak = (
        oscillator.strength
        * (AMPLITUDE * _PUSH_EVERY * params.speed * params.speed / (2 * sine(half_push)))
        * _spread(oscillator)
    )
    if oscillator.source.signal != "steady":
        return peak * _burst(params, clock, oscillator)
    to_come = []
    while _risen(params, clock, oscillator) < 1:
        to_come.append(_next_push(params, clock, oscillator))
        clock = replace(clock, updates=clock.updates + _PUSH_EVERY)
        _swing(params, clock)
    # The pushes are samples of a cosine, so their sum is a sine.
    return peak * sine(_phase(clock, oscillator) - half_push) - math.fsum(to_come)


def _burst(params: PondParams, clock: UpdateCounter, oscillator: Oscillator) -> float:
    """The shape of a pulse or a packet, at this moment. A lag delays the whole of it."""
    source = oscillator.source
    updates = clock.next_push - max(clock.started, clock.fired)
    if source.every:
        updates %= max(round(source.every * STEPS_A_SECOND * params.updates), 1)
    lead = abs((source.count - 1) / 2 * params.phase / 360) + (source.phase < 0)
    turns = updates * params.speed / oscillator.wavelength - oscillator.lag - lead
    length = source.cycles if source.signal == "packet" else 1
    if not 0 < turns < length:
        return 0
    swell = (1 - cosine(turns / length)) / 2
    return swell * sine(turns) if source.signal == "packet" else swell


def _spread(oscillator: Oscillator) -> float:
    radius = _radius(oscillator)
    return 43 / (radius * radius) if oscillator.start == oscillator.end else 16.6 / (oscillator.wavelength * radius)


def _give(water: Water, oscillator: Oscillator, impulse: float) -> None:
    if impulse:
        water.push(oscillator.start, oscillator.end, impulse, _radius(oscillator), tapered=oscillator.source.beam)


def _radius(oscillator: Oscillator) -> float:
    return max(oscillator.wavelength / 3.5, 3)
