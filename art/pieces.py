"""The ball, the paddle, the bricks, and the other things that are not alive."""

import numpy as np
from scipy import ndimage

from app.drawing.pixel_fonts import LARGE, text_mask
from app.scenes.dive import colours as c
from app.scenes.dive.levels import BRICKS
from app.scenes.dive.sprites import Pixels
from art.easel import Easel, Shape, box, limb, limbs, oval, polygon

_GLAZES = {"r": c.RED, "o": c.ORANGE, "y": c.GOLD, "g": c.GREEN, "b": c.BLUE, "p": c.PURPLE}
_CRACKS = (
    [[(20, 1), (23, 8), (18, 13), (24, 22)], [(23, 8), (31, 11), (34, 17)]],
    [[(2, 9), (10, 12), (18, 13)], [(31, 11), (38, 6), (46, 8)], [(10, 12), (8, 22)]],
)


def ball() -> Pixels:
    easel = Easel(16, 16)
    easel.fill(oval(8, 8, 7), c.PINK, 0.9, 0.4, 3)
    easel.fill(oval(7.3, 7.2, 5.4), c.GREY, 0.95, 0.2, 3)
    return easel.outlined()


def paddle() -> Pixels:
    easel = Easel(112, 16)
    easel.fill(limb((8, 8, 7), (104, 8, 7)), c.WOOD, 0.8, 0.4, 1.5, 0.5, (0.6, 9))
    for x in (8, 93):
        easel.fill(limb((x, 8, 7), (x + 11, 8, 7)), c.GOLD, 0.65, 0.5, 2, edge=0.15)
    for x in (9, 18, 56, 94, 103):
        easel.fill(oval(x, 8, 2.2), c.GOLD, 0.35, -0.6, 1)
    return easel.outlined()


def _brick(letter: str, damage: int) -> Pixels:
    easel = Easel(48, 24)
    block = polygon((2, 1), (46, 1), (47, 2), (47, 22), (46, 23), (2, 23), (1, 22), (1, 2))
    sheen = 0.68 - easel.y / 110
    if letter in _GLAZES:
        easel.fill(block, _GLAZES[letter], sheen, 0.5, 1.5, 0.14, 1.4)
        easel.flat(limb((7, 5.5, 0.7), (17, 5.5, 0.7)), _GLAZES[letter], 1)
    elif letter == "2":
        easel.fill(block, c.SAND, sheen, 0.5, 1.5)
        for turn in (-1.25, 1.25, -0.85, 0.85, -0.42, 0.42, 0):
            rib = limb((24, 20, 1.5), (24 + 14 * np.sin(turn), 19 - 13 * np.cos(turn), 3.2))
            easel.fill(rib, c.PINK, 0.9, 0.3, 1, edge=0.3)
    elif letter == "3":
        easel.fill(block, c.GREY, sheen + 0.1, 0.5, 1.5)
        easel.fill(box(11, 7, 26, 10), c.GREY, sheen, -0.4, 1)
        for x, y in ((6, 6), (42, 6), (6, 18), (42, 18)):
            easel.fill(oval(x, y, 2), c.GREY, 0.55, 0.9, 1)
    elif letter == "$":
        easel.fill(block, c.GOLD, 0.7, 0.5, 1.2)
        easel.fill(box(4, 4, 40, 16), c.WOOD, 0.3, -0.3, 1.2)
        for x in (11, 37):
            easel.fill(oval(x, 12, 5), c.GOLD, 0.8, 0.5, 1)
        easel.fill(polygon((16, 10), (20, 5), (28, 5), (32, 10), (24, 20)), c.RED, 0.65, 0.6, 1.5)
        easel.pixels[6:11, 21] = c.WHITE
        easel.pixels[8, 19:24] = c.WHITE
    elif letter == "+":
        easel.fill(block, c.TEAL, sheen, 0.5, 1.5)
        for radius, ramp, shade in ((3.4, c.TEAL, 0.15), (2.2, c.GREY, 1)):
            easel.flat(limbs([[(18, 12, radius), (30, 12, radius)], [(24, 6, radius), (24, 18, radius)]]), ramp, shade)
    else:
        easel.fill(block, c.STONE, 0.36, 0.3, 2, 0.55, 2.2)
    for cracks in _CRACKS[:damage]:
        easel.flat(limbs([[(x, y, 0.7) for x, y in crack] for crack in cracks]), c.GREY, 0)
    return easel.outlined()


def bricks() -> Pixels:
    return np.block([[_brick(letter, damage) for letter in BRICKS] for damage in range(3)])


