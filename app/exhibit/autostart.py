"""Starting the exhibit at login: a systemd user unit, or a shortcut in Windows's Startup folder."""

import logging
import os
import re
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import platformdirs

from app.config.files import os_errors_as_user_errors, write_text
from app.errors import UserError
from hw_bridge.launcher import ROOT, module_command

_UNIT = "pegpond.service"
log = logging.getLogger(__name__)


def _quoted_for_systemd(word: str) -> str:
    """systemd expands % anywhere, and undoes C's escapes between quotes."""
    escaped = re.sub(r'[\\"\x00-\x1f\x7f]', lambda found: f"\\x{ord(found[0]):02x}", word)
    return f'"{escaped.replace("%", "%%")}"'


def unit_text(command: Sequence[str], environment: Mapping[str, str]) -> str:
    program, *arguments = command
    words = [program, *(argument.replace("$", "$$") for argument in arguments)]
    return f"""\
# Written by pegpond autostart.
[Unit]
Description=Pegpond exhibit
After=graphical-session.target
StartLimitIntervalSec=0

[Service]
Environment={" ".join(_quoted_for_systemd(f"{name}={value}") for name, value in environment.items())}
ExecStart={" ".join(map(_quoted_for_systemd, words))}
Restart=on-failure
RestartSec=3
KillMode=mixed
TimeoutStopSec=15

[Install]
WantedBy=default.target
"""


def _write_shortcut(path: Path, command: Sequence[str], folder: str) -> None:
    """pythonw opens no console. A shortcut sets no variables, so it finds Pegpond by starting in its `folder`."""
    from comtypes import COMError
    from comtypes.client import CreateObject
    from comtypes.persist import IPersistFile
    from comtypes.shelllink import IShellLinkW, ShellLink

    link = CreateObject(ShellLink, interface=IShellLinkW)
    link.SetPath(str(Path(command[0]).with_name("pythonw.exe")))
    link.SetArguments(subprocess.list2cmdline(word for word in command[1:] if word != "-P"))
    link.SetWorkingDirectory(folder)
    with os_errors_as_user_errors(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            link.QueryInterface(IPersistFile).Save(str(path), True)
        except COMError as error:
            raise UserError(f"{path}: {error.text}") from None
        path.with_suffix(".cmd").unlink(missing_ok=True)


def _files() -> list[Path]:
    """The start-up file, and then the link that enables it."""
    if sys.platform == "win32":
        return [Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs/Startup/pegpond.lnk")]
    folder = platformdirs.user_config_path() / "systemd" / "user"
    return [folder / _UNIT, folder / "default.target.wants" / _UNIT]


def installed() -> Path | None:
    return _files()[0] if all(path.exists() for path in _files()) else None


def install(arguments: Sequence[str]) -> Path:
    """`default.target`, because small window managers never reach `graphical-session.target`.

    It can come before the display does. The unit then fails, and is restarted until the session has told systemd
    where its display is.
    """
    python, environment = module_command("app")
    command = [*python, "run", "--exhibit", *arguments]
    path, *links = _files()
    if sys.platform == "win32":
        _write_shortcut(path, command, str(ROOT))
        return path
    write_text(path, unit_text(command, environment))
    for link in links:
        with os_errors_as_user_errors(link):
            link.parent.mkdir(exist_ok=True)
            link.unlink(missing_ok=True)
            link.symlink_to(path)
    _reload_units()
    if not Path("/run/systemd/system").is_dir():  # as sd_booted(3) tells
        log.warning("systemd is not running here, and only systemd reads this file. Use your desktop's autostart.")
    return path


def remove() -> bool:
    """Whether there was anything to remove."""
    older = _files()[0].with_suffix(".cmd")  # what 0.2.0 wrote on Windows
    found = [path for path in (*_files(), older) if path.is_symlink() or path.exists()]
    for path in found:
        with os_errors_as_user_errors(path):
            path.unlink()
    if sys.platform != "win32":
        _reload_units()
    return bool(found)


def _reload_units() -> None:
    """Where systemd is not running for this user, it reads the files at the next login."""
    with suppress(OSError, subprocess.TimeoutExpired):
        subprocess.run(["systemctl", "--user", "daemon-reload"], capture_output=True, timeout=20)
