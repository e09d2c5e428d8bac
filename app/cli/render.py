"""`pegpond render`."""

import json
import math
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from app.cli.options import GpuName, Language, Seed, Settings, SizeText, Values, View, parse_camera, parse_size

commands = typer.Typer()
PATIENCE_SECONDS = 1.0
_VISITORS_SCREEN = (1920, 1080)


def _file(about: str, *names: str) -> Any:
    return typer.Option(*names, metavar="FILE", help=about)


def _finite(seconds: float | None) -> float | None:
    if seconds is not None and math.isnan(seconds):
        raise typer.BadParameter("give a number of seconds.")
    return seconds


def _seconds(name: str, about: str) -> Any:
    return typer.Option(name, min=0, max=10**8, callback=_finite, metavar="SECONDS", help=about)


@commands.command()
def render(
    preset: Annotated[str | None, typer.Argument(help="A built-in name or a file. Default: the recording's.")] = None,
    steps: Annotated[
        int | None, typer.Option(min=0, max=2**52, metavar="N", help="How many steps to take. Default: all of --input.")
    ] = None,
    events: Annotated[Path | None, _file("Events or a recording to play, as JSON Lines.", "--input")] = None,
    steady: Annotated[
        bool, typer.Option("--steady", help="Leave a recording's pauses and stalls out of a film.")
    ] = False,
    start: Annotated[float | None, _seconds("--from", "Begin the film this far into the take.")] = None,
    stop: Annotated[float | None, _seconds("--to", "Stop this far into the take.")] = None,
    listen: Annotated[Path | None, _file("Hear this sound file, and mix it in.")] = None,
    camera: Annotated[str | None, _file("See people in this video file.")] = None,
    camera_view: View = None,
    load: Annotated[Path | None, _file("Start from this .npz snapshot.")] = None,
    save: Annotated[Path | None, _file("Write an .npz snapshot of the end.")] = None,
    png: Annotated[Path | None, _file("Write a picture of the end.")] = None,
    video: Annotated[Path | None, _file("Write a .gif or .mp4 of the whole run.")] = None,
    wav: Annotated[Path | None, _file("Write the sound of the whole run.")] = None,
    csv: Annotated[Path | None, _file("Write the scene's figures, such as the histogram.")] = None,
    probes: Annotated[Path | None, _file("Write each probe's height at every step, as CSV.")] = None,
    landings: Annotated[Path | None, _file("Write each ball's bin in the order of landing, as CSV.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the parameters and the readout.")] = False,
    size: SizeText = None,
    seed: Seed = None,
    values: Values = None,
    clean: Annotated[bool, typer.Option("--clean", help="Draw every preset without captions and panels.")] = False,
    controls: Annotated[
        bool, typer.Option("--controls", help="Draw the screen as an exhibit's visitor sees it.")
    ] = False,
    fit: Annotated[bool, typer.Option("--fit", help="Let a preset that sizes itself measure this machine.")] = False,
    show: Annotated[Path | None, _file("Take the theme, words and values from a built-in show or a file.")] = None,
    gpu: GpuName = None,
    language: Language = None,
    settings: Settings = None,
) -> None:
    """Run without a display, and write files."""
    from app.config.file_tracking import track_file, tracking_files
    from app.config.params import assignments
    from app.config.settings import load_settings
    from app.export import render as offline
    from app.export.av_writer import Part
    from app.gpu_setup.selection import SelectedGpu
    from app.session.line_table import Lines
    from app.shows.presets import load_preset
    from app.shows.show import load_show

    outputs = offline.Outputs(save, png, video, wav, csv, probes, landings)
    footage = parse_camera(camera, camera_view)
    graphics = SelectedGpu(wanted=gpu)
    with tracking_files() as sources:
        decimal = load_settings(settings).csv.decimal if settings or csv or probes or landings else "."
        chosen = None if preset is None else load_preset(preset)
        given = assignments(values or ())
        pixels = parse_size(size) or (_VISITORS_SCREEN if controls else None)
        loaded_show = load_show(show) if show else load_show() if controls else None
        if events:
            track_file(events)
        session, recording = offline.start(
            graphics.gpu,
            chosen,
            given,
            seed,
            events,
            load,
            fit,
            pixels,
            loaded_show,
            language,
            with_tables=bool(csv or probes),
            as_exhibit=controls,
        )
        heard = not (recording and recording.holds_its_hearing)
        if recording and steady:
            recording = replace(recording, marks=Lines())
        if listen:
            from app.devices.audio_input import attach_sound_file

            track_file(listen)
            attach_sound_file(session, listen, heard, float(offline.seconds_into(session, recording)))
        if footage:
            from app.camera.video_input import attach_video

            attach_video(session, footage, camera_view, load_settings(settings).camera, pixels)
        part = Part(start, stop)
        total = offline.count_steps(session, steps, recording, part)
        with progress_bar(total, graphics.tuning.if_worth_it) as progress:
            offline.render(
                session,
                steps,
                outputs,
                recording,
                pixels,
                progress,
                sources.stamps,
                load,
                clean,
                part,
                decimal,
                loaded_show if controls else None,
            )
    report = session.report()
    if as_json:
        print(json.dumps(report))
    elif outputs == offline.Outputs():
        print("\n".join(f"{name}: {value}" for name, value in ({"step": session.step} | report["readout"]).items()))


@contextmanager
def progress_bar(
    total: int, expecting: Callable[[float], None] = lambda seconds: None
) -> Iterator[Callable[[int], None]]:
    """Yields a function that takes the steps just done. The bar appears, on stderr, once a run proves long.

    From then on, `expecting` is told of the seconds that are likely to remain.
    """
    began, done = time.perf_counter(), 0
    update: Callable[[int], None] | None = None

    def advance(steps: int) -> None:
        nonlocal done, update
        done += steps
        if update is None and done < total and time.perf_counter() - began > PATIENCE_SECONDS:
            from rich.console import Console
            from rich.progress import Progress

            bar = stack.enter_context(Progress(console=Console(stderr=True), refresh_per_second=4))
            task = bar.add_task("Rendering", total=total)
            update = lambda done: bar.update(task, completed=done)  # noqa: E731
        if update:
            update(done)
            expecting((time.perf_counter() - began) * (total - done) / done)

    with ExitStack() as stack:
        yield advance
