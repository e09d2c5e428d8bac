"""The glass round a board on a wall, and what the board's guide says of the balls behind it."""

import numpy as np
import pytest
from scipy import ndimage

from app.scenes.galton.runs import Runs
from app.scenes.galton.statistics import BinCounts
from app.scenes.galton.view.anchors import locate
from app.scenes.galton.view.layout import lay_out
from app.scenes.galton.view.view_state import BoardViewState
from app.shows.presets import load_preset
from compute.fix15 import ONE
from compute.galton.balls import Balls
from compute.galton.board import Board
from tests.app.scenes.galton.test_wall import SHAPES, drawn, viewport
from tests.compute.galton.model import Stream


@pytest.mark.parametrize("rule", ["rp2040", "rp2350"])
def test_the_kernels_glass_is_the_models(gpu, rule):
    board = Board(rule, 4, 1.5, 1, glass=True)
    model = Stream(board, 300, seed=4)
    model.advance(90)
    balls = Balls(gpu, board, seed=4)
    balls.resize(300, 0)
    balls.advance(0, 90)
    assert [part.tolist() for part in balls.banks.read()] == list(model.read())
    assert balls.landings == model.rule.landings


@pytest.mark.parametrize("size", SHAPES)
@pytest.mark.parametrize("rule", ["rp2040", "rp2350", "ideal"])
def test_balls_stay_inside_the_glass_that_is_drawn(play, rule, size):
    session = play("galton", rule=rule, balls=2000, bounciness=1, gravity=1, rows=8, clean=True, stream=False)
    layout = lay_out(session.scene.params, viewport(size))
    # From the picture's side, the first bright line is the glass.
    light = drawn(session, size).sum(axis=2)[:, : size[0] // 2]
    glass = (light - ndimage.median_filter(light, (1, 15)) > 40).argmax(axis=1)
    session.apply("command", "stream")
    gaps = []
    for step in range(100):
        session.apply("pointer", {"id": 0, "phase": "down", "at": [0.5 - 0.0019 * step, 0.2 + 0.002 * step]})
        session.advance(3, shown=False)
        motions, notes = session.scene.balls.banks.read()
        x, y = (layout.origin + (motions[notes >= 0, :2] / ONE - (320, 0)) * layout.zoom).T
        assert y.min() > layout.spout - 4 * layout.zoom[1]
        seen = (y > layout.spout + 8 * layout.zoom[0]) & (y < layout.bins_top)
        gaps += [*(size[0] / 2 - np.abs(x - size[0] / 2))[seen] - glass[y[seen].astype(int)]]
    assert min(gaps) > 4 * layout.zoom[0]
    assert min(gaps) < 12 * layout.zoom[0] or rule == "ideal"  # whose hops never touch it
    assert session.report()["readout"]["missed"] == 0


@pytest.mark.parametrize("gravity", [0.05, 0.37, 2])
def test_at_any_bounciness_none_misses_and_the_end_bins_are_not_the_tallest(play, gravity):
    session = play("galton", balls=1000, gravity=gravity)
    for bounciness in (0.3, 0.4, 0.42, 0.5, 0.6, 0.8, 1):
        session.apply("set.bounciness", bounciness)
        session.advance(3 * session.scene.params.board.fall_steps, shown=False)
        figures = session.report()["readout"]
        left, *inner, right = figures["bins"]
        assert max(left, right) < 0.8 * max(inner)
        assert figures["missed"] == 0
        assert bounciness == 0.3 or figures["sd"] > 2.3


def test_the_usual_board_keeps_its_bell(play):
    session = play("galton", balls=20_000)
    session.advance(700, shown=False)
    figures = session.report()["readout"]
    assert figures["theory_applies"]
    assert (figures["mean"], figures["sd"]) == pytest.approx((8, 2.05), abs=0.03)


@pytest.mark.parametrize(
    ("bins", "expected"), [([1, 10, 40, 10, 1], 0), ([0, 0, 0, 0, 90], 3), ([60, 10, 20, 10, 60], None)]
)
def test_the_label_for_few_balls_never_points_at_many(bins, expected):
    params = load_preset("galton").with_values({"rows": 4}, "test").params
    state = BoardViewState(params, 0, 60, 60, False, BinCounts(bins, 0, True), Runs(), "", ())
    assert locate(state, "tail", lambda at: at, lambda place, _: place) == expected
