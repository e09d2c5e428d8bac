"""Each game, played through its controls to each of its endings."""

import json
import sys

import numpy as np
import pytest

from app.config.scores import Scores
from app.errors import UserError
from app.events import Encoder, Knob
from app.export.render import start
from app.scenes import GAMES
from app.scenes.arcade import pong, snake
from app.scenes.arcade.colours import WHITE, palette
from app.scenes.arcade.game import ArcadeGame
from app.scenes.games.game import GameState
from app.scenes.snapshot_data import SnapshotData
from app.session.recorder import Recorder
from app.session.session import Session
from app.shows.presets import load_preset
from tests.rig.pictures import assert_picture, pixels
from tests.rig.program import render


def readout(session):
    return session.scene.readout()


def press(session, button):
    session.apply(button, 1)
    session.apply(button, 0)


def until(session, done, player=lambda: (), most=40_000):
    for _ in range(most):
        if done(readout(session)):
            return
        for event in player():
            session.scene.handle(event)
        session.advance(1, shown=True)
    raise AssertionError(readout(session))


def ended(figures):
    return figures["state"] not in ("ready", "playing")


def is_loud(session):
    return np.abs(session.mixer.pull(2000)).max() > 500


def test_the_menu_opens_each_game_and_gets_it_back(play):
    session = play("arcade")
    for place, name in enumerate(GAMES):
        session.apply("knob1", (place + 0.5) / 5)
        press(session, "action")
        session.advance(20, shown=True)
        assert readout(session)["game"] == name
        assert readout(session)["state"] != "menu"
        press(session, "menu")
        session.advance(20, shown=True)
        assert readout(session) == {"game": name, "state": "menu", "score": 0}
    assert_picture(session, "arcade-menu", clean=True)


@pytest.mark.parametrize("name", GAMES)
def test_menu_works_from_a_games_own_preset(play, name):
    session = play(name)
    press(session, "menu")
    assert readout(session) == {"game": name, "state": "menu", "score": 0}


def test_the_demo_visits_every_game_and_sets_no_best(play):
    session = play("arcade")
    session.apply("attract", 1)
    seen = set()
    for _ in range(145):
        session.advance(60, shown=False)
        seen.add((readout(session)["game"], readout(session)["state"] == "menu"))
    assert {name for name, in_menu in seen if not in_menu} == set(GAMES)
    assert not any(session.scene.context.scores.best(name) for name in GAMES)
    session.apply("attract", 0)
    assert readout(session)["state"] == "menu"


@pytest.mark.parametrize("eraser", [("action", 1), ("flick", 2.5)])
def test_etch_draws_round_the_edge_and_erases(play, eraser):
    session = play("etch")
    for step in range(90):
        session.apply("knob1", (0.5 + step / 100) % 1)
        session.apply("knob2", 0.5 - step / 250)
        session.advance(1, shown=True)
    sheet = session.scene.save().arrays["sheet"]
    assert sheet[:, 0].any() and sheet[:, -1].any() and not sheet[:, 100:110].any()
    assert_picture(session, "etch-drawn")
    session.advance(20, shown=True)
    session.apply(*eraser)
    session.advance(40, shown=True)
    assert not session.scene.save().arrays["sheet"].any()


def test_snake_moves_every_quarter_second_until_the_wall(play):
    session = play("snake")
    until(session, lambda figures: figures["state"] == "playing")
    session.advance(60, shown=True)
    assert readout(session)["head"] == [12, 9]
    until(session, ended)
    assert (readout(session)["state"], readout(session)["head"]) == ("over", [12, 31])
    assert_picture(session, "snake-wall")
    press(session, "action")
    assert readout(session)["state"] == "ready"


def test_snake_grows_and_bites_itself_and_its_best_is_kept(gpu, tmp_path):
    scores = Scores(tmp_path / "scores.toml")
    session = Session(gpu, load_preset("snake"), scores=scores)
    until(session, lambda figures: figures["score"] == 6, session.scene.demo)
    assert readout(session)["length"] == 9
    assert is_loud(session)
    until(session, ended, lambda: [Encoder(1)])
    state = session.scene.game.state
    assert snake.NEIGHBOURS[state.body[0]][state.way] in state.body
    assert_picture(session, "snake-bitten")
    scores.close()
    assert Scores(tmp_path / "scores.toml").best("snake") == 6


def test_snake_fills_the_field_and_food_never_lands_on_it(play):
    """The player follows a closed tour of every cell, from a snake that lies along most of it."""
    tour = [(x if y % 2 == 0 else 24 - x, y) for y in range(32) for x in range(1, 24)]
    tour += [(0, y) for y in reversed(range(32))]
    following = dict(zip(tour, tour[1:] + tour[:1], strict=True))
    session = play("snake", pace=2)
    stored = session.scene.save().state
    stored["machine"] |= {"body": tour[:740][::-1], "way": 0, "food": tour[745]}
    session.scene.load(SnapshotData(state=stored))
    state = session.scene.game.state

    def player():
        assert state.food not in state.body
        turn = (snake.NEIGHBOURS[state.body[0]].index(following[state.body[0]]) - state.way + 1) % 4 - 1
        return [Encoder(turn)] if turn and not state.turns else []

    until(session, ended, player)
    assert (readout(session)["state"], readout(session)["length"]) == ("won", 768)
    assert_picture(session, "snake-won")


def test_bricks_is_won_by_clearing_the_wall(play):
    session = play("bricks")
    until(session, ended, session.scene.demo)
    assert (readout(session)["state"], readout(session)["bricks"]) == ("won", 0)
    assert is_loud(session)
    assert_picture(session, "bricks-won")


