"""`pegpond run`."""

import random
import sys
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.options import Seed, SizeText, Values, parse_size

if TYPE_CHECKING:
    from app.config.presets import Preset
    from app.live.launch import Options

commands = typer.Typer()
_PREVIEW_SECONDS = 8


@commands.command()
def run(
    preset: Annotated[str | None, typer.Argument(help="A built-in name or a file. Default: the show's first.")] = None,
    show: Annotated[Path | None, typer.Option(metavar="FILE", help="The presets to walk through.")] = None,
    serial: Annotated[list[str] | None, typer.Option(metavar="PORT", help="A serial port to use. Repeatable.")] = None,
    midi: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Use only this MIDI input. Repeatable.")
    ] = None,
    record: Annotated[Path | None, typer.Option(metavar="FILE", help="Record events, for render --input.")] = None,
    status: Annotated[Path | None, typer.Option(metavar="FILE", help="Keep a JSON status here.")] = None,
    settings: Annotated[Path | None, typer.Option(metavar="FILE", help="Use these settings, not the user's.")] = None,
    seconds: Annotated[float | None, typer.Option(min=0, metavar="N", help="Stop after this long.")] = None,
    size: SizeText = None,
    seed: Seed = None,
    values: Values = None,
) -> None:
    """Play in a window."""
    from app.config.params import assignments
    from app.config.presets import load_preset
    from app.config.show import DEFAULT_SHOW, load_show
    from app.live.launch import Options, launch
    from app.live.window import has_display

    playlist = load_show(show or DEFAULT_SHOW)
    first = (load_preset(preset) if preset else playlist.presets[0]).with_values(assignments(values or ()), "--set")
    seed = random.getrandbits(32) if seed is None else seed
    options = Options(seed, parse_size(size), seconds, serial or (), midi or (), record, status, settings)
    if has_display():
        launch(first, playlist, options)
    else:
        _preview(first, options)


def _preview(preset: "Preset", options: "Options") -> None:
    from app.cli.render import progress_bar
    from app.export.render import Outputs, render
    from app.loop.session import Session
    from compute.gpu import Gpu

    names = (Path(f"pegpond-preview{f'-{number}' * (number > 1)}.gif") for number in count(1))
    path = next(name for name in names if not name.exists())
    print(f"There is no display, so a preview of {preset.name} goes to {path} instead.", file=sys.stderr)
    session = Session(Gpu.headless(), preset, options.seed)
    session.apply("attract", 1)
    steps = max(round(min(options.seconds or _PREVIEW_SECONDS, _PREVIEW_SECONDS) * session.scene.rate), 1)
    with progress_bar(steps) as progress:
        render(session, steps, Outputs(video=path), size=options.size, progress=progress)
