"""The palette pass and the scaling pass, against NumPy."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from scipy.ndimage import map_coordinates

from app.drawing.geometry import letterbox
from app.drawing.indexed_screen import IndexedScreen
from app.drawing.output import OutputTransform
from app.drawing.output_pass import OutputPass
from app.drawing.overlay import Card
from app.drawing.palettes import BLUE, CYAN, GREEN, RED, WHITE, vga16, vga256
from app.drawing.scaler import Scaler

pytestmark = pytest.mark.card
INDICES = np.random.default_rng(0).integers(0, 256, (24, 32), np.uint8)
COLOURS = vga256()[INDICES]


@pytest.fixture
def screen(gpu):
    screen = IndexedScreen(gpu, (32, 24), vga256())
    screen.canvas.image.frombytes(INDICES.tobytes())
    screen.compose()
    return screen


def shown(scaler, screen, size, **how):
    return np.asarray(scaler.draw(screen.picture, size, letterbox(screen.size, size), **how).read())


@pytest.fixture(params=[4, 1], ids=["software", "card"])
def scaler(gpu, request):
    scaler = Scaler(gpu)
    scaler.lanes = request.param
    return scaler


def test_palettes_have_the_resistor_levels():
    named = vga16()[[GREEN, BLUE, CYAN, RED, WHITE]].tolist()
    assert named == [[0, 255, 0], [0, 105, 255], [0, 255, 255], [255, 0, 0], [255, 255, 255]]
    assert vga256()[0b011_101_10].tolist() == [115, 187, 153]


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_whole_multiples_are_exact_letterboxed_and_turned(gpu, screen, scaler, rotation):
    expected = np.pad(COLOURS.repeat(3, 0).repeat(3, 1), ((0, 0), (13, 13), (0, 0)))
    expected[5:8, 1:3] = (1, 2, 3)
    expected = np.rot90(expected, -rotation // 90)
    transform = OutputTransform(expected.shape[1::-1], rotation)
    panel = Card(Image.new("RGBA", (2, 3), (1, 2, 3, 255)), (1, 5))
    upright = scaler.draw(screen.picture, transform.upright, letterbox(screen.size, transform.upright), [panel])
    np.testing.assert_array_equal(OutputPass(gpu).to_image(upright, transform).read(), expected)
    window = gpu.ctx.simple_framebuffer(transform.size)
    OutputPass(gpu).to_window(upright, transform, window)
    np.testing.assert_array_equal(np.frombuffer(window.read(), np.uint8).reshape(expected.shape)[::-1], expected)
    assert not (shown(scaler, screen, transform.upright) == (1, 2, 3)).all(axis=2).any()


def test_other_scales_give_each_pixel_its_true_area(gpu, screen):
    expected = COLOURS.repeat(9, 0).repeat(9, 1).reshape(54, 4, 72, 4, 3).mean(axis=(1, 3))
    assert np.abs(shown(Scaler(gpu), screen, (72, 54)) - expected).max() < 3


def test_fading_dims_and_the_crt_look_has_scan_lines(gpu, screen):
    scaler = Scaler(gpu)
    np.testing.assert_array_equal(shown(scaler, screen, (32, 24), brightness=0.5), COLOURS // 2)
    rows = shown(scaler, screen, (128, 96), crt=True).reshape(24, 4, -1).mean(axis=(0, 2))
    assert rows.min() < 0.75 * rows.max()
    assert rows.mean() > 0.6 * COLOURS.mean()


@pytest.mark.parametrize("size", [(20, 15), (32, 24), (33, 25), (47, 35), (48, 36), (95, 71), (96, 72), (301, 226)])
def test_a_smooth_picture_is_bilinear_at_every_scale(screen, scaler, size):
    picture = replace(screen.picture, smooth=True)
    drawn = np.array(scaler.draw(picture, (size[0] + 9, size[1] + 7), (5, 3, *size), surround=0x102030).read())
    rows, columns = ((np.arange(new) + 0.5) * old / new - 0.5 for new, old in ((size[1], 24), (size[0], 32)))
    places = np.meshgrid(rows, columns, range(3), indexing="ij")
    inside = drawn[3:-4, 5:-4]
    assert np.abs(inside - map_coordinates(COLOURS.astype(float), places, order=1, mode="nearest")).max() < 3
    inside[:] = 0x10, 0x20, 0x30
    assert (drawn == (0x10, 0x20, 0x30)).all()


def test_redrawing_only_what_changes_gives_what_a_fresh_start_would(gpu, screen):
    dice = np.random.default_rng(0)
    cards = [
        Card(Image.new("RGBA", tuple(dice.integers(1, 60, 2)), tuple(dice.integers(0, 256, 4))), tuple(at))
        for at in dice.integers(-10, 110, (8, 2)).tolist()
    ]
    scaler = Scaler(gpu)
    for frame in range(40):
        screen.canvas.image.frombytes(np.roll(INDICES, frame).tobytes())
        screen.canvas.touched = True
        screen.compose()
        fresh = Scaler(gpu)
        how = (
            (130, 120),
            (21, 30, 64, 48),
            [card for card in cards if dice.random() < 0.7],
            0,
            1 - frame // 20 / 2,
            frame > 30,
        )
        np.testing.assert_array_equal(*(each.draw(screen.picture, *how).read() for each in (scaler, fresh)))
