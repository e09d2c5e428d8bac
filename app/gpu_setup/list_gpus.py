"""Checks every renderer that can be reached afresh, for `pegpond doctor`."""

from collections.abc import Iterator
from contextlib import closing

from app.gpu_setup.backends import routes
from app.gpu_setup.contexts import Context
from app.gpu_setup.selfcheck import check
from app.gpu_setup.selfcheck_cache import Verdict
from compute.driver import GpuError


def survey(with_window: bool) -> Iterator[Verdict | GpuError]:
    """One for each renderer, and one for each distinct reason why a route has no OpenGL 4.3."""
    seen = set()
    for route in [*(routes(windowed=True) if with_window else ()), *routes(windowed=False)]:
        try:
            with closing(Context(route)) as context:
                identity = f"{context.gpu.name} {context.gpu.version}"
                result: Verdict | GpuError | None = None if identity in seen else check(context)
        except GpuError as error:
            identity = str(error)
            result = None if identity in seen else error
        seen.add(identity)
        if result:
            yield result
