"""Options that several commands share."""

import re
from pathlib import Path
from typing import Annotated, Literal

import typer

from app.camera.source import CameraSource, CameraView
from app.errors import UserError
from hw_bridge.boards.baud import port_and_baud

_LEAST_SIDE = 16
_MOST_SIDE = 16_384

Seed = Annotated[int | None, typer.Option(min=0, max=2**63, metavar="N", help="Fixes everything that is random.")]
Values = Annotated[list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="Set a parameter. Repeatable.")]
GpuName = Annotated[
    str | None, typer.Option("--gpu", metavar="NAME", help="Use the renderer with this in its name, or `software`.")
]
SizeText = Annotated[str | None, typer.Option("--size", metavar="WxH", help="Size in pixels, such as 1280x720.")]
Language = Annotated[str | None, typer.Option(metavar="CODE", help="Start in this language, such as es.")]
Show = Annotated[
    Path | None, typer.Option(metavar="FILE", help="The presets to walk through: a built-in show, or a file.")
]
Midi = Annotated[list[str] | None, typer.Option(metavar="NAME", help="Use only this MIDI input. Repeatable.")]
Status = Annotated[Path | None, typer.Option(metavar="FILE", help="Keep a JSON status here.")]
Settings = Annotated[Path | None, typer.Option(metavar="FILE", help="Use these settings, not the user's.")]
Monitor = Annotated[str | None, typer.Option(metavar="NAME", help="For fullscreen: a name, or a number from 1.")]
Osc = Annotated[
    str | None, typer.Option(metavar="[HOST:]PORT", help="Listen for OSC and TUIO, on loopback unless a host is named.")
]
Console = Annotated[
    str | None,
    typer.Option(metavar="[HOST:]PORT", help="Serve the staff's web page, on loopback unless a host is named."),
]
Certificate = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Serve the console by HTTPS, with this PEM file.")
]
Key = Annotated[Path | None, typer.Option(metavar="FILE", help="The certificate's private key, if it is apart.")]


Camera = Annotated[
    str | None,
    typer.Option(metavar="SOURCE", help="See people with this camera: a name, a number, a file or a stream."),
]
View = Annotated[
    CameraView | None,
    typer.Option("--camera-view", help="What the camera faces. Default: floor once it is calibrated, or else mirror."),
]


def parse_camera(camera: str | None, view: CameraView | None = None) -> CameraSource | None:
    if view and camera is None:
        raise UserError(f"--camera-view {view}: name the camera too, as in --camera 0.")
    return None if camera is None else CameraSource.parse(camera)


def _ports(given: list[str] | None) -> list[str] | None:
    try:
        for port in given or ():
            port_and_baud(port)
    except ValueError as error:
        raise UserError(f"--serial {error}") from None
    return given


Serial = Annotated[
    list[str] | None,
    typer.Option(
        metavar="PORT", callback=_ports, help="A serial port to use, or PORT@9600 with its baud rate. Repeatable."
    ),
]


def _sound(given: str) -> str:
    if given not in ("", "mic", "off"):
        from app.sound.file_input import Soundtrack

        Soundtrack(Path(given))  # or an exhibit would fail at every start
    return given


Listen = Annotated[
    str, typer.Option(metavar="mic|off|FILE", callback=_sound, help="Hear the microphone, nothing, or a sound file.")
]
MidiOut = Annotated[str, typer.Option(metavar="NAME", help="Send a preset's notes to this MIDI output.")]


def _quarter_turn(degrees: int | None) -> int | None:
    if degrees not in (None, 0, 90, 180, 270):
        raise UserError(f"--rotation {degrees}: give 0, 90, 180 or 270.")
    return degrees


Detail = Annotated[
    Literal["auto", "full"] | None, typer.Option(help="With full, a slow machine gives up frames and no pixels.")
]
Rotation = Annotated[
    int | None, typer.Option(metavar="DEGREES", callback=_quarter_turn, help="Turn the picture clockwise.")
]


def parse_size(text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    found = re.fullmatch(r"(\d{1,6})[xX](\d{1,6})", text)
    if not found or not all(_LEAST_SIDE <= int(side) <= _MOST_SIDE for side in found.groups()):
        raise UserError(f"--size {text}: write WxH, such as 1280x720, each from {_LEAST_SIDE} to {_MOST_SIDE}.")
    return int(found[1]), int(found[2])
