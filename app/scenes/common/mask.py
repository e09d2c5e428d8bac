"""A user's picture of the ground."""

import logging
from functools import lru_cache
from pathlib import Path

import numpy as np
from PIL import Image
from pydantic import ValidationInfo

from app.config.file_tracking import stamp_of
from app.config.images import read_image
from app.errors import UserError

WET = 32
"""The darkest grey that is water, in a depth map."""
BLACK_BELOW = 64
"""Halfway to the shallows. Printers' black is 32, and a scan's or a photograph's is lighter still."""
log = logging.getLogger(__name__)


def read_mask(path: Path, black_below: int) -> Image.Image:
    """In greys, with anything transparent as deep water. The image is shared, so leave it as it is."""
    return _greys(path, black_below, stamp_of(path))


def readable_mask(path: Path | None, info: ValidationInfo) -> Path | None:
    """The validator of a parameter that is declared after `black_below`."""
    try:
        if path:
            read_mask(path, info.data.get("black_below", BLACK_BELOW))
    except UserError as error:
        raise ValueError(str(error)) from None
    return path


@lru_cache(4)
def _greys(path: Path, black_below: int, _stamp: object) -> Image.Image:
    picture = read_image(path, "mask")
    greys = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("L")
    darkest = np.asarray(greys).min()
    if darkest >= black_below:
        log.warning(
            "%s: the mask makes no land, only %s. Land is any grey below %d, and its darkest is %d. "
            "To make a shape an island, paint it black.",
            path,
            "deep water" if darkest == 255 else "shallows",
            black_below,
            darkest,
        )
    return greys.point([0] * black_below + [*range(black_below, 256)])
