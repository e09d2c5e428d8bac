"""The connection to the desktop, through GLFW."""

import logging
import os
import warnings
from pathlib import Path
from typing import Any

import glfw

from compute.driver import GpuError

log = logging.getLogger(__name__)


def has_display() -> bool:
    try:
        Path.cwd()
    except OSError:  # it has been deleted, and pyGLFW asks for it
        os.chdir(next(folder for folder in (Path.home(), Path(os.sep)) if folder.is_dir()))
    with warnings.catch_warnings(action="ignore", category=glfw.GLFWError):
        return bool(glfw.init())


def on_wayland() -> bool:
    return bool(glfw.get_platform() == glfw.PLATFORM_WAYLAND)


def hidden_window() -> Any:
    """Its context is made current."""
    if not has_display():
        raise GpuError("The display cannot be opened.")
    # A monitor can go between two calls, and Wayland refuses to say where a window is. Neither matters.
    glfw.set_error_callback(lambda _code, text: log.debug("GLFW: %s", text))
    for hint, value in (
        (glfw.CONTEXT_VERSION_MAJOR, 4),
        (glfw.CONTEXT_VERSION_MINOR, 3),
        (glfw.OPENGL_PROFILE, glfw.OPENGL_CORE_PROFILE),
        (glfw.CONTEXT_ROBUSTNESS, glfw.LOSE_CONTEXT_ON_RESET),  # so that a reset is reported
        (glfw.DEPTH_BITS, 0),
        (glfw.STENCIL_BITS, 0),
        (glfw.AUTO_ICONIFY, False),
        (glfw.VISIBLE, False),
    ):
        glfw.window_hint(hint, value)
    glfw.window_hint_string(glfw.WAYLAND_APP_ID, "pegpond")
    handle = glfw.create_window(640, 480, "Pegpond", None, None)
    if not handle:
        cause = os.fsdecode(glfw.get_error()[1] or "")
        raise GpuError(f"The display's graphics driver has no OpenGL 4.3 ({cause}).")
    glfw.make_context_current(handle)
    return handle


def close() -> None:
    glfw.terminate()


class Loader:
    """The loader of OpenGL functions for a GLFW window.

    For moderngl, whose own search for the library starts processes and can find the wrong one.
    """

    def load_opengl_function(self, name: str) -> int:
        return int(glfw.get_proc_address(name) or 0)

    def __enter__(self) -> None:
        """The window's context is always current."""

    def __exit__(self, *_: object) -> None:
        """It stays so."""

    def release(self) -> None:
        """GLFW owns it."""
