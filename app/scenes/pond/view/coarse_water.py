"""Water that is drawn at half the resolution, under marks that are not."""

from collections.abc import Sequence
from dataclasses import replace

from app.drawing.doubler import Doubler
from app.drawing.geometry import Size, halved
from app.drawing.regions import Boxes, boxes_of, tiles_in_use
from app.drawing.render_target import RenderTarget
from app.scenes.pond.view.screen_layout import ScreenLayout
from app.scenes.pond.view.sprite_layer import LineSprite, SpriteLayer
from compute.gpu import Gpu
from shaders import SHADERS


class CoarseWater:
    """Enlarges what is drawn on `water`, by its `framing`, to fill the room of `painting`."""

    def __init__(self, gpu: Gpu, picture: Size, framing: ScreenLayout) -> None:
        self.framing = replace(framing, room=halved(framing.room), zoom=framing.zoom / 2)
        self.water = RenderTarget(gpu, self.framing.room)
        self._gpu = gpu
        self._room = (0, 0, *framing.room)
        self._doubler = Doubler(gpu, picture, framing.room[1])
        self.painting = self._doubler.painting
        self._layer = SpriteLayer(gpu, framing.room)
        self._marks: Sequence[LineSprite] = []
        self._marked: Boxes | None = None

    def enlarge(self, marks: Sequence[LineSprite]) -> None:
        if marks and marks != self._marks:
            self._marks = marks
            self._layer.clear()
            self._layer.mark(marks)
            self._marked = boxes_of(tiles_in_use(self._layer.image)) if self._gpu.software else None
        self._doubler.draw(self.water.picture)
        if marks:
            self._layer.bind(1)
            last = self.framing.room[0] - 1, self.framing.room[1] - 1
            self.painting.repaint(self._marked, SHADERS / "pond" / "marked.frag", {}, self._room, last=last)
