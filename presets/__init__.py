"""Built-in presets and shows."""

from pathlib import Path

PRESETS = Path(__file__).parent
