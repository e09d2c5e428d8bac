"""Where the board stands in a picture of any shape: a hopper, the pegs, the bins, and a strip for their counts."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from app.drawing.geometry import Rect
from app.drawing.view import Viewport
from app.scenes.galton.params import GaltonParams
from app.scenes.galton.view.lab_layout import LabLayout, arrange
from compute.fix15 import fix
from compute.galton.balls import Projection
from compute.galton.board import PEG_PITCH, ROW_PITCH

CONTACT = 10
"""Board pixels from a peg's centre to that of a ball that touches it."""
_GLASS_GAP = 6
"""Likewise from the drawn glass."""
_BINS_SHARE = 0.36
_HOPPER_SHARE = 0.085
_MOST_WIDENING = 1.5
_MOST_HEIGHTENING = 2.0
_LEAST_SPAN = 170
"""Board pixels across the picture's shorter side, so that a board of few rows is not enormous."""
_FADE = 40
"""Balls are gone this many board pixels beneath the last row."""


@dataclass(frozen=True)
class BoardLayout:
    """The places of a Galton board's parts in a picture.

    In the pixels that are drawn. Rows may be spread or squeezed, but whatever is round takes its size from the zoom
    across, and so stays round.
    """

    size: tuple[int, int]
    rows: int
    origin: tuple[int, int]
    """Shows the board's top centre."""
    zoom: tuple[float, float]
    spout: float
    top_peg: float
    headroom: float
    """From the outer pegs to the glass."""
    bins_top: float
    gone: float
    """Where falling balls have faded away."""
    base: float
    """The bars stand on this."""
    lab: LabLayout | None

    @property
    def pitch(self) -> float:
        return PEG_PITCH * self.zoom[0]

    @property
    def projection(self) -> Projection:
        return Projection(self.origin, (fix(self.zoom[0]), fix(self.zoom[1])), int(self.gone))

    @property
    def bands(self) -> tuple[Rect, Rect, Rect]:
        """What can change: where there are only balls, where they enter the bins, and where there are only bars."""
        width, height = self.size
        bins_top = int(self.bins_top)
        gone = int(self.gone)
        left = max(int(self.bin_x(-0.5)) - 1, 0)
        right = min(2 * self.origin[0] - left, width)
        return (
            (0, 0, width, bins_top),
            (0, bins_top, width, gone - bins_top),
            (left, gone, right - left, height - gone),
        )

    def on_display(self, viewport: Viewport, x: float, y: float) -> tuple[int, int]:
        return round(x * viewport.size[0] / self.size[0]), round(y * viewport.size[1] / self.size[1])

    def is_among_pegs(self, x: NDArray[np.float64], y: NDArray[np.float64]) -> NDArray[np.bool_]:
        rows_down = (y - self.spout) / (ROW_PITCH * self.zoom[1])
        return np.abs(x - self.origin[0]) < self.pitch * (rows_down + 1) / 2

    def bin_x(self, place: float) -> float:
        return self.origin[0] + (place - self.rows / 2) * self.pitch

    @property
    def uniforms(self) -> dict[str, object]:
        """For `layout.glsl`."""
        return {
            "board_origin": self.origin,
            "board_zoom": self.zoom,
            "last_bin": self.rows,
            "spout": self.spout,
            "bins_top": self.bins_top,
            "gone": self.gone,
            "base": self.base,
        }


def lay_out(params: GaltonParams, viewport: Viewport) -> BoardLayout:
    board = params.board
    text = viewport.text * viewport.pixels[1] / viewport.size[1]
    lab = arrange(viewport.pixels, text) if params.in_lab and not viewport.shown(params).clean else None
    left, above, width, height = lab.board if lab else (0, 0, *viewport.pixels)
    base = round(above + height - min((2.8 if lab else 1.6) * text, height / (6 if lab else 8)))
    bins_top = base - _BINS_SHARE * height
    spout_y = board.spawn_y + 3
    last_row_y = board.top_peg_y + ROW_PITCH * (board.rows - 1)
    bins_y = last_row_y + 14
    most = min(width, height) / _LEAST_SPAN
    across = min(0.96 * width / (PEG_PITCH * (board.rows + 1) + 16), most)
    down = min((bins_top - above - _HOPPER_SHARE * height) / (bins_y - spout_y), across * _MOST_HEIGHTENING)
    across = min(across, down * _MOST_WIDENING)
    top = round(bins_top - bins_y * down)
    # Balls turn on an ellipse round each peg. A round peg stands where it meets that ellipse's top.
    lift = CONTACT * (down - across)
    return BoardLayout(
        size=viewport.pixels,
        rows=board.rows,
        origin=(int(left + width / 2), top),
        zoom=(across, down),
        spout=top + spout_y * down,
        top_peg=top + board.top_peg_y * down - lift,
        headroom=across * ((board.roof * down - lift) / math.hypot(across, down) + _GLASS_GAP),
        bins_top=bins_top,
        gone=max(top + min(last_row_y + _FADE, board.exit_y) * down, bins_top + 1),
        base=base,
        lab=lab,
    )
