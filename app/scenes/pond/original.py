"""The original's screen: 320x240 in RRRGGGBB, with the pond from above and its slice from the side."""

from app.display.canvas import Canvas
from app.display.palettes import vga256
from app.display.screen import Layer, Screen
from app.scenes.pond.params import ORIGINAL_SIDE
from app.scenes.pond.sight import Sight
from compute.gpu import Gpu
from compute.pond.water import Water
from shaders import SHADERS

_SIZE, _LEFT = (320, 240), 100
_RIGHT = _LEFT + 2 * ORIGINAL_SIDE
_WHITE, _RED, _GREEN, _STONE = 0xFF, 0xE0, 0x1C, 0x40


class OriginalPicture:
    def __init__(self, gpu: Gpu, water: Water) -> None:
        self.screen = Screen(gpu, _SIZE, vga256())
        self._water = water
        self._drawn: object = None

    def cell_at(self, x: float, y: float) -> tuple[float, float]:
        return (x * _SIZE[0] - _LEFT) / 2, y * _SIZE[1] / 2

    def draw(self, sight: Sight) -> None:
        row = sight.params.row
        # The original colours each cell before it moves the new heights in, so its top view is an update behind.
        images = [self._water.before, self._water.now]
        self.screen.layer = Layer(SHADERS / "pond" / "rp2040.glsl", images, {"cursor": row}, {"LEFT": _LEFT})
        stones = [hop.target for hop in sight.hops if hop.start < sight.step <= hop.end]
        if self._drawn == (row, stones):
            return
        self._drawn, canvas = (row, stones), self.screen.canvas
        _letter(canvas)
        canvas.box(_RIGHT, 2 * row, 10, 2, _RED)
        canvas.text(_RIGHT + 15, max(2 * row - 4, 0), str(row), _RED)
        for x, y in stones:
            canvas.circle(_LEFT + 2 * int(x), 2 * int(y), 3, _STONE)


def _letter(canvas: Canvas) -> None:
    canvas.clear()
    canvas.pen.rounded_rectangle((26, 16, 92, 60), 1, outline=_GREEN)
    for line, text in enumerate(("ECE4760:", "Pond", "Water", "Simulation")):
        canvas.text(30, 19 + 10 * line, text, _GREEN)
    canvas.text(30, 79, "Top View:", _WHITE)
    canvas.text(30, 199, "Side View:", _WHITE)
