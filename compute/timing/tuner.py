"""Times each candidate division of work on the GPU at hand, and chooses the fastest that passes the self-check."""

import math
from dataclasses import dataclass, replace
from functools import partial

import moderngl

from compute.dispatch_config import DispatchConfig, Division, first_plan
from compute.driver import GpuError
from compute.gpu import Gpu
from compute.selfcheck import first_wrong
from compute.timing.timer import GpuTimer
from compute.timing.workloads import BEADS, BOIDS, RP2350_BALLS, WAVES, Workload, WorkloadKind

_SECONDS_A_STEP = 0.001
"""Short, so that some samples fit between the frames of a window that shares the GPU."""
_ROUNDS = 12
_WORTH_CHANGING = 1.05
_SECONDS_A_DISPATCH = 0.1
_NEIGHBOURS_A_BOID = 72  # nine cells of 20x20 pixels, at 50 pixels a boid


@dataclass(frozen=True)
class _Job:
    kind: WorkloadKind
    batches: tuple[int, ...]
    """Steps at once: a frame's, and more, as in `render`."""
    most: int


_JOBS = {
    "balls": _Job(RP2350_BALLS, (1, 8), 1 << 24),
    "waves": _Job(WAVES, (2, 16), 1 << 24),
    "boids": _Job(BOIDS, (1,), 1 << 20),
    "beads": _Job(BEADS, (1,), 1 << 21),
}


@dataclass
class TuningTrial:
    """The timing of one candidate configuration."""

    kernels: str
    division: str
    size: int
    per_second: float
    """Items stepped: the geometric mean over the batches. 0 if it did not compile."""
    passed: bool | None = None
    """Only one that would win is checked."""
    chosen: bool = False


def tune(gpu: Gpu) -> list[TuningTrial]:
    """The GPU must have passed the self-check. Its plan is left as it was."""
    trials = []
    for kernels, divisions in gpu.candidates.items():
        with gpu.planned(**vars(first_plan(gpu.candidates))):
            timed = _timed(gpu, kernels, divisions)
            gpu.collect()
            _choose(gpu, timed, divisions)
        trials += timed
    return trials


def plan_from(gpu: Gpu, trials: list[TuningTrial]) -> DispatchConfig:
    chosen = {trial.kernels: trial for trial in trials if trial.chosen}
    divisions = {
        kernels: next(division for division in gpu.candidates[kernels] if str(division) == trial.division)
        for kernels, trial in chosen.items()
    }
    return replace(
        gpu.plan,
        **divisions,  # type: ignore[arg-type]
        most_ball_steps=math.ceil(chosen["balls"].per_second * _SECONDS_A_DISPATCH),
        most_cell_updates=math.ceil(chosen["waves"].per_second * _SECONDS_A_DISPATCH),
        most_neighbours=math.ceil(chosen["boids"].per_second * _SECONDS_A_DISPATCH * _NEIGHBOURS_A_BOID),
        most_bead_substeps=math.ceil(chosen["beads"].per_second * _SECONDS_A_DISPATCH),
    )


def _sized(clock: GpuTimer, job: _Job) -> tuple[Workload, int]:
    """As large as a scene would be on this GPU, since a division that suits a small case may not suit that."""
    size = job.kind.sizes[0]
    workload = job.kind.build(clock.gpu, size)
    while 4 * size <= job.most and clock.quickest(partial(workload.advance, job.batches[0])) < _SECONDS_A_STEP:
        try:
            workload = job.kind.build(clock.gpu, 4 * size)
        except GpuError:
            break
        size *= 4
        clock.gpu.collect()
    return workload, size


def _timed(gpu: Gpu, kernels: str, divisions: tuple[Division, ...]) -> list[TuningTrial]:
    """Candidates take turns, and each keeps its best time, so that whatever else is running falls on all alike."""
    clock = GpuTimer(gpu)
    job = _JOBS[kernels]
    workload, size = _sized(clock, job)
    best = {division: dict.fromkeys(job.batches, math.inf) for division in divisions}
    compiling = list(divisions)
    for _ in range(_ROUNDS):
        for division in list(compiling):
            workload.rewind()
            with gpu.planned(**{kernels: division}):
                try:
                    for steps, seconds in best[division].items():
                        best[division][steps] = min(seconds, clock.once(partial(workload.advance, steps)))
                except moderngl.Error:
                    compiling.remove(division)
                    best[division] = dict.fromkeys(job.batches, math.inf)

    def rate(times: dict[int, float]) -> float:
        return math.pow(math.prod(size * steps / seconds for steps, seconds in times.items()), 1 / len(times))

    return [TuningTrial(kernels, str(division), size, rate(best[division])) for division in divisions]


def _choose(gpu: Gpu, trials: list[TuningTrial], divisions: tuple[Division, ...]) -> None:
    """A kernel that a driver drops takes no time at all, so the fastest is not to be trusted until it is checked."""
    usual = trials[0]
    usual.passed = True
    for trial, division in sorted(zip(trials, divisions, strict=True), key=lambda pair: -pair[0].per_second):
        if trial.per_second < usual.per_second * _WORTH_CHANGING:
            break
        with gpu.planned(**{trial.kernels: division}):
            try:
                trial.passed = first_wrong(gpu, trial.kernels) is None
            except moderngl.Error:
                trial.passed = False
        if trial.passed:
            trial.chosen = True
            return
    usual.chosen = True
