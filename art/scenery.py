"""What stands in the sea. `light` runs from 0 in the deep to 1 in the sun."""

import numpy as np
from numpy.random import RandomState

from app.scenes.dive import colours as c
from art.easel import Easel, Field, box, limb, limbs, oval, polygon


def boulder(easel: Easel, rng: RandomState, x: float, y: float, size: float, light: float) -> None:
    turns = (np.arange(9) + rng.uniform(-0.35, 0.35, 9)) * 2 * np.pi / 9
    reach = size * rng.uniform(0.8, 1.15, 9)
    outline = polygon(*zip(x + 1.25 * reach * np.cos(turns), y + 0.85 * reach * np.sin(turns), strict=True))
    easel.fill(outline, c.ROCK, 0.2 + 0.3 * light, 0.2 + 0.1 * light, size / 5, 0.3, 3, edge=0.08)


def kelp(easel: Easel, rng: RandomState, x: float, y: float, height: float, ramp: int, shade: float | Field) -> None:
    sway = rng.uniform(0, 6)
    stem = [(x + 11 * np.sin(sway + up / 48), y - up, 2.0) for up in np.arange(0, height, 15)]
    leaves = []
    for place, (across, down, _) in enumerate(stem[1:]):
        reach = (-1) ** place * rng.uniform(16, 28)
        leaves.append([(across, down, 1), (across + reach * 0.6, down - 11, 4.6), (across + reach, down - 32, 0.8)])
    easel.fill(limbs([stem, *leaves]), ramp, shade, 0 if ramp == c.WATER else 0.16, 1.5)


def coral(easel: Easel, rng: RandomState, x: float, y: float, size: float, ramp: int, shade: float) -> None:
    branches = []
    tips = [(x, y, rng.uniform(-0.2, 0.2))]
    for order in range(5):
        grown = []
        length = size * 0.32 * 0.8**order
        for across, down, lean in tips:
            end = (across + length * np.sin(lean), down - length * np.cos(lean))
            branches.append([(across, down, size / 17 * 0.76**order), (*end, size / 22 * 0.76**order)])
            grown += [(*end, lean * 0.85 + side * rng.uniform(0.3, 0.65)) for side in (-1, 1)]
        tips = grown
    easel.fill(limbs(branches), ramp, shade, 0 if ramp == c.WATER else 0.25, 1.5)


def sponge(easel: Easel, rng: RandomState, x: float, y: float, size: float, ramp: int, shade: float) -> None:
    for lean in (-0.45, 0.45, -0.15, 0.2):
        across = x + lean * size * 0.8
        down = y - size * rng.uniform(0.45, 0.95)
        radius = size / 8
        easel.fill(limb((x + lean * size / 4, y, radius * 0.6), (across, down, radius)), ramp, shade, 0.35, 3, 0.3, 1)
        easel.flat(oval(across, down - radius / 3, radius * 0.65, radius * 0.35), ramp, 0.05)


def starfish(easel: Easel, x: float, y: float, shade: float) -> None:
    turns = x + np.arange(5) * 2 * np.pi / 5
    easel.fill(limbs([[(x, y, 4), (x + 13 * np.cos(t), y + 10 * np.sin(t), 1)] for t in turns]), c.ORANGE, shade)


