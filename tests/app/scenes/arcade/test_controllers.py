"""Every game, with every kind of knob."""

from itertools import pairwise

import pytest

from app.scenes import GAMES

KINDS = ["pot", "endless", "midi", "encoder", "keys"]


class Hand:
    """Turns `knob1` as each device reports it. The endless pot starts just short of its join."""

    def __init__(self, session, kind):
        self.session, self.kind = session, kind
        self.at = 0.97 if kind == "endless" else 0.5
        if kind not in ("encoder", "keys"):
            self._send()
        self.rest()

    def _send(self):
        wraps = self.kind == "endless" or (self.kind == "keys" and self.session.scene.endless)
        self.at = self.at % 1 if wraps else min(max(self.at, 0), 1)
        self.session.apply("knob1", round(self.at * 127) / 127 if self.kind == "midi" else round(self.at, 4))

    def turn(self, amount, speed=0.8 / 60):
        way = 1 if amount > 0 else -1
        if self.kind == "keys":
            self.at = self.session.scene.position("knob1") + way * (0.02 - speed)
        for _ in range(round(abs(amount) * (12 if self.kind == "encoder" else 1 / speed))):
            self.at += way * speed
            self.session.apply("encoder", way) if self.kind == "encoder" else self._send()
            self.session.advance(1, shown=False)

    def rest(self, steps=15):
        self.session.advance(steps, shown=False)


@pytest.mark.parametrize("kind", KINDS)
def test_the_menu_reaches_every_game(play, kind):
    session = play("arcade")
    hand, seen = Hand(session, kind), set()
    for amount in [0.09] * 11 + [-0.09] * 11:
        hand.turn(amount)
        seen.add(session.scene.readout()["game"])
    assert seen == set(GAMES)


@pytest.mark.parametrize("kind", KINDS)
def test_one_twist_is_one_turn_of_the_snake(play, kind):
    session = play("snake")
    session.apply("action", 1)
    hand, state = Hand(session, kind), session.scene.game.state
    for amount, way in [(0.09, 3), (-0.09, 2), (-0.12, 1), (0.06, 2)]:
        hand.turn(amount)
        hand.rest(20)
        assert (state.way, state.turns) == (way, [])


def test_two_quick_taps_make_a_u_turn(play):
    session = play("snake")
    hand = Hand(session, "keys")
    for _ in range(2):
        hand.turn(0.04)
        hand.rest(3)
    assert session.scene.game.state.turns == [1, 1]


@pytest.mark.parametrize("kind", ["pot", "midi"])
def test_a_pot_can_be_wound_back_without_turning_the_snake(play, kind):
    session = play("snake", pace=60)
    Hand(session, kind).turn(-0.4, speed=0.09 / 60)
    state = session.scene.game.state
    assert (state.phase, state.way, state.turns) == ("playing", 2, [])


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("name", ["bricks", "pong"])
def test_a_paddle_reaches_both_walls_and_never_leaps_back(play, name, kind):
    session = play(name)
    hand, state = Hand(session, kind), session.scene.game.state
    paddle = state.paddle if name == "bricks" else state.sides[0].paddle
    for way, wall in ((1, 240), (-1, 0)):
        places = []
        for _ in range(26):
            hand.turn(way * 0.09)
            places.append(way * paddle.x)
        assert all(after > before - (7 << 15) for before, after in pairwise(places))
        assert abs((paddle.x >> 15) - wall) <= 24


@pytest.mark.parametrize("kind", KINDS)
def test_the_pen_draws_an_unbroken_line(play, kind):
    session = play("etch")
    session.apply("mode", 1)
    hand = Hand(session, kind)
    start, _ = session.scene.readout()["pen"]
    hand.turn(0.3)
    hand.rest()
    length = (session.scene.readout()["pen"][0] - start) % 240
    assert 10 <= length <= 80
    assert session.scene.save().arrays["sheet"][160].take(range(start, start + length), mode="wrap").all()


@pytest.mark.parametrize("kind", KINDS)
def test_the_predator_turns_round(play, kind):
    session = play("boids", boids=10)
    hand, hawk = Hand(session, kind), session.scene.game.state.predator
    hand.turn(0.09)
    assert hawk.vx > 0
    hand.turn(-0.5 if kind == "encoder" else -0.25)
    assert hawk.vx < 0


@pytest.mark.sweep
def test_real_keys_play_the_arcade_in_a_window(run, desktop):
    running = run("arcade")
    for key, expected in [
        ("Down", {"game": "snake", "state": "menu"}),
        ("space", {"game": "snake", "state": "over"}),
        ("BackSpace", {"game": "snake", "state": "menu"}),
    ]:
        desktop.keys(key)
        running.until(lambda status, expected=expected: expected.items() <= status["readout"].items())
