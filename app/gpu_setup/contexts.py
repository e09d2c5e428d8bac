"""Opens an OpenGL 4.3 context by a route, and closes it so thoroughly that another driver can take its place."""

import ctypes
import os
import sys
from collections.abc import Mapping
from contextlib import ExitStack
from typing import Any

import moderngl

from app.gpu_setup.backends import LIBEGL, Backend
from compute.driver import GpuError
from compute.gpu import Gpu


class Context:
    """An OpenGL context.

    Raises `GpuError` if the route has no OpenGL 4.3. The route's variables stay set while it is open.
    """

    def __init__(self, route: Backend) -> None:
        self.route = route
        self.window: Any = None
        """GLFW's handle, of a window that is hidden so far."""
        with ExitStack() as undo:
            undo.callback(_set_variables, {name: os.environ.get(name) for name in route.variables})
            _set_variables(route.variables)
            self.gpu = Gpu(self._windowed(undo) if route.windowed else self._headless(undo))
            self._undo = undo.pop_all()

    def close(self) -> None:
        self._undo.close()

    def _windowed(self, undo: ExitStack) -> moderngl.Context:
        from app.gpu_setup import glfw_init

        undo.callback(glfw_init.close)
        self.window = glfw_init.hidden_window()
        moderngl.init_context(glfw_init.Loader())
        return moderngl.get_context()

    def _headless(self, undo: ExitStack) -> moderngl.Context:
        try:
            ctx = self._standalone(430)
        except Exception as error:  # glcontext raises the bare class
            raise GpuError(self._what_it_offers(error)) from error
        _end_with(undo, ctx)
        return ctx

    def _what_it_offers(self, error: Exception) -> str:
        try:
            ctx = self._standalone(210)
        except Exception:
            return f"Graphics device {self.route.device} cannot be opened ({error})."
        offer = f"{ctx.info['GL_RENDERER']} has only OpenGL {ctx.info['GL_VERSION'].split()[0]}, and 4.3 is needed."
        with ExitStack() as undo:
            _end_with(undo, ctx)
        return offer

    def _standalone(self, version: int) -> moderngl.Context:
        how: dict[str, Any] = {}
        if sys.platform == "linux":
            how = {"backend": "egl", "device_index": self.route.device, "libegl": LIBEGL, "libgl": "libGL.so.1"}
        return moderngl.create_context(require=version, standalone=True, **how)


def _end_with(undo: ExitStack, ctx: moderngl.Context) -> None:
    """Mesa reads its variables only when a display is first opened, and glcontext never closes one."""
    if sys.platform == "linux":
        egl = ctypes.CDLL(LIBEGL)
        egl.eglGetCurrentDisplay.restype = ctypes.c_void_p
        undo.callback(egl.eglTerminate, ctypes.c_void_p(egl.eglGetCurrentDisplay()))
        undo.callback(egl.eglReleaseThread)
    undo.callback(ctx.release)


def _set_variables(variables: Mapping[str, str | None]) -> None:
    for name, value in variables.items():
        if value is None:
            os.environ.pop(name, None)
        else:
            os.environ[name] = value
