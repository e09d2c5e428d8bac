"""`render`: the loop with no clock, its events from a file and its output to files."""

import time
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from app.config.files import replacing, write_csv
from app.config.presets import Preset
from app.config.show import load_show
from app.display.presenter import Size
from app.errors import MISTAKES, UserError
from app.export.camera import Camera
from app.export.film import Film
from app.export.video import video_kind
from app.loop.recording import Recording, read_recording
from app.loop.session import Session
from app.loop.snapshot import Snapshot, save_snapshot
from compute.gpu import Gpu

_SECONDS_A_BATCH = 0.25
_SHOWN_TAIL = 32


@dataclass(frozen=True)
class Outputs:
    save: Path | None = None
    png: Path | None = None
    video: Path | None = None
    wav: Path | None = None
    csv: Path | None = None


def start(
    gpu: Gpu,
    preset: Preset,
    values: Mapping[str, Any],
    seed: int | None = None,
    events: Path | None = None,
    load: Path | None = None,
) -> tuple[Session, Recording | None]:
    """A snapshot's or a recording's own preset and seed come before `preset`, and `values` and `seed` before those."""
    recording = read_recording(events) if events else None
    snapshot = Snapshot(load, gpu.memory) if load else None
    resume = snapshot.resume if snapshot else None
    header = resume or (recording.header if recording else None)
    if header:
        where = load if resume else events
        if (stored := header.resolve(where)).scene != preset.scene:
            raise UserError(f"{where}: it is of the preset {stored.name}, a different scene from {preset.name}.")
        preset = stored
    if not resume:
        preset = preset.with_values(values, "--set")
    if seed is None:
        seed = header.seed if header else 0

    walks = (
        recording
        and not recording.header
        and any(e.control in ("next", "previous", "program") for e in recording.events)
    )
    session = Session(gpu, preset, seed, load_show().presets if walks else (), step=resume.entered if resume else 0)
    if snapshot:
        snapshot.restore(session)
        asked = session.scene.params.changed(values, "--set")
        if lost := [
            name for name in session.scene.fixed if getattr(asked, name) != getattr(session.scene.params, name)
        ]:
            raise UserError(f"--set: {lost[0]} cannot change in a scene that is resumed from {load}.")
        session.set_values(values, "--set")
    return session, recording


def render(
    session: Session,
    steps: int,
    outputs: Outputs,
    recording: Recording | None = None,
    size: Size | None = None,
    progress: Callable[[int], None] = lambda steps: None,
) -> None:
    """Every file is claimed before the first step, and replaces what was there only after the last."""
    if outputs.video:
        video_kind(outputs.video)
    wanted = {name: path for name, path in vars(outputs).items() if path}
    if len({path.resolve() for path in wanted.values()}) < len(wanted):
        raise UserError(f"Each of {', '.join(f'--{name}' for name in wanted)} needs a file of its own.")
    with ExitStack() as files:
        drafts = replace(outputs, **{name: files.enter_context(replacing(path)) for name, path in wanted.items()})
        film = Film(session, steps, files, drafts.video, drafts.wav, size) if drafts.video or drafts.wav else None
        _play(session, session.step + steps, recording, film, outputs, progress)
        if drafts.png:
            Camera(session, size).shoot().save(drafts.png, "PNG")
        if drafts.csv:
            write_csv(drafts.csv, session.scene.table())
        if drafts.save:
            save_snapshot(session, drafts.save)


def _play(
    session: Session,
    end: int,
    recording: Recording | None,
    film: Film | None,
    outputs: Outputs,
    progress: Callable[[int], None],
) -> None:
    events = deque(event for event in (recording.events if recording else ()) if event.step >= session.step)
    # The last steps before a picture go in one batch, so that an afterglow does not depend on the machine's speed.
    tail = end - _SHOWN_TAIL if outputs.png else end
    batch = 1 if film else 64
    while session.step < end:
        while recording and events and events[0].step == session.step:
            event = events.popleft()
            try:
                session.apply(event.control, event.value)
            except MISTAKES as error:
                raise UserError(f"{recording.path}, line {event.line}: {error}") from None
        in_tail = session.step >= tail
        stop = min(end if in_tail else tail, events[0].step if events else end, session.step + batch)
        steps, began = stop - session.step, time.perf_counter()
        session.advance(steps, shown=in_tail or bool(outputs.video))
        if film:
            film.add_step()
        elif steps == batch and time.perf_counter() - began < _SECONDS_A_BATCH:
            batch *= 2
        session.gpu.collect()
        progress(steps)
