import csv

import numpy as np
import pytest

from app.errors import USER_ERRORS
from compute.pond.water import HIGHEST, UNIT
from tests.rig.pictures import pixels
from tests.rig.program import refusal, render

SMALL = {"width": 200, "height": 120}


def heights(session):
    return session.scene.save().arrays["height"]


@pytest.fixture
def still(play):
    return play("pond", rain=0, shapes=[], **SMALL)


def test_a_harder_flick_skips_further_and_more_often(play):
    flights = []
    for peak in (2, 3.5, 6):
        session = play("pond", shapes=[], **SMALL)
        session.apply("flick", peak)
        hops = session.scene.state.hops
        assert [hop.ending for hop in hops] == ["skips"] * (len(hops) - 1) + ["sinks"]
        flights.append((len(hops), 200 - hops[-1].target[0]))
    assert (np.diff(flights, axis=0) > 0).all()


def test_a_stone_makes_no_wave_or_sound_until_it_lands(still):
    still.apply("flick", 1.5)
    still.apply("action", 1)
    first = still.scene.state.hops[0]
    still.advance(first.end, shown=False)
    assert not heights(still).any()
    assert not still.mixer.pull(2000).any()
    still.advance(1, shown=False)
    y, x = np.unravel_index(heights(still).argmin(), (120, 200))
    assert (x, y) == pytest.approx(first.target, abs=1)
    assert np.abs(still.mixer.pull(2000)).max() > 3000
    assert still.report()["readout"]["throws"] == 1


def test_a_stone_stops_on_land(play):
    session = play("pond", shapes=[{"form": "box", "fill": "land", "at": [0.2, 0.5], "size": [0.6, 1]}], **SMALL)
    session.apply("flick", 6)
    assert session.scene.state.hops[-1].ending == "grounds"
    assert all(hop.target[0] >= 100 for hop in session.scene.state.hops[:-1])


def test_a_touch_lands_under_the_finger_and_not_from_the_slice(still):
    still.apply("touch", (0.5, 0.98))
    assert not still.scene.state.strikes
    width, height = still.scene.view.natural_size
    still.apply("touch", (100.5 / width, 60.5 / height))
    still.advance(1, shown=False)
    assert np.unravel_index(heights(still).argmin(), (120, 200)) == (30, 50)


def test_rain_falls_at_its_rate_while_nobody_plays(play, monkeypatch):
    session, dents = play("pond", rain=12, shapes=[], width=64, height=64), []
    monkeypatch.setattr("app.scenes.pond.stones.splash", lambda *drop: dents.append(drop) or [])
    session.advance(1800, shown=False)
    assert len(dents) == pytest.approx(360, rel=0.15)
    session.apply("touch", (0.5, 0.4))
    dents.clear()
    session.advance(240, shown=False)
    assert not dents
    session.advance(60, shown=False)
    assert dents


def test_typed_strikes_and_flattening(still):
    still.apply("command", "strike 50 70 -0.5 round")
    assert heights(still)[70, 50] == heights(still).min() == -UNIT["stable"] // 2
    still.apply("command", "throw")
    still.apply("command", "flatten")
    still.advance(100, shown=False)
    assert not heights(still).any()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        *((f"strike {words}", "X from 0 to 199") for words in ("", "5", "200 5", "5 5 9", "nan 5", "5 5 1 cube")),
        ("cursor 120", "rows are 0 to 119"),
        ("cursor", "cursor ROW"),
        ("speed 0.8", "unstable"),
        ("width 30", "absorb"),
        ("width 900000", "limit"),
        ("flaten", "Did you mean flatten"),
    ],
)
def test_a_wrong_command_names_the_cause_and_changes_nothing(still, line, cause):
    before = still.report()
    with pytest.raises(USER_ERRORS, match=cause):
        still.apply("command", line)
    assert still.report() == before
    assert pixels(still).shape == (307, 400, 3)


@pytest.mark.parametrize("size", [(8, 8), (333, 77), (9, 700), (3900, 40)])
def test_any_size_runs_and_shows(still, size):
    still.apply("knob1", 1)
    still.set_values({"edges": "reflect", "width": size[0], "height": size[1]}, "test")
    flat = pixels(still)
    still.apply("command", f"strike {size[0] - 4} {size[1] // 2} 1")
    still.advance(2, shown=True)
    assert heights(still).shape == size[::-1]
    assert (pixels(still) != flat).any()
    still.apply("knob1", 1)
    assert still.report()["readout"]["cursor"] == size[1] - 1


