"""Machines that are built from counts, shapes and masks."""

import numpy as np
import pytest
from PIL import Image, ImageDraw
from scipy import ndimage
from scipy.spatial import cKDTree

from app.errors import UserError
from app.scenes.beads.mask_analysis import joined_to, outlines, roomy
from app.scenes.common.depth_map import filled
from app.shows.presets import load_preset
from compute.fix15 import ONE
from tests.rig.program import refusal

BAR = {"form": "box", "at": [0.5, 0.4], "size": [1, 0.02]}
STONE = {"form": "boulder", "at": [0.3, 0.45], "size": [0.1, 0.08]}


def build(preset="beads", **values):
    return load_preset(preset).with_values(values, "test").params.built()


def blobs(seed):
    return ndimage.gaussian_filter(np.random.default_rng(seed).normal(size=(90, 120)), 1 + seed) > 0


@pytest.mark.parametrize("seed", range(4))
def test_the_rasters_measurements_agree_with_scipy(seed):
    cells = blobs(seed)
    distances = ndimage.distance_transform_edt(np.pad(cells, 1))[1:-1, 1:-1]
    np.testing.assert_array_equal(roomy(cells, 2.7), distances > 2.7)
    labels, _ = ndimage.label(cells)
    y, x = np.argwhere(cells)[cells.sum() // 2]
    np.testing.assert_array_equal(joined_to(cells, x, y), labels == labels[y, x])
    traced = filled([(ring / 2).tolist() for ring in outlines(cells)], 0, 90, 120)
    assert traced[distances > 2].all()
    assert not traced[ndimage.distance_transform_edt(~cells) > 2].any()


@pytest.mark.parametrize("preset", ["beads", "beads-hourglass", "beads-gas"])
@pytest.mark.parametrize("count", [1, 700, 40_000])
def test_a_machine_grows_to_hold_any_count_with_no_two_beads_touching(preset, count):
    machine = build(preset, beads=count)
    places = machine.starting_places(count)
    assert len(places) == count
    assert not cKDTree(places).query_pairs(ONE)
    assert places[:, 1].max() < machine.gate[1] * ONE
    assert count < 1000 or 0.8 < count / len(machine.lattice()) <= 1 or preset == "beads-hourglass"


@pytest.mark.parametrize(
    ("preset", "values", "message"),
    [
        ("beads", {"beads": 5000, "width": 100}, r"5,000 cannot fit. A machine 100 wide holds 1,\d\d\d. Raise width"),
        ("beads", {"beads": 5_000_000}, "beads: 5000000 is not a whole number from 1 to 4,000,000"),
        ("beads", {"width": 30}, "width: 30 leaves a bead no room.* 77 or more"),
        ("beads", {"shapes": [STONE, BAR, STONE]}, r"shapes\[2\], the box at \[0.5, 0.4\], seals the gate.*the bins"),
        ("beads", {"shapes": [{"form": "ellipse", "at": [0.5, 0.25], "size": [0.3, 0.1]}]}, r"shapes\[1\].* seals"),
        ("beads", {"shapes": [BAR | {"form": "slits", "count": 3}], "gap": 0.006}, "the slits.* seals the gate"),
        ("beads", {"shapes": [BAR | {"at": [0.5, 0.2]}]}, "seals the gate: no bead can get to it from above"),
        ("beads", {"bins": 3, "rows": 24}, "24 rows of pegs this large do not fit"),
        ("beads", {"gate_at": 0.5}, "bins_at must lie at least 0.15 below gate_at"),
        ("beads-wall", {"width": 300}, "sizes itself chooses its own"),
        ("beads-hourglass", {"colours": "last bin"}, "needs bins"),
        ("beads-gas", {"shapes": [STONE | {"at": [0.7, 0.5]}]}, r"shapes\[1\].* is in the piston's way"),
    ],
)
def test_a_machine_that_cannot_work_is_refused_with_the_cause(preset, values, message):
    with pytest.raises(UserError, match=message):
        build(preset, **values)


def test_the_command_line_and_check_name_the_shape(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text('extends = "beads"\n[params]\nshapes = [{ form = "box", at = [0.5, 0.4], size = [1, 0.02] }]\n')
    assert "seals the gate" in refusal("render", path, "--steps", 1)
    assert "seals the gate" in refusal("check", path)


def test_a_mask_makes_walls_and_pegs_give_way_to_them(play, tmp_path):
    mask = Image.new("L", (216, 200), 255)
    ImageDraw.Draw(mask).polygon([(60, 108), (135, 70), (135, 74), (60, 112)], 0)
    mask.save(tmp_path / "ramp.png")
    session = play("beads", beads=150, width=140, gate=1, mask=tmp_path / "ramp.png", turns=False)
    assert len(session.scene.simulation.pegs.places) < len(build().pegs)
    session.advance(900, shown=False)
    figures = session.scene.readout()
    assert figures["landed"] > 100 and figures["mean"] < 6


@pytest.mark.parametrize(("noisy", "message"), [(False, "black.png seals the gate"), (True, "too much fine detail")])
def test_a_mask_that_cannot_work_is_named(tmp_path, noisy, message):
    greys = np.random.default_rng(0).integers(0, 2, (400, 400), np.uint8) * 255 * noisy
    greys[:150] = 255 * noisy
    Image.fromarray(greys.astype(np.uint8)).save(tmp_path / "black.png")
    with pytest.raises(UserError, match=message):
        build(mask=tmp_path / "black.png")
