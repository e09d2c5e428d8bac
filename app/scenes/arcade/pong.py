"""Two paddles, a knob each. The computer plays a paddle that nobody moves."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from app.config.localized_text import phrase
from app.config.params import param
from app.drawing.canvas import Canvas
from app.drawing.pixel_fonts import LARGE
from app.drawing.translator import Translator
from app.events import Event, Knob, Place, Touch
from app.scenes.arcade import colours
from app.scenes.arcade.colours import GREY, TRIM, WHITE, shade
from app.scenes.arcade.game import READY_STEPS, ArcadeGame, ArcadeParams, Piece
from app.scenes.arcade.layouts import HEIGHT, WIDTH
from app.scenes.arcade.paddle_games import PADDLE_SPEED, ball_piece, paint_ball, paint_paddle, steer, stripe
from app.scenes.fingers import Finger, Gesture
from app.scenes.games.ball_game import Ball, Court, Paddle, Rail
from app.scenes.games.ball_physics import Hit, fly
from app.scenes.games.game import GameState
from app.scenes.games.steering import Steering
from app.scenes.snapshot_data import Count
from compute.fix15 import ONE, fix
from compute.hashing import pick

COURT = Court(
    0,
    0,
    WIDTH,
    HEIGHT,
    3,
    tuple(Rail(face, 44, 6, facing, grip=ONE // 8, curve=ONE) for face, facing in ((300, -1), (20, 1))),
    open_top=True,
)
PATIENCE = 600
"""Steps for which a paddle stays a person's after they last moved it."""
_RED, _GREEN = 0, 1
_HUES = (colours.RED, colours.GREEN)
_COMPUTER_SPEED = 3 * ONE
_LONGEST_RAMP = 20


class PongParams(ArcadeParams):
    """The parameters of Pong."""

    points: int = param(5, "Points that win a game. The original plays one.", 1, 21)
    speed: float = param(
        2.6, "A serve's speed, in pixels a step. It doubles over a long rally.", 1, 8, label=phrase("Speed"), step=0.2
    )
    skill: int = param(5, "How well the computer aims.", 1, 10, label=phrase("Skill"))


@dataclass
class Side:
    """One player of Pong."""

    paddle: Paddle = field(default_factory=COURT.paddle)
    steering: Steering = field(default_factory=Steering)
    held: Count = 0
    """Steps until the computer takes over."""
    points: Count = 0


