"""The water for a visitor who cannot see it: in words, and as a loudness."""

import math

import numpy as np

from app.config.knob_ranges import clamp
from app.drawing.translator import Translator
from app.scenes.common.grid_layout import Cell
from app.scenes.pond.instruments.slices import request_along, slice_of
from app.scenes.pond.params import PondParams
from app.scenes.pond.water.oscillators import AMPLITUDE
from compute.pond.water import INTENSITY_UNIT, UNIT, Water
from compute.readback import Pending

_REACH = 6
"""Cells to each side in which the highest wave is sought, where no intensity is kept."""
_POND_GAIN = 2.5
_RIPPLING, _CHOPPY = 0.01, 0.5
"""Of the splashes' stir."""
_FAINTEST = 0.05
"""Of a usual wave's height."""
_STRONG, _WEAK = 0.55, 0.4
"""Of the strongest on the slice. A beam rises above the first, and ends below the second."""


def request_loudness(water: Water, params: PondParams, cell: Cell) -> Pending[float]:
    """From 0 to 1."""
    (width, height), reach = water.size, 0 if params.averaged else _REACH
    x, y = int(clamp(cell[0], 0, width - 1)), int(clamp(cell[1], 0, height - 1))
    part = np.s_[max(y - reach, 0) : min(y + reach + 1, height), max(x - reach, 0) : min(x + reach + 1, width)]
    cells = water.request(water.intensity if params.averaged else water.now, part)

    def loudness() -> float:
        most = float(np.abs(cells()).max())
        amplitude = math.sqrt(2 * most / INTENSITY_UNIT) if params.averaged else _POND_GAIN * most / UNIT["stable"]
        return math.tanh(params.gain * amplitude / AMPLITUDE)

    return loudness


def water_in_words(water: Water, params: PondParams, stir: float, translator: Translator) -> str:
    if any(source.moving for source in params.sources):
        if params.mach < 1:
            return translator.tr("The source is slower than its waves, so they run on ahead of it.")
        return translator.tr("The source has caught up with its waves, so they pile up in a V.")
    if any(source.signal == "steady" for source in params.sources):
        return _beams_in_words(water, params, translator)
    if params.sources and params.shoals and params.index > 1:
        return translator.tr("Waves come one by one. In the shallows they slow down and grow taller.")
    if params.sources:
        return translator.tr("Waves come in bursts, with calm water between them.")
    if stir > _CHOPPY:
        return translator.tr("The water is choppy with splashes.")
    if stir > _RIPPLING:
        return translator.tr("Rings are spreading over the water.")
    return translator.tr("The water is calm.")


def _beams_in_words(water: Water, params: PondParams, translator: Translator) -> str:
    strengths = np.sqrt(2 * request_along(water, water.intensity, slice_of(params))().clip(0) / INTENSITY_UNIT)
    most = strengths.max()
    if most < _FAINTEST * AMPLITUDE:
        return translator.tr("Hardly any waves reach the graph's line.")
    is_strong = strengths[(strengths > _STRONG * most) | (strengths < _WEAK * most)] > _STRONG * most
    if is_strong.all():
        return translator.tr("The waves are strong all along the graph's line.")
    beams = int(is_strong[0]) + int((is_strong[1:] & ~is_strong[:-1]).sum())
    if beams == 1:
        return translator.tr("There is one band of strong waves.")
    return translator.tr(
        "There are {count} bands of strong waves, with calm water between them.", count=translator.number(beams)
    )
