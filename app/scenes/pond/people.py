"""People in the water: as walls, or wading, which leaves wakes and splashes and which the fish notice."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from app.events import Body
from app.scenes.body_walls import BodyWalls
from app.scenes.common.figures import Pose, figure, walking
from app.scenes.common.grid_layout import Cell
from app.scenes.common.trig import sine
from app.scenes.crowd import Crowd, Person
from app.scenes.pond import coordinates
from app.scenes.pond.params import PondParams
from app.scenes.pond.units import STEPS_A_SECOND
from compute.bodies.field import BodyField
from compute.dispatch_config import groups
from compute.fix15 import ONE
from compute.gpu import Gpu
from compute.pond.water import BODY_CELL, Water

_RIPPLE = 17
"""The wavelength that a wader makes, in cells."""
_IDLE, _STIR = 0.0009, 0.0035
_STAMP = 5
"""How much faster than the rest of its body a foot must move, in the usual grid's cells a step."""
_WALK, _RUN = 1.2, 3.6
"""Likewise. Fish begin to fear the first, and fear nothing more than the second."""
_STILL_STEPS = STEPS_A_SECOND


class Wader(NamedTuple):
    """A person, as the fish see them."""

    at: Cell
    alarm: float
    """From 0 to 1."""
    is_still: bool


def walls_for(gpu: Gpu, params: PondParams) -> BodyWalls | None:
    if params.bodies == "fingers" or params.rewind:
        return None
    width, height = params.size
    across, down = coordinates.cell_of((1, 1), params.size)
    return BodyWalls(gpu, (groups(width, BODY_CELL), groups(height, BODY_CELL)), (across / BODY_CELL, down / BODY_CELL))


def disturb(water: Water, bodies: BodyField, count: int, step: int, params: PondParams) -> None:
    """For one step. Each of a crowd stirs it less, so that their wakes stay distinct."""
    if params.bodies == "walls":
        water.hold(bodies)
    else:
        bob = sine(step * params.updates * params.speed / _RIPPLE) / math.sqrt(max(count / 2, 1))
        water.wade(bodies, _IDLE * bob, _STIR * bob)


def waders(crowd: Crowd, step: int, params: PondParams) -> Iterator[Wader]:
    for person in crowd.people:
        across, down = coordinates.cell_of(person.velocity_at(step), params.size)
        speed = math.sqrt(across * across + down * down) / params.fineness
        alarm = min(max((speed - _WALK) / (_RUN - _WALK), 0), 1)
        yield Wader(coordinates.cell_of(person.middle, params.size), alarm, step - person.stood_since >= _STILL_STEPS)


def stamp_of(person: Person, params: PondParams) -> tuple[Cell, float] | None:
    """Where a part of someone has just moved suddenly, and how hard. Someone who appears has jumped in."""
    if not person.moves:
        return coordinates.cell_of(person.middle, params.size), 0.5
    cells = np.array(coordinates.cell_of((1 / ONE, 1 / ONE), params.size))
    start, end = (person.corners(person.given + steps) for steps in (0, STEPS_A_SECOND))
    farthest = int(np.square(end - start).sum(axis=1).argmax())
    move = person.corners(person.given + 1)[farthest] - start[farthest] - np.multiply(person.velocity, ONE)
    across, down = (move * cells / params.fineness).tolist()
    speed = math.sqrt(across * across + down * down)
    x, y = (end[farthest] * cells).tolist()
    return ((x, y), min(0.09 * speed, 0.7)) if speed >= _STAMP else None


def demo_figures(step: int, params: PondParams) -> tuple[Body, ...]:
    """One who wades across and stands a while; or a row, whose gaps open and close."""
    left, top, width, height = params.layout.visible
    across, down = coordinates.cell_of((1, 1), params.size)
    seconds = step / STEPS_A_SECOND

    def standing(number: int, x: float, y: float, tall: float, pose: Pose) -> Body:
        feet = (left + x * width) / across, (top + y * height) / down
        return figure(number, feet, tall * min(height, width) / down, across / down, pose)

    if params.bodies == "wading":
        way = min(max(1.6 * sine(seconds / 20), -1), 1)
        return (standing(0, 0.5 + 0.27 * way, 0.72, 0.42, walking(3.5 * way)),)
    arm = 74 + 16 * sine(seconds / 20)
    pose, apart = Pose(((arm, arm), (arm, arm))), 0.41 * min(height / width, 1)
    return tuple(standing(number, 0.5 + (number - 1.5) * apart, 0.52, 0.4, pose) for number in range(4))
