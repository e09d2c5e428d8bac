"""Bodies in NumPy, in 64 bits: every node against every edge, with no packing, and what each scene does then."""

from itertools import pairwise

import numpy as np

from compute.hashing import hash32
from tests.compute.beads import model as beads
from tests.compute.beads.model import ONE, bounded, dot, headings, nearest, nearest_evenly, roots

HIGHEST = 2**27 - 1


def cut(edges):
    for start, end in edges:
        count = np.abs(end - start)[:2].max() // 3072 + 1
        points = [start + (end - start) * part // count for part in range(count + 1)]
        for point in points:
            point[2:] = point[2:].clip(-2044, 2044)
        yield from pairwise(points)


class Field:
    """`distances[y, x]` at each node in 32nds of a cell, and `velocities[y, x]` in each cell in 64ths."""

    def __init__(self, edges, size):
        self.size = np.array(size)
        nodes = 256 * np.stack(np.mgrid[: size[1] + 1, : size[0] + 1][::-1], axis=-1)
        winding = np.zeros(nodes.shape[:2], np.int64)
        ranks = np.zeros_like(winding)
        """The nearest edge wins, and of two as near, the one whose velocity's bits are greater."""
        for start, end in cut(edges):
            span, off = end - start, nodes - start[:2]
            whole = max(dot(span[:2], span[:2]), 1)
            part = nearest(span * (dot(off, span[:2]).clip(0, whole) * ONE // whole)[..., None], ONE)
            gap = off - part[..., :2]
            nearness = 127 - nearest(roots(dot(gap, gap)), 8)
            bits = nearest(start[2:] + part[..., 2:], 4) % 1024
            ranks = np.maximum(ranks, (nearness * 2**20 + bits @ (1024, 1)) * (nearness > 0))
            if span[1]:
                level = (off[..., 1] >= min(span[1], 0)) & (off[..., 1] < max(span[1], 0))
                across = span[0] * (np.abs(off[..., 1]) * ONE // abs(span[1])) // ONE
                winding += np.sign(span[1]) * (level & (off[..., 0] >= across))
        self.distances = (127 - ranks // 2**20) * np.where(winding, -1, 1)
        best = np.max(corners_of(ranks), axis=0)
        self.velocities = (np.stack([best // 1024, best], axis=-1) + 512) % 1024 - 512

    def _cells(self, places):
        return np.divmod(places.clip(0, self.size * ONE - 1), ONE)

    def velocity(self, places):
        x, y = self._cells(places)[0].T
        return 512 * self.velocities[y, x]

    def wall(self, places):
        """The room, its slope, and whether the whole cell is covered."""
        cells, within = self._cells(places)
        a, b, c, d = corners = [each[cells[:, 1], cells[:, 0]] for each in corners_of(self.distances)]
        u, v = (within // 32).T
        slope = np.stack([(b - a) * (1024 - v) + (d - c) * v, (c - a) * (1024 - u) + (d - b) * u], axis=1)
        return a * (1024 - v) + c * v + slope[:, 0] * u // 1024, slope, np.max(corners, axis=0) <= 0


def corners_of(nodes):
    return nodes[:-1, :-1], nodes[:-1, 1:], nodes[1:, :-1], nodes[1:, 1:]


def rain_step(motions, colours, forces, rain, field):
    places, before, colours = motions[:, :2].astype(np.int64), motions[:, 2:].astype(np.int64), colours.copy()
    everyone, far = np.arange(len(places)), field.size * ONE
    for left in range(8, 0, -1):
        velocities, load = beads.pushed(places, before, forces)
        is_high = places[:, 1] < rain.sky * ONE
        dragged = nearest_evenly(rain.air - velocities, np.where(is_high, 4, 256)[:, None])
        velocities += dragged * (is_high | (load == 0))[:, None]

        moving = field.velocity(places).clip(-3 * ONE, 3 * ONE)
        room, slope, is_covered = field.wall(places + moving // 8 * left)
        room -= ONE // 2
        near = everyone[room < beads.REACH]
        relative = bounded(velocities - moving)
        turned = relative.copy()
        met = [(near, headings(slope[near])[0], np.where(room < 0, room // 4, room)[near], False)]
        beads.meet_walls(turned, load, bounded(before - moving), met, forces)
        velocities = beads.rubbed(bounded(velocities + turned - relative), load, forces)
        most = 8 * (far - ONE // 2 - places).clip(0)
        velocities[velocities[:, 0] < -8 * (places[:, 0] - ONE // 2).clip(0), 0] = ONE // 16
        velocities[velocities[:, 0] > most[:, 0], 0] = -ONE // 16
        velocities[:, 1] = np.minimum(velocities[:, 1], most[:, 1])

        for bead in everyone.tolist() if left == 1 else ():
            dice = hash32(bead + forces.key)
            if is_covered[bead] or (places[bead, 1] >= far[1] - 2 * ONE and dice // 65536 < rain.drain):
                spot = hash32(dice)
                places[bead] = ONE // 2 + spot // 2**17 * (field.size[0] - 1), spot % ONE * (rain.sky - 1)
                velocities[bead] = rain.air
                colours[bead] = (rain.hues[0] + rain.hues[1] * (places[bead, 0] // ONE) + dice % 4096) // 512 % 128
        places, before = (places + beads.moves(velocities)).clip(0, far - 1), velocities
    return np.hstack([places, before]), colours


def round_people(places, velocities, field, scale, turn):
    room, slope, _ = field.wall(places * scale // ONE)
    ways = 8 * headings(slope)[0] * slope.any(axis=1, keepdims=True)
    near = np.minimum((127 * 1024 - room) // 4, ONE) ** 2 // ONE
    closing = -(velocities * ways // ONE).sum(axis=1)
    push = turn * near // ONE + closing.clip(0) * (near**2 // ONE) // ONE
    return velocities + ways * push[:, None] // ONE


def at_the_water(nodes, shape):
    """64 times what lies between the nodes, at the middle of each of the water's cells."""
    down, across = (2 * (np.arange(side) % 4) + 1 for side in shape)
    weights = [np.outer(a, b) for a in (8 - down, down) for b in (8 - across, across)]
    spread = [each.repeat(4, 0).repeat(4, 1)[: shape[0], : shape[1]] for each in corners_of(nodes)]
    return sum(weight * each for weight, each in zip(weights, spread, strict=True))


def held(heights, field):
    return nearest(heights * (nearest(at_the_water(field.distances, heights.shape), 16) + 32).clip(0, 64), 64)


def waded(heights, wet, field, idle, stir):
    sizes = np.sort(np.abs(field.velocities))
    speeds = np.pad(np.minimum(sizes[..., 1] + sizes[..., 0] // 2, 32), (0, 1), "edge")
    rim = (360**2 - nearest(at_the_water(field.distances, heights.shape), 16) ** 2).clip(0) // 32
    push = idle + stir * at_the_water(speeds, heights.shape) // 2048
    return (heights + push * (rim * rim // 4096 * rim // 16384) // 1024 * wet).clip(-HIGHEST, HIGHEST)
