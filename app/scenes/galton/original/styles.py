"""How each rule's board looks, and where it stands on the screen."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from app.config.localized_text import phrase
from app.drawing import palettes
from app.drawing.canvas import circle_mask
from app.drawing.palettes import BLUE, CYAN, GREEN, ORANGE, RED, WHITE
from app.scenes.galton.params import GaltonParams
from compute.fix15 import ONE
from compute.galton.balls import Projection
from compute.galton.board import CENTRE_X, PEG_PITCH, Board, Rule

SIZE = (640, 480)
BASE = 468
"""The row that the bars stand on."""
GLOW_START = 32
"""The first of the density ramp's indices."""


@dataclass(frozen=True)
class BoardStyle:
    """The colours and sizes of one rule's screen."""

    about: str
    ball: int
    crowd: int
    """A dimmer colour, mixed in on a crowded board."""
    radius: int
    hollow: bool
    bars: int
    from_lowest: bool = False
    """Bars run from the lowest bin to the highest, rather than from zero."""


LOOKS: dict[Rule, BoardStyle] = {
    "rp2040": BoardStyle(phrase("RP2040 bounces"), BLUE, BLUE, 1, False, WHITE, from_lowest=True),
    "rp2350": BoardStyle(phrase("RP2350 bounces"), CYAN, BLUE, 4, True, GREEN),
    "ideal": BoardStyle(phrase("ideal coin tosses"), ORANGE, RED, 4, False, BLUE),
}


def dimmed(params: GaltonParams, balls: int) -> int:
    """How many quarters of a ball take the dimmer colour.

    Bright balls flicker when they are many enough to fill the board, unless they cover it steadily.
    """
    calm = params.bounciness < 0.35 and params.gravity < 0.6
    return 0 if balls <= 100 else 2 if calm and not 400 <= balls < 9000 else 4


def palette() -> palettes.Palette:
    colours = palettes.vga16()
    glow = {0: (0, 0, 0), 0.2: (20, 10, 80), 0.45: (130, 30, 140), 0.68: (240, 90, 50), 0.86: (255, 200, 60)}
    colours[GLOW_START:] = palettes.ramp(glow | {1: (255, 255, 240)}, 256 - GLOW_START)
    return colours


@dataclass(frozen=True)
class ScreenGeometry:
    """The place of the board on the originals' screen.

    A board with more than 16 rows shrinks about the top centre of the screen.
    """

    board: Board

    @cached_property
    def zoom(self) -> int:
        """In fix15."""
        return SIZE[0] * ONE // self.board.width

    def length(self, pixels: float) -> int:
        return round(pixels * self.zoom / ONE)

    def place(self, x: float, y: float) -> tuple[int, int]:
        return CENTRE_X + self.length(x - CENTRE_X), self.length(y)

    def bin_x(self, place: float) -> int:
        return CENTRE_X + self.length((place - self.board.rows / 2) * PEG_PITCH)

    @property
    def floor(self) -> int:
        return self.length(self.board.floor_y) + 5

    @property
    def projection(self) -> Projection:
        return Projection((CENTRE_X, 0), (self.zoom, self.zoom), self.floor)

    def sprite(self, look: BoardStyle) -> tuple[int, ...]:
        """Nine rows of nine bits, centred on the ball."""
        radius = max(self.length(look.radius), 1)
        pixels = np.pad(np.array(circle_mask(radius, not look.hollow or radius == 1)), 4 - radius)
        return tuple(int(row) for row in pixels @ (1 << np.arange(9)))
