"""A value that was set to no effect is pointed out."""

from pathlib import Path

import pytest

from app.export.render import Outputs, render, start
from app.live.loaded_show import load_for_run
from app.live.options import Options
from app.scenes.galton.params import GaltonParams
from app.session.recorder import Recorder
from app.shows.presets import load_preset, unused_values

SAID = "p has no effect: only the ideal rule tosses a coin."


@pytest.fixture(autouse=True)
def _p_is_for_the_ideal_rule(tmp_path, monkeypatch):
    def unused(params):
        return {} if params.rule == "ideal" else {"p": "only the ideal rule tosses a coin"}

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(GaltonParams, "unused", unused)


def test_a_run_names_where_each_was_set(caplog):
    Path("base.toml").write_text('extends = "galton"\nparams.p = 0.2')
    Path("mine.toml").write_text('extends = "base.toml"')
    Path("show.toml").write_text(
        'presets = ["galton", "mine.toml", "mine.toml", { preset = "galton", params = { p = 0.3 } },'
        '{ preset = "mine.toml", params = { rule = "ideal" } }]'
    )
    load_for_run(Options(show=Path("show.toml"), values=["p=0.4"]))
    assert caplog.messages == [f"{at}: {SAID}" for at in ("--set", "base.toml: params", "show.toml: presets[4].params")]
    assert unused_values([load_preset("galton-ideal").with_values({"rule": "rp2350"}, "--set")]) == []


def test_render_and_typing_say_so_but_stored_values_do_not(gpu, caplog):
    galton = load_preset("galton")
    session, _ = start(gpu, galton, {"p": 0.2})
    session.apply("command", "p 0.3")
    session.apply("command", "gravity=1")
    assert caplog.messages == [f"--set: {SAID}", f"p 0.3: {SAID}"]
    assert session.scene.params.p == 0.3

    caplog.clear()
    render(session, 1, Outputs(save=Path("s.npz")))
    Recorder(Path("r.jsonl"), session.preset, 0).close()
    for stored in ({"load": Path("s.npz")}, {"events": Path("r.jsonl")}):
        start(gpu, galton, {}, **stored)
        assert caplog.messages == []
        start(gpu, galton, {"p": 0.1}, **stored)
        assert caplog.messages == [f"--set: {SAID}"]
        caplog.clear()
