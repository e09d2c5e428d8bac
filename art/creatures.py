"""The diver and the fish, all facing right."""

import numpy as np

from app.scenes.dive import colours as c
from app.scenes.dive.sprites import Pixels
from art.easel import Easel, box, limb, limbs, oval, polygon


def _leg(easel: Easel, kick: float, shade: float) -> None:
    knee = (34, 26 + 4 * kick)
    x, y = 20, 24 + 8 * kick
    tip = y + 6 * kick
    easel.fill(polygon((x + 3, y - 3), (2, tip - 6), (5, tip), (2, tip + 6), (x + 3, y + 3)), c.GOLD, shade + 0.1)
    easel.fill(limb((48, 23, 6), (*knee, 4.8), (x, y, 3)), c.RED, shade, 0.45)


def _arm(easel: Easel, reach: float, shade: float) -> None:
    hand = (101 + 8 * reach, 38 - 3 * reach)
    easel.fill(limb((75, 24, 4.6), (86 + 4 * reach, 36, 3.6), (*hand, 2.6)), c.RED, shade, 0.45, edge=0.12)
    easel.fill(oval(hand[0] + 3, hand[1], 4.5, 3), c.SAND, shade + 0.15)


def diver() -> Pixels:
    """The paddle rests on the tank."""
    frames = []
    for kick in (-1, 0.1, 1, -0.1):
        easel = Easel(120, 48)
        _leg(easel, -kick, 0.33)
        _arm(easel, 0.6 - kick / 2, 0.35)
        easel.fill(limb((72, 8, 1.5), (79, 9, 1.5), (82, 16, 1.5)), c.GREY, 0.45)
        easel.fill(limb((47, 9, 7), (67, 8, 7)), c.GOLD, 0.68, 0.5, 3)
        _leg(easel, kick, 0.55)
        easel.fill(limb((50, 23, 7), (61, 23, 7.5), (74, 22, 8.5)), c.RED, 0.55, 0.45, 3)
        for x in (51, 65):
            easel.fill(limb((x, 2, 1.5), (x + 1, 29, 1.6)), c.GREY, 0.25)
        easel.fill(oval(53, 37, 7, 6), c.WOOD, 0.7, 0.4)
        easel.flat(oval(53, 37, 2.5), c.GOLD, 0.85)
        easel.fill(oval(90, 18, 10, 10.5), c.RED, 0.55, 0.5, 3, edge=0.12)
        easel.fill(oval(94, 21, 6.5, 7), c.SAND, 0.75)
        easel.flat(limb((81, 15, 1.2), (91, 16, 1.2)), c.GREY, 0.2)
        easel.flat(limb((94, 16, 5), (99, 16, 5)), c.GREY, 0.2)
        easel.fill(limb((94, 16, 3.6), (99, 16, 3.6)), c.SKY, 0.75, 0.4, 1)
        easel.flat(box(97, 14, 2, 4), c.GREY, 0)
        easel.flat(limb((97, 27, 1.2), (89, 30, 1.2), (81, 24, 1.2)), c.GREY, 0.3)
        easel.fill(oval(99, 26, 3), c.GREY, 0.6)
        _arm(easel, kick / 2, 0.62)
        frames.append(easel.outlined())
    return np.hstack(frames)


def _angler(easel: Easel, beat: int) -> None:
    easel.fill(polygon((16, 21), (3, 13 + 2 * beat), (6, 21), (3, 29 + 2 * beat)), c.PURPLE, 0.22)
    easel.fill(limb((16, 21, 3), (31, 21, 11)), c.PURPLE, 0.25, 0.25, 3)
    easel.flat(polygon((31, 24), (43, 19), (42, 28 + beat)), c.GREY, 0)
    easel.flat(limbs([[(x, 20, 0.6), (x, 24, 0.5)] for x in (36, 39, 41)]), c.STONE, 0.8)
    easel.flat(limb((33, 11, 0.7), (39, 4, 0.7), (47, 5, 0.7), (50, 10, 0.7)), c.PURPLE, 0.35)
    easel.flat(oval(50, 11, 2.2), c.TEAL, 0.85)
    easel.flat(oval(34, 16, 1.6), c.GOLD, 0.7)


def _mackerel(easel: Easel, beat: int) -> None:
    easel.fill(polygon((14, 18), (3, 10 + 2 * beat), (7, 18), (3, 26 + 2 * beat)), c.TEAL, 0.3)
    easel.fill(polygon((24, 14), (28, 7), (37, 13)), c.TEAL, 0.3)
    easel.fill(limb((12, 18, 1.5), (26, 18, 5.5), (38, 18, 6), (49, 19, 2.5)), c.TEAL, 0.42, -0.25, 2.5)
    easel.flat(limbs([[(x, 13.5, 0.7), (x - 2, 17, 0.6)] for x in range(22, 41, 4)]), c.TEAL, 0.1)
    easel.flat(oval(45, 17, 1.2), c.GREY, 0)


def _clownfish(easel: Easel, beat: int) -> None:
    for fin in (oval(13, 18 + beat, 5, 7), oval(28, 10, 8, 4), oval(28, 26, 5, 4)):
        easel.fill(fin, c.ORANGE, 0.45, edge=0.3)
    easel.fill(oval(31, 18, 15, 8.5), c.ORANGE, 0.58, 0.35, 3)
    for x, reach in ((20, 4), (29, 7), (38, 5.5)):
        easel.fill(limb((x, 18 - reach, 1.5), (x + 1, 18, 2), (x, 18 + reach, 1.5)), c.GREY, 0.85)
    easel.flat(oval(42.5, 16, 1.2), c.GREY, 0)


def fish() -> Pixels:
    """A row for the deep, the middle water and the shallows."""
    rows = []
    for paint in (_angler, _mackerel, _clownfish):
        easels = {beat: Easel(56, 36) for beat in (-1, 1)}
        for beat, easel in easels.items():
            paint(easel, beat)
        rows.append([easel.pixels for easel in easels.values()])
    return np.block(rows)