def test_a_fitted_pond_keeps_its_shape_and_its_speed_on_screen(play):
    session = play("pond-wall", width=1280)
    for width, shape, updates in ((1280, (624, 1280), 4), (640, (312, 640), 2)):
        session.apply("fit", width)
        assert (heights(session).shape, session.scene.params.updates) == (shape, updates)
    session.apply("attract", 1)
    assert session.report()["readout"]["cursor"] == 156


@pytest.mark.sweep
def test_a_file_of_heights_alone_sets_the_size_and_starts_at_rest(tmp_path):
    height = np.zeros((70, 90), np.int32)
    height[35, 40] = 1 << 20
    np.savez(tmp_path / "in.npz", height=height)
    files = ("--load", tmp_path / "in.npz", "--save", tmp_path / "out.npz", "--csv", tmp_path / "slice.csv")
    report = render("pond", "--steps", 1, "--set", "rain=0", "--set", "substeps=1", "--set", "cursor=35", *files)
    assert (report["params"]["width"], report["params"]["height"]) == (90, 70)
    assert np.load(tmp_path / "out.npz")["height"][35, 39:42].tolist() == [1 << 17, 1 << 19, 1 << 17]
    rows = list(csv.DictReader((tmp_path / "slice.csv").read_text().splitlines()))
    assert (len(rows), rows[40]) == (90, {"x": "40", "y": "35", "height": str(1 / 64), "cm": "4.05"})

    np.savez(tmp_path / "in.npz", height=height + HIGHEST)
    assert "height must hold values" in refusal("render", "pond", "--steps", 1, *files)


def test_fifty_days_on_it_behaves_the_same(play):
    sessions = [play("ripple-doppler", **SMALL) for _ in range(2)]
    for session, days in zip(sessions, (1, 50), strict=True):
        session.scene.step, session.scene.simulation.clock.updates = days * 86_400 * 60, days * 86_400 * 1000
        session.apply("touch", (0.3, 0.3))
        session.advance(60, shown=True)
    np.testing.assert_array_equal(*map(pixels, sessions))


def test_a_smaller_grid_takes_the_cursor_with_it(still):
    still.apply("command", "cursor 110")
    still.apply("command", "height 61")
    assert still.report()["readout"]["cursor"] == 30


@pytest.mark.parametrize(
    ("name", "values", "unused"),
    [
        ("pond", {}, {"spacing", "gap", "focus", "mach", "phase"}),
        ("ripple-double-slit", {}, {"index", "focus", "mach", "phase"}),
        ("ripple-single-slit", {}, {"index", "spacing", "focus", "mach", "phase"}),
        ("ripple-phased-array", {}, {"index", "gap", "focus", "mach"}),
        ("ripple-mirror", {"sources": [{"at": [0.5, 0.5], "moving": True}]}, {"index", "spacing", "gap", "phase"}),
    ],
)
def test_the_values_that_are_called_unused_change_nothing(play, name, values, unused):
    others = {"index": 2, "spacing": 33, "gap": 9, "focus": 40, "mach": 1.1, "phase": 70}
    following = {"turn": 30, "distance": 20, "stretch": 20, "detune": 10, "trace": 2}
    others |= following
    others["shoaling"] = True
    unused = unused | following.keys() | ({"shoaling"} if "index" in unused else set())
    usual = play(name, **SMALL, **values)
    assert usual.scene.params.unused().keys() == unused
    changed = play(name, **SMALL, **values, **{key: others[key] for key in unused})
    for session in (usual, changed):
        session.advance(120, shown=False)
    np.testing.assert_array_equal(heights(usual), heights(changed))


def test_the_original_uses_only_its_slice_and_substeps(play):
    params = play("pond-rp2040").scene.params
    used = {"rule", "width", "height", "substeps", "cursor", "slice"}
    assert params.unused().keys() == params.values().keys() - used


def test_the_first_knob_acts_straight_after_attract_mode(play):
    session = play("ripple-lens", **SMALL)
    for event in (("attract", 1), ("attract", 0), ("knob1", 1)):
        session.apply(*event)
    assert session.scene.params.index == 2.5
