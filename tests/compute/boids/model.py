"""The flock's rules in 64-bit integers, looking at every pair."""

import numpy as np

from compute.boids.rules import Obstacles
from compute.fix15 import ONE
from compute.hashing import hash32, mix

COMPASS = np.array([(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)])


def inside(gap, pixels):
    return ((np.abs(gap) >> 8) ** 2).sum(axis=-1) < (pixels * 128) ** 2


def ratio(a, b):
    return np.sign(a) * ((np.abs(a) << 15) // np.maximum(b, 1)[:, None])


def model(boids, rules, threats=(), rocks=None, scale=ONE, chosen=slice(None), turned=None):
    """`turned` gives the velocities that people leave, from places and velocities."""

    def blocked(place):
        x, y = (((place >> 7) * scale) >> 23).T
        return rocks[y.clip(0, rocks.shape[0] - 1), x.clip(0, rocks.shape[1] - 1)] != 0

    everyone = boids.astype(np.int64)
    place, v = everyone[chosen, :2].copy(), everyone[chosen, 2:].copy()
    gaps = everyone[None] - everyone[chosen, None]
    close = inside(gaps[..., :2], rules.protected_range)
    seen = inside(gaps[..., :2], rules.visual_range) & ~close
    pull = (gaps * seen[..., None]).sum(axis=1) // np.maximum(seen.sum(axis=1), 1)[:, None]
    crowding = (-gaps[..., :2] * close[..., None]).sum(axis=1).clip(-(2**28), 2**28)
    v += (pull[:, :2] * rules.centring >> 15) + (pull[:, 2:] * rules.matching >> 15)
    v += crowding * rules.avoidance >> 15
    world = np.array([rules.width, rules.height]) * ONE
    v += rules.turn * ((place < rules.margin * ONE).astype(int) - (place > world - rules.margin * ONE))
    for threat in threats:
        gap = place - threat[:2]
        coarser = 2 ** max(threat.range.bit_length() - 8, 0)
        feared = inside(np.abs(gap) // coarser, threat.range // coarser)
        v += (ratio(gap, np.abs(gap).max(axis=1)) * threat.turn >> 15) * feared[:, None]
    if rocks is not None:
        start, trapped = place.copy(), blocked(place)
        for probe in range(96):
            spot = (start + COMPASS[probe % 8] * (2 * ONE << probe // 8)).clip(0, world - 1)
            out = trapped & ~blocked(spot)
            place[out], trapped = spot[out], trapped & ~out
        v -= np.sign(sum(way * blocked(place + way * 8 * ONE)[:, None] for way in COMPASS)) * Obstacles.turn
    v = turned(place, v) if turned else v
    v = v.clip(-127 * ONE, 127 * ONE)
    speed = np.sqrt((v * v >> 15).sum(axis=1) << 15).astype(np.int64)
    wanted = speed.clip(rules.slowest, rules.fastest)
    heading = np.where((speed == 0)[:, None], [ONE, 0], ratio(v, speed))
    v = np.where((speed == wanted)[:, None], v, heading * wanted[:, None] >> 15)
    after = (place + v).clip(0, world - 1)
    v = np.where(after != place + v, -v, v)
    if rocks is not None:
        stopped = (blocked(after) & ~blocked(place))[:, None]
        after, v = np.where(stopped, place, after), np.where(stopped, -v, v)
    return np.hstack([after, v])


def scattered(rules, count, seed):
    dice = [[hash32(hash32(number ^ mix(seed)) + part) for part in range(4)] for number in range(count)]
    spans = [rules.width * ONE, rules.height * ONE, 2 * rules.fastest, 2 * rules.fastest]
    return (np.array(dice) * spans >> 32) - [0, 0, rules.fastest, rules.fastest]
