"""One tall picture from the sky to the sea floor, cut into screens, so that the climb has no seams."""

from collections.abc import Sequence

import numpy as np
from numpy.random import RandomState

from app.scenes.dive import colours as c
from app.scenes.dive.levels import BACKDROPS
from app.scenes.dive.sprites import Pixels
from app.scenes.dive.view import HEIGHT, WATERLINE, WIDTH
from art.easel import Easel, Field, Shape, limb, limbs, noise, oval, polygon
from art.scenery import boat, boulder, coral, kelp, sponge, starfish, temple, wreck

DEPTH = HEIGHT * (BACKDROPS + 1)
_BLOOMS = (c.PINK, c.ORANGE, c.PURPLE, c.RED, c.GOLD, c.TEAL)


def paint() -> dict[str, Pixels]:
    easel = Easel(WIDTH, DEPTH)
    rng = RandomState(7)
    tone = _water(easel)
    _cliffs(easel, rng, tone)
    for number, furnish in enumerate((_floor, _anchorage, _ruins, _forest, _garden, _shallows), 1):
        easel.top = DEPTH - number * HEIGHT
        furnish(easel, rng, tone)
    easel.top = 0
    _sky(easel, rng)
    names = ["surface", *(f"backdrop-{number}" for number in range(BACKDROPS, 0, -1))]
    return dict(zip(names, np.vsplit(easel.pixels, len(names)), strict=True))


def _water(easel: Easel) -> Field:
    """Shafts of light fan down from the sun, and give way to ripples just beneath the surface."""
    x, y = easel.x, easel.y
    fan = (x - 200 + 5 * np.sin(y / 37)) / (y + 1500) * 2600
    shafts = np.interp(fan, np.arange(-600, 1400), noise((2000,), 16, 1))
    tone = np.interp(y, [WATERLINE, HEIGHT + 60, 2 * HEIGHT, DEPTH], [1, 0.88, 0.75, 0.2])
    tone = tone * (1 + 0.04 * shafts - 0.16 * ((x - WIDTH / 2) / 400) ** 2)
    ripples = np.zeros(y.shape)
    ripples[: 2 * HEIGHT] = noise((2 * HEIGHT, WIDTH), (5, 26), 2)
    phase = fan / 130 + 0.12 * shafts + ripples * np.interp(y, [WATERLINE, 2 * HEIGHT], [0.4, 0])
    easel.phase = np.floor(phase * c.PHASES + easel.dither[::-1]).astype(int) % c.PHASES
    return np.asarray(tone, float)


def _cliffs(easel: Easel, rng: RandomState, tone: Field) -> None:
    """The far walls of the trench, which widens towards the top. They darken `tone`."""
    shadow = np.ones_like(tone)
    opening = np.interp(np.arange(DEPTH), [HEIGHT, 2 * HEIGHT, DEPTH], [-190, 0, 40])
    for layer, (reach, dimming) in enumerate(((150, 0.87), (85, 0.72))):
        for side, across in enumerate((easel.x, WIDTH - easel.x)):
            seed = 10 + 2 * layer + side
            edge = opening + reach + 30 * noise((DEPTH,), 60, seed) + 6 * noise((DEPTH,), 7, seed)
            shadow[across < edge[:, None]] = dimming
    tone *= shadow
    easel.pixels[:] = easel.shaded(c.WATER, tone)
    motes = rng.randint(HEIGHT, DEPTH, 700), rng.randint(0, WIDTH, 700)
    easel.pixels[motes] = c.GLINT + rng.randint(0, c.PHASES, 700)


def _bank(easel: Easel, rng: RandomState, light: float, life: int) -> None:
    """Ledges of boulders at both sides, with things growing on them."""
    for wall, way in ((0, 1), (WIDTH, -1)):
        for y in range(590, 0, -38):
            boulder(easel, rng, wall + way * rng.uniform(-8, 22), y, rng.uniform(28, 42), light - 0.15)
        for place in range(life):
            x = wall + way * (40 + 170 * place / life)
            ramp = _BLOOMS[rng.randint(len(_BLOOMS))]
            grow = sponge if place % 3 == 1 else coral
            grow(
                easel,
                rng,
                x,
                490 + 60 * place / life,
                rng.uniform(70, 125) / (1.5 if grow is sponge else 1),
                ramp,
                0.14 + 0.3 * light,
            )
        for out, y, size in ((40, 505, 48), (115, 535, 40), (185, 562, 30), (50, 570, 52), (125, 582, 36)):
            boulder(easel, rng, wall + way * out, y, size, light)
        starfish(easel, wall + way * rng.uniform(50, 120), 530, 0.2 + 0.45 * light)


