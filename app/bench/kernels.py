"""Each kernel's rate at several sizes, beside the rate at which the GPU can copy memory."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from compute.driver import GpuError
from compute.timing.timer import GpuTimer
from compute.timing.workloads import WorkloadKind

_COPY_BYTES = 256 << 20  # well past any cache


@dataclass(frozen=True)
class KernelRate:
    """The timing of one kernel at one size."""

    kernel: str
    size: int
    steps_at_once: int
    per_second: float
    share_of_copy: float
    """Of the copy limit, at a plain kernel's bytes a step. Keeping state in registers can take it past 1."""
    correct: bool


def copy_bandwidth(clock: GpuTimer) -> float:
    """Bytes read and written in a second."""
    ctx = clock.gpu.ctx
    length = min(_COPY_BYTES, clock.gpu.memory // 4)
    source = ctx.buffer(b"\x01" * length)
    target = ctx.buffer(reserve=length)
    return 2 * length / clock.typical(lambda: ctx.copy_buffer(target, source))


def kernel_rates(clock: GpuTimer, kind: WorkloadKind, bandwidth: float) -> Iterator[KernelRate]:
    """Larger and larger, while a step stays short and memory lasts."""
    for size in kind.sizes:
        try:
            rates = _rates(clock, kind, size, bandwidth)
        except GpuError:
            return
        finally:
            clock.gpu.collect()
        yield from rates
        if size / rates[0].per_second > clock.budget / 20:
            return


def _rates(clock: GpuTimer, kind: WorkloadKind, size: int, bandwidth: float) -> list[KernelRate]:
    workload = kind.build(clock.gpu, size)
    rates = {steps: size * steps / clock.typical(partial(workload.advance, steps)) for steps in kind.batches}
    correct = workload.check(sum(kind.batches))
    return [
        KernelRate(kind.name, size, steps, rate, rate * kind.traffic / bandwidth, correct)
        for steps, rate in rates.items()
    ]
