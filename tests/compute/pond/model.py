"""The `stable` rule in NumPy, written from its definition."""

import numpy as np

HIGHEST = 2**27 - 1


def laplacian(now):
    padded = np.pad(now, 1)
    return padded[:-2, 1:-1] + padded[2:, 1:-1] + padded[1:-1, :-2] + padded[1:-1, 2:] - 4 * now


def nearest(product):
    return np.sign(product) * ((np.abs(product) + 2**14) // 2**15)


def in_integers(now, before, medium, updates):
    now, before = now.astype(np.int64), before.astype(np.int64)
    rho, drag, beaches = medium // 2**17, medium // 4 % 2**15, medium % 4
    for _ in range(updates):
        curve = laplacian(now) + (now + 4096) // 8192 * 33 * beaches
        following = 2 * now - before - nearest((now - before) * drag) + nearest(curve * rho)
        now, before = following.clip(-HIGHEST, HIGHEST), now
    return now, before


def in_floats(now, rho, drag, updates):
    now = before = now.astype(float)
    for _ in range(updates):
        now, before = np.pad((now + (now - before) * (1 - drag) + rho * laplacian(now))[1:-1, 1:-1], 1), now
    return now
