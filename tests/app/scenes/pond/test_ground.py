import math
import os

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from app.errors import UserError
from app.scenes.common.depth_map import GREYS, ground_of
from app.scenes.common.mask import WET
from app.scenes.common.trig import sine
from app.scenes.pond.params import PondParams
from app.shows.presets import load_preset


def ground(**values):
    return ground_of(PondParams.parse({"width": 200, "height": 100, **values}, "test"))


@given(st.floats(-50, 50))
def test_the_sine(turns):
    assert sine(turns) == pytest.approx(math.sin(math.tau * turns), abs=1e-8)


@pytest.mark.parametrize(
    ("shape", "area"),
    [
        ({"form": "box"}, 4000),
        ({"form": "box", "angle": 30}, 4000),
        ({"form": "box", "outside": True}, 16_000),
        ({"form": "box", "at": [0, 1]}, 1000),
        ({"form": "ellipse"}, 1000 * math.pi),
        ({"form": "boulder"}, 1000 * math.pi),
        ({"form": "lens"}, 4000 * 2 / 3),
        ({"form": "mirror"}, 4000),
        ({"form": "slits", "count": 2}, (100 - 2 * 14) * 40),
        ({"form": "polygon", "corners": [[0, 0], [1, 0], [0.5, 1]]}, 10_000),
    ],
)
def test_each_form_covers_its_area(shape, area):
    assert (ground(shapes=[{"size": [0.5, 0.4], **shape}]) < WET).sum() == pytest.approx(area, rel=0.015)


def test_slits_follow_their_knobs_and_merge_when_they_overlap():
    wall = [{"form": "slits", "count": 2, "size": [1, 0.04]}]
    assert np.flatnonzero(ground(shapes=wall, spacing=50, gap=4)[50] >= WET).tolist() == [
        *range(73, 77),
        *range(123, 127),
    ]
    assert np.flatnonzero(ground(shapes=wall, spacing=10, gap=20)[50] >= WET).tolist() == [*range(85, 115)]


def test_soft_shallows_slope_and_leave_land_dry():
    shapes = [
        {"form": "box", "fill": "land", "at": [0.6, 0.5]},
        {"form": "box", "fill": "shallows", "size": [0.5, 1], "soft": 0.1},
    ]
    row = ground(shapes=shapes)[50].astype(int)
    assert (row[0], row[100], row[120]) == (GREYS["water"], GREYS["shallows"], GREYS["land"])
    assert np.abs(np.diff(row[:100])).max() < 15


def test_a_wall_lets_nothing_through_and_shallows_slow_a_wave(play):
    def front(*shapes):
        session = play("pond", width=300, height=100, rain=0, substeps=1, edges="reflect", shapes=shapes, index=2)
        session.apply("command", "strike 30 50 1 round")
        session.advance(600, shown=False)
        return np.abs(session.scene.save().arrays["height"][50])

    open_water, slowed = front(), front({"form": "box", "fill": "shallows", "at": [0.35, 0.5], "size": [0.2, 1]})
    reach = [np.flatnonzero(row > 0.001 * row.max())[-1] for row in (open_water, slowed)]
    assert reach[0] - reach[1] == pytest.approx(60, abs=4)
    assert not front({"form": "box", "size": [0.01, 1]})[150:].any()


def _transparent_water(greys):
    return Image.fromarray(
        np.dstack([np.where(greys == 255, 0, greys)] * 3 + [np.where(greys == 255, 0, 255)]).astype("u1")
    )


