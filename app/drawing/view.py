"""What draws a scene, and what it is given to draw for."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from app.config.knob_ranges import clamp
from app.config.params import FullscreenParams
from app.drawing.geometry import Size, halved
from app.drawing.gpu_image import GpuImage
from app.drawing.graph import Graph
from app.drawing.indexed_screen import IndexedScreen
from app.drawing.theme import THEMES, Role, Theme
from app.drawing.translator import Translator
from app.events import Place

_LEAST_TEXT = 13
_P = TypeVar("_P", bound=FullscreenParams)

Box = tuple[float, float, float, float]
"""Left, top, width, height."""


@dataclass(frozen=True)
class FrameTiming:
    """The timing of the latest frames. Wall-clock figures, which `render` leaves out of its pictures."""

    spare_us: int | None = None
    missed: bool = False


def text_size(display: Size, theme: Theme) -> int:
    """Of ordinary words, in the display's pixels."""
    return round(max(min(display) / 38, _LEAST_TEXT) * theme.text_size)


@dataclass(frozen=True)
class Viewport:
    """All that a view is told of the display that it draws for."""

    size: Size
    """Of the picture's part of the display, in the display's pixels."""
    pixels: Size
    """What a fullscreen scene draws. It has the same shape, but is smaller under a VGA look."""
    text: int = _LEAST_TEXT
    """The size of ordinary words, in the display's pixels."""
    theme: Theme = THEMES["dark"]
    translator: Translator = field(default_factory=Translator)
    frame: FrameTiming = FrameTiming()
    staff: bool = False
    by_touch: bool = False
    """Whether the visitor has their fingers, and no knobs or buttons."""
    clean: bool = False
    """Whether to draw as if the parameter `clean` were set."""
    controls: frozenset[str] = frozenset()
    """Those that are connected."""
    has_story: bool = False
    """Whether a panel is telling the visitor what to do, so that the scene should say little."""
    coarse: bool = False
    """Whether a view that `can_be_coarse` is to draw at half the resolution, but for its graphs and marks."""

    @property
    def coarse_pixels(self) -> Size:
        """A view may return a picture of this size, and it is doubled."""
        return halved(self.pixels) if self.coarse else self.pixels

    def shown(self, params: _P) -> _P:
        """The parameters that a view draws by."""
        return params.model_copy(update={"clean": True}) if self.clean and not params.clean else params


@dataclass(frozen=True)
class Label:
    """A line of words over the picture, at the display's own resolution. Changing one costs time, so do it seldom."""

    text: str
    at: tuple[int, int]
    """In the pixels of `Viewport.size`: the middle of the line's height, at its left, centre or right."""
    align: Literal["left", "centre", "right"] = "centre"
    scale: float = 1
    """Of `Viewport.text`."""
    colour: Role = "text"
    backed: bool = False
    """On a panel, for where the picture may be any colour."""
    yields: bool = True
    """Whether it is left out where it meets a card. Otherwise it lies beneath, as a line of a paragraph must."""


class View(ABC):
    """The base class of what draws a scene.

    A fullscreen scene's view fills whatever it is given. It reads its scene, and changes nothing there.
    """

    natural_size: Size
    """For `render` with no size."""
    fills = True
    can_be_coarse = False
    """Whether all of its picture moves, so that a slow machine may have to give up pixels."""
    is_laboratory = False
    """Whether people may be timing it, and must be told when it runs slow."""
    has_own_readout = False
    """Otherwise the interface shows the parameters and readouts that the scene declares."""
    has_own_buttons = False
    """Otherwise the interface shows the scene's actions."""
    draws_bodies = False
    """Otherwise silhouettes are laid over its picture."""
    has_graphs = False
    """Whether the layout should keep room for `graphs`."""
    has_own_controls: Sequence[str] = ()
    """Controls that get no button, and parameters that get no slider merely for being named in `visitors`."""

    @abstractmethod
    def draw(self, viewport: Viewport) -> GpuImage: ...

    def labels(self, viewport: Viewport) -> Sequence[Label]:
        """After `draw`. A scene's own words go through `viewport.translator.tr`."""
        return ()

    def graphs(self, viewport: Viewport) -> Sequence[Graph]:
        """After `draw`, and only a few times a second."""
        return ()

    def figure_of(self, name: str, translator: Translator) -> str | None:
        """A parameter's value, where visitors should see it in other units."""
        return None

    def world_box(self, viewport: Viewport) -> Box:
        """Where the world lies, in shares of the picture. It may reach beyond."""
        return 0, 0, 1, 1

    def locate(self, viewport: Viewport, where: str | Place) -> Place | None:
        """After `draw`: a landmark, or a place that a preset gives, in shares of the picture."""
        return None if isinstance(where, str) else self.shown_at(viewport, where)

    def shown_at(self, viewport: Viewport, at: Place) -> Place:
        """From shares of the world to shares of the picture."""
        left, top, width, height = self.world_box(viewport)
        return left + at[0] * width, top + at[1] * height

    def touch_at(self, viewport: Viewport, x: float, y: float) -> Place:
        """From shares of the picture to the nearest place in the world."""
        left, top, width, height = self.world_box(viewport)
        return clamp((x - left) / width, 0, 1), clamp((y - top) / height, 0, 1)


class PixelView(View):
    """A screen of palette indices with a fixed size, shown as large as fits."""

    fills = False

    def __init__(self, screen: IndexedScreen, paint: Callable[[Viewport], None], has_own_readout: bool = True) -> None:
        self.screen = screen
        self.natural_size = screen.size
        self.has_own_readout = has_own_readout
        self._paint = paint

    def draw(self, viewport: Viewport) -> GpuImage:
        self._paint(viewport)
        self.screen.compose()
        return self.screen.picture
