"""A preset's `[instrument]`, played through a session."""

import json
import random
from contextlib import closing, suppress

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from app.errors import UserError
from app.events import Beat, Strike
from app.export.render import Outputs, render, start
from app.session.notes import LARGEST_CHORD
from app.session.recorder import Recorder
from app.session.session import Session
from app.session.snapshot import save_snapshot
from app.shows.builtin import SHOWS
from app.shows.control_bindings import PRESSED, TURNED
from app.shows.preset_writer import preset_text
from app.shows.presets import load_preset
from app.shows.show import load_show
from app.sound.mixer import RATE
from tests.app.scenes.test_every_preset import assert_same_state
from tests.rig.playing import Playing
from tests.rig.sound_server import pitch


@pytest.fixture
def write(tmp_path):
    def preset(bindings, base="galton-ideal", more="", name="mine"):
        path = tmp_path / f"{name}.toml"
        path.write_text(f'extends = "{base}"\n[instrument]\nbindings = [{bindings}]\n{more}\n')
        return path

    return preset


def overheard(session, kind):
    """The events of this kind that reach the scene from now on, each with its step."""
    heard = []
    handle = session.scene.handle

    def note(event):
        heard.extend([(session.step, event)] * isinstance(event, kind))
        handle(event)

    session.scene.handle = note
    return heard


def sent_notes(session):
    notes = []
    session.notes.send = lambda *note: not notes.append((session.step, *note))
    return notes


def test_one_knob_turns_several_parameters_over_their_ranges_and_curves(play, write):
    bindings = """
        { control = "knob2", turn = "p", range = [0.9, 0.1] },
        { control = "knob2", turn = "rows", range = [4, 20], curve = "ease-in" },
        { control = "knob2", turn = "bounciness", curve = "ease-out" }"""
    session = play(write(bindings))
    gravity = session.scene.params.gravity
    for position, expected in [(0, (0.9, 4, 0)), (0.5, (0.5, 8, 0.75)), (1, (0.1, 20, 1))]:
        session.apply("knob2", position)
        params = session.scene.params
        assert (params.p, params.rows, params.bounciness) == pytest.approx(expected)
        assert session.scene.position("knob2") == position
    assert params.gravity == gravity
    assert session.scene.hints["knob2"] == "Chance of going right"


def test_a_press_toggles_and_its_release_does_not(play, write):
    session = play(
        write(
            '{ control = "action", toggle = "trace" },'
            '{ control = "note", keys = "C2", toggle = "p", range = [0.2, 0.8] }'
        )
    )
    seen = []
    for event in [
        ("action", 1),
        ("action", 0),
        ("note.36", 0.5),
        ("note.36", 0),
        ("note.37", 1),
        ("note.36", 1),
        ("action", 1),
    ]:
        session.apply(*event)
        seen.append((session.scene.params.trace, session.scene.params.p))
    assert seen == [(False, 0.5)] * 2 + [(False, 0.8)] * 3 + [(False, 0.2), (True, 0.2)]


def test_bindings_keep_within_the_limits_for_visitors(play, write):
    bindings = '{ control = "fader1", turn = "p", range = [0, 1] }, { control = "fader1", turn = "rows" }'
    session = play(write(bindings, more="[visitors]\np = [0.3, 0.6]"))
    session.apply("fader1", 1)
    assert (session.scene.params.p, session.scene.params.rows) == (0.6, 12)


def test_pitch_is_position_and_velocity_is_strength(play, write):
    session = play(
        write('{ control = "note", keys = [48, 72], strike = [[0.1, 0.2], [0.9, 0.6]], range = [0.2, 1] }', "pond")
    )
    strikes = overheard(session, Strike)
    for note, velocity in [(48, 1), (60, 0.5), (72, 0.25), (73, 1), (60, 0)]:
        session.apply(f"note.{note}", velocity)
    found = [(*strike.at, strike.strength) for _, strike in strikes]
    assert np.array(found) == pytest.approx(np.array([(0.1, 0.2, 1), (0.5, 0.4, 0.6), (0.9, 0.6, 0.4)]))


