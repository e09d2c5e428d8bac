"""The GPU's arithmetic against Python's integers."""

import itertools
import math
import random
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from compute.fix15 import ONE, fix
from compute.hashing import hash32, mix, pick

LOWEST, HIGHEST = -(2**31), 2**31 - 1
EDGES = sorted({sign * (2**bits + off) for bits in range(31) for off in (-1, 0, 1) for sign in (1, -1)})
EDGES += [LOWEST, LOWEST + 1, HIGHEST]


def quotient(a, b):
    return 0 if b == 0 else (abs(a) << 15) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def root(a, b):
    return math.isqrt(a << 15)


# In the order of `arithmetic.comp`: the model, and where the function is defined.
FUNCTIONS = {
    "fix_mul": (lambda a, b: a * b >> 15, lambda a, b: True),
    "fix_div": (quotient, lambda a, b: True),
    "fix_sqrt": (root, lambda a, b: a >= 0),
    "fix_scale": (lambda a, b: a * b >> 15, lambda a, b: abs(b) <= 2 * ONE),
    "fix_ratio": (quotient, lambda a, b: b > 0 and abs(a) <= 2 * b and a != LOWEST),
    "fix_sqrt_small": (root, lambda a, b: 0 <= a < 128 * ONE),
    "hash": (lambda a, b: hash32(a), lambda a, b: True),
    "over_19": (lambda a, b: a // 19, lambda a, b: 0 <= a < 2000),
    "over_38": (lambda a, b: a // 38, lambda a, b: 0 <= a < 4000),
}


def check(gpu, name, pairs):
    model, defined = FUNCTIONS[name]
    pairs = [pair for pair in pairs if defined(*pair)]
    buffer = gpu.ctx.buffer(np.array(pairs + [(1, 1)] * (64 - len(pairs) % 64), np.int32))
    buffer.bind_to_storage_buffer(0)
    kernel = gpu.kernel(Path(__file__).with_name("arithmetic.comp"), FUNCTION=list(FUNCTIONS).index(name))
    kernel.run(len(pairs) // 64 + 1)
    results = np.frombuffer(buffer.read(), np.uint32)[::2].tolist()
    assert [(*pair, got) for pair, got in zip(pairs, results, strict=False) if got != model(*pair) % 2**32] == []
    return len(pairs)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_edge_and_random_values(gpu, name):
    dice = random.Random(name)

    def any_size():
        return dice.randint(LOWEST, HIGHEST) >> dice.randrange(32)

    near_squares = [(min(k * k >> 15, HIGHEST - 1) + off, 1) for k in range(256, 2**23, 4099) for off in (-1, 0, 1)]
    pairs = [*itertools.product(EDGES, EDGES), *near_squares, *((a, 1) for a in range(4000))]
    assert check(gpu, name, pairs + [(any_size(), any_size()) for _ in range(50_000)]) > 2000


@given(st.lists(st.tuples(*[st.integers(LOWEST, HIGHEST)] * 2), min_size=1))
def test_any_values(gpu, pairs):
    for name in FUNCTIONS:
        check(gpu, name, pairs)


def test_constants_truncate():
    assert (fix(0.37), fix(-0.37), fix(0.75)) == (12124, -12124, 24576)


def test_every_bit_of_a_key_counts_and_picks_are_even():
    assert len({mix(7, 1 << bit) for bit in range(64)}) == 64
    counts = np.bincount([pick(6, 1, step) for step in range(6000)])
    assert len(counts) == 6
    assert counts.min() > 900