@pytest.mark.parametrize(
    "saved",
    [
        Image.fromarray,
        lambda greys: Image.fromarray(greys).convert("RGB"),
        lambda greys: Image.fromarray(greys).convert("P"),
        lambda greys: Image.fromarray(greys.astype(np.uint16) * 257),
        lambda greys: Image.fromarray(greys.repeat(7, 0).repeat(3, 1)),
        _transparent_water,
        lambda greys: Image.fromarray(np.where(greys[..., None], greys[..., None], (35, 31, 32)).astype(np.uint8)),
        lambda greys: Image.fromarray(greys.clip(0x33)),
    ],
)
def test_a_mask_beside_its_preset_gives_the_same_ground_however_it_is_saved(tmp_path, saved):
    greys = np.tile(np.array([0, 128, 255, 255], np.uint8).repeat(50), (100, 1))
    saved(greys).save(tmp_path / "my mask.png")
    (tmp_path / "mine.toml").write_text('scene = "pond"\n[params]\nwidth = 200\nheight = 100\nmask = "my mask.png"')
    np.testing.assert_array_equal(ground_of(load_preset(str(tmp_path / "mine.toml")).params), greys)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('mask = "mine.toml"', "mine.toml: the mask is not an image"),
        ('mask = "cut.png"', "cut.png: the mask is not an image"),
        ('mask = "lost.png"', "lost.png: No such file"),
        ('shapes = [{form = "box", at = [120, 0.5]}]', r"mine.toml: params.shapes\[1\].at: .* is off the grid"),
        ("sources = [{at = [0.5, 0.5], to = [0.5, -1]}]", r"sources\[1\].to: .* is off the grid"),
        ('shapes = [{form = "blob"}]', "boulder"),
        ('shapes = [{form = "polygon"}]', "three or more corners"),
        ('shapes = [{form = "box", soft = 0.1}]', "only shallows and water"),
        ("cursor = 312", "params: cursor: 312 is off the grid, whose rows are 0 to 311"),
        ('rule = "rp2040"\ncursor = 85', "rows are 0 to 84"),
        ("fit = true\ncursor = 300", "rows are 0 to 233 on a slow machine. Set slice"),
        ("height = 40_000", "limit of 32,768"),
        ("speed = 0.71", "params.speed: 0.71 is unstable"),
    ],
)
def test_a_mistake_in_a_preset_names_its_cause(tmp_path, line, cause):
    Image.effect_noise((64, 64), 50).save(tmp_path / "cut.png")
    (tmp_path / "cut.png").write_bytes((tmp_path / "cut.png").read_bytes()[:900])
    (tmp_path / "mine.toml").write_text(f'scene = "pond"\n[params]\n{line}')
    with pytest.raises(UserError, match=cause):
        load_preset(str(tmp_path / "mine.toml"))


@pytest.mark.parametrize(("ink", "yields"), [("orange", "shallows"), ("white", "deep water"), ("black", None)])
def test_a_mask_with_no_land_opens_and_is_pointed_out_once(tmp_path, caplog, ink, yields):
    logo = Image.new("RGBA", (20, 10))
    logo.paste(ink, (5, 2, 15, 8))
    logo.save(tmp_path / "logo.png")
    for _ in range(2):
        ground(mask=tmp_path / "logo.png")
    assert len(caplog.messages) == bool(yields)
    assert all(f"logo.png: the mask makes no land, only {yields}" in line for line in caplog.messages)
    assert all("paint it black" in line for line in caplog.messages)


@pytest.mark.parametrize("name", ["pond", "beads"])
def test_printers_black_is_black_except_in_what_an_older_version_stored(tmp_path, name):
    logo = Image.new("RGB", (216, 200), "white")
    logo.paste((35, 31, 32), (90, 80, 110, 90))
    logo.save(tmp_path / "logo.png")
    preset = load_preset(name).with_values({"mask": tmp_path / "logo.png", "shapes": []}, "test")
    stored = preset.stored()
    del stored.params["black_below"]
    drawings = [
        each.params if name == "pond" else each.params.built().blueprint for each in (preset, stored.resolve(""))
    ]
    assert [(ground_of(drawing) < WET).any() for drawing in drawings] == [True, False]


def test_a_repainted_mask_is_read_again_even_with_its_old_size_and_date(play, tmp_path):
    for land in (10, 30):
        mask = Image.new("L", (64, 64), 255)
        mask.paste(0, (0, 0, land, 64))
        mask.save(tmp_path / "new.bmp")
        os.utime(tmp_path / "new.bmp", (1e9, 1e9))
        (tmp_path / "new.bmp").replace(tmp_path / "mask.bmp")
        scene = play("pond", mask=tmp_path / "mask.bmp", shapes=[], width=64, height=64).scene
        assert (scene.ground < WET).sum() == land * 64