def wreck(easel: Easel, x: float, y: float, scale: float, ramp: int, shade: float) -> None:
    """A galleon, down by the head, with its keel at `y`."""

    def at(along: float, up: float) -> tuple[float, float]:
        return x + scale * (along + 0.12 * up), y + scale * (0.12 * along - up)

    def spar(radius: float, *points: tuple[float, float]) -> None:
        easel.fill(limb(*[(*at(*point), radius * scale) for point in points]), ramp, shade, 0.2)

    for along, tall in ((-120, 250), (10, 310), (130, 190)):
        for foot in (-50, -32, 38, 55):
            spar(0.7, (along, tall * 0.8), (along + foot, 80))
        spar(5, (along, 60), (along, tall))
        hem = [at(along + 56 - 14 * rag, tall * 0.82 - 36 - (rag * 37 + tall) % 44) for rag in range(9)]
        sail = polygon(at(along - 56, tall * 0.82 + 5), at(along + 56, tall * 0.82 - 5), *hem)
        easel.fill(sail, c.ROCK, shade + 0.08, 0.14, 3, 0.9, (14, 3))
        spar(3, (along - 64, tall * 0.82 + 6), (along + 64, tall * 0.82 - 6))
    spar(3.5, (190, 85), (290, 135))
    for plank in range(12):
        low, high = plank * 12, plank * 12 + 12
        stern = -165 - 55 * (plank / 12) ** 0.5
        bow = 130 + 95 * (plank / 8) ** 0.6
        spans = [(stern, bow)] if plank < 8 else [(stern, -95 - 7 * plank)]
        if 1 < plank < 6:
            spans = [(stern, 20 - plank * 17 % 30), (62 + plank * 23 % 34, bow)]
            easel.flat(polygon(at(-20, low), at(110, low), at(110, high), at(-20, high)), c.ROCK, 0.03)
        for first, last in spans:
            board = polygon(at(first + 3, low), at(last - 6, low), at(last, high), at(first, high))
            easel.fill(board, ramp, shade + plank / 90 - 0.07, 0.16, 1.2, 0.6, (0.8, 9))
    for along in (28, 48, 68):
        spar(2.5, (along, 22), (along + 4, 74))
    for along in (-150, -100, -50, 120, 165):
        easel.fill(oval(*at(along, 66), 9 * scale), c.GOLD, 0.16)
        easel.flat(oval(*at(along, 66), 6 * scale), c.ROCK, 0.03)
    for along in (-200, -182):
        easel.flat(polygon(at(along, 108), at(along + 11, 108), at(along + 11, 130), at(along, 130)), c.TEAL, 0.4)


def temple(easel: Easel, x: float, y: float, shade: float) -> None:
    def stone(left: float, top: float, width: float, height: float) -> None:
        easel.fill(box(x + left, y + top, width, height), c.ROCK, shade, 0.16, 1.6, 0.35, 2)

    for left, height in ((-190, 190), (-110, 190), (-30, 190), (50, 190), (130, 120), (205, 64)):
        for flute in range(5):
            broken_off = flute * 13 % 17 if height < 190 else 0
            stone(left - 17 + 7 * flute, -height + broken_off, 7, height)
        stone(left - 23, -10, 46, 10)
        if height == 190:
            stone(left - 25, -202, 50, 12)
    for left in range(-220, 60, 76):
        stone(left, -226, 76, 24)
    for inset, relief in ((0, 0.18), (9, -0.18)):
        gable = [
            (-228 + 5 * inset, -226 - inset),
            (-20, -296 + inset),
            (16, -284 + inset),
            (4, -262),
            (44, -226 - inset),
        ]
        easel.fill(polygon(*[(x + a, y + b) for a, b in gable]), c.ROCK, shade - inset / 150, relief, 2, 0.35)
    for stair in range(3):
        stone(-230 - 18 * stair, 13 * stair, 475 + 36 * stair, 13)


def boat(easel: Easel, x: float, y: float) -> None:
    """At anchor, with its waterline at `y`."""
    easel.fill(limb((x + 76, y - 20, 3.5), (x + 76, y - 130, 2.5)), c.WOOD, 0.6)
    easel.fill(polygon((x + 79, y - 128), (x + 124, y - 124), (x + 122, y - 96), (x + 79, y - 100)), c.RED, 0.58)
    easel.flat(limb((x + 82, y - 125, 2.5), (x + 119, y - 99, 2.5)), c.GREY, 1)
    for plank in range(5):
        top = y - 30 + 9 * plank
        half = 122 - 3 * plank - plank**2 * 1.5
        board = polygon((x - half, top), (x + half, top), (x + half - 9, top + 9), (x - half + 9, top + 9))
        easel.fill(board, c.RED if plank == 0 else c.WOOD, 0.6 if plank == 0 else 0.85 - plank / 9, 0.3, 1, 0.3, (1, 9))
    easel.fill(oval(x - 66, y - 12, 12), c.GREY, 0.9, edge=0.3)
    easel.flat(oval(x - 66, y - 12, 6), c.WOOD, 0.4)
