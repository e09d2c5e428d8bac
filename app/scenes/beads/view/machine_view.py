"""The machine, in five layers: the room, the machine posed in it, its fittings, the curve, and the beads.

Each layer is a copy of the last with more drawn on it, and only the beads are drawn on every frame.
"""

import math
from collections.abc import Iterator, Sequence
from typing import Protocol

import numpy as np

from app.config.knob_ranges import clamp
from app.drawing.geometry import Rect
from app.drawing.gpu_image import GpuImage
from app.drawing.theme import Role
from app.drawing.view import Box, Label, View, Viewport
from app.events import Place
from app.scenes.beads import gas
from app.scenes.beads.metrics import landmark
from app.scenes.beads.params import BeadParams
from app.scenes.beads.simulation import BeadSimulation
from app.scenes.beads.view import labels as words
from app.scenes.beads.view import sprites
from app.scenes.beads.view.layout import MachineLayout, Pane, lay_out
from app.scenes.beads.view.passes import layers_for
from compute.gpu import Gpu

_NOTE_WIDTH = 0.27
_NOTES: tuple[tuple[float, Role], ...] = ((0.145, "quiet"), (0.855, "text"))
"""The middle of each, as a share of the machine's width, and its colour."""


class MachineViewState(Protocol):
    """What the view reads of its scene."""

    simulation: BeadSimulation
    params: BeadParams
    step: int
    goal: str


