from app.config.scores import Scores
from app.scenes.base import Stage
from app.scenes.pond import head_start
from app.scenes.pond.scene import Pond
from app.sound.mixer import Mixer


def test_a_head_start_that_was_prepared_in_pieces_gives_the_same_water(play, gpu):
    head_start._started.clear()
    direct = play("ripple-lens", head_start=70).scene
    head_start._started.clear()
    assert len(list(Pond.prepare(Stage(gpu, 5, Mixer(), Scores()), direct.home))) == 9
    assert not head_start.is_due(direct.params)
    prepared = play("ripple-lens", head_start=70).scene
    assert direct.save().arrays["height"].any()
    assert (prepared.save().arrays["height"] == direct.save().arrays["height"]).all()
    assert prepared.save().state == direct.save().state
