"""One step of a ball's flight.

The ball goes from line to line: walls, the grid's rows and columns, and the paddles' faces and backs. At each it
bounces or slips one unit past. It thus enters a cell through one face at a time, the one that it reaches first, and no
speed can carry it over anything.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from app.scenes.games.ball_game import SOLID, Ball, Cells, Court, Paddle, sign, within
from compute.fix15 import ONE
from compute.hashing import pick

PATIENCE = 16
"""Idle bounces after which the ball is turned, because among solid bricks it may have found a closed path."""
_NEVER = 1 << 60

What = Literal["wall", "paddle", "edge", "solid", "dent", "break", "top", "bottom"]
"""`edge` is a paddle's end, too late to save the ball. `top` and `bottom` are the ball leaving."""


class Hit(NamedTuple):
    """A collision of the ball."""

    what: What
    x: int
    y: int
    """The ball's centre, in pixels."""
    rail: int = 0
    cell: tuple[int, int] = (0, 0)
    """A brick's row and column."""


def fly(court: Court, ball: Ball, paddles: Sequence[Paddle], speed: int, cells: Cells | None = None) -> list[Hit]:
    """Move the paddles first, one for each rail. A paddle returns the ball at `speed`; bricks lose hits in `cells`."""
    return _Flight(court, ball, paddles, speed, cells or []).run()


