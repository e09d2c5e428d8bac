"""The process that draws the picker's pictures. It is given pairs of a path and a stored preset."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from app.config.files import atomic_write, os_errors_as_user_errors
from app.config.params import FullscreenParams
from app.errors import USER_ERRORS
from app.export.offscreen import OffscreenRenderer
from app.gpu_setup.selection import SelectedGpu
from app.jobs import lower_priority, serve_job
from app.session.session import Session
from app.shows.presets import Preset, StoredPreset
from compute.gpu import Gpu

SIZE = (640, 360)
_SECONDS = 7
_SHOWN_STEPS = 32
_SMALLER = 5
"""Than its usual size, for a preset that sizes itself."""


def draw(gpu: Gpu, preset: Preset, path: Path) -> None:
    """After it has played itself for a while."""
    if isinstance(preset.params, FullscreenParams):
        preset = preset.with_values({"clean": True}, path)
    sizing = preset.open_sizing
    if sizing:
        preset = preset.with_values({sizing.name: max(sizing.usual // _SMALLER, sizing.least)}, path)
    session = Session(gpu, replace(preset, title=""), aspect_of=lambda _: SIZE[0] / SIZE[1])
    session.apply("attract", 1)
    session.advance(_SECONDS * session.scene.rate - _SHOWN_STEPS, shown=False)
    session.advance(_SHOWN_STEPS, shown=True)
    with os_errors_as_user_errors(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    with atomic_write(path) as draft:
        OffscreenRenderer(session, SIZE).to_image().save(draft)


def main(jobs: list[tuple[str, object]]) -> None:
    lower_priority()
    gpu = SelectedGpu().gpu
    for path, stored in jobs:
        with suppress(*USER_ERRORS):
            draw(gpu, StoredPreset.parse(stored, path).resolve(path), Path(path))


if __name__ == "__main__":
    serve_job(main)
