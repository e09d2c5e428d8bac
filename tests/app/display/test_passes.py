"""The palette pass and the scaling pass, against NumPy."""

import numpy as np
import pytest
from PIL import Image

from app.display.overlay import Card
from app.display.palettes import BLUE, CYAN, GREEN, RED, WHITE, vga16, vga256
from app.display.presenter import Presenter
from app.display.screen import Screen
from app.display.surface import Surface, letterbox

INDICES = np.random.default_rng(0).integers(0, 256, (24, 32), np.uint8)
COLOURS = vga256()[INDICES]


@pytest.fixture
def screen(gpu):
    screen = Screen(gpu, (32, 24), vga256())
    screen.canvas.image.frombytes(INDICES.tobytes())
    screen.compose()
    return screen


def shown(presenter, screen, size, rotation=0, **how):
    surface = Surface(size, rotation)
    return np.asarray(presenter.draw(screen.picture, surface, letterbox(screen.size, surface.upright), **how).read())


def test_palettes_have_the_resistor_levels():
    named = vga16()[[GREEN, BLUE, CYAN, RED, WHITE]].tolist()
    assert named == [[0, 255, 0], [0, 105, 255], [0, 255, 255], [255, 0, 0], [255, 255, 255]]
    assert vga256()[0b011_101_10].tolist() == [115, 187, 153]


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_whole_multiples_are_exact_letterboxed_and_turned(gpu, screen, rotation):
    expected = np.pad(COLOURS.repeat(3, 0).repeat(3, 1), ((0, 0), (12, 12), (0, 0)))
    expected[5:8, 1:3] = (1, 2, 3)
    expected = np.rot90(expected, -rotation // 90)
    presenter, panel = Presenter(gpu), Card(Image.new("RGBA", (2, 3), (1, 2, 3, 255)), (1, 5))
    size = expected.shape[1::-1]
    np.testing.assert_array_equal(shown(presenter, screen, size, rotation, cards=[panel]), expected)
    assert not (shown(presenter, screen, size, rotation) == (1, 2, 3)).all(axis=2).any()


def test_other_scales_give_each_pixel_its_true_area(gpu, screen):
    expected = COLOURS.repeat(9, 0).repeat(9, 1).reshape(54, 4, 72, 4, 3).mean(axis=(1, 3))
    assert np.abs(shown(Presenter(gpu), screen, (72, 54)) - expected).max() < 3


def test_fading_dims_and_the_crt_look_has_scan_lines(gpu, screen):
    presenter = Presenter(gpu)
    np.testing.assert_array_equal(shown(presenter, screen, (32, 24), brightness=0.5), COLOURS // 2)
    presenter.crt = True
    rows = shown(presenter, screen, (128, 96)).reshape(24, 4, -1).mean(axis=(0, 2))
    assert rows.min() < 0.75 * rows.max()
    assert rows.mean() > 0.6 * COLOURS.mean()
