"""The event `bodies`: checked, recorded, and kept in snapshots."""

import pytest

from app.errors import UserError
from app.export.render import start
from app.session.recorder import Recorder
from app.session.snapshot import save_snapshot
from app.shows.presets import load_preset
from tests.rig.playing import Playing, replayed

TRIANGLE = [[0.2, 0.2], [0.4, 0.2], [0.3, 1.2]]


@pytest.mark.parametrize(
    "value",
    [
        {"id": 1, "outline": TRIANGLE},
        [{"id": 1}],
        [{"id": -1, "outline": TRIANGLE}],
        [{"id": 1, "outline": TRIANGLE, "name": "x"}],
        [{"id": 1, "outline": TRIANGLE[:2]}],
        [{"id": 1, "outline": TRIANGLE * 43}],
        [{"id": 1, "outline": [*TRIANGLE, [float("nan"), 0]]}],
        [{"id": 1, "outline": [*TRIANGLE, [320, 240]]}],
        [{"id": 1, "outline": TRIANGLE}] * 2,
        [{"id": number, "outline": TRIANGLE} for number in range(33)],
    ],
)
def test_wrong_bodies_are_refused(play, value):
    with pytest.raises(UserError, match=r"bodies takes .*up to 32 bodies.*3 to 128 corners"):
        play("pong").apply("bodies", value)


def test_people_stay_through_a_switch_a_replay_and_a_snapshot_until_attract_mode(gpu, tmp_path):
    show = Playing(gpu, [load_preset("pong"), load_preset("snake")])
    session = show.session
    session.recorder = Recorder(tmp_path / "take.jsonl", session.preset, 0)
    show.apply("silhouettes", 0)
    show.apply("bodies", [{"id": 7, "outline": TRIANGLE}])
    session.advance(3, False)
    show.apply("next", 1)
    session.advance(3, False)
    session.recorder.close()
    session.recorder = None
    crowd = session.scene.crowd
    assert ([body.id for body in crowd.bodies], crowd.shown) == ([7], False)
    assert replayed(gpu, tmp_path / "take.jsonl", 6).scene.crowd == crowd
    save_snapshot(session, tmp_path / "now.npz")
    assert start(gpu, None, {}, load=tmp_path / "now.npz")[0].scene.crowd == crowd
    show.apply("attract", 1)
    assert not session.scene.crowd.bodies
