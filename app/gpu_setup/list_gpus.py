"""Checks every renderer that can be reached afresh, for `pegpond doctor`."""

from collections.abc import Iterator
from contextlib import closing

from app.gpu_setup.backends import backends
from app.gpu_setup.contexts import Context
from app.gpu_setup.selfcheck import check
from app.gpu_setup.selfcheck_cache import SelfCheckResult
from compute.driver import GpuError


def check_every_gpu(with_window: bool) -> Iterator[SelfCheckResult | GpuError]:
    """One for each renderer, and one for each distinct reason why a route has no OpenGL 4.3."""
    seen = set()
    for route in [*(backends(windowed=True) if with_window else ()), *backends(windowed=False)]:
        try:
            with closing(Context(route)) as context:
                identity = f"{context.gpu.name} {context.gpu.version}"
                result: SelfCheckResult | GpuError | None = None if identity in seen else check(context)
        except GpuError as error:
            identity = str(error)
            result = None if identity in seen else error
        seen.add(identity)
        if result:
            yield result
