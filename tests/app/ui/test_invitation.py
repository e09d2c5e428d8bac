"""Attract mode has the scene, its caption and a large invitation, and no sliders."""

from dataclasses import replace

import numpy as np
import pytest

from app.pipeline import FramePipeline
from app.session.session import Session
from app.shows.show import load_show
from app.ui.frame_options import FrameOptions
from app.ui.ui_state import UiState


@pytest.mark.parametrize("display", [(1280, 720), (540, 960)])
def test_it_is_large_and_in_each_language_in_turn(gpu, display):
    show = load_show()
    session = Session(gpu, next(preset for preset in show.presets if preset.name == "galton"))
    session.apply("attract", 1)
    pipeline = FramePipeline(gpu)
    options = FrameOptions(session.preset, display, show.translator(1), show.invitation, most_pixels=10_000)
    strips = []
    for _ in range(len(show.languages) + 1):
        pipeline.draw(session.scene, replace(options, ui_state=UiState(can_be_touched=True)))
        _, top, width, _ = pipeline.layout.invitation
        strips.append(np.asarray(pipeline.still().read())[top:, width // 4 :])
        session.advance(3 * session.scene.rate, shown=False)
    assert len({strip.tobytes() for strip in strips}) == len(show.languages)
    assert np.array_equal(strips[0], strips[-1])
    inked = np.flatnonzero((strips[0] == show.theme.second).all(axis=2).any(axis=1))
    assert len(inked) > 1.5 * min(display) / 38
    assert set(pipeline.layout.rects) == {"scene", "caption", "invitation"}
    assert [target.name for target in pipeline.targets] == ["access"]
