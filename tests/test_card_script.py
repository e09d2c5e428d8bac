"""scripts/test-card. Its whole run is too long for here, and has its own tests within it."""

import os
import subprocess
import sys

import pytest

from tests.rig.program import CARD, ROOT


def module(name, *args, **how):
    return subprocess.run([sys.executable, "-m", name, *args], cwd=ROOT, capture_output=True, text=True, **how)


@pytest.mark.parametrize("renamed", [{}, {"force_gl_renderer": CARD}])
def test_it_refuses_software_under_any_name(tmp_path, renamed):
    result = module("benchmarks.card", "--report", tmp_path / "report.md", env=os.environ | renamed)
    assert (result.returncode, list(tmp_path.iterdir())) == (2, [])
    assert "--allow-software" in result.stderr
