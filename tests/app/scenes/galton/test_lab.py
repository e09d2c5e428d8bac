"""The laboratory's figures, graph, kept run and exports."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from scipy import stats

from app.drawing.text import TextStyle
from app.drawing.translator import Translator
from app.errors import UserError
from app.languages.language import load_language
from app.scenes.galton import runs
from app.scenes.galton.view.layout import lay_out
from compute.galton.balls import Balls
from compute.galton.board import Board
from presets import PRESETS
from tests.app.scenes.galton.test_wall import drawn, viewport, words
from tests.compute.galton.model import Stream
from tests.rig.pictures import assert_picture

WIDE = (1280, 640)


def drop(session, size):
    session.apply("command", f"drop {size}")
    session.advance(400, shown=False)


def in_order(session):
    return np.array([place for _, place in session.scene.tables()["landings"][1:]])


def press(session, face):
    (tool,) = (tool for group in session.scene.tools() for tool in group.tools if tool.face == face)
    session.apply("command", tool.command)


@pytest.mark.parametrize("rule", ["rp2040", "rp2350", "ideal"])
def test_the_order_is_that_of_the_model(gpu, rule):
    board = Board(rule, 3, 1.5, 0.6)
    model = Stream(board, 600, seed=4)
    model.advance(90)
    balls = Balls(gpu, board, seed=4, lag=2, per_bank=512)
    order = []
    balls.listener = order.extend
    balls.resize(600, 0)
    balls.advance(0, 90)
    balls.settle()
    assert order == model.rule.order
    assert len(order) > 300


def test_the_figures_and_the_graph_are_those_of_the_exported_balls(play):
    session = play("galton-lab")
    drop(session, 100)
    drop(session, 900)
    bins = in_order(session)
    figures = session.report()["readout"]
    expected = bins.mean(), bins.std(ddof=1), stats.sem(bins)
    assert np.bincount(bins, minlength=11).tolist() == figures["bins"]
    assert (figures["mean"], figures["sample_sd"], figures["standard_error"]) == pytest.approx(expected)
    assert {"1,000", *(f"{figure:.3f}" for figure in expected), "5.000", "1.581", "0.050"} <= {*words(session, WIDE)}
    (graph,) = session.scene.view.graphs(viewport(WIDE))
    line = graph.series[-1]
    assert (*line.xs[:3], line.xs[-1], graph.x_span[1]) == (1, 2, 3, 1000, 1000)
    assert line.ys == pytest.approx([bins[:balls].mean() for balls in line.xs])
    assert graph.y_span[0] < line.ys[-1] < graph.y_span[1]


@pytest.mark.parametrize("theory", [True, False])
def test_an_export_has_the_screens_figures_and_no_more(play, theory):
    session = play("galton-lab", p=0.51, curves=theory)
    drop(session, 100)
    press(session, "Keep run")
    drop(session, 1000)
    tables = session.scene.tables()
    _, *rows = tables["figures"]
    assert [row[:2] for row in rows] == [("this run", 1000), ("kept", 100), *[("theory", None)] * theory]
    assert {f"{figure:.3f}" for row in rows for figure in row[2:]} <= {*words(session, WIDE)}
    assert ("binomial" in tables["bins"][0]) == ("normal" in tables["bins"][0]) == theory


def test_the_buttons_drop_and_the_bins_are_numbered_over_counts_or_fractions(play):
    session = play("galton-lab", rows=2)
    for face in (1, 10, 100, 10_000):
        press(session, face)
        session.advance(300, shown=False)
    bins = session.report()["readout"]["bins"]
    assert sum(bins) == 10_111
    assert words(session, WIDE)[:6] == [*map(str, bins), "0", "1", "2"]
    press(session, "Fractions")
    assert words(session, WIDE)[:3] == [f"{count / 10_111:.3f}" for count in bins]
    press(session, "Stream")
    assert session.scene.params.stream


def test_a_kept_run_outlasts_changes_until_it_is_forgotten(play):
    session = play("galton-lab")
    press(session, "Keep run")
    assert "kept" not in session.report()["readout"]
    drop(session, 1000)
    first = session.report()["readout"]
    press(session, "Keep run")
    assert session.report()["readout"]["landed"] == len(in_order(session)) == 0
    for command in ("rows=8", "p=0.75", "fractions=true"):
        session.apply("command", command)
    drop(session, 100)
    assert session.report()["readout"]["kept"].items() <= first.items()
    header, *rows = session.scene.tables()["bins"]
    assert [row[header.index("kept_count")] for row in rows] == first["bins"]
    assert_picture(session, "galton-lab", slack=20, size=(960, 540))
    press(session, "Forget run")
    assert "kept" not in session.report()["readout"]


def test_a_dropped_balls_path_stays_until_the_bins_are_emptied(play):
    session = play("galton-lab", stream=False)
    pegs = slice(int(lay_out(session.scene.params, viewport(WIDE)).bins_top))
    bare = drawn(session, WIDE)[pegs]
    drop(session, 1)
    assert (drawn(session, WIDE)[pegs] != bare).any(axis=(1, 2)).mean() > 0.8
    session.apply("action", 1)
    np.testing.assert_array_equal(drawn(session, WIDE)[pegs], bare)


def test_only_a_laboratory_has_buttons_or_keeps_a_run(play):
    session = play("galton")
    assert not session.scene.tools()
    assert not session.scene.view.graphs(viewport(WIDE))
    with pytest.raises(UserError, match="galton-lab"):
        session.apply("command", "keep")


def test_past_its_limit_the_order_stops_and_the_figures_go_on(play, monkeypatch):
    monkeypatch.setattr(runs, "MOST_IN_ORDER", 50)
    session = play("galton-lab")
    drop(session, 80)
    line = session.scene.view.graphs(viewport(WIDE))[0].series[-1]
    assert len(in_order(session)) == 50
    assert (line.xs[-1], line.ys[-1]) == (80, session.report()["readout"]["mean"])


@pytest.mark.parametrize("values", [{"p": 0}, {"p": 1, "rows": 1}, {"rule": "rp2350", "bounciness": 1}], ids=str)
def test_the_graph_holds_the_mean_at_the_extremes(play, values):
    session = play("galton-lab", **values)
    drop(session, 2000)
    (graph,) = session.scene.view.graphs(viewport(WIDE))
    assert graph.y_span[0] < session.report()["readout"]["mean"] < graph.y_span[1]


def test_a_board_that_waits_for_a_drop_plays_itself(play):
    session = play("galton-lab", stream=False)
    session.advance(300, shown=False)
    assert session.report()["readout"]["landed"] == 0
    session.apply("attract", 1)
    session.advance(350, shown=False)
    assert session.report()["readout"]["landed"] == 100


def test_a_snapshot_with_a_bad_order_is_refused(play):
    session = play("galton-lab")
    saved = session.scene.save()
    with pytest.raises(UserError, match=r"order must hold .* from 0 to 12"):
        session.scene.load(replace(saved, arrays=saved.arrays | {"order": np.array([13])}))


@pytest.mark.parametrize("size", [WIDE, (540, 900), (800, 540), (1920, 480)])
def test_in_no_language_do_words_touch_each_other(play, size):
    session = play("galton-lab", fractions=True)
    drop(session, 1000)
    session.apply("command", "keep")
    session.scene.balls.landings = [0, *[90_910] * 11, 0]
    drawn(session, size)
    for code in ("en", "es", "fr", "de"):
        seen = replace(viewport(size), translator=Translator(languages=(load_language(code, PRESETS, "test"),)))
        boxes = {}
        for label in session.scene.view.labels(seen):
            lettering = TextStyle(round(seen.text * label.scale))
            width = lettering.width(label.text)
            left = label.at[0] - width * ("left", "centre", "right").index(label.align) / 2
            boxes[label] = (left, label.at[1] - lettering.height / 2, width, lettering.height)
            assert left >= 0, label
        for (one, (x, y, width, height)), (other, box) in combinations(boxes.items(), 2):
            assert not (-box[2] < box[0] - x < width and -box[3] < box[1] - y < height), (one, other)


def test_narrow_bins_each_keep_their_figure(play):
    session = play("galton-lab")
    drop(session, 10_000)
    assert words(session, (640, 480))[:11] == [*map(str, session.report()["readout"]["bins"])]