class _Flight:
    def __init__(self, court: Court, ball: Ball, paddles: Sequence[Paddle], speed: int, cells: Cells) -> None:
        self.court, self.ball, self.paddles, self.speed, self.cells = court, ball, paddles, speed, cells
        self.radius = court.radius * ONE
        self.across, self.down = abs(ball.vx), abs(ball.vy)
        """The distance still to go."""
        self.hits: list[Hit] = []

    def run(self) -> list[Hit]:
        ball, court = self.ball, self.court
        while self.across or self.down:
            beside = [(rail, sign(ball.x - self._paddle_x(rail))) for rail in self._level_rails()]
            to_x, to_y = self._gap_across(), self._gap_down()
            meets_x, meets_y = to_x < self.across, to_y < self.down
            if meets_x and (not meets_y or to_x * self.down < to_y * self.across):
                self._go(to_x, self.down * to_x // self.across)
                self._cross_column()
            elif meets_y:
                self._go(self.across * to_y // self.down, to_y)
                self._cross_row()
            else:
                self._go(self.across, self.down)
            for rail, side in beside:
                self._keep_beside(rail, side)
        if ball.idle >= PATIENCE:
            ball.idle = 0
            ball.head(sign(ball.vx) * (2 + pick(14, ball.x, ball.y)), sign(ball.vy) * 8, ball.speed)
        if ball.y - self.radius >= court.bottom * ONE:
            self._note("bottom")
        elif ball.y + self.radius <= court.top * ONE:
            self._note("top")
        return self.hits

    def _go(self, across: int, down: int) -> None:
        self.ball.x += sign(self.ball.vx) * across
        self.ball.y += sign(self.ball.vy) * down
        self.across -= across
        self.down -= down

    def _to_side_wall(self) -> int:
        way = sign(self.ball.vx)
        return max(((self.court.right if way > 0 else self.court.left) * ONE - self.ball.x) * way - self.radius, 0)

    def _to_ceiling(self) -> int:
        if self.court.open_top or self.ball.vy > 0:
            return _NEVER
        return max(self.ball.y - self.radius - self.court.top * ONE, 0)

    def _gap_across(self) -> int:
        gap, grid = self._to_side_wall(), self.court.grid
        return min(gap, self._to_grid_line(self.ball.x, self.ball.vx, grid.left, grid.width)) if grid else gap

    def _gap_down(self) -> int:
        ball, court = self.ball, self.court
        gaps = [self._to_ceiling()]
        if court.grid:
            gaps.append(self._to_grid_line(ball.y, ball.vy, court.grid.top, court.grid.height))
        for index, rail in enumerate(court.rails):
            back = (rail.face - rail.facing * (rail.thickness + court.radius)) * ONE
            gaps += [(line - ball.y) * sign(ball.vy) for line in (court.contact(index), back)]
        return min(gap for gap in gaps if gap >= 0)

    def _to_grid_line(self, centre: int, velocity: int, origin: int, pitch: int) -> int:
        return ((origin * ONE - centre) * sign(velocity) - self.radius) % (pitch * ONE)

    def _cross_column(self) -> None:
        if self._blocked(self._to_side_wall(), sign(self.ball.vx), 0):
            self.ball.vx *= -1
        else:
            self._go(1, 0)

    def _cross_row(self) -> None:
        ball = self.ball
        for index, rail in enumerate(self.court.rails):
            if ball.y == self.court.contact(index) and ball.vy * rail.facing < 0 and self._strike(index):
                return
        if self._blocked(self._to_ceiling(), 0, sign(ball.vy)):
            ball.vy *= -1
        else:
            self._go(0, 1)

    def _blocked(self, to_wall: int, across: int, down: int) -> bool:
        """Whether a wall or a brick stands one unit further on. Of two bricks, the nearer takes the hit."""
        ball = self.ball
        if not to_wall:
            self._note("wall")
        elif touched := self._bricks_under(ball.x + across, ball.y + down):
            _, row, column = min(touched)
            if self.cells[row][column] == SOLID:
                self._note("solid", cell=(row, column))
            else:
                self.cells[row][column] -= 1
                self._note("dent" if self.cells[row][column] else "break", cell=(row, column))
        else:
            return False
        ball.idle = ball.idle + 1 if self.hits[-1].what in ("wall", "solid") else 0
        return True

    def _bricks_under(self, x: int, y: int) -> list[tuple[int, int, int]]:
        """Each as its distance, row and column."""
        if not (grid := self.court.grid):
            return []
        x, y, width, height = x - grid.left * ONE, y - grid.top * ONE, grid.width * ONE, grid.height * ONE
        return [
            (abs(column * width + width // 2 - x) + abs(row * height + height // 2 - y), row, column)
            for row in self._spanned(y, height, len(self.cells))
            for column in self._spanned(x, width, len(self.cells[row]))
            if self.cells[row][column]
        ]

    def _spanned(self, centre: int, pitch: int, count: int) -> range:
        return range(max((centre - self.radius) // pitch, 0), min((centre + self.radius - 1) // pitch + 1, count))

    def _paddle_x(self, rail: int) -> int:
        """Where the paddle is at this moment of the step."""
        paddle = self.paddles[rail]
        return paddle.x - (paddle.x - paddle.was) * self.down // max(abs(self.ball.vy), 1)

    def _reach(self, rail: int) -> int:
        return self.court.rails[rail].width * ONE // 2 + self.radius

    def _strike(self, index: int) -> bool:
        ball, rail, paddle = self.ball, self.court.rails[index], self.paddles[index]
        offset = ball.x - self._paddle_x(index)
        if abs(offset) > self._reach(index):
            return False
        outwards = self.speed * rail.curve // ONE * offset // self._reach(index)
        whole = abs(ball.vy)
        ball.head(ball.vx + (paddle.x - paddle.was) * rail.grip // ONE + outwards, -ball.vy, self.speed)
        self.across, self.down = abs(ball.vx) * self.down // whole, abs(ball.vy) * self.down // whole
        ball.idle = 0
        self._note("paddle", index)
        return True

    def _level_rails(self) -> list[int]:
        """The paddles that the ball has missed and is now alongside."""
        return [
            index
            for index, rail in enumerate(self.court.rails)
            if 0 < (self.court.contact(index) - self.ball.y) * rail.facing <= rail.thickness * ONE + 2 * self.radius
        ]

    def _keep_beside(self, rail: int, side: int) -> None:
        """A paddle's end shoves the ball along. If that pins it to a wall, the paddle stops."""
        ball, court = self.ball, self.court
        clear = self._paddle_x(rail) + side * self._reach(rail)
        if (ball.x - clear) * side >= 0:
            return
        ball.x = within(clear, court.left * ONE + self.radius, court.right * ONE - self.radius)
        if ball.x != clear:
            self.paddles[rail].x = self.paddles[rail].was = ball.x - side * self._reach(rail)
            ball.vx = self.across = 0
        elif ball.vx * side < 0:
            ball.vx *= -1
            self._note("edge", rail)

    def _note(self, what: What, rail: int = 0, cell: tuple[int, int] = (0, 0)) -> None:
        self.hits.append(Hit(what, self.ball.x // ONE, self.ball.y // ONE, rail, cell))
