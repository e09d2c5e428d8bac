"""Has a show's shaders compiled by another process, the first time that a driver meets them.

A shader can take a third of a second to compile. Drivers keep the result on disk, where a window finds it in a few
hundredths. An empty file in the cache stands for each kind of preset that has had its turn.
"""

import hashlib
import time
from collections.abc import Sequence
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from app.config.files import folders
from app.live.monitor import Monitor
from app.live.thumbnails import wordless_form
from app.live.trials import pixels_tried
from app.processes import Errand
from app.shows.presets import Preset
from compute.gpu import Gpu

_PATIENCE_SECONDS = 45


class ShaderCompiler:
    def __init__(self, gpu: Gpu, monitor: Monitor) -> None:
        self._gpu = gpu
        self._monitor = monitor
        self._show: Sequence[Preset] = ()
        self._due: dict[Path, Preset] = {}
        self._errand: Errand | None = None
        self._deadline = 0.0

    def is_done_with(self, show: Sequence[Preset], place: int) -> bool:
        """It never waits. A process that fails is not tried again, since the window can compile for itself."""
        if show is not self._show:
            self.close()
            self._show = show
            self._start(place)
        if self._errand and (self._errand.has_ended() or time.monotonic() > self._deadline):
            self.close()
            with suppress(OSError):
                for mark in self._due:
                    mark.parent.mkdir(parents=True, exist_ok=True)
                    mark.touch()
        return not self._errand

    def close(self) -> None:
        if self._errand:
            self._errand.close()
        self._errand = None

    def _start(self, place: int) -> None:
        """The preset at `place` is on the display, and so is compiled already."""
        kinds = {self._mark(preset): preset for other, preset in enumerate(self._show) if other != place}
        self._due = {mark: preset for mark, preset in kinds.items() if not mark.exists()}
        if self._due:
            presets = [wordless_form(preset) for preset in self._due.values()]
            given = self._gpu.name, self._monitor.transform.upright, pixels_tried(self._monitor), presets
            self._errand = Errand("app.export.compiling", given)
            self._deadline = time.monotonic() + _PATIENCE_SECONDS

    def _mark(self, preset: Preset) -> Path:
        """Words and switches choose a preset's shaders. A number seldom does."""
        choices = [(name, value) for name, value in preset.params if isinstance(value, bool | str | None)]
        key = repr((self._gpu.name, self._gpu.version, metadata.version("pegpond"), preset.scene, choices))
        return folders().user_cache_path / "compiled" / hashlib.sha256(key.encode()).hexdigest()[:16]
