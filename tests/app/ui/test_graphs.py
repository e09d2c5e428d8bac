from hypothesis import given
from hypothesis import strategies as st

from app.drawing.ticks import ticks
from app.shows.show import load_show
from app.ui.placement import overlap
from tests.rig.visitor import Screen


@given(st.floats(-1000, 1000), st.floats(0.001, 1000), st.integers(0, 12))
def test_an_axis_has_two_or_more_round_figures_that_differ(low, length, most):
    values, decimals = ticks((low, low + length), most)
    assert 2 <= len({round(value, decimals) for value in values}) == len(values) <= max(most, 4) + 1
    assert low - 1e-6 <= values[0] < values[-1] <= low + length + 1e-6


def test_the_probes_graph_is_clear_of_the_tank_and_takes_a_touch(play):
    session = play("ripple-lab", display=(1024, 720))
    screen = Screen(session, load_show(), (1024, 720))
    assert "graph" not in screen.draw()
    session.apply("command", "add probe 500 230")
    session.advance(6, shown=False)
    assert not overlap(screen.draw()["graph"], screen.pipeline.layout.scene)
    screen.tap("graph")
    assert not session.scene.state.strikes
