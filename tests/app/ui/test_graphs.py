from hypothesis import given
from hypothesis import strategies as st

from app.drawing.ticks import ticks
from app.scenes.pond.coordinates import touch_of
from app.shows.show import load_show
from app.ui.placement import contains
from tests.rig.visitor import Screen


@given(st.floats(-1000, 1000), st.floats(0.001, 1000), st.integers(0, 12))
def test_an_axis_has_two_or_more_round_figures_that_differ(low, length, most):
    values, decimals = ticks((low, low + length), most)
    assert 2 <= len({round(value, decimals) for value in values}) == len(values) <= max(most, 4) + 1
    assert low - 1e-6 <= values[0] < values[-1] <= low + length + 1e-6


def test_the_probes_graph_moves_aside_for_a_probe_and_takes_a_touch(play):
    session = play("ripple-lab", display=(1280, 720))
    screen = Screen(session, load_show(), (1280, 720))
    for line in ("add probe 330 60", "add probe 500 230"):
        session.apply("command", line)
        session.advance(6, shown=False)
        graph = screen.draw()["graph"]
        viewport = screen.pipeline.viewport
        x, y = session.scene.view.shown_at(viewport, touch_of((500, 230), session.scene.params.size))
        assert contains(graph, x * viewport.size[0], y * viewport.size[1]) == (line == "add probe 330 60")
    screen.tap("graph")
    assert not session.scene.state.strikes
