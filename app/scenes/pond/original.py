"""The RP2040's pond, and its screen: 320x240 in RRRGGGBB, with the pond from above and its slice from the side."""

from collections.abc import Sequence

from app.drawing.canvas import Canvas
from app.drawing.indexed_screen import IndexedScreen, ShaderLayer
from app.drawing.palettes import vga256
from app.drawing.view import PixelView, Viewport
from app.scenes.base import SceneContext
from app.scenes.fingers import Gesture
from app.scenes.pond import stones
from app.scenes.pond.base import WaterScene
from app.scenes.pond.params import ORIGINAL_SIDE, PondParams
from app.scenes.pond.stones import Hop, Splash
from shaders import SHADERS

_OPENING = ((20, 0, 0.3), (0, 40, 0.3))
_OPENING_EVERY = 10_000
_SIZE = (320, 240)
_LEFT = 100
_RIGHT = _LEFT + 2 * ORIGINAL_SIDE
_WHITE, _RED, _GREEN, _STONE = 0xFF, 0xE0, 0x1C, 0x40


class OriginalPond(WaterScene):
    """The 85x85 pond of the RP2040."""

    rate = 30
    cycle = ("cursor",)
    strike_shapes = ("pyramid",)

    def __init__(self, context: SceneContext, params: PondParams) -> None:
        super().__init__(context, params)
        self._screen = IndexedScreen(context.gpu, _SIZE, vga256())
        self._drawn: object = None
        self.view = PixelView(self._screen, self._paint)

    def gestures(self) -> Sequence[Gesture]:
        return [Gesture("", (0.6, 0.4))]

    def flight(self, peak_g: float) -> list[Hop]:
        return stones.original_throw(self.context.seed, self.state.throws, self.step)

    def land(self, hop: Hop) -> None:
        self.state.strikes.append(Splash(self.step, *hop.target, hop.strength))

    def dip(self, x: float, y: float, steps_since: int) -> None:
        self.state.strikes.append(Splash(self.step, int(x), int(y), 0.1))

    def cell_at(self, at: tuple[float, float]) -> tuple[float, float]:
        return (at[0] * _SIZE[0] - _LEFT) / 2, at[1] * _SIZE[1] / 2

    def begin_step(self) -> None:
        if self.step % _OPENING_EVERY == 0:
            self.state.strikes += [Splash(self.step, *strike) for strike in _OPENING]

    def _paint(self, viewport: Viewport) -> None:
        row = self.params.row
        # The original colours each cell before it moves the new heights in, so its top view is an update behind.
        images = [self.water.before, self.water.now]
        self._screen.layer = ShaderLayer(SHADERS / "pond" / "rp2040.glsl", images, {"cursor": row}, {"LEFT": _LEFT})
        flying = [hop.target for hop in self.state.hops if hop.start < self.step <= hop.end]
        if self._drawn == (row, flying, viewport.translator):
            return
        self._drawn = (row, flying, viewport.translator)
        canvas = self._screen.canvas
        _letter(canvas, viewport)
        canvas.box(_RIGHT, 2 * row, 10, 2, _RED)
        canvas.text(_RIGHT + 15, max(2 * row - 4, 0), str(row), _RED)
        for x, y in flying:
            canvas.circle(_LEFT + 2 * int(x), 2 * int(y), 3, _STONE)


def _letter(canvas: Canvas, viewport: Viewport) -> None:
    translator = viewport.translator
    font = viewport.theme.font
    canvas.clear()
    canvas.pen.rounded_rectangle((26, 16, 92, 60), 1, outline=_GREEN)
    for line, text in enumerate(("ECE4760:", *translator.tr("Pond Water Simulation").split(maxsplit=2))):
        canvas.words(30, 19 + 10 * line, text, _GREEN, font, 62)
    canvas.words(30, 79, translator.tr("Top View:"), _WHITE, font, _LEFT - 30)
    canvas.words(30, 199, translator.tr("Side View:"), _WHITE, font, _LEFT - 30)
