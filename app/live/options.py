"""What `pegpond run` was asked for. This stays light to import, for the supervisor's sake."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from app.osc.endpoint import Endpoint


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
    exhibit: bool = False
    offers_saved_tanks: bool = False
