"""Commands for control panels, MIDI controllers and cameras."""

from pathlib import Path
from typing import Annotated

import typer

from app.camera.source import CameraSource, CameraView
from app.cli.options import Camera, GpuName, Midi, Monitor, Rotation, Serial, Settings, View, parse_camera
from app.errors import UserError

commands = typer.Typer()


@commands.command()
def doctor(
    serial: Serial = None,
    midi: Midi = None,
    camera: Camera = None,
    settings: Settings = None,
    seconds: Annotated[
        float | None, typer.Option(min=0, metavar="N", help="Show the controls for this long. Default: until Ctrl-C.")
    ] = None,
) -> None:
    """Check GL, display, sound, MIDI, serial, gamepads and cameras, and show every control live. Exits 1 on a fault."""
    from app.checks.doctor import examine
    from app.config.settings import load_settings

    if not examine(load_settings(settings), serial or (), midi or (), seconds, parse_camera(camera)):
        raise typer.Exit(1)


@commands.command()
def calibrate(
    camera: Camera = None,
    camera_view: View = None,
    settings: Settings = None,
    monitor: Monitor = None,
    rotation: Rotation = None,
    gpu: GpuName = None,
    keep_corners: Annotated[bool, typer.Option("--keep-corners", help="Do not align several projectors.")] = False,
) -> None:
    """Find the projected picture in a camera's view, and store that. Keep everyone out of it for half a minute."""
    from app.config.settings import load_settings, settings_path
    from app.live.launch import with_options
    from app.live.options import Options

    if camera_view == CameraView.mirror:
        raise UserError("--camera-view mirror needs no calibration. Only floor has one.")
    source = CameraSource.parse("0" if camera is None else camera)
    chosen = with_options(load_settings(settings), Options(monitor=monitor, rotation=rotation))

    from app.live.calibration_window import run_calibration

    aligns = len(chosen.projectors) > 1 and not keep_corners
    print(run_calibration(source, chosen, gpu, (settings or settings_path()) if aligns else None))
    if chosen.camera.corners:
        print("It is not used while the settings have [camera] corners.")


@commands.command()
def learn(
    midi: Midi = None,
    output: Annotated[Path | None, typer.Option(metavar="FILE", help="Save here, not with the user's own.")] = None,
    param: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Also ask for a knob for this parameter. Repeatable.")
    ] = None,
) -> None:
    """Make a profile for a MIDI controller, one control at a time."""
    from app.devices.midi_learn import learn

    path = learn(midi or (), output, param or ())
    advice = "Name it under [devices] profiles in the settings." if output else "It is used from now on."
    print(f"Saved {path}. {advice}")


@commands.command()
def firmware(
    port: Annotated[str | None, typer.Argument(help="The board's port. Default: the only Pico plugged in.")] = None,
    pins: Annotated[Path | None, typer.Option(metavar="FILE", help="Your own copy of pins.py.")] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Replace the board's own or edited files, and pins.py.")
    ] = False,
    udev: Annotated[bool, typer.Option("--udev", help="Only print the udev rule for Linux.")] = False,
    arduino: Annotated[bool, typer.Option("--arduino", help="Only print the sketch for an Arduino.")] = False,
) -> None:
    """Copy the control panel's firmware to a Pico that runs MicroPython."""
    from app.config.files import read_text
    from app.devices.firmware_install import copy_firmware
    from hw_bridge import SKETCH, UDEV_RULE

    if udev or arduino:
        print(read_text(UDEV_RULE if udev else SKETCH), end="")
    else:
        print(f"The firmware is on {copy_firmware(port, pins, force)}. Try it with: pegpond doctor")
