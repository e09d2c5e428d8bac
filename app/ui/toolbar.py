"""The round buttons at the picture's right: other exhibits, reset, pause, the guide, the challenge and the language."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from PIL import Image

from app.drawing.geometry import Rect, Size
from app.drawing.overlay import Card
from app.drawing.text import TextStyle
from app.drawing.theme import Theme
from app.drawing.view import Viewport
from app.shows.presets import Preset
from app.ui.icons import icon
from app.ui.placement import FreeSpace
from app.ui.ui_state import HitArea, Picker, UiState
from app.ui.widgets import between, panel, rounded

_SIDE = 3.1
"""In sizes of ordinary words."""
_PITCH = 1.14
_MOST_TOOLS = 7
_LEAST_SIDE = 16


@dataclass(frozen=True)
class _Tool:
    name: str
    lit: bool = False
    opens: Picker = ""
    letters: str = ""


def toolbar_size(text: int) -> Size:
    """The most that a column takes of the picture's top right corner."""
    side = round(_SIDE * text)
    pitch = round(side * _PITCH)
    return pitch + side // 6, _MOST_TOOLS * pitch + side // 6


def toolbar(
    preset: Preset, viewport: Viewport, ui_state: UiState, lit: set[str], space: FreeSpace, highest: int
) -> tuple[list[Card], list[HitArea]]:
    """A column, or a row where that fits or covers less. `lit` has `menu` in a game, and what is showing."""
    tools = list(_tools(preset, viewport, ui_state, lit))
    side = round(_SIDE * viewport.text)
    while True:
        pitch = round(side * _PITCH)
        length = pitch * len(tools)
        right = space.room[0] - side // 6
        top = max(highest, side // 6)
        shapes = [(right - pitch, top, pitch, length), (right - length, top, length, pitch)]
        rect = space.best(shape for shape in shapes if shape[2] <= max(space.room[0] / 2, pitch))
        if rect or side <= _LEAST_SIDE:
            break
        side = round(side * 0.92)
    if not rect:
        return [], []
    space.taken.append(rect)
    across = rect[2] > rect[3]
    cards = []
    targets = []
    for number, tool in enumerate(tools):
        cell = (rect[0] + pitch * number * across, rect[1] + pitch * number * (not across), pitch, pitch)
        is_lit = tool.lit or tool.name in ui_state.pressed
        is_open = bool(tool.opens) and tool.opens == ui_state.picker
        cards.append(round_button("close" if is_open else tool.name, cell, side, is_lit, viewport.theme, tool.letters))
        control, value = ("command", "pause") if tool.name == "pause" else ("" if tool.opens else tool.name, None)
        targets.append(HitArea(tool.name, cell, control, value, picker="" if is_open else tool.opens))
    return cards, targets


def _tools(preset: Preset, viewport: Viewport, ui_state: UiState, lit: set[str]) -> Iterator[_Tool]:
    """Those that only some presets have come last, so that the others stay where they are."""
    translator = viewport.translator
    if len(ui_state.exhibits) > 1:
        yield _Tool("exhibits", ui_state.picker == "exhibits", "exhibits")
        yield _Tool("previous")
        yield _Tool("next")
    if len(translator.languages) > 1:
        opens: Picker = "languages" if len(translator.languages) > 2 else ""
        yield _Tool("language", ui_state.picker == "languages", opens, translator.language.base.upper())
    yield _Tool("reset")
    if ui_state.paused is not None:
        yield _Tool("pause", ui_state.paused)
    if "menu" in lit:
        yield _Tool("menu", lit=True)
    if preset.guide:
        yield _Tool("explain", "explain" in lit)
    if preset.open_challenge:
        yield _Tool("challenge", "challenge" in lit)


@lru_cache(32)
def round_button(name: str, cell: Rect, side: int, lit: bool, theme: Theme, letters: str = "") -> Card:
    face, ink = (theme.accent, theme.panel) if lit else (theme.panel, theme.text)
    image = panel((side, side), side, theme.accent if lit else between(theme.panel, theme.quiet, 0.55))
    edge = max(side // 36, 1)
    image.paste((*face, 255), (edge, edge), rounded((side - 2 * edge,) * 2, side))
    if letters and name != "close":
        _stamp(image, icon(name, round(side * 0.46)), ink, 0.33)
        _stamp(image, TextStyle(round(side * 0.29), bold=True).piece(letters, ink).mask, ink, 0.72)
    else:
        _stamp(image, icon(name, round(side * 0.66)), ink, 0.5)
    return Card(image, (cell[0] + (cell[2] - side) // 2, cell[1] + (cell[3] - side) // 2))


def _stamp(image: Image.Image, mask: Image.Image, ink: tuple[int, int, int], down: float) -> None:
    image.paste((*ink, 255), ((image.width - mask.width) // 2, round(image.height * down - mask.height / 2)), mask)
