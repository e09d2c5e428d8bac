"""The flocking kernel's cost at constant density, and whole frames of 5,000 boids that have had time to flock."""

import time

from app.graphics.choice import Graphics
from benchmarks.arcade import frame_times
from compute.boids.flock import Flock
from compute.boids.rules import Rules
from compute.gpu import Gpu

_STEPS = 8


def step_seconds(gpu: Gpu, boids: int) -> float:
    """The quickest of a few steps, taken before the boids gather and so change the density."""
    flock = Flock(gpu, Rules.roomy(boids), boids)
    seconds = []
    for _ in range(_STEPS):
        start = time.perf_counter()
        flock.step()
        gpu.finish()
        seconds.append(time.perf_counter() - start)
    return min(seconds)


def main() -> None:
    gpu = Graphics().gpu
    print(gpu.name)
    for boids in (5_000, 50_000, 500_000, *(() if gpu.software else (5_000_000,))):
        seconds = step_seconds(gpu, boids)
        print(f"{boids:>9,} boids  {seconds * 1e3:8.2f} ms a step  {seconds / boids * 1e9:6.1f} ns a boid")
    for preset in ("boids", "boids-swarm"):
        _, whole = frame_times(gpu, preset, 150, warm_up=300, boids=5000)
        print(f"{preset:<12} 5,000 boids: median {whole[75] * 1e3:.1f} ms a frame, 99% under {whole[148] * 1e3:.1f}")


if __name__ == "__main__":
    main()