def _shelf(easel: Easel, tone: Field, y: float, dimming: float, seed: int) -> None:
    """A distant ridge, whose foot is lost in the haze."""
    crest = y + 14 * noise((WIDTH,), 40, seed) + 2 * noise((WIDTH,), 4, seed)
    down = easel.y - easel.top
    haze = np.interp(down, [y + 40, HEIGHT + 60], [dimming, 1])
    easel.flat(Shape(0, 0, np.arange(HEIGHT + 60)[:, None] > crest), c.WATER, tone * haze)


def _shoal(easel: Easel, rng: RandomState, tone: Field, x: float, y: float) -> None:
    strokes = []
    for a, b in zip(rng.normal(x, 55, 34), rng.normal(y, 17, 34), strict=True):
        b += (a - x) ** 2 / 400
        strokes += [[(a + 6, b, 1), (a + 2, b, 2.4), (a - 6, b, 0.6)], [(a - 8, b - 2, 0.7), (a - 8, b + 2, 0.7)]]
    easel.flat(limbs(strokes), c.WATER, tone * 0.7)


def _floor(easel: Easel, rng: RandomState, tone: Field) -> None:
    _shelf(easel, tone, 430, 0.55, 20)
    wreck(easel, 480, 500, 0.92, c.WOOD, 0.24)
    for layer, y in enumerate((492, 524)):
        dune = np.arange(HEIGHT + 40)[:, None] > y + 8 * noise((WIDTH,), 50, 21 + layer)
        easel.fill(Shape(0, 0, dune), c.ROCK, 0.26 + 0.05 * layer, 0.14, 4, 0.5, (2, 14))
    for x in (120, 150, 700):
        kelp(easel, rng, x, 530, rng.uniform(110, 190), c.GREEN, 0.12)
    for x, y in zip(rng.normal(440, 70, 40), rng.uniform(528, 562, 40), strict=True):
        easel.fill(oval(x, y, 3.5, 2), c.GOLD, 0.35, 0.4, 1)
    _bank(easel, rng, 0.05, 2)


def _anchorage(easel: Easel, rng: RandomState, tone: Field) -> None:
    _shelf(easel, tone, 470, 0.6, 23)
    easel.flat(limb((250, 330, 3), (272, 318, 20), (330, 322, 26), (410, 340, 14), (470, 326, 4)), c.WATER, tone * 0.6)
    for fin in (((462, 328), (500, 300), (488, 326), (508, 344)), ((310, 338), (352, 376), (342, 340))):
        easel.flat(polygon(*fin), c.WATER, tone * 0.6)
    links = [(554 + 2.4 * link + link**2 / 4, 356 - 15 * link) for link in range(28)]
    for link, (x, y) in enumerate(links):
        easel.fill(oval(x, y, 3 if link % 2 else 6, 10), c.ROCK, 0.33, 0.25)
    arms = [(548 + 62 * np.sin(t), 462 + 56 * np.cos(t), 10 - 4 * abs(t)) for t in np.linspace(-1.3, 1.3, 11)]
    anchor = limbs([arms, [(554, 368, 6), (548, 512, 8)], [(512, 388, 5), (594, 394, 5)]])
    easel.fill(anchor, c.ROCK, 0.36, 0.25, 3, 0.4)
    for x, way in ((488, -1), (608, 1)):
        easel.fill(polygon((x + 6 * way, 452), (x + 12 * way, 490), (x - 22 * way, 482)), c.ROCK, 0.36, 0.25)
    for x in (470, 540, 600):
        boulder(easel, rng, x, 556, 36, 0.1)
    _bank(easel, rng, 0.2, 3)


def _ruins(easel: Easel, rng: RandomState, tone: Field) -> None:
    _shelf(easel, tone, 450, 0.62, 24)
    temple(easel, 400, 506, 0.5)
    for x in range(150, 700, 62):
        boulder(easel, rng, x, 574, rng.uniform(28, 38), 0.2)
    for x in (232, 476, 640):
        kelp(easel, rng, x, 530, rng.uniform(70, 140), c.GREEN, 0.22)
    _bank(easel, rng, 0.4, 3)


