"""`render`: the loop with no clock, its events from a file and its output to files."""

import logging
import math
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path
from typing import Any

from app.config.files import atomic_write, os_errors_as_user_errors, write_csv
from app.config.output_checks import check_outputs, check_suffix
from app.drawing.geometry import Size
from app.errors import UserError
from app.export.av_writer import WHOLE, AvWriter, Part
from app.export.csv_stream import CsvStreams
from app.export.encoders import VIDEO_KINDS
from app.export.offscreen import OffscreenRenderer
from app.export.playback import Playback
from app.quality.autosize import AutoSizer
from app.session.line_table import Lines
from app.session.playlist import SWITCHES, insert_preset
from app.session.recording import Recording, read_recording
from app.session.recording_clock import Timeline
from app.session.session import Session
from app.session.snapshot import Snapshot, save_snapshot
from app.shows.presets import Preset, unused_values
from app.shows.show import Show, check_preset_words, load_show
from app.stop_signals import unwinding_on_stop_signals
from app.ui.frame_options import FrameOptions
from app.version import program_version
from compute.gpu import Gpu

_FASTEST_RATE = 60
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
    """The files that `render` is asked to write."""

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
    preset: Preset | None,
    values: Mapping[str, Any],
    seed: int | None = None,
    events: Path | None = None,
    load: Path | None = None,
    fit: bool = False,
    size: Size | None = None,
    show: Show | None = None,
    language: str | None = None,
    with_tables: bool = False,
    as_exhibit: bool = False,
) -> tuple[Session, Recording | None]:
    """A snapshot's or a recording's own preset and seed come before `preset`, and `values` and `seed` before those.

    Their world keeps its shape. Any other is laid out for a picture of `size`, unless it is being measured.
    """
    recording = read_recording(events) if events else None
    snapshot = Snapshot(load, gpu.memory) if load else None
    resume = snapshot.resume if snapshot else None
    header = resume or (recording.header if recording else None)
    source = snapshot if resume else recording
    if header and source:
        where = source.path
        if header.pegpond not in (None, now := program_version()):
            log.warning(
                "%s is from Pegpond %s, and this is %s. The changelog says what differs.", where, header.pegpond, now
            )
        replaced = [tables.get(name) for tables in (header.params, resume.values if resume else {}) for name in values]
        if snapshot:
            snapshot.check_files(replaced)
        if recording:
            recording = replace(recording, files=[line for line in recording.files if line.value.name not in replaced])
        stored = header.resolve(source.origin)
        if preset and stored.scene != preset.scene:
            raise UserError(f"{where}: it is of the preset {stored.name}, a different scene from {preset.name}.")
        preset = stored
    elif not preset:
        raise UserError("Name a preset, as in: pegpond render pond. Only a recording or a snapshot brings its own.")
    elif show:
        preset = next((entry for entry in show.presets if entry.name == preset.name), preset)
    if show:
        preset = show.apply_style(preset)
    if language:
        preset = preset.starting_in(language)
    if not resume:
        preset = preset.with_values(values, "--set")
        preset = preset.for_exhibit() if as_exhibit and not header else preset
        for line in unused_values([preset]):
            log.warning("%s", line)
    for fault in recording.mended_faults(preset) if recording else ():
        log.warning("%s is from an older version, and may play differently: %s", events, fault)
    if seed is None:
        seed = header.seed if header else 0

    if recording and not recording.header and not recording.controls.isdisjoint(SWITCHES):
        recording = replace(recording, show=insert_preset(preset, _walked(show or load_show(), language))[0])
    is_shaped = not (header or snapshot or preset.params.is_measured(with_tables))
    invitation = "" if as_exhibit else None
    session = Session(
        gpu,
        preset,
        seed,
        step=resume.entered if resume else 0,
        size_for=AutoSizer(gpu).size_for if fit else None,
        aspect_of=(lambda each: FrameOptions(each, size, invitation=invitation).aspect) if size and is_shaped else None,
    )
    if snapshot:
        snapshot.restore(session)
        asked = session.scene.params.changed(values, "--set")
        if lost := [
            name for name in session.scene.restart_params if getattr(asked, name) != getattr(session.scene.params, name)
        ]:
            raise UserError(f"--set: {lost[0]} cannot change in a scene that is resumed from {load}.")
        session.set_values(values, "--set")
    return session, recording


def _walked(show: Show, language: str | None) -> Sequence[Preset]:
    return (show.starting_in(language) if language else show).presets


