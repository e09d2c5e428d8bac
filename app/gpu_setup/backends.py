"""The ways to reach this machine's renderers, in the order in which they are tried."""

import ctypes
import os
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

LIBEGL = "libEGL.so.1"
_LLVMPIPE = {"GALLIUM_DRIVER": "llvmpipe", "MESA_LOADER_DRIVER_OVERRIDE": None, "GALLIUM_NOOP": None}
_NVIDIA = {"__NV_PRIME_RENDER_OFFLOAD": "1", "__GLX_VENDOR_LIBRARY_NAME": "nvidia"}
_MESA_EGL = Path("/usr/share/glvnd/egl_vendor.d/50_mesa.json")


@dataclass(frozen=True)
class Backend:
    """One way to open an OpenGL context.

    Without a window, EGL numbers the devices. A window's driver is chosen by variables that the drivers read.
    """

    windowed: bool
    device: int = 0
    variables: Mapping[str, str | None] = field(default_factory=dict)
    hardware_only: bool = False
    """If it leads to software, a later route may yet lead to a card."""


def backends(windowed: bool) -> list[Backend]:
    """Hardware first, and last `software_route`."""
    if sys.platform != "linux":
        usual = [Backend(windowed)]
    elif windowed:
        usual = _window_routes()
    else:
        usual = [Backend(False, device) for device in range(_egl_devices())]
    if os.environ.get("LIBGL_ALWAYS_SOFTWARE", "").lower() in ("1", "true", "y", "yes"):
        usual = usual[:1] if windowed else usual[-1:]
    return [*(replace(route, hardware_only=True) for route in usual[:-1]), *usual[-1:], software_route(windowed)]


def software_route(windowed: bool) -> Backend:
    if sys.platform != "linux":
        return Backend(windowed, variables=_LLVMPIPE)
    if not windowed:
        return Backend(False, max(_egl_devices() - 1, 0), _LLVMPIPE)  # Mesa comes last, and lists llvmpipe last
    mesa = {"LIBGL_ALWAYS_SOFTWARE": "1", "__GLX_VENDOR_LIBRARY_NAME": "mesa"}
    if _MESA_EGL.exists():
        mesa["__EGL_VENDOR_LIBRARY_FILENAMES"] = str(_MESA_EGL)
    return Backend(True, variables=_LLVMPIPE | mesa)


def _window_routes() -> list[Backend]:
    """The display's own GPU, and then any that can draw for it."""
    others = [{"DRI_PRIME": str(number)} for number in range(1, len(list(Path("/dev/dri").glob("renderD*"))))]
    if Path("/proc/driver/nvidia").exists():
        others.append(_NVIDIA)
    return [Backend(True, variables=variables) for variables in [{}, *others]]


def _egl_devices() -> int:
    try:
        egl = ctypes.CDLL(LIBEGL)
    except OSError:
        return 0
    egl.eglGetProcAddress.restype = ctypes.c_void_p
    prototype = ctypes.CFUNCTYPE(ctypes.c_uint, ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p)
    count = ctypes.c_int()
    prototype(egl.eglGetProcAddress(b"eglQueryDevicesEXT"))(0, None, ctypes.byref(count))
    return count.value
