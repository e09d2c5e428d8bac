"""The words over a picture, all derived from what its scene declares."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from PIL import Image

from app.config.dials import Selector
from app.display.lettering import Lettering
from app.display.overlay import Card
from app.display.surface import Rect
from app.display.theme import Theme
from app.display.view import Label, Viewport
from app.picture.cards import draw_slider, logo_image, on_panel, panel
from app.scenes.base import Scene

_CHANGED_SECONDS = 4
_READINGS_A_SECOND = 5
"""Digits that change on every frame cannot be read."""
_MOST_CHANGED = 2
_LATE = (255, 90, 80)


class _Row(NamedTuple):
    label: str
    figure: str
    position: float | None = None
    """Of its slider, if it has one."""
    chosen: bool = False


class Interface:
    """For one scene. It remembers which parameters have changed lately."""

    def __init__(self, scene: Scene[Any]) -> None:
        self.scene = scene
        self._params = scene.params
        self._changed_at: dict[str, int] = {}
        self._moment: object = None
        self._readout: dict[str, Any] = {}
        self._staff_rows: tuple[tuple[str, str], ...] = ()

    def cards(self, viewport: Viewport, area: Rect, title: str, logo: bool) -> Iterator[Card]:
        """`title` and `logo` are for when no band shows them."""
        theme, size = viewport.theme, viewport.text
        self._read(viewport)
        for label in self.scene.view.labels(viewport):
            yield _label_card(label, area, size, theme)
        margin = round(size * 0.7)
        rows = () if self.scene.view.has_own_readout else (*self._sliders(viewport), *self._readouts(viewport))
        if rows:
            yield _values_card(title, rows, margin, round(size * 0.85), theme)
        right, top = viewport.size[0] - margin, margin
        if logo and theme.logo:
            card = _logo_card(right, top, size, theme)
            top += card.image.height + margin
            yield card
        if viewport.staff:
            yield _staff_card(self._staff_rows, viewport.frame.missed, right, top, round(size * 0.7), theme)

    def _read(self, viewport: Viewport) -> None:
        scene = self.scene
        if scene.params is not self._params:
            for name in scene.bindings.dials:
                if getattr(scene.params, name) != getattr(self._params, name):
                    self._changed_at.pop(name, None)
                    self._changed_at[name] = scene.step
            self._params = scene.params
        moment = (scene.step * _READINGS_A_SECOND // scene.rate, viewport.staff, scene.params)
        if moment != self._moment:
            self._moment = moment
            self._readout = scene.readout() if scene.readouts or viewport.staff else {}
            self._staff_rows = tuple(self._for_staff(viewport)) if viewport.staff else ()

    def _sliders(self, viewport: Viewport) -> Iterator[_Row]:
        """Those on the knobs, and any other that has just changed."""
        scene, bindings, wording = self.scene, self.scene.bindings, viewport.wording
        since = scene.step - _CHANGED_SECONDS * scene.rate
        lately = [name for name, step in self._changed_at.items() if step >= since][-_MOST_CHANGED:]
        for name in dict.fromkeys([bindings.first, bindings.second, *lately]):
            dial = bindings.dials.get(name)
            if dial:
                value = getattr(scene.params, name)
                figure = wording.of(dial.text(value))
                position = None if isinstance(dial, Selector) else round(dial.position_of(value), 3)
                yield _Row(wording.of(dial.label), figure, position, chosen=name == bindings.selected)

    def _readouts(self, viewport: Viewport) -> Iterator[_Row]:
        for key, label in self.scene.readouts.items():
            yield _Row(viewport.wording.of(label), _figure(self._readout.get(key)))

    def _for_staff(self, viewport: Viewport) -> Iterator[tuple[str, str]]:
        scene = self.scene
        figures = {name: getattr(scene.params, name) for name in scene.fixed} | self._readout
        for name, value in figures.items():
            if not isinstance(value, list | tuple | dict):
                yield name, _figure(value)
        yield "step", _figure(scene.step)
        if scene.view.fills:
            yield "picture", "{}x{}".format(*viewport.pixels)
        if viewport.frame.spare_us is not None:
            yield "spare time", f"{viewport.frame.spare_us:,} µs"


def _figure(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return f"{value:,}" if isinstance(value, int) else f"{value:,.2f}"
    return "-" if value is None else str(value)


@lru_cache(256)
def _label_card(label: Label, area: Rect, size: int, theme: Theme) -> Card:
    lettering = Lettering(max(round(size * label.scale), 6), theme.font)
    lines = [[lettering.piece(label.text, theme.colour(label.colour))]]
    image = on_panel(lines, lettering, theme) if label.backed else lettering.block(lines, None)
    x = label.at[0] - image.width * ("left", "centre", "right").index(label.align) // 2
    y = label.at[1] - image.height // 2
    return Card(image, (area[0] + max(min(x, area[2] - image.width), 0), area[1] + y))


@lru_cache(8)
def _values_card(title: str, rows: tuple[_Row, ...], margin: int, size: int, theme: Theme) -> Card:
    plain, bold = Lettering(size, theme.font), Lettering(size, theme.font, bold=True)
    pad, knob, gap = round(size * 0.7), round(size * 0.62), round(size * 0.3)
    needed = max(plain.width(row.label) + bold.width(row.figure) + size for row in rows)
    inner = max(10 * size, -(-needed // size) * size)  # in whole steps, so that it does not twitch with the digits
    titles = bold.wrap(title, inner)
    heights = [plain.height + gap + (knob if row.position is not None else 0) for row in rows]
    y = pad - gap + len(titles) * bold.height + gap * bool(titles)
    image = panel((inner + 2 * pad, y + sum(heights) + pad - gap), size // 2, theme.panel)
    for number, line in enumerate(titles):
        bold.piece(line, theme.accent).draw(image, pad, pad - gap + number * bold.height)
    for row, height in zip(rows, heights, strict=True):
        plain.piece(row.label, theme.text if row.position is not None else theme.quiet).draw(image, pad, y)
        figure = bold.piece(row.figure, theme.text)
        figure.draw(image, pad + inner - figure.width, y)
        if row.position is not None:
            colour = theme.accent if row.chosen else theme.second
            draw_slider(image, (pad, y + plain.height, inner, knob), row.position, colour, theme)
        y += height
    return Card(image, (margin, margin))


@lru_cache(2)
def _logo_card(right: int, top: int, size: int, theme: Theme) -> Card:
    assert theme.logo
    image: Image.Image = logo_image(theme.logo, (7 * size, 3 * size))
    return Card(image, (right - image.width, top))


@lru_cache(2)
def _staff_card(rows: tuple[tuple[str, str], ...], late: bool, right: int, top: int, size: int, theme: Theme) -> Card:
    lettering = Lettering(max(size, 11), theme.font)
    lines = [[lettering.piece(f"{name}  ", theme.quiet), lettering.piece(figure, theme.text)] for name, figure in rows]
    if late:
        lines.append([lettering.piece("late frame", _LATE)])
    image = on_panel(lines, lettering, theme)
    return Card(image, (right - image.width, top))
