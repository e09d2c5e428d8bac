"""The beads in NumPy, in 64 bits: no cells, lists, packing or floats. Every bead is tried against every wall."""

import math

import numpy as np
from scipy.spatial import cKDTree

from compute.hashing import hash32

ONE = 1 << 15
UNIT = 1 << 12
REACH = 13 * ONE // 32


def nearest(value, divisor):
    return (2 * value + divisor) // (2 * divisor)


def nearest_evenly(value, divisor):
    return np.sign(value) * nearest(np.abs(value), divisor)


def dot(one, other):
    return (one * other).sum(axis=-1)


def turned(ways):
    return ways[:, ::-1] * (-1, 1)


def roots(squares):
    found = np.sqrt(squares).astype(np.int64)
    return found - (found * found > squares) + ((found + 1) ** 2 <= squares)


def headings(vectors):
    """Directions of length UNIT, and lengths, both from the vectors' top 15 bits."""
    bits = np.frexp(np.maximum(np.abs(vectors).max(axis=1), 1))[1].astype(np.int64)
    tops = (np.abs(vectors) << 15) >> bits[:, None]
    spans = roots(dot(tops, tops))
    ways = np.sign(vectors) * nearest(tops * (2**29 // np.maximum(spans, 1))[:, None], 2**17)
    ways[spans == 0] = (0, -UNIT)
    return ways, (spans << bits) >> 15


def contacts(places):
    """Each bead, each other that it touches, the gap to that one, and one less its square."""
    pairs = cKDTree(places).query_pairs(ONE + 1, output_type="ndarray")
    own, other = np.concatenate([pairs, pairs[:, ::-1]]).T
    gaps = places[other] - places[own]
    squeeze = (ONE * ONE - dot(gaps, gaps)) // ONE
    return own[squeeze > 0], other[squeeze > 0], gaps[squeeze > 0], squeeze[squeeze > 0]


def walls_met(pieces, places):
    """For each wall in turn: the beads within reach of it, their ways out, their room, and whether it is a peg."""
    for x, y, way_x, way_y, length, radius in pieces.tolist():
        reach = (length + radius) * 128 + 2 * ONE
        beads = np.flatnonzero((np.abs(places[:, 0] - x) < reach) & (np.abs(places[:, 1] - y) < reach))
        if not len(beads):
            continue
        off = places[beads] - (x, y)
        way = np.array([way_x, way_y])
        part = (off * way // 2**14).sum(axis=1).clip(0, length * 128)
        ways, spans = headings(off - part[:, None] * way // 2**14)
        room = spans - radius * 128 - ONE // 2
        near = room < REACH
        if near.any():
            yield beads[near], ways[near], room[near], not way.any()


def outside_forces(places, velocities, forces):
    change = np.zeros_like(places) + forces.gravity
    shaker = forces.shaker
    for bead in np.flatnonzero(np.abs(places - shaker[:2]).max(axis=1) < shaker.reach):
        x, y = places[bead].tolist()
        dice = hash32(x ^ hash32(y ^ forces.key))
        nines = np.array([dice >> 23, dice >> 7 & 511])
        change[bead] += nearest_evenly((nines - 512 * (nines > 255) | 1) * shaker.strength, 256)
    for finger in forces.fingers[:10]:
        ways, spans = headings(places - finger[:2])
        stir = nearest(ways * forces.finger_push, UNIT) + nearest_evenly(finger[2:] - velocities, 16)
        change += stir * (spans < forces.finger_radius)[:, None]
    return change


def parting_kicks(count, own, gaps, forces):
    kicks = np.zeros((count, 2), np.int64)
    for bead in own[~gaps.any(axis=1)].tolist():
        dice = hash32(bead ^ forces.key)
        twelves = np.array([dice >> 20, dice >> 4 & 4095])
        kicks[bead] = twelves - 4096 * (twelves > 2047)
    return kicks


def bounded(velocities):
    return velocities.clip(-4 * ONE, 4 * ONE)


def slowed(velocities, loss):
    ways, speeds = headings(velocities)
    cut = np.maximum(loss, speeds - 3 * ONE)
    return (velocities - nearest(ways * cut[:, None], UNIT)) * (cut < speeds)[:, None]


def moves(velocities):
    return np.sign(velocities) * (np.abs(velocities) // 8)


def wedged(met, velocities):
    found = np.zeros(len(velocities), bool)
    for beads, ways, room, _ in met:
        found[beads] |= nearest(dot(moves(velocities[beads]), ways), UNIT) < -np.maximum(room + ONE // 32, 0)
    return found


def pushed(places, before, forces):
    """The velocities that other beads and outside forces leave, and each bead's load."""
    own, other, gaps, squeeze = contacts(places)
    squared = squeeze * squeeze // ONE
    for _ in range(13):
        gaps[np.abs(gaps).max(axis=1) < ONE // 4] *= 2
    ways = nearest(gaps * ((ONE + (squeeze + squared) // 2) // 4)[:, None], 2**16)
    closing = before[own] - before[other]
    push = np.maximum(squeeze + squared // 2 + dot(closing, ways) // UNIT * forces.damping // 256, 0)
    grip = push * forces.friction // 256
    rub = nearest(dot(closing, turned(ways)), 16 * UNIT).clip(-grip, grip)
    velocities = before + outside_forces(places, before, forces) + parting_kicks(len(places), own, gaps, forces)
    np.subtract.at(velocities, own, nearest(ways * push[:, None] + turned(ways) * rub[:, None], UNIT))
    velocities = bounded(velocities)
    load = np.zeros(len(places), np.int64)
    np.add.at(load, own, push)
    return velocities, load


def meet_walls(velocities, load, before, met, forces):
    """Changes the first two, and says which beads hit a wall."""
    hit = np.zeros(len(before), bool)
    for beads, ways, room, is_peg in met:
        least = np.where(room >= 0, -8 * room, (-room - ONE // 128).clip(0, ONE))
        leaving = nearest(dot(velocities[beads], ways), UNIT)
        arriving = -nearest(dot(before[beads], ways), UNIT)
        bounce = np.maximum(arriving * forces.bounciness // (256 if is_peg else 512), least)
        push = (np.where(arriving > 6 * forces.weight, bounce, least) - leaving) * (leaving < least)
        grip = np.minimum(push, 2 * forces.weight + 2 * arriving.clip(0)) * forces.friction // 256
        rub = nearest(dot(velocities[beads], turned(ways)), UNIT).clip(-grip, grip)
        change = nearest(ways * push[:, None] - turned(ways) * rub[:, None], UNIT)
        velocities[beads] = bounded(velocities[beads] + change)
        load[beads] += push
        hit[beads] |= leaving < least
    return hit


def rubbed(velocities, load, forces):
    return slowed(velocities, -(-np.minimum(load, 2 * forces.weight) * forces.friction // 256))


def grain_substep(places, before, met, forces):
    """The new velocities, the moves, and which beads hit a wall."""
    velocities, load = pushed(places, before, forces)
    hit = meet_walls(velocities, load, before, met, forces)
    velocities = rubbed(velocities, load, forces)
    velocities[hit & wedged(met, velocities)] = 0
    return velocities, moves(velocities), hit


def parts_along(vectors, ways):
    products = dot(vectors, ways)
    eighths = np.sign(products) * (np.abs(products) * ONE // dot(ways, ways))
    return nearest_evenly(ways * nearest_evenly(eighths, 8)[:, None], UNIT)


def gas_substep(places, before, met, forces, face):
    own, other, gaps, _ = contacts(places)
    closing = dot(before[own] - before[other], nearest_evenly(gaps, 8))
    hardest = np.zeros(len(places), np.int64)
    np.maximum.at(hardest, own, closing)
    best = (closing > 0) & (closing == hardest[own])
    alone = np.bincount(own[best], minlength=len(places)) == 1
    alone[own[~gaps.any(axis=1)]] = False
    mutual = best & (closing == hardest[other]) & alone[own] & alone[other]
    arrived = before + parting_kicks(len(places), own, gaps, forces)
    arrived[own[mutual]] -= parts_along((before[own] - before[other])[mutual], headings(gaps[mutual])[0])
    arrived = bounded(arrived)
    velocities = bounded(arrived + outside_forces(places, before, forces))

    speed = forces.piston[1]
    hit = (places[:, 0] + moves(velocities)[:, 0] > face - ONE // 2) & (velocities[:, 0] > speed)
    arrived[hit, 0] = bounded(speed - np.abs(arrived[hit, 0] - speed))
    velocities[hit] = arrived[hit]
    for beads, ways, room, _ in met:
        meets = nearest(dot(velocities[beads], ways), UNIT) < -8 * room.clip(0)
        beads, ways = beads[meets], ways[meets]
        inward = (dot(arrived[beads], ways) < 0)[:, None]
        arrived[beads] = bounded(arrived[beads] - parts_along(2 * arrived[beads], ways) * inward)
        velocities[beads] = arrived[beads]
        hit[beads] = True
    velocities = slowed(velocities, 0)
    stuck = (hit & wedged(met, velocities))[:, None]
    return np.where(stuck, -velocities, velocities), moves(velocities) * ~stuck, hit


class Model:
    def __init__(self, motions, world, elastic=False):
        self.places = motions[:, :2].astype(np.int64)
        self.velocities = motions[:, 2:].astype(np.int64)
        self.colours = np.zeros(len(motions), np.int64)
        self.knocks = np.zeros(len(motions), np.int64)
        self.world = world
        self.elastic = elastic

    @property
    def motions(self):
        return np.hstack([self.places, self.velocities])

    def step(self, pieces, forces, substeps=8, listening=False):
        self.knocks *= listening
        for substep in range(1, substeps + 1):
            met = list(walls_met(pieces, self.places))
            if self.elastic:
                face = forces.piston[0] + forces.piston[1] * substep // 8
                velocities, move, hit = gas_substep(self.places, self.velocities, met, forces, face)
            else:
                velocities, move, hit = grain_substep(self.places, self.velocities, met, forces)
            level = np.minimum(np.abs(velocities - self.velocities).sum(axis=1) // 4096, 15)
            self.knocks = np.maximum(self.knocks, 2 * level + hit)
            self.places = (self.places + move).clip(0, np.multiply(self.world, ONE) - 1)
            self.velocities = velocities

    def census(self, questions):
        """The fields of `Counts`, with its bars spread out at the end."""
        x, y = self.places.T
        squares = dot(*[nearest(self.velocities, 4)] * 2)
        speeds = np.array([4 * math.isqrt(square) for square in squares.tolist()])
        level, is_fullscreen = np.divmod(self.knocks, 2)
        counted = (y >= questions.bins_line) | questions.by_speed
        bars = np.minimum((speeds if questions.by_speed else x) // questions.bar_width, questions.bars - 1)
        self.colours = np.where(counted & (y >= questions.paint_line), bars + 1, self.colours)
        own, other, gaps, _ = contacts(self.places)
        closing = dot(self.velocities[own] - self.velocities[other], nearest_evenly(gaps, 8))
        sums = (
            y < questions.gate_line,
            speeds > ONE // 512,
            (level > 0) & (is_fullscreen == 1),
            (level > 0) & (is_fullscreen == 0),
            level,
            level * (16 * x // (self.world[0] * ONE)),
            nearest(squares, 2**14),
            nearest(closing.clip(0), 2**17) * questions.by_speed,
        )
        return [*(int(each.sum()) for each in sums), *np.bincount(bars[counted], minlength=questions.bars).tolist()]
