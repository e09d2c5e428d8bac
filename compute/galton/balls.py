"""The balls on a board: release them, step them, and count where they land."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import moderngl
import numpy as np
from numpy.typing import NDArray

from compute.counters import Counters
from compute.dispatch_config import groups
from compute.galton.board import Board
from compute.galton.storage import BALLS_PER_BANK, WIDTH, Banks
from compute.glsl import Define
from compute.gpu import Gpu
from compute.hashing import MASK, mix
from compute.readback import Pending, request

HERE = Path(__file__).parent
PATH_LENGTH = 1024
# The counters are the bins, with one more on either side for the balls that miss them, and last the thunks.
_COUNTERS = 64
_THUNKS = 63
_STRIPES = 32
_COUNTED = 1 << 15
# llvmpipe cuts loops off at 65,535 turns.
_MOST_STEPS = 64
_MOST_DRAWN = 4
"""More steps than this are quicker in registers, even on llvmpipe."""
_NOWHERE = -(2**31)
"""A `plot_bottom` that leaves every row clear."""
_SHORTER_THAN_A_FALL = 8
"""In so many steps a ball lands at most once."""


@dataclass(frozen=True)
class Projection:
    """The mapping from a board to an image. See `plot.glsl`."""

    origin: tuple[int, int]
    zoom: tuple[int, int]
    bottom: int

    @property
    def uniforms(self) -> dict[str, object]:
        return {"origin": self.origin, "zoom": self.zoom, "plot_bottom": self.bottom}


@dataclass(frozen=True)
class Plot:
    """Where to mark the balls after their last step."""

    kind: Literal["centres", "density"]
    image: moderngl.Texture
    projection: Projection
    weight: int = 1

    def bind(self) -> dict[str, object]:
        """Bind the image and return the uniforms that go with it."""
        self.image.bind_to_image(2)
        return self.projection.uniforms | {"weight": self.weight}


class Balls:
    """The balls of one board, on the GPU."""

    def __init__(self, gpu: Gpu, board: Board, seed: int, lag: int = 0, per_bank: int = BALLS_PER_BANK) -> None:
        self.board = board
        self.banks = Banks(gpu, per_bank)
        self.path = gpu.ctx.buffer(bytes(8 * PATH_LENGTH))
        self.spares = 0
        """The last so many balls wait until they are dropped."""
        self.streaming = True
        """Otherwise every ball is as a spare is: once it has fallen, it waits."""
        self.listener: Callable[[NDArray[np.uint8]], None] | None = None
        """Is given each ball's place in `landings`, in order of step and then of number, `lag` dispatches late."""
        self._gpu = gpu
        self._foreseen: dict[tuple[int, int], moderngl.Texture] = {}
        self._unheard: deque[Pending[NDArray[np.uint8]]] = deque()
        self._lag = lag
        self._seed = mix(seed)
        self._tally = Counters(gpu, _COUNTERS, _STRIPES, lag)

    @property
    def landings(self) -> list[int]:
        """Left of the bins, in each bin, and right of them, up to `lag` dispatches ago."""
        return self._tally.totals[: self.board.rows + 3]

    @landings.setter
    def landings(self, counts: list[int]) -> None:
        self.settle()
        self._tally.totals[:_THUNKS] = counts + [0] * (_THUNKS - len(counts))

    @property
    def bins(self) -> list[int]:
        return self.landings[1:-1]

    @property
    def count(self) -> int:
        """Without the spares."""
        return self.banks.count - self.spares

    def settle(self) -> None:
        self._tally.settle()
        self._tell_listener(0)

    def _tell_listener(self, lag: int) -> None:
        while self.listener and len(self._unheard) > lag:
            self.listener(self._unheard.popleft()())

    def take_thunk(self) -> bool:
        """Whether a ball has struck a peg since the last call."""
        return self._tally.take(_THUNKS) > 0

    def resize(self, count: int, step: int, spares: int = 0) -> None:
        """The spares come on top of `count`, and start afresh if either number changes."""
        kept = self.count
        if (count, spares) != (kept, self.spares):
            self.banks.resize(count + spares)
            self.spares = spares
            self.release(min(kept, count), step)

    def release(self, first: int, step: int, count: int | None = None) -> None:
        """Start so many balls afresh, or all, from number `first`."""
        self._release(first, self.banks.count if count is None else first + count, step)

    def drop(self, first: int, count: int, step: int, hand: tuple[int, int] | None = None) -> None:
        """Let go those of these balls that are waiting, from the spawn point or from a fix15 place."""
        self._release(first, first + count, step, dropping=True, by_hand=bool(hand), hand=hand or (0, 0))

    def unstick(self, step: int) -> None:
        """Drop again any ball that is stuck on a peg."""
        self._release(0, self.banks.count, step, dropping=True, unsticking=True)

    def _release(self, first: int, past: int, step: int, **how: object) -> None:
        kernel = self._gpu.kernel(HERE / "release.comp", **self._rule)
        usual = {"dropping": False, "by_hand": False, "unsticking": False, "spread": self.board.fall_steps}
        uniforms = self._uniforms(step) | usual | how
        for bank in self.banks:
            first_new = max(first - bank.start, 0)
            past_new = min(past - bank.start, bank.count)
            if first_new < past_new:
                height = groups(past_new, WIDTH) - first_new // WIDTH
                kernel.run(1, height, first_new=first_new, past_new=past_new, **bank.bind(), **uniforms)

    def due_to_land(self) -> NDArray[np.intp]:
        """The numbers of the balls in flight that will be counted. This waits for the GPU."""
        notes = self.banks.read_notes()
        return np.flatnonzero((notes >= 0) & (notes & _COUNTED == 0))

    def discount(self) -> None:
        """The balls in flight fall on, but will not be counted."""
        for bank in self.banks:
            self._gpu.kernel(HERE / "discount.comp").run(1, bank.motions.height, **bank.bind())

    def advance(self, step: int, steps: int, plot: Plot | None = None, traced: bool = False) -> None:
        """Take `steps` from step number `step`. With none, only plot."""
        most = _SHORTER_THAN_A_FALL if self.listener else _MOST_STEPS
        for done in range(0, max(steps, 1), most):
            batch = min(steps - done, most)
            uniforms = self._uniforms(step + done) | {"steps": batch}
            if traced:
                self._trace(uniforms)
            if self.listener and batch:
                self._unheard.append(self._foresee(batch, uniforms))
                self._tell_listener(self._lag)
            last_plot = plot if done + batch == steps else None
            self._tally.begin(0)
            if self._gpu.software and self._gpu.plan.balls.drawn and (last_plot or batch <= _MOST_DRAWN):
                self._draw_over(step + done, batch, last_plot)
            else:
                self._dispatch(step + done, batch, last_plot)
            self._tally.end()

    def render_frame(self, step: int, steps: int, plot: Plot) -> None:
        """Add to a density where the balls will be at each of the coming `steps`, and leave them where they are."""
        kernel = self._gpu.kernel(HERE / "expose.comp", **self._rule)
        uniforms = self._uniforms(step) | plot.bind()
        for bank in self.banks:
            for first, count in self._gpu.slices(bank.motions.height, WIDTH * steps, self._gpu.plan.most_ball_steps):
                kernel.run(1, count, first_row=first, steps=steps, **bank.bind(), **uniforms)

    def _draw_over(self, step: int, steps: int, plot: Plot | None) -> None:
        """Take a frame's steps, or the last of more, with `step.frag`. No watchdog times llvmpipe, so it is whole."""
        if steps > _MOST_DRAWN:
            self._dispatch(step, steps - 1, None)
            self._draw_over(step + steps - 1, 1, plot)
            return
        step_pass = self._gpu.fragment_pass(HERE / "step.frag", **self._defines(plot))
        for done in range(max(steps, 1)):
            uniforms = self._uniforms(step + done) | (plot.bind() if plot else {})
            if done < steps - 1:
                uniforms["plot_bottom"] = _NOWHERE
            for bank in self.banks:
                self._gpu.ctx.memory_barrier()
                whole = (0, 0, WIDTH, bank.notes.height)
                step_pass.draw(bank.target, whole, moving=steps > 0, **bank.bind(), **uniforms)
            self._gpu.ctx.memory_barrier()

    def _defines(self, plot: Plot | None) -> dict[str, Define]:
        return self._rule | {"PLOT": (None, "centres", "density").index(plot and plot.kind), "STRIPES": _STRIPES}

    def _dispatch(self, step: int, steps: int, plot: Plot | None) -> None:
        uniforms = self._uniforms(step) | {"steps": steps} | (plot.bind() if plot else {})
        plan = self._gpu.plan
        division = plan.balls
        kernel = self._gpu.kernel(
            HERE / "step.comp",
            GROUP_X=division.group_x,
            GROUP_Y=division.group_y,
            RUN=division.run,
            PAIRED=division.paired,
            SHORTER_THAN_A_FALL=_SHORTER_THAN_A_FALL,
            **self._defines(plot),
        )
        across = WIDTH // division.group_x // (2 if division.paired else 1)
        band = division.group_y * division.run
        for bank in self.banks:
            bands = groups(bank.motions.height, band)
            for first, count in self._gpu.slices(bands, band * WIDTH * max(steps, 1), plan.most_ball_steps):
                kernel.run(across, count, first_row=first * band, **bank.bind(), **uniforms)

    def _trace(self, uniforms: dict[str, object]) -> None:
        self.path.bind_to_storage_buffer(1)
        kernel = self._gpu.kernel(HERE / "trace.comp", PATH_LENGTH=PATH_LENGTH, **self._rule)
        kernel.run(**next(iter(self.banks)).bind(), **uniforms)

    def _foresee(self, steps: int, uniforms: dict[str, object]) -> Pending[NDArray[np.uint8]]:
        """Where the balls will land in the coming steps."""
        kernel = self._gpu.kernel(HERE / "landings.comp", **self._rule)
        sizes = {bank.notes.size for bank in self.banks}
        if sizes != self._foreseen.keys():
            self._foreseen = {size: self._gpu.image(size, 1, "u4", zeroed=False) for size in sizes}
        found = []
        for bank in self.banks:
            image = self._foreseen[bank.notes.size]
            image.bind_to_image(2)
            for first, count in self._gpu.slices(image.height, WIDTH * steps, self._gpu.plan.most_ball_steps):
                kernel.run(1, count, first_row=first, **bank.bind(), **uniforms)
            found.append(request(image))

        def places() -> NDArray[np.uint8]:
            landed = np.concatenate([words[words > 0] for words in (bank() for bank in found)])
            return np.asarray(landed[np.argsort(landed >> 8, kind="stable")] & 255, np.uint8)

        return places

    @property
    def _rule(self) -> dict[str, Define]:
        """The ideal rule's hops never reach the glass."""
        return {"RULE": HERE / f"{self.board.rule}.glsl", "GLASS": self.board.glass and self.board.rule != "ideal"}

    def _uniforms(self, step: int) -> dict[str, object]:
        first_spare = self.count if self.streaming else 0
        return self.board.uniforms | {"seed": self._seed, "first_step": step & MASK, "first_spare": first_spare}
