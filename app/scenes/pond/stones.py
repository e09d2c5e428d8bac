"""Thrown stones and rain. A throw is worked out whole as it leaves the hand, as a list of hops."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import Annotated, Literal

from pydantic import Field

from app.scenes.common.depth_map import Ground
from app.scenes.common.mask import WET
from app.scenes.pond.params import PondParams
from compute.hashing import mix, pick
from compute.pond.water import Shape

FLICK_G = 1.9
_HARDEST_G = 5.5
_AIMS = 6
_TRIES = 64
_THROW, _RAIN = 1, 2

Step = Annotated[int, Field(ge=-(2**62), le=2**62)]
_Cell = Annotated[float, Field(ge=-1e6, le=1e6)]
_Strength = Annotated[float, Field(ge=-4, le=4)]


@dataclass(frozen=True)
class Splash:
    """A dent that is made in the water at a step."""

    step: Step
    x: _Cell
    y: _Cell
    strength: _Strength
    radius: _Cell = 5
    shape: Shape = "pyramid"


@dataclass(frozen=True)
class Hop:
    """One arc of a stone's flight."""

    start: Step
    end: Step
    origin: tuple[_Cell, _Cell]
    target: tuple[_Cell, _Cell]
    strength: _Strength
    ending: Literal["skips", "sinks", "grounds"]
    collected: bool = False
    """Whether its stone was picked up on the shore."""


def original_throw(seed: int, number: int, step: int) -> list[Hop]:
    """Three stones in a row, each of which stands still and then strikes."""
    row = 10 + pick(60, seed, _THROW, number)
    return [
        Hop(step + 20 * skip, step + 20 * skip + 8, (x, row), (x, row), strength, "skips")
        for skip, (x, strength) in enumerate([(65, 0.1), (40, 0.075), (15, 0.05)])
    ]


def throw(seed: int, number: int, step: int, peak_g: float, ground: Ground) -> list[Hop]:
    """Of a few aims, the one that goes furthest before it meets land."""
    power = min((peak_g - FLICK_G) / (_HARDEST_G - FLICK_G), 1)
    return max((_flight(mix(seed, _THROW, number, aim), step, power, ground) for aim in range(_AIMS)), key=_wet_hops)


def swipe(
    aim: int, step: int, start: tuple[float, float], way: tuple[float, float], power: float, ground: Ground
) -> list[Hop]:
    """From a cell, along a unit vector, with a `power` from 0 to 1. Its hops are shorter where the edge is near."""
    height, width = ground.shape
    to_the_edges = [
        ((side if run > 0 else 0) - at) / run for at, run, side in zip(start, way, (width, height), strict=True) if run
    ]
    reach = max(min((0.3 + 0.6 * power) * max(width, height), 0.9 * min(to_the_edges)), 1)

    def landing(mark: float, whole: float) -> tuple[float, float]:
        return start[0] + way[0] * reach * mark / whole, start[1] + way[1] * reach * mark / whole

    return _hops(aim, step, power, ground, landing)


def _wet_hops(hops: list[Hop]) -> int:
    return sum(hop.ending != "grounds" for hop in hops)


def _flight(aim: int, step: int, power: float, ground: Ground) -> list[Hop]:
    height, width = ground.shape
    first, last = (0.2 + 0.6 * _share(aim, end) for end in range(2))
    reach = 0.48 + 0.38 * power

    def landing(mark: float, whole: float) -> tuple[float, float]:
        return width * (1 - reach * mark / whole), height * (first + (last - first) * mark / whole)

    return _hops(aim, step, power, ground, landing)


def _hops(
    aim: int, step: int, power: float, ground: Ground, landing: Callable[[float, float], tuple[float, float]]
) -> list[Hop]:
    """`landing` gives the cell that is so much of the whole way along."""
    height, width = ground.shape
    landings = 3 + round(7 * power)
    lengths = [1.0]
    while len(lengths) < landings:
        lengths.append(lengths[-1] * (0.58 + 0.12 * power + 0.22 * _share(aim, 2)))
    marks = [0.0]
    for length in lengths:
        marks.append(marks[-1] + length)
    places = [landing(mark, marks[-1]) for mark in marks]
    hops: list[Hop] = []
    for skip, (length, (origin, target)) in enumerate(zip(lengths, pairwise(places), strict=True)):
        wet = 0 <= target[0] < width and 0 <= target[1] < height and ground[int(target[1]), int(target[0])] >= WET
        end = step + round(8 + 24 * length)
        if not wet:
            return [*hops, Hop(step, end, origin, target, 0.3, "grounds")]
        if skip == landings - 1:
            hops.append(Hop(step, end, origin, target, 0.45, "sinks"))
        else:
            hops.append(Hop(step, end, origin, target, (0.3 + 0.08 * power) * (0.55 + 0.45 * length), "skips"))
        step = end
    return hops


def splash(
    step: int, x: float, y: float, strength: float, shape: Shape, stir: float, params: PondParams
) -> list[Splash]:
    """A dent, and then the water's bobbing, which turns one ring into a train of them.

    `stir` is the energy of the last few seconds' splashes. It weakens this one, so that rings stay distinct in a storm.
    """
    radius = (12 + 12 * strength) * params.fineness
    steps_apart = max(radius * 0.62 / (params.speed * params.updates), 1)
    strength /= 1 + 2 * stir
    bobs = [-1, 0.9, -0.7, 0.4]
    return [
        Splash(step + round(bob * steps_apart), x, y, strength * size, radius, "crater" if bob else shape)
        for bob, size in enumerate(bobs)
    ]


def rain(seed: int, step: int, rate: int, params: PondParams, ground: Ground) -> Iterator[tuple[float, float, float]]:
    """The place and strength of each drop that falls in this step."""
    drops = int(params.rain / rate + _share(seed, _RAIN, step)) if params.rain else 0
    return _drops(seed, step, drops, params, ground)


def drop_on_the_beat(seed: int, step: int, params: PondParams, ground: Ground) -> list[tuple[float, float]]:
    """Its place, unless there is hardly any water."""
    return [(x, y) for x, y, _ in islice(_drops(mix(seed, _RAIN), step, _TRIES, params, ground), 1)]


def _drops(
    seed: int, step: int, drops: int, params: PondParams, ground: Ground
) -> Iterator[tuple[float, float, float]]:
    for drop in range(drops):
        x, y, size = (_share(seed, _RAIN, step, drop, part) for part in range(3))
        x, y, reach = x * params.size[0], y * params.size[1], 12 * params.fineness
        # A dent that the shore cuts off leaves a fine chop, which lingers.
        if ground[max(int(y - reach), 0) : int(y + reach), max(int(x - reach), 0) : int(x + reach)].min() >= WET:
            yield x, y, 0.16 + 0.2 * size * size


def _share(*keys: int) -> float:
    return mix(*keys) / 2**32
