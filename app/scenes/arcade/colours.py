"""The arcade's colours, its banner, and wrapping its words."""

import colorsys
from functools import cache
from pathlib import Path

import numpy as np

from app.drawing.canvas import Canvas
from app.drawing.palettes import Palette
from app.drawing.pixel_fonts import LARGE, SMALL
from app.drawing.text import wrapped_in_cells
from app.scenes.arcade.layouts import BANNER, WIDTH

BLACK, FAINT, PANEL, TRIM, GREY, WHITE = range(1, 7)
HUES = 16
FIRST_HUE = 64
RED, ORANGE, YELLOW, GREEN, CYAN, BLUE, VIOLET, PINK = 0, 1, 2, 6, 8, 10, 12, 14
FIRST_STREAK = 160
"""Four more rows of hues, from a streak's tail to its head, so that the head has the highest index."""
LINE = 11


def shade(hue: int, light: int = 3) -> int:
    """`light` runs from 0, nearly black, through 3, the full colour, to 4, a highlight."""
    return FIRST_HUE + light * HUES + hue % HUES


@cache
def palette() -> Palette:
    colours = np.zeros((256, 3), np.uint8)
    colours[:7] = [(6, 7, 16), (6, 7, 16), (14, 16, 32), (20, 22, 44), (52, 58, 100), (156, 164, 200), (244, 246, 255)]
    for light, (saturation, value) in enumerate([(0.7, 0.2), (0.8, 0.42), (0.8, 0.7), (0.76, 1), (0.35, 1)]):
        for hue in range(HUES):
            colours[shade(hue, light)] = [255 * part for part in colorsys.hsv_to_rgb(hue / HUES, saturation, value)]
    for row, light in enumerate((1, 2, 3, 3)):
        colours[FIRST_STREAK + row * HUES :][:HUES] = colours[shade(0, light) :][:HUES]
    return colours


def wrapped(text: str, font: Path | None, room: int, rows: int) -> list[str]:
    """In the small font. The last row takes all that is left, and is cut short when it is drawn."""
    lines = list(wrapped_in_cells(text, font, SMALL, room))
    return lines if len(lines) <= rows else [*lines[: rows - 1], " ".join(lines[rows - 1 :])]


def banner(canvas: Canvas, title: str, note: str, hue: int, font: Path | None = None) -> None:
    room = BANNER.width - 8
    lines = wrapped_in_cells(note, font, SMALL, room)
    box = BANNER._replace(height=BANNER.height + LINE * (len(lines) - 1))
    canvas.box(*box, BLACK)
    canvas.outline(*box, shade(hue, 2))
    canvas.words(WIDTH // 2, box.top + 8, title, shade(hue, 4), font, room, "centre", LARGE)
    for row, line in enumerate(lines):
        canvas.words(WIDTH // 2, box.top + 33 + LINE * row, line, GREY, font, room, "centre")
