"""Pegpond's kernels beside NumPy, Numba and pymunk. Name some of `balls`, `waves` and `beads`, or none.

The two sides of each ratio take turns, in one run. The ratio in processor time holds better on a busy machine.
"""

import statistics
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from app.export.render import Outputs, render
from app.session.session import Session
from app.shows.presets import load_preset
from benchmarks import peer_code
from benchmarks.parts import run_named
from compute.gpu import Gpu
from compute.pond.medium import medium
from compute.pond.water import Water
from compute.timing.workloads import RP2040_BALLS

_TURNS = 9
_BALLS = 1 << 18
_SIDE = 2048
_BEADS = 10_000
_MANY = 32


@dataclass(frozen=True)
class Side:
    name: str
    work: Callable[[], object]
    items: int
    """That one call of `work` gets through."""


def compare(gpu: Gpu, what: str, ours: list[Side], peers: list[Side]) -> None:
    sides = [*ours, *peers]
    samples: dict[Side, list[tuple[float, float]]] = {side: [] for side in sides}
    for _ in range(_TURNS + 1):
        for side in sides:
            wall, processor = time.perf_counter(), time.process_time()
            side.work()
            gpu.finish()
            samples[side].append((time.perf_counter() - wall, time.process_time() - processor))

    def rate(side: Side, clock: int = 0) -> float:
        """The first turn compiles, and is left out."""
        return side.items / statistics.median(sample[clock] for sample in samples[side][1:])

    print(f"{what}, in millions a second")
    for peer in peers:
        print(f"  {peer.name:24}{rate(peer) / 1e6:9,.2f}")
    for side in ours:
        ratios = [
            f"{rate(side) / rate(peer):.2f} times {peer.name} ({rate(side, 1) / rate(peer, 1):.2f} in processor time)"
            for peer in peers
        ]
        print(f"  {side.name:24}{rate(side) / 1e6:9,.2f}  {'; '.join(ratios)}", flush=True)


def _one_and_many(advance: Callable[[int], None], items: int, many: int) -> list[Side]:
    def singly() -> None:
        for _ in range(4):
            advance(1)

    return [
        Side("Pegpond, one at a time", singly, 4 * items),
        Side(f"Pegpond, {many} at once", partial(advance, many), many * items),
    ]


def balls(gpu: Gpu) -> None:
    ours = RP2040_BALLS.build(gpu, _BALLS)
    peer = peer_code.NumbaBalls(_BALLS)
    for board in (ours, peer):
        board.advance(300)  # until the balls are all over it
    numba = Side("Numba", partial(peer.advance, _MANY), _MANY * peer.count)
    compare(gpu, f"Steps of {_BALLS:,} rp2040 balls", _one_and_many(ours.advance, _BALLS, 2 * _MANY), [numba])


def waves(gpu: Gpu) -> None:
    """Rough water with beaches and a free rim. It exits unless the peer with the same rule has the same heights."""
    words = medium(np.zeros((_SIDE, _SIDE), np.uint8), np.array([0.35]), 2**-9, beaches=True, rim="free")
    heights = np.random.default_rng(0).integers(-10_000, 10_000, (2, _SIDE, _SIDE), np.int32) * (words != 0)
    ours = Water(gpu, (_SIDE, _SIDE))
    ours.pour(words)
    ours.write(ours.now, heights[0])
    ours.write(ours.before, heights[1])
    same = partial(peer_code.numba_same_update, medium=words)
    ours.update(2)
    _two_updates(same, *heights)
    if not np.array_equal(ours.read(ours.now), heights[0]):
        sys.exit("Numba's heights differ from Pegpond's.")
    updates: dict[str, Callable[..., None]] = {
        "simple NumPy": peer_code.numpy_update,
        "simple Numba": peer_code.numba_update,
        "Numba": same,
    }
    peers = [Side(name, partial(_two_updates, each, *heights.copy()), 2 * _SIDE**2) for name, each in updates.items()]
    compare(gpu, f"Wave cells at {_SIDE}x{_SIDE}", _one_and_many(ours.update, _SIDE**2, _MANY), peers)


def _two_updates(update: Callable[..., None], now: peer_code.Integers, before: peer_code.Integers) -> None:
    update(now, before)
    update(before, now)


def beads(gpu: Gpu) -> None:
    """A whole machine as `render` steps it, with its hopper running, beside a heap that has settled."""
    session = Session(gpu, load_preset("beads").with_values({"beads": _BEADS}, "benchmark"))
    render(session, 200, Outputs())
    space = peer_code.pymunk_heap(_BEADS, across=200)

    def advance(steps: int) -> None:
        for _ in range(steps):
            space.step(1 / session.scene.rate)

    advance(200)
    ours = Side("Pegpond", lambda: render(session, _MANY, Outputs()), _MANY * _BEADS)
    compare(gpu, f"Steps of {_BEADS:,} beads", [ours], [Side("pymunk", partial(advance, 4), 4 * _BEADS)])


if __name__ == "__main__":
    run_named(__doc__, balls, waves, beads)
