"""Chooses between X11 and Wayland, before pyGLFW is imported and picks by XDG_SESSION_TYPE."""

from collections.abc import Mapping
from pathlib import Path

_DIRECT = 2
"""The kernel's mark of a device that is touched where it shows."""


def glfw_variant(variables: Mapping[str, str], inputs: Path = Path("/sys/class/input")) -> str | None:
    """A service or a kiosk's own pipeline sets no session type, so a display that is alone on offer is the one.

    GLFW's Wayland has no touch, so a machine with a touch screen uses Xwayland.
    """
    offered = [kind for kind, name in (("x11", "DISPLAY"), ("wayland", "WAYLAND_DISPLAY")) if variables.get(name)]
    if len(offered) == 1:
        return offered[0]
    if offered and any(int(path.read_text().split()[-1], 16) & _DIRECT for path in inputs.glob("input*/properties")):
        return "x11"
    return None
