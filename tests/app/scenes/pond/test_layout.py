"""A pond on a display of another shape than it was written for."""

import numpy as np
import pytest
from PIL import Image

from app.scenes.common.grid_layout import water_aspect
from compute.pond.water import UNIT

DISPLAYS = [(1920, 1080), (1080, 1920), (3840, 1080)]
each_display = pytest.mark.parametrize("display", DISPLAYS, ids=str)


def extent(cells):
    rows, columns = np.nonzero(cells)
    return np.ptp(columns) + 1, np.ptp(rows) + 1


@each_display
@pytest.mark.parametrize(
    "shape",
    [
        {"form": "boulder", "size": [0.1, 0.3]},
        {"form": "lens", "size": [0.3, 0.2], "angle": 30},
        {"form": "polygon", "corners": [[0.4, 0.4], [0.6, 0.45], [0.5, 0.7]]},
    ],
    ids=lambda shape: shape["form"],
)
@pytest.mark.parametrize("preset", ["pond", "ripple-lens"])
def test_the_water_takes_the_displays_shape_and_shapes_keep_theirs(play, preset, shape, display):
    written, shaped = (play(preset, display=size, shapes=[shape], head_start=0).scene for size in (None, display))
    _, _, width, height = shaped.params.layout.visible
    assert width / height == pytest.approx(water_aspect(display[0] / display[1]), rel=0.15)
    assert extent(shaped.ground == 1) == pytest.approx(extent(written.ground == 1), abs=1)


@each_display
def test_a_logo_is_never_stretched(play, tmp_path, display):
    logo = Image.new("L", (200, 100), 255)
    logo.paste(0, (75, 25, 125, 75))
    logo.save(tmp_path / "logo.png")
    width, height = extent(play("pond", display=display, shapes=[], mask=tmp_path / "logo.png").scene.ground == 0)
    assert width == pytest.approx(height, abs=2)


@each_display
def test_a_barrier_still_spans_the_tank(play, display):
    rock = play("ripple-double-slit", display=display, head_start=0).scene.ground == 1
    assert (~rock.any(axis=0)).sum() == 2 * 14


@pytest.mark.parametrize("display", DISPLAYS[:2], ids=str)
def test_a_tank_opens_with_its_focus_on_the_slice_and_the_same_each_time(play, display):
    first, second = (play("ripple-lens", display=display).scene for _ in range(2))
    np.testing.assert_array_equal(first.water.read(first.water.now), second.water.read(second.water.now))
    assert first.state.clock == second.state.clock
    assert np.abs(first.water.read(first.water.now)[-60]).max() > 0.02 * UNIT["stable"]
    strength = first.water.read(first.water.intensity)[first.params.row, 25:-25]
    assert abs(strength.argmax() - len(strength) / 2) < 3
    assert strength.max() > 4 * np.median(strength)


def test_a_grid_that_the_user_set_is_kept(play):
    assert play("pond", display=(1080, 1920), width=400, height=300).scene.params.size == (400, 300)
