"""The statistics worksheet's answers are what its show gives, worked with the buttons on the screen."""

from pathlib import Path

import pytest

from app.session.session import Session
from app.shows.show import load_show
from tests.app.scenes.galton.test_lab import press
from tests.rig.program import ROOT

WORKSHEET = (ROOT / "docs" / "statistics-lesson.md").read_text(encoding="utf-8")


def drop(session, size):
    """The figures when they have all landed, with the bins' shares and theory's."""
    press(session, size)
    session.advance(600, shown=False)
    return session.report()["readout"] | {name: cells for name, *cells in zip(*session.scene.table(), strict=True)}


def two_runs(session, first, between=None):
    kept = drop(session, first)
    press(session, "Keep run")
    if between:
        session.apply(*between)
    return kept, drop(session, 10_000)


def one_ball(session):
    press(session, "Theory")
    for _ in range(3):
        chances = drop(session, 1)["binomial"]
    bins = [place for _, place in session.scene.tables()["landings"][1:]]
    return ["bins {}, {} and {}".format(*bins), f"0 to {len(chances) - 1}", f"1 in {1 / chances[-1]:,.0f}"]


def a_shape(session):
    few, many = two_runs(session, 100)
    runs = few["share"], many["share"], many["binomial"]
    return [
        "Bin 5: {:.3f} and {:.3f} (theory {:.3f})".format(*(shares[5] for shares in runs)),
        "Bins 4 to 6: {:.3f} and {:.3f} (theory {:.3f})".format(*(sum(shares[4:7]) for shares in runs)),
    ]


def how_sure(session):
    few, many = two_runs(session, 100)
    names = {"Mean": "mean", "SD": "sample_sd", "Standard error": "standard_error"}
    return [f"{name}: {few[key]:.3f} and {many[key]:.3f}" for name, key in names.items()]


def more_rows(session):
    narrow, wide = (run["sample_sd"] for run in two_runs(session, 10_000, ("param.rows", 1)))
    return [f"SD: {narrow:.3f} and {wide:.3f}", f"{wide / narrow:.1f} times as wide"]


def a_fair_coin(session):
    runs = drop(session, 100), drop(session, 10_000)
    answers = [
        f"{run['mean']:.3f} is {abs(run['mean'] - 5) / run['standard_error']:.1f} standard errors from 5"
        for run in runs
    ]
    return [*answers, f"about {runs[1]['mean'] / 10:.3f}", f"is set to {session.scene.params.p}"]


@pytest.mark.parametrize(("part", "work"), [*enumerate([one_ball, a_shape, how_sure, more_rows, a_fair_coin], 1)])
def test_the_answers(gpu, part, work):
    preset = load_show(Path("statistics-lesson")).presets[part - 1]
    answers = work(Session(gpu, preset, seed=0))
    (row,) = (line for line in WORKSHEET.splitlines() if line.startswith(f"| {part} |"))
    assert f"**{preset.title}" in WORKSHEET
    assert [answer for answer in answers if answer not in row] == []
