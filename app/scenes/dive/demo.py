"""The demo player. It has only a visitor's controls, and aims as one does: with a swipe as the ball lands."""

from dataclasses import replace

from app.events import Event, Tilt, tap
from app.scenes.dive.levels import COLUMNS
from app.scenes.dive.state import COURT, GRID, POSITIONS, DiveState, glide, notch
from app.scenes.games.ball_game import SOLID, Ball, Cells, Rail, within
from compute.fix15 import ONE

_READING_STEPS = {"title": 200, "story": 330, "ready": 70, "victory": 420, "defeat": 240}
_SWIPES = range(-4, 5)
_ROCK_COST = 6


def play(state: DiveState, speed: int, luck: int) -> list[Event]:
    """`luck` is a random number, which keeps the player from repeating a stroke that achieves nothing."""
    if state.paused:
        return tap("mode")
    if state.phase != "playing":
        done_reading = state.phase in _READING_STEPS and state.age >= _READING_STEPS[state.phase]
        return tap("action") if done_reading else [Tilt(0.0)]
    x, steps = COURT.arrival(state.ball, turn=len(state.cells) * GRID.height)
    goal = notch(COURT.position(x))
    if state.ball.vy > 0 and steps == 0:
        swipes = [within(goal + swipe, 0, POSITIONS - 1) for swipe in _SWIPES]
        if luck % 4:
            goal = min(swipes, key=lambda swipe: _miss(state, x, swipe, speed))
        else:
            goal = swipes[luck // 4 % len(swipes)]
    return [Tilt(goal * 2 / (POSITIONS - 1) - 1)]


def _miss(state: DiveState, x: int, swipe: int, speed: int) -> int:
    """How far from the weakest column this swipe would send the ball."""
    paddle = replace(state.paddle)
    ball = Ball(x, COURT.contact())
    glide(paddle, swipe)
    ball.head(state.ball.vx + paddle.x - paddle.was, -state.ball.vy, speed)
    column = min(range(COLUMNS), key=lambda column: _strength(state.cells, column))
    depth = max((row + 1 for row, line in enumerate(state.cells) if line[column]), default=2)
    left, y = GRID.corner(depth, column)
    reached, _ = replace(COURT, rails=(Rail(y, 0, 0, facing=1),)).arrival(ball)
    return abs(reached - (left + GRID.width // 2) * ONE) + 8 * abs(ball.vx)


def _strength(cells: Cells, column: int) -> int:
    return sum(_ROCK_COST if row[column] == SOLID else row[column] for row in cells)
