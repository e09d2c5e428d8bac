"""The passes that warp, blend and mask a picture."""

from typing import Any

import moderngl
import numpy as np

from app.config.projector_settings import MOST_PROJECTORS
from app.drawing.geometry import Rect, intersection
from app.drawing.gpu_image import GpuImage
from app.drawing.homography import Array, clipped, corners_of, homogeneous, square_edges
from app.drawing.output import OutputTransform, ProjectorMaps
from app.drawing.render_target import RenderTarget, smoothed
from compute.dispatch_config import groups
from compute.gpu import Gpu
from compute.readback import read_bytes
from shaders import SHADERS

_GAINS, _WARP, _HANDLE = (SHADERS / "present" / f"{name}.frag" for name in ("gains", "warp", "handle"))
_RAMPS = 8
_SLACK = 1e-4
_MASKED_ON_THE_GRID = 0.4


def _ramps(maps: ProjectorMaps) -> Array:
    """A line on the wall for each edge of what a projector lights: 0 there, and 1 in the middle of it.

    The wall's own edges have none, since no other projector takes over beyond them.
    """
    outline = clipped(
        corners_of(maps.projector.settings.part), square_edges(maps.to_monitor @ np.linalg.inv(maps.to_wall))
    )
    if len(outline) < 3:
        return np.zeros((_RAMPS, 3))
    ramps = np.tile([0.0, 0.0, 1.0], (_RAMPS, 1))
    corners, middle = homogeneous(outline), homogeneous(outline.mean(axis=0))
    for place in range(len(corners)):
        ends = corners[[place - 1, place]]
        line = np.cross(*ends)
        is_outermost = (np.abs(ends @ square_edges(np.eye(3)).T) < _SLACK).all(axis=0).any()
        if not is_outermost and abs(line @ middle) > _SLACK**2:
            ramps[place] = line / (line @ middle)
    return ramps


def _distances(to_square: Array) -> Array:
    """The square's edges, as lines that give a distance in pixels."""
    edges = square_edges(to_square)
    return edges / np.hypot(edges[:, :1], edges[:, 1:2])


def _columns(name: str, matrix: Array) -> dict[str, Any]:
    """As three vectors: llvmpipe reads a uniform matrix far more slowly."""
    return {f"{name}_{factor}": tuple(column) for factor, column in zip("xy1", matrix.T.tolist(), strict=True)}


def _in_texels(rect: Rect, lanes: int) -> Rect:
    left, top, width, height = rect
    return left // lanes, top, groups(width, lanes), height


class WarpPass:
    """Draws a picture through a transform that `is_warped`. The gains are drawn only when that changes."""

    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._targets: dict[str, RenderTarget] = {}
        self._gains_of: object = None
        self._mask_of: object = None

    def to_window(self, picture: GpuImage, transform: OutputTransform, window: moderngl.Framebuffer) -> None:
        self._gpu.driver.clear(window, (0, 0, *transform.size))
        self._draw(picture, transform, window, lanes=1, to_window=True)

    def to_image(self, picture: GpuImage, transform: OutputTransform) -> GpuImage:
        """With as many pixels to a texel as the picture has, unless two projectors would share one."""
        is_aligned = all(maps.projector.rect[0] % picture.lanes == 0 for maps in transform.maps)
        lanes = picture.lanes if is_aligned and not transform.handles else 1
        warped = self._target("warped", transform.size, lanes)
        if self._gains_of != (transform, lanes):  # what no projector shows stays from frame to frame
            warped.picture.image.write(bytes(4 * lanes * warped.target.width * warped.target.height))
        self._draw(picture, transform, warped.target, lanes, to_window=False)
        return warped.picture

    def _draw(
        self, picture: GpuImage, transform: OutputTransform, target: moderngl.Framebuffer, lanes: int, to_window: bool
    ) -> None:
        height = transform.size[1]

        def viewport(rect: Rect) -> Rect:
            left, top, across, down = _in_texels(intersection(rect, (0, 0, *transform.size)), lanes)
            return left, height - top - down if to_window else top, across, down

        gains = self._gains(transform, lanes)
        self._one_to_a_texel(picture).bind_to_image(0, write=False)
        gains.bind_to_image(1, write=False)
        warp = self._gpu.fragment_pass(_WARP, LANES=lanes, TO_WINDOW=to_window, TINTED=bool(transform.handles))
        warp.set(last=(picture.size[0] - 1, picture.size[1] - 1), last_row=height - 1)
        for maps in transform.maps:
            to_pixels = _columns("picture", np.diag([*picture.size, 1]) @ maps.to_picture)
            warp.draw(target, viewport(maps.projector.rect), tint=transform.colour_of(maps.place), **to_pixels)
        for (x, y), radius, thickness, colour in transform.handles:
            reach = round(radius + thickness) + 2
            around = round(x) - reach, round(y) - reach, 2 * reach, 2 * reach
            self._gpu.fragment_pass(_HANDLE, TO_WINDOW=to_window).draw(
                target,
                viewport(intersection(around, transform.maps_at(x, y).projector.rect)),
                centre=(x, height - y if to_window else y),
                radius=radius,
                thickness=thickness,
                colour=colour,
            )

    def _gains(self, transform: OutputTransform, lanes: int) -> moderngl.Texture:
        """The test grid is not blended, so that each projector's edge can be seen."""
        gains = self._target("gains", transform.size, lanes)
        if self._gains_of == (transform, lanes):
            return gains.picture.image
        self._gains_of = transform, lanes
        if self._mask_of != (transform.mask, transform.upright):
            self._mask_of = transform.mask, transform.upright
            greys = transform.mask_image
            self._mask = smoothed(self._gpu.ctx.texture(greys.size, 1, greys.tobytes()))
        self._mask.use(0)
        ramps = np.zeros((MOST_PROJECTORS, _RAMPS, 3))
        ramps[: len(transform.maps)] = [_ramps(maps) for maps in transform.maps]
        for place, maps in enumerate(transform.maps):
            rect = maps.projector.rect
            gains.paint(
                _GAINS,
                {"LANES": lanes, "BLENDED": len(transform.maps) > 1 and not transform.handles},
                _in_texels(intersection(rect, (0, 0, *transform.size)), lanes),
                right=rect[0] + rect[2],
                ramps=list(map(tuple, np.roll(ramps, -place, axis=0).reshape(-1, 3).tolist())),
                inverse_gamma=1 / maps.projector.settings.gamma,
                masked=_MASKED_ON_THE_GRID if transform.handles else 0,
                **_columns("part", _distances(maps.to_part)),
                **_columns("frame", _distances(maps.to_picture)),
                **_columns("picture", maps.to_picture),
                **_columns("wall", maps.to_wall),
            )
        return gains.picture.image

    def _one_to_a_texel(self, picture: GpuImage) -> moderngl.Texture:
        """llvmpipe would load all four of a texel's pixels to get one."""
        if picture.lanes == 1:
            return picture.image
        image = self._target("picture", (picture.image.width * picture.lanes, picture.size[1]), 1).picture.image
        image.write(read_bytes(picture.image))
        return image

    def _target(self, purpose: str, size: tuple[int, int], lanes: int) -> RenderTarget:
        kept = self._targets.get(purpose)
        if not kept or (kept.picture.size, kept.picture.lanes) != (size, lanes):
            self._targets[purpose] = RenderTarget(self._gpu, size, lanes)
        return self._targets[purpose]
