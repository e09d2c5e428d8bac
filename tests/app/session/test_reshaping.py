"""A session whose display changes its shape, or whose typed values call for another world."""

from contextlib import closing

import pytest

from app.export.render import Outputs, render, start
from app.session.recorder import Recorder
from app.shows.presets import load_preset
from tests.rig.playing import Playing


def test_a_swarm_that_is_typed_takes_the_displays_shape_and_replays(gpu, tmp_path):
    playing = Playing(gpu, [load_preset("boids").with_values({"boids": 50}, "test")], aspect_of=lambda _: 0.6)
    session = playing.session
    with closing(Recorder(tmp_path / "run.jsonl", session.preset, 0)) as session.recorder:
        playing.apply("command", "swarm true")
        playing.follow_the_display()
        session.advance(3, shown=False)
    assert (session.scene.params.swarm, session.scene.params.aspect) == (True, 0.6)
    replay, recording = start(gpu, None, {}, events=tmp_path / "run.jsonl")
    render(replay, 3, Outputs(), recording)
    assert (replay.scene.save().arrays["boids"] == session.scene.save().arrays["boids"]).all()


def test_a_shape_that_is_typed_stays(gpu):
    playing = Playing(gpu, [load_preset("boids")], aspect_of=lambda _: 0.6)
    session = playing.session
    playing.apply("command", "layout cabinet")
    scene = session.scene
    playing.follow_the_display()
    assert session.scene is scene


def test_a_laboratory_runs_on_through_a_resize(gpu):
    aspect = 1.8
    playing = Playing(gpu, [load_preset("ripple-lab")], keeps_edits=True, aspect_of=lambda _: aspect)
    before = playing.session.scene
    aspect = 0.7
    playing.follow_the_display()
    assert playing.session.scene is before


def test_a_new_shape_keeps_what_was_typed_and_so_does_a_return(gpu):
    aspect = 1.8
    lab = load_preset("pond")
    playing = Playing(gpu, [lab, load_preset("snake")], keeps_edits=True, aspect_of=lambda _: aspect)
    session = playing.session
    for line in ("shapes []", "probes [[0.2, 0.3]]", "show ruler", "rain 12.34", "cursor 100"):
        playing.apply("command", line)
    before = session.scene
    aspect = 0.7
    playing.follow_the_display()
    assert session.scene.params.size != before.params.size
    assert session.scene.position("param.cursor") == pytest.approx(before.position("param.cursor"), abs=0.01)
    kept = {"shapes", "probes", "ruler", "rain"}
    assert session.scene.params.model_dump(include=kept) == before.params.model_dump(include=kept)
    playing.apply("next", 1)
    playing.apply("previous", 1)
    assert session.scene.params.model_dump(include=kept) == before.params.model_dump(include=kept)
