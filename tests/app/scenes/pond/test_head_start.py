from contextlib import closing

import numpy as np
import pytest

from app.config.scores import Scores
from app.scenes.base import SceneContext
from app.scenes.pond.ripple_tank import RippleTank
from app.scenes.pond.water import prerun
from app.session.recorder import Recorder
from app.session.session import Session
from app.shows.presets import load_preset
from app.sound.mixer import Mixer
from tests.rig.playing import Playing


def test_a_head_start_that_was_prepared_in_pieces_gives_the_same_water(play, gpu):
    direct = play("ripple-lens", head_start=70, gain=1.01).scene
    same_water = direct.preset_params.changed({"gain": 1.02}, "test")
    assert len(list(RippleTank.prepare(SceneContext(gpu, 5, Mixer(), Scores()), same_water))) == 9
    assert not prerun.is_due(same_water)
    prepared = play("ripple-lens", head_start=70, gain=1.02).scene
    assert direct.save().arrays["height"].any()
    assert (prepared.save().arrays["height"] == direct.save().arrays["height"]).all()
    assert prepared.save().state == direct.save().state


@pytest.mark.parametrize(("name", "value", "refilled"), [("wavelength", 36, True), ("gain", 2, False)])
def test_a_tank_that_is_returned_to_has_the_waves_of_its_kept_values(gpu, tmp_path, name, value, refilled):
    tank = load_preset("ripple-two-sources").with_values({"head_start": 120}, "test")
    playing = Playing(gpu, [tank, load_preset("pong")], keeps_edits=True)
    session = playing.session
    with closing(Recorder(tmp_path / "take.jsonl", tank, 0)) as session.recorder:
        for event in [(f"set.{name}", value), ("next", 1), ("next", 1)]:
            playing.apply(*event)
    written_so = Session(gpu, tank.with_values({name: value}, "test"))
    np.testing.assert_array_equal(session.scene.save().arrays["height"], written_so.scene.save().arrays["height"])
    assert ('"fill"' in (tmp_path / "take.jsonl").read_text()) == refilled
