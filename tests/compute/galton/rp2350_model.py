"""The RP2350 rule for one ball, in Python's integers, written from its description and not from the shader."""

from math import isqrt

ONE = 1 << 15


def mul(a, b):
    return a * b >> 15


def toward_zero(a, b):
    return abs(a) // b * (1 if a >= 0 else -1)


def fall(x, y, vx, vy, steps, gravity, bounciness, rows):
    """The state after `steps`, or None if the ball has left the board by then."""
    last = None
    for _ in range(steps):
        substeps = max(abs(vx), abs(vy)) // (4 * ONE) + 1
        stride = toward_zero(vx, substeps), toward_zero(vy, substeps)
        for _ in range(substeps):
            x, y = x + stride[0], y + stride[1]
            row = (y // ONE - 91) // 19
            column = (x // ONE - 301 + 19 * row) // 38
            if not (0 <= row < rows and 0 <= column <= row):
                continue
            peg = (320 - 19 * row + 38 * column) * ONE, (100 + 19 * row) * ONE
            dx, dy = x - peg[0], y - peg[1]
            if not 0 < (square := mul(dx, dx) + mul(dy, dy)) < 100 * ONE:
                continue
            nx, ny = (toward_zero(part << 15, isqrt(square << 15)) for part in (dx, dy))
            x, y = peg[0] + 11 * nx, peg[1] + 11 * ny
            if (approach := mul(vx, nx) + mul(vy, ny)) < 0:
                vx, vy = vx + mul(-2 * approach, nx), vy + mul(-2 * approach, ny)
                if peg != last:
                    vx, vy, last = mul(vx, bounciness), mul(vy, bounciness), peg
        vy += gravity
        if y > (480 + 19 * (rows - 16)) * ONE:
            return None
    return [x, y, vx, vy]