def wall() -> Pixels:
    easel = Easel(16, 120)
    for top, height in ((0, 34), (34, 24), (58, 38), (96, 24)):
        easel.fill(box(1, top + 1, 14, height - 1), c.STONE, 0.26, 0.2, 2, 0.5, 2)
    return easel.outlined(2)


def bubbles() -> Pixels:
    frames = []
    for radius in (2.2, 3.6, 5.2):
        easel = Easel(12, 12)
        easel.fill(oval(6, 6, radius), c.BLUE, 0.72, 0.25, 1)
        easel.pixels[ndimage.binary_erosion(easel.pixels != 0)] = 0
        easel.pixels[6 - round(radius / 2), 6 - round(radius / 2)] = c.WHITE
        frames.append(easel.pixels)
    return np.hstack(frames)


def air() -> Pixels:
    easel = Easel(14, 24)
    easel.fill(box(5, 2, 4, 6), c.GREY, 0.7)
    easel.flat(box(3, 1, 8, 2), c.RED, 0.6)
    easel.fill(limb((7, 11, 5), (7, 18, 5)), c.GOLD, 0.65, 0.6)
    easel.flat(box(2, 13, 10, 2), c.GREY, 0.3)
    return easel.outlined()


def chest() -> Pixels:
    easel = Easel(120, 96)
    rng = np.random.RandomState(4)
    easel.fill(polygon((16, 50), (12, 16), (22, 5), (98, 5), (108, 16), (104, 50)), c.GOLD, 0.5, 0.4)
    easel.fill(polygon((21, 50), (18, 18), (25, 11), (95, 11), (102, 18), (99, 50)), c.RED, 0.22, -0.25, 5)
    for x, depth in sorted(zip(rng.uniform(20, 100, 110), rng.rand(110), strict=True), key=lambda coin: coin[1]):
        y = 52 - (1 - depth) * (24 - (x - 60) ** 2 / 80)
        easel.fill(oval(x, y, 5, 3.2), c.GOLD, rng.uniform(0.65, 0.95), 0.4, 1, edge=0.25)
    for x, y, ramp in ((40, 42, c.RED), (66, 34, c.TEAL), (84, 45, c.PURPLE)):
        easel.fill(polygon((x - 6, y), (x, y - 6), (x + 6, y), (x, y + 6)), ramp, 0.65, 0.6, 1.5, edge=0.2)
    for plank in range(3):
        easel.fill(box(13, 53 + 13 * plank, 94, 13), c.WOOD, 0.65 - 0.08 * plank, 0.3, 1, 0.5, (0.6, 8))
    for band in (box(11, 52, 9, 41), box(100, 52, 9, 41), box(10, 51, 100, 6), box(10, 88, 100, 6), oval(60, 65, 10)):
        easel.fill(band, c.GOLD, 0.58, 0.45, 1.2, edge=0.12)
    easel.flat(limb((60, 63, 2.8), (60, 70, 1.2)), c.GREY, 0)
    return easel.outlined()


def logo() -> Pixels:
    """The pixel font, swollen, leant over and cast in metal."""
    easel = Easel(640, 240)
    for word, scale, top, ramp in (("TREASURE", 7, -12, c.GOLD), ("DIVE", 8, 92, c.TEAL)):
        blocks = np.pad(np.asarray(text_mask(word, LARGE, scale), float), ((0, 0), (20, 20)))
        rounded = ndimage.gaussian_filter(blocks, scale * 0.55)
        mask = ndimage.affine_transform(rounded, [[1, 0], [0.14, 1]], (0, -1.3 * scale), order=1) > 0.27
        left = (640 - mask.shape[1]) // 2
        for depth in range(7, 0, -1):
            easel.flat(Shape(left + depth // 2, top + depth, mask), ramp, 0.2 - depth / 40)
        metal = np.interp((easel.y - top) / scale, [3, 9, 9.6, 16], [0.95, 0.62, 0.42, 0.8])
        easel.fill(Shape(left, top, mask), ramp, metal, 0.45, 1.8)
    for x in (104, 540):
        for turn in (-1.2, 1.2, -0.8, 0.8, -0.4, 0.4, 0):
            rib = limb((x, 196, 4), (x + 30 * np.sin(turn), 190 - 36 * np.cos(turn), 8))
            easel.fill(rib, c.PINK, 0.68, 0.35, 2.5, edge=0.25)
        easel.fill(oval(x, 188, 12), c.GREY, 0.9, 0.45, 5, edge=0.3)
    return easel.outlined(3)
