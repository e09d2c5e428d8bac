"""A blueprint built to a size that suits its beads. Lengths are in diameters."""

import bisect
import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from app.config.knob_ranges import clamp
from app.errors import UserError
from app.scenes.beads.geometry import JAW_SLOPES, Geometry, measured
from app.scenes.beads.mask_analysis import Cells, joined_to, roomy
from compute.beads.forces import SUBSTEPS
from compute.beads.walls import MOST_RADIUS, Line, Pieces, Point, outline, pieces_of
from compute.fix15 import ONE

WIDEST = 8000
_USUAL_HEIGHT = 140
"""About that of a board of 3,000 beads. Times and forces are given for this, and scaled."""
_PISTON_OUT = 0.95
_PISTON_IN = 0.4
"""Its face, as shares of the width."""
_PACKED = 1.02
"""From bead to bead, as a hopper is filled."""
_GAS_SPACING = 3.1
_FULLNESS = {"board": 0.92, "hourglass": 0.62, "gas": 0.97}
_LEAST_WIDTH = 40
_LEAST_PITCH = 4.5
_STRAY = 2.3
"""Cells by which a wall may stand off from the blueprint's."""
_HEAP_LOAD = 7800
"""Gravity times the height. More would squeeze the lowest beads of a heap by a tenth."""
_RUN_SECONDS = 31.5
"""Until the usual board's beads have settled, over the root of its height over its gravity. It was measured."""


