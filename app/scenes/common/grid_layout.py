"""Lays a pond out for a display's shape. Where things stand follows the grid; how large they are does not."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from app.config.knob_ranges import clamp
from app.drawing.geometry import Rect, Size

Cell = tuple[float, float]
"""A place on the grid, in cells."""
GRAPH_SHARE = 0.15
"""The slice's graph lies beneath the water. It is this share of the picture's shorter side in height."""
_NARROWEST = 0.65
_TALLEST = 1.5
_AT_THE_EDGE = 4
"""Cells in sight, within which a thing stays with the edge."""
_LEAST_SLACK = 4


def water_aspect(picture_aspect: float) -> float:
    """Of what the graph leaves."""
    return picture_aspect / (1 - GRAPH_SHARE * min(picture_aspect, 1))


@dataclass(frozen=True)
class GridLayout:
    """A grid's size, and the mapping between a preset's shares and its cells."""

    written: Size
    """The grid that the preset was written for."""
    aspect: float | None
    """Of the part that is seen. With none, the grid is as written."""
    hidden: int
    """Cells along each edge that are out of sight."""
    lengths_in_cells: bool
    """A tank's wavelengths and gaps are, so it needs about the room that it was written with."""
    keep: Size | None = None
    """The middle of the grid, which neither stretches nor is cut off. What lies round it gives way."""
    extra: Size = (0, 0)
    """Columns on each side of a grid that is otherwise as written, and rows below. What is at an edge stays so."""

    @cached_property
    def size(self) -> Size:
        if self.aspect is None:
            return self.written[0] + 2 * self.extra[0], self.written[1] + self.extra[1]
        across, down = (side - 2 * self.hidden for side in self.written)
        if self.keep:
            least = [2 * (self._half_kept(axis) + _AT_THE_EDGE + _LEAST_SLACK) for axis in (0, 1)]
            width = max(least[0], least[1] * self.aspect)
            # The middle stays on a cell's middle or its edge, as it was written.
            across += 2 * math.ceil((width - across) / 2)
            down += 2 * math.ceil((width / self.aspect - down) / 2)
            return across + 2 * self.hidden, down + 2 * self.hidden
        if self.lengths_in_cells:
            width = max(_NARROWEST * across, down * self.aspect, min(across, _TALLEST * down * self.aspect))
        else:
            width = math.sqrt(across * down * self.aspect)
        return max(round(width), 8) + 2 * self.hidden, max(round(width / self.aspect), 8) + 2 * self.hidden

    @property
    def visible(self) -> Rect:
        width, height = self.size
        return self.hidden, self.hidden, width - 2 * self.hidden, height - 2 * self.hidden

    def place(self, at: tuple[float, float]) -> tuple[float, float]:
        """From shares of the grid to cells."""
        return self.along(0, at[0]), self.along(1, at[1])

    def share(self, cell: tuple[float, float]) -> tuple[float, float]:
        """The reverse of `place`, kept on the grid."""
        return self.share_along(0, cell[0]), self.share_along(1, cell[1])

    def share_along(self, axis: int, cell: float) -> float:
        written, size, hidden = self.written[axis], self.size[axis], self.hidden
        if self._has_extra(axis):
            within = clamp(cell - self._before(axis), hidden + 1, written - hidden - 1)
            as_written = cell if cell <= hidden else cell + written - size if cell >= size - hidden else within
            return round(clamp(as_written / written, 0, 1), 5)
        if self.keep:
            return round(clamp(_between(cell, self._knots(axis, size), self._knots(axis, written)) / written, 0, 1), 5)
        seen = clamp(cell, hidden, size - hidden)
        as_written = hidden + (seen - hidden) * (written - 2 * hidden) / (size - 2 * hidden) + cell - seen
        return round(clamp(as_written / written, 0, 1), 5)

    def length(self, axis: int, share: float) -> float:
        """In cells. What spans the grid as written spans it still."""
        if self._has_extra(axis) and share >= 1:
            return share * self.written[axis] + 2 * self.extra[axis]
        return share * (self.size if share >= 1 else self.written)[axis]

    def along(self, axis: int, share: float) -> float:
        """What is out of sight, or just in sight, stays so."""
        written, size, hidden = self.written[axis], self.size[axis], self.hidden
        cell = share * written
        if size == written or cell <= hidden:
            return cell
        if self._has_extra(axis):
            return cell + (size - written if cell >= written - hidden else self._before(axis))
        if self.keep:
            return _between(cell, self._knots(axis, written), self._knots(axis, size))
        if cell >= written - hidden:
            return cell + size - written
        return hidden + (cell - hidden) * (size - 2 * hidden) / (written - 2 * hidden)

    def _has_extra(self, axis: int) -> bool:
        return bool(self.extra[axis]) and self.aspect is None

    def _before(self, axis: int) -> int:
        return 0 if axis else self.extra[0]

    def _half_kept(self, axis: int) -> float:
        assert self.keep
        return max(min(self.keep[axis] / 2, self.written[axis] / 2 - self.hidden - _AT_THE_EDGE - _LEAST_SLACK), 0)

    def _knots(self, axis: int, length: int) -> tuple[float, ...]:
        edge = self.hidden + _AT_THE_EDGE
        half = self._half_kept(axis)
        return 0, edge, length / 2 - half, length / 2 + half, length - edge, length


def _between(value: float, knots: tuple[float, ...], targets: tuple[float, ...]) -> float:
    """`numpy.interp`, whose last bit a compiler could change."""
    for (low, high), (start, end) in zip(pairwise(knots), pairwise(targets), strict=True):
        if value <= high and low < high:
            return start + (value - low) * ((end - start) / (high - low))
    return targets[-1]


def apart(one: Cell, other: Cell) -> float:
    """`math.dist` may differ between machines in its last bit."""
    across, down = other[0] - one[0], other[1] - one[1]
    return math.sqrt(across * across + down * down)
