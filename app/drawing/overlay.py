"""The interface's layer over the picture, at the display's own resolution."""

from collections.abc import Sequence
from dataclasses import dataclass

from PIL import Image

from app.drawing.geometry import Rect, Size
from compute.dispatch_config import groups
from compute.gpu import Gpu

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
    """The cards, as one image. Only what has changed is sent to the GPU. A texel holds `lanes` pixels."""

    def __init__(self, gpu: Gpu, display: Size, lanes: int) -> None:
        self.display = display
        self.image = gpu.image((groups(display[0], lanes), display[1]), lanes, "u4")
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
        x, y, width, height = *card.at, *card.image.size
        left, top = max(x // self._lanes, 0), max(y, 0)
        right, bottom = min(groups(x + width, self._lanes), self.image.width), min(y + height, self.image.height)
        return left, top, right - left, bottom - top

    def _repaint(self, rect: Rect) -> None:
        x, y, width, height = rect
        tile = Image.new("RGBA", (width * self._lanes, height))
        for card, (other_x, other_y, other_width, other_height) in self.rects.items():
            if -other_width < other_x - x < width and -other_height < other_y - y < height:
                tile.alpha_composite(card.image, (card.at[0] - x * self._lanes, card.at[1] - y))
        self.image.write(tile.tobytes("raw", "BGRA"), viewport=rect)
