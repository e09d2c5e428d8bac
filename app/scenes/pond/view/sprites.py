"""The small things in the picture: stones with their shadows and spray, and the slice's cursor."""

import math
from collections.abc import Iterator
from itertools import product

from app.drawing.theme import Theme
from app.scenes.pond.editor.draggables import SLICE_GRIP
from app.scenes.pond.stones import Hop
from app.scenes.pond.view.instrument_marks import instrument_marks, pen_of
from app.scenes.pond.view.screen_layout import ScreenLayout
from app.scenes.pond.view.sprite_layer import LineSprite
from app.scenes.pond.view.view_state import PondViewState
from app.scenes.pond.view.wave_makers import wave_makers
from compute.hashing import mix

_Point = tuple[float, float]

_SPRAY_STEPS = 26
_SINK_STEPS = 58
_DROPLETS = 28
_MOST_SPRAYS = 8
_STONE = (0.74, 0.71, 0.66)
_FLAT_STONE = (1.0, 0.95, 0.82)
_GLOW = (1.0, 0.8, 0.3)
_SUNKEN = (0.36, 0.56, 0.58)
_SPRAY = (0.94, 0.99, 1.0)
_SHADOW = (0.0, 0.04, 0.07)


class PondSprites:
    """Lists the sprites of one frame."""

    def __init__(self, view_state: PondViewState, framing: ScreenLayout) -> None:
        self._view_state = view_state
        self._framing = framing
        self._unit = view_state.params.fineness * framing.zoom
        """Pixels in the length that stones are measured in."""
        self._pen = pen_of(framing)
        self._flying = [hop for hop in view_state.hops if hop.start < view_state.step <= hop.end]
        landed = [hop for hop in view_state.hops if view_state.step > hop.end]
        self._landed = sorted(landed, key=lambda hop: hop.end)[-_MOST_SPRAYS:]

    def under_water(self) -> Iterator[LineSprite]:
        unit = self._unit
        for hop in self._flying:
            x, y, lift = self._flight(hop)
            shadow = (x + 5 * unit + 0.3 * lift, y + 7 * unit)
            yield LineSprite(shadow, shadow, 4.5 * unit, _SHADOW, 0.5, 3 * unit + 0.08 * lift)
        for hop in self._landed:
            age = self._view_state.step - hop.end
            left = 1 - age / _SINK_STEPS
            if hop.ending == "sinks" and left > 0:
                x, y = self._middle_of(*hop.target)
                x += 2.5 * unit * math.sin(age / 6)
                yield self._stone(x, y + age * unit / 8, age / 9, 0.5 + 0.5 * left)._replace(
                    colour=_SUNKEN, opacity=min(2 * left, 1), blur=(1 - left) * unit
                )

    def marks(self, theme: Theme) -> Iterator[LineSprite]:
        """The slice's cursor and the instruments, which lie over all else."""
        params = self._view_state.params
        if params.has_graph and not params.line:
            yield from self._cursor(theme)
        if not params.clean:
            yield from instrument_marks(self._view_state, self._framing, theme)

    def above_water(self, theme: Theme) -> Iterator[LineSprite]:
        yield from wave_makers(self._view_state, self._framing, theme)
        if not self._view_state.params.clean:
            yield from self._stones_on_the_shore()
        for hop in self._landed:
            age = self._view_state.step - hop.end
            if hop.ending == "grounds":
                stone = self._stone(*self._middle_of(*hop.target), hop.end / 3, 1)
                yield stone._replace(opacity=min(max((_SINK_STEPS - age) / 20, 0), 1))
            elif age < _SPRAY_STEPS:
                yield from self._spray(hop, age / _SPRAY_STEPS)
        for hop in self._flying:
            x, y, lift = self._flight(hop)
            yield self._stone(x, y - lift, self._view_state.step / 3, 1 + lift / self._unit / 120)

    def _middle_of(self, x: float, y: float) -> tuple[float, float]:
        return self._framing.pixel_of(x + 0.5, y + 0.5)

    def _cursor(self, theme: Theme) -> Iterator[LineSprite]:
        left, top, right, bottom = self._framing.bounds
        _, y = self._middle_of(0, self._view_state.params.row)
        if not top <= y <= bottom:
            return
        pen = self._pen
        on_dark_water = theme.light and self._view_state.params.view == "water"
        ink = theme.shade("background" if on_dark_water else "text")
        edge = theme.shade("text" if on_dark_water else "background")
        ends = (max(left, 0), y), (min(right, self._framing.room[0]), y)
        yield LineSprite(*ends, 1.0 * pen, edge, 0.2)
        yield LineSprite(*ends, 0.4 * pen, ink, 0.5)
        if not self._view_state.slice_is_free:
            return
        x = min(left + SLICE_GRIP * (right - left), self._framing.room[0] - 12 * pen)
        grip = (x, y - 4 * pen), (x, y + 4 * pen)
        yield LineSprite(*grip, 5.5 * pen, edge, 0.8)
        yield LineSprite(*grip, 4.5 * pen, ink)
        for down, across in product((-pen, pen), repeat=2):
            yield LineSprite((x, y + 5.5 * down), (x + 2.2 * across, y + 2.8 * down), 0.55 * pen, edge)

    def _stones_on_the_shore(self) -> Iterator[LineSprite]:
        """Each in a slowly breathing glow, so that it stands out from the pebbles."""
        glow = 17 + 2 * math.sin(self._view_state.step / 20)
        for number, cell in enumerate(self._view_state.stones):
            at = self._middle_of(*cell)
            yield LineSprite(at, at, glow * self._unit, _GLOW, 0.75, 5 * self._unit)
            yield LineSprite(at, at, 12 * self._unit, _SHADOW, 0.85, self._unit)
            yield self._stone(*at, number + 0.4, 1.9)._replace(colour=_FLAT_STONE)

    def _flight(self, hop: Hop) -> tuple[float, float, float]:
        """The point beneath the stone, and its height."""
        share = (self._view_state.step - hop.start) / (hop.end - hop.start)
        x, y = _between(hop.origin, hop.target, share)
        lift = math.dist(hop.origin, hop.target) * self._framing.zoom * 0.8 * share * (1 - share)
        return *self._middle_of(x, y), lift

    def _stone(self, x: float, y: float, spin: float, size: float) -> LineSprite:
        across = 1.7 * size * self._unit * math.cos(spin)
        down = 1.0 * size * self._unit * math.sin(spin)
        return LineSprite((x - across, y - down), (x + across, y + down), 4.2 * size * self._unit, _STONE, roundness=1)

    def _spray(self, hop: Hop, share: float) -> Iterator[LineSprite]:
        x, y = self._middle_of(*hop.target)
        unit = self._unit
        yield LineSprite((x, y), (x, y), (4 + 12 * share) * unit, _SPRAY, 0.6 * (1 - share) ** 3, 7 * unit)
        for droplet in range(_DROPLETS):
            chance = mix(hop.end, droplet)
            angle = chance % 628 / 100
            reach = (10 + (chance >> 16) % 90 * hop.strength) * unit
            tail, head = (
                (x + reach * time * math.cos(angle), y + reach * time * (0.8 * math.sin(angle) - 0.9 * (1 - time)))
                for time in (max(share - 0.04, 0), share)
            )
            radius = (0.35 + (chance >> 10) % 8 / 16) * unit
            yield LineSprite(tail, head, radius, _SPRAY, min(2.5 * (1 - share), 0.9))


def _between(start: _Point, end: _Point, share: float) -> _Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
