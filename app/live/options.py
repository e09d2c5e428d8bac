"""What `pegpond run` was asked for. This stays light to import, for the supervisor's sake."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from app.camera.source import CameraSource, CameraView
from app.config.file_tracking import absolute
from app.osc.endpoint import Endpoint
from app.staff.console_options import ConsoleOptions
from app.staff.console_process import ConsoleProcess


@dataclass(frozen=True)
class Options:
    """The options of `pegpond run`."""

    seed: int = 0
    preset: str | None = None
    values: Sequence[str] = ()
    show: Path | None = None
    size: tuple[int, int] | None = None
    seconds: float | None = None
    serial: Sequence[str] = ()
    midi: Sequence[str] = ()
    record: Path | None = None
    status: Path | None = None
    settings: Path | None = None
    monitor: str | None = None
    rotation: int | None = None
    gpu: str | None = None
    language: str | None = None
    midi_out: str = ""
    listen: str = ""
    osc: Endpoint | None = None
    console: ConsoleOptions | None = None
    clean: bool = False
    fullscreen: bool = False
    camera: CameraSource | None = None
    camera_view: CameraView | None = None
    exhibit: bool = False
    offers_saved_tanks: bool = False
    detail: str | None = None

    def start_console(self) -> ConsoleProcess | None:
        run = {name: getattr(self, name) for name in ("show", "preset", "settings", "exhibit")}
        return ConsoleProcess(self.console, **run) if self.console else None

    def with_absolute_paths(self) -> "Options":
        """These still hold once the current folder has been deleted, or replaced by a new copy."""
        return replace(
            self,
            preset=self.preset and _absolute_unless_a_name(self.preset),
            show=self.show and Path(_absolute_unless_a_name(str(self.show))),
            listen=_absolute_unless_a_name(self.listen),
            record=self.record and absolute(self.record),
            status=self.status and absolute(self.status),
            settings=self.settings and absolute(self.settings),
        )


def _absolute_unless_a_name(given: str) -> str:
    path = Path(given)
    return str(absolute(path)) if path.suffix or len(path.parts) > 1 else given