def test_each_brick_in_a_run_scores_more(play):
    session = play("bricks")
    scores = {}

    def player():
        scores[readout(session)["bricks"]] = readout(session)["score"]
        return session.scene.demo()

    until(session, lambda figures: figures["bricks"] < 20, player)
    points = [scores[left - 1] - scores[left] for left in scores if left - 1 in scores]
    assert {5, 10, 15} <= set(points) <= set(range(5, 45, 5))


def test_in_pong_a_return_scores_1_and_a_point_10(play):
    session = play("pong", skill=1, points=2)
    scores = [0]

    def player():
        scores.append(readout(session)["score"])
        x, _ = pong.COURT.arrival(session.scene.game.state.ball)
        now = session.scene.position("knob1")
        return [Knob("knob1", now + float(np.clip(pong.COURT.position(x) / 32768 - now, -0.03, 0.03)))]

    until(session, lambda figures: figures["points"][0] == 2, player)
    assert set(np.diff(scores)) == {0, 1, 10}


def test_bricks_is_lost_with_the_last_ball(play):
    session = play("bricks", layout="upright")
    until(session, ended, lambda: [Knob("knob1", 0.0)])
    assert (readout(session)["state"], readout(session)["balls"]) == ("over", 0)
    assert_picture(session, "bricks-over")


@pytest.mark.parametrize(("winner", "side"), [("red", 0), ("green", 1)])
def test_a_good_player_beats_the_computer_at_pong(play, winner, side):
    session = play("pong")

    def player():
        x, _ = pong.COURT.arrival(session.scene.game.state.ball, side)
        now = session.scene.position(knob := f"knob{side + 1}")
        return [Knob(knob, now + float(np.clip(pong.COURT.position(x) / 32768 - now, -0.03, 0.03)))]

    until(session, ended, player)
    assert readout(session)["state"] == f"{winner} won"
    assert readout(session)["players"][1 - side] == "computer"
    assert session.scene.context.scores.best("pong") == readout(session)["score"] > 50
    assert_picture(session, f"pong-{winner}")


def test_the_computer_takes_a_paddle_that_is_left_alone(play):
    session = play("pong")
    session.apply("knob1", 0.1)
    session.apply("knob2", 0.9)
    session.advance(pong.PATIENCE - 1, shown=False)
    assert readout(session)["players"] == ["person", "person"]
    session.apply("knob2", 0.8)
    session.advance(2, shown=False)
    assert readout(session)["players"] == ["computer", "person"]


@pytest.mark.parametrize("name", ["arcade", *GAMES])
def test_a_recording_replays_to_the_same_state(gpu, play, tmp_path, name):
    session = play(name, seed=4)
    session.recorder = Recorder(tmp_path / "game.jsonl", session.preset, 4)
    dice = np.random.default_rng(1)
    for turn in range(40):
        session.apply(f"knob{turn % 2 + 1}", float(dice.random()))
        if turn in (3, 20, 25):
            press(session, "menu" if turn == 20 else "action")
        session.advance(7, shown=True)
    session.recorder.close()
    replayed = render(name, "--steps", 280, "--input", tmp_path / "game.jsonl", "--save", tmp_path / "end.npz")
    assert replayed == json.loads(json.dumps(session.report()))
    loaded, _ = start(gpu, load_preset(name), {}, load=tmp_path / "end.npz")
    assert loaded.scene.save().state == session.scene.save().state
    np.testing.assert_equal(loaded.scene.save().arrays, session.scene.save().arrays)


@pytest.mark.parametrize(
    ("name", "damage"),
    [("snake", {"body": [[99, 0], [1, 1]]}), ("bricks", {"cells": [[1]]}), ("arcade", {"chosen": 5})],
)
def test_a_damaged_snapshot_is_refused(play, name, damage):
    scene = play(name).scene
    stored = scene.save().state
    stored["machine"] |= damage
    with pytest.raises(UserError, match=next(iter(damage))):
        scene.load(SnapshotData(state=stored))


def test_a_snapshot_of_an_unknown_game_is_refused(play):
    scene = play("arcade").scene
    with pytest.raises(UserError, match="chess"):
        scene.load(SnapshotData(state=scene.save().state | {"visit": {"name": "chess"}}))


class Tally(ArcadeGame):
    title = "Tally"

    def new_state(self, old):
        return GameState()

    def update(self):
        self.award(1)

    def draw(self, canvas):
        canvas.box(0, 0, self.state.score, 10, WHITE)


def test_a_new_game_takes_one_class_and_one_line(play, monkeypatch):
    monkeypatch.setitem(sys.modules, "app.scenes.tally", sys.modules[__name__])
    monkeypatch.setitem(GAMES, "tally", "tally:Tally")
    session = play("arcade")
    assert_picture(session, "arcade-six", clean=True)
    session.apply("touch", (0.5, 310 / 360))
    session.advance(30, shown=True)
    session.scene.load(session.scene.save())
    assert readout(session) == {"game": "tally", "state": "playing", "score": 30}
    assert session.scene.context.scores.best("tally") == 30
    assert (pixels(session, clean=True)[2:12, 130:160] == palette()[WHITE]).all()
    press(session, "menu")
    assert readout(session) == {"game": "tally", "state": "menu", "score": 0}


@pytest.mark.parametrize("name", list(GAMES))
@pytest.mark.parametrize("menu", [True, False])
def test_a_games_preset_may_have_no_way_to_the_others(play, name, menu):
    session = play(name, menu=menu)
    assert ("menu" in session.scene.hints) == menu
    session.apply("menu", 1)
    assert (session.scene.readout()["state"] == "menu") == menu
