"""Copying the firmware to a Pico."""

import ast
import hashlib
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import serial
from serial.tools.list_ports import comports

from app.config.files import read_text
from app.errors import UserError, unknown_name_message
from hw_bridge import FIRMWARE
from hw_bridge.boards.serial_worker import PORT_ERRORS, explain, is_pico
from hw_bridge.controls import BUTTONS

_RESET_SECONDS = 1.0
_PATIENCE_SECONDS = 15.0
RELEASED = {
    "2b6c41d59b759bb7",  # link.py, 0.1.0
    "d48f87d7f0f3a783",  # main.py, 0.1.0
    "e8b175a8f07cf238",  # panel.py, 0.1.0
    "a59a0d2ca12e3fba",  # parts.py, 0.1.0
    "59d025866720b525",  # pins.py, 0.1.0
    "4c77c1c04b4a05d0",  # link.py, panel.py and parts.py, 0.3.0
    "d0ee07e08a18f16e",
    "bcce0868a468aef6",
}
"""The `fingerprint` of every version of each firmware file. Any other file on a board is someone's own work."""


def copy_firmware(port: str | None, pins: Path | None, force: bool) -> str:
    """Returns the port that it was copied to. Someone's own work is replaced only by `force`."""
    with tempfile.TemporaryDirectory() as folder:
        files = [shutil.copyfile(path, Path(folder, path.name)) for path in sorted(FIRMWARE.glob("*.py"))]
        files.sort(key=lambda path: path.name == "main.py")  # last, so that a copy cut short starts nothing
        if pins:
            Path(folder, "pins.py").write_text(checked_pins(pins), encoding="utf-8")
        port = _reach_repl(port)
        on_board = _mpremote(port, "exec", "import os; print(*os.listdir())").split()
        if not force:
            _refuse_to_lose_work(port, [path.name for path in files if path.name in on_board])
        if not (pins or force) and "pins.py" in on_board:
            files = [path for path in files if path.name != "pins.py"]  # its wiring has not changed
        _mpremote(port, "cp", "--force", *map(str, files), ":", "+", "reset")
    return port


def fingerprint(code: bytes) -> str:
    return hashlib.sha256(code.replace(b"\r\n", b"\n")).hexdigest()[:16]


def _refuse_to_lose_work(port: str, names: list[str]) -> None:
    """`names` are on the board and in the firmware. A panel's pins.py is there to be edited, and updates keep it."""
    if not names:
        return
    with tempfile.TemporaryDirectory() as folder:
        _mpremote(port, "cp", *(f":{name}" for name in names), folder)
        own = [name for name in sorted(names) if not _is_ours(name, Path(folder, name).read_bytes())]
    is_panel = "panel.py" in names and "panel.py" not in own
    if own and not (is_panel and own == ["pins.py"]):
        _mpremote(port, "reset")
        listed = ", ".join(own)
        raise UserError(f"{port}: the board has its own {listed}. Keep a copy, then add --force to replace that.")


def _is_ours(name: str, code: bytes) -> bool:
    """A copy that was cut short counts."""
    return fingerprint(code) in RELEASED or (FIRMWARE / name).read_bytes().startswith(code)


def checked_pins(path: Path) -> str:
    def names(text: str) -> set[str]:
        return {node.id for node in ast.walk(ast.parse(text, path.name)) if isinstance(node, ast.Name)}

    try:
        needed = names(read_text(FIRMWARE / "pins.py"))
        text = read_text(path)
        missing = needed - names(text)
    except (SyntaxError, ValueError) as error:
        raise UserError(f"{path}: {error}") from None
    if missing:
        raise UserError(f"{path}: {', '.join(sorted(missing))} must be set. Start from {FIRMWARE / 'pins.py'}.")
    for name, value in _literals(text):
        fault = _pin_fault(name, value)
        if fault:
            raise UserError(f"{path}: {name}: {fault}")
    return text


def _literals(code: str) -> Iterator[tuple[str, object]]:
    """The names that it sets to plain values. The file is never run here."""
    for statement in ast.parse(code).body:
        match statement:
            case ast.Assign([ast.Name(name)], value):
                with suppress(ValueError, TypeError):
                    yield name, ast.literal_eval(value)


def _pin_fault(name: str, value: object) -> str:
    """Why this would stop the firmware, or leave a part dead."""
    match name, value:
        case ("POTS", [] | [_] | [_, _]) | ("ENCODER", [_, _]):
            return ""
        case "POTS", _:
            return "give up to two GP numbers, as in (26, 27) or [26]."
        case "ENCODER", _:
            return "give two GP numbers, as in (10, 11)."
        case "BUTTONS", dict(buttons):
            return next(
                (unknown_name_message("button", str(key), BUTTONS) for key in buttons if key not in BUTTONS), ""
            )
        case "BUTTONS", _:
            return 'give each button and its GP number, as in {"next": 14}.'
    return ""


def _only_pico() -> str:
    picos = [port.device for port in comports() if is_pico(port)]
    if len(picos) > 1:
        raise UserError(f"There are several Picos. Name one: {', '.join(picos)}.")
    if not picos:
        raise UserError(
            "No Pico with MicroPython is plugged in. Hold BOOTSEL while you plug it in, and copy MicroPython's "
            ".uf2 file for your board onto the drive that appears. Or name its port."
        )
    return picos[0]


def _reach_repl(named: str | None) -> str:
    """A running panel ignores Ctrl-C. Asked for the REPL, it resets, and its port goes and comes back."""
    port = named or _only_pico()
    try:
        with serial.Serial(port, 115_200, write_timeout=2, exclusive=True) as link:
            link.write(b"\r\nrepl\r\n")
            time.sleep(_RESET_SECONDS)
    except PORT_ERRORS as error:
        raise UserError(f"{port}: {explain(error, port)}") from None
    deadline = time.perf_counter() + _PATIENCE_SECONDS
    while time.perf_counter() < deadline:
        with suppress(UserError, *PORT_ERRORS):
            port = named or _only_pico()
            serial.Serial(port, 115_200).close()
            return port
        time.sleep(0.2)
    raise UserError(f"{port}: the board did not come back after its reset. Plug it in again, and repeat this.")


def _mpremote(port: str, *words: str) -> str:
    command = [sys.executable, "-P", "-m", "mpremote", "connect", f"port:{port}", *words]
    result = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
    if result.returncode:
        cause = (result.stdout + result.stderr).strip().rpartition("\n")[2]
        raise UserError(f"{port}: mpremote failed: {cause}\nCheck that the board runs MicroPython.")
    return result.stdout
