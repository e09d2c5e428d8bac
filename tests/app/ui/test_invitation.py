"""However little room the band has, a passer-by is invited."""

import numpy as np
import pytest

from app.pipeline import FramePipeline
from app.ui.frame_options import FrameOptions


@pytest.mark.parametrize(("display", "in_band"), [((1280, 720), True), ((360, 640), False)])
def test_it_follows_the_title_or_else_stands_over_the_picture(gpu, play, display, in_band):
    session = play("galton-ideal", display=display)
    session.apply("attract", 1)

    def shown(invitation):
        pipeline = FramePipeline(gpu)
        pipeline.draw(session.scene, FrameOptions(session.preset, display, invitation=invitation))
        return np.asarray(pipeline.still().read()), pipeline.viewport.size[1]

    (plain, foot), (inviting, _) = shown(""), shown("Touch any of the controls, or the screen, to play")
    rows = np.flatnonzero((plain != inviting).any(axis=(1, 2)))
    assert len(rows) > 10
    assert (rows.min() >= foot, rows.max() >= foot) == (in_band, in_band)
