"""`render`: the loop with no clock, its events from a file and its output to files."""

import logging
import time
from collections import deque
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from app.config.files import replacing, write_csv
from app.config.outputs import check_outputs, check_suffix
from app.display.surface import Size
from app.errors import MISTAKES, UserError
from app.export.camera import Camera
from app.export.film import Film
from app.export.following import Following
from app.export.video import VIDEO_KINDS
from app.loop.fitting import Fitter
from app.loop.recording import Recording, read_recording
from app.loop.session import Session
from app.loop.snapshot import Snapshot, save_snapshot
from app.picture.showing import Showing
from app.shows.presets import Preset, unused_values
from app.shows.show import Show, check_preset_words, load_show
from app.signals import unwinding_on_stop_signals
from compute.gpu import Gpu

_SECONDS_A_BATCH = 0.25
_SHOWN_TAIL = 32
_TABLE_SUFFIXES = (".csv", ".txt", ".dat", "")
_SUFFIXES = {
    "--save": (".npz", ""),
    "--png": (".png", ""),
    "--video": tuple(VIDEO_KINDS),
    "--wav": (".wav", ""),
    "--csv": _TABLE_SUFFIXES,
    "--probes": _TABLE_SUFFIXES,
    "--landings": _TABLE_SUFFIXES,
}
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Outputs:
    save: Path | None = None
    png: Path | None = None
    video: Path | None = None
    wav: Path | None = None
    csv: Path | None = None
    probes: Path | None = None
    landings: Path | None = None

    def check(self, inputs: Collection[Path], snapshot: Path | None) -> None:
        """The `snapshot` that was loaded is the one input that an output may replace, and only `save` may."""
        wanted = {f"--{name}": path for name, path in vars(self).items() if path}
        check_outputs(wanted, inputs)
        check_outputs(wanted | {"--save": None}, [snapshot])
        for option, path in wanted.items():
            check_suffix(option, path, _SUFFIXES[option])


def start(
    gpu: Gpu,
    preset: Preset,
    values: Mapping[str, Any],
    seed: int | None = None,
    events: Path | None = None,
    load: Path | None = None,
    fit: bool = False,
    size: Size | None = None,
    show: Show | None = None,
    language: str | None = None,
) -> tuple[Session, Recording | None]:
    """A snapshot's or a recording's own preset and seed come before `preset`, and `values` and `seed` before those.

    Their world keeps its shape. Any other is laid out for a picture of `size`.
    """
    recording = read_recording(events) if events else None
    snapshot = Snapshot(load, gpu.memory) if load else None
    resume = snapshot.resume if snapshot else None
    header = resume or (recording.header if recording else None)
    where = load if resume else events
    if header and where:
        if (stored := header.resolve(where)).scene != preset.scene:
            raise UserError(f"{where}: it is of the preset {stored.name}, a different scene from {preset.name}.")
        preset = stored
    elif show:
        preset = next((entry for entry in show.presets if entry.name == preset.name), preset)
    if show:
        preset = show.dress(preset)
    if language:
        preset = preset.starting_in(language)
    if not resume:
        preset = preset.with_values(values, "--set")
        for line in unused_values([preset]):
            log.warning("%s", line)
    if seed is None:
        seed = header.seed if header else 0

    walks = (
        recording
        and not recording.header
        and any(e.control in ("next", "previous", "program") for e in recording.events)
    )
    session = Session(
        gpu,
        preset,
        seed,
        _walked(show or load_show(), language) if walks else (),
        step=resume.entered if resume else 0,
        fitter=Fitter(gpu) if fit else None,
        aspect_of=(lambda each: Showing(each, size).aspect) if size and not (header or snapshot) else None,
    )
    if snapshot:
        snapshot.restore(session)
        asked = session.scene.params.changed(values, "--set")
        if lost := [
            name for name in session.scene.fixed if getattr(asked, name) != getattr(session.scene.params, name)
        ]:
            raise UserError(f"--set: {lost[0]} cannot change in a scene that is resumed from {load}.")
        session.set_values(values, "--set")
    return session, recording


def _walked(show: Show, language: str | None) -> Sequence[Preset]:
    return (show.starting_in(language) if language else show).presets


def render(
    session: Session,
    steps: int,
    outputs: Outputs,
    recording: Recording | None = None,
    size: Size | None = None,
    progress: Callable[[int], None] = lambda steps: None,
    inputs: Collection[Path] = (),
    snapshot: Path | None = None,
) -> None:
    """Every file is claimed before the first step, and replaces what was there only after the last.

    `inputs` are the files that have been read, besides the `snapshot`. They may grow, as events name more.
    """
    outputs.check(inputs, snapshot)
    if outputs.video and not steps:
        raise UserError(f"--video {outputs.video}: a video needs --steps 1 or more. For one picture, use --png.")
    preset = session.preset
    if (outputs.png or outputs.video) and preset.caption and preset.files:
        check_preset_words(preset, f"{preset.files[0]}: ")
    end = session.step + steps
    wanted = {name: path for name, path in vars(outputs).items() if path}
    with unwinding_on_stop_signals(), ExitStack() as files:
        drafts = replace(outputs, **{name: files.enter_context(replacing(path)) for name, path in wanted.items()})
        camera = Camera(session, size) if drafts.video else None
        if camera and not size:
            camera.size = camera.natural_size(_later_presets(session, end, recording))
        film = Film(session, steps, files, drafts.video, drafts.wav, camera) if drafts.video or drafts.wav else None
        records = {"probes": drafts.probes, "landings": drafts.landings}
        following = Following(session, {name: path for name, path in records.items() if path}, files)
        _play(session, end, recording, film, following, outputs, progress)
        outputs.check(inputs, snapshot)
        if drafts.png:
            Camera(session, size).shoot().save(drafts.png, "PNG")
        if drafts.csv:
            write_csv(drafts.csv, session.scene.table())
        if drafts.save:
            save_snapshot(session, drafts.save)


def _later_presets(session: Session, end: int, recording: Recording | None) -> list[Preset]:
    """Only the words of a recorded one are taken up: whatever else is wrong with it is found at its own line."""
    events = recording.events if recording else []
    stored = [event.value for event in events if event.control == "preset" and session.step <= event.step < end]
    worded = [one.dress(session.preset, recording and recording.path) for one in stored]
    return [*session.show, *worded]


def _play(
    session: Session,
    end: int,
    recording: Recording | None,
    film: Film | None,
    following: Following,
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
                session.apply(*recording.input_of(event, type(session.scene.params)))
            except MISTAKES as error:
                raise UserError(f"{recording.path}, line {event.line}: {error}") from None
        following.keep_up()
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
