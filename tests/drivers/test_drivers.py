"""Pegpond on the drivers of real cards. scripts/test-drivers unpacks them and runs this."""

import json
import re
import subprocess
import sys
from collections import defaultdict

import pytest

from tests.rig import drivers
from tests.rig.lockstep import Lockstep
from tests.rig.program import ROOT, pegpond, refusal, render

BOARD = ("galton", "--steps", 600)


def compiled(environment):
    """What the driver says of each shader."""
    command = [sys.executable, "-m", "tests.drivers.every_shader"]
    environment = environment | {"MESA_SHADER_CACHE_DISABLE": "true"}
    result = subprocess.run(command, cwd=ROOT, env=environment, stderr=subprocess.PIPE, text=True)
    assert result.returncode == 0, result.stderr[-3000:]
    said = defaultdict(str)
    for part in result.stderr.split("SHADER ")[1:]:
        name, _, text = part.partition("\n")
        said[name] += text
    sources = [*ROOT.glob("compute/**/*.comp"), *ROOT.glob("shaders/**/*.comp"), *ROOT.glob("shaders/**/*.frag")]
    sources += [path for path in ROOT.glob("shaders/**/*.glsl") if '#include "sprite.glsl"' in path.read_text()]
    sources += ROOT.glob("compute/bodies/*.frag")  # the other passes of `compute` are for llvmpipe alone
    assert {name.split(" {")[0] for name in said} == set(map(str, sources))
    return said


@pytest.mark.parametrize("chip", ["renoir", "navi21"])
def test_no_shader_spills_on_radeonsi_and_the_first_wave_kernel_leaves_registers_free(chip):
    said = compiled(drivers.radeonsi(chip) | {"AMD_DEBUG": "cs,ps,stats"})
    figures = {name: re.findall(r"(?:Spilled [SV]GPRs|Scratch): (\d+)", text) for name, text in said.items()}
    assert [name for name, found in figures.items() if not found or set(found) != {"0"}] == []
    first_waves = next(text for name, text in said.items() if "update.comp" in name)
    assert max(map(int, re.findall(r"VGPRS: (\d+)", first_waves))) <= 128


@pytest.mark.parametrize("chip", ["124", "134", "164", "172"])
def test_every_shader_compiles_on_nouveau(chip):
    assert [name for name, text in compiled(drivers.nouveau(chip)).items() if "failed" in text] == []


def test_the_kernel_tests_pass_on_zink():
    environment = drivers.zink()
    assert "zink" in json.loads(pegpond("bench", "--only=tuning", "--json", env=environment).stdout)["gpu"]
    command = [sys.executable, "-m", "pytest", "-q", "tests/compute", "tests/app/drawing/test_passes.py"]
    result = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout[-3000:]


@pytest.mark.parametrize("_renderer", ["card", pytest.param("software", marks=pytest.mark.software)])
def test_a_window_on_zink_has_the_pixels_that_render_draws_there(gpu, tmp_path, monkeypatch, desktop, _renderer):
    for name, value in drivers.zink().items():
        monkeypatch.setenv(name, value)
    with Lockstep(gpu, desktop, tmp_path, monkeypatch, ["beads"], 90, prepares=False, clean=True) as window:
        window.play(29)
        window.assert_shows(window.rendered())


@pytest.mark.parametrize(
    ("driver", "cause"),
    [
        (drivers.radeonsi, "radeonsi.* fails the self-check"),
        (drivers.nouveau, "NV164 fails the self-check"),
        (drivers.raspberry_pi, "V3D.* has only OpenGL 3.1"),
        (lambda: drivers.zink(inlining=True), "zink.* fails the self-check.*waves"),
    ],
    ids=["radeonsi", "nouveau", "raspberry-pi", "zink-inlining"],
)
def test_render_gives_the_right_bins_on_llvmpipe_instead(driver, cause, tmp_path):
    expected = render(*BOARD)
    assert expected["readout"]["landed"] > 0
    for _ in ("checked", "remembered"):
        result = pegpond("render", *BOARD, "--json", env=driver() | {"XDG_CACHE_HOME": str(tmp_path)})
        assert json.loads(result.stdout) == expected
        (line,) = [line for line in result.stderr.splitlines() if "DRM_IOCTL" not in line]
        assert re.search(f"{cause}.*llvmpipe", line)


def test_gpu_overrides_the_verdict_and_doctor_gives_it():
    card = drivers.radeonsi()
    forced = pegpond("render", *BOARD, "--json", "--gpu", "radeon", env=card)
    assert json.loads(forced.stdout)["readout"]["landed"] == 0
    assert "may be wrong" in forced.stderr
    assert "self-check" not in pegpond("render", *BOARD, "--gpu", "software", env=card).stderr
    assert re.search("Found: AMD.*; llvmpipe", refusal("render", *BOARD, "--gpu", "nvidia", env=card))
    findings = pegpond("doctor", code=1, env=card).stdout
    assert re.search("fault AMD.*fails", findings) and re.search("llvmpipe.*passes", findings)


@pytest.mark.parametrize(
    ("driver", "renderer"),
    [
        (drivers.zink, "zink"),
        (lambda: drivers.zink(inlining=True), "llvmpipe"),
        (drivers.radeonsi, "llvmpipe"),
        (drivers.nouveau, "llvmpipe"),
        (drivers.raspberry_pi, "llvmpipe"),
    ],
    ids=["zink", "zink-inlining", "radeonsi", "nouveau", "raspberry-pi"],
)
@pytest.mark.software
def test_the_default_show_plays_as_an_exhibit(run, monkeypatch, driver, renderer):
    environment = driver()
    monkeypatch.delenv("LIBGL_ALWAYS_SOFTWARE")
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    app = run("--exhibit")
    status = app.until(lambda status: status.get("ready") and status["readout"]["landed"], 240)
    assert status["gpu"]["renderer"].startswith(renderer)
    assert (status["restarts"], status["skipped"]) == (0, [])
