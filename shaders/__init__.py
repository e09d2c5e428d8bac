"""Drawing GLSL."""

from pathlib import Path

SHADERS = Path(__file__).parent
