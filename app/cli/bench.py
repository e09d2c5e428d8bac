"""`pegpond bench`."""

import json
import sys
from enum import StrEnum
from typing import Annotated

import typer

from app.cli.options import GpuName

commands = typer.Typer()


class BenchPart(StrEnum):
    """A value of `bench --only`."""

    TUNING = "tuning"
    KERNELS = "kernels"
    CAPACITY = "capacity"
    PARTS = "parts"
    PRESETS = "presets"
    PROGRAM = "program"


@commands.command()
def bench(
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object instead of tables.")] = False,
    quick: Annotated[bool, typer.Option("--quick", help="Smaller sizes and rougher figures.")] = False,
    only: Annotated[list[BenchPart] | None, typer.Option(help="Run just this part. Repeatable.")] = None,
    every_preset: Annotated[bool, typer.Option("--every-preset", help="Time every tank, not a sample.")] = False,
    gpu: GpuName = None,
) -> None:
    """Measure what this machine holds. Exits 1 if a timed result is wrong."""
    from rich.console import Console

    from app.bench.report import print_results
    from app.bench.sample_presets import sampled_names
    from app.bench.suite import measure
    from app.gpu_setup.selection import SelectedGpu
    from app.shows.presets import built_in_names
    from compute.timing.timer import GpuTimer

    graphics = SelectedGpu(wanted=gpu)
    clock = GpuTimer(graphics.gpu, budget=0.03 if quick else 0.3)
    presets = built_in_names() if every_preset else sampled_names()
    with Console(stderr=True).status("Timing", refresh_per_second=2) as status:
        results = measure(
            clock, graphics.tuning, only or list(BenchPart), presets, lambda name: status.update(f"Timing {name}")
        )
    if as_json:
        print(json.dumps(results))
    else:
        print_results(results)
    wrong = {row["kernel"] for row in results.get("kernels", ()) if not row["correct"]}
    wrong |= {row["part"] for row in results.get("parts", ()) if not row["correct"]}
    if wrong:
        print(f"This driver gives wrong results for: {', '.join(sorted(wrong))}.", file=sys.stderr)
        raise typer.Exit(1)