def _centred() -> Ball:
    return Ball(WIDTH * ONE // 2, HEIGHT * ONE // 2)


@dataclass
class PongState(GameState):
    """A game of Pong in progress."""

    phase: str = "ready"
    sides: tuple[Side, Side] = field(default_factory=lambda: (Side(), Side()))
    ball: Ball = field(default_factory=_centred)
    rally: Count = 0


class Pong(ArcadeGame[PongParams, PongState]):
    """The game of Pong."""

    params_type = PongParams
    title = phrase("Pong")
    hue = colours.CYAN
    tagline = phrase("One player or two")
    about = phrase("Turn a knob to take a paddle from the computer. A return scores 1 and a point 10.")
    about_by_touch = phrase("Drag a paddle to take it from the computer. A return scores 1 and a point 10.")
    phases = ("ready", "playing", "red won", "green won")
    endings: Mapping[str, str] = {"red won": phrase("BOTTOM WINS!"), "green won": phrase("TOP WINS!")}
    actions: Mapping[str, str] = {
        "knob1": phrase("Bottom paddle"),
        "knob2": phrase("Top paddle"),
        "action": phrase("Serve, restart"),
        "menu": phrase("Other games"),
    }

    def new_state(self, old: PongState | None) -> PongState:
        if not old:
            return PongState()
        red, green = (Side(side.paddle, side.steering, side.held) for side in old.sides)
        return PongState(sides=(red, green))

    def handle(self, event: Event) -> None:
        match event:
            case Knob("knob2"):
                self._steer(_GREEN, event)
            case Touch(at):
                self._steer(self._side_at(at), event)
            case _:
                self._steer(_RED, event)

    def follow(self, finger: Finger, landing: bool) -> None:
        """A finger keeps its paddle, even across the net."""
        self._steer(self._side_at(finger.origin), Touch(finger.at))

    def gestures(self) -> Sequence[Gesture]:
        place = self.params.places.place
        return [
            Gesture("", place(70, 270), place(170, 270), "drag"),
            Gesture("", place(170, 40), place(70, 40), "drag"),
        ]

    def _side_at(self, at: Place) -> int:
        return _GREEN if self.params.places.on_field(at)[1] < HEIGHT // 2 else _RED

    def _steer(self, index: int, event: Event) -> None:
        side = self.state.sides[index]
        if steer(side.steering, COURT, self.params.places, event):
            side.held = PATIENCE

    def position(self, control: str) -> float | None:
        return self.state.sides[control == "knob2"].steering.standing

    @property
    def _speed(self) -> int:
        return fix(self.params.speed) * (_LONGEST_RAMP + min(self.state.rally, _LONGEST_RAMP)) // _LONGEST_RAMP

    def update(self) -> None:
        state = self.state
        for index, side in enumerate(state.sides):
            if side.held:
                side.held -= 1
                side.paddle.move(COURT.place(side.steering.position, index), PADDLE_SPEED)
            else:
                side.paddle.move(COURT.place(self._computer_aim(index), index), _COMPUTER_SPEED)
                side.steering.put(COURT.position(side.paddle.x, index))
        if state.phase == "ready" and state.age >= READY_STEPS:
            towards = -1 if sum(side.points for side in state.sides) % 2 else 1
            state.ball.head(self.roll(9) - 4, 6 * towards, self._speed)
            self.enter("playing")
        elif state.phase == "playing":
            for hit in fly(COURT, state.ball, [side.paddle for side in state.sides], self._speed):
                self._meet(hit)

    def _computer_aim(self, index: int) -> int:
        """Its error is fixed for each shot and grows through a rally, so it can always be outlasted."""
        state = self.state
        if state.ball.vy * COURT.rails[index].facing >= 0:
            return ONE // 2
        spread = 16 + (11 - self.params.skill) * (4 + state.rally) // 3
        error = pick(2 * spread + 1, self.context.seed, self.step - state.age, state.rally) - spread
        return COURT.position(COURT.arrival(state.ball, index)[0] + error * ONE, index)

    def _meet(self, hit: Hit) -> None:
        state = self.state
        if hit.what == "paddle":
            state.rally += 1
            self.play("paddle", state.rally // 3, hit.x)
            if state.sides[hit.rail].held:
                self.award(1)
        elif hit.what in ("top", "bottom"):
            winner = state.sides[_RED if hit.what == "top" else _GREEN]
            winner.points += 1
            state.ball = _centred()
            state.rally = 0
            if winner.held:
                self.award(10)
            if winner.points >= self.params.points:
                self.end("red won" if hit.what == "top" else "green won")
            else:
                self.enter("ready")
                self.play("score" if winner.held else "miss")
        else:
            self.play("wall", x=hit.x)

    def piece(self) -> Piece:
        return ball_piece(COURT, self.state.ball)

    def describe(self, translator: Translator) -> str:
        bottom, top = (str(side.points) for side in self.state.sides)
        return translator.tr("The bottom paddle has {bottom}, and the top paddle {top}.", bottom=bottom, top=top)

    @classmethod
    def draw_picture(cls, canvas: Canvas) -> None:
        for x in range(4, 70, 10):
            canvas.box(x, 20, 5, 1, TRIM)
        canvas.box(38, 3, 20, 4, shade(_HUES[_GREEN]))
        stripe(canvas, 38, 3, 20, 4)
        canvas.box(12, 33, 20, 4, shade(_HUES[_RED]))
        canvas.pen.line((23, 31, 37, 17), GREY)
        canvas.circle(40, 14, 2, WHITE)

    def draw(self, canvas: Canvas) -> None:
        state = self.state
        translator = self.viewport.translator
        for x in range(4, WIDTH, 16):
            canvas.box(x, HEIGHT // 2 - 1, 8, 2, TRIM)
        for index, (side, hue) in enumerate(zip(state.sides, _HUES, strict=True)):
            canvas.text(WIDTH // 2, (230, 50)[index], str(side.points), shade(hue, 2), "centre", LARGE, 2)
            number = str(index + 1)
            knob = self.knob_name(f"knob{number}", phrase("knob 2") if index else phrase("knob 1"))
            invitation = phrase("COMPUTER: turn {knob} to play") if knob else phrase("COMPUTER: drag here to play")
            who = translator.tr(phrase("PLAYER {number}") if side.held else invitation, number=number, knob=knob or "")
            colour = shade(hue, 4) if side.held else GREY
            canvas.words(WIDTH // 2, (HEIGHT - 12, 2)[index], who, colour, self.viewport.theme.font, WIDTH, "centre")
            paint_paddle(canvas, COURT, side.paddle, hue, index)
        if state.phase == "ready":
            canvas.circle(WIDTH // 2, HEIGHT // 2, 5 + max(READY_STEPS - state.age, 0) // 3, GREY, filled=False)
        if state.phase not in self.endings:
            paint_ball(canvas, COURT, state.ball)

    def readout(self) -> dict[str, Any]:
        sides = self.state.sides
        players = ["person" if side.held else "computer" for side in sides]
        return super().readout() | {"points": [side.points for side in sides], "players": players}
