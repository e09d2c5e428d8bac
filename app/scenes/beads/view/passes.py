"""The passes that draw a machine. `stamp.glsl` says how things are laid over one another."""

import math
from functools import lru_cache

import moderngl
import numpy as np

from app.drawing.geometry import Rect
from app.drawing.gpu_image import GpuImage
from app.drawing.render_target import RenderTarget, bind_as_words
from app.drawing.theme import Theme
from app.scenes.beads import gas
from app.scenes.beads.params import Colours
from app.scenes.beads.scaled_geometry import ScaledGeometry
from app.scenes.beads.simulation import BeadSimulation
from app.scenes.beads.view.background import clearance_image, painted_plate
from app.scenes.beads.view.layout import MachineLayout, Pane
from app.scenes.beads.view.sprites import SpriteInstances, by_family, most_pixels
from compute.boids.grid import ROW, over
from compute.dispatch_config import groups
from compute.gpu import Gpu
from shaders import SHADERS

_HERE = SHADERS / "beads"
_COLOURINGS = ("plain", "last bin", "start", "speed")
_LEAST_SHADOWED = 9
"""Pixels across a bead. Smaller shadows cost more than they show."""
_LENS_RIM = 1.16
_MOST_BLUR = 0.85
_BLURRING_SPEED = 0.0002
"""Turns a step."""
_MOST_UNFILTERED = 1280 * 720
"""Pixels. Up to here a plate is painted twice as fine and not filtered, which llvmpipe turns far faster."""
_STAMPING = {False: (64, 16), True: (16, 2048)}
"""On a card, and in software: the threads in a group, and the most pixels of a part that each takes."""