def _forest(easel: Easel, rng: RandomState, tone: Field) -> None:
    for dimming in (0.85, 0.7):
        far = tone * np.interp(easel.y - easel.top, [500, 620], [dimming, 1])
        for x in np.linspace(90, 710, 8) + rng.uniform(-35, 35, 8):
            kelp(easel, rng, x, 620, rng.uniform(300, 560), c.WATER, far)
    for x in (60, 105, 160, 640, 690, 745):
        kelp(easel, rng, x, 560, rng.uniform(330, 520), c.GREEN, rng.uniform(0.24, 0.4))
    _bank(easel, rng, 0.55, 2)


def _garden(easel: Easel, rng: RandomState, tone: Field) -> None:
    _shelf(easel, tone, 480, 0.72, 25)
    _shoal(easel, rng, tone, 330, 320)
    for x in range(190, 660, 60):
        coral(easel, rng, x + rng.uniform(-20, 20), 496, rng.uniform(45, 115), c.WATER, 0.46)
    _bank(easel, rng, 0.8, 8)


def _shallows(easel: Easel, rng: RandomState, tone: Field) -> None:
    _shelf(easel, tone, 500, 0.8, 26)
    _shoal(easel, rng, tone, 560, 380)
    flippers = [[(270, 350, 7), (262, 326, 7), (232, 312, 1.5)], [(272, 366, 7), (266, 392, 7), (238, 404, 1.5)]]
    turtle: list[Sequence[tuple[float, float, float]]] = [
        *flippers,
        [(232, 360, 15), (264, 358, 18)],
        [(280, 356, 6), (300, 353, 8)],
        [(222, 364, 5), (202, 374, 2)],
    ]
    easel.flat(limbs(turtle), c.WATER, tone * 0.7)
    _bank(easel, rng, 1, 5)


def _sky(easel: Easel, rng: RandomState) -> None:
    x, y = easel.x, easel.y
    sky = 0.1 + 0.62 * (y / WATERLINE) ** 1.6 + 0.5 * np.exp(-np.hypot(x - 330, y - 300) / 80)
    easel.flat(Shape(0, 0, np.ones((WATERLINE, WIDTH), bool)), c.SKY, sky)
    easel.fill(oval(330, 300, 30), c.GOLD, 1, 0)
    for across, down, size in ((40, 150, 1), (750, 190, 1.1), (500, 290, 0.6), (720, 60, 0.7)):
        for puff in np.linspace(-1, 1, 9):
            radius = size * (26 - 15 * abs(puff)) * rng.uniform(0.8, 1.2)
            easel.fill(oval(across + 70 * size * puff, down - radius * 0.7, radius * 1.3, radius), c.SKY, 0.86, 0.22, 6)
    horizon = WATERLINE - 44
    easel.fill(oval(120, horizon + 6, 105, 22), c.SAND, 0.8, 0.3, 4, 0.2)
    for foot, lean, tall in ((104, -22, 76), (136, 24, 58)):
        top = (foot + lean, horizon - 10 - tall)
        easel.fill(limb((foot, horizon - 10, 4), (foot + lean / 4, top[1] + tall / 2, 3), (*top, 2)), c.WOOD, 0.6)
        reaches = ((-34, 16), (-30, -4), (-10, -18), (14, -17), (32, -2), (32, 18))
        fronds = [
            [(*top, 1), (top[0] + a * 0.55, top[1] + b / 2 - 7, 4), (top[0] + a, top[1] + b, 0.7)] for a, b in reaches
        ]
        easel.fill(limbs(fronds), c.GREEN, 0.5)
    swell = noise((WATERLINE - horizon, WIDTH), (0.8, 9), 3)
    band = np.s_[horizon:WATERLINE, :]
    easel.phase[band] = np.floor(swell * 3).astype(int) % c.PHASES
    easel.pixels[band] = easel.shaded(c.WATER, 0.6 + (y[band] - horizon) / 260 + 0.05 * swell, band)
    glitter = swell > 0.5 + np.abs(x[band] - 330) / 70
    easel.pixels[band][glitter] = (c.GLINT + (y[band] * 3 + x[band] // 12) % c.PHASES)[glitter]
    boat(easel, 630, WATERLINE)
    crest = WATERLINE + 3 * np.sin(x / 17) + 2 * np.sin(x / 41)
    foam = np.abs(y - crest) < 2.6
    easel.pixels[foam] = easel.shaded(c.SKY, 0.85 - (y - crest) / 9)[foam]
    for a, b in ((600, 262), (632, 274), (230, 280)):
        easel.flat(
            limb((a - 11, b, 0.6), (a - 5, b - 4, 1), (a, b, 1.2), (a + 5, b - 4, 1), (a + 11, b, 0.6)), c.STONE, 0.4
        )
