"""A user's picture of the ground."""

import logging
from functools import lru_cache
from pathlib import Path

import numpy as np
from PIL import Image

from app.config.file_tracking import stamp_of
from app.config.images import read_image
from app.errors import UserError

WET = 32
"""The darkest grey that is water."""
log = logging.getLogger(__name__)


def read_mask(path: Path) -> Image.Image:
    """In greys, with anything transparent as deep water. The image is shared, so leave it as it is."""
    return _greys(path, stamp_of(path))


def readable_mask(path: Path | None) -> Path | None:
    """For a parameter's validator."""
    try:
        if path:
            read_mask(path)
    except UserError as error:
        raise ValueError(str(error)) from None
    return path


@lru_cache(4)
def _greys(path: Path, _stamp: object) -> Image.Image:
    picture = read_image(path, "mask")
    greys = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("L")
    darkest = np.asarray(greys).min()
    if darkest >= WET:
        log.warning(
            "%s: the mask makes no land, only %s. Land is any grey below %d, and its darkest is %d. "
            "To make a shape an island, paint it black.",
            path,
            "deep water" if darkest == 255 else "shallows",
            WET,
            darkest,
        )
    return greys
