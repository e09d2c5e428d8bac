"""`pegpond run`."""

import random
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.options import (
    Camera,
    Certificate,
    Console,
    Detail,
    GpuName,
    Key,
    Language,
    Listen,
    Midi,
    MidiOut,
    Monitor,
    Osc,
    Rotation,
    Seed,
    Serial,
    Settings,
    Show,
    SizeText,
    Status,
    Values,
    View,
    parse_camera,
    parse_size,
)
from app.live.options import Options
from app.osc.endpoint import Endpoint
from app.staff.console_options import ConsoleOptions

if TYPE_CHECKING:
    from app.shows.presets import Preset

commands = typer.Typer()
_PREVIEW_SECONDS = 8


@commands.command()
def run(
    preset: Annotated[str | None, typer.Argument(help="A built-in name or a file. Default: the show's first.")] = None,
    exhibit: Annotated[bool, typer.Option("--exhibit", help="Unattended. Hold Ctrl+Alt+Shift+Q to end it.")] = False,
    show: Show = None,
    serial: Serial = None,
    midi: Midi = None,
    midi_out: MidiOut = "",
    listen: Listen = "",
    osc: Osc = None,
    console: Console = None,
    certificate: Certificate = None,
    key: Key = None,
    clean: Annotated[bool, typer.Option("--clean", help="Show only the simulation, with no words or notices.")] = False,
    fullscreen: Annotated[bool, typer.Option("--fullscreen", help="Start fullscreen.")] = False,
    camera: Camera = None,
    camera_view: View = None,
    record: Annotated[Path | None, typer.Option(metavar="FILE", help="Record events, for render --input.")] = None,
    status: Status = None,
    settings: Settings = None,
    seconds: Annotated[float | None, typer.Option(min=0, metavar="N", help="Stop after this long.")] = None,
    monitor: Monitor = None,
    rotation: Rotation = None,
    detail: Detail = None,
    size: SizeText = None,
    seed: Seed = None,
    values: Values = None,
    gpu: GpuName = None,
    language: Language = None,
) -> None:
    """Play in a window, or fullscreen as an exhibit."""
    options = Options(
        random.getrandbits(32) if seed is None else seed,
        preset,
        values or (),
        show,
        parse_size(size),
        seconds,
        serial or (),
        midi or (),
        record,
        status,
        settings,
        monitor,
        rotation,
        gpu,
        language,
        midi_out,
        listen,
        osc=None if osc is None else Endpoint.parse(osc),
        console=ConsoleOptions.checked(console, certificate, key),
        clean=clean,
        fullscreen=fullscreen,
        camera=parse_camera(camera, camera_view),
        camera_view=camera_view,
        exhibit=exhibit,
        detail=detail,
        offers_saved_tanks=not exhibit,
    ).with_absolute_paths()
    if exhibit:
        from app.exhibit.supervisor import supervise

        supervise(options)
        return

    from app.gpu_setup.glfw_init import has_display
    from app.live.launch import run_windowed
    from app.live.loaded_show import load_for_run

    if options.camera:
        from app.camera.setup import CameraSetup
        from app.config.settings import load_settings

        CameraSetup.choose(options.camera, camera_view, load_settings(settings).camera)  # refuses what cannot work
    loaded_show = load_for_run(options)
    if has_display():
        run_windowed(loaded_show, options)
    else:
        _preview(loaded_show.show.presets[loaded_show.first], options)


def _preview(preset: "Preset", options: Options) -> None:
    from app.cli.render import progress_bar
    from app.config.files import numbered
    from app.export.render import Outputs, render
    from app.gpu_setup.selection import SelectedGpu
    from app.session.session import Session

    path = next(name for name in numbered(Path("pegpond-preview.gif")) if not name.exists())
    print(f"There is no display, so a preview of {preset.name} goes to {path} instead.", file=sys.stderr)
    session = Session(SelectedGpu(wanted=options.gpu).gpu, preset, options.seed)
    session.apply("attract", 1)
    steps = max(round(min(options.seconds or _PREVIEW_SECONDS, _PREVIEW_SECONDS) * session.scene.rate), 1)
    with progress_bar(steps) as progress:
        render(session, steps, Outputs(video=path), size=options.size, progress=progress)
