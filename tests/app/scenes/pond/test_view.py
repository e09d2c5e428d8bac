"""The pond's picture: what it shows, and that it shows it where and as large as it is."""

from dataclasses import replace

import numpy as np
import pytest

from app.drawing.theme import THEMES
from app.drawing.view import Viewport
from app.scenes.pond import coordinates
from compute.pond.water import UNIT
from tests.rig.pictures import assert_picture

DARK = THEMES["dark"]
STILL = {"shapes": [], "rain": 0}
QUIET_TANK = {"view": "waves", "clean": True, **STILL}
DISC = {"form": "ellipse", "size": [0.2, 0.4]}


def drawn(session, size, theme=DARK):
    """The view alone, with no card or label over it."""
    return np.asarray(session.scene.view.draw(Viewport(size, size, theme=theme)).read(), int)


def near(picture, colour, slack=12):
    return np.abs(picture - colour).max(axis=-1) <= slack


def middle_of(inside):
    rows, columns = np.nonzero(inside)
    return columns.mean() + 0.5, rows.mean() + 0.5


def is_wall(picture):
    return picture[..., 0] > 150


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("name", "values", "steps"),
    [("pond-fish", {}, 300), ("ripple-lens", {}, 100), ("ripple-double-slit", {"view": "intensity"}, 100)],
)
def test_its_picture(play, name, values, steps):
    session = play(name, seed=2, display=(480, 270), **values)
    session.advance(steps, shown=True)
    assert_picture(session, name, slack=24, size=(480, 270))


def test_the_picture_of_a_stone_in_flight_on_an_upright_display(play):
    session = play("pond", seed=1, display=(270, 480))
    session.advance(290, shown=False)
    session.apply("flick", 4)
    session.advance(70, shown=True)
    assert_picture(session, "pond", slack=24, size=(270, 480))


@pytest.mark.parametrize("size", [(400, 200), (380, 210), (200, 400), (900, 120)])
def test_a_disc_is_round_and_has_a_soft_edge_at_any_shape(play, size):
    picture = drawn(play("pond", width=200, height=100, **QUIET_TANK | {"shapes": [DISC]}), size)
    rows, columns = np.nonzero(is_wall(picture))
    assert np.ptp(rows) == pytest.approx(np.ptp(columns), abs=1)
    assert middle_of(is_wall(picture)) == pytest.approx((size[0] / 2, size[1] / 2), abs=0.5)
    assert ((picture[..., 0] > 60) & (picture[..., 0] < 150)).sum() > np.ptp(rows) / 2


def test_an_outline_has_no_stairs_where_cells_are_large(play):
    wedge = {"form": "polygon", "corners": [[0, 0.2], [1, 0.8], [1, 1], [0, 1]]}
    picture = drawn(play("pond", width=85, height=85, **QUIET_TANK | {"shapes": [wedge]}), (680, 680))
    columns = np.arange(80, 600)
    edge = is_wall(picture).argmax(axis=0)[columns]
    assert np.abs(np.polyval(np.polyfit(columns, edge, 1), columns) - edge).max() < 2


def test_a_wall_one_cell_thick_shows(play):
    session = play("pond", width=100, height=100, **QUIET_TANK)
    session.scene.ground[50] = 1
    assert is_wall(drawn(session, (300, 300))).any(axis=0).all()


