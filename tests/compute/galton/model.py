"""The three rules and a ball's life, in Python's integers: one ball at a time, with no shortcut of the shaders'."""

from dataclasses import dataclass
from math import isqrt

import numpy as np

from compute.hashing import MASK, hash32, mix

ONE = 1 << 15


def mul(a, b):
    return a * b >> 15


def toward_zero(a, b):
    return abs(a) // b * (1 if a >= 0 else -1)


@dataclass
class Ball:
    x: int = 0
    y: int = 0
    vx: int = 0
    vy: int = 0
    age: int = 0
    note: int = 0
    counted: bool = False

    @property
    def motion(self):
        return [self.x, self.y, self.vx, self.vy]


class Rule:
    """`move` takes one step, and says whether the ball has left the board."""

    def __init__(self, board):
        self.board = board
        self.gravity = int(board.gravity * ONE)
        self.bounciness = int(board.bounciness * ONE)
        self.landings = [0] * (board.rows + 3)
        self.order = []
        self.struck = False

    def peg(self, row, column):
        return [place * ONE for place in self.board.peg(row, column)]

    def step(self, ball, random):
        gone = self.move(ball, random)
        if self.board.glass:
            self.confine(ball)
        return gone

    @property
    def sides(self):
        return (19 * (self.board.rows + 1) - 5) * ONE

    def confine(self, ball):
        across = ball.x - 320 * ONE
        room = min(max(ball.y + (self.board.roof - self.board.top_peg_y) * ONE, 18 * ONE), self.sides)
        if abs(across) > room:
            side = 1 if across > 0 else -1
            ball.x, ball.vx, ball.vy = 320 * ONE + side * room, -side * (abs(ball.vx) // 4), max(ball.vy, 0)
        if ball.y < self.board.spawn_y * ONE:
            ball.y, ball.vy = self.board.spawn_y * ONE, max(ball.vy, 0)

    def land(self, ball, x):
        if self.board.glass:
            x = min(max(x, 320 * ONE - self.sides), 320 * ONE + self.sides)
        if not ball.counted:
            nearest = (x - self.peg(self.board.rows, 0)[0] + 19 * ONE) // (38 * ONE)
            self.order.append(min(max(nearest + 1, 0), self.board.rows + 2))
            self.landings[self.order[-1]] += 1
        ball.counted = True


class Rp2040(Rule):
    def spawn(self, random):
        return Ball(320 * ONE, 66 * ONE, ONE - random % 2**16)

    def move(self, ball, random):
        row = min(max((ball.y // ONE - 80) // 19, 0), self.board.rows - 1)
        px, py = self.peg(row, min(max((ball.x // ONE - 301 + 19 * row) // 38, 0), row))
        dx, dy = ball.x - px, ball.y - py
        shorter, longer = sorted([abs(dx), abs(dy)])
        if longer < 8 * ONE:
            self.struck = True
            apart = mul(longer, 31471) + mul(shorter, 13035)
            nx, ny = (toward_zero(part * ONE, max(apart, 1)) for part in (dx, dy))
            push = -2 * (mul(ball.vx, nx) + mul(ball.vy, ny))
            if push > 0 and apart:
                ball.x, ball.y = px + mul(nx, apart + ONE), py + mul(ny, apart + ONE)
                ball.vx = mul(ball.vx + mul(nx, push), self.bounciness)
                ball.vy = mul(ball.vy + mul(ny, push), self.bounciness)
        landed = ball.y > self.board.floor_y * ONE
        if landed:
            self.land(ball, ball.x)
        if not 0 <= ball.x <= 640 * ONE:
            ball.x += 5 * ONE if ball.x < 0 else -5 * ONE
            ball.vx = -ball.vx
        if ball.y < 40 * ONE:
            ball.y += 5 * ONE
            ball.vy = -ball.vy
        ball.vy += self.gravity
        ball.x, ball.y = ball.x + ball.vx, ball.y + ball.vy
        return landed


class Rp2350(Rule):
    def spawn(self, random):
        signed = random - 2**32 * (random >= 2**31)
        return Ball(320 * ONE - ONE // 2 + random % ONE, 50 * ONE, signed // 2**18 | 1)

    def move(self, ball, random):
        substeps = max(abs(ball.vx), abs(ball.vy)) // (4 * ONE) + 1
        stride = toward_zero(ball.vx, substeps), toward_zero(ball.vy, substeps)
        for _ in range(substeps):
            ball.x, ball.y = ball.x + stride[0], ball.y + stride[1]
            row = (ball.y // ONE - 91) // 19
            column = (ball.x // ONE - 301 + 19 * row) // 38
            if 0 <= row < self.board.rows and 0 <= column <= row:
                self.collide(ball, row, column)
        ball.vy += self.gravity
        if ball.y > (395 + 19 * (self.board.rows - 16)) * ONE:
            self.land(ball, ball.x)
        return ball.y > (480 + 19 * (self.board.rows - 16)) * ONE

    def collide(self, ball, row, column):
        px, py = (320 - 19 * row + 38 * column) * ONE, (100 + 19 * row) * ONE
        dx, dy = ball.x - px, ball.y - py
        square = mul(dx, dx) + mul(dy, dy)
        if not 0 < square < 100 * ONE:
            return
        nx, ny = (toward_zero(part << 15, isqrt(square << 15)) for part in (dx, dy))
        ball.x, ball.y = px + 11 * nx, py + 11 * ny
        approach = mul(ball.vx, nx) + mul(ball.vy, ny)
        if approach < 0:
            ball.vx, ball.vy = ball.vx + mul(-2 * approach, nx), ball.vy + mul(-2 * approach, ny)
            if ball.note != 32 * row + column + 1:
                ball.vx, ball.vy = mul(ball.vx, self.bounciness), mul(ball.vy, self.bounciness)
                ball.note = 32 * row + column + 1
                self.struck = True


class Ideal(Rule):
    def spawn(self, random):
        return Ball(320 * ONE, 50 * ONE)

    def move(self, ball, random):
        coins, rights = divmod(ball.note, 64)
        px, py = self.peg(coins, rights)
        ball.vy += self.gravity
        ball.x, ball.y = ball.x + ball.vx, ball.y + ball.vy
        if (ball.x - px) * ball.vx > 0:
            ball.x, ball.vx = px, 0
        if coins < self.board.rows and ball.y >= py - 10 * ONE:
            right = random // 2 < int(self.board.p * 2**31)
            across, ball.vy = self.board.uniforms["hop"]
            ball.x, ball.y, ball.vx = px, py - 10 * ONE, across if right else -across
            ball.note += 64 + right
            self.struck = True
        elif ball.y > self.board.floor_y * ONE:
            self.land(ball, px)
        return ball.y > self.board.exit_y * ONE


RULES = {"rp2040": Rp2040, "rp2350": Rp2350, "ideal": Ideal}


class Stream:
    """Balls that are released at step 0, wait their turn, fall and start again."""

    def __init__(self, board, count, seed):
        self.rule = RULES[board.rule](board)
        self.step = 0
        self.path = np.zeros((1024, 2), int)
        self._seed = mix(seed)
        self._keys = [hash32(number + self._seed) for number in range(count)]
        self.balls = [self.rule.spawn(hash32(key ^ self._now(-1))) for key in self._keys]
        for number, ball in enumerate(self.balls):
            ball.age = -((number * 0x9E3779B9 & MASK) // 2**16 * board.fall_steps // 2**16)

    def _now(self, step):
        return hash32(step ^ self._seed)

    def advance(self, steps, traced=False):
        for _ in range(steps):
            now = self._now(self.step)
            self._trace(traced)
            for number, ball in enumerate(self.balls):
                random = hash32(self._keys[number] ^ now)
                if ball.age < 0 or self.rule.step(ball, random):
                    self.balls[number] = self.rule.spawn(random)
                    self.balls[number].age = min(ball.age + 1, 0)
                else:
                    ball.age += 1
            self.step += 1
        self._trace(traced)

    def _trace(self, traced):
        if traced:
            self.path[max(self.balls[0].age, 0)] = self.balls[0].motion[:2]

    def discount(self):
        for ball in self.balls:
            ball.counted |= ball.age > 0

    def plotted(self, size, zoom, blurred):
        """The balls in each pixel. `blurred` shows each at a random moment of its step."""
        picture = np.zeros(size[::-1], int)
        for key, ball in zip(self._keys, self.balls, strict=True):
            moment = ((key ^ self._now(self.step)) * 0x9E3779B9 & MASK) // 2**17 - ONE // 2 if blurred else 0
            x = 320 + mul(ball.x + mul(ball.vx, moment) - 320 * ONE, zoom) // ONE
            y = mul(ball.y + mul(ball.vy, moment), zoom) // ONE
            if ball.age >= 0 and 0 <= x < size[0] and 0 <= y < size[1]:
                picture[y, x] += 1
        return picture

    def read(self):
        notes = [ball.age * 2**16 + ball.counted * ONE + ball.note for ball in self.balls]
        return [ball.motion for ball in self.balls], notes
