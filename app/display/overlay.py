"""The interface's layer over the picture, at the display's own resolution."""

from collections.abc import Sequence
from dataclasses import dataclass

from PIL import Image

from app.display.surface import Rect, Surface
from compute.gpu import Gpu
from compute.plan import groups

_TEXELS_A_PASS = 3000
"""What starting a pass costs llvmpipe."""


@dataclass(frozen=True, eq=False)
class Card:
    """An RGBA image over the picture, in the pixels of the upright display. Keep it for as long as it is unchanged."""

    image: Image.Image
    at: tuple[int, int]


def _gathered(rects: set[Rect]) -> list[Rect]:
    """Neighbours are joined where one pass over both costs less than two."""
    kept: list[Rect] = []
    for rect in sorted(rects, key=lambda rect: (-rect[2] * rect[3], rect)):
        for place, other in enumerate(kept):
            left, top = min(rect[0], other[0]), min(rect[1], other[1])
            width = max(rect[0] + rect[2], other[0] + other[2]) - left
            height = max(rect[1] + rect[3], other[1] + other[3]) - top
            if width * height <= rect[2] * rect[3] + other[2] * other[3] + _TEXELS_A_PASS:
                kept[place] = (left, top, width, height)
                break
        else:
            kept.append(rect)
    return kept


class Overlay:
    """Only what has changed is sent to the GPU. A texel holds `lanes` pixels."""

    def __init__(self, gpu: Gpu, surface: Surface, lanes: int) -> None:
        self.surface = surface
        self.image = gpu.image((groups(surface.size[0], lanes), surface.size[1]), lanes, "u4")
        self.rects: dict[Card, Rect] = {}
        """In texels."""
        self.patches: list[Rect] = []
        """A few rects that cover them all."""
        self._lanes = lanes

    def show(self, cards: Sequence[Card]) -> list[Rect]:
        """Returns the texels that have changed."""
        before = self.rects
        self.rects = {card: before.get(card) or self._texels(card) for card in cards}
        changed = {rect for card, rect in (before | self.rects).items() if (card in before) != (card in self.rects)}
        if changed:
            self.patches = _gathered(set(self.rects.values()))
        repainted = [rect for rect in _gathered(changed) if rect[2] > 0 and rect[3] > 0]
        for rect in repainted:
            self._repaint(rect)
        return repainted

    def _texels(self, card: Card) -> Rect:
        x, y, width, height = self.surface.rect_from_upright((*card.at, *card.image.size))
        left, top = max(x // self._lanes, 0), max(y, 0)
        right, bottom = min(groups(x + width, self._lanes), self.image.width), min(y + height, self.image.height)
        return left, top, right - left, bottom - top

    def _repaint(self, rect: Rect) -> None:
        x, y, width, height = rect
        left, top, *size = self.surface.rect_to_upright((x * self._lanes, y, width * self._lanes, height))
        tile = Image.new("RGBA", (size[0], size[1]))
        for card, (other_x, other_y, other_width, other_height) in self.rects.items():
            if -other_width < other_x - x < width and -other_height < other_y - y < height:
                tile.alpha_composite(card.image, (card.at[0] - left, card.at[1] - top))
        turned = tile.rotate(-self.surface.rotation, expand=True) if self.surface.rotation else tile
        self.image.write(turned.tobytes("raw", "BGRA"), viewport=rect)
