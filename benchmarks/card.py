"""Tests and measures Pegpond on a real graphics card, and writes one report. `scripts/test-card` runs this."""

import argparse
import io
import json
import os
import platform
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, redirect_stdout
from functools import partial
from pathlib import Path
from typing import Any

from app.bench.frames import LARGE, RunningPreset
from app.bench.report import print_results
from app.bench.suite import measure
from app.errors import USER_ERRORS, UserError, exit_on_user_error
from app.gpu_setup.selection import SelectedGpu
from app.shows.presets import load_preset
from compute.timing.timer import GpuTimer

ROOT = Path(__file__).parents[1]
_TESTS = ("tests/compute", "tests/app/drawing/test_passes.py", "tests/app/ui", "tests/app/scenes")
_PRESETS = ("beads", "galton", "pond-fish", "ripple-lens")
_BUDGET = 0.3
_AIMED_BALLS = 100_000_000
_PEERS = {"rp2040 balls": "cuda_ball_steps_per_s", "wave cells": "cuda_wave_cells_per_s"}
_LONGEST_SECONDS = 300
"""For any one process."""


class FailedError(Exception):
    """A part of the report found a fault. The message is its text."""


def _run(*command: object, **variables: str) -> str:
    words = list(map(str, command))
    try:
        done = subprocess.run(
            words, cwd=ROOT, env=os.environ | variables, capture_output=True, text=True, timeout=_LONGEST_SECONDS
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise FailedError(str(error)) from None
    if done.returncode:
        raise FailedError(done.stdout + done.stderr)
    return done.stdout


def tests(renderer: str) -> str:
    workers = min(os.cpu_count() or 1, 4)
    options = "-q", "--tb=short", "-m", "card", "--numprocesses", workers, "--dist", "worksteal"
    return _run(sys.executable, "-m", "pytest", *_TESTS, *options, PEGPOND_TEST_GPU=renderer).splitlines()[-1]


def benchmarks(graphics: SelectedGpu, results: dict[str, Any]) -> str:
    parts = "tuning", "kernels", "presets"
    results |= measure(GpuTimer(graphics.gpu, _BUDGET), graphics.tuning, parts, _PRESETS, lambda name: None)
    with redirect_stdout(io.StringIO()) as text:
        print_results(results)
    if not all(row["correct"] for row in results["kernels"]):
        raise FailedError(text.getvalue())
    return text.getvalue()


def drawn_balls(graphics: SelectedGpu) -> str:
    """Ten times as many each time, for as long as the frame rate holds."""
    clock = GpuTimer(graphics.gpu, _BUDGET)
    lines: list[str] = []
    for balls in (_AIMED_BALLS // 1000, _AIMED_BALLS // 100, _AIMED_BALLS // 10, _AIMED_BALLS):
        preset = load_preset("galton-million").with_values({"balls": balls}, "test-card")
        try:
            fps = 1 / clock.typical(partial(RunningPreset(clock, preset, warm_up=300).frame, LARGE))
        except USER_ERRORS as error:
            return "\n".join([*lines, str(error)])
        finally:
            graphics.gpu.collect_scenes()
        lines.append(f"{balls:>11,} balls at 1920x1080: {fps:,.1f} frames a second")
        if fps < 60:
            break
    return "\n".join([*lines, f"The aim is 60 for {_AIMED_BALLS:,}."])


def beside_cuda(source: Path | None, results: dict[str, Any]) -> str:
    if not source:
        return "Not measured: --peers names a CUDA program to compare with."
    with tempfile.TemporaryDirectory() as folder:
        _run("nvcc", "-O3", "-arch=native", source, "-o", Path(folder, "peers"))
        rates = json.loads(_run(Path(folder, "peers")))
    lines = []
    for kernel, key in _PEERS.items():
        rows = [row for row in results.get("kernels", ()) if row["kernel"] == kernel]
        lines += [
            f"{row['size']:,} {kernel}, {row['steps_at_once']} at once: {row['per_second'] / rates[key]:.2f} times"
            for row in rows
            if row["size"] == rows[-1]["size"]
        ]
    return "\n".join([*lines, f"The aim is 2. CUDA's rates: {rates}"])


def window(renderer: str) -> str:
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        return "Not measured: there is no display."
    return _run(sys.executable, "-m", "benchmarks.card_window", renderer)


def _parts(graphics: SelectedGpu, peers: Path | None) -> Iterator[tuple[str, Callable[[], str]]]:
    results: dict[str, Any] = {}
    yield "Exactness and pictures", partial(tests, graphics.gpu.name)
    yield "Benchmarks", partial(benchmarks, graphics, results)
    yield "Balls drawn", partial(drawn_balls, graphics)
    yield "Beside CUDA", partial(beside_cuda, peers, results)
    yield "In a window", partial(window, graphics.gpu.name)


def main() -> int:
    parser = argparse.ArgumentParser("scripts/test-card", description="Test and measure Pegpond on a graphics card.")
    parser.add_argument("--gpu", metavar="NAME", help="the renderer whose name contains this")
    parser.add_argument("--allow-software", action="store_true", help="go on even with a software renderer")
    parser.add_argument("--peers", metavar="FILE.cu", type=Path, help="a CUDA program that prints its rates as JSON")
    parser.add_argument("--report", metavar="FILE", type=Path, default=Path("pegpond-card-report.md"))
    options = parser.parse_args()
    began, failed = time.perf_counter(), []
    with closing(SelectedGpu(wanted=options.gpu)) as graphics:
        gpu = graphics.gpu
        is_software = gpu.software or "force_gl_renderer" in os.environ  # which renames llvmpipe
        if is_software and not options.allow_software:
            raise UserError(f"{gpu.name} draws on the processor. Name a card with --gpu, or add --allow-software.")
        try:
            report = options.report.open("w", encoding="utf-8", buffering=1)
        except OSError as error:
            raise UserError(f"--report {options.report}: {error.strerror}.") from None
        with report:
            facts = [gpu.version, platform.platform(), f"{os.cpu_count()} cores", f"{gpu.memory >> 20:,} MiB to use"]
            facts += ["**Software rendering: these are not a card's figures.**"] * is_software
            facts += filter(None, [graphics.problem])
            print(f"# Pegpond on {gpu.name}\n", *(f"- {fact}" for fact in facts), sep="\n", file=report)
            for title, part in _parts(graphics, options.peers and options.peers.resolve()):
                print(f"{title} ...", flush=True)
                try:
                    text = part()
                except FailedError as error:
                    failed.append(title)
                    title, text = f"{title}: FAILED", str(error)
                print(f"\n## {title}\n\n```\n{text.strip(chr(10))}\n```", file=report)
            print(f"\nThis took {time.perf_counter() - began:.0f} s.", file=report)
    print(f"{'Failed: ' + ', '.join(failed) if failed else 'All passed'}. The report is {options.report}")
    return bool(failed)


if __name__ == "__main__":
    with exit_on_user_error():
        sys.exit(main())