def count_steps(session: Session, steps: int | None, recording: Recording | None, part: Part = WHOLE) -> int:
    """At most, where the `part` ends first."""
    if steps is not None:
        return steps
    if part.stop is not None and not (recording and (recording.marks or recording.end is not None)):
        rate = _FASTEST_RATE if recording else session.scene.rate
        return max(math.ceil((part.stop - session.seconds) * rate), 1)
    if not recording:
        raise UserError("Give --steps N or --to SECONDS, or with --input a recording, which knows its end.")
    stop = part.stop
    beyond = iter(()) if stop is None else (mark.step + 1 for mark in recording.marks if mark.seconds > stop)
    return max(min(recording.last_step, next(beyond, recording.last_step)) - session.step, 0)


def seconds_into(session: Session, recording: Recording | None) -> Fraction:
    """How far through its take a session is, before it plays."""
    events = recording.events if recording else Lines()
    marks = recording.marks if recording else Lines()
    first = next((event for event in events if event.step >= session.step), None)
    line = first.line if first and first.step == session.step else math.inf
    rate = session.scene.rate
    return Timeline(marks, session.step, rate, session.seconds).of_change(session.step, rate, line)


def render(
    session: Session,
    steps: int | None,
    outputs: Outputs,
    recording: Recording | None = None,
    size: Size | None = None,
    progress: Callable[[int], None] = lambda steps: None,
    inputs: Collection[Path] = (),
    snapshot: Path | None = None,
    clean: bool = False,
    part: Part = WHOLE,
    decimal: str = ".",
    controls: Show | None = None,
) -> None:
    """Every file is claimed before the first step, and replaces what was there only after the last.

    With no `steps` it plays to the recording's end.
    `inputs` are the files that have been read, besides the `snapshot`. They may grow, as events name more.
    """
    outputs.check(inputs, snapshot)
    end = session.step + count_steps(session, steps, recording, part)
    if part.start is not None and not (outputs.video or outputs.wav):
        raise UserError("--from is where a film begins, so give --video or --wav.")
    if part.stop is not None and part.stop <= (part.start or 0):
        raise UserError(f"--to {part.stop:g}: give a time after {part.start or 0:g} s.")
    if recording:
        recording.check_files(end)
    if outputs.video and end == session.step:
        raise UserError(f"--video {outputs.video}: a video needs --steps 1 or more. For one picture, use --png.")
    preset = session.preset
    if (outputs.png or outputs.video) and preset.caption and preset.files:
        check_preset_words(preset, f"{preset.files[0]}: ")
    wanted = {name: path for name, path in vars(outputs).items() if path}
    with unwinding_on_stop_signals(), ExitStack() as files:
        drafts = replace(outputs, **{name: files.enter_context(atomic_write(path)) for name, path in wanted.items()})
        film = (
            _film(session, end, recording, drafts, OffscreenRenderer(session, size, clean, controls), files, part)
            if drafts.video or drafts.wav or part.stop
            else None
        )
        records = {"probes": drafts.probes, "landings": drafts.landings}
        following = CsvStreams(session, {name: path for name, path in records.items() if path}, files, decimal)
        playback = Playback(session, recording, film, following)
        playback.takes_whole_steps = bool(outputs.save)
        playback.play(end, bool(outputs.png), bool(outputs.video or (outputs.png and part.stop)), progress)
        playback.finish(to_its_end=steps is None)
        following.finish()
        outputs.check(inputs, snapshot)
        if drafts.png:
            picture = OffscreenRenderer(session, size, clean, controls).to_image()
            with os_errors_as_user_errors(drafts.png):
                picture.save(drafts.png, "PNG")
        if drafts.csv:
            write_csv(drafts.csv, session.scene.table(), decimal)
        if drafts.save:
            save_snapshot(session, drafts.save)


def _film(
    session: Session,
    end: int,
    recording: Recording | None,
    drafts: Outputs,
    camera: OffscreenRenderer,
    files: ExitStack,
    part: Part,
) -> AvWriter:
    marks = recording.marks if recording else Lines()
    film = AvWriter(session, files, marks, part)
    if drafts.video:
        later = _later_presets(session, end, recording)
        camera.size = camera.size or camera.natural_size(later)
        film.add_video(drafts.video, camera, _FASTEST_RATE if marks and later else session.scene.rate)
    if drafts.wav:
        film.add_wav(drafts.wav, end - session.step)
    return film


def _later_presets(session: Session, end: int, recording: Recording | None) -> list[Preset]:
    """Only the words of a recorded one are taken up: whatever else is wrong with it is found at its own line."""
    events = recording.events_of("preset") if recording else []
    stored = (event.value for event in events if session.step <= event.step < end)
    worded = [one.apply_style(session.preset, recording and recording.path) for one in stored]
    return [*(recording.show if recording else ()), *worded]
