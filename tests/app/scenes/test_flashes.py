"""Every built-in preset is safe to look at: left alone, with its knobs swept, and with its buttons hammered."""

import pytest

from app.loop.session import Session
from app.scenes import scene_class
from app.shows.presets import built_in_names, load_preset
from tests.rig.flashes import MOST_AREA, flashing_area, hammered, swept


def knobs_swept(step, rate):
    """A hand turns a pot through its whole travel in an eighth of a second at best."""
    return swept("knob1", "knob2", "tilt", hertz=4)(step, rate)


def buttons_hammered(step, rate):
    return hammered("action", "mode")(step, rate)


def menu_hammered(step, rate):
    """In and out of whatever `action` starts."""
    return hammered("action", hertz=5)(step, rate) + hammered("menu", hertz=5)(step + rate // 10, rate)


@pytest.mark.parametrize("name", built_in_names())
@pytest.mark.parametrize("script", [None, knobs_swept, buttons_hammered, menu_hammered])
def test_no_preset_flashes(gpu, name, script):
    preset = load_preset(name)
    if (sizing := scene_class(preset.scene).sizing) and getattr(preset.params, sizing.name) is None:
        preset = preset.with_values({sizing.name: sizing.least}, "test")
    session = Session(gpu, preset, seed=1)
    session.apply("attract", 1)
    session.advance(3 * session.scene.rate, shown=False)
    if script is None:
        assert flashing_area(session, 2) <= MOST_AREA
    else:
        session.apply("attract", 0)
        assert flashing_area(session, 1.5, script) <= MOST_AREA
