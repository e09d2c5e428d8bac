"""The ways into the Windows zip: its command line, and the programs that are double-clicked."""

import ctypes
import os
import sys
import winreg
from contextlib import suppress
from pathlib import Path

import platformdirs

from app.cli import main
from app.errors import USER_ERRORS, UserError
from hw_bridge.launcher import Subprocess

assert sys.platform == "win32"

_GPU_PREFERENCES = r"Software\Microsoft\DirectX\UserGpuPreferences"
_ERROR_IN_FRONT = 0x10 | 0x10000 | 0x40000
"""MB_ICONERROR, MB_SETFOREGROUND and MB_TOPMOST, without which a running exhibit would hide it."""
_LINES_SHOWN = 12


def _prefer_the_faster_gpu() -> None:
    """As Settings, Display, Graphics does, unless a choice is made there. Only the zip's own Python is affected."""
    with suppress(OSError), winreg.CreateKey(winreg.HKEY_CURRENT_USER, _GPU_PREFERENCES) as key:
        for program in Path(sys.executable).parent.glob("python*.exe"):
            try:
                winreg.QueryValueEx(key, str(program))
            except FileNotFoundError:
                winreg.SetValueEx(key, str(program), 0, winreg.REG_SZ, "GpuPreference=2;")


def _opening(dropped: list[str], exhibit: bool) -> list[str]:
    """The arguments of `pegpond run` for what was dropped on the program."""
    from app.checks.file_types import kind_of

    if len(dropped) > 1:
        raise UserError("Drop one file at a time.")
    path = Path(dropped[0]).absolute()
    kind = "table" if path.suffix.lower() == ".csv" else kind_of(path)
    if kind not in ("preset", "show"):
        raise UserError(f"{path}: this is no tank, preset or show. Their names end in .toml.")
    if exhibit:  # which would play on without a broken file, and say why only in its log
        from app.shows.presets import load_preset
        from app.shows.show import load_show

        load_show(path) if kind == "show" else load_preset(str(path))
    return [f"--show={path}" if kind == "show" else str(path)]


def _run(preset: str, exhibit: bool) -> None:
    arguments = _opening(sys.argv[1:], exhibit) if sys.argv[1:] else [preset] if preset else []
    if exhibit:  # which would otherwise go on trying, unseen
        from app.gpu_setup import glfw_init

        glfw_init.hidden_window()
        glfw_init.close()
    folder = platformdirs.user_documents_path() / "Pegpond"
    with suppress(OSError):  # a school may protect it, and saving then says where it fails
        folder.mkdir(parents=True, exist_ok=True)
        os.chdir(folder)
    process = Subprocess("app", "run", *["--exhibit"] * exhibit, *arguments)
    process.stdin.close()
    for line in process.stdout:
        process.log_line(line)
    process.popen.wait()
    status = process.end()
    if status == 2 or (status and not exhibit):  # an exhibit that is killed comes back, and no box may cover it
        raise UserError("\n".join(list(process.lines)[-_LINES_SHOWN:]) or f"It ended with status {status:#x}.")


def double_click(preset: str = "", exhibit: bool = False) -> None:
    """There is no console, so what goes wrong is shown in a box. What is saved goes in Documents."""
    _prefer_the_faster_gpu()
    try:
        _run(preset, exhibit)
    except USER_ERRORS as error:
        ctypes.windll.user32.MessageBoxW(None, str(error), "Pegpond cannot go on", _ERROR_IN_FRONT)
        sys.exit(2)


if __name__ == "__main__":
    _prefer_the_faster_gpu()
    main()
