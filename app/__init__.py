"""The application: command line, loop, display, sound and scenes."""

import os

# pyGLFW picks its X11 or its Wayland library on import, by XDG_SESSION_TYPE, which a service or a kiosk's own
# compositor does not set. Where only one kind of display is on offer, that is the one.
_displays = [kind for kind, name in (("x11", "DISPLAY"), ("wayland", "WAYLAND_DISPLAY")) if os.environ.get(name)]
if len(_displays) == 1:
    os.environ.setdefault("PYGLFW_LIBRARY_VARIANT", _displays[0])
