"""What the benchmarks of a real window share."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from benchmarks.soak import alone_in
from tests.rig.touchscreen import TouchDesktop


def late_share(first: dict[str, Any], last: dict[str, Any]) -> float:
    """Of the frames between two statuses."""
    return float((last["late_frames"] - first["late_frames"]) / (last["frames"] - first["frames"]))


@contextmanager
def touch_screen() -> Iterator[tuple[TouchDesktop, Path]]:
    """As the display, with a folder that stands for the user's own."""
    with tempfile.TemporaryDirectory() as folder:
        alone_in(Path(folder))
        with TouchDesktop(Path(folder)) as glass:
            os.environ["DISPLAY"] = glass.display
            yield glass, Path(folder)