@dataclass(frozen=True)
class ScaledGeometry:
    """The shape of a bean machine, at its size in beads."""

    blueprint: Geometry
    width: int

    @property
    def world(self) -> tuple[int, int]:
        return self.width, math.ceil(self.blueprint.size[1] * self.cell)

    @property
    def cell(self) -> float:
        """The blueprint's unit."""
        return self.width / self.blueprint.size[0]

    @property
    def size(self) -> Point:
        return self.width, self.blueprint.size[1] * self.cell

    @property
    def gate(self) -> Point:
        return self.width / 2, self.blueprint.gate_y * self.cell

    @property
    def bins_y(self) -> float:
        return self.blueprint.bins_y * self.cell

    @property
    def pitch(self) -> float:
        return self.blueprint.pitch * self.cell

    @property
    def scale(self) -> float:
        """How many times larger, and slower, it is than the usual one."""
        return self.size[1] / _USUAL_HEIGHT

    @property
    def weight(self) -> int:
        return int(clamp(_HEAP_LOAD // self.world[1], 2, 110))

    def substeps(self, longest_run: float | None) -> int:
        """In each step, for a run to end within so many seconds."""
        pace = _RUN_SECONDS * math.sqrt(self.world[1] / self.weight) / longest_run if longest_run else 1
        return math.ceil(SUBSTEPS * max(pace, 1))

    @property
    def peg_radius(self) -> float:
        return min(self.blueprint.peg_radius * self.cell, MOST_RADIUS)

    @property
    def finger_radius(self) -> float:
        return 0.04 * max(self.size) + 1

    @property
    def rod_radius(self) -> float:
        """Of the bins' dividers, and of the edges of the gate's jaws."""
        return max(0.0018 * self.width, 0.2)

    @property
    def widest_gate(self) -> float:
        return 2 * (self.blueprint.neck * self.cell - self.rod_radius)

    def piston_face(self, pushed: float) -> float:
        return self.width * (_PISTON_OUT + (_PISTON_IN - _PISTON_OUT) * pushed)

    def gas_area(self, face: float) -> float:
        """With the piston's face here."""
        return self._hollow_area - (self.width - face) * self.size[1]

    @cached_property
    def _hollow_area(self) -> float:
        return int(self.blueprint.hollow.sum()) * self.cell * self.cell

    @cached_property
    def pegs(self) -> NDArray[np.int64]:
        """In fix15."""
        return np.asarray(np.rint(np.array(self.blueprint.pegs).reshape(-1, 2) * (self.cell * ONE)), np.int64)

    @cached_property
    def fixed_walls(self) -> Pieces:
        rings = [(ring * (self.cell / 2)).tolist() for ring in self.blueprint.outlines]
        places = [divider * self.pitch for divider in range(1, self.blueprint.bins)]
        dividers = [((x, self.bins_y), (x, self.size[1]), self.rod_radius) for x in places]
        return pieces_of([*dividers, *(side for ring in rings for side in outline(ring))])

    def moving_walls(self, pegs: NDArray[np.int64], raised: float, opening: float) -> Pieces:
        """The pegs at these places, and two pointed jaws that are `opening` apart."""
        studs = np.zeros((len(pegs), 6), np.int64)
        studs[:, :2] = pegs
        studs[:, 5] = round(self.peg_radius * raised * 256)
        x, y = self.gate
        length = self.widest_gate / 2 + self.rod_radius
        rise = length * JAW_SLOPES[self.blueprint.kind]
        jaws: list[Line] = []
        for side in (-1, 1):
            tip = x + side * (opening / 2 + self.rod_radius)
            jaws += [((tip, y), (tip + side * length, y + way * rise), self.rod_radius) for way in (-1, 1)]
        return np.concatenate([studs if raised else studs[:0], pieces_of(jaws)])

    @cached_property
    def inside(self) -> Cells:
        """Where a bead's middle can get to from the gate, or in a gas from the piston."""
        blueprint = self.blueprint
        width, height = blueprint.size
        room = roomy(blueprint.hollow, 0.5 / self.cell + _STRAY)
        if blueprint.kind == "gas":
            room[:, int(width * _PISTON_OUT - 0.5 / self.cell) :] = False
            return joined_to(room, width * 2 // 3, height // 2)
        return joined_to(room, width // 2, blueprint.gate_y)

    def starting_places(self, count: int) -> NDArray[np.int32]:
        places = self.lattice()
        return places[np.arange(count) * len(places) // count] if self.blueprint.kind == "gas" else places[:count]

    def lattice(self) -> NDArray[np.int32]:
        """A close-packed lattice through the hopper, from the gate upwards. A gas has a roomy one throughout."""
        gas = self.blueprint.kind == "gas"
        half = round((_GAS_SPACING if gas else _PACKED) * ONE / 2)
        lowest = self.size[1] - 1 if gas else self.gate[1] - self.blueprint.throat * self.cell - 0.6
        most = self.width * ONE // (2 * half)
        halves = np.arange(-most, most + 1)
        halves = halves[np.argsort(np.abs(halves), kind="stable")]
        cell = self.cell * ONE
        last = self.blueprint.size[0] - 1
        rows = [np.zeros((0, 2), np.int32)]
        for row, y in enumerate(range(round(lowest * ONE), 0, -round(half * math.sqrt(3)))):
            xs = self.width * ONE // 2 + half * halves[halves % 2 == row % 2]
            xs = xs[self.inside[int(y / cell), (xs / cell).astype(int).clip(0, last)]]
            rows.append(np.stack([xs, np.full_like(xs, y)], axis=1).astype(np.int32))
        return np.concatenate(rows)

    @property
    def blockage(self) -> str | None:
        """What a bead cannot do here that it should."""
        blueprint = self.blueprint
        margin = blueprint.throat + blueprint.neck
        if blueprint.kind == "gas":
            stroke = blueprint.hollow[:, round(blueprint.size[0] * _PISTON_IN) - 8 :]
            return None if stroke.all() else f"is in the piston's way: keep the right-hand {1 - _PISTON_IN:.0%} clear"
        if not self.inside[: max(round(blueprint.gate_y - margin), 1)].any():
            return "seals the gate: no bead can get to it from above"
        goal = blueprint.bins_y if blueprint.bins else min(blueprint.gate_y + margin, blueprint.size[1] - 1)
        if not self.inside[round(goal) :].any():
            return f"seals the gate: no bead can get from it to the {'bins' if blueprint.bins else 'lower chamber'}"
        return None


@lru_cache(8)
def sized(drawn: Geometry, beads: int, given_width: int | None) -> ScaledGeometry:
    """Large enough for the beads, unless its width is given."""
    blueprint = measured(drawn)
    least = math.ceil(max(_LEAST_WIDTH, _LEAST_PITCH * blueprint.bins, _least_for_rows(blueprint)))
    if given_width and given_width < least:
        raise UserError(f"width: {given_width} leaves a bead no room among these parts. It must be {least} or more.")
    spacing = _GAS_SPACING if blueprint.kind == "gas" else _PACKED
    hopper = max(int(blueprint.hollow[: blueprint.gate_y].sum()), 1) * _FULLNESS[blueprint.kind]
    needed = blueprint.size[0] * spacing * math.sqrt(beads * math.sqrt(0.75) / hopper)
    width = given_width or int(clamp(math.ceil(needed), least, WIDEST))
    while True:
        machine = ScaledGeometry(blueprint, width)
        if machine.blockage:
            raise UserError(_blamed(machine))
        room = len(machine.lattice())
        if room >= beads:
            return machine
        if given_width or width == WIDEST:
            cure = "Raise width, or leave it unset." if given_width else "Make more room above the gate."
            raise UserError(f"beads: {beads:,} cannot fit. A machine {width:,} wide holds {room:,}. {cure}")
        width = min(math.ceil(width * math.sqrt(beads / max(room, 1))), WIDEST)


def _least_for_rows(blueprint: Geometry) -> float:
    """The width at which two beads can pass between a peg and its neighbours in the next rows."""
    if blueprint.rows < 2:
        return 0
    drop = (blueprint.bins_y - blueprint.gate_y - blueprint.throat - 0.45 * blueprint.pitch) / (blueprint.rows - 1)
    apart = min(math.sqrt(drop * drop + blueprint.pitch**2 / 4), 2 * drop) - 2 * blueprint.peg_radius
    if apart < 1:
        raise UserError(f"rows: {blueprint.rows} rows of pegs this large do not fit. Use fewer rows, or more bins.")
    return 1.6 * blueprint.size[0] / apart


def _blamed(machine: ScaledGeometry) -> str:
    """Names the shape with which the machine becomes blocked."""
    blueprint = machine.blueprint

    def blocked(shapes: int) -> bool:
        return ScaledGeometry(blueprint.with_only(shapes), machine.width).blockage is not None

    if blocked(0):
        return f"mask: {blueprint.mask} {machine.blockage}." if blueprint.mask else f"width: it {machine.blockage}."
    place = bisect.bisect_left(range(len(blueprint.shapes)), True, key=blocked)
    shape = blueprint.shapes[place - 1]
    where = "" if shape.corners else f" at {list(shape.at)}"
    return f"shapes[{place}], the {shape.form}{where}, {machine.blockage}."
