"""A session whose display changes its shape, or whose typed values call for another world."""

from contextlib import closing

import pytest

from app.export.render import Outputs, render, start
from app.loop.recording import Recorder
from app.loop.session import Session
from app.loop.switching import KeptChanges
from app.shows.presets import load_preset


def test_a_swarm_that_is_typed_takes_the_displays_shape_and_replays(gpu, tmp_path):
    session = Session(gpu, load_preset("boids").with_values({"boids": 50}, "test"), aspect_of=lambda _: 0.6)
    with closing(Recorder(tmp_path / "run.jsonl", session.preset, 0)) as session.recorder:
        session.apply("command", "swarm true")
        session.reshape()
        session.advance(3, shown=False)
    assert (session.scene.params.swarm, session.scene.params.aspect) == (True, 0.6)
    replay, recording = start(gpu, None, {}, events=tmp_path / "run.jsonl")
    render(replay, 3, Outputs(), recording)
    assert (replay.scene.save().arrays["boids"] == session.scene.save().arrays["boids"]).all()


def test_a_shape_that_is_typed_stays(gpu):
    session = Session(gpu, load_preset("boids"), aspect_of=lambda _: 0.6)
    session.apply("command", "layout cabinet")
    scene = session.scene
    session.reshape()
    assert session.scene is scene


def test_a_new_shape_keeps_what_was_drawn_and_typed_and_so_does_a_return(gpu):
    aspect = 1.8
    lab = load_preset("ripple-lab").with_values({"head_start": 0}, "test")
    session = Session(gpu, lab, show=[lab, load_preset("snake")], aspect_of=lambda _: aspect)
    session.kept = KeptChanges()
    for line in ("add lens 200 150", "add probe 150 120", "show ruler", "wavelength 12.34", "cursor 100"):
        session.apply("command", line)
    before = session.scene
    aspect = 0.7
    session.reshape()
    assert session.scene.params.size != before.params.size
    assert session.scene.position("param.cursor") == pytest.approx(before.position("param.cursor"), abs=0.01)
    kept = {"shapes", "probes", "ruler", "wavelength"}
    assert session.scene.params.model_dump(include=kept) == before.params.model_dump(include=kept)
    session.apply("next", 1)
    session.apply("previous", 1)
    assert session.scene.params.model_dump(include=kept) == before.params.model_dump(include=kept)
