"""The second pass: a screen's picture, scaled onto a window or an image of any size."""

from collections.abc import Sequence
from dataclasses import dataclass

import moderngl
from PIL import Image

from app.display.screen import Screen
from compute.gpu import Gpu
from shaders import SHADERS

Size = tuple[int, int]
Rect = tuple[int, int, int, int]
"""Left, top, width, height."""


@dataclass(frozen=True, eq=False)
class Panel:
    """An RGBA image over the picture, in the pixels of the upright display. Keep it for as long as it is unchanged."""

    image: Image.Image
    at: tuple[int, int]


def letterbox(picture: Size, room: Size) -> Rect:
    scale = min(room[0] / picture[0], room[1] / picture[1])
    width, height = (max(round(side * scale), 1) for side in picture)
    return (room[0] - width) // 2, (room[1] - height) // 2, width, height


@dataclass(frozen=True)
class Surface:
    """A framebuffer's size, and how the picture stands on it."""

    size: Size
    rotation: int = 0
    """Degrees clockwise."""

    @property
    def upright(self) -> Size:
        return (self.size[1], self.size[0]) if self.rotation % 180 else self.size

    def to_upright(self, x: float, y: float) -> tuple[float, float]:
        width, height = self.size
        return {0: (x, y), 90: (y, width - x), 180: (width - x, height - y), 270: (height - y, x)}[self.rotation]

    def from_upright(self, rect: Rect) -> Rect:
        back = Surface(self.upright, -self.rotation % 360)
        (x0, y0), (x1, y1) = back.to_upright(*rect[:2]), back.to_upright(rect[0] + rect[2], rect[1] + rect[3])
        return int(min(x0, x1)), int(min(y0, y1)), int(abs(x1 - x0)), int(abs(y1 - y0))


class Presenter:
    """With `direct`, it draws on the window. Otherwise it draws an image of 0x00RRGGBB with row 0 at the top."""

    def __init__(self, gpu: Gpu, direct: bool = False) -> None:
        self.crt = False
        self._gpu = gpu
        self._direct = direct
        self._image: moderngl.Framebuffer | None = None
        self._panels: dict[Panel, moderngl.Texture] = {}
        self._layout: object = None

    def draw(
        self, screen: Screen, surface: Surface, area: Rect, panels: Sequence[Panel] = (), brightness: float = 1.0
    ) -> moderngl.Framebuffer:
        """Put the composed picture in `area` of the upright display, and return what was drawn on."""
        self._panels = {panel: self._panels.get(panel) or self._uploaded(panel) for panel in panels}
        untouched = not (self._direct or self.crt or panels or surface.rotation) and brightness == 1
        if untouched and surface.size == screen.size == area[2:]:
            return screen.target

        target = self._target(surface.size)
        whole_multiple = all(shown % side == 0 for shown, side in zip(area[2:], screen.size, strict=True))
        uniforms = self._axes(surface) | {
            "corner": area[:2],
            "shrink": (screen.size[0] / area[2], screen.size[1] / area[3]),
            "brightness": round(brightness * 256),
        }

        def fill(rect: Rect, **panel: object) -> None:
            present = self._gpu.fragment_pass(
                SHADERS / "present.frag", SHARP=not whole_multiple, CRT=self.crt, PANEL=bool(panel), DIRECT=self._direct
            )
            x, y, width, height = surface.from_upright(rect)
            y = surface.size[1] - y - height if self._direct else y
            present.draw(target, (x, y, width, height), **uniforms, **panel)

        # An image keeps its black bars from frame to frame; a window's back buffer does not.
        layout, before = (surface, area, [(panel.at, panel.image.size) for panel in panels]), self._layout
        self._layout = layout
        screen.picture.bind_to_image(0, write=False)
        fill(area if layout == before and not self._direct else (0, 0, *surface.upright))
        for panel, texture in self._panels.items():
            texture.bind_to_image(1, write=False)
            fill((*panel.at, *panel.image.size), panel_corner=panel.at)
        return target

    def _axes(self, surface: Surface) -> dict[str, object]:
        def upright(x: int, y: int) -> list[int]:
            down = surface.size[1] - 1 - y if self._direct else y
            return [round(place - 0.5) for place in surface.to_upright(x + 0.5, down + 0.5)]

        (x, y), right, down = upright(0, 0), upright(1, 0), upright(0, 1)
        return {"origin": (x, y), "x_axis": (right[0] - x, right[1] - y), "y_axis": (down[0] - x, down[1] - y)}

    def _target(self, size: Size) -> moderngl.Framebuffer:
        if self._direct:
            self._gpu.ctx.screen.scissor = (0, 0, *size)  # moderngl's stays at the window's first size
            return self._gpu.ctx.screen
        if self._image is None or self._image.size != size:
            self._image = self._gpu.ctx.framebuffer(self._gpu.image(size, 1, "u4", zeroed=False))
        return self._image

    def _uploaded(self, panel: Panel) -> moderngl.Texture:
        texture = self._gpu.image(panel.image.size, 1, "u4", zeroed=False)
        texture.write(panel.image.tobytes("raw", "BGRA"))
        return texture


def read_picture(target: moderngl.Framebuffer) -> Image.Image:
    """What a `Screen`, or a `Presenter` that is not direct, has drawn."""
    return Image.frombuffer("RGB", target.size, target.read(components=1, dtype="u4"), "raw", "BGRX", 0, 1)
