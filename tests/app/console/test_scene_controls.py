"""The controls that the console offers for a scene."""

import json

import pytest

from app.live.staff.scene_controls import scene_controls


@pytest.mark.sweep
@pytest.mark.parametrize("preset", ["galton-lab", "ripple-lab", "pond-fish", "beads-gas", "arcade", "treasure-dive"])
def test_the_scene_takes_every_one_and_none_writes_a_file(play, preset):
    session = play(preset)
    offered = scene_controls(session)
    assert len({control.id for control in offered}) == len(offered) > 1
    assert not [control for control in offered if control.id.startswith(("tool.save", "tool.export"))]
    json.dumps([vars(control) for control in offered], allow_nan=False)
    for first in offered:
        for control in [each for each in scene_controls(session) if each.id == first.id]:
            for arrived in control.inputs(0.25):
                session.apply(*arrived)
