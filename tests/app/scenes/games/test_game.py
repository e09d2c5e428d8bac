"""Scores and snapshots, as every game inherits them."""

from dataclasses import replace

import pytest

from app.config.scores import Scores
from app.errors import UserError
from app.session.session import Session
from app.shows.presets import load_preset


@pytest.fixture
def scores(tmp_path):
    return Scores(tmp_path / "scores.toml")


@pytest.fixture
def session(gpu, scores):
    return Session(gpu, load_preset("treasure-dive"), scores=scores)


def test_each_game_is_one_score_on_the_disk_before_it_ends(session, scores, tmp_path):
    for points in (10, 20):
        session.scene.award(points)
    session.scene.restart()
    session.scene.award(50)
    scores.close()
    assert Scores(tmp_path / "scores.toml").top("treasure-dive") == [50, 30]


def test_the_demo_player_sets_no_score_and_hands_none_to_a_visitor(session, scores):
    session.apply("attract", 1)
    session.advance(1500, shown=False)
    assert session.scene.readout()["score"] > 0
    session.apply("attract", 0)
    assert (session.scene.readout()["score"], scores.top("treasure-dive")) == (0, [])


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"phase": "asleep"}, "state.phase must be one of"),
        ({"score": -1}, "state.score"),
        ({"ball": {"vx": 10**12}}, "state.ball.vx"),
        ({"steering": "left"}, "state.steering"),
        ({"level": 6}, "state.level"),
        ({"cells": [[1]]}, "its bricks are not those of level 1"),
        ({"bursts": [{"row": 12, "column": 0}]}, "its bricks"),
        ({"lives": 0}, "state.lives"),
    ],
)
def test_a_damaged_snapshot_gets_a_message(session, damage, cause):
    saved = session.scene.save()
    with pytest.raises(UserError, match=f"game.npz: {cause}"):
        session.scene.load(replace(saved, state=saved.state | damage, where="game.npz"))
    assert session.scene.save() == saved
