"""What is drawn over the water: stones and their spray, the dippers, the cursor and the figures."""

import math

from app.display.canvas import Canvas
from app.scenes.pond.looks import AMBER, RED, ROCK, ROCK_SHADES, SHADES, SHADOW, TEXT, WHITE
from app.scenes.pond.params import USUAL_SIZE, PondParams
from app.scenes.pond.sight import Sight
from app.scenes.pond.stones import Hop
from compute.hashing import mix

_SPRAY_STEPS, _SINK_STEPS, _DROPLETS = 22, 56, 12
_MOST_BRIGHT = 4
"""A hail of pale stones and spray would flash."""


class Marks:
    """`top` is the size of the top view, and `scale` its pixels in a cell."""

    def __init__(self, canvas: Canvas, top: tuple[int, int], scale: float) -> None:
        self.scale = scale
        self._canvas, self._top = canvas, top
        self._size = max(round(min(top[0] / USUAL_SIZE[0], top[1] / USUAL_SIZE[1])), 1)
        self._drawn: object = None

    def draw(self, sight: Sight) -> None:
        params, step, hops, figures = sight.params, sight.step, sight.hops, sight.figures
        places = [(self._pixel(*dipper.start), self._pixel(*dipper.end)) for dipper in sight.dippers]
        if self._drawn == (showing := (params, step if hops else None, places, figures)):
            return
        self._drawn, canvas, size = showing, self._canvas, self._size
        canvas.clear()
        for start, end in places:
            canvas.pen.line((start, end), AMBER, 2 * size)
            for point in (start, end):
                canvas.circle(*point, 3 * size, SHADOW)
                canvas.circle(*point, 2 * size, AMBER)
        self._cursor(params)
        flying = [hop for hop in hops if hop.start < step <= hop.end]
        for hop in sorted((hop for hop in hops if step > hop.end), key=lambda hop: hop.end)[-_MOST_BRIGHT:]:
            self._landed(hop, step - hop.end, params.view == "water")
        for hop in flying:
            self._flying(hop, (step - hop.start) / (hop.end - hop.start), bright=len(flying) <= _MOST_BRIGHT)
        y, what = self._top[1] + 2 * size, "Intensity" if params.view == "intensity" else "Height"
        canvas.text(4 * size, y, f"{what} along row {params.row}", TEXT, scale=size)
        if self._top[0] >= 300:
            canvas.text(self._top[0] - 4 * size, y, figures, AMBER, "right", scale=size)

    def _pixel(self, x: float, y: float) -> tuple[int, int]:
        return int((x + 0.5) * self.scale), int((y + 0.5) * self.scale)

    def _cursor(self, params: PondParams) -> None:
        y, right, size = self._pixel(0, params.row)[1], self._top[0] - 1, self._size
        for x in range(0, right, 8 * size):
            self._canvas.box(x, y, size, size, TEXT)
        for x, point in ((0, 7 * size), (right, right - 7 * size)):
            self._canvas.pen.polygon([(x, y - 4 * size), (point, y), (x, y + 4 * size)], RED)

    def _flying(self, hop: Hop, share: float, bright: bool) -> None:
        x, y = self._pixel(*(start + (end - start) * share for start, end in zip(hop.origin, hop.target, strict=True)))
        lift = round(math.dist(hop.origin, hop.target) * self.scale * 0.8 * share * (1 - share))
        self._oval(x + lift // 3, y, 4, 2, SHADOW)
        self._oval(x, y - lift, 6, 4, ROCK + 2)
        self._oval(x, y - lift - self._size, 5, 3, ROCK + (13 if bright else 8))
        self._oval(x - self._size, y - lift - 2 * self._size, 3, 1, ROCK + (ROCK_SHADES - 1 if bright else 11))

    def _landed(self, hop: Hop, age: int, sunlit: bool) -> None:
        x, y = self._pixel(*hop.target)
        if hop.ending == "grounds":
            self._oval(x, y, 5, 3, ROCK + 13)
            return
        if hop.ending == "sinks" and sunlit and (left := 1 - age / _SINK_STEPS) > 0:
            sway = round(2 * self._size * math.sin(age / 5))
            self._oval(
                x + sway, y + age * self._size // 8, 1 + 4 * left, 1 + 2 * left, 2 * SHADES + round(8 + 16 * left)
            )
        if (share := age / _SPRAY_STEPS) < 1:
            for droplet in range(_DROPLETS):
                chance = mix(hop.end, droplet)
                angle, reach = chance % 628 / 100, (10 + (chance >> 16) % 50 * hop.strength) * self._size
                rise = reach * (math.sin(angle) * 0.7 * share - 2.4 * share * (1 - share))
                side = self._size * (2 if share < 0.5 else 1)
                self._canvas.box(x + round(reach * share * math.cos(angle)), y + round(rise), side, side, WHITE)

    def _oval(self, x: int, y: int, across: float, down: float, colour: int) -> None:
        across, down = round(across * self._size), round(down * self._size)
        self._canvas.pen.ellipse((x - across, y - down, x + across, y + down), colour)
