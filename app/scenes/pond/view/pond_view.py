"""The fullscreen pond: the water from above, and its slice beneath."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from app.drawing.geometry import Size
from app.drawing.gpu_image import GpuImage
from app.drawing.graph import Graph
from app.drawing.render_target import RenderTarget
from app.drawing.translator import Translator
from app.drawing.view import Box, Label, View, Viewport
from app.events import Place
from app.scenes.base import SceneContext
from app.scenes.common.depth_map import Ground
from app.scenes.pond import coordinates
from app.scenes.pond.metrics import cell_of_place, find_moving, request_landmark
from app.scenes.pond.params import PondParams
from app.scenes.pond.view.coarse_water import CoarseWater
from app.scenes.pond.view.instrument_marks import figure_in_units, figure_labels, instrument_labels
from app.scenes.pond.view.probe_graph import probe_graph
from app.scenes.pond.view.screen_layout import screen_layout_of
from app.scenes.pond.view.slice_graph import SliceGraph
from app.scenes.pond.view.sprites import PondSprites
from app.scenes.pond.view.sunlit import SunlitRenderer
from app.scenes.pond.view.tank_renderer import TankRenderer
from app.scenes.pond.view.view_state import PondViewState
from compute.readback import LateReading

_STEPS_A_READING = {"focus": 30, "crest": 30, "calm": 30, "fish": 1}
"""Of the landmarks that are read from the GPU."""


class PondView(View):
    """The view of a pond or a tank."""

    can_be_coarse = True

    def __init__(
        self, context: SceneContext, params: Callable[[], PondParams], view_state: Callable[[], PondViewState]
    ) -> None:
        self._params = params
        self._gpu = context.gpu
        self._live = context.live
        self._view_state = view_state
        self._built_for: object = None
        self._laid: Ground | None = None
        self._landmarks: dict[str, LateReading[Place | None]] = defaultdict(
            lambda: LateReading(context.gpu.driver, context.live)
        )
        self._painting: RenderTarget
        self._coarse: CoarseWater | None = None
        self._water: SunlitRenderer | TankRenderer
        self._graph: SliceGraph

    @property
    def natural_size(self) -> Size:  # type: ignore[override]
        return coordinates.natural_size(self._params().size)

    @property
    def has_own_buttons(self) -> bool:  # type: ignore[override]
        return self._params().tools

    @property
    def has_graphs(self) -> bool:  # type: ignore[override]
        return bool(self._params().probes)

    @property
    def is_laboratory(self) -> bool:  # type: ignore[override]
        return self._params().tools or bool(self._params().probes)

    @property
    def has_own_controls(self) -> Sequence[str]:  # type: ignore[override]
        return ("view", "cursor", "look") if self._params().is_tank else ()

    def draw(self, viewport: Viewport) -> GpuImage:
        view_state = self._view_state()
        params = viewport.shown(view_state.params)
        view_state = view_state if params is view_state.params else replace(view_state, params=params)
        view_state.traces()  # keeps them fresh for `graphs`
        framing = screen_layout_of(params, viewport.pixels, viewport.theme.text_size)
        wanted = (viewport.pixels, viewport.coarse, viewport.theme, framing, params.size, params.view, params.scenery)
        if wanted != self._built_for:
            kind = SunlitRenderer if params.view == "water" else TankRenderer
            self._coarse = coarse = CoarseWater(self._gpu, viewport.pixels, framing) if viewport.coarse else None
            self._painting = coarse.painting if coarse else RenderTarget(self._gpu, viewport.pixels)
            self._water = kind(self._gpu, view_state, coarse.framing if coarse else framing, viewport.theme)
            self._graph = SliceGraph(self._gpu, viewport.pixels[0], self._live)
            self._laid = None
            self._built_for = wanted
        if view_state.ground is not self._laid:
            self._water.lay_ground(view_state)
            self._laid = view_state.ground
        marks = list(PondSprites(view_state, framing).marks(viewport.theme))
        if self._coarse:
            self._water.draw(self._coarse.water, view_state, ())
            self._coarse.enlarge(marks)
        else:
            self._water.draw(self._painting, view_state, marks)
        self._graph.draw(self._painting, view_state, viewport)
        return self._painting.picture

    def labels(self, viewport: Viewport) -> Sequence[Label]:
        view_state = self._view_state()
        params = view_state.params
        framing = screen_layout_of(params, viewport.size, viewport.theme.text_size)
        return [
            *figure_labels(view_state, viewport),
            *self._graph.labels(params, viewport),
            *instrument_labels(params, framing, viewport),
        ]

    def graphs(self, viewport: Viewport) -> Sequence[Graph]:
        return probe_graph(self._view_state(), viewport)

    def figure_of(self, name: str, translator: Translator) -> str | None:
        return figure_in_units(name, self._params(), translator)

    def world_box(self, viewport: Viewport) -> Box:
        params = viewport.shown(self._params())
        framing = screen_layout_of(params, viewport.pixels, viewport.theme.text_size)
        left, top = framing.pixel_of(0, 0)
        right, bottom = framing.pixel_of(*coordinates.cell_of((1, 1), params.size))
        width, height = viewport.pixels
        return left / width, top / height, (right - left) / width, (bottom - top) / height

    def locate(self, viewport: Viewport, where: str | Place) -> Place | None:
        view_state = self._view_state()
        if not isinstance(where, str):
            cell: Place | None = cell_of_place(view_state.preset_params, where)
        elif where in _STEPS_A_READING:
            moment = view_state.step // _STEPS_A_READING[where]
            cell = self._landmarks[where].latest(moment, lambda: request_landmark(view_state, where))
        else:
            cell = find_moving(view_state, where)
        return cell and self.shown_at(viewport, coordinates.touch_of(cell, view_state.params.size))
