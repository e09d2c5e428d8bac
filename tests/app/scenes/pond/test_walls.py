"""Walls that hold, that leave free and that absorb, and graded shallows."""

import numpy as np
import pytest

from compute.pond.medium import FASTEST
from compute.pond.water import HIGHEST, UNIT

CHANNEL = {
    "width": 400,
    "height": 12,
    "edges": "free",
    "damping": 0,
    "shapes": [],
    "head_start": 0,
    "probes": [[0.4, 0.5]],
}


def traced(session, steps):
    rows = []
    session.scene.follow("probes", rows.extend)
    session.advance(steps, shown=False)
    return np.array(rows[1:])[:, 2]


def echo(play, wall, signal, wavelength):
    """What comes back from a wall, and what went towards it."""
    source = {"at": [0.003, 0], "to": [0.003, 1], "signal": signal, "every": 0, "wavelength": wavelength}
    block = {"form": "box", "at": [0.9, 0.5], "size": [0.3, 2], "wall": wall}
    trace = traced(play("ripple-lens", **CHANNEL | {"sources": [source], "shapes": [block], "height": 120}), 800)
    return trace[560:], trace[:560]


@pytest.mark.parametrize(("wall", "sign"), [("hold", -1), ("free", 1)])
def test_a_crest_comes_back_as_a_trough_or_a_crest(play, wall, sign):
    back, sent = echo(play, wall, "pulse", 50)
    assert back[np.abs(back).argmax()] == pytest.approx(sign * sent.max(), rel=0.03)


@pytest.mark.parametrize("wavelength", [18, 36])
def test_an_absorbing_wall_returns_under_six_percent_head_on(play, wavelength):
    back, sent = echo(play, "absorb", "packet", wavelength)
    assert np.abs(back).max() < 0.06 * np.abs(sent).max()


@pytest.mark.parametrize(("edges", "length", "shape"), [("free", 98, np.cos), ("reflect", 99, np.sin)])
def test_a_box_rings_at_the_frequency_of_its_length(play, edges, length, shape):
    session = play(
        "ripple-lens",
        **CHANNEL | {"width": 100, "height": 100, "edges": edges, "sources": [], "tank": True, "probes": [[0.1, 0.1]]},
    )
    along = shape(np.pi * (np.arange(100) - (edges == "free") / 2) / length * np.array([[2], [3]]))
    water = session.scene.water
    for image in (water.now, water.before):
        water.write(image, np.rint(np.outer(*along) * 0.1 * UNIT["stable"]))
    water.drain()
    session.advance(240, shown=False)
    hertz = 120 * session.scene.params.speed * np.hypot(2, 3) / 2 / length
    assert session.scene.readout()["probes"][0]["hertz"] == pytest.approx(hertz, rel=0.005)


@pytest.mark.parametrize("speed", [0.2, FASTEST])
@pytest.mark.parametrize("edges", ["free", "absorb"])
def test_a_storm_among_ragged_walls_of_every_kind_dies_down(play, speed, edges):
    dice = np.random.default_rng(4)
    shapes = [
        {"form": "stroke", "pen": 2, "corners": dice.uniform(0, 1, (3, 2)).tolist(), "wall": wall}
        for wall in ("hold", "free", "absorb") * 4
    ]
    water = play("pond", width=90, height=70, shapes=shapes, speed=speed, edges=edges, damping=0.002).scene.water
    water.write(water.now, dice.integers(-HIGHEST, HIGHEST, (70, 90)) // 8)
    water.drain()
    water.update(8000)
    assert np.abs(water.read(water.now) - water.read(water.before)).max() < UNIT["stable"] / 500


def test_a_closed_free_basin_keeps_its_level_after_a_shove(play):
    water = play("pond", width=100, height=80, shapes=[], edges="free", damping=0.0005).scene.water
    water.write(water.now, np.full((80, 100), 900))
    water.drain()
    for _ in range(6):
        water.update(2000)
        assert abs(water.read(water.now).mean()) < 0.05 * UNIT["stable"]


@pytest.mark.parametrize(
    ("keys", "mean"),
    [({}, 1), ({"shallow": 0.4}, 0.4), ({"grade": "slope", "angle": 270}, 0.5), ({"grade": "ridge"}, 2 / 3)],
)
def test_graded_shallows_delay_a_pulse_by_their_mean_slowing(play, keys, mean):
    def arrival(shapes):
        source = {"at": [0.003, 0], "to": [0.003, 1], "signal": "pulse", "every": 0, "wavelength": 40}
        values = CHANNEL | {"sources": [source], "shapes": shapes, "probes": [[0.8, 0.5]], "index": 1.5, "stretch": 194}
        return traced(play("ripple-lens", **values), 680).argmax()

    shoal = {"form": "box", "fill": "shallows", "size": [0.5, 0.5], "grows": [0, 1], **keys}  # 200 cells each way
    late = arrival([shoal]) - arrival([])
    assert late * 2 * 0.35356 == pytest.approx(200 * 0.5 * mean, rel=0.03)
