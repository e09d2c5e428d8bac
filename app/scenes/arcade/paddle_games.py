"""What bricks and pong have in common: steering a paddle on the field, and how paddles and balls look."""

from app.drawing.canvas import Canvas
from app.events import Event
from app.scenes.arcade.colours import BLACK, GREY, TRIM, WHITE, shade
from app.scenes.arcade.game import Piece
from app.scenes.arcade.layouts import CabinetLayout
from app.scenes.games.ball_game import Ball, Court, Paddle, within
from app.scenes.games.steering import Steering
from compute.fix15 import ONE

PADDLE_SPEED = 14 * ONE


def steer(steering: Steering, court: Court, layout: CabinetLayout, event: Event) -> bool:
    return steering.take(event, (layout.corner[0] + court.rails[0].width / 2) / layout.size[0])


def paint_paddle(canvas: Canvas, court: Court, paddle: Paddle, hue: int, index: int = 0) -> None:
    rail = court.rails[index]
    left, top = paddle.x // ONE - rail.width // 2, rail.face - rail.thickness * (rail.facing > 0)
    canvas.pen.rounded_rectangle((left, top, left + rail.width - 1, top + rail.thickness - 1), 2, shade(hue))
    canvas.box(left + 3, top + 1, rail.width - 6, 1, shade(hue, 4))
    canvas.box(left + 2, top + rail.thickness - 1, rail.width - 4, 1, shade(hue, 2))
    if rail.facing > 0:
        stripe(canvas, left, top, rail.width, rail.thickness)


def stripe(canvas: Canvas, left: int, top: int, width: int, height: int) -> None:
    """The upper paddle's marks, for those who cannot tell its colour from the lower one's."""
    for x in range(left + 5, left + width - 4, 8):
        canvas.box(x, top + 1, 2, height - 2, BLACK)


def ball_piece(court: Court, ball: Ball) -> Piece:
    return Piece((ball.x // ONE, within(ball.y // ONE, court.top, court.bottom - 1)))


def paint_ball(canvas: Canvas, court: Court, ball: Ball) -> None:
    for back, smaller, colour in ((3, 2, TRIM), (2, 1, TRIM), (1, 1, GREY), (0, 0, WHITE)):
        canvas.circle(
            (ball.x - back * ball.vx) // ONE, (ball.y - back * ball.vy) // ONE, court.radius - smaller, colour
        )
