"""llvmpipe redraws only what has changed, and a card draws everything. Every frame of the two must be the same."""

from dataclasses import replace

import numpy as np
import pytest

from app.pipeline import FramePipeline
from app.quality.detail import Detail, details_of
from app.scenes.pond.view.screen_layout import screen_layout_of
from app.session.playlist import Playlist
from app.session.session import Session
from app.ui.frame_options import FrameOptions
from app.ui.ui_state import UiState
from tests.rig.presets import small

INSTRUMENTS = {"probes": [[0.5, 0.6]], "ruler": [[0.2, 0.2], [0.7, 0.8]]}
CASES = {
    "balls": ("galton", {}, False, ["bounciness=0.8", "curves=false", "trace=false", "curves=true", "rows=7"]),
    "a laboratory": ("galton-lab", {}, False, ["drop 300", "keep", "drop 200", "fractions=true", "forget"]),
    "a flow": ("galton-million", {"balls": 30_000}, False, ["trace=true", "glass=false", "trace=false", "balls=50"]),
    "beads": ("beads", {"beads": 300}, False, ["curve=false", "gate=0.9", "curve=true", "rows=6"]),
    "a tank": ("ripple-double-slit", {}, False, ["wavelength=14", "cursor=100", "view=intensity", "view=waves"]),
    "a coarse tank": ("ripple-lab", INSTRUMENTS, True, ["add lens 320 120", "ruler=[[0.1,0.6],[0.5,0.3]]", "gain=3"]),
    "coarse koi": ("pond-fish", {}, True, ["graph=true", "cursor=100", "graph=false"]),
    "a coarse swarm": ("boids-swarm", {"boids": 2000}, True, []),
}
WIDE, TALL = (523, 301), (318, 470)


def frames(gpu, name, values, coarse, edits):
    """It is edited, touched, given panels, resized and reloaded, and fades to another preset and back."""
    presets = [small(name).with_values(values, "test"), small("galton-ideal")]
    session, pipeline = Session(gpu, presets[0]), FramePipeline(gpu)
    playlist = Playlist(session, presets)
    session.advance(200, shown=False)
    for frame in range(60):
        if frame % 6 == 3 and edits[frame // 6 :]:
            session.apply("command", edits[frame // 6])
        if 12 <= frame <= 16:
            phase = {12: "down", 16: "up"}.get(frame, "move")
            session.apply("pointer", {"id": 1, "at": [0.3 + frame / 80, 0.45], "phase": phase})
        if frame == 40:
            playlist.reload([presets[0].with_values({"clean": True}, "test"), presets[1]])
        playlist.apply("next", int(frame in (46, 53)))
        assert playlist.switch_if_wanted() == []
        session.advance(frame % 3 * 4, shown=True)
        how = {"guide_open": 20 <= frame < 26, "brightness": 0.5 if frame == 30 else 1, "crt": frame == 32}
        state = UiState(touching=10 <= frame < 28)
        options = FrameOptions(session.preset, TALL if 35 <= frame < 49 else WIDE, ui_state=state, coarse=coarse, **how)
        pipeline.draw(session.scene, options, 0.1)
        yield np.asarray(pipeline.scale_again().read())
    gpu.collect_scenes()


@pytest.mark.sweep
@pytest.mark.parametrize("case", CASES)
def test_a_partial_redraw_equals_a_full_one(gpu, card, case):
    both = zip(frames(gpu, *CASES[case]), frames(card, *CASES[case]), strict=True)
    for frame, (partial, full) in enumerate(both):
        np.testing.assert_array_equal(partial, full, f"frame {frame}")


def test_coarse_water_is_half_as_fine_and_its_graph_marks_and_words_are_not(gpu, play):
    session = play("ripple-double-slit", ruler=INSTRUMENTS["ruler"])
    session.advance(100, shown=True)
    options, pipeline = FrameOptions(session.preset, (1280, 720)), FramePipeline(gpu)
    fine, coarse = (
        np.asarray(pipeline.draw(session.scene, replace(options, coarse=each)).read(), int) for each in (False, True)
    )
    assert pipeline.resolution[0] == 640
    water = screen_layout_of(session.scene.params, pipeline.viewport.pixels, 1).room[1]
    np.testing.assert_array_equal(coarse[water:], fine[water:])
    is_ink = (fine[:water] == options.theme.text).all(axis=2)
    assert is_ink.sum() > 300
    np.testing.assert_array_equal(coarse[:water][is_ink], fine[:water][is_ink])
    assert 0 < np.abs(coarse - fine)[:water].mean() < 4


@pytest.mark.parametrize(
    ("name", "keeps_pixels", "details"),
    [
        ("pond", False, [Detail(1), Detail(2), Detail(1, True), Detail(2, True)]),
        ("pond", True, [Detail(1), Detail(2)]),
        ("galton", False, [Detail(1), Detail(2)]),
        ("boids-swarm", False, [Detail(1), Detail(1, True)]),
        ("galton-rp2040", False, [Detail(1)]),
    ],
)
def test_what_each_scene_can_give_up(gpu, name, keeps_pixels, details):
    assert details_of(Session(gpu, small(name)).scene, keeps_pixels) == details
