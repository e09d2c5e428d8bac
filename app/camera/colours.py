"""How a projector's colours look to a camera.

    camera's light = ambient + reflectance * (mixing x projector's light)

The ambient light and the reflectance are each cell's own. A tone curve at each end turns levels into light.
"""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from app.camera.arrays import Frame, Light, Size, cell_centres, shrunk
from app.camera.least_squares import least_squares
from app.config.schema import Model

_Term = Annotated[float, Field(ge=-20, le=20)]
_Triple = tuple[_Term, _Term, _Term]
PLAIN_CURVE = (2.2, 0.0, 0.0)
_STEPS = 7
_WAVES = (3, 2)
_SAMPLED = 500
_CLIPPED = 250 / 255
_STRAY = 0.01
_STIFFNESS = 0.02
"""Holds the unknowns near their usual values, where the patterns leave them open."""


class Colours(Model):
    """What is the same in every cell."""

    camera_curve: _Triple
    projector_curve: _Triple
    mixing: tuple[_Triple, _Triple, _Triple]
    """Each row is a channel of the camera's, and adds up to 1."""


def light_of(levels: NDArray[Any], curve: Iterable[float]) -> NDArray[Any]:
    """For levels from 0 to 1. The curve is a gamma, and two terms that bend it into an S."""
    gamma, first, second = curve
    return np.asarray(np.maximum(levels, 1e-3) ** gamma * np.exp(first * (levels - 1) + second * (levels**2 - 1)))


def curve_table(curve: Sequence[float]) -> NDArray[Any]:
    """The light of each of 256 levels."""
    return np.minimum.accumulate(light_of(np.arange(256) / 255, curve)[::-1])[::-1].astype(np.float32)


def colour_patterns(size: Size) -> list[Frame]:
    """Broad waves, in grey and then in colour. They have one mean colour, and take each place from dark to bright."""
    phases = (cell_centres(size) @ _WAVES)[..., None]
    shifts = [np.full(3, step / 4) for step in range(4)] + [
        step / _STEPS * np.arange(1, 4) for step in range(1, _STEPS)
    ]
    return [(127.5 + 127.5 * np.cos(2 * np.pi * (phases + shift))).round().astype(np.uint8) for shift in shifts]


def fit_colours(patterns: Sequence[Frame], photographs: Sequence[Frame], grid: Size) -> tuple[Colours, Light, Light]:
    """The colours, the ambient light and the reflectance. Each photograph lies square on its pattern."""
    shown, seen = (
        np.array([shrunk(each.astype(np.float32), grid).reshape(-1, 3) for each in pictures], float) / 255
        for pictures in (patterns, photographs)
    )
    is_lit = np.ptp(seen, axis=0).mean(axis=1) >= np.ptp(seen, axis=0).mean() / 2
    some = np.flatnonzero(is_lit)[:: max(is_lit.sum() // _SAMPLED, 1)]
    usual = np.array([*PLAIN_CURVE, *PLAIN_CURVE, *[0.05] * 6, *[0] * (len(patterns) - 1)])

    def errors_of(unknowns: NDArray[Any]) -> NDArray[Any]:
        return np.append(_regress(unknowns, shown[:, some], seen[:, some])[2], _STIFFNESS * (unknowns - usual))

    found = least_squares(errors_of, usual, _STRAY).clip(-5, 5)
    colours = Colours(
        camera_curve=found[:3].tolist(), projector_curve=found[3:6].tolist(), mixing=_mixing(found).tolist()
    )
    ambient, reflectance = (each.reshape(*grid[::-1], 3).clip(0, 100) for each in _regress(found, shown, seen)[:2])
    return colours, ambient.astype(np.float32), reflectance.astype(np.float32)


def _mixing(unknowns: NDArray[Any]) -> NDArray[Any]:
    mixing = np.zeros((3, 3))
    mixing[~np.eye(3, dtype=bool)] = unknowns[6:12]
    return np.asarray(mixing + np.diag(1 - mixing.sum(axis=1)))


def _regress(unknowns: NDArray[Any], shown: NDArray[Any], seen: NDArray[Any]) -> tuple[Light, Light, NDArray[Any]]:
    """Each cell's ambient light and reflectance, and the errors that are left, in the camera's levels.

    The unknowns are the two curves, the crosstalk, and the logarithm of each later photograph's exposure.
    """
    exposures = np.exp([0, *unknowns[12:]])[:, None, None]
    projected = light_of(shown, unknowns[3:6]) @ _mixing(unknowns).T
    light = light_of(seen, unknowns[:3]) / exposures
    slopes = np.abs(light_of(seen + 0.02, unknowns[:3]) / exposures - light) / 0.02 + 1e-3
    scales = np.where(seen < _CLIPPED, 1, 0.03) / slopes
    weights = scales**2 / (scales**2).sum(axis=0)
    middle = (weights * projected).sum(axis=0)
    reflectance = (weights * (projected - middle) * light).sum(0) / (
        (weights * (projected - middle) ** 2).sum(0) + 1e-9
    )
    ambient = (weights * light).sum(axis=0) - reflectance * middle
    return ambient, reflectance, (ambient + reflectance * projected - light) * scales