def test_a_chord_splashes_the_pond_at_each_keys_place_and_as_hard_as_it_is_played(play, write):
    session = play(write('{ control = "note", keys = [48, 72], strike = [[0.4, 0.4], [0.8, 0.4]] }', "pond"), rain=0)
    session.apply("note.48", 0.2)
    session.apply("note.72", 1)
    session.advance(1, shown=False)
    depths = np.abs(session.scene.save().arrays["height"]).max(axis=0)
    soft, hard = np.split(depths, [len(depths) * 6 // 10])
    assert (soft.argmax(), len(soft) + hard.argmax()) == pytest.approx(len(depths) * np.array([0.4, 0.8]), abs=8)
    assert hard.max() > 2 * soft.max()


def test_a_saved_preset_keeps_its_instrument(tmp_path):
    for preset in load_show(SHOWS / "performing.toml").presets:
        (tmp_path / "saved.toml").write_text(preset_text(preset, preset.params))
        assert load_preset(str(tmp_path / "saved.toml")).instrument == preset.instrument


def test_a_knob_morphs_between_two_saved_presets_and_a_take_needs_neither(gpu, play, write, tmp_path):
    for name, x, wavelength, view in [("a", 0.2, 16, "waves"), ("b", 0.6, 32, "intensity")]:
        params = f'wavelength = {wavelength}\nview = "{view}"\nsources = [{{ at = [{x}, 0.3] }}]'
        (tmp_path / f"{name}.toml").write_text(f'extends = "ripple-two-sources"\n[params]\n{params}\n')
    path = write('{ control = "knob1", morph = ["a.toml", "b.toml"] }', "ripple-two-sources")
    session = play(path)
    with closing(Recorder(tmp_path / "take.jsonl", session.preset, 0)) as session.recorder:
        for position, expected in [(0, (0.2, 16, "waves")), (0.25, (0.3, 20, "waves")), (0.75, (0.5, 28, "intensity"))]:
            session.apply("knob1", position)
            session.advance(2, shown=False)
            params = session.scene.params
            assert (round(params.sources[0].at[0], 9), params.wavelength, params.view) == expected
            assert session.scene.position("knob1") == position
    (tmp_path / "a.toml").unlink()
    replayed, take = start(gpu, load_preset("pond"), {}, events=tmp_path / "take.jsonl")
    render(replayed, session.step, Outputs(), take)
    assert_same_state(session, replayed)


def test_the_metronome_keeps_time_until_a_clock_is_heard_and_again_after_reset(play, write):
    session = play(write('{ control = "beat", drive = "shake", every = 0.5 }', "beads", "tempo = 120"), beads=50)
    beats = overheard(session, Beat)
    session.advance(40, shown=False)
    for event in [("tempo", 60), ("beat", 0.25), ("beat", 0.5), ("tempo", 0)]:
        session.apply(*event)
    session.advance(40, shown=False)
    session.apply("reset", 1)
    session.advance(20, shown=False)
    assert [(step, beat.seconds) for step, beat in beats] == [
        (0, 0.25),
        (15, 0.25),
        (30, 0.25),
        (40, 0.5),
        (40, 0),
        (90, 0.25),
    ]


def beat_steps(session, events, steps):
    beats = overheard(session, Beat)
    for step in range(steps):
        for event in events.get(step, ()):
            session.apply(*event)
        session.advance(1, shown=False)
    return [step for step, beat in beats if beat.seconds]


def clock(steps_a_beat, beats, every=0.25):
    events = {round(count * steps_a_beat): [("beat", count)] for count in np.arange(0, beats, every).tolist()}
    events[0].append(("tempo", 3600 / steps_a_beat))
    return events


@pytest.mark.parametrize(
    ("events", "more", "expected"),
    [
        (clock(20, 2.5), "", [*range(0, 200, 20)]),
        (clock(20, 2.5), "tempo = 120", [*range(0, 200, 20)]),
        (clock(20, 2.5), "runs_on = false", [0, 20, 40]),
        (clock(20, 2.5) | {90: [("tempo", 0)]}, "tempo = 120", [0, 20, 40, 60, 80]),
        (clock(20, 2.5) | {82: [("beat", 4)], 84: [("tempo", 0)]}, "", [0, 20, 40, 60, 80]),
        (clock(40, 5, every=1), "", [0, 40, 80, 120, 160]),
        ({step: [("beat", step / 90)] for step in (0, 90, 180)}, "tempo = 120", [0, 90, 180]),
        ({61: [("tempo", 180)]}, "tempo = 120", [0, 30, *range(60, 200, 20)]),
        ({10: [("tempo", 60)]}, "", [10, 70, 130, 190]),
    ],
)
def test_a_lost_clock_runs_on_in_time_and_no_beat_comes_twice(play, write, events, more, expected):
    session = play(write('{ control = "beat", drive = "drops" }', more=more), balls=1)
    assert beat_steps(session, events, 200) == expected


def test_a_clock_that_is_running_on_resumes_from_a_snapshot(gpu, play, write, tmp_path):
    session = play(write('{ control = "beat", drive = "drops" }'), balls=20)
    beat_steps(session, clock(20, 1.5), 33)
    save_snapshot(session, tmp_path / "half.npz")
    resumed, _ = start(gpu, None, {}, load=tmp_path / "half.npz")
    assert beat_steps(resumed, {}, 60) == beat_steps(session, {}, 60) == [40, 60, 80]


def test_whole_floats_serve_in_a_file_an_event_and_a_command(play, write):
    def preset(number):
        more = f"notes = {{ root = {number(60)}, octaves = {number(1)}, channel = {number(2)} }}"
        return load_preset(str(write(f'{{ control = "note", keys = {number(36)}, strike = [0, 0] }}', more=more)))

    assert preset(float).instrument.model_dump_json() == preset(int).instrument.model_dump_json()
    session = play("galton-lab")
    for event in [("command", "rows=5.0"), ("command", "drop 3.0"), ("action", 0.0), ("encoder", 0.0), ("fit", 9.0)]:
        session.apply(*event)
    session.apply("pointer", {"id": 2.0, "phase": "down", "at": [0.5, 0.5]})
    assert (session.scene.params.rows, list(session.scene.fingers)) == (5, [2])


def test_visitors_unlock_and_limit_a_parameter_with_no_knob(play, write):
    more = "[visitors]\ngain = [1, 3]"
    session = play(write('{ control = "fader1", turn = "gain", range = [0.5, 8] }', "pond", more), width=96, height=64)
    gains = []
    for event in [("fader1", 1), ("param.gain", 0.5), ("reset", 1)]:
        session.apply(*event)
        gains.append(session.scene.params.gain)
    assert gains == [3, 2, load_preset("pond").params.gain]


def test_the_bean_machines_gate_opens_only_on_a_beat(play, write):
    session = play(write('{ control = "beat", drive = "drops" }', "beads"), beads=300)
    waiting = []
    for event in [("tempo", 0), ("tempo", 0), ("beat", 0), ("tempo", 0)]:
        session.apply(*event)
        session.advance(60, shown=False)
        waiting.append(session.scene.readout()["waiting"])
    assert waiting[0] == waiting[1] > waiting[2] == waiting[3] > 0


def test_landings_are_notes_of_the_scale_no_faster_than_the_rate(play, write):
    more = 'notes = { of = "landing", scale = "major", root = "D4", octaves = 1, rate = 5, channel = 3 }'
    session = play(write("", "beads", more), beads=400)
    notes = sent_notes(session)
    for _ in range(360):
        session.advance(1, shown=False)
    steps, channels, numbers, *_ = zip(*notes, strict=True)
    assert set(channels) == {3}
    assert len(set(numbers)) > 3
    assert set(numbers) <= {62, 64, 66, 67, 69, 71, 73, 74}
    assert 10 < len(notes) <= LARGEST_CHORD + 5 * (steps[-1] - steps[0]) / 60 < sum(session.scene.readout()["bins"])


def test_with_no_port_the_chime_plays_a_keys_nearest_note_in_the_scale(play, write):
    session = play(write("", "beads", 'notes = { of = "strike", scale = "pentatonic", root = "C4" }'), beads=1)
    session.apply("note.70", 1)
    session.advance(1, shown=False)
    assert pitch(session.mixer.pull(RATE // 2)[:, 0], RATE, smoothing=4) == pytest.approx(440, abs=4)


@pytest.mark.parametrize("keeps", [True, False])
def test_a_preset_keeps_its_changes_only_where_that_is_asked_and_the_take_replays(gpu, tmp_path, keeps):
    show = [load_preset("galton-ideal"), load_preset("galton-rp2350")]
    playing = Playing(gpu, show, keeps)
    session = playing.session
    with closing(Recorder(tmp_path / "take.jsonl", session.preset, 0)) as session.recorder:
        for event in [("param.p", 0.8), ("set.screen", "original"), *[("next", 1)] * 4]:
            playing.apply(*event)
            session.advance(5, shown=False)
    params = session.scene.params
    assert (params.p, params.screen) == ((0.8, "original") if keeps else (0.5, "wall"))
    replayed, take = start(gpu, show[0], {}, events=tmp_path / "take.jsonl")
    render(replayed, session.step, Outputs(), take)
    assert_same_state(session, replayed)


def test_a_kept_change_that_needs_another_comes_back_too(gpu):
    show = [load_preset("pond"), load_preset("galton-ideal")]
    refusals = []
    playing = Playing(gpu, show, keeps_edits=True, warn=refusals.append)
    for event in [
        ("set.edges", "reflect"),
        ("set.rain", 0),
        ("set.damping", 0),
        ("set.rewind", True),
        ("next", 1),
        ("next", 1),
    ]:
        playing.apply(*event)
    assert (playing.session.scene.params.rewind, refusals) == (True, [])


@pytest.mark.parametrize("preset", load_show(SHOWS / "performing.toml").presets, ids=lambda preset: preset.name)
def test_each_piece_of_the_show_resumes_and_replays_exactly(gpu, tmp_path, preset):
    dice = random.Random(4)
    session = Session(gpu, preset, seed=9)
    with closing(Recorder(tmp_path / "take.jsonl", session.preset, 9)) as session.recorder:
        for turn in range(24):
            if turn == 15:
                save_snapshot(session, tmp_path / "half.npz")
            for control in dice.sample(["knob1", "fader1", "loudness", "clap", f"note.{dice.randrange(50, 80)}"], 2):
                session.apply(control, dice.random())
            if turn > 11:
                session.apply("beat", turn / 4)
            session.advance(2, shown=False)
    for load in (None, tmp_path / "half.npz"):
        replayed, take = start(gpu, preset, {}, events=tmp_path / "take.jsonl", load=load)
        render(replayed, session.step - replayed.step, Outputs(), take)
        assert_same_state(session, replayed)


@pytest.mark.parametrize(
    ("binding", "message"),
    [
        ('control = "knob", turn = "p"', "control: unknown control 'knob'. Did you mean knob"),
        ('control = "knob1"', "give exactly one of: turn, morph"),
        ('control = "knob1", turn = "gravty"', "turn: unknown parameter 'gravty'. Did you mean gravity?"),
        ('control = "knob1", turn = "p", range = [0, 2]', "range: p: 2 is not a number from 0 to 1"),
        ('control = "knob1", turn = "p", range = 1', "range: give [first, second]"),
        ('control = "knob1", turn = "p", curve = "log"', "curve: should be 'linear'"),
        ('control = "knob1", turn = "rule"', "rule starts the scene afresh"),
        ('control = "knob1", strike = [0.5, 0.5]', "knob1 cannot strike. These can: action"),
        ('control = "clap", strike = [5, 5]', "is not a place"),
        ('control = "clap", toggle = "p"', "give range = [first, second]"),
        ('control = "note", keys = "H4", strike = [0, 0]', "'H4' is not a note"),
        ('control = "beat", drive = "rain"', "drive: unknown thing to drive 'rain'"),
        ('control = "beat", every = 0.3, toggle = "trace"', "a multiple of 0.25"),
        ('control = "tilt", morph = ["pond", "galton"]', "pond is of the scene pond"),
        ('control = "tilt", morph = [{}, { p = 0.5 }]', "the two settings are the same"),
        ('control = "tilt", morph = ["galton", "galton-ideal"]', "rule starts the scene afresh"),
    ],
)
def test_a_mistaken_binding_is_refused_with_its_place(write, binding, message):
    with pytest.raises(UserError) as refusal:
        load_preset(str(write(f"{{ {binding} }}")))
    assert "mine.toml: instrument.bindings[1]" in str(refusal.value)
    assert message in str(refusal.value)


def test_a_morph_cannot_name_its_own_preset(write):
    with pytest.raises(UserError, match="goes round in a circle"):
        load_preset(str(write('{ control = "tilt", morph = ["mine.toml", "galton"] }')))


VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.floats()
    | st.floats(0, 1)
    | st.integers()
    | st.sampled_from(["p", "rows", "trace", "C4"]),
    lambda inner: (
        st.lists(inner, min_size=2, max_size=2) | st.dictionaries(st.sampled_from(["p", "rows", "at"]), inner)
    ),
    max_leaves=5,
)
BINDINGS = st.builds(
    lambda control, act, more: {"control": control} | act | more,
    st.sampled_from([*TURNED, *PRESSED]),
    st.dictionaries(st.sampled_from(["turn", "toggle"]), st.sampled_from(["p", "rows", "trace", "look"]), max_size=1),
    st.dictionaries(st.sampled_from(["strike", "morph", "drive", "range", "keys", "every"]), VALUES, max_size=1),
)
CONTROLS = st.sampled_from([*TURNED, *PRESSED, "note.60", "note.600", "note.²", "tempo", "strike", "pointer"])


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=300)
@given(BINDINGS, st.lists(st.tuples(CONTROLS, VALUES), max_size=6))
def test_any_stored_binding_and_any_event_play_or_get_a_message(play, binding, events):
    session = play("galton-ideal", balls=1)
    stored = json.loads(session.preset.stored().model_dump_json()) | {"instrument": {"bindings": [binding]}}
    for control, value in [("preset", stored), (binding["control"].replace("note", "note.60"), 1), *events]:
        before = session.scene.params
        with suppress(UserError):
            session.apply(control, value)
            continue
        assert session.scene.params == before


def test_a_game_keeps_a_bound_knobs_hint_and_position_when_it_starts_again(gpu, write):
    session = Session(gpu, load_preset(str(write('{ control = "knob2", turn = "speed" }', "bricks"))))
    session.apply("reset", 1)
    session.apply("knob2", 1)
    assert session.scene.hints["knob2"] == "Speed"
    assert session.scene.position("knob2") == pytest.approx(1, abs=0.001)


def test_a_bound_mode_button_keeps_its_hint_on_a_board(gpu, write):
    path = write('{ control = "mode", toggle = "curves" }', more="[visitors]\ncurves = true")
    assert Session(gpu, load_preset(str(path))).scene.hints["mode"] == "Curves"
