"""The application: command line, loop, display, sound and scenes."""

import os

from app.glfw_platform import glfw_variant

_variant = glfw_variant(os.environ)
if _variant:
    os.environ.setdefault("PYGLFW_LIBRARY_VARIANT", _variant)
