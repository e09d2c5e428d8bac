"""A wheel and a git URL both give a program that works outside the checkout."""

import json
import os
import subprocess
import sys
import zipfile

import pytest

from app.shows.presets import built_in_names
from tests.rig.program import ROOT

OFFLINE = ["--quiet", "--no-deps", "--no-build-isolation", "--no-index"]
PACKAGES = ("app", "compute", "hw_bridge", "presets", "shaders")
DRAW_EVERY_PRESET = """
from pathlib import Path
from app.bench.sample_presets import sampled_names
from app.export.render import Outputs, render, start
from app.gpu_setup.selection import SelectedGpu
from app.shows.presets import built_in_names, load_preset

gpu = SelectedGpu().gpu
for name in built_in_names():
    preset = load_preset(name)
    if name in sampled_names():
        render(start(gpu, preset, {})[0], 2, Outputs(png=Path("a.png")))
    print(preset.name)
"""


def call(*command, **how):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **how).stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    call(sys.executable, "-m", "pip", "wheel", *OFFLINE, "--wheel-dir", folder, ROOT)
    return next(folder.iterdir())


def test_the_wheel_holds_every_file_of_the_packages(wheel):
    tracked = call("git", "-c", "safe.directory=*", "ls-files", *PACKAGES, cwd=ROOT).splitlines()
    assert len(tracked) > 100
    assert {name for name in tracked if (ROOT / name).exists()} <= set(zipfile.ZipFile(wheel).namelist())


@pytest.mark.sweep
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_plays_every_preset(wheel, tmp_path, home, source):
    (home / ".gitconfig").write_text("[safe]\ndirectory = *\n")
    wanted = wheel if source == "wheel" else f"git+{ROOT.as_uri()}"
    call(sys.executable, "-m", "pip", "install", *OFFLINE, "--target", tmp_path / "site", wanted)
    outside = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(tmp_path / "site")}}
    assert call(sys.executable, "-c", "import app; print(app.__file__)", **outside).startswith(str(tmp_path))
    command = [tmp_path / "site" / "bin" / "pegpond", "render", "galton", "--steps", "2", "--png", "a.png", "--json"]
    assert json.loads(call(*command, **outside))["preset"] == "galton"
    if source == "wheel":
        assert call(sys.executable, "-c", DRAW_EVERY_PRESET, **outside).split() == built_in_names()
