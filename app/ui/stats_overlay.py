"""The figures that staff call up."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from app.drawing.overlay import Card
from app.drawing.text import TextStyle
from app.drawing.theme import Theme
from app.drawing.view import Viewport
from app.scenes.base import Scene
from app.ui.widgets import on_panel

_LATE = (255, 90, 80)


def staff_rows(scene: Scene[Any], readout: Mapping[str, Any], viewport: Viewport) -> Iterator[tuple[str, str]]:
    figures = {name: getattr(scene.params, name) for name in scene.restart_params} | dict(readout)
    for name, value in figures.items():
        if not isinstance(value, list | tuple | dict):
            yield name, _figure(value)
    yield "step", _figure(scene.step)
    if scene.view.fills:
        yield "picture", "{}x{}".format(*viewport.coarse_pixels)
    if viewport.frame.spare_us is not None:
        yield "spare time", f"{viewport.frame.spare_us:,} µs"


@lru_cache(2)
def staff_card(rows: tuple[tuple[str, str], ...], late: bool, right: int, top: int, size: int, theme: Theme) -> Card:
    lettering = TextStyle(max(size, 11), theme.font)
    lines = [[lettering.piece(f"{name}  ", theme.quiet), lettering.piece(figure, theme.text)] for name, figure in rows]
    if late:
        lines.append([lettering.piece("late frame", _LATE)])
    image = on_panel(lines, lettering, theme)
    return Card(image, (right - image.width, top))


def _figure(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return f"{value:,}" if isinstance(value, int) else f"{value:,.2f}"
    return "-" if value is None else str(value)
