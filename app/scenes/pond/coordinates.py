"""Between cells and a `Touch`'s place, which is in shares of the natural picture: the grid over the slice's graph."""

from app.drawing.geometry import Size
from compute.dispatch_config import groups

_LEAST = 320
_MOST = (3840, 2160)


def _scaling(grid: Size) -> tuple[int, int]:
    """Pixels for each cell where the grid is very small, and cells for each pixel where it is very large."""
    return groups(_LEAST, max(grid)), max(groups(side, most) for side, most in zip(grid, _MOST, strict=True))


def natural_size(grid: Size) -> Size:
    zoom, stride = _scaling(grid)
    width, height = (groups(side, stride) * zoom for side in grid)
    return width, height + max(round(min(width * 0.075, height * 0.16)), 32)


def cell_of(at: tuple[float, float], grid: Size) -> tuple[float, float]:
    zoom, stride = _scaling(grid)
    width, height = natural_size(grid)
    return at[0] * width / (zoom / stride), at[1] * height / (zoom / stride)


def touch_of(cell: tuple[float, float], grid: Size) -> tuple[float, float]:
    across, down = cell_of((1, 1), grid)
    return cell[0] / across, cell[1] / down
