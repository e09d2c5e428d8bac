"""A preset is safe to look at: left alone, with its knobs swept, and with its buttons hammered.

`test_every_preset.py` films the tanks that are variations on these.
"""

import pytest

from app.export.render import start
from app.session.session import Session
from app.session.snapshot import save_snapshot
from tests.rig.flashes import MOST_AREA, flashing_area, hammered, swept
from tests.rig.presets import MODELS, small


def knobs_swept(step, rate):
    """A hand turns a pot through its whole travel in an eighth of a second at best."""
    return swept("knob1", "knob2", "tilt", hertz=4)(step, rate)


def buttons_hammered(step, rate):
    return hammered("action", "mode")(step, rate)


def menu_hammered(step, rate):
    """In and out of whatever `action` starts."""
    return hammered("action", hertz=5)(step, rate) + hammered("menu", hertz=5)(step + rate // 10, rate)


@pytest.fixture(scope="module", params=MODELS)
def under_way(request, gpu, tmp_path_factory):
    """A preset, and a snapshot of it once it has played itself for a while."""
    session = Session(gpu, small(request.param), seed=1)
    session.apply("attract", 1)
    session.advance(3 * session.scene.rate, shown=False)
    snapshot = tmp_path_factory.mktemp("flashes") / "under-way.npz"
    save_snapshot(session, snapshot)
    return session.preset, snapshot


@pytest.mark.parametrize("script", [None, knobs_swept, buttons_hammered, menu_hammered])
def test_no_preset_flashes(gpu, under_way, script):
    preset, snapshot = under_way
    session, _ = start(gpu, preset, {}, load=snapshot)
    assert session.scene.attract
    if script is None:
        assert flashing_area(session, 2) <= MOST_AREA
    else:
        session.apply("attract", 0)
        assert flashing_area(session, 1.5, script) <= MOST_AREA