class MachineView(View):
    """The view of a bean machine."""

    natural_size = (960, 540)

    def __init__(self, gpu: Gpu, view_state: MachineViewState) -> None:
        self._gpu = gpu
        self._view_state = view_state
        self._prepared_for: object = None
        self._token = object()
        """Tells this view's parts from those that another has left on the layers."""
        self._labels: list[Label] = []

    def draw(self, viewport: Viewport) -> GpuImage:
        simulation = self._view_state.simulation
        params = viewport.shown(self._view_state.params)
        layout, panes = self.layout_and_panes(viewport)
        if self._prepared_for != (layout, viewport.theme, simulation.machine):
            self._layers = layers_for(self._gpu, simulation.machine, layout, viewport.theme)
            self._prepared_for = (layout, viewport.theme, simulation.machine)
            self._layers.fitted_for = None
            self._gpu.collect()
        said = self._said(params, viewport.has_story)
        shows_curve = simulation.kind == "board" and params.curve and not params.clean
        sd = round(simulation.state.ledger.sd, 2) if shows_curve else 0
        fitted = (
            panes,
            simulation.state.opening,
            simulation.state.raised,
            simulation.pegs.places.tobytes(),
            sd,
            said,
            params.curve,
            params.clean,
        )
        fitted_for = (self._token, fitted, viewport.size, viewport.text, viewport.translator)
        if self._layers.fitted_for != fitted_for:
            self._layers.fitted_for = fitted_for
            notes = self._notes(viewport, said)
            self._labels = [label for note in notes for label in note.labels]
            if layout.chart:
                self._labels += words.chart_labels(viewport, _scaled(layout.chart, 1 / _shrink(viewport)), params.curve)
            fittings = np.concatenate(list(self._fittings(viewport, panes, notes)))
            self._layers.fit(panes, fittings, self._curves(viewport, panes, sd) if sd else None)
        picture = self._layers.fill(panes, simulation, params.colours)
        if layout.chart:
            self._layers.chart(_plot(viewport, layout.chart), simulation.state.speeds, params.curve)
        return picture

    def labels(self, viewport: Viewport) -> Sequence[Label]:
        return self._labels

    def world_box(self, viewport: Viewport) -> Box:
        """When it stands upright."""
        layout, _ = self.layout_and_panes(viewport)
        width, height = np.multiply(self._view_state.simulation.machine.size, layout.whole.zoom) / layout.size
        x, y = np.divide(layout.whole.centre, layout.size)
        return x - width / 2, y - height / 2, width, height

    def shown_at(self, viewport: Viewport, at: Place) -> Place:
        layout, panes = self.layout_and_panes(viewport)
        x, y = panes[0].pixels_of(np.multiply(at, self._view_state.simulation.machine.size)) / layout.size
        return float(x), float(y)

    def touch_at(self, viewport: Viewport, x: float, y: float) -> Place:
        """A finger on a lens acts on what the lens shows."""
        layout, (whole, *lenses) = self.layout_and_panes(viewport)
        pixel = (x * layout.size[0], y * layout.size[1])
        pane = next((lens for lens in lenses if math.dist(pixel, lens.centre) < lens.radius), whole)
        across, down = np.divide(pane.place_of(pixel), self._view_state.simulation.machine.size)
        return clamp(float(across), 0, 1), clamp(float(down), 0, 1)

    def locate(self, viewport: Viewport, where: str | Place) -> Place | None:
        simulation = self._view_state.simulation
        if not simulation.state.cycle.collecting:
            return None
        if simulation.kind == "gas" and where in ("peak", "tail"):
            layout, _ = self.layout_and_panes(viewport)
            if not layout.chart:
                return None
            left, top, width, height = _plot(viewport, layout.chart)
            speeds = simulation.state.speeds
            share = round(math.sqrt(speeds.square) / speeds.bar * (0.7 if where == "peak" else 2)) / gas.BARS
            down = 0.75 if where == "peak" else 0.98
            return (left + share * width) / layout.size[0], (top + down * height) / layout.size[1]
        at = landmark(simulation, where) if isinstance(where, str) else where
        return self.shown_at(viewport, at) if at else None

    def layout_and_panes(self, viewport: Viewport) -> tuple[MachineLayout, tuple[Pane, ...]]:
        view_state = self._view_state
        layout = lay_out(view_state.simulation.machine, viewport.shown(view_state.params), viewport)
        return layout, layout.posed(
            view_state.simulation.angle, view_state.simulation.state.handling.jolt(view_state.step)
        )

    def _said(self, params: BeadParams, has_story: bool) -> tuple[str, ...]:
        simulation = self._view_state.simulation
        if simulation.kind != "board" or params.clean or not simulation.state.cycle.collecting:
            return ()
        if has_story:
            return (
                (words.remark(simulation, params),)
                if simulation.state.ledger.upset and not self._view_state.goal
                else ()
            )
        return words.remark(simulation, params), words.curve_note() if params.curve else ""

    def _notes(self, viewport: Viewport, said: tuple[str, ...]) -> list[words.Note]:
        """In the bins' upper corners, which the beads seldom reach. They keep still while the machine is shaken."""
        machine = self._view_state.simulation.machine
        steady = self.layout_and_panes(viewport)[0].posed(self._view_state.simulation.angle, (0, 0))[0]
        shrink = _shrink(viewport)
        room = _NOTE_WIDTH * machine.width * self.layout_and_panes(viewport)[0].whole.zoom / shrink
        notes = []
        for text, (share, colour) in zip(said, _NOTES, strict=False):
            x, y = steady.pixels_of((share * machine.width, machine.bins_y + 0.035 * machine.size[1])) / shrink
            if text:
                notes.append(words.note(viewport, text, x, y, room, colour))
        return notes

    def _curves(self, viewport: Viewport, panes: tuple[Pane, ...], sd: float) -> sprites.SpriteInstances:
        simulation, line = self._view_state.simulation, _line(viewport)
        return np.concatenate(
            [sprites.bell(simulation, pane, sd, line * math.sqrt(pane.zoom / panes[0].zoom)) for pane in panes]
        )

    def _fittings(
        self, viewport: Viewport, panes: tuple[Pane, ...], notes: list[words.Note]
    ) -> Iterator[sprites.SpriteInstances]:
        whole, *lenses = panes
        for pane in panes:
            yield from sprites.fittings(self._view_state.simulation, pane)
        for lens in lenses:
            yield from sprites.leader(whole, lens, 0.55 * _line(viewport))
        for note in notes:
            yield sprites.plaque(_scaled(note.rect, _shrink(viewport)), 0.4 * viewport.text * _shrink(viewport))


def _line(viewport: Viewport) -> float:
    return max(0.0034 * min(viewport.pixels), 1.6)


def _shrink(viewport: Viewport) -> float:
    return viewport.pixels[0] / viewport.size[0]


def _scaled(rect: Rect, factor: float) -> Rect:
    left, top, width, height = (round(length * factor) for length in rect)
    return left, top, width, height


def _plot(viewport: Viewport, chart: Rect) -> Rect:
    """The part of the chart that its bars stand in."""
    text = round(viewport.text * _shrink(viewport))
    left, top, width, height = chart
    return left + text, top + 2 * text, max(width - 2 * text, 1), max(height - 4 * text, 1)
