"""What is stamped over a machine's plate: pegs, jaws, the piston, the curve, and the rings that tie lenses to it."""

import math
from collections.abc import Iterator
from enum import IntEnum

import numpy as np
from numpy.typing import ArrayLike, NDArray

from app.drawing.geometry import Rect
from app.scenes.beads.geometry import JAW_SLOPES
from app.scenes.beads.simulation import BeadSimulation
from app.scenes.beads.view.layout import Pane
from compute.fix15 import ONE

SpriteInstances = NDArray[np.float32]
"""Rows as `parts.comp` reads them."""
_CURVE_PIECES = 72
_RING_PIECES = 32
_BEAD_AREA = 0.88
"""What a bead takes of a bin, with its share of the gaps."""
_EVERYWHERE = (0, 0, 1e6)


class SpriteKind(IntEnum):
    """What a sprite shows. The tens are its family in `parts.comp`."""

    PEG = 0
    SOCKET = 1
    CURVE = 10
    LINE = 11
    PLAQUE = 12
    JAW = 20
    STEEL = 21
    BRASS = 22


def by_family(parts: SpriteInstances) -> tuple[SpriteInstances, list[int]]:
    """Those that reach into their pane, in order of family, and how many each family has."""
    reach = parts[:, 4:7].sum(axis=1) * 2
    seen = parts[np.hypot(*(parts[:, :2] - parts[:, 8:10]).T) < parts[:, 10] + reach]
    families = seen[:, 7].astype(int) // 10
    return seen[np.argsort(families)], np.bincount(families, minlength=3).tolist()


def most_pixels(parts: SpriteInstances) -> int:
    """About how many the largest one's box holds."""
    ways = np.abs(parts[:, 2:4])
    reaches = ways * parts[:, 4:5] + ways[:, ::-1] * parts[:, 5:6] + parts[:, 6:7]
    return int((2 * reaches + 2).prod(axis=1).max())


def _parts(
    form: SpriteKind,
    centres: ArrayLike,
    ways: ArrayLike,
    halves: ArrayLike,
    rounding: float,
    clip: ArrayLike = _EVERYWHERE,
) -> SpriteInstances:
    rows = np.zeros((np.size(centres) // 2, 12), np.float32)
    rows[:, 0:2] = centres
    rows[:, 2:4] = ways
    rows[:, 4:6] = halves
    rows[:, 6:8] = rounding, form
    rows[:, 8:11] = clip
    return rows


def _strokes(
    form: SpriteKind, points: NDArray[np.float64], thickness: float, clip: ArrayLike = _EVERYWHERE
) -> SpriteInstances:
    spans = np.diff(points, axis=0)
    lengths = np.maximum(np.hypot(*spans.T), 1e-6)[:, None]
    return _parts(form, points[:-1] + spans / 2, spans / lengths, lengths * (0.5, 0), thickness / 2, clip)


def fittings(simulation: BeadSimulation, pane: Pane) -> Iterator[SpriteInstances]:
    machine = simulation.machine
    opening = simulation.state.opening
    cos, sin = pane.way
    if simulation.kind == "gas":
        width, height = machine.size
        plate = 0.024 * width
        for form, left, right, tall in (
            (SpriteKind.STEEL, opening + plate, width * 1.01, 0.036 * height),
            (SpriteKind.BRASS, opening, opening + plate, height),
        ):
            halves = np.multiply((right - left, tall), pane.zoom / 2) - 1
            yield _parts(form, pane.pixels_of(((left + right) / 2, height / 2)), pane.way, halves.clip(1), 1)
        return
    pegs = pane.pixels_of(simulation.pegs.places / ONE)
    radius = machine.peg_radius * pane.zoom
    if simulation.state.raised < 1:
        yield _parts(SpriteKind.SOCKET, pegs, pane.way, 0, radius, pane.clip)
    if simulation.state.raised:
        yield _parts(SpriteKind.PEG, pegs, pane.way, 0, radius * simulation.state.raised, pane.clip)
    x, y = machine.gate
    half = (machine.widest_gate / 2 + machine.rod_radius) / 2
    halves = (half * pane.zoom, 2 * half * JAW_SLOPES[simulation.kind] * pane.zoom)
    for side in (-1, 1):
        centre = pane.pixels_of((x + side * (opening / 2 + machine.rod_radius + half), y))
        yield _parts(
            SpriteKind.JAW, centre, (side * cos, side * sin), halves, machine.rod_radius * pane.zoom, pane.clip
        )


def bell(simulation: BeadSimulation, pane: Pane, sd: float, thickness: float) -> SpriteInstances:
    """The height to which the bins would fill, with `sd` in bins."""
    machine = simulation.machine
    bins = machine.blueprint.bins
    across = np.linspace(0, bins, _CURVE_PIECES + 1)
    shares = np.exp(-0.5 * ((across - bins / 2) / sd) ** 2) / (sd * math.sqrt(math.tau))
    heights = shares * simulation.beads.count * _BEAD_AREA / (machine.pitch - 2 * machine.rod_radius)
    places = np.stack([across * machine.pitch, np.maximum(machine.size[1] - heights, machine.gate[1])], axis=1)
    return _strokes(SpriteKind.CURVE, pane.pixels_of(places), thickness, pane.clip)


def leader(whole: Pane, lens: Pane, thickness: float) -> Iterator[SpriteInstances]:
    """A ring round what a lens shows, and a line from there to the lens."""
    centre = whole.pixels_of(lens.focus)
    radius = lens.radius / lens.zoom * whole.zoom
    angles = np.linspace(0, math.tau, _RING_PIECES + 1)
    yield _strokes(SpriteKind.LINE, centre + radius * np.stack([np.cos(angles), np.sin(angles)], axis=1), thickness)
    way = np.subtract(lens.centre, centre)
    way /= max(np.hypot(*way), 1)
    yield _strokes(
        SpriteKind.LINE, np.linspace(centre + way * radius, lens.centre - way * lens.radius * 1.05, 24), thickness
    )


def plaque(rect: Rect, rounding: float) -> SpriteInstances:
    left, top, width, height = rect
    halves = (width / 2 - rounding, height / 2 - rounding)
    return _parts(SpriteKind.PLAQUE, (left + width / 2, top + height / 2), (1, 0), halves, rounding)
