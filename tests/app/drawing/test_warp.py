"""Keystone, masks and blending, against NumPy."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.ndimage import binary_erosion, gaussian_filter, map_coordinates

from app.config.projector_settings import WHOLE, MaskImage, ProjectorSettings
from app.drawing.corner_handles import Corner, corners_in, handles, moved, place_of
from app.drawing.gpu_image import GpuImage
from app.drawing.output import OutputTransform, Projector
from app.drawing.output_pass import OutputPass
from app.drawing.scaler import Scaler

pytestmark = pytest.mark.card
KEYSTONE = ((0.1, 0.05), (0.95, 0.15), (0.85, 0.9), (0.02, 0.98))
MIRRORED = ((1, 0), (0, 0), (0, 1), (1, 1))


def projective(sources, targets):
    """The map through four pairs of points, from its eight equations."""
    rows = []
    for (x, y), (u, v) in zip(sources, targets, strict=True):
        rows += [[x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y]]
    a, b, c, d, e, f, g, h = np.linalg.solve(rows, np.ravel(targets))
    return lambda x, y: ((a * x + b * y + c) / (g * x + h * y + 1), (d * x + e * y + f) / (g * x + h * y + 1))


def shares(size):
    return np.meshgrid(*((np.arange(side) + 0.5) / side for side in size))


def noise(size):
    return np.random.default_rng(0).integers(0, 256, (*size[::-1], 3))


@pytest.fixture(params=["software", "card"])
def show(gpu, request):
    """What a display shows of these upright pixels. One pass serves a whole test, as it does a window."""
    output, scaler = OutputPass(gpu), Scaler(gpu)
    scaler.lanes = 4 if request.param == "software" else 1

    def shown(pixels, transform):
        size = transform.upright
        image = gpu.image(size, 1, "u4")
        image.write((np.broadcast_to(pixels, (*size[::-1], 3)) @ [1 << 16, 1 << 8, 1]).astype(np.uint32))
        picture = scaler.draw(GpuImage(image, size), size, (0, 0, *size))
        if request.param == "software":
            return np.asarray(output.to_image(picture, transform).read()).astype(int)
        window = gpu.ctx.simple_framebuffer(transform.size)
        window.clear(1, 0, 1)
        output.to_window(picture, transform, window)
        return np.frombuffer(window.read(), np.uint8).reshape(*transform.size[::-1], 3)[::-1].astype(int)

    return shown


def in_a_row(size, *tables, **more):
    projectors = [
        Projector(ProjectorSettings(monitor=str(place), **table), (place * size[0], 0, *size))
        for place, table in enumerate(tables)
    ]
    return OutputTransform((len(tables) * size[0], size[1]), projectors=tuple(projectors), **more)


def test_with_nothing_to_transform_the_picture_is_passed_on(gpu):
    picture = GpuImage(gpu.image((30, 20), 1, "u4"), (30, 20))
    assert OutputPass(gpu).to_image(picture, OutputTransform((30, 20), corners=tuple(WHOLE))) is picture


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_pixels_and_touches_follow_the_corners(show, rotation):
    transform = OutputTransform((150, 90), rotation, KEYSTONE)
    size = transform.upright
    pixels = gaussian_filter(noise(size), (1, 1, 0))
    x, y = np.multiply(projective(KEYSTONE, WHOLE)(*shares(size)), np.reshape(size, (2, 1, 1)))
    expected = np.dstack([map_coordinates(layer, [y - 0.5, x - 0.5], order=1) for layer in pixels.transpose(2, 0, 1)])
    inside = (x > 0) & (x < size[0]) & (y > 0) & (y < size[1])
    expected, inside, x, y = (np.rot90(each, -rotation // 90) for each in (expected, inside, x, y))
    shown = show(pixels, transform)
    assert np.abs(shown - expected)[binary_erosion(inside, iterations=2)].max() <= 2
    assert not shown[binary_erosion(~inside, iterations=2)].any()
    for column, row in [(0, 0), (40, 20), (75, 45), (120, 70), (149, 89)]:
        assert transform.to_upright(column + 0.5, row + 0.5) == pytest.approx((x[row, column], y[row, column]))
        assert transform.shows(column, row) == inside[row, column]


def test_a_mirror_image_is_exact_and_leaves_nothing_when_the_corners_move(show):
    pixels = noise((150, 90))
    np.testing.assert_array_equal(show(pixels, OutputTransform((150, 90), corners=MIRRORED)), pixels[:, ::-1])
    assert not show(pixels, OutputTransform((150, 90), corners=KEYSTONE))[:3].any()


def test_masks_hide_pixels_and_touches(show):
    round_ = OutputTransform((150, 90), mask="round")
    x, y = shares((150, 90))
    away = np.hypot(150 * (x - 0.5), 90 * (y - 0.5))
    shown = show(200, round_)
    assert (shown[away < 44] == 200).all()
    assert not shown[away > 45].any()
    assert [round_.shows(x, 45) for x in (25, 35, 115, 125)] == [False, True, True, False]

    greys = np.full((40, 40), 255, np.uint8)
    greys[:20, 20:] = 0
    broken = OutputTransform((150, 90), corners=MIRRORED, mask=MaskImage((40, 40), greys.tobytes()))
    shown = show(200, broken)
    assert [shown[y, x, 0] for x, y in [(30, 20), (120, 20), (30, 70)]] == [0, 200, 200]
    assert [broken.shows(x, y) for x, y in [(30, 20), (120, 20), (30, 70)]] == [False, True, True]


@pytest.mark.parametrize("width", [64, 66], ids=["whole texels", "a shared texel"])
def test_monitors_side_by_side_show_the_picture_exactly(show, width):
    transform = in_a_row((width, 40), {"part": [0.5, 0, 0.5, 1]}, {"part": [0, 0, 0.5, 1]})
    assert transform.upright == (2 * width, 40)
    pixels = noise(transform.upright)
    np.testing.assert_array_equal(show(pixels, transform), np.roll(pixels, width, axis=1))
    assert transform.to_upright(10, 5) == pytest.approx((width + 10, 5))
    assert transform.to_upright(width + 10, 5) == pytest.approx((10, 5))


def light_on_the_wall(shown, transform):
    """What each projector adds, where its own corners say that it falls."""
    x, y = (0.02 + 0.96 * each for each in shares((200, 100)))
    lights = []
    for projector in transform.projectors:
        left, top, width, height = projector.settings.part
        u, v = projective(WHOLE, projector.settings.corners)((x - left) / width, (y - top) / height)
        start, _, across, down = projector.rect
        light = (shown[:, start : start + across, 1] / 255) ** projector.settings.gamma
        is_lit = (u > 0) & (u < 1) & (v > 0) & (v < 1)
        lights.append(map_coordinates(light, [v * down - 0.5, u * across - 0.5], order=1, mode="nearest") * is_lit)
    return np.array(lights)


BEYOND_THE_MONITOR = ((-0.15, 0.02), (0.98, 0.05), (0.95, 0.95), (-0.05, 1))
LAYOUTS = {
    "two": [{"part": [0, 0, 0.6, 1]}, {"part": [0.4, 0, 0.6, 1]}],
    "askew": [
        {"part": [0, 0, 0.65, 1], "corners": KEYSTONE},
        {"part": [0.35, 0, 0.65, 1], "corners": BEYOND_THE_MONITOR},
    ],
    "gammas": [{"part": [0, 0, 0.6, 1], "gamma": 1.8}, {"part": [0.4, 0, 0.6, 1], "gamma": 2.6}],
    "three": [{"part": [x, 0, 0.4, 1]} for x in (0, 0.3, 0.6)],
    "four": [{"part": [x, y, 0.6, 0.6]} for x in (0, 0.4) for y in (0, 0.4)],
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_overlaps_add_up_to_even_light_with_no_step(show, layout):
    transform = in_a_row((320, 200), *LAYOUTS[layout])
    lights = light_on_the_wall(show(255, transform), transform)
    assert np.abs(lights.sum(axis=0) - 1).max() < 0.025
    assert max(np.abs(np.diff(lights, axis=axis)).max() for axis in (1, 2)) < 0.15


def test_the_neighbour_of_a_projector_that_is_off_keeps_its_place_and_fills_the_overlap(show):
    both = in_a_row((60, 40), *LAYOUTS["two"])
    one = replace(both, projectors=(both.projectors[0], replace(both.projectors[1], is_on=False)))
    pixels = noise(both.upright)
    show(pixels, both)
    shown = show(pixels, one)
    np.testing.assert_array_equal(shown[:, :60], pixels[:, :60])
    assert not shown[:, 60:].any()


def test_the_pictures_size_follows_the_parts_and_the_aspect():
    assert in_a_row((1920, 1080), *LAYOUTS["two"]).upright == (3200, 1080)
    assert in_a_row((1920, 1080), *LAYOUTS["two"], rotation=90).upright == (1800, 1920)
    assert in_a_row((1920, 1080), *LAYOUTS["two"], aspect=2).upright == (2160, 1080)
    assert in_a_row((1920, 1080), {"part": [0, 0, 0.05, 0.05]}).upright == (1920, 1080)
    assert OutputTransform((1920, 1080), aspect=1).upright == (1080, 1080)


@pytest.mark.parametrize("rotation", [0, 90])
def test_each_handle_is_drawn_at_its_corner_and_moves_as_it_is_pushed(show, rotation):
    tables = [{"part": [x, 0, 0.6, 1], "corners": KEYSTONE} for x in (0, 0.4)]
    transform = in_a_row(
        (400, 400), *tables, corners=((0.1, 0.2), (0.9, 0.2), (0.9, 0.8), (0.1, 0.8)), rotation=rotation
    )
    assert len(corners_in(transform)) == 12
    for corner in (Corner(0, 1), Corner(1, 3), Corner(None, 0), Corner(None, 2)):
        x, y = place_of(transform, corner)
        red, green, blue = show(0, replace(transform, handles=handles(transform, corner)))[int(y), int(x)]
        assert min(red, green) > 200 > blue
        corners = moved(transform, corner, np.array([3, -2]))
        if corner.projector is None:
            after = replace(transform, corners=corners)
        else:
            changed = [table | {"corners": corners} for table in tables]
            after = in_a_row((400, 400), *changed, rotation=rotation)
        assert place_of(after, corner) == pytest.approx((x + 3, y - 2))
