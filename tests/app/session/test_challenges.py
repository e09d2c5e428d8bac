"""Guides and challenges: those that ship can be met and are not met by waiting, and a museum's are checked."""

import pytest

from app.checks.files import check_file
from app.drawing.view import Viewport
from app.errors import UserError
from app.scenes.pond.coordinates import touch_of
from app.shows.presets import built_in_names, load_preset
from app.shows.show import load_show
from tests.rig.visitor import point, stroke

SMALL = {"galton-million": {"balls": 5000}, "boids-swarm": {"boids": 3000}}
SOLUTIONS = {
    "galton": 0.42,
    "galton-ideal": 0.75,
    "galton-million": 0.42,
    "galton-rp2040": 0.9,
    "ripple-doppler": 1.2,
    "ripple-double-slit": 28,
    "ripple-lens": 2.0,
    "ripple-mirror": 170,
    "ripple-phased-array": -36,
    "ripple-single-slit": 10,
    "ripple-sonic-boom": 0.5,
    "ripple-two-sources": 28,
    "ripple-tsunami": 1,
}


def met_within(session, steps):
    before = session.challenges_met.total()
    for _ in range(steps // 60):
        session.advance(60, shown=False)
        if session.challenges_met.total() > before:
            return True
    return False


def test_each_exhibit_of_the_default_show_has_two_sentences_labels_and_a_challenge():
    presets = load_show().presets
    assert 10 <= len(presets) <= 12
    for preset in presets:
        assert (preset.guide.text.count("."), bool(preset.guide.labels), bool(preset.challenge)) == (2, True, True)


@pytest.mark.sweep
@pytest.mark.parametrize(("number", "name"), list(enumerate(SOLUTIONS)))
def test_it_is_met_with_a_knob_and_not_by_waiting(play, number, name):
    session = play(name, display=[(1920, 1080), (1080, 1920)][number % 2], **SMALL.get(name, {}))
    session.apply("challenge", 1)
    first = session.progress.at
    assert not met_within(session, 300)
    assert session.progress.at == first
    by = session.preset.challenge.by
    before = getattr(session.scene.params, by)
    assert by in (*session.scene.bindings.cycle, session.scene.bindings.second)
    session.apply(f"param.{by}", session.scene.bindings.dials[by].position_of(SOLUTIONS[name]))
    assert met_within(session, 1500)
    assert session.report()["challenge"] == {"met": 1, "share": 1}
    assert not met_within(session, 9 * session.scene.rate), "nobody wins twice by waiting"
    session.apply(f"param.{by}", session.scene.bindings.dials[by].position_of(before))
    session.advance(session.scene.rate // 5, shown=False)
    assert session.progress.celebrated is None


def test_the_marker_moves_on_after_a_success_and_passes_over_a_place_that_is_met_already(play):
    session = play("galton-ideal", p=0.75, balls=2000)
    session.apply("challenge", 1)
    assert not met_within(session, 360)
    assert session.progress.at == (0.17, 0.3)
    session.apply("set.p", 0.17)
    assert met_within(session, 600)
    session.advance(440, shown=False)
    assert session.progress.at == (0.58, 0.3)


def test_a_finger_clears_the_flocks_ring(play):
    session = play("boids-swarm", display=(1920, 1080), boids=3000)
    session.apply("challenge", 1)
    assert not met_within(session, 240)
    point(session, 1, "down", session.progress.at)
    assert met_within(session, 240)


@pytest.mark.parametrize("by_touch", [True, False])
def test_stones_are_collected_on_the_shore_and_only_their_skips_count(play, by_touch):
    session = play("pond", display=(1920, 1080))
    pond = session.scene
    assert not pond.lying
    session.apply("challenge", 1)
    stroke(session, (0.9, 0.3), (0.75, 0.32), 3)
    assert not pond.state.hops, "nothing is thrown with no stone in hand"
    session.advance(240, shown=False)
    assert (pond.readout()["skips"], len(pond.lying)) == (0, 4)
    for x, y in list(pond.lying.values()):
        assert pond.ground[int(y), int(x)] < 2
        if by_touch:
            at = touch_of((x, y), pond.params.size)
            stroke(session, at, at, 1)
        else:
            session.apply("mode", 1)
    assert (pond.readout()["in_hand"], pond.lying) == (4, {})
    for _ in range(4):
        if by_touch:
            stroke(session, (0.9, 0.3), (0.75, 0.32), 3)
        else:
            session.apply("action", 1)
    assert met_within(session, 300)
    session.advance(300, shown=False)
    assert len(pond.lying) == 4


def test_attract_mode_plays_no_challenge_and_a_lock_on_its_knob_withdraws_it(play, tmp_path):
    session = play("galton")
    session.apply("challenge", 1)
    session.apply("attract", 1)
    assert session.progress is None
    session.apply("attract", 0)
    assert session.progress
    (tmp_path / "locked.toml").write_text('extends = "galton"\nvisitors = { gravity = true }')
    locked = play(tmp_path / "locked.toml")
    locked.apply("challenge", 1)
    assert locked.progress is None


@pytest.mark.sweep
@pytest.mark.parametrize("name", [name for name in built_in_names() if load_preset(name).guide and "wall" not in name])
def test_every_label_is_found_on_the_picture(play, name):
    session = play(name, display=(1920, 1080), **SMALL.get(name, {}))
    session.apply("touch", (0.5, 0.5))
    session.advance(5, shown=True)
    viewport = Viewport((640, 360), (640, 360))
    session.scene.view.draw(viewport)
    for pin in session.preset.guide.labels:
        assert all(0 <= share <= 1 for share in session.scene.view.locate(viewport, pin.at)), pin


@pytest.mark.sweep
def test_the_calm_line_and_the_crest_are_where_theory_puts_them(play):
    session = play("ripple-two-sources", display=(1920, 1080), clean=True)
    session.advance(300, shown=False)
    params = session.scene.params
    viewport = Viewport((1920, 1080), (1920, 1080))
    depth = params.row - params.layout.place((0.5, 0.3))[1]
    for landmark, order in (("crest", 0), ("calm", 0.5)):
        x = session.scene.cell_at(
            session.scene.view.touch_at(viewport, *session.scene.view.locate(viewport, landmark))
        )[0]
        near, far = (((x - params.size[0] / 2 + side * 36) ** 2 + depth**2) ** 0.5 for side in (-1, 1))
        assert abs(far - near) / params.wavelength == pytest.approx(order, abs=0.08)


@pytest.mark.parametrize(
    ("table", "fault"),
    [
        (
            '[challenge]\ntext = "Go"\ngauge = "strenght"\nabove = 1',
            "challenge.gauge: unknown gauge 'strenght'. Did you mean strength",
        ),
        ('[challenge]\ntext = "Go"\ngauge = "skips"\nmore = 1', "unknown gauge 'skips'"),
        ('[challenge]\ntext = "Go"\ngauge = "share"\nabove = 0.5', "challenge.at: the gauge share is read at a place"),
        ('[challenge]\ntext = "Go"\ngauge = "share"\nat = [0.5, 0.5]', "give the gauge's aim"),
        ('[challenge]\ntext = "Go"\ngauge = "share"\nat = [5, 5]\nabove = 0.5', r"\[5, 5\] is not a place"),
        ('[challenge]\ntext = "Go"\ngauge = "ahead"\nabove = 2\nbelow = 1', "nothing is both above 2 and below 1"),
        ('[challenge]\ntext = "Go"\ngauge = "ahead"\nabove = 2\nby = "gap"', "challenge.by: unknown parameter 'gap'"),
        (
            '[guide]\ntext = "So"\nlabels = [{ text = "A", at = "fish" }]',
            r"guide.labels\[1\].at: unknown landmark 'fish'",
        ),
    ],
)
def test_check_names_what_refers_to_nothing(tmp_path, table, fault):
    (tmp_path / "mine.toml").write_text(f'extends = "ripple-lens"\n{table}')
    with pytest.raises(UserError, match=fault):
        check_file(tmp_path / "mine.toml")


@pytest.mark.parametrize(
    ("keys", "kept"),
    [("params.index = 2", (True, True)), ("params.shapes = []", (False, False)), ("challenge = false", (True, False))],
)
def test_a_preset_inherits_them_unless_it_rebuilds_the_apparatus(tmp_path, keys, kept):
    (tmp_path / "mine.toml").write_text(f'extends = "ripple-lens"\n{keys}')
    preset = load_preset(str(tmp_path / "mine.toml"))
    assert (bool(preset.guide), bool(preset.challenge)) == kept
