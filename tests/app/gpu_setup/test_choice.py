"""Choosing, checking and tuning a GPU, on Mesa's own drivers: softpipe has no OpenGL 4.3, and noop executes nothing."""

import json
from dataclasses import replace

import pytest

from app.gpu_setup.selfcheck_cache import SelfCheckResult, load_result, store_result
from app.gpu_setup.selfcheck_draw import first_wrong_picture
from compute.boids.flock import Flock
from compute.boids.rules import Rules
from compute.driver import Driver
from compute.galton.balls import Balls
from compute.galton.board import Board
from compute.gpu import Gpu
from compute.pond.medium import open_water
from compute.pond.water import Water
from compute.programs import Kernel
from compute.timing.tuner import TuningTrial, plan_from, tune
from tests.rig.program import pegpond, refusal, render

BOARD = ("galton", "--steps", 600)


@pytest.fixture
def first_meeting(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return lambda: [json.loads(path.read_text()) for path in tmp_path.glob("cache/pegpond/graphics/*")]


@pytest.mark.sweep
def test_the_verdict_is_remembered_for_one_driver_and_a_broken_one_is_made_again(first_meeting, tmp_path, monkeypatch):
    expected = render(*BOARD)
    (path,) = tmp_path.glob("cache/pegpond/graphics/*")
    written = path.stat().st_mtime_ns
    assert render(*BOARD) == expected
    assert path.stat().st_mtime_ns == written
    path.write_text(json.dumps(json.loads(path.read_text()) | {"fault": "a passing fault"}))
    assert "a passing fault" in pegpond("render", *BOARD).stderr
    assert "passes the self-check" in pegpond("doctor").stdout
    assert not pegpond("render", *BOARD).stderr
    path.write_text("{")
    assert render(*BOARD) == expected
    assert json.loads(path.read_text())["fault"] is None


@pytest.mark.parametrize(
    "damage",
    [{}, {"division": "group 3"}, {"kernels": "sand"}, {"chosen": False}, {"per_second": 0}, {"per_second": 1e308}],
)
def test_a_tuning_that_cannot_be_used_is_discarded(gpu, first_meeting, damage):
    trials = [TuningTrial(kernels, str(each[0]), 1, 1e6, True, True) for kernels, each in gpu.candidates.items()]
    trials[0] = replace(trials[0], **damage)
    store_result(gpu, SelfCheckResult(renderer=gpu.name, driver=gpu.version, trials=trials))
    assert load_result(gpu).trials == ([] if damage else trials)


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("variable", "value", "cause"),
    [("GALLIUM_DRIVER", "softpipe", "OpenGL"), ("GALLIUM_NOOP", "1", "fails the self-check")],
)
@pytest.mark.software
def test_llvmpipe_stands_in_and_says_so(run, monkeypatch, variable, value, cause):
    expected = render(*BOARD)
    monkeypatch.setenv(variable, value)
    result = pegpond("render", *BOARD, "--json")
    assert json.loads(result.stdout) == expected
    assert cause in result.stderr and result.stderr.count("\n") == 1
    status = run("galton", "--size", "320x240").until(lambda status: status["readout"]["landed"])
    assert status["gpu"]["renderer"].startswith("llvmpipe")
    assert [cause in problem for problem in status["problems"]] == [True]


def test_a_renderer_that_is_not_there_is_refused_with_those_that_are():
    assert "Found: llvmpipe" in refusal("render", *BOARD, "--gpu", "voodoo")
    assert render(*BOARD, "--gpu", "LLVMpipe") == render(*BOARD, "--gpu", "software")


@pytest.mark.sweep
def test_a_window_shows_its_picture_first_and_is_tuned_meanwhile(run, first_meeting):
    app = run("pond-rp2040", "--size", "320x240")
    assert app.status["frames"] > 0 and not app.status["gpu"]["tuned"]
    app.until(lambda status: status["gpu"]["tuned"], 400)
    (verdict,) = first_meeting()
    assert [trial["kernels"] for trial in verdict["trials"] if trial["chosen"]] == ["balls", "waves", "boids", "beads"]
    assert run("pond-rp2040", "--size", "320x240").status["gpu"]["tuned"]


def test_a_division_that_wins_by_doing_nothing_is_not_chosen(gpu, monkeypatch):
    dropped = replace(gpu.candidates["boids"][0], group=128)
    candidates = {kernels: divisions[:1] for kernels, divisions in gpu.candidates.items()}
    monkeypatch.setattr(gpu, "candidates", candidates | {"boids": (*candidates["boids"], dropped)})
    run = Kernel.run
    monkeypatch.setattr(
        Kernel, "run", lambda kernel, *groups, **uniforms: gpu.plan.boids == dropped or run(kernel, *groups, **uniforms)
    )
    trials = tune(gpu)
    trial = [trial for trial in trials if trial.kernels == "boids"][-1]
    assert (trial.passed, trial.chosen) == (False, False)
    assert plan_from(gpu, trials).boids == candidates["boids"][0]


@pytest.mark.parametrize("dropped", [None, "measure.comp", "judge.comp", "share.comp"])
def test_the_self_check_needs_a_strobe_to_be_held(card, monkeypatch, dropped):
    run = Kernel.run
    monkeypatch.setattr(
        Kernel,
        "run",
        lambda kernel, *args, **more: kernel.source.files[0].name == dropped or run(kernel, *args, **more),
    )
    assert first_wrong_picture(card) == (dropped and "the flash limiter")


@pytest.mark.parametrize(("own", "usable"), [(8 << 30, 6 << 30), (64 << 20, 512 << 20)])
def test_the_memory_limit_is_the_card_s_own(gpu, monkeypatch, own, usable):
    monkeypatch.setattr(Driver, "card_memory", lambda _: own)
    monkeypatch.setattr(gpu.ctx, "extra", gpu.driver)
    assert Gpu(gpu.ctx).memory == usable


def test_no_dispatch_does_more_than_its_share(gpu, replan, monkeypatch):
    most = 1 << 21
    replan(waves=gpu.candidates["waves"][-1], most_ball_steps=most, most_cell_updates=most, most_neighbours=most)
    balls, water = Balls(gpu, Board("rp2040", 16, 0.75, 0.5), 0), Water(gpu, (2048, 1024))
    flock = Flock(gpu, Rules(40, 40, margin=0), 4000)
    balls.resize(200_000, 0)
    water.set_medium(open_water(water.size))
    work, run = {}, Kernel.run

    def counting(kernel, across=1, down=1, **uniforms):
        plan, name = gpu.plan, kernel.source.files[0].name
        each = {
            "step.comp": lambda: plan.balls.group_x * plan.balls.run * (1 + plan.balls.paired) * uniforms["steps"],
            "update.comp": lambda: plan.waves.group * 4 * plan.waves.span * uniforms["rows"] * plan.waves.depth,
            "steer.comp": lambda: plan.boids.group * 256 * uniforms["ration"],
        }
        if name in each:
            work.setdefault(name, []).append(across * down * each[name]())
        run(kernel, across, down, **uniforms)

    monkeypatch.setattr(Kernel, "run", counting)
    balls.advance(0, 64)
    water.update(4)
    flock.step()
    assert len(work) == 3
    assert all(max(dispatches) <= most < sum(dispatches) / 4 for dispatches in work.values())
