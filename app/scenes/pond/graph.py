"""The slice: a graph of the cursor's row, beneath the water and in line with it."""

from app.display.painting import Painting
from app.display.theme import Theme
from app.scenes.pond.framing import Framing
from app.scenes.pond.sight import PondSight
from compute.gpu import Gpu
from shaders import SHADERS

LABEL_SHARE = 0.3
"""Of the graph's height, kept clear at its top."""
_SHADERS = SHADERS / "pond"
_POND_GAIN = 2.5
"""Rain makes lower waves than a tank's dippers do."""


class Graph:
    def __init__(self, gpu: Gpu, framing: Framing, theme: Theme) -> None:
        self._gpu = gpu
        self._framing = framing
        self._theme = theme
        self._columns = gpu.image((framing.room[0], 1), 2, "f4", zeroed=False)

    def draw(self, painting: Painting, sight: PondSight) -> None:
        params = sight.params
        framing = self._framing
        theme = self._theme
        width, top = framing.room
        height = painting.picture.size[1] - top
        if not height:
            return
        waves = params.view != "intensity"
        left, _, right, _ = framing.bounds
        for binding, image in enumerate((sight.water.now, sight.water.intensity, self._columns)):
            image.bind_to_image(binding)
        self._gpu.kernel(_SHADERS / "slice.comp").run(
            row=params.row,
            first_cell=framing.corner[0],
            zoom=framing.zoom,
            ends=(framing.visible[0], framing.visible[0] + framing.visible[2] - 1),
            gain=sight.gain * (_POND_GAIN if params.view == "water" else 1),
            waves=waves,
            envelope=waves and params.averaged,
        )
        pen = max(height / 100, 0.6)
        lowest = top + 0.92 * height
        highest = top + LABEL_SHARE * height
        zero = (lowest + highest) / 2 if waves else lowest
        painting.paint(
            _SHADERS / "graph.frag",
            rect=(0, top, width, height),
            top=top,
            zero=zero,
            swing=zero - highest,
            pen=pen,
            ends=(left, right),
            envelope=waves and params.averaged,
            ink=theme.shade("second" if waves else "accent"),
            background=theme.shade("background"),
            quiet=theme.shade("quiet"),
            accent=theme.shade("accent"),
        )
