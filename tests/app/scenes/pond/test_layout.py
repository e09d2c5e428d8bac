"""A pond on a display of another shape than it was written for."""

import numpy as np
import pytest
from PIL import Image

from app.cli.options import parse_size
from app.config.params import assignments
from app.export.render import start
from app.scenes.common.grid_layout import water_aspect
from app.scenes.pond.tank_size import columns_in_sight
from app.shows.presets import load_preset
from compute.pond.water import UNIT
from tests.rig.playing import Playing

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
    width = columns_in_sight(shaped.params) if shaped.params.extra[1] else width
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


@pytest.mark.sweep
@pytest.mark.parametrize("display", DISPLAYS[:2], ids=str)
def test_a_tank_opens_with_its_focus_on_the_slice_and_the_same_each_time(play, display):
    first, second = (play("ripple-lens", display=display).scene for _ in range(2))
    np.testing.assert_array_equal(first.water.read(first.water.now), second.water.read(second.water.now))
    assert first.simulation.clock == second.simulation.clock
    assert np.abs(first.water.read(first.water.now)[-60]).max() > 0.02 * UNIT["stable"]
    strength = first.water.read(first.water.intensity)[first.params.row, 25:-25]
    assert abs(strength.argmax() - len(strength) / 2) < 3
    assert strength.max() > 4 * np.median(strength)


@pytest.mark.parametrize("display", [(800, 600), *DISPLAYS], ids=str)
@pytest.mark.parametrize("preset", ["ripple-double-slit", "ripple-mirror", "ripple-prism"])
def test_an_apparatus_has_the_same_cells_on_any_display(play, preset, display):
    written, shaped = (play(preset, display=size, head_start=0).scene for size in (None, display))
    layout = shaped.params.layout
    x, y = (round(place) for place in layout.place((0.5, 0.5)))
    np.testing.assert_array_equal(shaped.ground[y - 110 : y + 110, x - 160 : x + 160], written.ground[46:266, 160:480])


@pytest.mark.parametrize("size", ["800x600", "1280x720", "540x960", "1920x540"])
@pytest.mark.parametrize("more", [(), ("--set", "probes=[[0.5, 0.3]]", "--set", "ruler=[[0.1, 0.2], [0.8, 0.9]]")])
def test_a_picture_s_size_changes_no_figure(gpu, tmp_path, size, more):
    def figures(pixels):
        values = assignments(more[1::2])
        session, _ = start(gpu, load_preset("ripple-double-slit"), values, size=pixels, with_tables=not more)
        session.advance(130, shown=False)
        return session.scene.readout(), session.scene.table()

    assert figures(parse_size(size)) == figures(None)


def test_opening_the_tools_on_a_tall_display_takes_the_extra_water_away(gpu):
    tank = load_preset("ripple-lens").with_values({"head_start": 0}, "test")
    playing = Playing(gpu, [tank], keeps_edits=True, aspect_of=lambda _: 0.6)
    assert playing.session.scene.params.size > tank.params.size
    for line in ("tools", "show ruler", "tools"):
        playing.apply("command", line)
        playing.follow_the_display()
        assert playing.session.scene.params.size == tank.params.size
    assert playing.session.scene.params.ruler


def test_a_grid_that_the_user_set_is_kept(play):
    assert play("pond", display=(1080, 1920), width=400, height=300).scene.params.size == (400, 300)
