"""Reference pictures. After a deliberate change, run the tests with UPDATE_PICTURES=1 and look at the new ones."""

import os
from pathlib import Path

import numpy as np
from PIL import Image

from app.export.offscreen import OffscreenRenderer

PICTURES = Path(__file__).parents[1] / "pictures"


def pixels(session, size=None, clean=False):
    """The session's picture, as `[y, x, channel]`."""
    return np.asarray(OffscreenRenderer(session, size, clean=clean).to_image())


def assert_picture(session, name, slack=0, size=None, clean=False):
    """`slack` is how far a channel may stray, for pictures that are shaded in floats."""
    actual, path = OffscreenRenderer(session, size, clean=clean).to_image(), PICTURES / f"{name}.png"
    if os.environ.get("UPDATE_PICTURES"):
        (actual.quantize(256, Image.Quantize.MAXCOVERAGE) if actual.getcolors(256) else actual).save(
            path, optimize=True
        )
    expected = Image.open(path).convert("RGB")
    assert actual.size == expected.size
    wrong = np.abs(np.asarray(actual, int) - np.asarray(expected)).max(axis=2) > slack
    if wrong.mean() > (0.002 if slack else 0):
        actual.save(PICTURES / f"{name}.actual.png")
        Image.fromarray(wrong).save(PICTURES / f"{name}.difference.png")
        raise AssertionError(f"{wrong.sum()} pixels differ from {path}; see {name}.difference.png beside it")
