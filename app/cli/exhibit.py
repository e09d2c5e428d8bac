"""Commands for the technician."""

import json
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from app.cli.options import (
    Camera,
    Certificate,
    Console,
    Detail,
    GpuName,
    Key,
    Language,
    Midi,
    Monitor,
    Osc,
    Rotation,
    Serial,
    Settings,
    Show,
    Status,
    View,
    parse_camera,
)
from app.osc.endpoint import Endpoint, announced
from app.staff.console_options import ConsoleOptions

commands = typer.Typer()


class _Action(StrEnum):
    install = "install"
    remove = "remove"
    status = "status"


@commands.command()
def autostart(
    action: Annotated[_Action, typer.Argument(help="What to do.")] = _Action.install,
    show: Show = None,
    serial: Serial = None,
    midi: Midi = None,
    osc: Osc = None,
    console: Console = None,
    certificate: Certificate = None,
    key: Key = None,
    camera: Camera = None,
    camera_view: View = None,
    status: Status = None,
    settings: Settings = None,
    monitor: Monitor = None,
    rotation: Rotation = None,
    detail: Detail = None,
    gpu: GpuName = None,
    language: Language = None,
) -> None:
    """Start the exhibit at login, with these options, or stop doing so."""
    from app.config.settings import load_settings
    from app.exhibit import autostart as login
    from app.live.status_file import check_holds_status
    from app.shows.builtin import show_path
    from app.shows.show import load_show

    if action == _Action.remove:
        print("The exhibit no longer starts at login." if login.remove() else "Nothing was installed.")
        return
    if action == _Action.install:
        load_settings(settings)
        loaded = load_show(show) if show else load_show()
        if language:
            language = loaded.starting_in(language).languages[0].stored
        if status:
            check_holds_status(status)
        served = ConsoleOptions.checked(console, certificate, key)
        is_built_in = show and show_path(show) != show
        files = {"show": None if is_built_in else show, "status": status, "settings": settings}
        files |= {"certificate": certificate, "key": key}
        given: list[tuple[str, object]] = [(name, path.absolute()) for name, path in files.items() if path]
        given += [("show", show)] if is_built_in else []
        given += [
            ("monitor", monitor),
            ("rotation", rotation),
            ("detail", detail),
            ("gpu", gpu),
            ("language", language),
        ]
        given += [] if osc is None else [("osc", Endpoint.parse(osc))]
        given += [("console", served.endpoint)] if served else []
        source = parse_camera(camera, camera_view)
        given += [("camera", source and source.address), ("camera-view", camera_view)]
        given += [("serial", port) for port in serial or ()]
        given += [("midi", name) for name in midi or ()]
        login.install([f"--{name}={value}" for name, value in given if value is not None])
    path = login.installed()
    print(f"The exhibit starts at login, from {path}" if path else "The exhibit does not start at login.")


@commands.command()
def password(
    pin: Annotated[bool, typer.Option("--pin", help="Set the PIN of the staff's panel on the glass instead.")] = False,
    remove: Annotated[bool, typer.Option("--remove", help="Remove it.")] = False,
) -> None:
    """Set the console's password, from a prompt or standard input."""
    from app.config.files import os_errors_as_user_errors
    from app.staff.passwords import Kind, hash_path, store_hash

    kind: Kind = "pin" if pin else "password"
    word = "PIN" if pin else "password"
    with os_errors_as_user_errors(hash_path(kind) if remove else Path("standard input")):
        if remove:
            hash_path(kind).unlink(missing_ok=True)
        elif sys.stdin.isatty():
            store_hash(kind, typer.prompt(f"New {word}", hide_input=True, confirmation_prompt="Once more"))
        else:
            store_hash(kind, sys.stdin.buffer.readline(1000).decode("utf-8-sig").rstrip("\r\n"))
    print(f"There is now no {word}." if remove else f"The {word} is set, and holds at once.")


@commands.command(context_settings={"ignore_unknown_options": True})  # or -0.5 would be taken for an option
def send(
    address: Annotated[str, typer.Argument(help="Such as /pegpond/preset, or just preset.")],
    values: Annotated[list[str] | None, typer.Argument(metavar="[VALUE]...", help="Numbers or a name.")] = None,
    osc: Annotated[
        str | None, typer.Option(metavar="[HOST:]PORT", help="Where it listens. Default: the one on this machine.")
    ] = None,
) -> None:
    """Send an OSC message to a Pegpond that runs with --osc."""
    from app.osc import client
    from app.osc.addresses import ROOT, STATUS

    message = client.message_of(address, values or ())
    status = client.send(message, announced() if osc is None else Endpoint.parse(osc))
    if status is None:
        print("It has arrived, but the picture has stalled or restarted, so it may not have acted.", file=sys.stderr)
        raise typer.Exit(1)
    if message.address == STATUS:
        print(json.dumps(status))
    elif message.address == f"{ROOT}wake" and status.get("state") == "closed" and not status["osc"]["asleep"]:
        print("It is awake, and stays dark until the show's hours begin.", file=sys.stderr)
