"""The test grid over which staff move corners."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from app.config.projector_settings import Point
from app.drawing.geometry import Size
from app.drawing.text import TextStyle

_GROUND, _LINES, _WHITE = (56, 56, 56), (200, 200, 200), (255, 255, 255)
_CELLS = 8
"""Along the shorter side."""
_FINENESS = 2


def grid_picture(size: Size) -> Image.Image:
    """Square cells and a circle, which show a wrong shape; diagonals; and a border."""
    width, height = (_FINENESS * side for side in size)
    image = Image.new("L", (width, height), _GROUND[0])
    pen = ImageDraw.Draw(image)
    cell = min(width, height) / _CELLS
    line = _FINENESS * max(round(min(size) / 540), 1)
    x, y = width / 2, height / 2
    for step in range(-round(max(x, y) / cell), round(max(x, y) / cell) + 1):
        shade = _LINES[0] if step else 255
        pen.rectangle((x + step * cell - line / 2, 0, x + step * cell + line / 2 - 1, height), shade)
        pen.rectangle((0, y + step * cell - line / 2, width, y + step * cell + line / 2 - 1), shade)
    pen.line((0, 0, width, height), _LINES[0], line)
    pen.line((0, height, width, 0), _LINES[0], line)
    pen.circle((x, y), 3 * cell + line / 2, outline=255, width=line)
    pen.rectangle((0, 0, width - 1, height - 1), outline=255, width=2 * line)
    return image.reduce(_FINENESS).convert("RGB")


def with_words(grid: Image.Image, lines: Sequence[str], middle: Point, room: Size) -> Image.Image:
    """A copy with a heading and the lines under it, on black. `middle` and `room` are in pixels."""
    lettering, wrapped = TextStyle(max(min(grid.size) // 36, 9)).fitted("\n".join(lines), *room)
    words = lettering.block([[lettering.piece(line, _WHITE)] for line in wrapped], (0, 0, 0), centred=True)
    margin = lettering.size
    card = Image.new("RGB", (words.width + 2 * margin, words.height + 2 * margin))
    card.paste(words, (margin, margin))
    image = grid.copy()
    image.paste(card, (round(middle[0] - card.width / 2), round(middle[1] - card.height / 2)))
    return image