@pytest.mark.parametrize(("size", "surround"), [((400, 200), False), ((400, 220), False), ((400, 300), True)])
@pytest.mark.parametrize("theme", THEMES.values())
def test_a_grid_of_nearly_the_right_shape_is_cropped_and_another_has_a_surround(play, size, surround, theme):
    picture = drawn(play("pond", width=200, height=100, **QUIET_TANK), size, theme)
    assert near(picture[size[1] // 2, size[0] // 2], theme.waves[2])
    assert near(picture[0], theme.background if surround else theme.waves[2]).all()


@pytest.mark.parametrize("display", [(640, 360), (180, 320), (960, 270)])
def test_a_tank_fills_its_display_and_hides_its_beaches(play, display):
    session = play("ripple-two-sources", display=display, clean=True, head_start=0)
    water = session.scene.water
    heights = np.full(water.size[::-1], UNIT["stable"])
    heights[24:-24, 24:-24] = 0
    water.write(water.now, heights)
    picture = drawn(session, display)
    assert near(picture[[2, -3], 2:-2], DARK.waves[2]).all()
    assert near(picture[2:-2, [2, -3]], DARK.waves[2]).all()


@pytest.mark.parametrize("size", [(400, 235), (400, 260), (200, 400), (900, 200)])
@pytest.mark.parametrize("grid", [(200, 100), (1200, 600)])
def test_a_touch_lands_under_the_finger_and_not_from_the_graph(play, size, grid):
    disc = DISC | {"at": [0.3, 0.3], "size": [0.1, 0.2]}
    session = play("pond", width=grid[0], height=grid[1], view="waves", rain=0, shapes=[disc], slice=0.9)
    view = session.scene.view
    x, y = middle_of(is_wall(drawn(session, size))[: size[1] // 2])
    touch = view.touch_at(Viewport(size, size), x / size[0], y / size[1])
    assert coordinates.cell_of(touch, grid) == pytest.approx((0.3 * grid[0], 0.3 * grid[1]), rel=0.02)
    session.apply("touch", view.touch_at(Viewport(size, size), 0.5, 0.97))
    assert not session.scene.state.strikes


def test_walls_follow_a_knob_and_leave_nothing_behind(play):
    turned = play("ripple-mirror", focus=40)
    before = drawn(turned, (320, 180))
    turned.apply("set.focus", 200)
    after = drawn(turned, (320, 180))
    assert (after != before).any()
    np.testing.assert_array_equal(after, drawn(play("ripple-mirror", focus=200), (320, 180)))


def test_clean_leaves_no_graph_cursor_or_label(play):
    session = play("pond", width=200, height=100, **QUIET_TANK)
    assert near(drawn(session, (400, 200)), DARK.waves[2], 2).all()
    assert not session.scene.view.labels(Viewport((400, 200), (400, 200)))


@pytest.mark.parametrize(("view", "words"), [("waves", "Height"), ("intensity", "Strength")])
def test_the_graph_is_labelled_in_plain_words(play, view, words):
    viewport = Viewport((1280, 720), (640, 360))
    scene = play("ripple-lens", view=view).scene
    scene.view.draw(viewport)
    upright, level, *figures = scene.view.labels(viewport)
    assert upright.text.startswith(f"{words} along the line (cm")
    assert level.text == "Distance (cm)"
    assert 612 < upright.at[1] < 650
    assert {"0", "10", "20", "50"} < {figure.text for figure in figures}


@pytest.mark.parametrize("line", [None, [[0.5, 0.15], [0.62, 0.9]]])
@pytest.mark.parametrize(("view", "column"), [("waves", "height"), ("intensity", "intensity")])
def test_the_curve_reads_true_against_its_axes(play, view, column, line):
    session = play("ripple-two-sources", view=view, wavelength=40, slice=0.5, line=line, scale=0.25)
    session.advance(300, shown=False)
    ink = "second" if view == "waves" else "accent"
    theme = replace(DARK, background=(0, 0, 0), quiet=(0, 0, 0), accent=(0, 0, 0), second=(0, 0, 0))
    curve = drawn(session, (2360, 1232), replace(theme, **{ink: (255, 0, 0)}))[1048:, :, 0] > 190
    _, _, *figures = session.scene.view.labels(Viewport((2360, 1232), (2360, 1232)))
    upright, level = ([(float(f.text), f.at) for f in figures if f.align == align] for align in ("right", "centre"))
    to_height = np.polyfit([at[1] - 1048 for _, at in upright], [value for value, _ in upright], 1)
    to_cm = np.polyfit([at[0] for _, at in level], [value for value, _ in level], 1)
    columns = np.flatnonzero(curve.any(axis=0))
    seen = np.polyval(to_height, (np.arange(len(curve)) + 0.5) @ curve[:, columns] / curve.sum(axis=0)[columns])
    header, *rows = session.scene.table()
    table = dict(zip(header, np.array(rows).T, strict=True))
    expected = np.interp(np.polyval(to_cm, columns + 0.5) - (0.125 if line else 0), table["cm"], table[column])
    assert np.abs(seen - expected).max() < 0.05 * np.abs(expected).max()


@pytest.mark.parametrize(
    ("view", "column", "ink"), [("waves", "height", "second"), ("intensity", "intensity", "accent")]
)
@pytest.mark.parametrize("gain", [1, 20])
def test_the_slice_is_linear_and_stays_in_its_band(play, view, column, ink, gain):
    session = play("ripple-two-sources", view=view, gain=gain, wavelength=30, slice=0.4)
    session.advance(300, shown=False)
    header, *rows = session.scene.table()
    width = session.scene.params.layout.visible[2]
    cells = np.array(rows)[:, header.index(column)]
    values = np.interp((np.arange(2 * width) + 0.5) / 2 - 0.5, range(len(cells)), cells)
    theme = replace(DARK, background=(0, 0, 0), quiet=(0, 0, 0), accent=(0, 0, 0), second=(0, 0, 0))
    curve = drawn(session, (2 * width, 616), replace(theme, **{ink: (255, 0, 0)}))[524:, 46:, 0] > 190
    values = values[46:]  # the upright axis's figures stand at the left
    assert curve.any(axis=0).all()
    assert not curve[[0, -1]].any()
    heights = np.arange(len(curve)) @ curve / curve.sum(axis=0)
    assert np.abs(np.polyval(np.polyfit(values, heights, 1), values) - heights).max() < 1.5
    assert np.ptp(heights) > 20


@pytest.mark.parametrize(("view", "column"), [("intensity", "intensity"), ("waves", "height")])
@pytest.mark.parametrize("source", ["bar", "source"])
def test_the_fringes_of_a_drawn_double_slit_fill_the_graph(play, view, column, source):
    session = play("ripple-lab", width=360, height=240, view=view, wavelength=18)
    for line in (f"add {source}", "add slits"):
        session.apply("command", line)
    session.advance(330, shown=False)
    drawn(session, (1280, 720))
    labels = session.scene.view.labels(Viewport((1280, 720), (1280, 720)))
    top = max(float(label.text) for label in labels if label.align == "right" and label.text[0].isdigit())
    header, *rows = session.scene.table()
    assert np.array(rows)[:, header.index(column)].max() > 0.7 * top


def test_fish_are_seen_where_they_are_and_through_the_surface(play):
    def orange():
        red, _, blue = np.moveaxis(drawn(session, (640, 312)), 2, 0)
        return red > blue + 60

    session = play("pond-fish", clean=True, fish=1, **STILL)
    session.scene.school.flock.write(np.array([[200, 100, 1, 0]]) << 15)
    still = orange()
    assert middle_of(still) == pytest.approx((200, 100), abs=5)
    water = session.scene.water
    water.write(water.now, np.tile((np.arange(640) - 320) * 400_000, (312, 1)))
    assert middle_of(orange())[0] < middle_of(still)[0] - 2


def test_a_fish_bends_most_at_its_tail(play):
    session = play("pond-fish", clean=True, fish=1, **STILL)
    heads = []
    tails = []
    for _ in range(8):
        session.advance(6, shown=False)
        session.scene.school.flock.write(np.array([[200, 100, 1, 0]]) << 15)
        pale = drawn(session, (640, 312))[80:120, :, 0] > 115
        heads.append(middle_of(pale[:, 204:212])[1])
        tails.append(middle_of(pale[:, 178:188])[1])
    assert np.ptp(tails) > max(2 * np.ptp(heads), 4)


def test_a_crest_gathers_light_on_the_bed(play):
    session = play("pond", clean=True, **STILL)
    flat = drawn(session, (640, 312))
    water = session.scene.water
    crest = 0.05 * UNIT["stable"] * np.exp(-(((np.arange(640) - 320) / 8) ** 2))
    water.write(water.now, np.tile(crest, (312, 1)))
    gained = (drawn(session, (640, 312)) - flat).mean(axis=(0, 2))
    assert abs(gained.argmax() - 320) < 5
    assert gained.max() > 30


@pytest.mark.parametrize("grid", [(8, 8), (333, 77), (9, 700), (3900, 40)])
@pytest.mark.parametrize("view", ["water", "waves"])
def test_any_grid_shows_a_strike(play, grid, view):
    session = play("pond", width=grid[0], height=grid[1], edges="reflect", view=view, **STILL)
    size = session.scene.view.natural_size
    flat = drawn(session, size)
    session.apply("command", f"strike {grid[0] // 2} {grid[1] // 2} 1")
    assert (drawn(session, size) != flat).any()
    assert drawn(session, (1, 1)).shape == (1, 1, 3)
