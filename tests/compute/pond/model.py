"""The wave rules and the strikes in NumPy, written from their definitions."""

import numpy as np

ONE = 2**15
HIGHEST = 2**27 - 1


def laplacian(now):
    padded = np.pad(now, 1)
    return padded[:-2, 1:-1] + padded[2:, 1:-1] + padded[1:-1, :-2] + padded[1:-1, 2:] - 4 * now


def nearest(product):
    return np.sign(product) * ((np.abs(product) + 2**14) // 2**15)


def shoaling(now, slopes):
    """Each side's slope times the rise across it goes to the cells on both sides."""
    total = np.zeros_like(now)
    for sums, heights, slope in ((total, now, slopes.astype(np.int16)), (total.T, now.T, slopes.T // 2**16)):
        rise = np.diff(heights, axis=0)
        term = np.sign(rise) * ((np.abs(rise) * slope[:-1] + 2**14) // 2**15)
        sums[:-1] += term
        sums[1:] += term
    return total


def in_integers(now, before, medium, updates, slopes=None, reversible=False):
    now, before = now.astype(np.int64), before.astype(np.int64)
    rho, drag = medium // 2**17 % 2**14, medium // 4 % 2**15
    beaches, free_sides = medium % 4 * (medium > 0), medium % 4 * (medium < 0)
    for _ in range(updates):
        part = (now + 4096) // 8192
        curve = laplacian(now) + part * 33 * beaches + (now - part) * free_sides
        curve += 0 if slopes is None else shoaling(now, slopes)
        following = 2 * now - before - nearest((now - before) * drag) + nearest(curve * rho)
        now, before = (following + 2**27) % 2**28 - 2**27 if reversible else following.clip(-HIGHEST, HIGHEST), now
    return now, before


def shoaling_in_floats(now, squares, updates):
    """div(c^2 grad u) in a basin with free sides, where neighbours are coupled by the harmonic mean of their c^2."""
    now = before = now.astype(float)
    for _ in range(updates):
        force = np.zeros_like(now)
        for sums, heights, own in ((force, now, squares), (force.T, now.T, squares.T)):
            flow = 2 / (1 / own[:-1] + 1 / own[1:]) * np.diff(heights, axis=0)
            sums[:-1] += flow
            sums[1:] -= flow
        now, before = 2 * now - before + force, now
    return now


def in_floats(now, rho, drag, updates):
    now = before = now.astype(float)
    for _ in range(updates):
        now, before = np.pad((now + (now - before) * (1 - drag) + rho * laplacian(now))[1:-1, 1:-1], 1), now
    return now


def original(now, before, medium, updates):
    now, before = now.astype(np.int64), before.astype(np.int64)
    for _ in range(updates):
        total = laplacian(now) // 8 + 2 * now - before + before // 4096
        now, before = (total - total // 8192) * (medium > 0), now
    return now, before


def dent(size, start, end, strength, radius, shape, tapered=False):
    """The heights that a strike adds round a level line of whole cells."""
    y, x = np.indices(size[::-1], np.int64)
    along = (np.maximum(start[0] - x, x - end[0]).clip(0, radius), np.abs(y - start[1]).clip(0, radius))
    squared = (along[0] ** 2 + along[1] ** 2).clip(0, radius**2) * ONE // radius**2
    inside = ONE - squared
    dome, hoop = inside * inside // ONE, 4 * (inside * squared // ONE)
    weight = {
        "pyramid": ONE - np.maximum(*along) * ONE // radius,
        "round": dome * inside // ONE,
        "ring": hoop * hoop // ONE,
        "crater": (ONE - 6 * squared) * (dome * dome // ONE) // ONE,
    }[shape]
    if tapered:
        out = np.minimum(np.abs(2 * x - start[0] - end[0]) * ONE // (end[0] - start[0]), ONE)
        weight = weight * ((ONE - out * out // ONE) ** 2 // ONE) // ONE
    return round(strength * 1024 * ONE) * weight // ONE


def original_strike(heights, centre, strength):
    y, x = np.indices(heights.shape)
    level = 5 - np.maximum(np.abs(x - centre[0]), np.abs(y - centre[1])).clip(0, 5)
    return np.trunc(heights + (level / 5 * strength).astype(np.float32).astype(float) * ONE).astype(np.int64)


def first_average(now, before, updates_a_radian):
    """The intensity after one average, from none."""
    height = (now + before + 2**13) // 2**14
    later = np.minimum(np.abs((now - before + 64) // 128) * updates_a_radian // 64, 2**14)
    return (height**2 + later**2) // 32
