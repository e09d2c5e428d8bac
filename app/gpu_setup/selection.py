"""Chooses the first GPU that has OpenGL 4.3 and passes the self-check, hardware before llvmpipe."""

import logging
import sys
from collections.abc import Callable
from contextlib import ExitStack

from app.errors import UserError
from app.gpu_setup.backends import backends, software_route
from app.gpu_setup.contexts import Context
from app.gpu_setup.selfcheck import check
from app.gpu_setup.selfcheck_cache import SelfCheckResult, load_result
from app.gpu_setup.tuning import Tuning
from compute.driver import GpuError

SOFTWARE = "software"
log = logging.getLogger(__name__)


class SelectedGpu:
    """The GPU in use. `wanted` is part of a renderer's name, which is then used whatever its verdict."""

    def __init__(
        self, windowed: bool = False, wanted: str | None = None, waiting: Callable[[], None] = lambda: None
    ) -> None:
        if sys.platform == "darwin":
            raise GpuError("macOS has no OpenGL compute shaders. Pegpond runs on Linux and Windows.")
        self.problem: str | None = None
        self._waiting = waiting
        self._context, verdict = self._named(windowed, wanted) if wanted else self._best(windowed)
        self.gpu = self._context.gpu
        self.window = self._context.window
        self.tuning = Tuning(self._context, verdict)
        if self.problem:
            log.warning("%s", self.problem)

    def close(self) -> None:
        self.tuning.close()
        self._context.close()

    def _verdict(self, context: Context) -> SelfCheckResult:
        return load_result(context.gpu) or check(context, self._waiting)

    def _best(self, windowed: bool) -> tuple[Context, SelfCheckResult]:
        passed_over: list[str] = []
        for route in backends(windowed):
            with ExitStack() as unused:
                try:
                    context = Context(route)
                except GpuError as error:
                    passed_over.append(str(error))
                    continue
                unused.callback(context.close)
                if context.gpu.software and route.hardware_only:
                    continue
                verdict = self._verdict(context)
                if verdict.fault:
                    passed_over.append(failure(verdict))
                    continue
                unused.pop_all()
            if passed_over:
                instead = "the processor (llvmpipe)" if context.gpu.software else context.gpu.name
                self.problem = f"{_joined(passed_over)} Pegpond draws on {instead} instead; see pegpond doctor."
            return context, verdict
        raise GpuError(f"No graphics can be used. {_joined(passed_over)} {_advice()}")

    def _named(self, windowed: bool, wanted: str) -> tuple[Context, SelfCheckResult]:
        software = wanted.lower() == SOFTWARE
        names = []
        for route in [software_route(windowed)] if software else backends(windowed):
            try:
                context = Context(route)
            except GpuError:
                continue
            gpu = context.gpu
            if gpu.software if software else wanted.lower() in gpu.name.lower():
                verdict = self._verdict(context)
                if verdict.fault:
                    self.problem = f"{failure(verdict)} It is used because --gpu names it, so results may be wrong."
                return context, verdict
            names.append(gpu.name)
            context.close()
        found = "; ".join(dict.fromkeys(names)) or "none"
        raise UserError(f"--gpu {wanted}: no renderer with OpenGL 4.3 has this in its name. Found: {found}.")


def failure(verdict: SelfCheckResult) -> str:
    return f"{verdict.renderer} fails the self-check: {verdict.fault}."


def _joined(causes: list[str]) -> str:
    return " ".join(dict.fromkeys(causes))


def _advice() -> str:
    if sys.platform == "win32":
        return "Install the graphics card's own driver."
    return "Update the graphics driver, or install Mesa (libgl1-mesa-dri and libegl1), which needs no card."