class RenderPasses:
    """The render passes of a bean machine."""

    def __init__(self, gpu: Gpu, machine: ScaledGeometry, layout: MachineLayout, theme: Theme) -> None:
        self.fitted_for: object = None
        """Whatever its user takes to fix the parts, so as not to `fit` the same ones again."""
        self._gpu = gpu
        self._layout = layout
        self._theme: dict[str, object] = {
            "picture_size": layout.size,
            "daylight": float(theme.light),
            **theme.shades("background", "panel", "text", "accent", "second"),
        }
        layers = (RenderTarget(gpu, layout.size) for _ in range(5))
        self._room, self._posed, self._fitted, self._charted, self._whole = layers
        self._bars = gpu.image((gas.BARS, 1), 1, "f4")
        self._parts = gpu.image((3, 1), 4, "f4")
        self._panes: tuple[Pane, ...] = ()
        self._fittings: object = None
        reach = math.hypot(*layout.outer) * layout.whole.zoom / 2
        self._room.paint(
            _HERE / "room.frag",
            None,
            None,
            hub=layout.whole.centre,
            reach=reach,
            chart=layout.chart or (-99, -99, 0, 0),
            **self._theme,
        )
        clearances = clearance_image(gpu, machine.blueprint)
        self._plates = []
        for pane in (layout.whole, *layout.lenses):
            clearances.use(1)
            fine = 2 if math.prod(layout.size) <= _MOST_UNFILTERED and not pane.radius else 1
            self._plates.append((painted_plate(gpu, machine, pane, fine, self._theme), pane.zoom, fine))

    def fit(self, panes: tuple[Pane, ...], fittings: SpriteInstances, curves: SpriteInstances | None) -> None:
        """The curves change far more often than the rest."""
        if panes != self._panes:
            self._posed.copy(self._room.picture)
            for pane, plate in zip(panes, self._plates, strict=True):
                self._pose(pane, *plate)
            self._panes = panes
        if self._fittings != (panes, fittings.tobytes()):
            self._fittings = panes, fittings.tobytes()
            self._lay(self._fitted, self._posed)
            self._stamp(fittings)
        self._lay(self._charted, self._fitted)
        if curves is not None:
            self._posed.picture.image.bind_to_image(1, write=False)
            self._stamp(curves)

    def _stamp(self, parts: SpriteInstances) -> None:
        parts, families = by_family(parts)
        if self._parts.height < len(parts):
            self._parts = self._gpu.image((3, len(parts)), 4, "f4", zeroed=False)
        self._parts.write(parts, (0, 0, 3, len(parts)))
        self._parts.bind_to_image(0, write=False)
        group, turns = _STAMPING[self._gpu.software]
        for family, count in enumerate(families):
            stamp = self._gpu.kernel(_HERE / "parts.comp", FAMILY=family, GROUP=group)
            if count:
                first = sum(families[:family])
                pixels = min(most_pixels(parts[first : first + count]), math.prod(self._layout.size))
                stamp.run(count, groups(pixels, group * turns), first_part=first, **self._theme)

    def fill(self, panes: tuple[Pane, ...], simulation: BeadSimulation, colours: Colours) -> GpuImage:
        beads = simulation.beads
        gpu = self._gpu
        self._lay(self._whole, self._charted)
        beads.bind()
        columns, _ = over(ROW)
        for pane in panes:
            stamp = gpu.kernel(_HERE / "beads.comp", SHADOWS=pane.zoom >= _LEAST_SHADOWED, LENS=pane.radius > 0)
            for first, rows in gpu.slices(groups(beads.count, ROW), ROW, gpu.plan.most_bead_substeps):
                stamp.run(
                    rows,
                    columns,
                    first_row=first,
                    count=beads.count,
                    blur=0 if pane.radius else min(simulation.leaning / _BLURRING_SPEED, _MOST_BLUR),
                    colouring=_COLOURINGS.index(colours),
                    bins=simulation.machine.blueprint.bins,
                    top_speed=simulation.state.speeds.bar * gas.BARS if simulation.kind == "gas" else 1.5,
                    **_placing(pane),
                    **self._theme,
                )
        return self._whole.picture

    def chart(self, plot: Rect, speeds: gas.Speeds, curve: bool) -> None:
        """After `fill`. The curve's peak stands at a fixed share of the height until the gas is heated."""
        typical = math.sqrt(max(speeds.square, 1e-6)) / speeds.bar
        tallest = 1.45 * math.sqrt(2 / math.e) / min(typical, gas.STARTING_SPEED / gas.Speeds().bar)
        self._bars.write(np.array(speeds.shares or [0] * gas.BARS, np.float32) / np.float32(tallest))
        self._bars.bind_to_image(0, write=False)
        uniforms = {"plot": plot, "typical": typical, "tallest": tallest, "curve": curve}
        self._whole.paint(_HERE / "chart.frag", {"BARS": gas.BARS}, plot, **uniforms, **self._theme)

    def _pose(self, pane: Pane, plate: moderngl.Texture, painted_zoom: float, fine: int) -> None:
        texels = fine * painted_zoom / pane.zoom
        cos, sin = map(abs, pane.way)
        across, down = (side / texels / 2 for side in plate.size)
        halves = (
            (pane.radius * _LENS_RIM,) * 2 if pane.radius else (across * cos + down * sin, across * sin + down * cos)
        )
        left, top = np.maximum(np.subtract(pane.centre, halves), 0).astype(int).tolist()
        right, bottom = np.minimum(np.add(pane.centre, halves) + 1, self._layout.size).astype(int).tolist()
        plate.use(1)
        bind_as_words(plate, 0)
        self._room.picture.image.bind_to_image(1, write=False)
        self._posed.paint(
            _HERE / "pose.frag",
            {"LENS": pane.radius > 0, "NEAREST": fine > 1},
            (left, top, max(right - left, 1), max(bottom - top, 1)),
            texels=texels,
            plate_size=plate.size,
            way=pane.way,
            clip=pane.clip,
            **self._theme,
        )

    @staticmethod
    def _lay(layer: RenderTarget, beneath: RenderTarget) -> None:
        layer.copy(beneath.picture)
        beneath.picture.image.bind_to_image(1, write=False)
        layer.picture.image.bind_to_image(2)


@lru_cache(4)
def layers_for(gpu: Gpu, machine: ScaledGeometry, layout: MachineLayout, theme: Theme) -> RenderPasses:
    """They outlast their scene, since painting them again would cost a show several frames at each return."""
    return RenderPasses(gpu, machine, layout, theme)


def _placing(pane: Pane) -> dict[str, object]:
    return {"focus": pane.focus, "zoom": pane.zoom, "way": pane.way, "clip": pane.clip}
