"""Knock down the wall. The ball quickens as the bricks go."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import Field

from app.config.localized_text import phrase
from app.config.params import param
from app.drawing.canvas import Canvas
from app.events import Event, Knob
from app.scenes.arcade import colours
from app.scenes.arcade.colours import GREY, WHITE, shade
from app.scenes.arcade.game import READY_STEPS, ArcadeGame, ArcadeParams, Piece
from app.scenes.arcade.layouts import HEIGHT, WIDTH
from app.scenes.arcade.paddle_games import PADDLE_SPEED, ball_piece, paint_ball, paint_paddle, steer
from app.scenes.fingers import Gesture
from app.scenes.games.ball_game import Ball, BrickGrid, Cells, Court, Paddle, Rail, within
from app.scenes.games.ball_physics import Hit, fly
from app.scenes.games.game import GameState
from app.scenes.games.steering import Steering
from app.scenes.snapshot_data import Count
from compute.fix15 import ONE, fix
from compute.hashing import pick

COLUMNS = 10
MOST_ROWS = 12
GRID = BrickGrid(0, 40, WIDTH // COLUMNS, 11)
COURT = Court(0, 0, WIDTH, HEIGHT, 3, (Rail(296, 48, 6, grip=ONE // 8, curve=ONE),), GRID)
_HUES = (colours.RED, colours.ORANGE, colours.YELLOW, colours.GREEN, colours.CYAN, colours.VIOLET)
_CRUMBLE_STEPS = 24
_SPARE_BALL = 50


class BricksParams(ArcadeParams):
    """The parameters of the bricks game."""

    rows: int = param(6, "Rows of bricks in a new game.", 1, MOST_ROWS)
    balls: int = param(3, "Balls in a game. The original has one.", 1, 9)
    speed: float = param(
        2.4, "The ball's first speed, in pixels a step. It grows by two thirds.", 1, 8, label=phrase("Speed"), step=0.2
    )


@dataclass
class BricksState(GameState):
    """A game of bricks in progress."""

    phase: str = "ready"
    cells: Annotated[Cells, Field(min_length=1, max_length=MOST_ROWS)] = field(default_factory=list)
    balls: Annotated[int, Field(ge=0, le=9)] = 0
    ball: Ball = field(default_factory=Ball)
    paddle: Paddle = field(default_factory=COURT.paddle)
    steering: Steering = field(default_factory=Steering)
    run: Count = 0
    """Bricks broken since the ball left the paddle. Each is worth more than the last."""
    crumbling: list[tuple[Count, Count, Count]] = field(default_factory=list)
    """Row, column and steps since it broke."""


class Bricks(ArcadeGame[BricksParams, BricksState]):
    """The bricks game."""

    params_type = BricksParams
    title = phrase("Bricks")
    hue = colours.YELLOW
    tagline = phrase("Knock down the wall")
    about = phrase("The paddle's ends send the ball wide. Get it behind the wall: each brick in a run scores more.")
    phases = ("ready", "playing", "over", "won")
    endings: Mapping[str, str] = {"over": phrase("GAME OVER"), "won": phrase("YOU WIN!")}
    actions: Mapping[str, str] = {
        "knob1": phrase("Move the paddle"),
        "action": phrase("Serve, restart"),
        "menu": phrase("Other games"),
    }

    def new_state(self, old: BricksState | None) -> BricksState:
        state = BricksState(cells=[[1] * COLUMNS for _ in range(self.params.rows)], balls=self.params.balls)
        if old:
            state.paddle = old.paddle
            state.steering = old.steering
        state.ball = Ball(state.paddle.x, COURT.contact())
        return state

    def fault_in(self, state: BricksState) -> str | None:
        return None if all(len(row) == COLUMNS for row in state.cells) else f"state.cells needs rows of {COLUMNS}."

    def handle(self, event: Event) -> None:
        steer(self.state.steering, COURT, self.params.places, event)

    def gestures(self) -> Sequence[Gesture]:
        place = self.params.places.place
        return [Gesture("", place(70, 270), place(170, 270), "drag")]

    def position(self, control: str) -> float | None:
        return self.state.steering.standing

    @property
    def _left(self) -> int:
        return sum(cell > 0 for row in self.state.cells for cell in row)

    @property
    def _speed(self) -> int:
        whole = COLUMNS * len(self.state.cells)
        return fix(self.params.speed) * (5 * whole - 2 * self._left) // (3 * whole)

    def update(self) -> None:
        state = self.state
        state.paddle.move(COURT.place(state.steering.position), PADDLE_SPEED)
        state.crumbling = [(row, column, age + 1) for row, column, age in state.crumbling if age < _CRUMBLE_STEPS]
        if state.phase == "ready":
            state.ball = Ball(state.paddle.x, COURT.contact())
            if state.age >= READY_STEPS:
                state.ball.head((2 + self.roll(4)) * (1 if state.paddle.x <= WIDTH * ONE // 2 else -1), -5, self._speed)
                self.enter("playing")
                self.play("paddle")
        elif state.phase == "playing":
            for hit in fly(COURT, state.ball, [state.paddle], self._speed, state.cells):
                if state.phase == "playing":
                    self._meet(hit)

    def _meet(self, hit: Hit) -> None:
        state = self.state
        if hit.what == "break":
            self.play("score", state.run, hit.x)
            state.run += 1
            state.crumbling.append((*hit.cell, 0))
            self.award(5 * min(state.run, 8))
            if not self._left:
                self.award(_SPARE_BALL * state.balls)
                self.end("won")
        elif hit.what == "bottom":
            state.balls = max(state.balls - 1, 0)
            state.run = 0
            if state.balls:
                self.enter("ready")
                self.play("miss")
            else:
                self.end("over")
        elif hit.what == "paddle":
            state.run = 0
            self.play("paddle", x=hit.x)
        else:
            self.play("wall", x=hit.x)

    def autoplay(self) -> Iterable[Event]:
        state = self.state
        x, _ = COURT.arrival(state.ball)
        aside = (pick(37, self.context.seed, state.score, self.step // 240) - 18) * ONE
        wanted = COURT.position(x + aside if state.ball.vy > 0 else state.ball.x)
        now = state.steering.position
        return [Knob("knob1", within(wanted, now - ONE // 40, now + ONE // 40) / ONE)]

    def piece(self) -> Piece:
        return ball_piece(COURT, self.state.ball)

    @classmethod
    def draw_picture(cls, canvas: Canvas) -> None:
        for row, bricks in enumerate(("######", "####.#", "#.#..#")):
            for column in (column for column, brick in enumerate(bricks) if brick == "#"):
                canvas.box(4 + 11 * column, 3 + 5 * row, 10, 4, shade(_HUES[row]))
        canvas.pen.line((32, 32, 41, 23), GREY)
        canvas.circle(44, 20, 2, WHITE)
        canvas.box(21, 34, 20, 3, shade(colours.CYAN))

    def draw(self, canvas: Canvas) -> None:
        state = self.state
        for row, cells in enumerate(state.cells):
            hue = _HUES[row % len(_HUES)]
            for x, y in (GRID.corner(row, column) for column, cell in enumerate(cells) if cell):
                canvas.box(x + 1, y + 1, GRID.width - 2, GRID.height - 2, shade(hue))
                canvas.box(x + 1, y + 1, GRID.width - 2, 1, shade(hue, 4))
                canvas.box(x + 1, y + GRID.height - 3, GRID.width - 2, 2, shade(hue, 2))
        for row, column, age in state.crumbling:
            x, y = GRID.corner(row, column)
            colour = shade(_HUES[row % len(_HUES)], 3 - min(age // 9, 2))
            for crumb in range(6):
                fall = age * age // 14 - age * pick(4, row, column, crumb) // 3
                canvas.box(x + 2 + 4 * crumb + (2 * crumb - 5) * age // 8, y + 4 + fall, 2, 2, colour)
        for spare in range(state.balls - 1):
            canvas.circle(9 + 10 * spare, HEIGHT - 8, 2, GREY)
        paint_paddle(canvas, COURT, state.paddle, colours.CYAN)
        if state.phase not in self.endings:
            paint_ball(canvas, COURT, state.ball)
        if state.phase == "ready":
            translator = self.viewport.translator
            left = translator.tr(
                phrase("{count} balls to play") if state.balls > 1 else phrase("1 ball to play"), count=str(state.balls)
            )
            self.banner(canvas, translator.tr("GET READY"), left)

    def readout(self) -> dict[str, Any]:
        return super().readout() | {"bricks": self._left, "balls": self.state.balls}
